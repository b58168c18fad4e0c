//! An object's metadata, less what a cluster added to it.

use std::sync::LazyLock;

use kloudformation_protocol::names;
use serde_json::{Map, Value, json};

use super::{coerce::Coercion, problem::Remarks, tree::Node};

const SET_BY_THE_CLUSTER: [&str; 9] = [
    "creationTimestamp",
    "deletionGracePeriodSeconds",
    "deletionTimestamp",
    "generateName",
    "generation",
    "managedFields",
    "resourceVersion",
    "selfLink",
    "uid",
];
const LAST_APPLIED: &str = "kubectl.kubernetes.io/last-applied-configuration";

static SCHEMA: LazyLock<Value> = LazyLock::new(|| {
    let text = json!({"type": "string"});
    let mut fields = json!({
        "name": text,
        "namespace": text,
        "labels": {"type": "object", "additionalProperties": text},
        "annotations": {"type": "object", "additionalProperties": text},
        "finalizers": {"type": "array", "items": text},
        "ownerReferences": {"type": "array"},
    });
    for name in SET_BY_THE_CLUSTER {
        fields[name] = json!({});
    }
    json!({"type": "object", "properties": fields})
});

pub fn read(object: &Node, remarks: &mut Remarks) -> Value {
    let mut coercion = Coercion { remarks, empty_is_unset: false };
    let written = object.get("metadata").and_then(|node| coercion.value(node, &SCHEMA, "metadata"));
    let mut fields = if let Some(Value::Object(fields)) = written { fields } else { Map::new() };
    // In another cluster the owner has another UID, and the garbage collector would delete the object at once.
    if fields.contains_key("uid") && fields.remove("ownerReferences").is_some() {
        let field = "metadata.ownerReferences";
        remarks.warn(object.line_of(field), field, "left out, because an export's owner may be gone");
    }
    fields.retain(|name, _| !SET_BY_THE_CLUSTER.contains(&name.as_str()));
    let mut metadata = Value::from(fields);
    remove(&mut metadata, "annotations", |name| name == LAST_APPLIED);
    remove(&mut metadata, "finalizers", |name| name == names::FINALIZER);
    metadata
}

/// Removes annotations or finalizers by name, and then each field that is empty. Says whether it removed any.
pub fn remove(metadata: &mut Value, field: &str, is_unwanted: impl Fn(&str) -> bool) -> bool {
    let mut any = false;
    let mut stays = |name: &str| {
        any |= is_unwanted(name);
        !is_unwanted(name)
    };
    match metadata.get_mut(field) {
        Some(Value::Object(entries)) => entries.retain(|name, _| stays(name)),
        Some(Value::Array(items)) => items.retain(|name| name.as_str().is_none_or(&mut stays)),
        _ => {}
    }
    if let Value::Object(fields) = metadata {
        fields.retain(|_, value| ![json!(""), json!([]), json!({})].contains(value));
    }
    any
}
