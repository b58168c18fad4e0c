//! Argo CD's health check, in the Lua version that Argo CD has, on statuses that the stack wrote.

use std::fs;

use kloudformation_protocol::names;
use serde_json::{Value, json};

use super::VPC;
use crate::{
    ec2::account,
    harness::{Ran, Test, repository, yaml},
};

const EVALUATE: &str = r#"
import json, sys, lupa.lua51
check, object = json.load(sys.stdin)
lua = lupa.lua51.LuaRuntime()
lua.globals().obj = lua.table_from(object, recursive=True)
print("{status} {message}".format(**lua.execute(check)))"#;

#[test]
#[ignore = "needs Python with lupa: .ci/slow gitops"]
fn argo_cds_check_tells_each_state() {
    let t = Test::new();
    let settings = yaml(&fs::read_to_string(repository().join("infra/gitops/argocd-health.yaml")).unwrap());
    let checks = yaml(settings["data"]["resource.customizations"].as_str().unwrap());
    let expect = |object: &Value, health: &str| {
        let input = json!([checks["kloudformation.dev/*"]["health.lua"], object]).to_string();
        let found = Ran::of(t.command("python3").args(["-c", EVALUATE]), &input).exits(0).stdout;
        assert!(found.starts_with(health), "expected {health} and found {found} for {object}");
    };

    t.create(VPC);
    let mut ready = json!(t.get("VPC/main").raw);
    expect(&ready, "Healthy");
    ready["metadata"]["generation"] = 2.into();
    expect(&ready, "Progressing");
    expect(&json!({"metadata": {"generation": 1}}), "Progressing");

    t.apply("{Subnet/waiting: {vpcName: none, cidrBlock: 10.0.1.0/24}, Subnet/outside: {vpcName: main, cidrBlock: 10.9.0.0/24}}");
    expect(&json!(t.condition("Subnet/waiting", "Reconciling").raw), "Progressing");
    expect(&json!(t.condition("Subnet/outside", "Stalled").raw), "Degraded");

    t.patch("VPC/main", "{driftPolicy: Report, tags: [{key: team, value: ours}]}");
    account::retag(&t, &t.ready("VPC/main").id());
    let drifted = t.reconcile("VPC/main");
    expect(&json!(drifted.raw), &format!("Healthy {}", drifted.status.condition("Drifted").unwrap().reason));

    t.annotate("VPC/main", names::PAUSED, Some("true"));
    t.patch("VPC/main", "enableDnsHostnames: true");
    expect(&json!(t.reason("VPC/main", "Paused").raw), "Suspended");
}
