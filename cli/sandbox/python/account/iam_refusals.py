"""What IAM refuses and moto allows."""

from collections.abc import Callable, Iterable
from typing import Any

from .backends import iam, own_policies
from .calls import Call, Refusal

# For each create call: the noun, the parameter that holds the name, and its namesakes.
NAMED: dict[str, tuple[str, str, Callable[[], Iterable[Any]]]] = {
    "CreateRole": ("Role", "RoleName", lambda: iam().roles.values()),
    "CreatePolicy": ("Policy", "PolicyName", own_policies),
    "CreateInstanceProfile": ("Instance Profile", "InstanceProfileName", lambda: iam().instance_profiles.values()),
}


def check(call: Call) -> None:
    if any(key.lower().startswith("aws:") for key in call.values(r"Tags\.member\.\d+\.Key|TagKeys\.member\.\d+")):
        raise Refusal("InvalidInput", "Tag keys starting with 'aws:' are reserved for system use.")
    if call.action in NAMED:
        noun, parameter, namesakes = NAMED[call.action]
        name = call.params.get(parameter, "")
        if any(other.name.lower() == name.lower() for other in namesakes()):
            raise Refusal("EntityAlreadyExists", f"{noun} with name {name} already exists.", 409)
