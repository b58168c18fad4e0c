//! How much a cluster's creation adds to the time that AWS takes.

use std::{
    thread::sleep,
    time::{Duration, Instant},
};

use serde_json::json;

use super::living::{SHOP, children};
use crate::harness::{Test, eventually};

const PENDING: Duration = Duration::from_mins(1);
/// The control plane, and then its node group and add-ons side by side.
const CHAIN: u32 = 2;
const MOST_ADDED: Duration = Duration::from_secs(10);

#[test]
#[ignore = "a measurement of over two minutes, which needs a quiet machine"]
fn a_slow_cluster_holds_up_only_what_needs_it() {
    let t = Test::private(&[]);
    // The first call of each function starts its process, which is no part of the measurement.
    t.sweep();
    t.rough("eks", json!({"pending_s": PENDING.as_secs()}));
    let start = Instant::now();
    t.apply(&format!("{SHOP}: {{managedNodeGroups: [{{name: a, privateNetworking: true}}]}}"));
    let has_been_called = |action: &str| t.writes().iter().any(|call| call.action == action && call.error.is_none());
    let time_of = |action: &str| eventually(action, || has_been_called(action).then(|| start.elapsed()));

    let asked = time_of("CreateCluster");
    sleep(PENDING.mul_f32(0.8));
    let (waiting, made): (Vec<_>, Vec<_>) = children(&t).into_iter().partition(|object| !object.is("Ready"));
    let waiting: Vec<_> = waiting.into_iter().map(|object| object.name).collect();
    assert!(waiting.iter().all(|name| name.starts_with("EKS")), "{waiting:?}");
    assert!(
        ["CreateNatGateway", "CreateLaunchTemplate"].map(has_been_called) == [true; 2]
            && !has_been_called("CreateNodegroup")
    );

    let grouped = time_of("CreateNodegroup");
    sleep(PENDING.mul_f32(0.8));
    t.ready(SHOP);
    let (whole, chain) = (start.elapsed(), PENDING * CHAIN);
    println!("{} children were made while {} waited for the cluster", made.len(), waiting.len());
    println!(
        "CreateCluster at {asked:.1?}, CreateNodegroup at {grouped:.1?}, Ready at {whole:.1?}; pending for {chain:?}"
    );
    assert!(whole <= chain + MOST_ADDED);
}
