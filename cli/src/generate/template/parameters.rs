//! What the stack's owner chooses, and the conditions that follow from it.

use serde_json::{Value, json};

use super::{Kind, families, merge, sub};

/// A list with commas, perhaps empty.
pub const ARNS: &str = "(arn:[^, ]+(,arn:[^, ]+)*)?";
/// The families whose kinds the others refer to and render.
const BASIC_FAMILIES: [&str; 2] = ["ec2", "iam"];

pub fn parameters(kinds: &[Kind]) -> Value {
    let mut own = json!({
        "ClusterId": {
            "Type": "String",
            "Description": "The one cluster that this stack serves: the UID of its kube-system namespace",
            "AllowedPattern": "[0-9A-Za-z-]{1,64}",
            "ConstraintDescription": "must be what `kubectl get namespace kube-system -o jsonpath={.metadata.uid}` prints",
        },
        "Architecture": choice("What the function binary was built for", &["x86_64", "arm64"]),
        "FunctionTimeout": number("Seconds that one invocation may take", 60, 3, 900),
        "VisibilityTimeout": number("Seconds until a failed invocation's messages return; at least FunctionTimeout", 360, 3, 43_200),
        "Concurrency": number("Invocations at once, for each capped kind", 5, 2, 1000),
        "RateShare": number("Percent of EC2's default rate limits that creates and deletes keep to. With 0 they slow down only when throttled", 90, 0, 100_000),
        "CappedKinds": choice("Whether composites and the eks family are capped too. A cap keeps more pollers running, which costs", &["busy", "all"]),
        "DriftSchedule": {
            "Type": "String",
            "Description": "When every resource is checked for drift",
            "Default": "rate(5 minutes)",
            "AllowedPattern": r"(rate|cron)\(.+\)",
        },
        "ForwarderIdentity": choice("How the forwarder gets its rights. With none, attach ForwarderPolicyArn yourself", &["none", "irsa", "pod-identity", "keys"]),
        "ForwarderOidcIssuer": text("For irsa: the cluster's OIDC issuer, without https://", r"([\w.-]+(/[\w./-]+)?)?"),
        "ForwarderEksCluster": text("For pod-identity: the name of the EKS cluster, in this account and region", r"[\w-]*"),
        "OtherMemberRoles": text("ARN patterns, with commas, of roles that grants may name besides the member template's", ARNS),
        "MemberAccounts": text("IDs, with commas, of the accounts that may forward their events", "([0-9]{12}(,[0-9]{12})*)?"),
        "LogRetentionDays": {
            "Type": "Number",
            "Description": "How long the functions' logs are kept",
            "Default": 30,
            "AllowedValues": [1, 3, 5, 7, 14, 30, 60, 90, 120, 150, 180, 365, 400, 545, 731, 1096, 1827, 3653],
        },
        "AlarmTopicArn": text("An SNS topic that hears of each alarm and its end", "(arn:[a-z-]+:sns:.+)?"),
        "SweepAlarmSeconds": {
            "Type": "Number",
            "Description": "How long without a sweep raises an alarm; longer than DriftSchedule's interval",
            "Default": 3600,
            "AllowedValues": [900, 1800, 3600, 10_800, 21_600, 43_200, 86_400],
        },
        "Dashboard": switch("Make a CloudWatch dashboard. AWS charges for each after an account's first three", false),
    });
    for family in families(kinds) {
        own[family_switch(family)] = switch(&format!("Deploy the kinds of the {family} family"), true);
    }
    merge([own, for_roles()])
}

/// The limits on roles, which each account sets for itself.
pub fn for_roles() -> Value {
    json!({
        "OtherBoundaries": text("ARN patterns, with commas, of further permissions boundaries that grants may name", ARNS),
        "UnboundedRoles": switch("Let the functions make and empower roles that have no boundary", false),
        "BoundaryPassableRoles": {
            "Type": "CommaDelimitedList",
            "Description": "ARN patterns of the roles that a role within the boundary, such as Karpenter's, may give to instances",
            "Default": "arn:*:iam::*:role/kloudformation-nodes/*",
            "AllowedPattern": "arn:[^ ]+",
        },
        "PassableRoles": {
            "Type": "CommaDelimitedList",
            "Description": "ARN patterns of the roles that may be given to instances and clusters. Never the stack's own",
            "Default": "arn:*:iam::*:role/*",
            "AllowedPattern": "arn:[^ ]+",
        },
    })
}

