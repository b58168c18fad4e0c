//! What the cluster already holds of the files' objects, in a few listings.

use std::collections::{BTreeMap, HashMap};

use futures::{StreamExt, stream};
use kloudformation_protocol::Key;
use kube::{
    Client, ResourceExt,
    api::{DynamicObject, ListParams},
};
use serde_json::{Map, Value, json};

use crate::cluster::{CONCURRENCY, Target};

pub const FIELD_MANAGER: &str = "kloud";
/// For fewer objects of a kind in a namespace, a listing may well cost more than it saves.
const WORTH_LISTING: usize = 3;

/// It only saves requests: an object that is missing here may exist all the same.
pub async fn listed(client: &Client, targets: &[&Target<'_>]) -> HashMap<Key, DynamicObject> {
    let mut scopes = BTreeMap::<_, Vec<&Target>>::new();
    for target in targets {
        scopes.entry((&target.key.kind, &target.key.namespace)).or_default().push(target);
    }
    let list = async |targets: Vec<&Target<'_>>| {
        let listing = targets[0].api(client).list(&ListParams::default()).await;
        let mut by_name: HashMap<_, _> = listing.into_iter().flatten().map(|one| (one.name_any(), one)).collect();
        let found = targets.iter().filter_map(|target| Some((target.key.clone(), by_name.remove(&target.key.name)?)));
        found.collect::<HashMap<_, _>>()
    };
    let large = scopes.into_values().filter(|targets| targets.len() >= WORTH_LISTING);
    stream::iter(large).map(list).buffer_unordered(CONCURRENCY).concat().await
}

/// Whether applying `file` would change nothing: our last apply set the same fields, and they have the same values.
pub fn is_applied(file: &Value, live: &DynamicObject) -> bool {
    let ours = live
        .managed_fields()
        .iter()
        .find(|entry| entry.manager.as_deref() == Some(FIELD_MANAGER) && entry.operation.as_deref() == Some("Apply"));
    let Some(owned) = ours.and_then(|entry| entry.fields_v1.as_ref()) else { return false };
    // No manager owns what names the object.
    let without = |object: &Value, names: &[&str]| -> Map<_, _> {
        let members = object.as_object().into_iter().flatten().filter(|(name, _)| !names.contains(&name.as_str()));
        members.map(|(name, value)| (name.clone(), value.clone())).collect()
    };
    let mut wanted = without(file, &["apiVersion", "kind", "metadata"]);
    let metadata = without(&file["metadata"], &["name", "namespace"]);
    wanted.extend((!metadata.is_empty()).then(|| ("metadata".into(), metadata.into())));
    let metadata = json!({"labels": live.labels(), "annotations": live.annotations()});
    let found = json!({"spec": live.data["spec"], "metadata": metadata});
    live.metadata.deletion_timestamp.is_none() && is_same(&wanted.into(), &found, &owned.0)
}

fn is_same(wanted: &Value, found: &Value, owned: &Value) -> bool {
    let fields = owned.as_object().into_iter().flatten().filter(|(name, _)| name.starts_with("f:")).count();
    match wanted.as_object().filter(|_| fields > 0) {
        Some(members) => {
            let is_kept = |(name, value): (&String, &Value)| {
                owned.get(format!("f:{name}")).is_some_and(|owned| is_same(value, &found[name], owned))
            };
            members.len() == fields && members.iter().all(is_kept)
        }
        None => wanted == found,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_apply_that_would_change_nothing_is_left_out() {
        let owned = json!({"f:spec": {"f:size": {}, "f:tags": {"k:{\"key\":\"a\"}": {}}}});
        let spec = json!({"size": 1, "tags": [{"key": "a"}]});
        let is_left_out = |metadata: Value, spec_in_file: &Value, manager: &str| {
            let managers = json!([{"manager": manager, "operation": "Apply", "fieldsV1": owned}]);
            let mut live = json!({"metadata": {"labels": {"theirs": "x"}, "managedFields": managers}, "spec": spec});
            live["spec"]["theirs"] = 1.into();
            let file = json!({"kind": "Volume", "metadata": metadata, "spec": spec_in_file});
            is_applied(&file, &serde_json::from_value(live).unwrap())
        };
        let named = || json!({"name": "data"});
        assert!(is_left_out(named(), &spec, "kloud"));
        assert!(!is_left_out(named(), &spec, "kubectl"));
        assert!(!is_left_out(json!({"labels": {"theirs": "x"}}), &spec, "kloud"));
        for edited in [
            json!({"size": 2, "tags": [{"key": "a"}]}),
            json!({"size": 1, "tags": []}),
            json!({"size": 1}),
            json!({"size": 1, "theirs": 1}),
            json!({}),
        ] {
            assert!(!is_left_out(named(), &edited, "kloud"), "{edited}");
        }
    }
}
