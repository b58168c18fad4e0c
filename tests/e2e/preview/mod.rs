//! `kloud plan` and `kloud import`.

mod import;
mod plan;
mod property;
mod rights;
mod speed;
mod tap;

use kloudformation_protocol::names;
use serde_json::{Value, json};

use crate::harness::{Ran, Test, yaml};

/// From a map of `Kind/name` to spec.
fn manifest(objects: &Value) -> String {
    let whole = |(object, spec): (&String, &Value)| {
        let (kind, name) = object.split_once('/').unwrap();
        json!({"apiVersion": names::API_VERSION, "kind": kind, "metadata": {"name": name}, "spec": spec})
    };
    objects.as_object().unwrap().iter().map(|object| format!("---\n{}\n", whole(object))).collect::<Vec<_>>().concat()
}

fn file(t: &Test, objects: &str) -> String {
    manifest(&yaml(&t.expand(objects)))
}

fn on(t: &Test, command: &[&str], file: &str) -> Ran {
    t.kloud(&[command, &["-f", "-", "-n", &t.namespace]].concat(), file)
}

/// The changes, which the exit code must agree with.
#[track_caller]
fn changes(t: &Test, options: &[&str], file: &str) -> Vec<Value> {
    let ran = on(t, &[&["plan", "-o", "json"], options].concat(), file);
    let plan: Value = serde_json::from_str(&ran.stdout).unwrap_or_else(|_| panic!("{ran:?}"));
    let changes = plan["changes"].as_array().unwrap().clone();
    ran.exits(if changes.is_empty() { 0 } else { 3 });
    changes
}

fn name(change: &Value) -> String {
    format!("{}/{}", change["kind"].as_str().unwrap(), change["name"].as_str().unwrap())
}

#[track_caller]
fn assert_empty_plan(t: &Test, file: &str) {
    on(t, &["plan"], file).exits(0).says(&["No changes"]);
}
