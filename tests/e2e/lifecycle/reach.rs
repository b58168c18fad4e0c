//! How a private or IPv6 network reaches beyond itself: endpoints, more ranges and egress-only gateways.

use serde_json::{Value, json};

use super::case::{Case, Edit};
use crate::{
    ec2::account::{self, filter, tags},
    harness::{Blocking, Test},
};

cases![vpc_endpoint, vpc_range, egress_only_gateway];

const VPC: &str = "VPC/main: {cidrBlock: 10.0.0.0/16}";

fn endpoint(t: &Test, id: &str) -> Option<Value> {
    let found =
        t.ec2().describe_vpc_endpoints().filters(filter("vpc-endpoint-id", id)).send().done().vpc_endpoints?.pop()?;
    let policy: Value = serde_json::from_str(found.policy_document()?).unwrap();
    (found.state()?.as_str() != "deleted").then(|| {
        json!({
            "type": found.vpc_endpoint_type().map(ToString::to_string),
            "routeTableIds": found.route_table_ids(),
            "subnetIds": found.subnet_ids(),
            "securityGroupIds": found.groups().iter().map(|group| &group.group_id).collect::<Vec<_>>(),
            "privateDnsEnabled": found.private_dns_enabled,
            "ipAddressType": found.ip_address_type().map(ToString::to_string),
            "allows": policy["Statement"][0]["Action"],
            "tags": tags(found.tags()),
        })
    })
}

pub fn vpc_endpoint() -> Case {
    Case {
        given: "
            VPC/main: {cidrBlock: 10.0.0.0/16}
            Subnet/a: {vpcName: main, cidrBlock: 10.0.1.0/24}
            Subnet/b: {vpcName: main, cidrBlock: 10.0.2.0/24}
            EC2SecurityGroup/a: {vpcName: main}
            EC2SecurityGroup/b: {vpcName: main}",
        spec: "{vpcName: main, serviceName: com.amazonaws.us-west-2.sts, vpcEndpointType: Interface, subnetNames: [a],
                ec2SecurityGroupNames: [a]}",
        read: endpoint,
        created: "{type: Interface, subnetIds: [${Subnet/a}], securityGroupIds: [${EC2SecurityGroup/a}], privateDnsEnabled: false}",
        edits: vec![
            Edit::new("{subnetNames: [b], ec2SecurityGroupNames: [b]}", |t, id| {
                let request = t.ec2().modify_vpc_endpoint().vpc_endpoint_id(id).add_subnet_ids(t.get("Subnet/a").id());
                request.add_security_group_ids(t.get("EC2SecurityGroup/a").id()).send().done();
            })
            .seen("{subnetIds: [${Subnet/b}], securityGroupIds: [${EC2SecurityGroup/b}]}").only_emulated(),
            Edit::new(
                r#"{privateDnsEnabled: true, ipAddressType: dualstack, policyDocument: '{"Statement": {"Action": ["sts:Get*"]}}'}"#,
                |t, id| {
                    let request = t.ec2().modify_vpc_endpoint().vpc_endpoint_id(id).private_dns_enabled(false);
                    request.ip_address_type("ipv6".into()).reset_policy(true).send().done();
                },
            )
            .seen("{privateDnsEnabled: true, ipAddressType: dualstack, allows: 'sts:Get*'}")
            .returns_to("{privateDnsEnabled: false, ipAddressType: ipv4, allows: '*'}").only_emulated(),
        ],
        unedited: &[("routeTableIds", "only a Gateway has them: see the test of a gateway endpoint")],
        retag: Some(account::retag),
        destroy: |t, id| drop(t.ec2().delete_vpc_endpoints().vpc_endpoint_ids(id).send().done()),
        ..Case::of("VPCEndpoint")
    }
}

