"""Roles, policies and instance profiles."""

from typing import Any
from urllib.parse import quote

from moto.core.responses import ActionResult, EmptyResult
from moto.iam.models import IAMBackend, Policy
from moto.iam.responses import IamResponse

from ..patching import Function, around, computed, replace

# Every document comes back URL-encoded. moto forgets these.
for path in (
    "GetPolicyVersionResponse.PolicyVersion.Document",
    "RoleDetail.AssumeRolePolicyDocument",
    "Roles.Role.AssumeRolePolicyDocument",
):
    IamResponse.RESPONSE_KEY_PATH_TO_TRANSFORMER[path] = lambda document: document and quote(document)


@around(IAMBackend)
def get_role(original: Function, iam: Any, role_name: str) -> Any:
    """A name finds its role in any case."""
    namesakes = (role for role in iam.roles.values() if role.name.lower() == role_name.lower())
    return next(namesakes, None) or original(iam, role_name)


@replace(IamResponse)
def update_role(response: Any) -> ActionResult:
    """What the call leaves out stays as it is."""
    role = response.backend.get_role(response._get_param("RoleName"))
    role.description = response._get_param("Description", role.description)
    role.max_session_duration = response._get_param("MaxSessionDuration", role.max_session_duration)
    return EmptyResult()


@replace(IamResponse)
def list_instance_profile_tags(response: Any) -> ActionResult:
    profile = response.backend.get_instance_profile(response._get_param("InstanceProfileName"))
    return ActionResult({"Tags": profile.tags, "IsTruncated": False})


@computed(Policy)
def policy_name(policy: Any) -> Any:
    """GetAccountAuthorizationDetails finds the name only under this one."""
    return policy.name
