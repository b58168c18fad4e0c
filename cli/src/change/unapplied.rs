//! A delete goes by the object in the cluster. This finds what a file would keep and that object would not. No I/O.

use kloudformation_protocol::{Common, Controls, DeletionPolicy, names};
use kube::{ResourceExt, api::DynamicObject};
use serde::Deserialize;
use serde_json::Value;

use crate::manifest::{Object, Problem};

/// What a delete leaves of a resource, from least to most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Kept {
    Nothing,
    Snapshot,
    Resource,
}

/// One problem for each safeguard that is in the file and has not been applied.
pub fn safeguards(written: &Object, live: &DynamicObject) -> Vec<Problem> {
    if !written.is_ours() {
        return Vec::new();
    }
    let advice = "apply the file first, or make it match the cluster";
    let mut problems = Vec::new();
    let annotations = Deserialize::deserialize(&written.value["metadata"]["annotations"]).unwrap_or_default();
    if Controls::from_annotations(&annotations).protected && !Controls::from_annotations(live.annotations()).protected {
        let message = format!("{} is set here, but not on the object in the cluster: {advice}", names::PROTECTED);
        problems.push(written.problem("metadata.annotations", message));
    }
    let is_adopted = live.data["status"]["adopted"] == true;
    let ((meant, field), (actual, _)) =
        (kept(&written.value["spec"], is_adopted), kept(&live.data["spec"], is_adopted));
    if meant > actual {
        let what = if meant == Kept::Snapshot { "a snapshot" } else { "the resource" };
        let instead = if actual == Kept::Snapshot { "only a snapshot" } else { "nothing" };
        let message = format!("keeps {what}, but the object in the cluster would keep {instead}: {advice}");
        problems.push(written.problem(field, message));
    }
    problems
}

/// With the field that decides it.
fn kept(spec: &Value, is_adopted: bool) -> (Kept, &'static str) {
    // Field by field, so that a bad value in one does not hide a safeguard in another.
    let common = |field: &str| Common::deserialize(serde_json::json!({field: spec[field]})).unwrap_or_default();
    if common("observeOnly").observe_only == Some(true) {
        return (Kept::Resource, "spec.observeOnly");
    }
    let kept = match common("deletionPolicy").deletion_policy {
        None if common("adopt").adopt.is_some() => return (Kept::Resource, "spec.adopt"),
        // A misspelt policy was hardly meant to delete.
        None if is_adopted || !spec["deletionPolicy"].is_null() => Kept::Resource,
        Some(DeletionPolicy::Retain) => Kept::Resource,
        Some(DeletionPolicy::Snapshot) => Kept::Snapshot,
        Some(DeletionPolicy::Delete) | None => Kept::Nothing,
    };
    (kept, "spec.deletionPolicy")
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::manifest::Manifests;

    #[test]
    fn a_file_that_keeps_more_than_its_object_is_found_by_its_field() {
        let policy = |name: &str| json!({"deletionPolicy": name});
        for (written, live, is_adopted, field) in [
            (policy("Retain"), json!({}), false, Some("spec.deletionPolicy")),
            (policy("retain"), json!({}), false, Some("spec.deletionPolicy")),
            (policy("Retain"), policy("Snapshot"), false, Some("spec.deletionPolicy")),
            (policy("Snapshot"), policy("Delete"), false, Some("spec.deletionPolicy")),
            (json!({}), policy("Delete"), true, Some("spec.deletionPolicy")),
            (json!({"adopt": "vol-1"}), json!({}), false, Some("spec.adopt")),
            (json!({"observeOnly": true, "deletionPolicy": "Delete"}), json!({}), false, Some("spec.observeOnly")),
            (json!({"adopt": "vol-1", "deletionPolicy": "Delete"}), json!({}), false, None),
            (policy("Retain"), json!({}), true, None),
            (policy("Retain"), json!({"adopt": "vol-1"}), false, None),
            (policy("Snapshot"), policy("Retain"), false, None),
            (json!({}), policy("Snapshot"), false, None),
        ] {
            let head = json!({"name": "a"});
            let file = json!({"apiVersion": names::API_VERSION, "kind": "Volume", "metadata": head, "spec": written});
            let objects = Manifests::parse("f", file.to_string().as_bytes()).unwrap().objects;
            let object = json!({"metadata": head, "spec": live, "status": {"adopted": is_adopted}});
            let problems = safeguards(&objects[0], &serde_json::from_value(object).unwrap());
            assert_eq!(problems.first().map(|problem| problem.field.as_str()), field, "{written} against {live}");
        }
    }
}
