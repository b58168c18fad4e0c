"""Ways into moto's state, which has no public types."""

from typing import Any

from moto.core.models import DEFAULT_ACCOUNT_ID
from moto.ec2.models import ec2_backends
from moto.iam.models import iam_backends


def ec2_in(region: str) -> Any:
    return ec2_backends[DEFAULT_ACCOUNT_ID][region]


def used_regions() -> list[Any]:
    return list(ec2_backends[DEFAULT_ACCOUNT_ID].values())


def iam() -> Any:
    return iam_backends[DEFAULT_ACCOUNT_ID]["aws"]


def own_policies() -> list[Any]:
    return [policy for arn, policy in iam().managed_policies.items() if ":aws:policy/" not in arn]


def live_instances(ec2: Any) -> list[Any]:
    return [instance for instance in ec2.all_instances() if instance.state != "terminated"]


def live_nats(ec2: Any) -> list[Any]:
    return [nat for nat in ec2.nat_gateways.values() if nat.state not in ("deleted", "failed")]


def all_groups(ec2: Any) -> list[Any]:
    return [group for vpc in ec2.groups.values() for group in vpc.values()]


def extra_groups(ec2: Any) -> list[Any]:
    return [group for group in all_groups(ec2) if group.name != "default"]


def free_addresses_of(interface: Any) -> None:
    for address in interface.ec2_backend.addresses:
        if address.eni is interface:
            address.eni = address.instance = address.association_id = None
    interface.public_ip = None
