//! What is done about drift once it is found.

use aws_sdk_ec2::types::Filter;
use kloudformation_protocol::{condition::DRIFTED, names};
use serde_json::json;

use crate::{
    harness::{Blocking, Object, Test},
    iam_account::{self as account, READ_ONLY, with_documents},
};

pub const NETWORK: &str = "
VPC/main: {cidrBlock: 10.0.0.0/16}
Subnet/a: {vpcName: main, cidrBlock: 10.0.1.0/24}
InternetGateway/main: {}
InternetGatewayAttachment/main: {vpcName: main, internetGatewayName: main}
RouteTable/public: {vpcName: main}
RouteTableAssociation/a: {subnetName: a, routeTableName: public}
Route/out: {routeTableName: public, destinationCidrBlock: 0.0.0.0/0, gatewayName: main}
";

/// The items of the table that mention the test's namespace. Every write changes a record's stamp.
pub fn records(t: &Test) -> Vec<String> {
    let scan =
        t.dynamodb().scan().table_name(names::DEFAULT_STACK).into_paginator().items().send().try_collect().done();
    let items = scan.iter().map(|item| format!("{:?}", item.iter().collect::<std::collections::BTreeMap<_, _>>()));
    let mut items: Vec<_> = items.filter(|item| item.contains(&t.namespace)).collect();
    items.sort();
    items
}

/// The destinations of a route table's routes to an internet gateway.
pub fn routes_out(t: &Test, table: &str) -> Vec<String> {
    let tables = t.ec2().describe_route_tables().route_table_ids(table).send().done();
    let routes = tables.route_tables()[0]
        .routes()
        .iter()
        .filter(|route| route.gateway_id().is_some_and(|id| id.starts_with("igw-")));
    let mut destinations: Vec<_> = routes.map(|route| route.destination_cidr_block.clone().unwrap()).collect();
    destinations.sort();
    destinations
}

pub fn delete_route_out(t: &Test, table: &str) {
    t.ec2().delete_route().route_table_id(table).destination_cidr_block("0.0.0.0/0").send().done();
}

#[track_caller]
pub fn repaired(t: &Test, object: &str, times: u32) -> Object {
    t.until(object, &format!("repaired {times} times"), |it| {
        it.is("Ready") && !it.is(DRIFTED) && it.status.repairs == times
    })
}

#[test]
fn dependents_follow_a_remade_resource_to_its_new_id() {
    let t = Test::new();
    t.create(NETWORK);
    let (old, subnet) = (t.get("RouteTable/public").id(), t.get("Subnet/a").id());
    // Paused, so that no other test's sweep puts the association back before the table is deleted.
    t.annotate("RouteTableAssociation/a", names::PAUSED, Some("true"));
    t.ec2().disassociate_route_table().association_id(t.ready("RouteTableAssociation/a").id()).send().done();
    t.ec2().delete_route_table().route_table_id(&old).send().done();
    t.sweep_kind("RouteTable");

    let new = repaired(&t, "RouteTable/public", 1).id();
    assert_ne!(new, old);
    t.annotate("RouteTableAssociation/a", names::PAUSED, None);
    for object in ["Route/out", "RouteTableAssociation/a"] {
        t.until(object, "on the new table", |it| it.is("Ready") && it.status.resolved.values().any(|id| *id == new));
    }
    assert_eq!(routes_out(&t, &new), ["0.0.0.0/0"]);
    let tables = t.ec2().describe_route_tables().route_table_ids(&new).send().done();
    assert_eq!(tables.route_tables()[0].associations()[0].subnet_id(), Some(subnet.as_str()));
}

#[test]
fn under_report_a_deleted_resource_is_lost_until_its_owner_asks() {
    let t = Test::new();
    t.create("IAMInstanceProfile/web: {driftPolicy: Report}");
    let name = t.get("IAMInstanceProfile/web").id();
    t.iam().delete_instance_profile().instance_profile_name(&name).send().done();
    t.assert_no_writes(|| {
        t.sweep_kind("IAMInstanceProfile");
        let lost = t.reason("IAMInstanceProfile/web", "Lost");
        assert_eq!(lost.status.drift[0].to_string(), format!("resource: wanted {name}, found deleted"));
    });
    t.annotate("IAMInstanceProfile/web", names::RECREATE, Some("1"));
    repaired(&t, "IAMInstanceProfile/web", 1);
    assert!(account::profile(&t, &name).is_some());
}

