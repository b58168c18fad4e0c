"""Takes calls to the table and the queues past MiniStack's router, which costs more than they do."""

from typing import Any

from ministack.core.responses import set_request_account_id, set_request_region
from ministack.services import dynamodb, sqs

SERVICES = {"DynamoDB_20120810": dynamodb, "AmazonSQS": sqs}


def headers_of(scope: Any) -> dict[str, str]:
    return {name.decode(): value.decode("latin-1") for name, value in scope.get("headers", [])}


async def body_of(receive: Any) -> bytes | None:
    """None if the caller has gone."""
    parts = [await receive()]
    while parts[-1].get("more_body"):
        parts.append(await receive())
    return b"".join(part["body"] for part in parts) if parts[-1]["type"] == "http.request" else None


async def serve(scope: Any, receive: Any, send: Any) -> bool:
    headers = headers_of(scope)
    service = SERVICES.get(headers.get("x-amz-target", "").partition(".")[0])
    credential = headers.get("authorization", "").partition("Credential=")[2].split("/")
    if not service or len(credential) < 3:
        return False
    if (body := await body_of(receive)) is not None:
        set_request_account_id(credential[0])
        set_request_region(credential[2])
        status, reply_headers, reply = await service.handle_request("POST", scope["path"], headers, body, {})
        reply_headers["Content-Length"] = str(len(reply))
        encoded = [(name.encode(), value.encode()) for name, value in reply_headers.items()]
        await send({"type": "http.response.start", "status": status, "headers": encoded})
        await send({"type": "http.response.body", "body": reply})
    return True
