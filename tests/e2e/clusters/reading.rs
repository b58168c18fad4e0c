//! `kloud` reads both formats as they are.

use std::{fs, process::Command};

use serde_json::{Value, json};

use super::stage::convert;
use crate::harness::{KLOUD, Ran, kloud};

const HEAD: &str = "apiVersion: eksctl.io/v1alpha5\nkind: ClusterConfig\nmetadata: {name: Shop_1, region: eu-west-1}\n";
pub const PUBLIC_KEY: &str = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAABAgMEBQYHCAkKCwwNDg8QERITFBUWFxgZGhscHR4f";

fn validate(text: &str) -> Ran {
    kloud(&["validate", "-f", "-"], text)
}

#[test]
fn an_eksctl_file_becomes_one_object() {
    let object = convert(&format!(
        "{HEAD}nodeGroups:\n- {{name: a, ami: '', taints: {{k: 'v:NoExecute', l: ':NoSchedule'}}, labels: {{e: ''}}}}"
    ))
    .remove(0);
    let taints =
        json!([{"key": "k", "value": "v", "effect": "NoExecute"}, {"key": "l", "value": "", "effect": "NoSchedule"}]);
    let group = json!({"name": "a", "taints": taints, "labels": {"e": ""}});
    assert_eq!(object["metadata"]["name"], "shop-1");
    assert_eq!(object["spec"], json!({"region": "eu-west-1", "metadata": {"name": "Shop_1"}, "nodeGroups": [group]}));
}

#[test]
fn mistakes_are_named_with_their_line() {
    for (fields, said) in [
        (
            "nodeGroups:\n- name: a\n  instanceTyp: x",
            ":6: ClusterConfig/shop-1: spec.nodeGroups[0].instanceTyp: unknown field: did you mean instanceType?",
        ),
        (
            "nodeGroups:\n- name: a\n  spot: true",
            ":6: ClusterConfig/shop-1: spec.nodeGroups[0].spot: is only for managedNodeGroups",
        ),
        ("nodeGroups: [{name: a, desiredCapacity: 5, maxSize: 3}]", "desiredCapacity: is not between"),
        ("nodeGroups: [{name: a, labels: {x: 'y --evil'}}]", "labels.x: has a value that Kubernetes does not take"),
        ("nodeGroups: [{name: a}]\nmanagedNodeGroups: [{name: a}]", "managedNodeGroups[0].name: is given twice"),
        (
            "iam: {withOIDC: true, serviceAccounts: [{metadata: {name: '*'}, attachPolicyARNs: [x]}]}",
            "does not name a Kubernetes",
        ),
        ("gitops: {flux: {gitProvider: --help}}", "gitops.flux.gitProvider"),
        ("outpost: {controlPlaneOutpostARN: x}", "outpost: Outposts are not supported"),
    ] {
        validate(&format!("{HEAD}{fields}")).exits(1).says(&[said]);
    }
    let old = format!(
        "{}nodeGroups: [{{name: a, amiFamily: Ubuntu2004, version: 1.30}}]",
        HEAD.replace('}', ", version: 1.31}")
    );
    validate(&old).exits(0).says(&["amiFamily: Ubuntu2004 is retired"]);
    validate(&HEAD.replace('}', ", version: 1.20}")).exits(0).says(&["metadata.version: EKS has retired 1.20"]);
}

#[test]
fn a_public_key_is_read_from_its_file_and_no_other_file_is() {
    let home = tempfile::tempdir().unwrap();
    fs::create_dir(home.path().join(".ssh")).unwrap();
    fs::write(home.path().join("secret"), "-----BEGIN OPENSSH PRIVATE KEY-----\nhidden\n").unwrap();
    let read = |ssh: &str| {
        let file = home.path().join("cluster.yaml");
        fs::write(&file, format!("{HEAD}nodeGroups: [{{name: a, ssh: {ssh}}}]")).unwrap();
        Ran::of(
            Command::new(&*KLOUD).env_clear().env("HOME", home.path()).args(["convert", "-o", "json", "-f"]).arg(file),
            "",
        )
    };
    read("{allow: true}").exits(1).says(&["nodeGroups[0].ssh.publicKeyPath: cannot read", ".ssh/id_rsa.pub"]);
    let refused =
        read("{publicKeyPath: secret}").exits(1).says(&["publicKeyPath", "is not one RSA or Ed25519 public key"]);
    assert!(!format!("{refused:?}").contains("hidden"));
    fs::write(home.path().join(".ssh/id_rsa.pub"), format!("{PUBLIC_KEY}\n")).unwrap();
    for ssh in ["{allow: true}", "{publicKeyPath: .ssh/id_rsa.pub}"] {
        let list: Value = serde_json::from_str(&read(ssh).exits(0).stdout).unwrap();
        assert_eq!(list["items"][0]["spec"]["nodeGroups"][0]["ssh"]["publicKey"], PUBLIC_KEY);
    }
}

#[test]
fn a_crossplane_file_names_its_own_parameters() {
    let text = include_str!("../../fixtures/formats/eks-composite.yaml");
    assert_eq!(convert(text)[0]["spec"]["region"], "us-west-2");
    validate(&text.replace("10.0.3.0/24", "10.0.2.128/25"))
        .exits(1)
        .says(&["parameters.subnet2-private-cidrBlock: overlaps 10.0.2.0/24"]);
    validate(&text.replace("workers-size", "worker-size")).exits(1).says(&["did you mean workers-size?"]);
}
