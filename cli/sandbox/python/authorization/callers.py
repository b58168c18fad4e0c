"""Who makes a call, and whether their policies allow it. MiniStack's evaluator reads the policies."""

import json
import re
import sys
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from ministack.core.iam_evaluator import EvalContext, evaluate, fnmatch_iam, parse_policy_document

from .demand import STACK_TAG, Demand
from .template import Deployment, Json, load

HOME_ACCOUNT = "123456789012"
# MiniStack gives each function its account's ID as an access key.
FUNCTION_KEY = HOME_ACCOUNT
FORWARDER = "Forwarder"
# The SDK puts AWS_SDK_UA_APP_ID in its user agent. That is a handler or the forwarder, and perhaps a stack.
APP_ID = re.compile(r"\bapp/(\w+)(?:\.([\w-]+))?")
ACCESS_KEY = re.compile(r"Credential=([^/]*)/")


@dataclass(frozen=True)
class Caller:
    name: str
    stack: str
    key: str


class Rights:
    """What every one of these layers of policies allows."""

    def __init__(self, caller: Caller, account: str, *layers: list[Json]) -> None:
        self.caller, self.account = caller, account
        self.layers = [[parse_policy_document(policy) for policy in layer] for layer in layers]
        self.allowed: set[str] = set()

    def objection(self, demands: Iterable[Demand]) -> str | None:
        """Also writes it to the log, because a caller may pass over the error."""
        for demand in demands:
            if (question := repr(demand)) in self.allowed:
                continue
            if not self.allows(demand):
                who = "forwarder" if self.caller.name == FORWARDER else f"{self.caller.name} function"
                text = (
                    f"The role of the {who} is not authorized to perform: {demand.action} on {demand.resource or '*'}"
                )
                print(f"denied: {text}", file=sys.stderr, flush=True)
                return text
            self.allowed.add(question)
        return None

    def allows(self, demand: Demand) -> bool:
        if demand.resource is None:
            return all(mentions(layer, demand.action) for layer in self.layers)
        resource_tags = {STACK_TAG: self.caller.stack} if demand.resource_tags is None else demand.resource_tags
        context = {f"aws:ResourceTag/{key}": value for key, value in resource_tags.items()} | dict(demand.context)
        question = EvalContext(
            principal_arn=self.caller.name,
            principal_type="AssumedRole",
            principal_account=self.account,
            action=demand.action,
            resource_arn=demand.resource,
            region="",
            request_tags=demand.request_tags,
            tag_keys=list(demand.request_tags),
            service_context={key.lower(): value for key, value in context.items()},
        )
        return bool(evaluate(question, *self.layers).decision == "Allow")


def mentions(policies: list[Any], action: str) -> bool:
    allowing = (statement for policy in policies for statement in policy if statement.effect == "Allow")
    return any(fnmatch_iam(action, pattern) for statement in allowing for pattern in statement.actions)


class Authority:
    """Knows the templates and the parameters that a sandbox's `stack.json` names."""

    def __init__(self, settings_file: Path, region: str) -> None:
        self.settings, self.region = json.loads(settings_file.read_text()), region
        self.home, self.member = cache(self.find_home), cache(self.find_member)
        self.rights, self.session_rights = cache(self.find_rights), cache(self.find_session_rights)
        # Or the first caller would wait while it is parsed.
        self.home(self.settings["name"])

    def caller(self, headers: Mapping[str, str]) -> Caller | None:
        """None for a test, a user or a tool. Header names are in lower case."""
        app = APP_ID.search(headers.get("x-amz-user-agent", "") + " " + headers.get("user-agent", ""))
        key = ACCESS_KEY.search(headers.get("authorization", ""))
        return Caller(app[1], app[2] or self.settings["name"], key[1]) if app and key else None

    def find_home(self, stack: str) -> Deployment:
        template = load(Path(self.settings["template_file"]))
        return Deployment(template, stack, HOME_ACCOUNT, self.region, self.settings["parameters"])

    def find_member(self, stack: str, account: str) -> Deployment:
        parameters = self.settings["parameters"] | {"HomeStack": stack}
        return Deployment(load(Path(self.settings["member_file"])), "member", account, self.region, parameters)

    def find_rights(self, caller: Caller) -> Rights | None:
        """None for a function that signs with other keys than its role's."""
        home, role = self.home(caller.stack), f"{caller.name}FunctionRole"
        if caller.name == FORWARDER:
            return Rights(caller, HOME_ACCOUNT, [home.policy("ForwarderPolicy")])
        is_function = caller.key == FUNCTION_KEY and role in home.resources
        return Rights(caller, HOME_ACCOUNT, home.policies_of(role)) if is_function else None

    def find_session_rights(self, caller: Caller, account: str, policy_arns: tuple[str, ...]) -> Rights:
        """Those of the member template's role in a session. A policy that the template lacks allows nothing."""
        member = self.member(caller.stack, account)
        known = member.policies_by_arn()
        session = [member.policy(known[arn]) for arn in policy_arns if arn in known]
        return Rights(caller, account, member.policies_of("Role"), session)
