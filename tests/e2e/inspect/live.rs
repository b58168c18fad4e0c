//! `kloud tree` and `kloud why` on objects that are really stuck.

use std::{
    fs,
    io::{BufRead, BufReader},
    process::Stdio,
};

use kloudformation_protocol::names;
use serde_json::{Value, json};

use crate::{
    cli_apply::{file, json},
    harness::{Blocking, Part, Ran, Test, eventually},
};

/// A control sequence and a mark that reverses text, both of which XML can carry.
const HOSTILE: &str = "\u{9b}2J\u{202e}";

const SET: &str = "{template: {spec: {ami: {id: '${image}'}, instanceType: t3.micro, subnetName: late}}}";

fn run(t: &Test, arguments: &[&str]) -> Ran {
    let ran = t.kloud(&[arguments, &["-n", &t.namespace]].concat(), "");
    assert!(!format!("{}{}", ran.stdout, ran.stderr).contains(['\u{9b}', '\u{202e}']), "{ran:?}");
    ran
}

/// Waits until the object's first cause has this reason. Gives the path to it, and what `why` prints.
#[track_caller]
fn root(t: &Test, object: &str, reason: &str) -> (String, Ran) {
    let cause = eventually(&format!("the cause {reason} of {object}"), || {
        let cause = json(&run(t, &["why", object, "-o", "json"]).exits(0))["causes"][0].take();
        (cause["reason"] == reason).then_some(cause)
    });
    let name = |key: &Value| key.as_str().unwrap().replace(&format!("/{}/", t.namespace), "/");
    (
        cause["path"].as_array().unwrap().iter().map(name).collect::<Vec<_>>().join(" "),
        run(t, &["why", object]).exits(0),
    )
}

#[test]
fn why_names_the_root_of_each_sort_of_wait() {
    let t = Test::private(&[]);
    let denial =
        json!({"refuse": {"code": "UnauthorizedOperation", "message": format!("No {HOSTILE}"), "status": 403}});
    t.rough("rules", json!([{"action": "CreateSubnet", "contains": "10.0.2.0", "effect": denial}]));
    t.create("{VPC/main: {cidrBlock: 10.0.0.0/16}, RouteTable/a: {vpcName: main}}");
    t.apply(
        "Subnet/typo: {vpcName: mian, cidrBlock: 10.0.1.0/24}
NATGateway/a: {subnetName: typo, connectivityType: private}
Route/a: {routeTableName: a, natGatewayName: a, destinationCidrBlock: 0.0.0.0/0}
Subnet/denied: {vpcName: main, cidrBlock: 10.0.2.0/24}
RouteTableAssociation/denied: {subnetName: denied, routeTableName: a}
RouteTable/borrowed: {vpcName: default/theirs}
Route/borrowed: {routeTableName: borrowed, gatewayId: igw-1, destinationCidrBlock: 0.0.0.0/0}
VPC/old: {cidrBlock: 10.1.0.0/16}
Subnet/held: {vpcName: old, cidrBlock: 10.1.0.0/24}",
    );
    run(&t, &["why", "vpc/main"]).exits(0).says(&["VPC/main is ready: vpc-"]);
    run(&t, &["why", "vpc/mani"]).exits(1).says(&["did you mean main?"]);

    let (path, said) = root(&t, "route/a", "Missing");
    assert_eq!(path, "Route/a NATGateway/a Subnet/typo VPC/mian");
    said.says(&["      └─ VPC/mian", "correct spec.vpcName of Subnet/typo: did you mean main?"]);

    let (path, said) = root(&t, "RouteTableAssociation/denied", "AccessDenied");
    assert_eq!(path, "RouteTableAssociation/denied Subnet/denied");
    said.says(&["CreateSubnet: UnauthorizedOperation: No \\u{9b}2J", "the Subnet function's role"]);

    let (path, said) = root(&t, "route/borrowed", "NotGranted");
    assert_eq!(path, "Route/borrowed RouteTable/borrowed");
    said.says(&["kloud grants"]);

    let interface = t.ec2().create_network_interface().subnet_id(t.ready("Subnet/held").id()).send().done();
    t.delete("VPC/old");
    assert_eq!(root(&t, "vpc/old", "InUse").0, "VPC/old Subnet/held");
    t.delete("Subnet/held");
    let (path, said) = root(&t, "vpc/old", "Blocked");
    assert_eq!(path, "VPC/old Subnet/held");
    said.says(&[interface.network_interface().unwrap().network_interface_id().unwrap()]);

    t.sandbox().kill(Part::Forwarder).unwrap();
    t.apply("InternetGateway/unheard: {}");
    root(&t, "InternetGateway/unheard", "ForwarderDown").1.says(&["Lease", "kloud doctor"]);
}

