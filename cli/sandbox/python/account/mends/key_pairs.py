"""Key pairs by ID, which moto ignores."""

from typing import Any

from moto.ec2.responses import EC2Response

from ..calls import Refusal
from ..patching import Function, around


def name_of(ec2: Any, key_pair_id: str) -> str:
    for name, key_pair in ec2.key_pairs.items():
        if key_pair.id == key_pair_id:
            return str(name)
    raise Refusal("InvalidKeyPair.NotFound", f"The keyPairId '{key_pair_id}' does not exist")


@around(EC2Response)
def describe_key_pairs(original: Function, response: Any) -> Any:
    if ids := response._get_param("KeyPairIds"):
        response.params["KeyNames"] = [name_of(response.ec2_backend, each) for each in ids]
    return original(response)


@around(EC2Response)
def delete_key_pair(original: Function, response: Any) -> Any:
    if key_pair_id := response._get_param("KeyPairId"):
        response.params["KeyName"] = name_of(response.ec2_backend, key_pair_id)
    return original(response)