pub fn conditions_for_roles() -> Value {
    json!({"RolesAreBounded": equals("UnboundedRoles", "false"), "HasOtherBoundaries": is_set("OtherBoundaries")})
}

pub fn conditions(kinds: &[Kind]) -> Value {
    let mut own = json!({
        "UsesIrsa": equals("ForwarderIdentity", "irsa"),
        "UsesPodIdentity": equals("ForwarderIdentity", "pod-identity"),
        "UsesKeys": equals("ForwarderIdentity", "keys"),
        "HasForwarderRole": {"Fn::Or": [{"Condition": "UsesIrsa"}, {"Condition": "UsesPodIdentity"}]},
        "HasOtherMemberRoles": is_set("OtherMemberRoles"),
        "HasMembers": is_set("MemberAccounts"),
        "HasAlarmTopic": is_set("AlarmTopicArn"),
        "HasDashboard": equals("Dashboard", "true"),
        "CapsAllKinds": equals("CappedKinds", "all"),
    });
    for family in families(kinds) {
        own[family_condition(family)] = equals(&family_switch(family), "true");
    }
    merge([own, conditions_for_roles()])
}

/// Refuses, before anything is made, values that do not go together.
pub fn rules(kinds: &[Kind]) -> Value {
    let rule = |premise: Value, assertion: Value, description: &str| json!({"RuleCondition": premise, "Assertions": [{"Assert": assertion, "AssertDescription": description}]});
    let needs = |identity, parameter| {
        let description = format!("ForwarderIdentity={identity} needs {parameter}");
        rule(equals("ForwarderIdentity", identity), is_set(parameter), &description)
    };
    let mut rules = json!({
        "IrsaHasAnIssuer": needs("irsa", "ForwarderOidcIssuer"),
        "PodIdentityHasACluster": needs("pod-identity", "ForwarderEksCluster"),
    });
    let basics = json!({"Fn::And": BASIC_FAMILIES.map(|family| equals(&family_switch(family), "true"))});
    for family in families(kinds).into_iter().filter(|family| !BASIC_FAMILIES.contains(family)) {
        let switch = family_switch(family);
        let description = format!("{switch} needs WithEc2 and WithIam");
        rules[format!("{switch}HasItsBasics")] = rule(equals(&switch, "true"), basics.clone(), &description);
    }
    rules
}

/// The deployed families, with commas. One that is left out leaves an empty item.
pub fn deployed_families(kinds: &[Kind]) -> Value {
    let item = |family| json!({"Fn::If": [family_condition(family), family, ""]});
    json!({"Fn::Join": [",", families(kinds).into_iter().map(item).collect::<Vec<_>>()]})
}

pub fn family_condition(family: &str) -> String {
    format!("Has{}", capitalised(family))
}

fn family_switch(family: &str) -> String {
    format!("With{}", capitalised(family))
}

fn capitalised(word: &str) -> String {
    word[..1].to_uppercase() + &word[1..]
}

/// A list of one ARN and those in a parameter, which has a condition named after it.
pub fn with_those_in(parameter: &str, arn: &str) -> Value {
    let all = json!({"Fn::Split": [",", sub(&format!("{arn},${{{parameter}}}"))]});
    json!({"Fn::If": [format!("Has{parameter}"), all, [sub(arn)]]})
}

pub fn equals(parameter: &str, value: &str) -> Value {
    json!({"Fn::Equals": [{"Ref": parameter}, value]})
}

pub fn is_set(parameter: &str) -> Value {
    json!({"Fn::Not": [equals(parameter, "")]})
}

pub fn text(description: &str, pattern: &str) -> Value {
    json!({"Type": "String", "Description": description, "Default": "", "AllowedPattern": pattern})
}

pub fn switch(description: &str, is_on: bool) -> Value {
    choice(description, if is_on { &["true", "false"] } else { &["false", "true"] })
}

/// The first value is the default.
fn choice(description: &str, values: &[&str]) -> Value {
    json!({"Type": "String", "Description": description, "Default": values[0], "AllowedValues": values})
}

fn number(description: &str, default: u32, least: u32, most: u32) -> Value {
    json!({"Type": "Number", "Description": description, "Default": default, "MinValue": least, "MaxValue": most})
}
