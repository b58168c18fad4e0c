//! What a plan needs, what it calls, and what it says of the rights that are missing.

use std::fs;

use serde_json::json;

use super::{file, on, tap::Tap};
use crate::harness::{Ran, Test, yaml};

const NETWORK: &str = "VPC/main: {cidrBlock: 10.0.0.0/16, tags: [{key: Name, value: old}]}\n";
const SUBNETS: usize = 6;

fn network(t: &Test) -> String {
    let subnet = |index| format!("Subnet/s{index}: {{vpcName: main, cidrBlock: 10.0.{index}.0/24}}\n");
    file(t, &(0..SUBNETS).map(subnet).fold(NETWORK.to_owned(), |all, one| all + &one))
}

/// A kubeconfig of someone who may only read our objects in the namespace.
fn reader(t: &Test) -> tempfile::NamedTempFile {
    let resources = "--resource=vpcs.kloudformation.dev,subnets.kloudformation.dev";
    t.kubectl(&["create", "role", "reader", "--verb=get,list", resources], "").exits(0);
    t.kubectl(&["create", "rolebinding", "reader", "--role=reader", "--user=reader"], "").exits(0);
    let mut config = yaml(&fs::read_to_string(&t.env()["KUBECONFIG"]).unwrap());
    config["users"][0]["user"]["as"] = json!("reader");
    let saved = tempfile::NamedTempFile::new().unwrap();
    fs::write(&saved, config.to_string()).unwrap();
    saved
}

#[test]
fn a_plan_makes_a_few_reads_and_nothing_else_and_says_when_one_is_denied() {
    let t = &Test::new();
    let (network, reader) = (network(t), reader(t));
    on(t, &["apply"], &network).exits(0);
    let plan = |tap: &Tap, options: &[&str], file: &str| {
        let mut command = tap.around(t);
        Ran::of(
            command.env("KUBECONFIG", reader.path()).args(["plan", "-f", "-", "-n", &t.namespace]).args(options),
            file,
        )
    };
    let tap = Tap::default();
    plan(&tap, &[], &network).exits(0).says(&["No changes: 7 unchanged"]);
    let expected = [
        ("BatchGetItem", 1),
        ("DescribeSubnets", 1),
        ("DescribeVpcAttribute", 2),
        ("DescribeVpcs", 1),
        ("GetCallerIdentity", 1),
        ("GetQueueUrl", 1),
        ("ListQueueTags", 1),
    ];
    assert_eq!(tap.take(), expected.map(|(action, count)| (action.to_owned(), count)).into());

    let edited = network.replace("old", "new") + &file(t, "Subnet/more: {vpcName: main, cidrBlock: 10.0.9.0/24}");
    plan(&tap, &[], &edited).exits(3).says(&["tags.Name: old -> new", "create Subnet/more", "admission was not asked"]);
    plan(&tap, &["--delete"], &network).exits(3).says(&["7 to delete"]);
    let reads = ["BatchGetItem", "Describe", "Get", "List", "Query"];
    let calls = tap.take();
    assert!(calls.keys().all(|action| reads.iter().any(|read| action.starts_with(read))), "{calls:?}");

    let denial = "<Response><Errors><Error><Code>UnauthorizedOperation</Code></Error></Errors></Response>";
    let blind = Tap::answering("DescribeNetworkInterfaces", 403, denial);
    plan(&blind, &["--delete"], &network).exits(1).says(&["unknown Subnet/s0", "DescribeNetworkInterfaces"]);
}

#[test]
fn a_plan_refuses_what_the_grant_lacks_as_the_apply_would() {
    let t = &Test::new();
    t.grant("{}");
    let objects = file(
        t,
        "{VPC/far: {cidrBlock: 10.0.0.0/16, region: eu-west-1}, VPC/near: {cidrBlock: 10.0.0.0/16},
          VPC/taken: {adopt: vpc-0123456789abcdef0}, RouteTable/borrowed: {vpcName: default/theirs},
          Subnet/by-id: {vpcId: vpc-0123456789abcdef0, cidrBlock: 10.0.0.0/24}}",
    );
    let planned = crate::cli_apply::json(&on(t, &["plan", "-o", "json"], &objects).exits(1));
    assert_eq!(planned["summary"], json!({"create": 1, "refused": 4}));
    t.apply(&objects);
    for change in planned["changes"].as_array().unwrap().iter().filter(|change| change["action"] == "refused") {
        assert_eq!(t.reason(&super::name(change), "NotGranted").message(), change["obstacle"]["message"]);
    }
}
