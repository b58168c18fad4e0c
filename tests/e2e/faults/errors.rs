//! Waits and failures are visible, and touch nothing else.

use std::time::Instant;

use kloudformation_protocol::{
    Cause, Key, Message,
    condition::{RECONCILING, STALLED},
    encode,
    names::DEAD_LETTER_QUEUE,
};
use serde_json::json;

use super::{
    NETWORK, await_name, calls_of, ids, refusal, set_tags,
    stage::{FUNCTIONS, take_message},
};
use crate::{
    ec2::account,
    harness::{Test, eventually},
};

#[test]
fn a_missing_reference_is_a_wait_that_names_it_and_ends_when_it_is_applied() {
    let t = Test::new();
    t.apply("RouteTable/main: {vpcName: late}");
    let waiting = t.reason("RouteTable/main", "ReferenceNotFound");
    waiting.assert_says(&["VPC/late", "does not exist"]);
    assert!(waiting.is(RECONCILING) && !waiting.is(STALLED));
    assert_eq!(waiting.status.waiting_for, [format!("VPC/{}/late", t.namespace)]);
    assert!(t.writes().is_empty());
    assert_eq!(t.records("RouteTable")[0].work.timer, None, "it waits to be woken");

    t.apply("VPC/late: {cidrBlock: 10.0.0.0/16}");
    let table = t.ready("RouteTable/main").id();
    assert_eq!(account::route_table(&t, &table).unwrap()["vpcId"], t.get("VPC/late").id());
}

#[test]
fn an_error_from_aws_is_stalled_with_its_message_and_an_event() {
    let t = Test::new();
    t.apply(&NETWORK.replace("10.0.1.0", "172.16.1.0"));
    let stalled = t.condition("Subnet/main", STALLED);
    stalled.assert_says(&["spec.cidrBlock", "InvalidSubnet.Range", "172.16.1.0/24"]);
    let event = format!("Refused: {}", stalled.message());
    eventually("the Event", || t.events("Subnet/main").contains(&event).then_some(()));
    assert!(calls_of(&t, "CreateSubnet").iter().all(|call| call.error.is_some()));

    t.patch("Subnet/main", "cidrBlock: 10.0.1.0/24");
    assert_eq!(account::subnet(&t, &t.ready("Subnet/main").id()).unwrap()["cidrBlock"], "10.0.1.0/24");
}

#[test]
fn each_message_of_a_batch_is_handled_buried_or_handed_back_by_itself() {
    FUNCTIONS.run(|t| {
        t.create(NETWORK);
        let vpc = t.get("VPC/main").id();
        set_tags(t, &vpc, &json!({"Name": "by hand"}));
        let poke =
            |kind, name: &str| encode(&Message::Poke { key: Key::new(kind, &t.namespace, name), cause: Cause::Repair });
        let mut buried = ["{not JSON".into(), r#"{"version":1,"type":"poke"}"#.into(), poke("Subnet", "main")];
        // The table refuses so long a key, and a failure of the table is worth another try.
        let bodies = [&buried[..], &[poke("VPC", &"x".repeat(1100)), poke("VPC", "main")]].concat();
        let records =
            bodies.iter().enumerate().map(|(index, body)| json!({"messageId": index.to_string(), "body": body}));

        let answer = t.invoke("VPC", &json!({"Records": records.collect::<Vec<_>>()}));
        assert_eq!(answer, json!({"batchItemFailures": [{"itemIdentifier": "3"}]}));
        await_name(t, &vpc, "first");
        let mut letters = [(); 3].map(|()| take_message(t, DEAD_LETTER_QUEUE));
        letters.sort();
        buried.sort();
        assert_eq!(letters, buried);

        t.send("VPC", "junk");
        assert_eq!(take_message(t, DEAD_LETTER_QUEUE), "junk");
        t.drain("VPC");
    });
}

/// One object in ten is denied.
fn denied_objects_back_off_among(count: u32) {
    FUNCTIONS.run(|t| {
        let denial = refusal("UnauthorizedOperation", "You are not authorized to perform this operation.");
        let throttle = refusal("RequestLimitExceeded", "Request limit exceeded.");
        let action = "CreateInternetGateway";
        t.rough("set", json!({"throttle": 1}));
        t.rough(
            "rules",
            json!([
                {"action": action, "contains": "/denied-", "effect": denial},
                {"action": action, "times": 15, "effect": throttle},
            ]),
        );
        let start = Instant::now();
        let name = |index: u32| if index.is_multiple_of(10) { "denied" } else { "allowed" };
        let gateways: Vec<_> =
            (0..count).map(|index| format!("InternetGateway/{}-{index}: {{}}", name(index))).collect();
        let (denied, allowed): (Vec<_>, Vec<_>) =
            t.apply(&gateways.join("\n")).into_iter().partition(|object| object.contains("denied"));

        ids(t, &allowed);
        for object in &denied {
            t.reason(object, "AccessDenied").assert_says(&["not authorized"]);
        }
        assert_eq!(t.inventory(), [("internet_gateways".into(), count / 10 * 9)].into());
        let tries = calls_of(t, action).iter().filter(|call| call.mentions("/denied-")).count() as u64;
        // The waits start at 15 s or more and double. A roll call or a resend may add one try.
        let most_each = 2 + (start.elapsed().as_secs() / 15 + 1).ilog2();
        assert!(tries <= u64::from(count / 10 * most_each), "{tries} tries in {:?}", start.elapsed());
    });
}

#[test]
fn denied_objects_back_off_while_the_rest_get_through_throttling() {
    denied_objects_back_off_among(30);
}

#[test]
#[ignore = "slow"]
fn fifty_denied_objects_back_off_among_five_hundred() {
    denied_objects_back_off_among(500);
}

#[test]
fn an_overlapping_subnet_stalls_and_an_id_in_place_of_a_name_gets_a_hint() {
    let t = Test::new();
    t.create(super::NETWORK);
    t.apply("Subnet/overlap: {vpcName: main, cidrBlock: 10.0.1.128/25}\nRouteTable/a: {vpcName: ${VPC/main}}");
    t.reason("RouteTable/a", "ReferenceNotFound").assert_says(&["spec.vpcId"]);
    t.reason("Subnet/overlap", "Conflict").assert_says(&["spec.cidrBlock", "InvalidSubnet.Conflict"]);
    t.patch("Subnet/overlap", "cidrBlock: 10.0.2.0/25");
    t.ready("Subnet/overlap");
}
