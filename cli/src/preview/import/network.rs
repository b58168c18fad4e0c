//! Lists the network of some VPCs.

use anyhow::{Result, bail};
use aws_config::SdkConfig;
use aws_sdk_ec2::{
    Client,
    types::{AvailabilityMode, Filter, RouteOrigin, RouteTable, Vpc},
};
use futures::{FutureExt, future::try_join_all};
use serde_json::json;

use super::haul::Haul;

/// Every item of a listing, from all its pages.
macro_rules! all {
    ($request:expr) => {
        $request.into_paginator().items().send().try_collect().await.map_err(kloudformation_engine::Failure::from)?
    };
    ($request:expr, $page:expr) => {
        ($request.into_paginator().page_size($page).items().send().try_collect().await)
            .map_err(kloudformation_engine::Failure::from)?
    };
}
pub(super) use all;

/// EC2 takes at most 200 values in a filter.
pub const FILTER_VALUES: usize = 100;
/// Unless EC2 is given a size, it answers in one piece, which is slow and soon throttled.
pub const PAGE: i32 = 500;
const SMALL_PAGE: i32 = 100;

pub fn any_of(name: &str, values: &[String]) -> Filter {
    Filter::builder().name(name).set_values(Some(values.to_vec())).build()
}

/// No listing waits for another, but that of the rules for their groups.
pub async fn list(config: &SdkConfig, ids: &[String], haul: &Haul<'_>) -> Result<()> {
    let (ec2, region) = (&Client::new(config), config.region().map(ToString::to_string).unwrap_or_default());
    let listings = [
        vpcs(ec2, ids, &region, haul).boxed_local(),
        subnets(ec2, ids, haul).boxed_local(),
        internet_gateways(ec2, ids, haul).boxed_local(),
        egress_only_gateways(ec2, ids, haul).boxed_local(),
        nat_gateways(ec2, ids, haul).boxed_local(),
        endpoints(ec2, ids, haul).boxed_local(),
        route_tables(ec2, ids, haul).boxed_local(),
        acls(ec2, ids, haul).boxed_local(),
        groups(ec2, ids, haul).boxed_local(),
    ];
    try_join_all(listings).await.map(drop)
}

async fn vpcs(ec2: &Client, ids: &[String], region: &str, haul: &Haul<'_>) -> Result<()> {
    let vpcs = all!(ec2.describe_vpcs().filters(any_of("vpc-id", ids)), PAGE);
    for id in ids {
        // A filter takes wildcards.
        let Some(vpc) = vpcs.iter().find(|vpc| vpc.vpc_id.as_ref() == Some(id)) else {
            bail!("there is no VPC {id} in {region}: check the ID and AWS_REGION");
        };
        ranges(vpc, haul);
        haul.add("VPC", Some(id));
    }
    Ok(())
}

async fn subnets(ec2: &Client, vpcs: &[String], haul: &Haul<'_>) -> Result<()> {
    for subnet in all!(ec2.describe_subnets().filters(any_of("vpc-id", vpcs)), PAGE) {
        haul.add("Subnet", subnet.subnet_id());
    }
    Ok(())
}

async fn internet_gateways(ec2: &Client, vpcs: &[String], haul: &Haul<'_>) -> Result<()> {
    for gateway in all!(ec2.describe_internet_gateways().filters(any_of("attachment.vpc-id", vpcs)), PAGE) {
        haul.add("InternetGateway", gateway.internet_gateway_id());
        for attachment in gateway.attachments() {
            let ends = json!({"vpcId": attachment.vpc_id, "internetGatewayId": gateway.internet_gateway_id});
            haul.add_with("InternetGatewayAttachment", "", ends);
        }
    }
    Ok(())
}

async fn egress_only_gateways(ec2: &Client, vpcs: &[String], haul: &Haul<'_>) -> Result<()> {
    for gateway in all!(ec2.describe_egress_only_internet_gateways(), SMALL_PAGE) {
        let is_here = gateway.attachments().iter().filter_map(|it| it.vpc_id.as_ref()).any(|id| vpcs.contains(id));
        haul.add("EgressOnlyInternetGateway", gateway.egress_only_internet_gateway_id().filter(|_| is_here));
    }
    Ok(())
}

async fn nat_gateways(ec2: &Client, vpcs: &[String], haul: &Haul<'_>) -> Result<()> {
    for gateway in all!(ec2.describe_nat_gateways().filter(any_of("vpc-id", vpcs)), PAGE) {
        let id = gateway.nat_gateway_id().unwrap_or_default();
        if gateway.availability_mode == Some(AvailabilityMode::Regional) {
            haul.leave_out(id, "no kind stands for a regional NAT gateway");
            if let Some(table) = gateway.route_table_id() {
                haul.pass_over("RouteTable", table, format!("it comes and goes with {id}"));
            }
            continue;
        }
        haul.add("NATGateway", Some(id));
        for address in gateway.nat_gateway_addresses().iter().filter(|address| address.is_primary == Some(false)) {
            let address = address.public_ip().or(address.private_ip()).unwrap_or_default();
            haul.leave_out(format!("the address {address} of {id}"), "no field stands for a secondary address");
        }
    }
    Ok(())
}

