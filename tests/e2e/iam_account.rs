//! IAM as tests write and read it, behind the functions' back.

use std::collections::BTreeMap;

use aws_sdk_iam::{error::ProvideErrorMetadata, types::Tag};
use percent_encoding::percent_decode_str;
use serde_json::{Value, json};

use crate::harness::{ACCOUNT, Blocking, Test, eventually};

pub const READ_ONLY: &str = "arn:aws:iam::aws:policy/ReadOnlyAccess";

pub fn trusting(service: &str) -> String {
    let principal = json!({"Service": [format!("{service}.amazonaws.com")]});
    document(&json!({"Effect": "Allow", "Principal": principal, "Action": "sts:AssumeRole"}))
}

pub fn allowing(action: &str) -> String {
    document(&json!({"Effect": "Allow", "Action": [action], "Resource": "*"}))
}

pub fn document(statement: &Value) -> String {
    json!({"Version": "2012-10-17", "Statement": [statement]}).to_string()
}

/// Makes `${trustsEc2}`, `${trustsLambda}`, `${getsObjects}` and `${putsObjects}` stand for documents, quoted for YAML.
pub fn define_documents(t: &Test) {
    for (name, document) in [
        ("trustsEc2", trusting("ec2")),
        ("trustsLambda", trusting("lambda")),
        ("getsObjects", allowing("s3:GetObject")),
        ("putsObjects", allowing("s3:PutObject")),
    ] {
        t.define(name, &format!("'{document}'"));
    }
}

pub fn with_documents(t: Test) -> Test {
    define_documents(&t);
    t
}

pub fn role_arn(name: &str) -> String {
    format!("arn:aws:iam::{ACCOUNT}:role/{name}")
}

/// Returns the role's name.
pub fn foreign_role(t: &Test, suffix: &str) -> String {
    t.iam().create_role().role_name(t.name(suffix)).assume_role_policy_document(trusting("ec2")).send().done();
    t.name(suffix)
}

/// Returns the policy's ARN.
pub fn foreign_policy(t: &Test, suffix: &str) -> String {
    let request = t.iam().create_policy().policy_name(t.name(suffix)).path("/theirs/");
    request.policy_document(allowing("sqs:ListQueues")).send().done().policy.unwrap().arn.unwrap()
}

pub fn put_inline(t: &Test, role: &str, name: &str, action: &str) {
    t.iam().put_role_policy().role_name(role).policy_name(name).policy_document(allowing(action)).send().done();
}

pub fn trust(t: &Test, role: &str, service: &str) {
    t.iam().update_assume_role_policy().role_name(role).policy_document(trusting(service)).send().done();
}

pub fn describe(t: &Test, role: &str, description: &str) {
    t.iam().update_role_description().role_name(role).description(description).send().done();
}

pub fn put_version(t: &Test, arn: &str, action: &str) {
    t.iam()
        .create_policy_version()
        .policy_arn(arn)
        .policy_document(allowing(action))
        .set_as_default(true)
        .send()
        .done();
}

pub fn attach(t: &Test, role: &str, arn: &str) {
    t.iam().attach_role_policy().role_name(role).policy_arn(arn).send().done();
}

pub fn detach(t: &Test, role: &str, arn: &str) {
    t.iam().detach_role_policy().role_name(role).policy_arn(arn).send().done();
}

/// Puts this role in a profile, or none, in place of the one that it has.
pub fn set_role_of(t: &Test, profile: &str, role: Option<&str>) {
    if let Some(old) = role_of(t, profile) {
        t.iam().remove_role_from_instance_profile().instance_profile_name(profile).role_name(old).send().done();
    }
    if let Some(new) = role {
        t.iam().add_role_to_instance_profile().instance_profile_name(profile).role_name(new).send().done();
    }
}

/// As the console does it: first all that holds the role back. Another test's sweep may put some of that back.
pub fn destroy_role(t: &Test, role: &str) {
    eventually("the role to be deleted", || {
        for profile in t.iam().list_instance_profiles_for_role().role_name(role).send().done().instance_profiles {
            set_role_of(t, &profile.instance_profile_name, None);
        }
        for arn in attached(t, role) {
            detach(t, role, &arn);
        }
        for name in inline(t, role).keys() {
            t.iam().delete_role_policy().role_name(role).policy_name(name).send().done();
        }
        t.iam().delete_role().role_name(role).send().wait().ok()
    });
}

pub fn tag(key: &str, value: &str) -> Tag {
    Tag::builder().key(key).value(value).build().unwrap()
}

pub fn role(t: &Test, name: &str) -> Option<Value> {
    let role = existing(t.iam().get_role().role_name(name).send().wait())?.role.unwrap();
    Some(json!({
        "roleName": role.role_name,
        "path": role.path,
        "description": role.description().unwrap_or_default(),
        "maxSessionDuration": role.max_session_duration,
        "permissionsBoundary": role.permissions_boundary().and_then(|boundary| boundary.permissions_boundary_arn()),
        "trusts": statement(role.assume_role_policy_document().unwrap())["Principal"]["Service"],
        "inline": inline(t, name),
        "attached": attached(t, name),
        "tags": tags(role.tags()),
    }))
}

pub fn policy(t: &Test, arn: &str) -> Option<Value> {
    let policy = existing(t.iam().get_policy().policy_arn(arn).send().wait())?.policy.unwrap();
    let version = t.iam().get_policy_version().policy_arn(arn).set_version_id(policy.default_version_id.clone());
    let versions = t.iam().list_policy_versions().policy_arn(arn).send().done().versions.unwrap();
    Some(json!({
        "policyName": policy.policy_name,
        "path": policy.path,
        "description": policy.description,
        "allows": statement(version.send().done().policy_version.unwrap().document().unwrap())["Action"],
        "versions": versions.iter().map(|version| version.version_id()).collect::<Value>(),
        "tags": tags(policy.tags()),
    }))
}

pub fn profile(t: &Test, name: &str) -> Option<Value> {
    let profile =
        existing(t.iam().get_instance_profile().instance_profile_name(name).send().wait())?.instance_profile?;
    let role = profile.roles.first().map(|role| &role.role_name);
    Some(
        json!({"name": profile.instance_profile_name, "path": profile.path, "role": role, "tags": tags(profile.tags())}),
    )
}

pub fn role_of(t: &Test, name: &str) -> Option<String> {
    profile(t, name)?["role"].as_str().map(String::from)
}

pub fn attached(t: &Test, role: &str) -> Vec<String> {
    let policies = t.iam().list_attached_role_policies().role_name(role).send().done().attached_policies;
    policies.into_iter().flatten().map(|policy| policy.policy_arn.unwrap()).collect()
}

/// The action that each inline policy allows.
fn inline(t: &Test, role: &str) -> BTreeMap<String, Value> {
    let read = |name: String| {
        let policy = t.iam().get_role_policy().role_name(role).policy_name(&name).send().done();
        (name, statement(&policy.policy_document)["Action"].clone())
    };
    t.iam().list_role_policies().role_name(role).send().done().policy_names.into_iter().map(read).collect()
}

fn statement(encoded: &str) -> Value {
    serde_json::from_str::<Value>(&percent_decode_str(encoded).decode_utf8_lossy()).unwrap()["Statement"][0].take()
}

fn tags(list: &[Tag]) -> Value {
    list.iter().map(|tag| (tag.key(), tag.value())).collect()
}

fn existing<T>(reply: Result<T, impl ProvideErrorMetadata>) -> Option<T> {
    reply.map_err(|error| assert_eq!(error.code(), Some("NoSuchEntity"))).ok()
}
