//! The scheduled sweep: at rest, without the cluster, and when reads go wrong.

use std::collections::BTreeMap;

use kloudformation_protocol::condition::DRIFTED;
use serde_json::{Value, json};

use crate::{
    drift::{NETWORK, delete_route_out, records, repaired, routes_out},
    harness::{Object, Part, Test, eventually},
    iam::linked_role,
    iam_account::with_documents,
};

const COMPUTE: &str = "
EIP/nat: {}
NATGateway/main: {subnetName: a, eipAllocationName: nat}
EC2SecurityGroup/web: {vpcName: main}
AuthorizeEC2SecurityGroupIngress/https: {ec2SecurityGroupName: web, ipProtocol: '6', fromPort: 443, sourceCidrIp: 10.0.0.9/8}
EC2KeyPair/ops: {}
EC2Instance/web: {imageId: ${image}, instanceType: t3.micro, subnetName: a, ec2SecurityGroupName: web, ec2KeyPair: ops, iamInstanceProfileName: a}
EIP/web: {}
EIPAssociation/web: {allocationName: web, ec2InstanceName: web}
Volume/data: {availabilityZone: ${zone}, size: 10, tags: [{key: team, value: a}]}
EC2VolumeAttachment/data: {volumeName: data, ec2InstanceName: web, devicePath: /dev/sdf}
";

/// Four of each, so that the IAM kinds read by listings and an EC2 listing has several pages.
fn several(t: &Test) -> Vec<String> {
    let table = "
RouteTable/NAME: {vpcName: main}
Route/NAME: {routeTableName: NAME, destinationCidrBlock: 0.0.0.0/0, gatewayName: main, driftPolicy: Report}";
    let more = ["a", "b", "c", "d"].map(|name| linked_role(name) + &table.replace("NAME", name));
    let network = NETWORK.replace("10.0.1.0/24", "10.0.1.0/24, availabilityZone: ${zone}");
    t.create(&(network + &more.concat()))
}

fn by_name<T>(t: &Test, part: impl Fn(Object) -> T) -> BTreeMap<String, T> {
    t.objects().into_iter().map(|object| (object.name.clone(), part(object))).collect()
}

#[test]
fn ten_sweeps_at_rest_write_nothing_and_read_in_batches() {
    let t = with_documents(Test::private(&[]));
    let count = several(&t).len() + t.create(COMPUTE).len();
    // The first one may still have something to learn, such as the state that an attachment gave its volume.
    t.sweep();
    let (objects, table) = (by_name(&t, |object| object.raw), records(&t));
    assert!(table.len() > count);

    t.rough("calls/reset", Value::Null);
    t.assert_no_writes(|| (0..10).for_each(|_| t.sweep()));
    assert_eq!(records(&t), table);
    assert_eq!(by_name(&t, |object| object.raw), objects);

    let calls = t.calls();
    let each_sweep = |action: &str| calls.iter().filter(|call| call.action == action).count() / 10;
    // Two reads for the five tables, one for their routes, one for the association.
    assert_eq!(each_sweep("DescribeRouteTables"), 4);
    assert_eq!(
        ["GetAccountAuthorizationDetails", "GetRole", "ListAttachedRolePolicies", "GetPolicyVersion"].map(each_sweep),
        [3, 0, 0, 0]
    );
}

#[test]
fn the_schedule_repairs_without_the_cluster_and_the_status_catches_up() {
    let t = Test::private(&[("DriftSchedule", "rate(1 minute)")]);
    t.create(NETWORK);
    let table = t.get("RouteTable/public").id();
    t.sandbox().kill(Part::ApiServer).unwrap();
    delete_route_out(&t, &table);
    eventually("the route to come back", || (routes_out(&t, &table) == ["0.0.0.0/0"]).then_some(()));

    t.sandbox().start(Part::ApiServer).unwrap();
    let route = repaired(&t, "Route/out", 1);
    assert_eq!(route.status.condition(DRIFTED).unwrap().reason, "Repaired");
}

#[test]
fn a_read_that_goes_wrong_is_never_gone_and_small_pages_find_the_same() {
    let t = with_documents(Test::private(&[]));
    several(&t);
    t.sweep();
    let verdicts = || by_name(&t, |object| (object.status.id, object.status.drift, object.status.repairs));
    let before = verdicts();
    t.rough("set", json!({"page": 1}));

    let reads = [
        "DescribeRouteTables",
        "DescribeSubnets",
        "GetAccountAuthorizationDetails",
        "GetRole",
        "GetPolicy",
        "GetInstanceProfile",
    ];
    let refuse = |code, status| json!({"refuse": {"code": code, "message": "no", "status": status}});
    t.assert_no_writes(|| {
        for (effect, reason) in [
            (refuse("UnauthorizedOperation", 403), "AccessDenied"),
            (refuse("RequestLimitExceeded", 503), "Throttled"),
            (json!("ignore"), "Unanswered"),
        ] {
            t.rough("rules", reads.iter().map(|action| json!({"action": action, "effect": effect})).collect());
            t.sweep();
            for object in ["Route/out", "Role/a"] {
                assert_eq!(t.reconcile(object).reason(), reason);
            }
            assert_eq!(verdicts(), before);
        }
        t.rough("rules", json!([]));
        for object in ["Route/out", "Role/a"] {
            assert!(t.reconcile(object).is("Ready"));
        }

        // A retry of an earlier sweep may use up the one page that is let through, so this goes on until one is cut.
        eventually("a listing to be cut off after its first page", || {
            let first_page = json!({"action": "DescribeRouteTables", "times": 1, "effect": {"hold": 0}});
            t.rough(
                "rules",
                json!([first_page, {"action": "DescribeRouteTables", "effect": refuse("InvalidNextToken", 400)}]),
            );
            t.sweep_kind("Route");
            t.calls()
                .into_iter()
                .find(|call| call.error.as_deref() == Some("InvalidNextToken") && call.params.contains_key("NextToken"))
        });
        t.rough("rules", json!([]));
        assert_eq!(verdicts(), before);
    });

    // The first and the last page each lack a route.
    let mut tables =
        ["a", "b", "c", "d"].map(|name| (t.get(&format!("RouteTable/{name}")).id(), format!("Route/{name}")));
    tables.sort();
    let [first, .., last] = tables;
    for (table, _) in [&first, &last] {
        delete_route_out(&t, table);
    }
    t.sweep();
    t.reason(&first.1, "Lost");
    t.reason(&last.1, "Lost");
    let in_small_pages = verdicts();
    assert_eq!(in_small_pages.iter().filter(|(name, verdict)| before[*name] != **verdict).count(), 2);
    t.rough("set", json!({"page": 0}));
    t.sweep();
    assert_eq!(verdicts(), in_small_pages);
}
