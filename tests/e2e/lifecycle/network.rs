use aws_sdk_ec2::types::{AttributeBooleanValue, VpcEndpointType};
use serde_json::Value;

use super::case::{Case, Edit};
use crate::{
    ec2::account,
    harness::{Blocking, Test},
};

cases![vpc, subnet, gateway, gateway_attachment, nat_gateway, route_table, route, route_table_association];

const VPC: &str = "VPC/main: {cidrBlock: 10.0.0.0/16}";

fn flag(value: bool) -> AttributeBooleanValue {
    AttributeBooleanValue::builder().value(value).build()
}

pub fn vpc() -> Case {
    Case {
        spec: "{cidrBlock: 10.1.2.3/16, instanceTenancy: dedicated}",
        read: account::vpc,
        created: "{cidrBlock: 10.1.0.0/16, instanceTenancy: dedicated, enableDnsSupport: true, enableDnsHostnames: false}",
        edits: vec![
            Edit::new("enableDnsSupport: false", |t, id| {
                t.ec2().modify_vpc_attribute().vpc_id(id).enable_dns_support(flag(true)).send().done();
            })
            .returns_to("enableDnsSupport: true"),
            Edit::new("enableDnsHostnames: true", |t, id| {
                t.ec2().modify_vpc_attribute().vpc_id(id).enable_dns_hostnames(flag(false)).send().done();
            })
            .returns_to("enableDnsHostnames: false"),
            Edit::irreversible("instanceTenancy: default"),
        ],
        retag: Some(account::retag),
        destroy: |t, id| drop(t.ec2().delete_vpc().vpc_id(id).send().done()),
        ..Case::of("VPC")
    }
}

fn subnet_with_options(t: &Test, id: &str) -> Option<Value> {
    let mut found = account::subnet(t, id)?;
    let subnet = t.ec2().describe_subnets().subnet_ids(id).send().done().subnets?.pop()?;
    found["enableDns64"] = subnet.enable_dns64.unwrap_or(false).into();
    found["privateDnsHostnameType"] = subnet.private_dns_name_options_on_launch?.hostname_type?.as_str().into();
    Some(found)
}

pub fn subnet() -> Case {
    Case {
        given: "VPC/main: {cidrBlock: 10.0.0.0/16, amazonProvidedIpv6CidrBlock: true}",
        prepare: |t| t.define("range", &t.get("VPC/main").status.outputs["ipv6CidrBlock"].replace("/56", "/64")),
        spec: "{vpcName: main, cidrBlock: 10.0.1.0/24, ipv6CidrBlock: '${range}', availabilityZone: us-west-2b}",
        read: subnet_with_options,
        created: "{vpcId: ${VPC/main}, cidrBlock: 10.0.1.0/24, ipv6CidrBlock: '${range}', availabilityZone: us-west-2b,
                   mapPublicIpOnLaunch: false, assignIpv6AddressOnCreation: false}",
        edits: vec![
            Edit::new("mapPublicIpOnLaunch: true", |t, id| {
                t.ec2().modify_subnet_attribute().subnet_id(id).map_public_ip_on_launch(flag(false)).send().done();
            })
            .returns_to("mapPublicIpOnLaunch: false"),
            Edit::new("assignIpv6AddressOnCreation: true", |t, id| {
                let request = t.ec2().modify_subnet_attribute().subnet_id(id);
                request.assign_ipv6_address_on_creation(flag(false)).send().done();
            })
            .returns_to("assignIpv6AddressOnCreation: false"),
            Edit::new("{enableDns64: true, privateDnsHostnameType: resource-name}", |t, id| {
                let request = || t.ec2().modify_subnet_attribute().subnet_id(id);
                request().enable_dns64(flag(false)).send().done();
                request().private_dns_hostname_type_on_launch("ip-name".into()).send().done();
            })
            .returns_to("{enableDns64: false, privateDnsHostnameType: ip-name}"),
        ],
        unedited: &[(
            "ipv6CidrBlockIndex",
            "only a subnet without IPv6 takes it: see the test of a network that gains IPv6",
        )],
        retag: Some(account::retag),
        destroy: |t, id| drop(t.ec2().delete_subnet().subnet_id(id).send().done()),
        ..Case::of("Subnet")
    }
}

