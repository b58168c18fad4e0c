//! A create that is cut short, at any point, ends in one resource.

use std::{thread, time::Duration};

use aws_sdk_ec2::types::{Instance, Reservation};
use kloudformation_protocol::{Change, Seen, condition::STALLED};
use serde_json::json;

use super::{
    INSTANCE, NETWORK, await_calls, calls_of, ids, refusal,
    stage::{FUNCTIONS, kill_functions},
    table::{await_record, deliver, next_change, rewrite},
};
use crate::{
    ec2::account,
    harness::{Blocking, Test, eventually},
};

/// Longer than the function waits, so that it never learns the ID, however late the test acts.
fn withhold_launch_replies(t: &Test) {
    t.rough("rules", json!([{"action": "RunInstances", "effect": {"hold": 20}}]));
}

#[track_caller]
fn assert_only_one_was_launched(t: &Test) {
    let id = t.ready("EC2Instance/main").id();
    let in_subnet = account::filter("subnet-id", &t.get("Subnet/main").id());
    let listing = t.ec2().describe_instances().filters(in_subnet).send().done();
    let launched = listing.reservations().iter().flat_map(Reservation::instances).filter_map(Instance::instance_id);
    assert_eq!(launched.collect::<Vec<_>>(), [id]);
    assert_eq!(t.inventory()["instances"], 1);
}

#[test]
fn a_function_killed_three_times_between_launch_and_record_leaves_one_instance() {
    FUNCTIONS.run(|t| {
        t.create(NETWORK);
        withhold_launch_replies(t);
        t.apply(INSTANCE);
        let mut launches = 0;
        for _ in 0..3 {
            await_calls(t, "RunInstances", launches + 1);
            kill_functions(t);
            launches = calls_of(t, "RunInstances").len();
            let work = &t.records("EC2Instance")[0].work;
            assert!(work.intent.is_some() && work.holding.is_none());
        }
        t.rough("rules", json!([]));
        assert_only_one_was_launched(t);
    });
}

fn the_id_is_not_stored_and_the_change_comes_twice(lag_s: u32) {
    FUNCTIONS.run(|t| {
        t.create(NETWORK);
        // The lag must hide the instance alone.
        thread::sleep(Duration::from_secs(lag_s.into()));
        t.rough("set", json!({"lag_s": lag_s}));
        t.rough("rules", json!([{"action": "RunInstances", "times": 1, "effect": {"hold": 3}}]));
        t.apply(INSTANCE);
        await_calls(t, "RunInstances", 1);
        let launching = await_record(t, "EC2Instance/main", "there", |_| true);
        // The table refuses the write of a worker whose lock is gone.
        rewrite(t, "EC2Instance/main", |record| record["lock"] = ().into());
        let first = Change {
            id: launching.head.clone(),
            base: None,
            seen: Seen::default(),
            ..next_change(t, &launching, |_| {})
        };
        deliver(t, &first);
        deliver(t, &first);
        assert_only_one_was_launched(t);
    });
}

#[test]
fn a_failed_write_of_the_id_and_a_repeated_change_leave_one_instance() {
    the_id_is_not_stored_and_the_change_comes_twice(4);
}

#[test]
#[ignore = "slow"]
fn a_failed_write_of_the_id_leaves_one_instance_that_is_hidden_for_thirty_seconds() {
    the_id_is_not_stored_and_the_change_comes_twice(30);
}

/// Returns how many VPCs were made.
fn replies_are_lost_while_listings_lag(t: &Test, lag_s: u32) -> usize {
    let actions = ["CreateVpc", "CreateSubnet", "AllocateAddress"];
    t.rough("set", json!({"lag_s": lag_s}));
    t.rough("rules", actions.iter().map(|action| json!({"action": action, "times": 1, "effect": "lose"})).collect());
    let objects = t.apply(&format!("{NETWORK}EIP/main: {{}}"));
    let before = ids(t, &objects);
    let one_of_each = ["addresses", "subnets", "vpcs"].map(|name| (name.to_owned(), 1)).into();
    eventually("one of each", || (t.inventory() == one_of_each).then_some(()));
    assert_eq!(ids(t, &objects), before);
    assert_eq!(account::subnet(t, &before["Subnet/main"]).unwrap()["vpcId"], before["VPC/main"]);
    assert!(account::address(t, &before["EIP/main"]).is_some());
    assert!(actions.iter().all(|action| !calls_of(t, action)[0].answered));
    calls_of(t, "CreateVpc").len()
}

#[test]
fn lost_replies_to_creates_without_a_token_end_in_one_of_each() {
    FUNCTIONS.run(|t| assert_eq!(replies_are_lost_while_listings_lag(t, 3), 1));
}

#[test]
#[ignore = "slow"]
fn a_twin_that_lag_hid_past_the_search_is_deleted() {
    FUNCTIONS.run(|t| assert_eq!(replies_are_lost_while_listings_lag(t, 40), 2));
}

fn ec2_refuses_a_new_profile_for(seconds: u64) {
    FUNCTIONS.run(|t| {
        let unknown = |name: &str| {
            let message = format!(
                "Value ({name}) for parameter iamInstanceProfile.name is invalid. Invalid IAM Instance Profile name"
            );
            json!({"action": "RunInstances", "contains": name, "effect": refusal("InvalidParameterValue", &message)})
        };
        t.rough("rules", json!([unknown("brand-new"), unknown("mistyped")]));
        t.create(&format!("{NETWORK}IAMInstanceProfile/main: {{iamInstanceProfileName: brand-new}}"));
        t.apply(&INSTANCE.replace("micro", "micro, iamInstanceProfileName: main"));
        t.apply(&INSTANCE.replace("/main", "/typo").replace("micro", "micro, iamInstanceProfile: mistyped"));
        t.reason("EC2Instance/main", "NotVisibleYet");
        thread::sleep(Duration::from_secs(seconds));
        t.condition("EC2Instance/typo", STALLED).assert_says(&["spec.iamInstanceProfile", "mistyped"]);
        assert_eq!(t.get("EC2Instance/main").reason(), "NotVisibleYet");

        t.rough("rules", json!([unknown("mistyped")]));
        assert_only_one_was_launched(t);
        assert!(t.events("EC2Instance/main").iter().all(|event| event.starts_with("Ready")));
    });
}

#[test]
fn a_new_profile_is_waited_for_longer_than_a_mistyped_one() {
    ec2_refuses_a_new_profile_for(12);
}

#[test]
#[ignore = "slow"]
fn a_new_profile_is_waited_for_through_two_minutes() {
    ec2_refuses_a_new_profile_for(120);
}