async fn endpoints(ec2: &Client, vpcs: &[String], haul: &Haul<'_>) -> Result<()> {
    for endpoint in all!(ec2.describe_vpc_endpoints().filters(any_of("vpc-id", vpcs)), PAGE) {
        match endpoint.vpc_endpoint_id() {
            Some(id) if endpoint.requester_managed == Some(true) => {
                haul.leave_out(id, "a service manages this endpoint");
            }
            id => haul.add("VPCEndpoint", id),
        }
    }
    Ok(())
}

async fn route_tables(ec2: &Client, vpcs: &[String], haul: &Haul<'_>) -> Result<()> {
    for table in all!(ec2.describe_route_tables().filters(any_of("vpc-id", vpcs)), SMALL_PAGE) {
        routes(&table, haul);
    }
    Ok(())
}

async fn acls(ec2: &Client, vpcs: &[String], haul: &Haul<'_>) -> Result<()> {
    let acls = all!(ec2.describe_network_acls().filters(any_of("vpc-id", vpcs)), PAGE);
    for acl in acls.iter().filter(|acl| acl.is_default != Some(true)) {
        haul.leave_out(acl.network_acl_id().unwrap_or_default(), "no kind stands for a network ACL");
    }
    Ok(())
}

/// The VPC's own object has its first range of each sort.
fn ranges(vpc: &Vpc, haul: &Haul<'_>) {
    for range in vpc.cidr_block_association_set().iter().filter(|range| range.cidr_block != vpc.cidr_block) {
        haul.add_with("VPCCidrBlock", "", json!({"vpcId": vpc.vpc_id, "cidrBlock": range.cidr_block}));
    }
    let (amazons, pooled): (Vec<_>, Vec<_>) = (vpc.ipv6_cidr_block_association_set().iter())
        .filter(|range| {
            range
                .ipv6_cidr_block_state()
                .and_then(|it| it.state())
                .is_some_and(|it| it.as_str().starts_with("associat"))
        })
        .partition(|range| range.ipv6_pool().is_none_or(|pool| pool == "Amazon"));
    for range in amazons.iter().skip(1).filter_map(|range| range.ipv6_cidr_block()) {
        haul.leave_out(format!("the range {range}"), "a VPC's object stands for one of Amazon's IPv6 ranges");
    }
    for range in pooled {
        haul.add_with("VPCCidrBlock", "", json!({"vpcId": vpc.vpc_id, "ipv6CidrBlock": range.ipv6_cidr_block}));
    }
}

fn routes(table: &RouteTable, haul: &Haul<'_>) {
    let id = table.route_table_id().unwrap_or_default();
    let mut is_used = false;
    for route in table.routes().iter().filter(|route| route.gateway_id() != Some("local")) {
        let list = route.destination_prefix_list_id();
        let destination = route.destination_cidr_block().or(route.destination_ipv6_cidr_block()).or(list);
        let what = format!("the route to {} in {id}", destination.unwrap_or_default());
        is_used = true;
        match route.gateway_id() {
            // The endpoint's object has it.
            Some(gateway) if gateway.starts_with("vpce-") && list.is_some() => {}
            Some("VpcLattice") => haul.leave_out(what, "VPC Lattice manages it"),
            _ if !matches!(route.origin, None | Some(RouteOrigin::CreateRoute)) => {
                haul.leave_out(what, "AWS put it there");
            }
            _ => {
                let place = json!({
                    "routeTableId": id,
                    "destinationCidrBlock": route.destination_cidr_block,
                    "destinationIpv6CidrBlock": route.destination_ipv6_cidr_block,
                    "destinationPrefixListId": list,
                });
                haul.add_with("Route", "", place);
            }
        }
    }
    for association in table.associations() {
        if let Some(subnet) = association.subnet_id() {
            is_used = true;
            haul.add_with("RouteTableAssociation", "", json!({"subnetId": subnet, "routeTableId": id}));
        } else if let Some(gateway) = association.gateway_id() {
            haul.leave_out(format!("the association of {id} with {gateway}"), "no kind stands for an edge association");
        }
    }
    if is_used || table.associations().iter().all(|association| association.main != Some(true)) {
        haul.add("RouteTable", Some(id));
    } else {
        haul.leave_out(id, "the main route table comes and goes with the VPC, and nothing was added to it");
    }
}

async fn groups(ec2: &Client, vpcs: &[String], haul: &Haul<'_>) -> Result<()> {
    let mut taken = Vec::new();
    for group in all!(ec2.describe_security_groups().filters(any_of("vpc-id", vpcs)), PAGE) {
        let (id, name) = (group.group_id().unwrap_or_default(), group.group_name().unwrap_or_default());
        let is_of_eks = group.tags().iter().any(|tag| tag.key() == Some("aws:eks:cluster-name"));
        if name == "default" {
            haul.leave_out(format!("{id} and its rules"), "the default group comes and goes with the VPC");
        } else if is_of_eks || name.starts_with("eks-cluster-sg-") {
            haul.leave_out(format!("{id} and its rules"), "EKS makes and deletes a cluster's own group");
        } else {
            haul.add("EC2SecurityGroup", Some(id));
            taken.push(id.to_owned());
        }
    }
    for groups in taken.chunks(FILTER_VALUES) {
        for rule in all!(ec2.describe_security_group_rules().filters(any_of("group-id", groups)), PAGE) {
            let is_egress = rule.is_egress == Some(true);
            let kind = if is_egress { "AuthorizeEC2SecurityGroupEgress" } else { "AuthorizeEC2SecurityGroupIngress" };
            haul.add(kind, rule.security_group_rule_id());
        }
    }
    Ok(())
}
