//! The SAM template of the stack, and the template of a member account.

mod access;
mod boundary;
mod drift;
mod facts;
mod forwarder;
mod kind_policy;
mod member;
mod monitoring;
mod parameters;
mod statements;
mod storage;

use std::collections::BTreeSet;

use kloudformation_engine::Shape;
use kloudformation_lambda::{DRIFT_HANDLER, registry::KINDS};
use serde_json::{Value, json};

const STACK: &str = "${AWS::StackName}";
/// It starts each function's name, of which Lambda allows 64 characters.
const LONGEST_STACK_NAME: usize = 31;
const LOG_GROUP: &str = "/aws/lambda/${AWS::StackName}";
const STATUS_QUEUE: &str = "StatusQueue";
const DEAD_LETTER_QUEUE: &str = "DeadLetterQueue";

struct Kind {
    family: &'static str,
    shape: Shape,
}

impl Kind {
    /// Whether its objects come in such numbers, each with calls that write, that it needs a cap by default.
    fn is_busy(&self) -> bool {
        self.family != "eks" && self.shape.actions.iter().any(|action| !facts::only_reads(action))
    }
}

fn kinds() -> Vec<Kind> {
    KINDS.iter().map(|kind| Kind { family: kind.family, shape: (kind.shape)() }).collect()
}

fn families(kinds: &[Kind]) -> BTreeSet<&'static str> {
    kinds.iter().map(|kind| kind.family).collect()
}

pub fn member() -> Value {
    member::template(&kinds())
}

/// `code` is where the functions' binary is: a path from the template, or an S3 URI.
pub fn template(code: &str) -> Value {
    let kinds = &kinds();
    let drift = function(DRIFT_HANDLER, "Starts sweeps and routes AWS's events", code, &drift::events(kinds));
    let shared = json!({
        "Boundary": boundary::policy(),
        "FunctionPolicy": access::function_policy(kinds),
        "MembersBusPolicy": drift::bus_policy(),
        role_id(DRIFT_HANDLER): access::drift_role(kinds),
        function_id(DRIFT_HANDLER): drift,
    });
    let mut resources = merge([shared, storage::resources(), forwarder::resources(kinds), monitoring::resources()]);
    for kind in kinds {
        let (name, deployed) = (kind.shape.kind, parameters::family_condition(kind.family));
        resources[queue_id(name)] = only_if(&deployed, storage::kind_queue(name));
        resources[role_id(name)] = only_if(&deployed, access::kind_role(&kind.shape));
        resources[function_id(name)] = only_if(&deployed, kind_function(kind, code));
    }
    json!({
        "AWSTemplateFormatVersion": "2010-09-09",
        "Transform": "AWS::Serverless-2016-10-31",
        "Description": "Kloudformation: turns one cluster's objects into AWS resources",
        "Parameters": parameters::parameters(kinds),
        "Rules": parameters::rules(kinds),
        "Conditions": parameters::conditions(kinds),
        "Globals": {"Function": function_settings(kinds)},
        "Resources": resources,
        "Outputs": outputs(kinds),
    })
}

fn outputs(kinds: &[Kind]) -> Value {
    let output = |description: &str, value: Value| json!({"Description": description, "Value": value});
    json!({
        "Version": output("The release that made this template", env!("CARGO_PKG_VERSION").into()),
        "Families": output("The deployed families of kinds", parameters::deployed_families(kinds)),
        "ForwarderPolicyArn": output("The forwarder's rights", json!({"Ref": "ForwarderPolicy"})),
        "ForwarderRoleArn": only_if("HasForwarderRole", output("The forwarder's role", arn("ForwarderRole"))),
        "ForwarderUserName": only_if("UsesKeys", output("Give the forwarder a key of this user", json!({"Ref": "ForwarderUser"}))),
        "StatusQueueUrl": output("Where the forwarder reads statuses", json!({"Ref": STATUS_QUEUE})),
        "DeadLetterQueueUrl": output("Messages that could not be handled", json!({"Ref": DEAD_LETTER_QUEUE})),
        "KeyArn": output("The key that seals secrets", arn("Key")),
        "BoundaryArn": output("The default boundary of the roles that objects make", json!({"Ref": "Boundary"})),
    })
}

