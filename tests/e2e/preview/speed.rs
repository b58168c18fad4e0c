//! A large estate is planned and imported with few calls. The times are only printed.

use std::time::Instant;

use serde_json::{Value, json};

use super::on;
use crate::{
    faults::estate::{Estate, sandbox},
    harness::{Ran, Test},
};

/// Also returns how many calls the account got.
fn timed(t: &Test, what: &str, run: impl FnOnce() -> Ran) -> (Ran, u64) {
    t.rough("calls/reset", Value::Null);
    let (start, ran) = (Instant::now(), run());
    let (time, calls) = (start.elapsed(), t.rough("calls", Value::Null));
    assert_eq!(calls["writes"], json!({}));
    let reads = calls["reads"].as_object().unwrap().values().filter_map(Value::as_u64).sum();
    println!("{what}: {time:.2?}, {reads} reads: {}", calls["reads"]);
    (ran, reads)
}

#[test]
#[ignore = "a benchmark"]
fn twenty_cells_are_planned_and_imported() {
    let (t, objects) = (&sandbox(&[]), &Estate::given_or(20).backwards());
    let set_delay = |read_ms: u32| t.rough("set", json!({"read_ms": read_ms, "throttle": read_ms.min(1)}));
    set_delay(100);
    timed(t, "a plan of their creation", || on(t, &["plan"], objects).exits(3).says(&["540 to create"]));
    set_delay(0);
    on(t, &["apply"], objects).exits(0);
    t.quiet();
    let vpcs = t.objects().into_iter().filter(|object| object.name.starts_with("VPC/"));
    let vpcs = vpcs.map(|vpc| vpc.id()).collect::<Vec<_>>().join(",");

    set_delay(100);
    let (_, reads) = timed(t, "a plan with no changes", || on(t, &["plan"], objects).exits(0));
    assert!(reads < 160, "{reads}");
    let (imported, reads) =
        timed(t, "an import", || t.kloud(&["import", "--observe-only", "--vpc", &vpcs], "").exits(0));
    assert!(reads < 130, "{reads}");
    let other = &t.neighbour();
    timed(t, "a plan of that import", || on(other, &["plan"], &imported.stdout).exits(3));
    timed(t, "a plan of their deletion", || on(t, &["plan", "--delete"], objects).exits(3).says(&["540 to delete"]));

    // No sweep comes in this sandbox, so the drift stays.
    t.rough("tag", json!({"resource": t.get("VPC/cell0").id(), "key": "Name", "value": "theirs"}));
    on(t, &["plan"], objects).exits(3).says(&["theirs -> cell0  (changed outside Kubernetes)", "539 unchanged"]);
}
