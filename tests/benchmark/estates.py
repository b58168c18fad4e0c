"""The same infrastructure for both tools, and other shapes for ours alone."""

import json
from dataclasses import dataclass, field
from typing import Any

Json = dict[str, Any]

ANYWHERE, IMAGE, ZONE = "0.0.0.0/0", "ami-6cd6f714", "us-west-2a"
PUBLIC_KEY = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAcHBwcHBwcHBwcHBwcHBwcHBwcHBwcHBwcHBwcHBwcH"
# What the account's inventory counts for one cell.
CELL_INVENTORY = {
    "addresses": 2,
    "instance_profiles": 1,
    "instances": 1,
    "internet_gateways": 1,
    "key_pairs": 1,
    "nat_gateways": 1,
    "policies": 1,
    "roles": 1,
    "route_tables": 2,
    "security_groups": 1,
    "subnets": 2,
    "volumes": 1,
    "vpcs": 1,
}


def document(**statement: Any) -> str:
    return json.dumps({"Version": "2012-10-17", "Statement": [{"Effect": "Allow", **statement}]})


TRUST = document(Action="sts:AssumeRole", Principal={"Service": "ec2.amazonaws.com"})
POLICY = document(Action="ec2:DescribeTags", Resource="*")


@dataclass
class Estate:
    objects: list[Json] = field(default_factory=list)
    resources: dict[str, Json] = field(default_factory=dict)
    inventory: dict[str, int] = field(default_factory=dict)

    def ours(self, kind: str, label: str, **spec: Any) -> None:
        header = {"apiVersion": "kloudformation.dev/v1alpha1", "kind": kind, "metadata": {"name": label}}
        self.objects.append(header | {"spec": spec})

    def theirs(self, kind: str, label: str, **arguments: Any) -> str:
        """Returns the expression for its ID."""
        self.resources.setdefault(f"aws_{kind}", {})[label] = arguments
        return f"${{aws_{kind}.{label}.id}}"

    def manifests(self) -> str:
        return "".join(f"---\n{json.dumps(one)}\n" for one in self.objects)

    def terraform(self) -> str:
        return json.dumps({"provider": {"aws": {"region": ZONE[:-1]}}, "resource": self.resources})


def cells(count: int, *, edited: bool = False, prefix: str = "cell", region: str | None = None) -> Estate:
    """Each has 27 objects. The edit gives the first cell's public subnet public addresses."""
    estate = Estate(inventory={name: each * count for name, each in CELL_INVENTORY.items()})
    for index in range(count):
        name = f"{prefix}{index}"
        add_server(estate, name, *add_network(estate, name, maps_addresses=edited and index == 0))
        add_role(estate, name)
    for one in estate.objects if region else []:
        if "Role" not in one["kind"] and "IAM" not in one["kind"]:
            one["spec"] = json.loads(json.dumps(one["spec"]).replace(ZONE, f"{region}a")) | {"region": region}
    return estate


def add_network(estate: Estate, cell: str, *, maps_addresses: bool) -> tuple[str, str]:
    """Returns Terraform's expressions for the VPC and its public subnet."""
    ours, theirs, attached = estate.ours, estate.theirs, [f"aws_internet_gateway_attachment.{cell}"]
    pairs, tags = [{"key": "Name", "value": cell}], {"Name": cell}
    ours("VPC", cell, cidrBlock="10.8.0.0/16", enableDnsHostnames=True, tags=pairs)
    vpc = theirs("vpc", cell, cidr_block="10.8.0.0/16", enable_dns_hostnames=True, tags=tags)
    ours("InternetGateway", cell, tags=pairs)
    gateway = theirs("internet_gateway", cell, tags=tags)
    ours("InternetGatewayAttachment", cell, vpcName=cell, internetGatewayName=cell)
    theirs("internet_gateway_attachment", cell, vpc_id=vpc, internet_gateway_id=gateway)

    front, back, subnets, tables = f"{cell}-front", f"{cell}-back", {}, {}
    for name, cidr, maps in (front, "10.8.1.0/24", maps_addresses), (back, "10.8.2.0/24", False):
        ours("Subnet", name, vpcName=cell, availabilityZone=ZONE, cidrBlock=cidr, mapPublicIpOnLaunch=maps, tags=pairs)
        subnets[name] = theirs(
            "subnet", name, vpc_id=vpc, availability_zone=ZONE, cidr_block=cidr, map_public_ip_on_launch=maps, tags=tags
        )
        ours("RouteTable", name, vpcName=cell, tags=pairs)
        tables[name] = theirs("route_table", name, vpc_id=vpc, tags=tags)
        ours("RouteTableAssociation", name, subnetName=name, routeTableName=name)
        theirs("route_table_association", name, subnet_id=subnets[name], route_table_id=tables[name])

    ours("EIP", back, tags=pairs)
    address = theirs("eip", back, domain="vpc", tags=tags)
    ours("NATGateway", cell, subnetName=front, eipAllocationName=back, tags=pairs)
    nat = theirs("nat_gateway", cell, subnet_id=subnets[front], allocation_id=address, tags=tags, depends_on=attached)
    outward: Json = {"destination_cidr_block": ANYWHERE}
    ours("Route", front, routeTableName=front, destinationCidrBlock=ANYWHERE, gatewayName=cell)
    theirs("route", front, route_table_id=tables[front], gateway_id=gateway, depends_on=attached, **outward)
    ours("Route", back, routeTableName=back, destinationCidrBlock=ANYWHERE, natGatewayName=cell)
    theirs("route", back, route_table_id=tables[back], nat_gateway_id=nat, **outward)
    return vpc, subnets[front]


