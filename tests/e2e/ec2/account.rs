//! Reads EC2 resources with the SDK, as maps under the names that specs use, and makes those that are no object's.

use aws_sdk_ec2::types::{
    AddPrefixListEntry, Filter, InstanceAttributeName, InstanceStateName, NatGatewayState, RouteTable,
    SecurityGroupRule, Tag, VpcAttributeName,
};
use serde_json::{Value, json};

use crate::harness::{Blocking, Test};

pub fn filter(name: &str, value: &str) -> Filter {
    Filter::builder().name(name).values(value).build()
}

pub fn tags(list: &[Tag]) -> Value {
    list.iter().map(|tag| (tag.key().unwrap(), tag.value().unwrap_or_default())).collect()
}

fn word(value: Option<&impl AsRef<str>>) -> Option<&str> {
    value.map(AsRef::as_ref)
}

pub fn vpc(t: &Test, id: &str) -> Option<Value> {
    let vpc = t.ec2().describe_vpcs().filters(filter("vpc-id", id)).send().done().vpcs?.pop()?;
    let attribute = |name| t.ec2().describe_vpc_attribute().vpc_id(id).attribute(name).send().done();
    Some(json!({
        "cidrBlock": vpc.cidr_block,
        "ipv6CidrBlock": vpc.ipv6_cidr_block_association_set().first().map(|range| &range.ipv6_cidr_block),
        "instanceTenancy": word(vpc.instance_tenancy()),
        "enableDnsSupport": attribute(VpcAttributeName::EnableDnsSupport).enable_dns_support?.value,
        "enableDnsHostnames": attribute(VpcAttributeName::EnableDnsHostnames).enable_dns_hostnames?.value,
        "tags": tags(vpc.tags()),
    }))
}

pub fn subnet(t: &Test, id: &str) -> Option<Value> {
    let subnet = t.ec2().describe_subnets().filters(filter("subnet-id", id)).send().done().subnets?.pop()?;
    Some(json!({
        "vpcId": subnet.vpc_id,
        "cidrBlock": subnet.cidr_block,
        "ipv6CidrBlock": subnet.ipv6_cidr_block_association_set().first().map(|range| &range.ipv6_cidr_block),
        "availabilityZone": subnet.availability_zone,
        "mapPublicIpOnLaunch": subnet.map_public_ip_on_launch,
        "assignIpv6AddressOnCreation": subnet.assign_ipv6_address_on_creation,
        "tags": tags(subnet.tags()),
    }))
}

pub fn gateway(t: &Test, id: &str) -> Option<Value> {
    let request = t.ec2().describe_internet_gateways().filters(filter("internet-gateway-id", id));
    let gateway = request.send().done().internet_gateways?.pop()?;
    Some(json!({"vpcId": gateway.attachments().first().map(|one| &one.vpc_id), "tags": tags(gateway.tags())}))
}

pub fn nat_gateway(t: &Test, id: &str) -> Option<Value> {
    let gateway = t.ec2().describe_nat_gateways().nat_gateway_ids(id).send().done().nat_gateways?.pop()?;
    (gateway.state != Some(NatGatewayState::Deleted)).then(|| {
        json!({
            "state": word(gateway.state()),
            "subnetId": gateway.subnet_id,
            "allocationId": gateway.nat_gateway_addresses().first().map(|address| &address.allocation_id),
            "connectivityType": word(gateway.connectivity_type()),
            "tags": tags(gateway.tags()),
        })
    })
}

fn table_where(t: &Test, name: &str, value: &str) -> Option<RouteTable> {
    t.ec2().describe_route_tables().filters(filter(name, value)).send().done().route_tables?.pop()
}

pub fn route_table(t: &Test, id: &str) -> Option<Value> {
    table_where(t, "route-table-id", id).map(|table| json!({"vpcId": table.vpc_id, "tags": tags(table.tags())}))
}

/// `id` is `<table>_<destination>`.
pub fn route(t: &Test, id: &str) -> Option<Value> {
    let (table, destination) = id.split_once('_').unwrap();
    let route = table_where(t, "route-table-id", table)?.routes?.into_iter().find(|route| {
        [route.destination_cidr_block(), route.destination_ipv6_cidr_block(), route.destination_prefix_list_id()]
            .contains(&Some(destination))
    })?;
    Some(json!({
        "gatewayId": route.gateway_id,
        "natGatewayId": route.nat_gateway_id,
        "instanceId": route.instance_id,
        "networkInterfaceId": route.network_interface_id,
        "vpcPeeringConnectionId": route.vpc_peering_connection_id,
        "transitGatewayId": route.transit_gateway_id,
        "egressOnlyInternetGatewayId": route.egress_only_internet_gateway_id,
        "localGatewayId": route.local_gateway_id,
        "carrierGatewayId": route.carrier_gateway_id,
        "coreNetworkArn": route.core_network_arn,
        "odbNetworkArn": route.odb_network_arn,
    }))
}

pub fn route_table_association(t: &Test, id: &str) -> Option<Value> {
    let table = table_where(t, "association.route-table-association-id", id)?;
    let association = table.associations().iter().find(|one| one.route_table_association_id() == Some(id))?;
    Some(json!({"routeTableId": table.route_table_id, "subnetId": association.subnet_id}))
}

pub fn security_group(t: &Test, id: &str) -> Option<Value> {
    let group =
        t.ec2().describe_security_groups().filters(filter("group-id", id)).send().done().security_groups?.pop()?;
    Some(
        json!({"name": group.group_name, "description": group.description, "vpcId": group.vpc_id, "tags": tags(group.tags())}),
    )
}

pub fn rules_where(t: &Test, name: &str, value: &str) -> Vec<SecurityGroupRule> {
    let request = t.ec2().describe_security_group_rules().filters(filter(name, value));
    request.send().done().security_group_rules.unwrap_or_default()
}

