//! Finds where in the cluster's API each object belongs.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, anyhow};
use kloudformation_protocol::Key;
use kube::{
    Api, Client,
    api::{ApiResource, DynamicObject, GroupVersionKind},
    core::GroupVersion,
    discovery::{self, Scope},
};

use super::{describe, has_code};
use crate::manifest::{self, Object, Problems};

pub struct Target<'a> {
    pub object: &'a Object,
    /// Another group's kind carries its group, as RBAC has a Role too. With no namespace, that part is empty.
    pub key: Key,
    pub resource: ApiResource,
}

impl Target<'_> {
    pub fn api(&self, client: &Client) -> Api<DynamicObject> {
        super::api(client, &self.resource, &self.key.namespace)
    }
}

/// By API version and kind: the resource, and whether it is namespaced.
type Served = BTreeMap<(String, String), (ApiResource, bool)>;

/// `namespace` is the value of `-n`. This changes nothing, so an error here leaves the cluster as it was.
pub async fn locate<'a>(client: &Client, objects: &'a [Object], namespace: Option<&str>) -> Result<Vec<Target<'a>>> {
    let mut served = defined_by(objects);
    let versions: BTreeSet<_> = objects.iter().map(Object::api_version).collect();
    let discovered = futures::future::try_join_all(versions.into_iter().map(|version| discover(client, version)));
    served.extend(discovered.await?.into_iter().flatten());

    let (mut targets, mut problems) = (Vec::new(), Vec::new());
    for object in objects {
        let Some((resource, is_namespaced)) = served.get(&(object.api_version().into(), object.kind().into())) else {
            let hint = if object.is_ours() { ": is Kloudformation installed there?" } else { "" };
            let message = format!("the cluster has no such kind in {}{hint}", object.api_version());
            problems.push(object.problem("kind", message));
            continue;
        };
        let mut home = "";
        if *is_namespaced {
            problems.extend(namespace.and_then(|asked| object.clash_with(asked)));
            home = object.namespace().or(namespace).unwrap_or(client.default_namespace());
        }
        let kind = match object.group() {
            group if group.is_empty() || object.is_ours() => object.kind().to_owned(),
            group => format!("{}.{group}", object.kind()),
        };
        targets.push(Target { object, key: Key::new(kind, home, object.name()), resource: resource.clone() });
    }
    // Only now is it known which namespace an object without one is in.
    problems.extend(manifest::duplicates(targets.iter().map(|target| (target.object, Some(&*target.key.namespace)))));
    Problems::check(problems)?;
    Ok(targets)
}

async fn discover(client: &Client, api_version: &str) -> Result<Served> {
    let Ok(version) = api_version.parse::<GroupVersion>() else { return Ok(Served::new()) };
    let group = match discovery::pinned_group(client, &version).await {
        Err(error) if has_code(&error, 404) => return Ok(Served::new()),
        group => group.map_err(|error| anyhow!("cannot list the kinds of {api_version}: {}", describe(&error)))?,
    };
    let kinds = group.versioned_resources(&version.version).into_iter();
    Ok(kinds.map(|(resource, capabilities)| entry(resource, capabilities.scope == Scope::Namespaced)).collect())
}

/// The kinds that the CRDs among the objects will add.
fn defined_by(objects: &[Object]) -> Served {
    let mut served = Served::new();
    for spec in objects.iter().filter(|object| object.is_crd()).map(|crd| &crd.value["spec"]) {
        let text = |pointer| spec.pointer(pointer).and_then(|value| value.as_str()).unwrap_or_default();
        for version in spec["versions"].as_array().into_iter().flatten().filter_map(|version| version["name"].as_str())
        {
            let kind = GroupVersionKind::gvk(text("/group"), version, text("/names/kind"));
            let resource = ApiResource::from_gvk_with_plural(&kind, text("/names/plural"));
            served.extend([entry(resource, text("/scope") == "Namespaced")]);
        }
    }
    served
}

fn entry(resource: ApiResource, is_namespaced: bool) -> ((String, String), (ApiResource, bool)) {
    ((resource.api_version.clone(), resource.kind.clone()), (resource, is_namespaced))
}
