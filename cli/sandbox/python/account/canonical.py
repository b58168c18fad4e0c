"""AWS keeps some arguments in a form of its own, and returns that."""

import dataclasses
import ipaddress
import json
import re
from typing import Any

from .calls import Call, Refusal

CIDR_PARAMETER = re.compile(r"(.*\.)?(Destination)?(Ipv6)?(CidrBlock|CidrIp|CidrIpv4|CidrIpv6)")
DOCUMENT_PARAMETERS = ("PolicyDocument", "AssumeRolePolicyDocument")


def without_host_bits(cidr: str) -> str:
    try:
        return str(ipaddress.ip_network(cidr, strict=False)) if "/" in cidr else cidr
    except ValueError:
        return cidr  # moto refuses it, with the right code for the call


def reshaped(value: Any, *, names_accounts: bool = False) -> Any:
    """Reverses keys and lists of strings, so that only a comparison by meaning finds the document unchanged."""
    if isinstance(value, dict):
        return {key: reshaped(value[key], names_accounts=key == "AWS") for key in reversed(value)}
    if isinstance(value, list):
        items = [reshaped(item, names_accounts=names_accounts) for item in value]
        if items and all(isinstance(item, str) for item in items):
            return items[0] if len(items) == 1 else items[::-1]
        return items
    if names_accounts and isinstance(value, str) and re.fullmatch(r"\d{12}", value):
        return f"arn:aws:iam::{value}:root"
    return value


def as_iam_keeps(document: str) -> str:
    try:
        parsed = json.loads(document)
    except ValueError as error:
        raise Refusal("MalformedPolicyDocument", "This policy contains invalid Json") from error
    if not isinstance(parsed, dict) or "Statement" not in parsed:
        raise Refusal("MalformedPolicyDocument", "Syntax errors in policy.")
    return json.dumps(reshaped(parsed), separators=(",", ":"))


def canonical(call: Call) -> Call:
    params = dict(call.params)
    for name, value in call.params.items():
        if call.service == "ec2" and CIDR_PARAMETER.fullmatch(name):
            params[name] = without_host_bits(value)
        elif call.service == "iam" and name in DOCUMENT_PARAMETERS:
            params[name] = as_iam_keeps(value)
    return dataclasses.replace(call, params=params)
