//! What the cluster needs besides the CRDs.

use kloudformation_engine::Shape;
use kloudformation_protocol::names::{self, SYSTEM_NAMESPACE};
use serde_json::{Value, json};

/// Of the chart and its release, and of the forwarder's objects.
pub const NAME: &str = "kloudformation";
const RBAC: &str = "rbac.authorization.k8s.io";

pub fn namespace(name: &str) -> Value {
    json!({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": name}})
}

pub fn service_account() -> Value {
    json!({"apiVersion": "v1", "kind": "ServiceAccount", "metadata": {"name": NAME, "namespace": SYSTEM_NAMESPACE}})
}

/// The forwarder's rights, and the roles for people.
pub fn roles(shapes: &[Shape]) -> Vec<Value> {
    let allow =
        |group, resources, verbs: &[&str]| json!({"apiGroups": [group], "resources": resources, "verbs": verbs});
    let ours = |suffix| shapes.iter().map(|shape| format!("{}{suffix}", shape.plural())).collect::<Value>();
    let everywhere = json!([
        allow("apiextensions.k8s.io", json!(["customresourcedefinitions"]), &["get", "list", "watch"]),
        allow(names::GROUP, ours(""), &["get", "list", "watch", "patch", "update", "create", "delete"]),
        allow(names::GROUP, ours("/status"), &["get", "patch", "update"]),
        // For an owner reference that holds a foreground deletion back.
        allow(names::GROUP, ours("/finalizers"), &["update"]),
        allow("", json!(["namespaces"]), &["get"]),
        allow("", json!(["secrets"]), &["get", "list", "watch", "create", "patch", "update", "delete"]),
        allow("events.k8s.io", json!(["events"]), &["create"]),
    ]);
    let leases =
        allow("coordination.k8s.io", json!(["leases"]), &["get", "list", "watch", "create", "patch", "update"]);
    let at_home = json!({"name": NAME, "namespace": SYSTEM_NAMESPACE});
    let reading = allow(names::GROUP, ours(""), &["get", "list", "watch"]);
    let editing = json!([
        reading,
        allow(names::GROUP, ours(""), &["create", "patch", "update", "delete", "deletecollection"]),
        allow(names::GROUP, json!(["*/scale"]), &["get", "patch", "update"]),
    ]);
    let viewer = json!({"name": format!("{NAME}-viewer"), "labels": {format!("{RBAC}/aggregate-to-view"): "true"}});
    // Not part of the built-in `edit`: whoever has it spends money in AWS.
    let editor = json!({"name": format!("{NAME}-editor")});
    let for_people = [role("ClusterRole", &viewer, &json!([reading])), role("ClusterRole", &editor, &editing)];
    [bound("ClusterRole", &json!({"name": NAME}), &everywhere), bound("Role", &at_home, &json!([leases])), for_people]
        .concat()
}

fn role(kind: &str, metadata: &Value, rules: &Value) -> Value {
    json!({"apiVersion": format!("{RBAC}/v1"), "kind": kind, "metadata": metadata, "rules": rules})
}

/// A role, and its binding to the service account.
fn bound(kind: &str, metadata: &Value, rules: &Value) -> [Value; 2] {
    let binding = json!({
        "apiVersion": format!("{RBAC}/v1"),
        "kind": format!("{kind}Binding"),
        "metadata": metadata,
        "roleRef": {"apiGroup": RBAC, "kind": kind, "name": NAME},
        "subjects": [{"kind": "ServiceAccount", "name": NAME, "namespace": SYSTEM_NAMESPACE}],
    });
    [role(kind, metadata, rules), binding]
}

/// The admission policies. A CRD's own rules see neither deletes nor annotations.
pub fn protection() -> Vec<Value> {
    [protected_objects_stay(), annotations_are_known()].concat()
}

fn protected_objects_stay() -> [Value; 2] {
    let annotation = names::PROTECTED;
    // EKS guards only the control plane, which is the last of a composite's children to go.
    let is_unguarded = "!(oldObject.kind in ['ClusterConfig', 'EKSCluster']) \
        || oldObject.?spec.?deletionPolicy.orValue('') == 'Retain' \
        || !(oldObject.?spec.?deletionProtection.orValue(false) \
        || oldObject.?status.?outputs.?deletionProtection.orValue('') == 'true')";
    let checks = json!({"validations": [{
        "expression": is_unguarded,
        "message": "the cluster has deletion protection: turn it off, and wait until status.outputs.deletionProtection is false",
        "reason": "Forbidden",
    }, {
        "expression": format!("oldObject.metadata.?annotations[?'{annotation}'].orValue('false').lowerAscii() == 'false'"),
        "message": format!("the object is protected: remove the annotation {annotation} to delete it"),
        "reason": "Forbidden",
    }]});
    enforced("protected", &["DELETE"], checks)
}

/// A misspelt annotation would protect nothing. One that the object already has may stay, so that its finalizer can go.
fn annotations_are_known() -> [Value; 2] {
    let known = names::ANNOTATIONS;
    let is_unknown = format!("key.lowerAscii().startsWith('{}/') && !(key in {})", names::GROUP, json!(known));
    let is_new =
        "oldObject == null || !has(oldObject.metadata.annotations) || !(key in oldObject.metadata.annotations)";
    let unknown = format!("object.metadata.?annotations.orValue({{}}).filter(key, {is_unknown} && ({is_new}))");
    let advice = format!("use one of {}", known[..known.len() - 1].join(", "));
    let checks = json!({
        "variables": [{"name": "unknown", "expression": unknown}],
        "validations": [{
            "expression": "size(variables.unknown) == 0",
            "messageExpression": format!("'metadata.annotations: unknown annotation ' + variables.unknown[0] + ': {advice}'"),
            "reason": "Invalid",
        }],
    });
    enforced("annotations", &["CREATE", "UPDATE"], checks)
}

/// A policy on all our kinds, and its binding.
fn enforced(name: &str, operations: &[&str], mut policy: Value) -> [Value; 2] {
    let name = format!("{name}.{}", names::GROUP);
    let object = |kind, spec| json!({"apiVersion": "admissionregistration.k8s.io/v1", "kind": kind, "metadata": {"name": name}, "spec": spec});
    let requests =
        json!({"apiGroups": [names::GROUP], "apiVersions": ["*"], "resources": ["*"], "operations": operations});
    policy["failurePolicy"] = "Fail".into();
    policy["matchConstraints"] = json!({"resourceRules": [requests]});
    [
        object("ValidatingAdmissionPolicy", policy),
        object("ValidatingAdmissionPolicyBinding", json!({"policyName": name, "validationActions": ["Deny"]})),
    ]
}
