"""What EC2 refuses and moto allows."""

import base64
from collections.abc import Callable
from typing import Any

from .backends import all_groups, ec2_in, extra_groups, iam
from .calls import Call, Refusal
from .lag import unknown_profile

MAX_FILTER_VALUES = 200
MAX_USER_DATA_BYTES = 16384

Check = Callable[[Any, Call], None]
CHECKS: dict[str, Check] = {}


def check(call: Call) -> None:
    if len(call.values(r"Filter\.\d+\.Value\.\d+")) > MAX_FILTER_VALUES:
        text = f"The maximum number of filter values specified on a single call is {MAX_FILTER_VALUES}"
        raise Refusal("FilterLimitExceeded", text)
    if call.writes:
        check_arguments(call)
    if call.action in CHECKS:
        CHECKS[call.action](ec2_in(call.region), call)


def check_arguments(call: Call) -> None:
    if any(key.lower().startswith("aws:") for key in call.values(r"(TagSpecification\.\d+\.)?Tag\.\d+\.Key")):
        raise Refusal("InvalidParameterValue", "Tag keys starting with 'aws:' are reserved for internal use")
    for profile in call.values(r"IamInstanceProfile\.(Name|Arn)"):
        if not any(profile in (known.name, known.arn) for known in iam().instance_profiles.values()):
            raise unknown_profile(profile)
    for data in call.values(r"UserData(\.Value)?"):
        try:
            size = len(base64.b64decode(data, validate=True))
        except ValueError as error:
            raise Refusal("InvalidParameterValue", "Invalid BASE64 encoding of user data.") from error
        if size > MAX_USER_DATA_BYTES:
            raise Refusal("InvalidParameterValue", f"User data is limited to {MAX_USER_DATA_BYTES} bytes")


def before(*actions: str) -> Callable[[Check], Check]:
    def register(function: Check) -> Check:
        CHECKS.update(dict.fromkeys(actions, function))
        return function

    return register


def existing(table: dict[str, Any], name: str | None, code: str) -> Any:
    if name not in table:
        raise Refusal(code, f"The ID '{name}' does not exist")
    return table[name or ""]


def instance_of(ec2: Any, call: Call) -> Any:
    name = call.params.get("InstanceId")
    if instance := ec2.get_instance_by_id(name):
        return instance
    raise Refusal("InvalidInstanceID.NotFound", f"The instance ID '{name}' does not exist")


def volume_of(ec2: Any, call: Call) -> Any:
    return existing(ec2.volumes, call.params.get("VolumeId"), "InvalidVolume.NotFound")


def gateway_of(ec2: Any, vpc: str | None) -> Any:
    return next((gateway for gateway in ec2.internet_gateways.values() if gateway.vpc and gateway.vpc.id == vpc), None)


def is_associated(ec2: Any, allocation: str | None) -> bool:
    return any(address.allocation_id == allocation and address.association_id for address in ec2.addresses)


def has_dependencies(name: str | None) -> Refusal:
    return Refusal("DependencyViolation", f"The resource '{name}' has dependencies and cannot be deleted.")


@before("DeleteVpc")
def vpc_is_empty(ec2: Any, call: Call) -> None:
    vpc = call.params.get("VpcId")
    if gateway_of(ec2, vpc) or any(group.vpc_id == vpc for group in extra_groups(ec2)):
        raise has_dependencies(vpc)


@before("DeleteSubnet")
def subnet_is_empty(ec2: Any, call: Call) -> None:
    subnet = call.params.get("SubnetId")
    if any(interface.subnet.id == subnet for interface in ec2.enis.values()):
        raise has_dependencies(subnet)


@before("DeleteSecurityGroup")
def group_is_unused(ec2: Any, call: Call) -> None:
    name = call.params.get("GroupId")
    users = {group.id for interface in ec2.enis.values() for group in interface.group_set}
    others = [group for group in all_groups(ec2) if group.id != name]
    users |= {rule.source_group.get("GroupId") for group in others for rule in group.ingress_rules + group.egress_rules}
    if name and name in users:
        raise Refusal("DependencyViolation", f"resource {name} has a dependent object")


@before("AttachInternetGateway")
def vpc_has_no_gateway(ec2: Any, call: Call) -> None:
    vpc = call.params.get("VpcId")
    if gateway_of(ec2, vpc):
        raise Refusal("Resource.AlreadyAssociated", f"Network {vpc} already has an internet gateway attached")


@before("DetachInternetGateway")
def vpc_has_no_public_address(ec2: Any, call: Call) -> None:
    vpc = call.params.get("VpcId")
    gateway = gateway_of(ec2, vpc)
    is_attached = gateway and gateway.id == call.params.get("InternetGatewayId")
    if is_attached and any(interface.public_ip and interface.vpc_id == vpc for interface in ec2.enis.values()):
        text = f"Network {vpc} has some mapped public address(es). Please unmap those before detaching the gateway."
        raise Refusal("DependencyViolation", text)


