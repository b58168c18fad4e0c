"""NAT gateways and Elastic IPs."""

from typing import Any

from moto.ec2.models import EC2Backend
from moto.ec2.responses import EC2Response
from moto.ec2.utils import generic_filter

from ..backends import free_addresses_of
from ..calls import Refusal
from ..patching import Function, around


@around(EC2Backend)
def describe_nat_gateways(original: Function, ec2: Any, filters: Any, nat_gateway_ids: list[str] | None) -> Any:
    for name in nat_gateway_ids or []:
        if name not in ec2.nat_gateways:
            raise Refusal("NatGatewayNotFound", f"The Nat Gateway {name} was not found")
    tag_filters = {name: values for name, values in (filters or {}).items() if name.startswith("tag")}
    return generic_filter(tag_filters, original(ec2, filters, nat_gateway_ids))


@around(EC2Backend)
def create_nat_gateway(original: Function, *args: Any, **kwargs: Any) -> Any:
    """Callers tell a NAT gateway's interface from a stranger's by these."""
    nat = original(*args, **kwargs)
    interface = nat._eni
    interface.interface_type, interface.requester_managed, interface.status = "nat_gateway", True, "in-use"
    interface.description, interface._group_set = f"Interface for NAT Gateway {nat.id}", []
    return nat


@around(EC2Response)
def associate_address(original: Function, response: Any) -> Any:
    """An address moves unless the caller forbids it, and displaces the one that was there."""
    ec2, allocation = response.ec2_backend, response._get_param("AllocationId")
    instance, interface = response._get_param("InstanceId"), response._get_param("NetworkInterfaceId")
    if allocation and (instance or interface):
        [address] = ec2.address_by_allocation([allocation])
        target = ec2.get_network_interface(interface) if interface else ec2.get_instance(instance).nics[0]
        if address.eni and address.eni is not target:
            if address.eni.requester_managed or response._get_param("AllowReassociation") is False:
                text = f"resource {allocation} is already associated with associate-id {address.association_id}"
                raise Refusal("Resource.AlreadyAssociated", text)
            ec2.disassociate_address(association_id=address.association_id)
        free_addresses_of(target)
    return original(response)
