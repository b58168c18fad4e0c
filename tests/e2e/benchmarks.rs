//! Prints the figures of docs/performance.md. Nothing here fails for being slow.

use std::{
    collections::BTreeMap,
    env,
    process::Command,
    thread,
    time::{Duration, Instant},
};

use serde_json::{Value, json};

use crate::{
    drift::{NETWORK, delete_route_out, routes_out},
    faults::estate::{Estate, calm},
    harness::{KLOUD, Ran, Test, eventually},
};

const RUNS: usize = 5;

fn sandbox() -> Test {
    let t = Test::private_with(|options| options.aws_endpoint = env::var("KLOUD_E2E_ACCOUNT").ok());
    t.rough("set", calm());
    t.rough("set", json!({"read_ms": 100, "write_ms": 300, "throttle": 1}));
    t
}

fn timed<T>(work: impl FnOnce() -> T) -> Duration {
    let start = Instant::now();
    work();
    start.elapsed()
}

fn run_kloud(t: &Test, verb: &str, objects: &str) -> Duration {
    timed(|| t.kloud(&[verb, "-n", &t.namespace, "-f", "-"], objects).exits(0))
}

#[test]
#[ignore = "a benchmark"]
fn sandbox_start() {
    let folder = tempfile::tempdir().unwrap();
    let dev = |verb| Ran::of(Command::new(&*KLOUD).args(["dev", verb, "--dir"]).arg(folder.path()), "").exits(0);
    let times: Vec<_> = (0..RUNS).map(|_| (timed(|| dev("up")), dev("down")).0).collect();
    println!("kloud dev up: {times:.1?}");
}

/// The first run of each sandbox starts the functions cold.
#[test]
#[ignore = "a benchmark"]
fn one_cell() {
    let (t, estate) = (sandbox(), Estate::given_or(1));
    let objects = estate.backwards();
    for _ in 0..RUNS {
        let up = run_kloud(&t, "apply", &objects);
        assert_eq!(t.inventory(), estate.inventory());
        let down = run_kloud(&t, "delete", &objects);
        let with_kubectl = timed(|| {
            t.kubectl(&["apply", "-f", "-"], &objects).exits(0);
            t.kubectl(&["wait", "kloud", "--all", "--for=condition=Ready"], "").exits(0)
        });
        run_kloud(&t, "delete", &objects);
        let count = estate.objects().len();
        println!("{count} objects: kloud apply {up:.1?}, kloud delete {down:.1?}, kubectl {with_kubectl:.1?}");
    }
}

#[test]
#[ignore = "a benchmark"]
fn twenty_cells() {
    let (t, estate) = (sandbox(), Estate::given_or(20));
    let up = run_kloud(&t, "apply", &estate.backwards());
    assert_eq!(t.inventory(), estate.inventory());
    t.quiet();
    // Lets the account's token buckets fill, as they would between two scheduled sweeps.
    thread::sleep(Duration::from_secs(10));
    t.rough("calls/reset", Value::Null);
    t.sweep();
    let [reads, writes] = ["reads", "writes"].map(|sort| {
        serde_json::from_value::<BTreeMap<String, u32>>(t.rough("calls", Value::Null)[sort].take()).unwrap()
    });
    assert!(writes.is_empty(), "{writes:?}");
    let drift = timed(|| t.kloud(&["drift"], "").exits(0));
    let down = run_kloud(&t, "delete", &estate.backwards());
    assert_eq!(t.inventory(), [].into());
    println!(
        "{} objects: kloud apply {up:.1?}, kloud drift {drift:.1?}, kloud delete {down:.1?}",
        estate.objects().len()
    );
    println!("a sweep makes {} reads: {reads:?}", reads.values().sum::<u32>());
}

#[test]
#[ignore = "a benchmark"]
fn repair_after_an_event() {
    let t = sandbox();
    let repair = |_| {
        let t = t.neighbour();
        let objects = t.create(NETWORK);
        let table = t.ready("RouteTable/public").id();
        delete_route_out(&t, &table);
        let parameters = json!({"routeTableId": table, "destinationCidrBlock": "0.0.0.0/0"});
        let detail = json!({"eventName": "DeleteRoute", "requestParameters": parameters});
        let time = timed(|| {
            t.deliver_event("aws.ec2", "AWS API Call via CloudTrail", &detail);
            eventually("the route", || routes_out(&t, &table).pop())
        });
        t.remove(&objects);
        time
    };
    println!("from the event to the route: {:.2?}", (0..RUNS).map(repair).collect::<Vec<_>>());
}