pub fn gateway() -> Case {
    Case {
        given: VPC,
        spec: "vpcName: main",
        read: account::gateway,
        created: "vpcId: null",
        retag: Some(account::retag),
        destroy: |t, id| drop(t.ec2().delete_internet_gateway().internet_gateway_id(id).send().done()),
        ..Case::of("InternetGateway")
    }
}

pub fn gateway_attachment() -> Case {
    Case {
        given: "{VPC/main: {cidrBlock: 10.0.0.0/16}, InternetGateway/main: {}}",
        spec: "{vpcName: main, internetGatewayName: main}",
        read: |t, id| {
            let mut gateway = account::gateway(t, id.split_once('_')?.0)?;
            gateway["tags"].take();
            gateway["vpcId"].is_string().then_some(gateway)
        },
        created: "vpcId: ${VPC/main}",
        destroy: |t, id| {
            let (gateway, vpc) = id.split_once('_').unwrap();
            t.ec2().detach_internet_gateway().internet_gateway_id(gateway).vpc_id(vpc).send().done();
        },
        ..Case::of("InternetGatewayAttachment")
    }
}

pub fn nat_gateway() -> Case {
    Case {
        given: "
            VPC/main: {cidrBlock: 10.0.0.0/16}
            Subnet/main: {vpcName: main, cidrBlock: 10.0.1.0/24}
            InternetGateway/main: {}
            InternetGatewayAttachment/main: {vpcName: main, internetGatewayName: main}
            EIP/main: {}",
        spec: "{subnetName: main, eipAllocationName: main}",
        read: account::nat_gateway,
        created: "{subnetId: ${Subnet/main}, allocationId: ${EIP/main}, connectivityType: public, state: available}",
        retag: Some(account::retag),
        destroy: |t, id| drop(t.ec2().delete_nat_gateway().nat_gateway_id(id).send().done()),
        ..Case::of("NATGateway")
    }
}

pub fn route_table() -> Case {
    Case {
        given: VPC,
        spec: "vpcName: main",
        read: account::route_table,
        created: "vpcId: ${VPC/main}",
        retag: Some(account::retag),
        destroy: |t, id| drop(t.ec2().delete_route_table().route_table_id(id).send().done()),
        ..Case::of("RouteTable")
    }
}

/// Each target as it is set, and as AWS shows it where that differs.
const ROUTE_TARGETS: [(&str, &str, Option<&str>); 13] = [
    ("natGatewayName", "main", Some("natGatewayId: ${NATGateway/main}")),
    ("gatewayName", "main", Some("gatewayId: ${InternetGateway/main}")),
    ("ec2InstanceName", "main", Some("instanceId: ${EC2Instance/main}")),
    ("networkInterfaceId", "${interface}", None),
    ("vpcPeeringConnectionId", "${peering}", None),
    ("transitGatewayId", "${transit}", None),
    ("egressOnlyInternetGatewayName", "main", Some("egressOnlyInternetGatewayId: ${EgressOnlyInternetGateway/main}")),
    ("vpcEndpointId", "${endpoint}", Some("gatewayId: ${endpoint}")),
    ("localGatewayId", "lgw-0123456789abcdef0", None),
    ("carrierGatewayId", "${carrier}", None),
    ("coreNetworkArn", "arn:aws:networkmanager::${account}:core-network/core-network-1", None),
    ("odbNetworkArn", "arn:aws:odb:us-west-2:${account}:odb-network/odbnet_1", None),
    ("gatewayId", "${vpn}", None),
];

/// The others are made up, or too bare for AWS to route to.
const REAL_ROUTE_TARGETS: usize = 3;

