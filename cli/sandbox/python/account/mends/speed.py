"""Work that moto repeats on every call, or does by scanning."""

from functools import cache
from typing import Any

from moto import backends
from moto.core import responses
from moto.ec2.models import EC2Backend, instances
from moto.ec2.models.core import TaggedEC2Resource
from moto.ec2.utils import EC2_PREFIX_TO_RESOURCE, get_prefix

from ..patching import Function, around, replace


@around(responses)
@cache
def method_names_from_class(original: Function, response_class: type) -> frozenset[str]:
    return frozenset(original(response_class))


@around(backends)
@cache
def list_of_moto_modules(original: Function) -> frozenset[str]:
    return frozenset(original())


@replace(TaggedEC2Resource)
def get_tags(resource: Any) -> list[dict[str, str]]:
    """moto scans every tag in the region, which makes listings quadratic."""
    tags = resource.ec2_backend.tags.get(resource.id)
    if not tags:
        return []
    kind = EC2_PREFIX_TO_RESOURCE.get(get_prefix(resource.id), "")
    return [{"resource_id": resource.id, "resource_type": kind, "key": key, "value": tags[key]} for key in tags]


@replace(EC2Backend)
def get_instance_by_id(ec2: Any, instance_id: str) -> Any:
    """moto copies every reservation first."""
    everyone = (instance for reservation in ec2.reservations.values() for instance in reservation.instances)
    return next((instance for instance in everyone if instance.id == instance_id), None)


@around(EC2Backend)
def get_instance(original: Function, ec2: Any, instance_id: str) -> Any:
    return ec2.get_instance_by_id(instance_id) or original(ec2, instance_id)


@around(EC2Backend)
def describe_images(original: Function, ec2: Any, *args: Any, **kwargs: Any) -> Any:
    """Each launch looks up its image by a filter over all of them."""
    match args, kwargs:
        case (), {"filters": {"image-id": str(image)} as filters} if len(kwargs) == len(filters) == 1:
            return [ec2.amis[image]] if image in ec2.amis else []
    return original(ec2, *args, **kwargs)


@replace(instances)
def events_send_notification(**_: Any) -> None:
    """Nothing listens to this account's event bus, and loading it is slow."""