fn function_settings(kinds: &[Kind]) -> Value {
    json!({
        "Runtime": "provided.al2023",
        "Architectures": [{"Ref": "Architecture"}],
        "MemorySize": 256,
        "Timeout": {"Ref": "FunctionTimeout"},
        // Functions wake each other and themselves by message, and Lambda would cut that chain after 16 hops.
        "RecursiveLoop": "Allow",
        "LoggingConfig": {"LogGroup": {"Ref": "Logs"}},
        "Environment": {"Variables": {
            "KLOUD_STACK": {"Ref": "AWS::StackName"},
            "KLOUD_CLUSTER": {"Ref": "ClusterId"},
            "KLOUD_ACCOUNT": {"Ref": "AWS::AccountId"},
            "KLOUD_PARTITION": {"Ref": "AWS::Partition"},
            "KLOUD_FAMILIES": parameters::deployed_families(kinds),
            "KLOUD_STATUS_QUEUE": {"Ref": STATUS_QUEUE},
            "KLOUD_RATE_SHARE": {"Ref": "RateShare"},
            "KLOUD_FUNCTION_TIMEOUT": {"Ref": "FunctionTimeout"},
        }},
    })
}

fn kind_function(kind: &Kind, code: &str) -> Value {
    // Not reserved concurrency, of which a new account has none to give.
    let cap = json!({"MaximumConcurrency": {"Ref": "Concurrency"}});
    let cap = if kind.is_busy() { cap } else { json!({"Fn::If": ["CapsAllKinds", cap, {"Ref": "AWS::NoValue"}]}) };
    let name = kind.shape.kind;
    let mapping = json!({
        "Queue": arn(&queue_id(name)),
        "BatchSize": 10,
        "FunctionResponseTypes": ["ReportBatchItemFailures"],
        "ScalingConfig": cap,
    });
    function(
        name,
        &format!("Manages {name} objects"),
        code,
        &json!({"Messages": {"Type": "SQS", "Properties": mapping}}),
    )
}

fn function(handler: &str, description: &str, code: &str, events: &Value) -> Value {
    let properties = json!({
        "FunctionName": sub(&format!("{STACK}-{handler}")),
        "Description": description,
        "CodeUri": code,
        "Handler": handler,
        "Role": arn(&role_id(handler)),
        "Events": events,
    });
    resource("AWS::Serverless::Function", &properties)
}

fn queue_id(kind: &str) -> String {
    format!("{kind}Queue")
}

fn role_id(handler: &str) -> String {
    format!("{handler}FunctionRole")
}

fn function_id(handler: &str) -> String {
    format!("{handler}Function")
}

fn resource(of_type: &str, properties: &Value) -> Value {
    json!({"Type": of_type, "Properties": properties})
}

fn only_if(condition: &str, mut part: Value) -> Value {
    part["Condition"] = condition.into();
    part
}

/// It outlives the stack, unless the stack's creation fails.
fn retained(mut resource: Value) -> Value {
    resource["DeletionPolicy"] = "RetainExceptOnCreate".into();
    resource["UpdateReplacePolicy"] = "Retain".into();
    resource
}

/// The members of these objects. Of two with one name, the later stays.
fn merge<const N: usize>(objects: [Value; N]) -> Value {
    let members = |mut object: Value| object.as_object_mut().map(std::mem::take);
    objects.into_iter().filter_map(members).flatten().collect()
}

fn sub(text: &str) -> Value {
    if text.contains("${") { json!({"Fn::Sub": text}) } else { text.into() }
}

fn arn(logical_id: &str) -> Value {
    json!({"Fn::GetAtt": [logical_id, "Arn"]})
}

#[cfg(test)]
mod tests {
    use super::{
        statements::{LARGEST_MANAGED_POLICY, deployed_length},
        *,
    };

    const LARGEST_INLINE_POLICIES: usize = 10_240;

    #[test]
    fn both_templates_are_within_the_limits_of_iam_and_cloudformation() {
        for template in [template("code"), member()] {
            let resources = template["Resources"].as_object().unwrap();
            // SAM adds a mapping for a queue, and a rule and a permission for any other event.
            let events = resources.values().filter_map(|one| one["Properties"]["Events"].as_object()).flatten().count();
            assert!(resources.len() + 2 * events <= 500);
            assert!(template.to_string().len() <= 1_000_000);
            for (id, resource) in resources {
                let properties = &resource["Properties"];
                assert!(deployed_length(&properties["PolicyDocument"]) <= LARGEST_MANAGED_POLICY, "{id}");
                assert!(deployed_length(&properties["Policies"]) <= LARGEST_INLINE_POLICIES, "{id}");
                assert!(properties["ManagedPolicyArns"].as_array().map_or(0, Vec::len) <= 10, "{id}");
            }
        }
    }

    #[test]
    fn every_name_fits_after_the_longest_stack_name() {
        for kind in kinds() {
            assert!(LONGEST_STACK_NAME + "-".len() + kind.shape.kind.len() <= 64, "{}", kind.shape.kind);
        }
        for rule in drift::patterns(&kinds()).keys() {
            assert!(LONGEST_STACK_NAME + "-forward-".len() + rule.len() <= 64, "{rule}");
        }
    }
}
