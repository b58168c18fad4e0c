"""Changes that make MiniStack's queues deliver as soon as a message is due."""

import asyncio
import contextlib
import time
from collections import defaultdict
from typing import Any

from ministack.services import lambda_svc, sqs

# A message whose visibility timeout ends announces nothing.
RECHECK_S = 0.5

arrivals: defaultdict[str, asyncio.Event] = defaultdict(asyncio.Event)


def queue_of(request: dict[str, Any], url: str) -> Any:
    return sqs._get_q(request.get("QueueUrl", url))


def announce(arn: str) -> None:
    lambda_svc._esm_wake.set()
    if arrival := arrivals.pop(arn, None):
        arrival.set()


def announcing(send: Any) -> Any:
    def send_and_announce(request: dict[str, Any], url: str) -> Any:
        result = send(request, url)
        arn = queue_of(request, url)["attributes"]["QueueArn"]
        for delay in {int(entry.get("DelaySeconds") or 0) for entry in request.get("Entries", [request])}:
            asyncio.get_running_loop().call_later(delay and delay + 0.002, announce, arn)
        return result

    return send_and_announce


async def receive_on_arrival(request: dict[str, Any], url: str) -> Any:
    """MiniStack's own long poll looks ten times a second."""
    attributes = queue_of(request, url)["attributes"]
    wait = request.get("WaitTimeSeconds", attributes.get("ReceiveMessageWaitTimeSeconds", 0))
    deadline = time.monotonic() + int(wait)
    while True:
        result = await sqs._act_receive_message({**request, "WaitTimeSeconds": 0}, url)
        left = deadline - time.monotonic()
        if result or left <= 0:
            return result
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(arrivals[attributes["QueueArn"]].wait(), min(left, RECHECK_S))


def only_when_due(receive: Any) -> Any:
    """MiniStack asks every queue at every arrival, and each time goes over all its messages several times."""

    def receive_if_due(url: str, most: int) -> Any:
        now = time.time()
        is_due = any(message.get("visible_at", now) <= now for message in sqs._queues[url]["messages"])
        return receive(url, most) if is_due else []

    return receive_if_due


def patch() -> None:
    sqs._receive_messages_for_esm = only_when_due(sqs._receive_messages_for_esm)
    lambda_svc._ESM_IDLE_WAKE_GAP_SECONDS = 0.005
    sqs._HANDLERS["ReceiveMessage"] = receive_on_arrival
    for action in ("SendMessage", "SendMessageBatch"):
        sqs._HANDLERS[action] = announcing(sqs._HANDLERS[action])