/// The range, prefix list or group at a rule's other end.
fn peer(rule: &SecurityGroupRule) -> Option<&str> {
    let group = rule.referenced_group_info().and_then(|group| group.group_id());
    rule.cidr_ipv4().or(rule.cidr_ipv6()).or(rule.prefix_list_id()).or(group)
}

pub fn rule(t: &Test, id: &str) -> Option<Value> {
    let rule = rules_where(t, "security-group-rule-id", id).pop()?;
    Some(json!({
        "securityGroupId": rule.group_id,
        "isEgress": rule.is_egress,
        "ruleName": rule.description().unwrap_or_default(),
        "ipProtocol": rule.ip_protocol,
        "fromPort": rule.from_port,
        "toPort": rule.to_port,
        "peer": peer(&rule),
        "tags": tags(rule.tags()),
    }))
}

/// A group's rules, sorted, each such as `in tcp 22 10.0.0.0/8`.
pub fn rules_of(t: &Test, group: &str) -> Vec<String> {
    let describe = |rule: &SecurityGroupRule| {
        let direction = if rule.is_egress == Some(true) { "out" } else { "in" };
        format!("{direction} {} {} {}", rule.ip_protocol().unwrap(), rule.from_port.unwrap_or(-1), peer(rule).unwrap())
    };
    let mut rules: Vec<_> = rules_where(t, "group-id", group).iter().map(describe).collect();
    rules.sort();
    rules
}

pub fn key_pair(t: &Test, name: &str) -> Option<Value> {
    let request = t.ec2().describe_key_pairs().filters(filter("key-name", name)).include_public_key(true);
    let pair = request.send().done().key_pairs?.pop()?;
    Some(json!({
        "id": pair.key_pair_id,
        "name": pair.key_name,
        "keyType": word(pair.key_type()),
        "publicKey": pair.public_key,
        "tags": tags(pair.tags()),
    }))
}

pub fn address(t: &Test, id: &str) -> Option<Value> {
    address_where(t, "allocation-id", id)
}

pub fn address_where(t: &Test, name: &str, value: &str) -> Option<Value> {
    let address = t.ec2().describe_addresses().filters(filter(name, value)).send().done().addresses?.pop()?;
    Some(json!({
        "allocationId": address.allocation_id,
        "domain": word(address.domain()),
        "instanceId": address.instance_id,
        "networkInterfaceId": address.network_interface_id,
        "tags": tags(address.tags()),
    }))
}

pub fn volume(t: &Test, id: &str) -> Option<Value> {
    let volume = t.ec2().describe_volumes().filters(filter("volume-id", id)).send().done().volumes?.pop()?;
    let attachment = volume.attachments().first();
    Some(json!({
        "availabilityZone": volume.availability_zone,
        "snapshotId": volume.snapshot_id,
        "size": volume.size,
        "volumeType": word(volume.volume_type()),
        "iops": volume.iops,
        "throughput": volume.throughput,
        "encrypted": volume.encrypted,
        "kmsKeyId": volume.kms_key_id,
        "attachment": attachment.map(|one| json!({"instanceId": one.instance_id, "devicePath": one.device})),
        "tags": tags(volume.tags()),
    }))
}

pub fn instance(t: &Test, id: &str) -> Option<Value> {
    let instance = t.ec2().describe_instances().instance_ids(id).send().done().reservations?.pop()?.instances?.pop()?;
    let state = instance.state()?.name().filter(|state| **state != InstanceStateName::Terminated)?;
    let request = t.ec2().describe_instance_attribute().instance_id(id).attribute(InstanceAttributeName::UserData);
    let user_data = request.send().done().user_data.and_then(|data| data.value).unwrap_or_default();
    let root = instance.block_device_mappings().iter().find(|disk| disk.device_name == instance.root_device_name);
    let groups: Value = instance.security_groups().iter().map(|group| (group.group_name().unwrap(), true)).collect();
    let metadata = instance.metadata_options().unwrap();
    Some(json!({
        "state": state.as_str(),
        "imageId": instance.image_id,
        "instanceType": word(instance.instance_type()),
        "subnetId": instance.subnet_id,
        "keyName": instance.key_name,
        "userDataBase64": user_data,
        "groups": groups,
        "profile": instance.iam_instance_profile().and_then(|profile| profile.arn()?.rsplit('/').next()),
        "privateIpAddress": instance.private_ip_address,
        "isPublic": instance.public_ip_address.is_some(),
        "rootVolume": root.and_then(|disk| volume(t, disk.ebs()?.volume_id()?)),
        "metadataOptions": {
            "httpTokens": word(metadata.http_tokens()),
            "httpEndpoint": word(metadata.http_endpoint()),
            "httpPutResponseHopLimit": metadata.http_put_response_hop_limit,
        },
        "tags": tags(instance.tags()),
    }))
}

pub fn retag(t: &Test, id: &str) {
    t.ec2().create_tags().resources(id).tags(Tag::builder().key("team").value("theirs").build()).send().done();
}

pub fn new_prefix_list(t: &Test) -> String {
    let request = t.ec2().create_managed_prefix_list().prefix_list_name(t.name("list")).address_family("IPv4");
    let request = request.max_entries(1).entries(AddPrefixListEntry::builder().cidr("192.0.2.0/24").build());
    request.send().done().prefix_list.unwrap().prefix_list_id.unwrap()
}

pub fn new_interface(t: &Test, subnet: &str) -> String {
    let request = t.ec2().create_network_interface().subnet_id(t.expand(subnet)).description("someone else's");
    request.send().done().network_interface.unwrap().network_interface_id.unwrap()
}