@before("AssociateRouteTable")
def subnet_has_no_other_table(ec2: Any, call: Call) -> None:
    table, subnet = call.params.get("RouteTableId"), call.params.get("SubnetId")
    if any(other.id != table and subnet in other._associations.values() for other in ec2.route_tables.values()):
        text = f"the specified association for route table {table} conflicts with an existing association"
        raise Refusal("Resource.AlreadyAssociated", text)


@before("ReleaseAddress")
def address_is_unused(ec2: Any, call: Call) -> None:
    if is_associated(ec2, call.params.get("AllocationId")):
        raise Refusal("InvalidIPAddress.InUse", "The address is in use.")


@before("CreateNatGateway")
def address_is_free(ec2: Any, call: Call) -> None:
    """moto refuses these too, but only after it has made an interface, which it leaks."""
    if allocation := call.params.get("AllocationId"):
        existing(
            {address.allocation_id: address for address in ec2.addresses}, allocation, "InvalidAllocationID.NotFound"
        )
        if is_associated(ec2, allocation):
            raise Refusal("Resource.AlreadyAssociated", f"Elastic IP address [{allocation}] is already associated")


@before("AssociateAddress")
def instance_can_take_an_address(ec2: Any, call: Call) -> None:
    if "InstanceId" in call.params and (instance := instance_of(ec2, call)).state not in ("running", "stopped"):
        text = f"The {instance.state} instance '{instance.id}' is not in a valid state for this operation."
        raise Refusal("IncorrectInstanceState", text)


@before("CreateVolume")
def zone_exists(ec2: Any, call: Call) -> None:
    zone = call.params.get("AvailabilityZone")
    if zone and not ec2.get_zone_by_name(zone):
        raise Refusal("InvalidZone.NotFound", f"The zone '{zone}' does not exist.")


@before("AttachVolume")
def volume_can_attach(ec2: Any, call: Call) -> None:
    volume, instance, device = volume_of(ec2, call), instance_of(ec2, call), call.params.get("Device")
    if volume.attachment:
        raise Refusal("VolumeInUse", f"{volume.id} is already attached to an instance")
    if instance.state not in ("running", "stopped"):
        raise Refusal("IncorrectState", f"Instance '{instance.id}' is not 'running'.")
    if volume.availability_zone != instance.availability_zone:
        text = f"The volume '{volume.id}' is not in the same availability zone as instance '{instance.id}'"
        raise Refusal("InvalidVolume.ZoneMismatch", text)
    if device in instance.block_device_mapping:
        text = f"Invalid value '{device}' for unixDevice. Attachment point {device} is already in use"
        raise Refusal("InvalidParameterValue", text)


@before("DetachVolume")
def volume_is_attached(ec2: Any, call: Call) -> None:
    volume = volume_of(ec2, call)
    if not volume.attachment:
        raise Refusal("IncorrectState", f"Volume '{volume.id}' is in the 'available' state.")
    instance = call.params.setdefault("InstanceId", volume.attachment.instance.id)
    if instance != volume.attachment.instance.id:
        raise Refusal("InvalidAttachment.NotFound", f"Volume {volume.id} is not attached to {instance}")


@before("ModifyVolume")
def volume_does_not_shrink(ec2: Any, call: Call) -> None:
    size = volume_of(ec2, call).size
    if int(call.params.get("Size", size)) < size:
        raise Refusal("InvalidParameterValue", "New size cannot be smaller than existing size")


@before("RunInstances")
def groups_exist(ec2: Any, call: Call) -> None:
    for group in call.values(r"(NetworkInterface\.\d+\.)?(Security)?GroupId\.\d+"):
        if not ec2.get_security_group_from_id(group):
            raise Refusal("InvalidGroup.NotFound", f"The security group '{group}' does not exist")


@before("ModifyInstanceAttribute")
def instance_can_change(ec2: Any, call: Call) -> None:
    groups_exist(ec2, call)
    instance = instance_of(ec2, call)
    needs_stop = call.values(r"(InstanceType|UserData)\.Value") or call.params.get("Attribute") in (
        "instanceType",
        "userData",
    )
    if needs_stop and instance.state != "stopped":
        raise Refusal("IncorrectInstanceState", f"The instance '{instance.id}' is not in the 'stopped' state.")


@before("StartInstances", "StopInstances")
def instances_are_settled(ec2: Any, call: Call) -> None:
    allowed = ("running", "stopped", "pending") if call.action == "StartInstances" else ("running", "stopped")
    for name in call.values(r"InstanceId\.\d+"):
        if (instance := ec2.get_instance_by_id(name)) and instance.state not in allowed:
            raise Refusal("IncorrectInstanceState", f"The instance '{name}' is {instance.state}.")
