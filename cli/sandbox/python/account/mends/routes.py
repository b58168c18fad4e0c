"""Routes: every target and destination, checked, and blackholes."""

import ipaddress
from typing import Any

from moto.core.responses import ActionResult, EmptyResult
from moto.ec2.models import EC2Backend
from moto.ec2.models.route_tables import Route
from moto.ec2.responses import EC2Response

from ..calls import Refusal
from ..patching import Function, around, computed, replace

DESTINATIONS = ("DestinationCidrBlock", "DestinationIpv6CidrBlock", "DestinationPrefixListId")
# By parameter: the route's attribute, moto's table of such targets, and the error for an unknown one.
# moto has no table for the last three, so any value passes.
TARGETS: dict[str, tuple[str, str | None, str]] = {
    "GatewayId": ("gateway", "internet_gateways", "InvalidGatewayID.NotFound"),
    "NatGatewayId": ("nat_gateway", "nat_gateways", "InvalidNatGatewayID.NotFound"),
    "InstanceId": ("instance", "instances", "InvalidInstanceID.NotFound"),
    "NetworkInterfaceId": ("interface", "enis", "InvalidNetworkInterfaceID.NotFound"),
    "TransitGatewayId": ("transit_gateway", "transit_gateways", "InvalidTransitGatewayID.NotFound"),
    "VpcPeeringConnectionId": ("vpc_pcx", "vpc_pcxs", "InvalidVpcPeeringConnectionID.NotFound"),
    "EgressOnlyInternetGatewayId": ("egress_only_igw", "egress_only_internet_gateways", "InvalidGatewayID.NotFound"),
    "CarrierGatewayId": ("carrier_gateway", "carrier_gateways", "InvalidCarrierGatewayID.NotFound"),
    "VpcEndpointId": ("gateway", "vpc_end_points", "InvalidVpcEndpointId.NotFound"),
    "LocalGatewayId": ("local_gateway_id", None, ""),
    "CoreNetworkArn": ("core_network_arn", None, ""),
    "OdbNetworkArn": ("odb_network_arn", None, ""),
}
GATEWAY_TABLES = {"vgw": "vpn_gateways", "vpce": "vpc_end_points"}
ENDED_STATES = ("deleting", "deleted", "failed", "rejected", "shutting-down", "terminated")
new_route: Function = Route  # abstract only to the type checker


def live_target(ec2: Any, table: str, name: str) -> Any:
    table = GATEWAY_TABLES.get(name.partition("-")[0], table)
    target = ec2.get_instance_by_id(name) if table == "instances" else getattr(ec2, table).get(name)
    state = target._status.code if target and table == "vpc_pcxs" else getattr(target, "state", None)
    return None if state in ENDED_STATES else target


def is_detached(target: Any, route: Any) -> bool:
    return target.id.startswith("igw-") and (not target.vpc or target.vpc.id != route.route_table.vpc_id)


def the_one(response: Any, names: Any) -> tuple[str, str]:
    given = [(name, value) for name in names if (value := response._get_param(name))]
    if len(given) != 1:
        code = "InvalidParameterCombination" if given else "MissingParameter"
        raise Refusal(code, f"The request must contain exactly one of {', '.join(names)}")
    return given[0]


def requested_route(response: Any) -> Any:
    response.error_on_dryrun()
    ec2 = response.ec2_backend
    table = ec2.get_route_table(response._get_param("RouteTableId"))
    kind, destination = the_one(response, DESTINATIONS)
    if kind == "DestinationPrefixListId":
        if destination not in ec2.managed_prefix_lists:
            raise Refusal("InvalidPrefixListID.NotFound", f"The prefix list ID '{destination}' does not exist")
        route = new_route(table, None, None, ec2.managed_prefix_lists[destination])
    else:
        is_ipv4 = kind == "DestinationCidrBlock"
        try:
            (ipaddress.IPv4Network if is_ipv4 else ipaddress.IPv6Network)(destination)
        except ValueError as error:
            raise Refusal("InvalidParameterValue", f"Value ({destination}) is not a valid CIDR block.") from error
        route = new_route(table, destination, None) if is_ipv4 else new_route(table, None, destination)
    aim(route, *the_one(response, TARGETS))
    return route


def aim(route: Any, parameter: str, name: str) -> None:
    attribute, table, code = TARGETS[parameter]
    target = live_target(route.route_table.ec2_backend, table, name) if table else name
    if target is None:
        raise Refusal(code, f"The ID '{name}' does not exist")
    if table and is_detached(target, route):
        text = f"route table {route.route_table.id} and network gateway {name} belong to different networks"
        raise Refusal("InvalidParameterValue", text)
    setattr(route, attribute, target)
    # AWS reports both the instance and its interface, whichever was named.
    if route.instance:
        route.interface = route.instance.nics[0]
    elif route.interface:
        route.instance = route.interface.instance


@replace(EC2Response)
def create_route(response: Any) -> ActionResult:
    route = requested_route(response)
    if route.id in route.route_table._routes:
        raise Refusal("RouteAlreadyExists", f"The route identified by {route.id.partition('~')[2]} already exists.")
    route.route_table._routes[route.id] = route
    return ActionResult({"Return": True})


@replace(EC2Response)
def replace_route(response: Any) -> ActionResult:
    route = requested_route(response)
    if route.id not in route.route_table._routes:
        text = (
            f"There is no route defined for '{route.id.partition('~')[2]}' in the route table. Use CreateRoute instead."
        )
        raise Refusal("InvalidParameterValue", text)
    route.route_table._routes[route.id] = route
    return EmptyResult()


@computed(Route)
def state(route: Any) -> str:
    ec2 = route.route_table.ec2_backend
    for attribute, table, _ in TARGETS.values():
        target = getattr(route, attribute, None)
        if not target or table is None or table == "vpc_end_points":  # an endpoint is found as a gateway
            continue
        if live_target(ec2, table, target.id) is None or is_detached(target, route):
            return "blackhole"
    return "active"


@around(EC2Backend)
def delete_subnet(original: Function, ec2: Any, subnet_id: str) -> Any:
    """A subnet's association goes with it."""
    subnet = original(ec2, subnet_id)
    for table in ec2.route_tables.values():
        table._associations = {name: target for name, target in table._associations.items() if target != subnet_id}
    return subnet