pub fn vpc_range() -> Case {
    Case {
        given: VPC,
        spec: "{vpcName: main, cidrBlock: 10.1.2.3/16}",
        read: |t, id| {
            let vpc = t.ec2().describe_vpcs().vpc_ids(t.get("VPC/main").id()).send().done().vpcs?.pop()?;
            let range = vpc.cidr_block_association_set().iter().find(|range| range.association_id() == Some(id))?;
            (range.cidr_block_state()?.state()?.as_str() == "associated")
                .then(|| json!({"cidrBlock": range.cidr_block}))
        },
        created: "cidrBlock: 10.1.0.0/16",
        destroy: |t, id| drop(t.ec2().disassociate_vpc_cidr_block().association_id(id).send().done()),
        ..Case::of("VPCCidrBlock")
    }
}

pub fn egress_only_gateway() -> Case {
    Case {
        given: VPC,
        spec: "vpcName: main",
        read: |t, id| {
            let request = t.ec2().describe_egress_only_internet_gateways().egress_only_internet_gateway_ids(id);
            let gateway = request.send().done().egress_only_internet_gateways?.pop()?;
            Some(json!({"vpcId": gateway.attachments()[0].vpc_id, "tags": tags(gateway.tags())}))
        },
        created: "vpcId: ${VPC/main}",
        retag: Some(account::retag),
        destroy: |t, id| {
            t.ec2().delete_egress_only_internet_gateway().egress_only_internet_gateway_id(id).send().done();
        },
        ..Case::of("EgressOnlyInternetGateway")
    }
}

#[test]
fn a_network_gains_ipv6_and_a_gateway_endpoint_and_goes_in_order() {
    let t = Test::new();
    let mut all = t.create(
        "
        VPC/main: {cidrBlock: 10.0.0.0/16}
        VPCCidrBlock/more: {vpcName: main, cidrBlock: 100.64.0.0/16}
        Subnet/old: {vpcName: main, cidrBlock: 100.64.0.0/24, vpcCidrBlockNames: [more]}
        RouteTable/a: {vpcName: main}
        RouteTable/b: {vpcName: main}
        VPCEndpoint/s3: {vpcName: main, serviceName: com.amazonaws.us-west-2.s3, routeTableNames: [a]}",
    );
    let old = t.get("Subnet/old").id();
    t.patch("Subnet/old", "{vpcCidrBlockNames: [more, six], ipv6CidrBlockIndex: 17, enableDns64: true}");
    t.patch("VPCEndpoint/s3", "routeTableNames: [b]");
    all.extend(t.create(
        "
        VPCCidrBlock/six: {vpcName: main, amazonProvidedIpv6CidrBlock: true}
        Subnet/new: {vpcName: main, cidrBlock: 10.0.1.0/24, vpcCidrBlockNames: [six], ipv6CidrBlockIndex: 1}",
    ));

    let range = t.get("VPCCidrBlock/six").status.outputs["ipv6CidrBlock"].clone();
    let whole: std::net::Ipv6Addr = range.strip_suffix("/56").unwrap().parse().unwrap();
    assert_eq!(t.ready("Subnet/old").id(), old);
    for (subnet, index) in [("Subnet/old", 17), ("Subnet/new", 1)] {
        let expected = std::net::Ipv6Addr::from(whole.to_bits() + (index << 64));
        assert_eq!(account::subnet(&t, &t.get(subnet).id()).unwrap()["ipv6CidrBlock"], format!("{expected}/64"));
    }
    assert!(t.try_patch("Subnet/old", "ipv6CidrBlockIndex: 18").unwrap_err().contains("cannot change once set"));
    assert_eq!(
        endpoint(&t, &t.ready("VPCEndpoint/s3").id()).unwrap()["routeTableIds"],
        json!([t.get("RouteTable/b").id()])
    );
    assert_eq!(t.reconcile("RouteTable/b").status.unmanaged, [""; 0], "an endpoint's route is AWS's");

    let vpc = t.get("VPC/main").id();
    t.remove(&all);
    assert_eq!(account::vpc(&t, &vpc), None);
    assert_eq!(t.calls().into_iter().filter_map(|call| call.error).collect::<Vec<_>>(), [""; 0], "calls out of order");
}
