"""Changes that make MiniStack's queues deliver as soon as a message is due, and fairly."""

import asyncio
import contextlib
import time
from collections import Counter, defaultdict
from typing import Any

from ministack.services import sqs

from . import triggers

# A message whose visibility timeout ends announces nothing.
RECHECK_S = 0.5

arrivals: defaultdict[str, asyncio.Event] = defaultdict(asyncio.Event)


def queue_of(request: dict[str, Any], url: str) -> Any:
    return sqs._get_q(request.get("QueueUrl", url))


def announce(arn: str) -> None:
    triggers.stir(arn)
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


def fairly(collect: Any) -> Any:
    """As SQS's fair queues do, serves first the groups that have the fewest messages in flight."""

    def collect_fairly(queue: dict[str, Any], most: int, visibility_s: int) -> Any:
        now = time.time()
        due = [message for message in queue["messages"] if message.get("visible_at", now) <= now]
        if len(due) > most and not queue["is_fifo"]:
            taken = (message for message in queue["messages"] if message.get("receive_count"))
            in_flight = Counter(message.get("group_id") for message in taken)
            due.sort(key=lambda message: in_flight[message.get("group_id")])
        return collect(queue if queue["is_fifo"] else {**queue, "messages": due[:most]}, most, visibility_s)

    return collect_fairly


def patch() -> None:
    sqs._collect_msgs = fairly(sqs._collect_msgs)
    sqs._HANDLERS["ReceiveMessage"] = receive_on_arrival
    for action in ("SendMessage", "SendMessageBatch"):
        sqs._HANDLERS[action] = announcing(sqs._HANDLERS[action])
