"""The paths under /rough/, by which a test steers and watches the account."""

import json
from dataclasses import asdict
from typing import Any

from .account import Account
from .backends import iam, own_policies, used_regions
from .calls import Refusal, Reply
from .inventory import inventory
from .rules import Rule


def control(account: Account, path: str, body: bytes) -> Reply:
    with account.lock:
        account.settle()
        try:
            status, result = 200, obey(account, path.removeprefix("/rough/"), json.loads(body) if body else None)
        except FileNotFoundError:
            status, result = 404, {"error": f"no such control: {path}"}
        except (AttributeError, KeyError, TypeError, ValueError) as error:
            status, result = 400, {"error": repr(error)}
    return Reply(status, json.dumps(result).encode(), [("Content-Type", "application/json")])


def obey(account: Account, name: str, order: Any) -> object:
    match name:
        case "set":
            account.weather.change(order or {})
            return asdict(account.weather)
        case "fill-buckets":
            account.throttle.buckets.clear()
        case "inventory":
            return inventory()
        case "calls":
            return account.journal.totals()
        case "calls/reset":
            totals = account.journal.totals()
            account.journal.reset()
            return totals
        case "log":
            return account.journal.since((order or {}).get("since", 0))
        case "rules":
            if order is not None:
                account.rules = [Rule(**rule) for rule in order]
            return [asdict(rule) for rule in account.rules]
        case "fail-next-nat":
            account.slow_states.next_nat_failure = Refusal(order.get("code", "InternalError"), order["message"])
        case "busy-volumes":
            if not isinstance(order, list):
                raise TypeError("expected a list of volume IDs")
            account.slow_states.busy_volumes = set(order)
        case "eks":
            return account.eks.direct(order or {})
        case "tag":
            put_tag(order["resource"], order["key"], order["value"])
        case _:
            raise FileNotFoundError
    return order


def put_tag(resource: str, key: str, value: str) -> None:
    """Tags as AWS itself does, which may use the `aws:` prefix."""
    tag = {"Key": key, "Value": value}
    for entity in (*iam().roles.values(), *iam().instance_profiles.values(), *own_policies()):
        if entity.arn == resource:
            if isinstance(entity.tags, dict):
                entity.tags[key] = tag
            else:
                entity.tags = [*(other for other in entity.tags if other["Key"] != key), tag]
            return
    for ec2 in used_regions():
        if resource in ec2_ids(ec2):
            ec2.tags[resource][key] = value
            return
    raise ValueError(f"no such resource: {resource}")


def ec2_ids(ec2: Any) -> set[str]:
    tables = [ec2.vpcs, ec2.internet_gateways, ec2.route_tables, ec2.nat_gateways, ec2.volumes, ec2.snapshots, ec2.enis]
    tables += [*ec2.subnets.values(), *ec2.groups.values()]
    others = [*ec2.all_instances(), *ec2.addresses, *ec2.key_pairs.values(), *ec2.describe_security_group_rules([], {})]
    return {name for table in tables for name in table} | {resource.id for resource in others}
