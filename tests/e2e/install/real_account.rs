//! The script for a real account, with a sandbox for that account.

use std::{
    env,
    io::{BufRead, BufReader, Read, Write},
    process::{Command, Stdio},
};

use rustix::process::{Pid, Signal, kill_process};
use serde_json::json;

use crate::{
    ec2::account::filter,
    harness::{Blocking, IMAGE, KLOUD, Ran, Test, repository},
};

const CONSENT: &str = "123456789012\n";

/// Nothing but what the script grants is granted.
fn installed() -> Test {
    let t = Test::private(&[]);
    t.operate("grants set --yes -f -", "namespaces:\n  ${ns}:").exits(0);
    t
}

fn script(t: &Test, kinds: &[&str]) -> Command {
    let mut command = t.command(repository().join("scripts/real-account").to_str().unwrap());
    command.arg(IMAGE).args(kinds).env("KLOUD_E2E_SUITE", env::current_exe().unwrap());
    command.env("KLOUD_E2E_BINARY", &*KLOUD).env("KLOUD_E2E_PATIENCE", "60");
    command
}

fn assert_leaves_nothing(t: &Test, work: impl FnOnce()) {
    let state = || {
        let lists = t.ec2().describe_managed_prefix_lists().send().done().prefix_lists.unwrap_or_default();
        let lists = lists.iter().filter(|list| !list.state().unwrap().as_str().starts_with("delete"));
        let interfaces = t.ec2().describe_network_interfaces().filters(filter("description", "someone else's"));
        let foreign = (lists.count(), interfaces.send().done().network_interfaces().len());
        (t.inventory(), foreign, t.operate("grants", "").exits(0).stdout, t.at_home("kubectl", "get ns -o name"))
    };
    let before = state();
    work();
    assert_eq!(state(), before);
}

#[test]
#[ignore = "takes 29 kinds through their life, one at a time"]
fn the_script_runs_the_suite_and_leaves_nothing() {
    let t = installed();
    assert_leaves_nothing(&t, || {
        Ran::of(&mut script(&t, &[]), CONSENT).exits(0).says(&["29 of 29 kinds passed"]);
    });
}

#[test]
#[ignore = "needs a stack of its own, and waits out a failure"]
fn the_script_asks_first_and_cleans_up_after_a_failure_or_an_interrupt() {
    let t = installed();
    t.assert_no_writes(|| {
        Ran::of(&mut script(&t, &[]), "yes\n").exits(101).says(&["123456789012", "$1", "Nothing was created"]);
        Ran::of(&mut script(&t, &["Vpc"]), CONSENT).exits(101).says(&["Vpc is not one of"]);
    });
    assert_leaves_nothing(&t, || {
        let mut run = script(&t, &["EIP", "VPC"]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        run.stdin.take().unwrap().write_all(CONSENT.as_bytes()).unwrap();
        let (mut output, mut rest) = (BufReader::new(run.stdout.take().unwrap()), String::new());
        output.by_ref().lines().find(|line| line.as_ref().unwrap() == "rest").unwrap().unwrap();
        kill_process(Pid::from_child(&run), Signal::INT).unwrap();
        output.read_to_string(&mut rest).unwrap();
        assert!(!run.wait().unwrap().success() && rest.contains("1 of 2 kinds passed"), "{rest}");
    });

    // By then the subnet is retained, and no object's any more.
    let refusal = json!({"refuse": {"code": "InvalidParameterValue", "message": "no", "status": 400}});
    t.rough("rules", json!([{"action": "CreateTags", "contains": ":adopted:", "effect": refusal}]));
    assert_leaves_nothing(&t, || {
        Ran::of(&mut script(&t, &["Subnet"]), CONSENT).exits(101).says(&["0 of 1 kinds passed. Nothing is left"]);
    });
}