def add_server(estate: Estate, cell: str, vpc: str, subnet: str) -> None:
    ours, theirs, attached = estate.ours, estate.theirs, [f"aws_internet_gateway_attachment.{cell}"]
    pairs, tags = [{"key": "Name", "value": cell}], {"Name": cell}
    ours("EC2SecurityGroup", cell, vpcName=cell, description="The server", tags=pairs)
    group = theirs("security_group", cell, name=cell, vpc_id=vpc, description="The server", tags=tags)
    for port in 80, 443:
        add_rule(estate, f"{cell}-{port}", cell, port)
        rule: Json = {"cidr_ipv4": "10.0.0.0/8", "ip_protocol": "tcp", "from_port": port, "to_port": port}
        theirs("vpc_security_group_ingress_rule", f"{cell}-{port}", security_group_id=group, **rule)
    ours("EC2KeyPair", cell)
    key = theirs("key_pair", cell, key_name=cell, public_key=PUBLIC_KEY)
    place: Json = {"subnetName": f"{cell}-front", "ec2SecurityGroupName": cell, "ec2KeyPair": cell}
    ours("EC2Instance", cell, imageId=IMAGE, instanceType="t3.micro", tags=pairs, **place)
    place = {"subnet_id": subnet, "vpc_security_group_ids": [group], "key_name": key}
    instance = theirs("instance", cell, ami=IMAGE, instance_type="t3.micro", tags=tags, **place)
    ours("EIP", cell, tags=pairs)
    address = theirs("eip", cell, domain="vpc", tags=tags)
    ours("EIPAssociation", cell, allocationName=cell, ec2InstanceName=cell)
    theirs("eip_association", cell, allocation_id=address, instance_id=instance, depends_on=attached)
    ours("Volume", cell, availabilityZone=ZONE, size=4, volumeType="gp2", tags=pairs)
    volume = theirs("ebs_volume", cell, availability_zone=ZONE, size=4, type="gp2", tags=tags)
    ours("EC2VolumeAttachment", cell, volumeName=cell, ec2InstanceName=cell, devicePath="/dev/xvdf")
    theirs("volume_attachment", cell, volume_id=volume, instance_id=instance, device_name="/dev/xvdf")


def add_rule(estate: Estate, name: str, group: str, port: int) -> None:
    rule: Json = {"sourceCidrIp": "10.0.0.0/8", "ipProtocol": "tcp", "fromPort": port, "toPort": port}
    estate.ours("AuthorizeEC2SecurityGroupIngress", name, ec2SecurityGroupName=group, **rule)


def add_role(estate: Estate, cell: str) -> None:
    ours, theirs = estate.ours, estate.theirs
    ours("Role", cell, assumeRolePolicyDocument=TRUST)
    role = theirs("iam_role", cell, name=cell, assume_role_policy=TRUST)
    ours("IAMPolicy", cell, policyDocument=POLICY)
    policy = theirs("iam_policy", cell, name=cell, policy=POLICY)
    ours("IAMAttachRolePolicy", cell, iamRoleName=cell, iamPolicyName=cell)
    theirs("iam_role_policy_attachment", cell, role=role, policy_arn=policy)
    ours("IAMInstanceProfile", cell)
    ours("AddRoleToInstanceProfile", cell, iamInstanceProfileName=cell, iamRoleName=cell)
    theirs("iam_instance_profile", cell, name=cell, role=role)


def deep_chain() -> Estate:
    """The longest that the basic kinds allow: each object waits for the one before."""
    estate = Estate(inventory={"vpcs": 1, "subnets": 1, "instances": 1, "volumes": 1})
    estate.ours("VPC", "a", cidrBlock="10.8.0.0/16")
    estate.ours("Subnet", "a", vpcName="a", cidrBlock="10.8.0.0/24", availabilityZone=ZONE)
    estate.ours("EC2Instance", "a", imageId=IMAGE, instanceType="t3.micro", subnetName="a")
    estate.ours("Volume", "a", availabilityZone=ZONE, size=4)
    estate.ours("EC2VolumeAttachment", "a", volumeName="a", ec2InstanceName="a", devicePath="/dev/xvdf")
    return estate


def wide_vpc(count: int) -> Estate:
    """Its dependents are subnets, route tables and security groups in turn."""
    names = "subnets", "route_tables", "security_groups"
    estate = Estate(inventory={"vpcs": 1} | {name: len(range(turn, count, 3)) for turn, name in enumerate(names)})
    estate.ours("VPC", "wide", cidrBlock="10.8.0.0/16")
    for index in range(count):
        cidr = f"10.8.{index // 16}.{index % 16 * 16}/28"
        subnet: Json = {"cidrBlock": cidr, "availabilityZone": ZONE}
        kind, spec = [("Subnet", subnet), ("RouteTable", {}), ("EC2SecurityGroup", {"description": "One"})][index % 3]
        estate.ours(kind, f"n{index}", vpcName="wide", **spec)
    return estate


def machine_set(count: int) -> Estate:
    estate = Estate(inventory={"instances": count})
    template = {"spec": {"ami": {"id": IMAGE}, "instanceType": "t3.micro"}}
    estate.ours("MachineSet", "set", replicas=count, template=template)
    return estate


def clusters(count: int) -> Estate:
    estate = Estate(inventory={"vpcs": count, "nat_gateways": count})
    for index in range(count):
        estate.ours("ClusterConfig", f"cluster{index}", managedNodeGroups=[{"name": "main"}])
    return estate


def regions(names: list[str]) -> Estate:
    estate = Estate(inventory=cells(len(names)).inventory)
    for region in names:
        estate.objects += cells(1, prefix=region, region=region).objects
    return estate
