use serde_json::{Value, json};

use super::{
    GATEWAY, INSTANCE, NETWORK,
    account::{self, filter},
};
use crate::harness::{Blocking, Test, ZONE};

#[test]
fn routes_lead_to_ipv6_ranges_and_prefix_lists() {
    let t = Test::new();
    t.define("list", &account::new_prefix_list(&t));
    t.create(
        "{VPC/main: {cidrBlock: 10.0.0.0/16, amazonProvidedIpv6CidrBlock: true}, RouteTable/main: {vpcName: main}}",
    );
    t.create(GATEWAY);
    let routes = t.create(
        "
        Route/ipv6: {routeTableName: main, destinationIpv6CidrBlock: '2001:0DB8::1/32', gatewayName: main}
        Route/list: {routeTableName: main, destinationPrefixListId: ${list}, gatewayName: main}",
    );
    let ids = ["${RouteTable/main}_2001:db8::/32", "${RouteTable/main}_${list}"].map(|id| t.expand(id));
    for (route, id) in routes.iter().zip(&ids) {
        assert_eq!(account::route(&t, id).unwrap()["gatewayId"], t.get("InternetGateway/main").id());
        t.assert_no_writes(|| t.reconcile(route));
    }
    assert!(t.reconcile("RouteTable/main").status.unmanaged.is_empty());
    t.remove(&routes);
    assert_eq!(ids.map(|id| account::route(&t, &id)), [None, None]);
}

#[test]
fn a_foreign_route_is_listed_and_stays_until_the_table_opts_in() {
    let t = Test::new();
    t.create(&format!("{NETWORK}{GATEWAY}"));
    t.create("{RouteTable/main: {vpcName: main}, Route/ours: {routeTableName: main, destinationCidrBlock: 0.0.0.0/0, gatewayName: main}}");
    let table = t.get("RouteTable/main").id();
    let request = t.ec2().create_route().route_table_id(&table).destination_cidr_block("192.0.2.0/24");
    request.gateway_id(t.get("InternetGateway/main").id()).send().done();
    t.assert_no_writes(|| {
        t.sweep_kind("RouteTable");
        t.until("RouteTable/main", "listing the route", |it| it.status.unmanaged == ["route to 192.0.2.0/24"])
    });

    t.patch("RouteTable/main", "removeUnmanaged: true");
    t.ready("RouteTable/main");
    let exists = |range| account::route(&t, &format!("{table}_{range}")).is_some();
    assert_eq!(["192.0.2.0/24", "0.0.0.0/0", "10.0.0.0/16"].map(exists), [false, true, true]);
}

#[test]
fn objects_follow_the_region_of_what_they_refer_to() {
    let t = Test::new();
    let objects = t.create(
        "
        VPC/main: {cidrBlock: 10.0.0.0/16, region: eu-west-1}
        Subnet/main: {vpcName: main, cidrBlock: 10.0.1.0/24}
        EIP/main: {vpcName: main}",
    );
    let (ireland, subnet) = (t.ec2_in("eu-west-1"), t.get("Subnet/main").id());
    let in_ireland = || ireland.describe_subnets().filters(filter("subnet-id", &subnet)).send().done().subnets().len();
    assert_eq!((in_ireland(), account::subnet(&t, &subnet)), (1, None));
    assert!(objects.iter().all(|object| t.get(object).status.outputs["region"] == "eu-west-1"));
    assert!(t.try_patch("VPC/main", "region: eu-west-2").unwrap_err().contains("region"));

    t.apply("Subnet/astray: {vpcName: main, cidrBlock: 10.0.2.0/24, region: us-west-2}");
    t.condition("Subnet/astray", "Stalled").assert_says(&["eu-west-1", "us-west-2"]);

    t.remove(&["Subnet/astray"]);
    t.remove(&objects);
    assert_eq!(in_ireland(), 0);
    assert!(t.writes().iter().all(|call| call.region == "eu-west-1"));
}

