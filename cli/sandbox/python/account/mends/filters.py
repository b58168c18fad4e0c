"""A filter matches when any of its values matches any of the resource's."""

import fnmatch
from collections.abc import Collection
from types import SimpleNamespace
from typing import Any

from moto.ec2 import utils
from moto.ec2.models import EC2Backend, security_groups

from ..patching import Function, around

utils.filter_dict_attribute_mapping["client-token"] = "client_token"


def has_wildcard(pattern: str) -> bool:
    return "*" in pattern or "?" in pattern


@around(utils)
def is_filter_matching(original: Function, resource: Any, name: str, wanted: Any) -> Any:
    value = resource.get_filter_value(name)
    values = [value] if isinstance(value, str) else value
    if not isinstance(values, Collection) or not isinstance(wanted, list):
        return original(resource, name, wanted)
    if any(value in wanted for value in values):
        return True
    if not has_wildcard("".join(map(str, wanted))):
        return False
    return any(fnmatch.fnmatchcase(str(value), pattern) for value in values for pattern in wanted)


@around(security_groups)
def aws_api_matches(original: Function, pattern: str, value: Any) -> Any:
    """moto builds a regular expression for each pair, which a batch of IDs cannot afford."""
    return original(pattern, value) if has_wildcard(pattern) else pattern == str(value)


@around(utils)
def tag_filter_matches(original: Function, resource: Any, name: str, wanted: list[str]) -> Any:
    """moto builds a regular expression for each value, anew for each resource."""
    if not name.startswith("tag:") or has_wildcard("".join(wanted)):
        return original(resource, name, wanted)
    return any(value in wanted for value in utils.get_obj_tag_values(resource, key=name.removeprefix("tag:")))


@around(EC2Backend)
def describe_security_group_rules(original: Function, ec2: Any, sg_rule_ids: list[str], filters: Any) -> Any:
    """moto copies every rule of the region before it filters."""
    if sg_rule_ids or "group-id" not in filters:
        return original(ec2, sg_rule_ids, filters)
    named = {name: groups[name] for groups in ec2.groups.values() for name in filters["group-id"] if name in groups}
    return original(SimpleNamespace(groups={"": named}), sg_rule_ids, filters)
