"""Security group rules."""

import copy
from typing import Any

from moto.core.responses import ActionResult
from moto.ec2.models import EC2Backend
from moto.ec2.models.security_groups import SecurityGroupRule
from moto.ec2.responses import EC2Response

from ..calls import Refusal
from ..patching import Function, around, computed, replace

PROTOCOLS_WITH_PORTS = ("tcp", "6", "udp", "17", "icmp", "1", "icmpv6", "58")
PEER_KINDS = ("CidrIpv4", "CidrIpv6", "PrefixListId", "ReferencedGroupId")


def peers(rule: Any) -> tuple[str | None, ...]:
    """In the order of PEER_KINDS."""
    return rule.cidr_ipv4, rule.cidr_ipv6, rule.prefix_list_id, rule.source_group.get("GroupId")


@around(SecurityGroupRule)
def __init__(  # noqa: N807
    original: Function,
    rule: Any,
    ec2_backend: Any,
    ip_protocol: str,
    group_id: str,
    from_port: int | None,
    to_port: int | None,
    ip_range: Any,
    source_group: Any = None,
    prefix_list_id: Any = None,
    **rest: Any,
) -> None:
    protocol = str(ip_protocol).lower()
    if protocol in ("tcp", "6", "udp", "17") and None in (from_port, to_port):
        text = "Invalid value for portRange. Must specify both from and to ports with TCP/UDP."
        raise Refusal("InvalidParameterValue", text)
    ports = [-1 if port is None else port for port in (from_port, to_port)]
    protocol = "icmpv6" if protocol == "58" else protocol
    original(rule, ec2_backend, protocol, group_id, *ports, ip_range, source_group, prefix_list_id, **rest)
    if protocol not in PROTOCOLS_WITH_PORTS:
        rule.from_port = rule.to_port = None
    rule.prefix_list_description = (prefix_list_id or {}).get("Description")


@replace(SecurityGroupRule)
def __eq__(rule: Any, other: Any) -> bool:  # noqa: N807
    """A description does not make a rule a different one."""
    first, second = ((each.ip_protocol, each.from_port, each.to_port, peers(each)) for each in (rule, other))
    return first == second


@computed(SecurityGroupRule)
def description(rule: Any) -> Any:
    return rule.ip_range.get("Description") or rule.source_group.get("Description") or rule.prefix_list_description


@computed(SecurityGroupRule)
def group_owner_id(rule: Any) -> Any:
    return rule.owner_id


def group_of(ec2: Any, name: str) -> Any:
    if group := ec2.get_security_group_by_name_or_id(name):
        return group
    raise Refusal("InvalidGroup.NotFound", f"The security group '{name}' does not exist")


def unknown_rule(name: str) -> Refusal:
    return Refusal("InvalidSecurityGroupRuleId.NotFound", f"The security group rule ID '{name}' does not exist")


def authorize(response: Any, direction: str) -> ActionResult:
    """All of the call's rules or none, and all of them in the reply."""
    response.error_on_dryrun()
    ec2 = response.ec2_backend
    group = group_of(ec2, response._get_param("GroupName") or response._get_param("GroupId"))
    rules_before = list(getattr(group, f"{direction}_rules"))
    added = []
    try:
        for permission in response._process_rules_from_querystring():
            added += getattr(ec2, f"authorize_security_group_{direction}")(**permission)[0]
    except Exception:
        setattr(group, f"{direction}_rules", rules_before)
        raise
    return ActionResult({"Return": True, "SecurityGroupRules": [as_listed(rule) for rule in added]})


def as_listed(rule: Any) -> Any:
    listed = copy.copy(rule)
    if rule.from_port is None:
        listed.from_port = listed.to_port = -1
    return listed


@replace(EC2Response)
def authorize_security_group_ingress(response: Any) -> ActionResult:
    return authorize(response, "ingress")


@replace(EC2Response)
def authorize_security_group_egress(response: Any) -> ActionResult:
    return authorize(response, "egress")


def revoke(original: Function, response: Any, direction: str) -> Any:
    group = group_of(response.ec2_backend, response._get_param("GroupName") or response._get_param("GroupId"))
    known = {rule.id for rule in getattr(group, f"{direction}_rules")}
    for name in response._get_param("SecurityGroupRuleIds", []):
        if name not in known:
            raise unknown_rule(name)
    return original(response)


@around(EC2Response)
def revoke_security_group_ingress(original: Function, response: Any) -> Any:
    return revoke(original, response, "ingress")


@around(EC2Response)
def revoke_security_group_egress(original: Function, response: Any) -> Any:
    return revoke(original, response, "egress")


@replace(EC2Backend)
def modify_security_group_rules(ec2: Any, group_id: str, changes: dict[str, dict[str, Any]]) -> None:
    group = group_of(ec2, group_id)
    for name, change in changes.items():
        old = group.get_rule(name)
        if old is None:
            raise unknown_rule(name)
        new = changed_rule(ec2, old, change)
        siblings = group.egress_rules if old.is_egress else group.ingress_rules
        if any(other.id != name and other == new for other in siblings):
            raise Refusal("InvalidPermission.Duplicate", "The specified rule already exists")
        new.id = name
        siblings[:] = [new if other.id == name else other for other in siblings]


def changed_rule(ec2: Any, old: Any, change: dict[str, Any]) -> Any:
    if [kind in change for kind in PEER_KINDS] != [peer is not None for peer in peers(old)]:
        text = f"Invalid rule type for security group rule '{old.id}'. Give exactly one peer, of the kind it has now."
        raise Refusal("InvalidParameterValue", text)
    if "IpProtocol" not in change:
        raise Refusal("InvalidParameterValue", "Invalid value 'null' for protocol.")

    def peer(kind: str, key: str) -> dict[str, str] | None:
        described = {"Description": change["Description"]} if change.get("Description") else {}
        return {key: change[kind], **described} if kind in change else None

    source_group = peer("ReferencedGroupId", "GroupId")
    return SecurityGroupRule(
        ec2,
        change["IpProtocol"],
        old.group_id,
        change.get("FromPort"),
        change.get("ToPort"),
        peer("CidrIpv4", "CidrIp") or peer("CidrIpv6", "CidrIpv6"),
        ec2._add_source_group([source_group], None)[0] if source_group else None,
        peer("PrefixListId", "PrefixListId"),
        is_egress=old.is_egress,
    )