fn make_route_targets(t: &Test) {
    let (ec2, vpc) = (t.ec2(), t.get("VPC/main").id());
    let define = |name, id: Option<String>| t.define(name, &id.unwrap());
    t.define("theirs", &account::new_interface(t, "${Subnet/main}"));
    if !t.has_sandbox() {
        return;
    }
    t.define("interface", &account::new_interface(t, "${Subnet/main}"));
    let peering = ec2.create_vpc_peering_connection().vpc_id(&vpc).peer_vpc_id(t.get("VPC/other").id());
    define("peering", peering.send().done().vpc_peering_connection.unwrap().vpc_peering_connection_id);
    define("transit", ec2.create_transit_gateway().send().done().transit_gateway.unwrap().transit_gateway_id);
    let endpoint = ec2.create_vpc_endpoint().vpc_id(&vpc).vpc_endpoint_type(VpcEndpointType::GatewayLoadBalancer);
    define("endpoint", endpoint.service_name("firewall").send().done().vpc_endpoint.unwrap().vpc_endpoint_id);
    define(
        "carrier",
        ec2.create_carrier_gateway().vpc_id(&vpc).send().done().carrier_gateway.unwrap().carrier_gateway_id,
    );
    define("vpn", ec2.create_vpn_gateway().r#type("ipsec.1".into()).send().done().vpn_gateway.unwrap().vpn_gateway_id);
}

pub fn route() -> Case {
    let retarget = |t: &Test, id: &str| {
        let (table, range) = id.split_once('_').unwrap();
        let request = t.ec2().replace_route().route_table_id(table).destination_cidr_block(range);
        request.network_interface_id(t.expand("${theirs}")).send().done();
    };
    let earlier = ["gatewayName"].into_iter().chain(ROUTE_TARGETS.map(|(field, ..)| field));
    let edits = earlier.zip(ROUTE_TARGETS).enumerate().map(|(index, (earlier, (field, value, seen)))| {
        let target = format!("{field}: '{value}'");
        let edit = Edit::new(format!("{{{earlier}: null, {target}}}"), retarget).seen(seen.unwrap_or(&target));
        if index < REAL_ROUTE_TARGETS { edit } else { edit.only_emulated() }
    });
    Case {
        given: "
            VPC/main: {cidrBlock: 10.0.0.0/16}
            VPC/other: {cidrBlock: 10.1.0.0/16}
            Subnet/main: {vpcName: main, cidrBlock: 10.0.1.0/24}
            InternetGateway/main: {}
            InternetGatewayAttachment/main: {vpcName: main, internetGatewayName: main}
            NATGateway/main: {subnetName: main, connectivityType: private}
            EgressOnlyInternetGateway/main: {vpcName: main}
            EC2Instance/main: {subnetName: main, imageId: ${image}, instanceType: t3.micro}
            RouteTable/main: {vpcName: main}",
        prepare: make_route_targets,
        spec: "{routeTableName: main, destinationCidrBlock: 192.0.2.7/24, gatewayName: main}",
        read: account::route,
        created: "gatewayId: ${InternetGateway/main}",
        edits: edits.collect(),
        destroy: |t, id| {
            let (table, range) = id.split_once('_').unwrap();
            t.ec2().delete_route().route_table_id(table).destination_cidr_block(range).send().done();
        },
        ..Case::of("Route")
    }
}

pub fn route_table_association() -> Case {
    Case {
        given: "
            VPC/main: {cidrBlock: 10.0.0.0/16}
            Subnet/main: {vpcName: main, cidrBlock: 10.0.1.0/24}
            RouteTable/a: {vpcName: main}
            RouteTable/b: {vpcName: main}",
        spec: "{subnetName: main, routeTableName: a}",
        read: account::route_table_association,
        created: "{subnetId: ${Subnet/main}, routeTableId: ${RouteTable/a}}",
        edits: vec![
            Edit::new("routeTableName: b", |t, id| {
                let request = t.ec2().replace_route_table_association().association_id(id);
                request.route_table_id(t.get("RouteTable/a").id()).send().done();
            })
            .seen("routeTableId: ${RouteTable/b}"),
        ],
        destroy: |t, id| drop(t.ec2().disassociate_route_table().association_id(id).send().done()),
        ..Case::of("RouteTableAssociation")
    }
}
