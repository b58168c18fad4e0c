"""Hands a queue's messages to its function as they arrive.

MiniStack does this on a thread of its own, which goes over every queue at every arrival, starves the thread that serves
requests, and can lose a message that is sent while it deletes another. Here all of it runs on the event loop.
"""

import asyncio
import time
from collections import Counter
from collections.abc import Iterator
from typing import Any

from ministack.services import lambda_svc, sqs

# A message whose visibility timeout ends announces nothing, nor does one from a rule.
RECHECK_S = 0.25

stirred: set[str] = set()


def stir(queue_arn: str) -> None:
    if not stirred:
        asyncio.get_running_loop().call_soon(deliver)
    stirred.add(queue_arn)


def deliver() -> None:
    try:
        while lambda_svc._poll_sqs():
            pass
    finally:
        stirred.clear()


def recheck() -> None:
    asyncio.get_running_loop().call_later(RECHECK_S, recheck)
    now = time.time()
    for queue in list(sqs._queues._data.values()):
        if any(message.get("visible_at", now) <= now for message in queue["messages"]):
            stir(queue["attributes"]["QueueArn"])


def start() -> None:
    loop, all_mappings, delete = asyncio.get_running_loop(), lambda_svc._iter_all_esms, sqs._delete_messages_for_esm
    running: Counter[str] = Counter()

    def stirred_mappings() -> Iterator[tuple[str, str, Any]]:
        return (entry for entry in all_mappings() if entry[2].get("EventSourceArn") in stirred)

    def dispatch(mapping_id: str, invoke: Any, mapping: dict[str, Any], *args: Any) -> None:
        def end() -> None:
            running[mapping_id] -= 1
            stir(mapping["EventSourceArn"])

        def invoke_and_end() -> None:
            try:
                invoke(mapping, *args)
            finally:
                loop.call_soon_threadsafe(end)

        running[mapping_id] += 1
        lambda_svc.spawn_background(invoke_and_end, thread_name="invocation")

    lambda_svc._poll_loop = lambda: None
    lambda_svc._esm_inflight = running
    lambda_svc._iter_all_esms = stirred_mappings
    lambda_svc._dispatch_esm_batch = dispatch
    sqs._delete_messages_for_esm = lambda *args: loop.call_soon_threadsafe(delete, *args)
    recheck()