/// The second namespace has only the IDs of what the first one holds.
#[test]
fn every_reference_can_be_given_as_an_id() {
    let (theirs, t) = (Test::new(), Test::new());
    let parents = theirs.create(&format!(
        "{NETWORK}
    InternetGateway/main: {{}}
    RouteTable/main: {{vpcName: main}}
    EC2SecurityGroup/main: {{vpcName: main, ec2SecurityGroupName: main}}
    EC2KeyPair/main: {{}}
    IAMInstanceProfile/main: {{}}
    EIP/nat: {{}}
    EIP/host: {{}}
    Volume/main: {{availabilityZone: {ZONE}, size: 1}}"
    ));
    let ids: Vec<_> = parents.iter().map(|name| theirs.get(name).id()).collect();
    let create = |objects: &str| t.create(&theirs.expand(objects));
    let mut objects = create(
        "
        Subnet/it: {vpcId: ${VPC/main}, cidrBlock: 10.0.2.0/24}
        RouteTable/it: {vpcId: ${VPC/main}}
        EC2SecurityGroup/it: {vpcId: ${VPC/main}}
        InternetGatewayAttachment/it: {vpcId: ${VPC/main}, internetGatewayId: ${InternetGateway/main}}
        RouteTableAssociation/it: {subnetId: ${Subnet/main}, routeTableId: ${RouteTable/main}}
        Route/it: {routeTableId: ${RouteTable/main}, destinationCidrBlock: 0.0.0.0/0, gatewayId: ${InternetGateway/main}}
        NATGateway/it: {subnetId: ${Subnet/main}, allocationId: ${EIP/nat}}
        AuthorizeEC2SecurityGroupIngress/it:
            {securityGroupId: ${EC2SecurityGroup/main}, ipProtocol: all, sourceSecurityGroupId: ${EC2SecurityGroup/main}}
        EC2Instance/it:
            {imageId: ${image}, instanceType: t3.micro, subnetId: ${Subnet/main}, keyName: ${EC2KeyPair/main},
             securityGroupIds: [${EC2SecurityGroup/main}], iamInstanceProfile: '${IAMInstanceProfile/main}'}",
    );
    theirs.define("instance", &t.get("EC2Instance/it").id());
    let on_instance = create(
        "
        EIPAssociation/it: {allocationId: ${EIP/host}, instanceId: ${instance}}
        EC2VolumeAttachment/it: {volumeId: ${Volume/main}, instanceId: ${instance}, devicePath: /dev/xvdf}",
    );

    let seen = |read: fn(&Test, &str) -> Option<Value>, object, field: &str| {
        read(&t, &t.get(object).id()).unwrap()[field].take()
    };
    let id = |name| theirs.get(name).id();
    assert_eq!(seen(account::subnet, "Subnet/it", "vpcId"), id("VPC/main"));
    assert_eq!(seen(account::route, "Route/it", "gatewayId"), id("InternetGateway/main"));
    assert_eq!(seen(account::route_table_association, "RouteTableAssociation/it", "subnetId"), id("Subnet/main"));
    assert_eq!(seen(account::nat_gateway, "NATGateway/it", "allocationId"), id("EIP/nat"));
    assert_eq!(seen(account::rule, "AuthorizeEC2SecurityGroupIngress/it", "peer"), id("EC2SecurityGroup/main"));
    assert_eq!(seen(account::instance, "EC2Instance/it", "keyName"), id("EC2KeyPair/main"));
    assert_eq!(seen(account::instance, "EC2Instance/it", "groups"), json!({"main": true}));
    assert!(seen(account::instance, "EC2Instance/it", "profile").as_str().unwrap().starts_with(&theirs.namespace));
    assert_eq!(account::address(&t, &id("EIP/host")).unwrap()["instanceId"], theirs.expand("${instance}"));
    assert_eq!(account::volume(&t, &id("Volume/main")).unwrap()["attachment"]["devicePath"], "/dev/xvdf");

    objects.splice(..0, on_instance);
    t.remove(&objects);
    for (name, id) in parents.iter().zip(ids) {
        let after = theirs.reconcile(name);
        assert!(after.is("Ready") && after.id() == id && after.status.repairs == 0, "{after}");
    }
}