#[test]
fn repeated_repair_of_a_field_backs_off_and_says_so() {
    let t = with_documents(Test::new());
    t.create("Role/app: {assumeRolePolicyDocument: ${trustsEc2}, description: Ours}");
    let role = t.get("Role/app").id();
    let backs_off = |it: &Object| it.status.condition(DRIFTED).unwrap().reason == "BackingOff";

    // On a slow machine a pause may be over before the next change is seen, but each is four times the last.
    let mut rounds = (1..=6).map(|round| {
        account::describe(&t, &role, "Theirs");
        t.sweep_kind("Role");
        t.until("Role/app", "repaired or backing off", |it| it.status.repairs == round || backs_off(it))
    });
    let resting = rounds.find(backs_off).expect("the repairs back off");
    assert!(resting.is("Ready") && resting.status.repairs >= 3, "{resting}");
    resting.assert_says(&["description was written", "backing off"]);

    t.reconcile("Role/app");
    repaired(&t, "Role/app", resting.status.repairs + 1);
    assert_eq!(account::role(&t, &role).unwrap()["description"], "Ours");
}

#[test]
fn foreign_routes_rules_and_policies_are_listed_and_go_only_on_request() {
    let t = with_documents(Test::new());
    t.create(NETWORK);
    t.create(&crate::iam::linked_role("app"));
    t.create(
        "
EC2SecurityGroup/web: {vpcName: main}
AuthorizeEC2SecurityGroupIngress/https: {ec2SecurityGroupName: web, ipProtocol: tcp, fromPort: 443, sourceCidrIp: 0.0.0.0/0}",
    );
    let parents = ["RouteTable/public", "EC2SecurityGroup/web", "Role/app"];
    let [table, group, role] = parents.map(|object| t.get(object).id());
    let route = t.ec2().create_route().route_table_id(&table).destination_cidr_block("192.0.2.0/24");
    route.gateway_id(t.get("InternetGateway/main").id()).send().done();
    let rule = t.ec2().authorize_security_group_ingress().group_id(&group).ip_protocol("tcp").from_port(22).to_port(22);
    rule.cidr_ip("198.51.100.0/24").send().done();
    account::attach(&t, &role, READ_ONLY);
    account::put_inline(&t, &role, "audit", "logs:*");

    t.assert_no_writes(|| {
        for (object, foreign) in
            parents.into_iter().zip([&["192.0.2.0/24"][..], &["198.51.100.0/24"], &[READ_ONLY, "audit"]])
        {
            t.sweep_kind(object.split_once('/').unwrap().0);
            let parent = t.until(object, &format!("listing just {foreign:?}"), |it| {
                let listed = &it.status.unmanaged;
                listed.len() == foreign.len() && listed.iter().zip(foreign).all(|(line, part)| line.contains(part))
            });
            assert!(parent.is("Ready") && !parent.is(DRIFTED), "{parent}");
        }
    });

    for object in parents {
        t.patch(object, "removeUnmanaged: true");
        t.until(object, "cleared", |it| it.is("Ready") && it.status.unmanaged.is_empty());
    }
    assert_eq!(routes_out(&t, &table), ["0.0.0.0/0"]);
    let rules =
        t.ec2().describe_security_group_rules().filters(Filter::builder().name("group-id").values(group).build());
    let ports: Vec<_> = rules
        .send()
        .done()
        .security_group_rules()
        .iter()
        .filter_map(|rule| rule.from_port)
        .filter(|port| *port > 0)
        .collect();
    assert_eq!(ports, [443]);
    let found = account::role(&t, &role).unwrap();
    assert_eq!(
        (&found["inline"], &found["attached"]),
        (&json!({"own": "s3:GetObject"}), &json!([t.get("IAMPolicy/app").id()]))
    );
}
