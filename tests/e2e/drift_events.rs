//! Drift that an event from AWS gives away.

use kloudformation_engine::role_path;
use kloudformation_protocol::{condition::DRIFTED, names};
use serde_json::{Value, json};

use crate::{
    drift::{NETWORK, delete_route_out, repaired, routes_out},
    harness::{ACCOUNT, Blocking, Test, eventually},
    iam::linked_role,
    iam_account::{self as account, with_documents},
};

const API_CALL: &str = "AWS API Call via CloudTrail";
const ALICE: &str = "arn:aws:iam::123456789012:user/alice";

fn call(name: &str, parameters: &Value) -> Value {
    json!({"eventName": name, "userIdentity": {"type": "IAMUser", "arn": ALICE}, "requestParameters": parameters})
}

/// Returns how many objects the event poked.
fn deliver(t: &Test, service: &str, detail: &Value) -> Value {
    t.deliver_event(&format!("aws.{service}"), API_CALL, detail)["pokes"].take()
}

#[track_caller]
fn assert_event(t: &Test, object: &str, parts: &[&str]) {
    let has_all = |event: &String| parts.iter().all(|part| event.contains(part));
    eventually(&format!("an Event with {parts:?}"), || t.events(object).into_iter().find(has_all));
}

#[test]
fn an_event_pokes_just_its_object_and_the_status_names_the_actor() {
    let t = with_documents(Test::private(&[]));
    t.create(&[NETWORK, &linked_role("a"), &linked_role("b")].concat());
    t.patch("Role/a", "{description: Ours, driftPolicy: Report}");
    let [a, b, table] = ["Role/a", "Role/b", "RouteTable/public"].map(|object| t.ready(object).id());
    t.quiet();
    account::describe(&t, &a, "Theirs");
    account::describe(&t, &b, "Theirs");
    let by_alice = call("UpdateRoleDescription", &json!({"roleName": a, "description": "Theirs"}));

    let (mut by_us, mut refused) = (by_alice.clone(), by_alice.clone());
    let our_role = format!("arn:aws:iam::{ACCOUNT}:role{}Role", role_path(names::DEFAULT_STACK));
    by_us["userIdentity"] = json!({"type": "AssumedRole", "sessionContext": {"sessionIssuer": {"arn": our_role}}});
    refused["errorCode"] = json!("AccessDenied");
    for ignored in
        [by_us, refused, call("DeleteRole", &json!({"roleName": "not-ours"})), call("DeleteRole", &Value::Null)]
    {
        assert_eq!(deliver(&t, "iam", &ignored), 0, "{ignored}");
    }

    t.rough("calls/reset", Value::Null);
    assert_eq!(deliver(&t, "iam", &by_alice), 1);
    let told = format!("description: wanted Ours, found Theirs, changed by {ALICE}");
    assert_eq!(t.condition("Role/a", DRIFTED).status.condition(DRIFTED).unwrap().message, told);
    assert_event(&t, "Role/a", &["Drifted: ", &told]);
    t.quiet();
    assert!(t.calls().iter().all(|call| call.mentions(&a) && !call.writes), "{:?}", t.calls());
    assert!(!t.get("Role/b").is(DRIFTED));

    delete_route_out(&t, &table);
    assert_eq!(
        deliver(&t, "ec2", &call("DeleteRoute", &json!({"routeTableId": table, "destinationCidrBlock": "0.0.0.0/0"}))),
        1
    );
    repaired(&t, "Route/out", 1);
    assert_event(&t, "Route/out", &["Repaired: ", "found deleted", ALICE]);
    assert_eq!(routes_out(&t, &table), ["0.0.0.0/0"]);
}

#[test]
fn events_reach_every_iam_kind() {
    let t = with_documents(Test::new());
    t.create(&linked_role("app"));
    let [role, policy, profile] =
        ["Role/app", "IAMPolicy/app", "IAMInstanceProfile/app"].map(|object| t.get(object).id());
    account::trust(&t, &role, "glue");
    account::put_version(&t, &policy, "s3:*");
    account::detach(&t, &role, &policy);
    account::set_role_of(&t, &profile, None);
    t.iam().untag_instance_profile().instance_profile_name(&profile).tag_keys("kloudformation.dev/stack").send().done();

    for (kind, name, parameters, pokes) in [
        ("Role", "UpdateAssumeRolePolicy", json!({"roleName": role}), 1),
        ("IAMPolicy", "CreatePolicyVersion", json!({"policyArn": policy, "setAsDefault": true}), 1),
        // The role too, since it lists its policies.
        ("IAMAttachRolePolicy", "DetachRolePolicy", json!({"roleName": role, "policyArn": policy}), 2),
        (
            "AddRoleToInstanceProfile",
            "RemoveRoleFromInstanceProfile",
            json!({"instanceProfileName": profile, "roleName": role}),
            1,
        ),
        ("IAMInstanceProfile", "UntagInstanceProfile", json!({"instanceProfileName": profile}), 1),
    ] {
        assert_eq!(deliver(&t, "iam", &call(name, &parameters)), pokes, "{name}");
        repaired(&t, &format!("{kind}/app"), 1);
    }
    assert_eq!((account::attached(&t, &role), account::role_of(&t, &profile)), (vec![policy], Some(role)));
}

#[test]
fn a_state_change_shows_a_terminated_instance_as_lost() {
    let t = Test::new();
    t.create(NETWORK);
    t.create("EC2Instance/web: {imageId: ${image}, instanceType: t3.micro, subnetName: a}");
    let id = t.get("EC2Instance/web").id();
    t.ec2().terminate_instances().instance_ids(&id).send().done();
    t.assert_no_writes(|| {
        let detail = json!({"instance-id": id, "state": "terminated"});
        assert_eq!(t.deliver_event("aws.ec2", "EC2 Instance State-change Notification", &detail)["pokes"], 1);
        t.reason("EC2Instance/web", "Lost").assert_says(&[&id, names::RECREATE]);
    });
}