#[test]
fn a_composites_children_are_shown_as_they_come_and_go_and_lead_back_to_its_pause() {
    let (t, folder) = (Test::new(), tempfile::tempdir().unwrap());
    let path = folder.path().join("set.yaml").display().to_string();
    fs::write(&path, t.expand(&file(&[("MachineSet/a", SET)]))).unwrap();
    let mut command = t.command("kloud");
    let mut apply = command.args(["apply", "-f", &path, "-n", &t.namespace]).stdout(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(apply.stdout.take().unwrap()).lines().map(Result::unwrap);
    assert!(lines.any(|line| line.contains("MachineSet/a") && line.contains("Subnet/late, which does not exist")));
    let objects = json(&run(&t, &["tree", "-o", "json"]).exits(0))["objects"].take();
    assert_eq!(objects[0]["owner"], format!("MachineSet/{}/a", t.namespace));
    let child = objects[0]["object"].as_str().unwrap().replace(&format!("/{}/", t.namespace), "/");
    let (way, said) = root(&t, "machineset/a", "Missing");
    assert_eq!(way, format!("MachineSet/a {child} Subnet/late"));
    said.says(&["in the spec of MachineSet/a"]);

    t.create("{VPC/main: {cidrBlock: 10.0.0.0/16}, Subnet/late: {vpcName: main, cidrBlock: 10.0.1.0/24}}");
    let id = t.ready(&child).id();
    let rest: Vec<_> = lines.collect();
    assert!(apply.wait().unwrap().success());
    assert!(rest.contains(&format!("ready       {child}  {id}")), "{rest:?}");
    run(&t, &["tree", "machineset/a"]).exits(0).says(&[&format!("└─ {child}"), &id]);

    t.annotate("MachineSet/a", names::PAUSED, Some("true"));
    t.until(&child, "paused", |it| it.status.receipt.as_ref().is_some_and(|receipt| receipt.controls.paused));
    t.delete(&child);
    let (way, said) = root(&t, &child, "Paused");
    assert_eq!(way, format!("{child} MachineSet/a"));
    said.says(&["kloudformation.dev/paused-"]);

    t.annotate("MachineSet/a", names::PAUSED, None);
    t.gone(&child);
    t.ready("MachineSet/a");
    run(&t, &["delete", "-f", &path]).exits(0).says(&["deleted     Machine/a-", "1 object deleted"]);
    let instances = t.ec2().describe_instances().instance_ids(id).send().done();
    assert_eq!(instances.reservations()[0].instances()[0].state().unwrap().code(), Some(48), "terminated");
}

#[test]
fn the_tree_follows_changes_and_shows_drift_as_text() {
    let t = Test::new();
    t.apply("Subnet/a: {vpcName: main, cidrBlock: 10.0.1.0/24}");
    let mut command = t.command("kloud");
    let mut watch = command.args(["tree", "--watch", "-n", &t.namespace]).stdout(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(watch.stdout.take().unwrap()).lines().map(Result::unwrap);
    assert!(lines.any(|line| line.starts_with("VPC/main") && line.contains("missing")));
    t.create("VPC/main: {cidrBlock: 10.0.0.0/16, driftPolicy: Report, tags: [{key: Name, value: main}]}");
    let subnet = t.ready("Subnet/a").id();
    assert!(lines.any(|line| line.starts_with("└─ Subnet/a") && line.contains("ready") && line.contains(&subnet)));
    // Its reader has had enough, so it ends at the next change.
    drop(lines);

    t.rough("tag", json!({"resource": t.get("VPC/main").id(), "key": "Name", "value": HOSTILE}));
    t.reconcile("VPC/main");
    t.condition("VPC/main", "Drifted");
    assert!(eventually("the watch to end", || watch.try_wait().unwrap()).success());
    run(&t, &["tree", "subnet/a"]).exits(0).says(&["drifted", "found \\u{9b}2J", "2 objects: 1 drifted, 1 ready"]);
    run(&t, &["why", "vpc/main"]).exits(0).says(&["found \\u{9b}2J"]);
    run(&t, &["tree", "-o", "mermaid"]).exits(0).says(&[
        "flowchart",
        &format!("n0[\"Subnet/a<br>{subnet}<br>ready\"]"),
        "n0 --> n1",
    ]);
}
