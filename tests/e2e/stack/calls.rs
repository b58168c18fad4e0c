//! Counts of calls that a change could raise unnoticed, and the pace of creates.

use std::collections::BTreeMap;

use serde_json::Value;

use super::get_json;
use crate::{
    faults::estate::Estate,
    harness::{Test, eventually},
};

fn total(counts: &Value, prefix: &str) -> u64 {
    let counts: BTreeMap<String, u64> = serde_json::from_value(counts.clone()).unwrap();
    counts.iter().filter(|(name, _)| name.starts_with(prefix)).map(|(_, count)| count).sum()
}

/// The requests about our objects, watches aside.
fn kubernetes_requests(t: &Test) -> u64 {
    let metrics = t.kubectl(&["get", "--raw", "/metrics"], "").exits(0).stdout;
    let is_ours = |line: &&str| line.starts_with("apiserver_request_total") && line.contains("kloudformation.dev");
    let requests = metrics.lines().filter(is_ours).filter(|line| !line.contains("WATCH"));
    requests.map(|line| line.rsplit(' ').next().unwrap().parse::<u64>().unwrap()).sum()
}

/// Runs `kloud`, and holds it to so many AWS reads and writes, table calls and Kubernetes requests.
#[track_caller]
fn assert_at_most(t: &Test, arguments: &[&str], input: &str, most: [u64; 4]) {
    t.quiet();
    t.rough("calls/reset", Value::Null);
    get_json(t, "/_sandbox/usage");
    let before = kubernetes_requests(t);
    t.kloud(&[arguments, &["-n", &t.namespace]].concat(), input).exits(0);
    let (account, stack) = (t.rough("calls", Value::Null), get_json(t, "/_sandbox/usage"));
    let [reads, writes] = ["reads", "writes"].map(|sort| total(&account[sort], ""));
    let counted = [reads, writes, total(&stack, "dynamodb:"), kubernetes_requests(t) - before];
    println!("{arguments:?}: {counted:?}");
    assert!(counted.iter().zip(most).all(|(count, most)| *count <= most), "{counted:?} is over {most:?}");
}

/// How messages fall into batches varies, so the limits are those of a run in which no call is shared.
#[test]
fn an_estate_takes_no_more_calls_than_it_should() {
    let (t, estate) = (Test::private(&[("DriftSchedule", "rate(1 day)")]), Estate::of(3));
    let (objects, count) = (estate.backwards(), 3 * 27);
    assert_at_most(&t, &["apply", "-f", "-"], &objects, [5 * count, count + 15, 40 * count, 8 * count]);
    assert_eq!(t.inventory(), estate.inventory());
    // A listing and a watch's listing for each kind, and no request for any one object.
    assert_at_most(&t, &["apply", "-f", "-"], &objects, [0, 0, 0, 3 * 22]);
    assert_at_most(&t, &["drift"], "", [70, 0, 0, 0]);
    assert_at_most(&t, &["delete", "-f", "-"], &objects, [4 * count, count + 9, 40 * count, 8 * count]);
}

#[test]
fn a_create_waits_for_its_turn_before_aws_refuses_it() {
    // At a hundredth of EC2's limit, there is one launch every 50 s.
    let t = Test::private(&[("RateShare", "1")]);
    let instance = |name| format!("- EC2Instance/{name}: {{imageId: IMAGE, instanceType: t3.micro}}\n");
    let estate = Estate::default().with(&["a", "b"].map(instance).concat());
    t.kubectl(&["apply", "-f", "-"], &estate.backwards()).exits(0);
    eventually("one to be ready and the other to wait", || {
        let ready = t.objects().into_iter().filter_map(|object| object.status.condition("Ready").cloned());
        let said: BTreeMap<_, _> = ready.map(|ready| (ready.reason, ready.message)).collect();
        (said.contains_key("Available") && said.get("Throttled")?.contains("its turn")).then_some(())
    });
    assert_eq!(t.rough("calls", Value::Null)["writes"]["ec2:RunInstances"], 1);
}