#[test]
fn a_foreign_interface_holds_up_its_subnet_and_is_named() {
    let t = Test::new();
    t.create(NETWORK);
    let (subnet, interface) = (t.get("Subnet/main").id(), account::new_interface(&t, "${Subnet/main}"));
    t.define("interface", &interface);
    t.delete("Subnet/main");
    t.reason("Subnet/main", "Blocked").assert_says(&[&interface, "someone else's"]);
    assert!(t.writes().iter().all(|call| !call.mentions(&interface)));

    t.ec2().delete_network_interface().network_interface_id(interface).send().done();
    t.gone("Subnet/main");
    assert_eq!(account::subnet(&t, &subnet), None);
}

#[test]
fn a_nat_gateway_that_fails_is_never_routed_to_and_is_tried_again() {
    let t = Test::private(&[]);
    t.create(&format!("{NETWORK}{GATEWAY}"));
    t.rough("set", json!({"pending_s": 3600}));
    t.rough("fail-next-nat", json!({"code": "InsufficientFreeAddressesInSubnet", "message": "The subnet is full"}));
    t.apply(
        "
        EIP/main: {}
        RouteTable/main: {vpcName: main}
        NATGateway/main: {subnetName: main, eipAllocationName: main}
        Route/main: {routeTableName: main, destinationCidrBlock: 0.0.0.0/0, natGatewayName: main}",
    );
    let first = t.reason("NATGateway/main", "Pending").id();
    // The reason stands only until the second try is answered.
    t.rough("rules", json!([{"action": "CreateNatGateway", "times": 1, "effect": {"hold": 4}}]));
    t.rough("set", json!({"pending_s": 0}));

    let route = t.ready("Route/main").id();
    let second = t.ready("NATGateway/main").id();
    assert_ne!(second, first);
    assert_eq!(account::route(&t, &route).unwrap()["natGatewayId"], second);
    assert!(t.events("NATGateway/main").iter().any(|event| event.contains("The subnet is full")));
    let writes = t.writes();
    assert!(writes.iter().all(|call| !(call.action.ends_with("Route") && call.mentions(&first))));
    let creates = writes.iter().filter(|call| call.action == "CreateNatGateway" && call.error.is_none());
    let tokens: Vec<_> = creates.map(|call| &call.params["ClientToken"]).collect();
    assert!(matches!(tokens[..], [one, other] if one != other), "{tokens:?}");
    assert_eq!(t.inventory()["nat_gateways"], 1);
}

#[test]
fn what_needs_the_gateway_waits_for_its_attachment_and_goes_before_it() {
    let t = Test::new();
    t.create(NETWORK);
    t.apply("{EIP/main: {}, NATGateway/main: {subnetName: main, eipAllocationName: main}}");
    t.reason("NATGateway/main", "Blocked").assert_says(&["InternetGatewayAttachment"]);
    t.create(GATEWAY);
    t.ready("NATGateway/main");

    t.assert_no_writes(|| {
        t.delete("InternetGatewayAttachment/main");
        t.reason("InternetGatewayAttachment/main", "InUse").assert_says(&["NATGateway/main"]);
    });
    t.remove(&["NATGateway/main"]);
    t.gone("InternetGatewayAttachment/main");
    assert!(t.writes().iter().all(|call| call.error.is_none()));
}

#[test]
fn a_deleted_namespace_takes_its_network_down_with_no_call_refused() {
    let t = Test::new();
    t.create(&format!(
        "{NETWORK}{GATEWAY}
    EIP/nat: {{}}
    EIP/host: {{}}
    NATGateway/main: {{subnetName: main, eipAllocationName: nat}}
    RouteTable/main: {{vpcName: main}}
    RouteTableAssociation/main: {{routeTableName: main, subnetName: main}}
    Route/main: {{routeTableName: main, destinationCidrBlock: 0.0.0.0/0, natGatewayName: main}}
    {INSTANCE}
    EIPAssociation/main: {{allocationName: host, ec2InstanceName: main}}"
    ));
    let [vpc, gateway, nat, host] =
        ["VPC/main", "InternetGateway/main", "EIP/nat", "EIP/host"].map(|object| t.get(object).id());
    t.delete_namespace();
    t.namespace_gone();
    let left = [
        account::vpc(&t, &vpc),
        account::gateway(&t, &gateway),
        account::address(&t, &nat),
        account::address(&t, &host),
    ];
    assert_eq!(left, [None, None, None, None]);
    assert!(t.writes().iter().all(|call| call.error.is_none()), "{:?}", t.writes());
}
