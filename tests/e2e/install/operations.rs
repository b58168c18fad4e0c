//! Pauses, grants and metrics.

use std::process::Command;

use aws_sdk_ec2::types::Tag;
use serde_json::Value;

use super::VPC;
use crate::harness::{Blocking, KLOUD, Part, Ran, Test, eventually, yaml};

const TAGGED: &str = "VPC/main: {cidrBlock: 10.0.0.0/16, tags: [{key: team, value: ours}]}";

/// Changes the VPC behind the stack's back while a pause holds, and has it repaired by the resume.
fn pause_and_resume(t: &Test, scope: &str) {
    let id = t.get("VPC/main").id();
    t.operate(&format!("pause {scope}"), "").exits(0).says(&["Paused"]);
    t.ec2().create_tags().resources(&id).tags(Tag::builder().key("team").value("theirs").build()).send().done();
    t.assert_no_writes(|| {
        // A sweep passes over a record that the pause has just woken.
        eventually("the drift to show", || {
            t.sweep_kind("VPC");
            t.get("VPC/main").is("Drifted").then_some(())
        });
        t.reconcile("VPC/main");
    });
    t.operate(&format!("resume {scope}"), "").exits(0).says(&["Resumed"]);
    t.until("VPC/main", "repaired", |it| it.is("Ready") && !it.is("Drifted"));
    let tags = t.ec2().describe_vpcs().vpc_ids(id).send().done().vpcs()[0].tags().to_vec();
    assert!(tags.iter().any(|tag| tag.value() == Some("ours")), "{tags:?}");
}

#[test]
fn a_pause_stops_repairs_and_leaves_drift_reported() {
    let t = Test::new();
    t.create(TAGGED);
    t.operate("pause -n ${ns} kvpc/mian", "").exits(1).says(&["has no object"]);
    t.operate("pause vpc/main", "").exits(2).says(&["--namespace"]);
    pause_and_resume(&t, "-n ${ns} kvpc/main");
    pause_and_resume(&t, "-n ${ns}");
    t.operate("resume -n ${ns}", "").exits(0).says(&["There was no pause"]);
}

#[test]
fn the_forwarder_answers_probes_and_counts_its_work() {
    let t = Test::new();
    t.create(VPC);
    assert_eq!((t.monitor("healthz"), t.monitor("readyz")), (String::new(), String::new()));
    let value = |series: &str| {
        let text = t.monitor("metrics");
        text.lines().find_map(|line| line.strip_prefix(&format!("kloudformation_{series} "))?.parse::<u32>().ok())
    };
    eventually("a ready VPC to be counted", || {
        value(r#"objects{kind="VPC",state="ready"}"#).filter(|count| *count > 0)
    });
    assert_eq!(value("leading"), Some(1));
    assert!(value(r#"messages_total{kind="VPC",outcome="sent"}"#) > Some(0));
    assert!(value(r#"reports_total{kind="VPC"}"#) > Some(0));
}

#[test]
#[ignore = "needs a stack of its own"]
fn grants_and_the_emergency_stop_need_no_cluster() {
    let t = Test::private(&[]);
    t.create(TAGGED);
    let set = |more: &str, file: &str| t.operate(&format!("grants set -f - {more}"), file);
    let everything = t.operate("grants", "").exits(0).stdout;
    set("--dry-run", &everything).exits(0).says(&["already"]);
    set("--yes", "namespaces:\n  a:\n    role: admin").exits(1).says(&["<stdin>:3: namespaces.a.role"]);
    set("--dry-run", "namespaces: {other: {}}").exits(3).says(&["- * (its objects stall", "+ other"]);
    set("", "namespaces: {other: {}}").exits(1).says(&["--yes"]);
    assert_eq!(t.operate("grants", "").stdout, everything);
    t.assert_no_writes(|| {
        set("--yes", "namespaces: {other: {}}").exits(0);
        t.condition("VPC/main", "Stalled").assert_says(&["has no grant"]);
    });
    t.operate("pause -n ${ns}", "").exits(1).says(&["has no grant"]);
    set("--yes", "namespaces:\n  ${ns}: {}").exits(0);
    t.ready("VPC/main");
    assert!(yaml(&t.operate("grants template", "").exits(0).stdout)["Parameters"]["ExternalId"].is_object());

    pause_and_resume(&t, "");
    t.sandbox().kill(Part::ApiServer).unwrap();
    t.operate("pause", "").exits(0);
    t.operate("pause -n ${ns}", "").exits(0);
    t.operate("resume -n ${ns}", "").exits(0).says(&["still paused: the stack"]);
    assert_eq!(t.operate("pause --list", "").exits(0).stdout, "the stack\n");
    let shown: Value = serde_json::from_str(&t.operate("grants -o json", "").exits(0).stdout).unwrap();
    assert!(shown["namespaces"][&t.namespace].is_object());
}

#[test]
#[ignore = "starts a sandbox from the command line"]
fn a_sandbox_starts_with_the_grants_in_a_file() {
    let folder = tempfile::tempdir().unwrap();
    let script = r#"trap '"$KLOUD" dev down' EXIT
        echo 'namespaces: {a: {role: admin}}' | "$KLOUD" dev up --grants - || echo refused
        echo 'namespaces: {a: {regions: [eu-*]}}' | "$KLOUD" dev up --grants - --parameter WithEks=false
        . .kloud/env
        "$KLOUD" grants"#;
    let mut shell = Command::new("/bin/sh");
    shell.args(["-ec", script]).current_dir(&folder).env("KLOUD", &*KLOUD).env("AWS_EC2_METADATA_DISABLED", "true");
    let ran = Ran::of(&mut shell, "").exits(0).says(&["<stdin>:1: namespaces.a.role", "refused", "eu-*"]);
    assert!(!ran.stdout.contains("boundary"), "{}", ran.stdout);
}
