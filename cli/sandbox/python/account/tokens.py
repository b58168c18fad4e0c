"""EC2's client tokens, which moto ignores."""

import re

from .backends import ec2_in
from .calls import Call, Refusal, Reply


class ClientTokens:
    def __init__(self) -> None:
        self.first: dict[tuple[str, str, str], tuple[dict[str, str], Reply]] = {}

    def remember(self, call: Call, reply: Reply) -> None:
        if token := call.params.get("ClientToken"):
            self.first[call.region, call.action, token] = (call.params, reply)

    def replay(self, call: Call) -> Reply | None:
        first = self.first.get((call.region, call.action, call.params.get("ClientToken", "")))
        if first is None:
            return None
        params, reply = first
        if call.params != params:
            raise Refusal("IdempotentParameterMismatch", "The arguments differ from this token's first request.")
        if call.action == "RunInstances":
            instance = re.findall("<instanceId>([^<]+)<", reply.body.decode())[0]
            if ec2_in(call.region).get_instance(instance).state == "terminated":
                raise Refusal("IdempotentInstanceTerminated", "This token's instance has been terminated.")
        return reply
