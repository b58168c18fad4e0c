"""Holds the functions and the forwarder to their policies in calls to the table, queues, rules and key."""

import json
from collections.abc import Iterator
from typing import Any

from ministack.services import eventbridge, kms, sqs

from authorization import json_services
from authorization.callers import HOME_ACCOUNT, Authority, Caller
from authorization.demand import Demand, Tags
from authorization.template import Json, key_arn

from . import meter
from .shortcut import body_of, headers_of

# IAM knows a transaction only as the writes in it.
TRANSACTED = {"Put": "PutItem", "Delete": "DeleteItem", "Update": "UpdateItem", "ConditionCheck": "ConditionCheckItem"}


def guarded(app: Any, authority: Authority) -> Any:
    async def guard(scope: Any, receive: Any, send: Any) -> None:
        headers = headers_of(scope)
        caller = authority.caller(headers)
        if not caller or not (rights := authority.rights(caller)):
            await app(scope, receive, send)
            return
        if (sent := await body_of(receive)) is None:
            return
        region, service = headers["authorization"].split("/")[2:4]
        action = headers.get("x-amz-target", "").rpartition(".")[2]
        body = json.loads(sent) if action else {}
        parts = [{"type": "http.request", "body": sent}]

        async def receive_again() -> Any:
            return parts.pop() if parts else await receive()

        if objection := rights.objection(demands(caller, service, region, action, body)):
            await refuse(send, objection)
        else:
            await app(scope, receive_again, meter.counting(service, action, body, send))

    return guard


async def refuse(send: Any, message: str) -> None:
    headers = [(b"content-type", b"application/x-amz-json-1.0")]
    await send({"type": "http.response.start", "status": 403, "headers": headers})
    body = json.dumps({"__type": "AccessDeniedException", "message": message})
    await send({"type": "http.response.body", "body": body.encode()})


def demands(caller: Caller, service: str, region: str, action: str, body: Json) -> Iterator[Demand]:
    prefix = f"arn:aws:{service}:{region}:{HOME_ACCOUNT}:"
    if service == "dynamodb":
        yield from table_demands(prefix, action, body)
    elif service == "kms":
        # A ciphertext names its own key.
        key = kms._resolve_key(body.get("KeyId"))
        is_ours = "KeyId" not in body or key is kms._resolve_key(f"alias/{caller.stack}")
        context = {f"kms:EncryptionContext:{name}": value for name, value in body.get("EncryptionContext", {}).items()}
        yield Demand(f"kms:{action}", key_arn(region, HOME_ACCOUNT, caller.stack if is_ours else "-"), context=context)
    elif service in json_services.SERVICES:
        yield from json_services.demands(prefix, action, body, tags_of)
    else:
        yield Demand(f"{service}:{action}")


def table_demands(prefix: str, action: str, body: Json) -> Iterator[Demand]:
    if action == "TransactWriteItems":
        requests = [(TRANSACTED[sort], one) for item in body["TransactItems"] for sort, one in item.items()]
    else:
        requests = [(action, {"TableName": table}) for table in body.get("RequestItems", [])] or [(action, body)]
    for name, request in requests:
        partition = (request.get("Item") or request.get("Key") or {}).get("pk", {})
        # The policies tell partitions apart only by what comes before the first slash.
        context = {"dynamodb:LeadingKeys": [key.partition("/")[0] for key in partition.values()]}
        yield Demand(f"dynamodb:{name}", f"{prefix}table/{request.get('TableName')}", context=context)


def tags_of(arn: str) -> Tags | None:
    if arn.startswith("arn:aws:sqs:"):
        queue = sqs._queues.get(sqs._queue_name_to_url.get(arn.rpartition(":")[2], ""))
        return dict(queue["tags"]) if queue else None
    exists = any(rule["Arn"] == arn for rule in eventbridge._rules.values())
    return dict(eventbridge._tags.get(arn, {})) if exists else None
