//! The suite in an installed stack's account, for scripts/real-account. See docs/real-account.md.

use std::{
    env, io,
    os::unix::process::CommandExt,
    panic::{self, AssertUnwindSafe},
    process::Command,
};

use futures::FutureExt;
use kloudformation_protocol::names::DEFAULT_STACK;
use serde_json::{Value, json};
use tokio::signal::unix::{SignalKind, signal};

use super::{FILES, case::Case, run::Life};
use crate::{
    ec2::account::filter,
    harness::{Blocking, Installation, KLOUD, Ran, Test, eventually},
    iam_account,
};

const COST: &str = "\
One kind at a time, it makes at most two VPCs, two small instances, a NAT gateway, an interface endpoint, two public
addresses and 30 GiB of volumes. All kinds may take two hours, and should cost under $1 at list prices.";

/// The kinds whose cases cannot do without the emulator. They name things that AWS would find not to exist, or call it
/// with no signature.
fn needs_emulator(kind: &str) -> bool {
    kind.starts_with("EKS")
        || ["AutoScalingGroup", "IAMOIDCProvider", "LaunchTemplate", "Machine", "SwarmStore"].contains(&kind)
}

fn chosen_cases(kinds: &str) -> Vec<Case> {
    let mut cases: Vec<_> = FILES.concat().into_iter().map(|case| case()).collect();
    cases.retain(|case| !needs_emulator(case.kind));
    let (known, kinds): (Vec<_>, Vec<_>) =
        (cases.iter().map(|case| case.kind).collect(), kinds.split_whitespace().collect());
    for kind in &kinds {
        assert!(known.contains(kind), "{kind} is not one of {}", known.join(", "));
    }
    cases.retain(|case| kinds.is_empty() || kinds.contains(&case.kind));
    cases
}

/// With the user's settings, and out of reach of their Ctrl-C.
#[track_caller]
fn kloud(args: &[&str], input: &str) -> String {
    Ran::of(Command::new(&*KLOUD).args(args).env("KLOUD_STACK", DEFAULT_STACK).process_group(0), input).exits(0).stdout
}

fn set_grant(namespace: &str, grant: Option<Value>) {
    let mut grants: Value = serde_json::from_str(&kloud(&["grants", "-o", "json"], "")).unwrap();
    let namespaces = grants["namespaces"].as_object_mut().unwrap();
    namespaces.remove(namespace);
    namespaces.extend(grant.map(|grant| (namespace.to_owned(), grant)));
    kloud(&["grants", "set", "--yes", "-f", "-"], &grants.to_string());
}

fn require_unbounded_roles(installation: &Installation) {
    let request = aws_sdk_cloudformation::Client::new(installation.config()).describe_stacks();
    let stack = request.stack_name(DEFAULT_STACK).send().done().stacks.unwrap().remove(0);
    let parameter = stack.parameters().iter().find(|one| one.parameter_key() == Some("UnboundedRoles"));
    let value = parameter.and_then(|one| one.parameter_value());
    assert_eq!(value, Some("true"), "the cases set boundaries of their own: install with UnboundedRoles=true");
}

/// What the cases make with the SDK. Each is in one of the namespace's subnets, or has its random name.
fn remove_foreign(t: &Test) {
    let ec2 = t.ec2();
    let subnets = t.objects().into_iter().filter(|object| object.name.starts_with("Subnet/"));
    for subnet in subnets.filter_map(|object| object.status.id) {
        let request = ec2.describe_network_interfaces().filters(filter("subnet-id", &subnet));
        let found = request.send().done().network_interfaces.unwrap_or_default();
        for interface in found.iter().filter(|one| one.description() == Some("someone else's")) {
            let request =
                ec2.delete_network_interface().network_interface_id(interface.network_interface_id().unwrap());
            eventually("an interface to be deleted", || request.clone().send().wait().ok());
        }
    }
    let name = t.name("list");
    let lists = ec2.describe_managed_prefix_lists().filters(filter("prefix-list-name", &name)).send().done();
    for list in lists.prefix_lists().iter().filter(|list| list.prefix_list_name() == Some(&name)) {
        let request = ec2.delete_managed_prefix_list().prefix_list_id(list.prefix_list_id().unwrap());
        eventually("a prefix list to be deleted", || request.clone().send().wait().ok());
    }
    if iam_account::role(t, &t.name("theirs")).is_some() {
        iam_account::destroy_role(t, &t.name("theirs"));
    }
    let policy = t.expand("arn:aws:iam::${account}:policy/theirs/${ns}-cap");
    if iam_account::policy(t, &policy).is_some() {
        eventually("a policy to be deleted", || t.iam().delete_policy().policy_arn(&policy).send().wait().ok());
    }
}

/// Whether the case passed. A failure to clean up ends the whole run, and leaves the grant for the deletions to come.
fn run_and_clean_up(t: Test, case: &Case) -> bool {
    let namespace = t.namespace.clone();
    println!("== {}. If this is cut short, run: kubectl delete namespace {namespace}", case.kind);
    set_grant(&namespace, Some(json!({"adopt": ["*"], "passRoles": ["*"], "boundary": "none"})));
    let life = Life::of(t, case);
    let has_passed = panic::catch_unwind(AssertUnwindSafe(|| life.live())).is_ok();
    if !has_passed {
        life.t.objects().iter().for_each(|object| println!("  {object}"));
    }
    life.end();
    remove_foreign(&life.t);
    life.t.delete_namespace();
    life.t.namespace_gone();
    eventually("no resource to bear the namespace's tags", || {
        let report: Value = serde_json::from_str(&kloud(&["orphans", "-n", &namespace, "-o", "json"], "")).unwrap();
        report["orphans"].as_array().unwrap().is_empty().then_some(())
    });
    set_grant(&namespace, None);
    has_passed
}

#[test]
#[ignore = "makes real resources: scripts/real-account"]
fn every_case_passes_in_an_installed_stack() {
    let image = env::var("KLOUD_REAL_ACCOUNT_IMAGE").expect("only scripts/real-account runs this");
    let cases = chosen_cases(&env::var("KLOUD_REAL_ACCOUNT_KINDS").unwrap());
    let installation = Installation::find();
    require_unbounded_roles(&installation);
    let Installation { account, caller, .. } = &installation;
    println!("\nThis creates and deletes real resources in account {account}, as {caller}.\n{COST}");
    println!("Each kind gets a namespace with a wide grant, for as long as it runs.\nType the account's ID to go on:");
    let answer = io::stdin().lines().next().transpose().unwrap().unwrap_or_default();
    assert!(answer.trim() == account, "Nothing was created.");
    kloud(&["doctor"], "");

    let ways_to_stop = [SignalKind::interrupt(), SignalKind::terminate()];
    let mut stops = ways_to_stop.map(|kind| async { signal(kind) }.done());
    println!("Ctrl-C stops it once the kind at hand has finished and cleaned up.");
    let (mut passed, mut failed) = (0, Vec::new());
    for case in &cases {
        if stops.iter_mut().any(|stop| stop.recv().now_or_never().is_some()) {
            break;
        }
        if run_and_clean_up(installation.test(&image), case) {
            passed += 1;
        } else {
            failed.push(case.kind);
        }
    }
    println!("{passed} of {} kinds passed. Nothing is left.", cases.len());
    assert!(passed == cases.len(), "failed: {failed:?}");
}
