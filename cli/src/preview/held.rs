//! Tells which objects need no dry run, whoever has applied them. No I/O.

use std::collections::BTreeMap;

use kloudformation_protocol::Controls;
use kube::{ResourceExt, api::DynamicObject};
use serde_json::Value;

use crate::cluster;

/// Whether applying `written` would change nothing that the stack hears of, and add nothing that admission has not seen.
pub fn is_applied(written: &Value, live: &DynamicObject) -> bool {
    let map = |field: &str| -> BTreeMap<String, String> {
        serde_json::from_value(written["metadata"][field].clone()).unwrap_or_default()
    };
    let (labels, annotations) = (map("labels"), map("annotations"));
    let within = |some: &BTreeMap<String, String>, all: &BTreeMap<String, String>| {
        some.iter().all(|(name, value)| all.get(name) == Some(value))
    };
    let shape = written["kind"].as_str().and_then(cluster::shape_of);
    let mut labels_read = shape.into_iter().flat_map(|shape| &shape.labels).map(|(label, _)| *label);
    written["spec"] == live.data["spec"]
        && within(&labels, live.labels())
        && within(&annotations, live.annotations())
        && Controls::from_annotations(&annotations) == Controls::from_annotations(live.annotations())
        && labels_read.all(|label| labels.get(label) == live.labels().get(label))
}

#[cfg(test)]
mod tests {
    use kloudformation_protocol::names;
    use serde_json::json;

    use super::*;

    #[test]
    fn only_an_object_that_the_apply_would_leave_as_it_is_skips_the_dry_run() {
        let object = |annotations: Value, spec: Value| {
            let metadata = json!({"name": "a", "annotations": annotations});
            json!({"apiVersion": names::API_VERSION, "kind": "VPC", "metadata": metadata, "spec": spec})
        };
        let spec = json!({"cidrBlock": "10.0.0.0/16", "enableDnsSupport": true});
        let live = serde_json::from_value(object(json!({"theirs": "x", names::PAUSED: "true"}), spec.clone())).unwrap();
        let paused = json!({names::PAUSED: "true"});
        assert!(is_applied(&object(paused.clone(), spec.clone()), &live));
        assert!(!is_applied(&object(paused, json!({"cidrBlock": "10.0.0.0/16"})), &live));
        assert!(!is_applied(&object(json!({}), spec.clone()), &live));
        assert!(!is_applied(&object(json!({"new": "x", names::PAUSED: "true"}), spec), &live));
    }
}
