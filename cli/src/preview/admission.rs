//! The cluster's part in a plan: the objects as it would hold them, and the Secrets that they name.

use anyhow::{Result, bail};
use async_trait::async_trait;
use futures::{StreamExt, stream};
use k8s_openapi::api::core::v1::Secret;
use kloudformation_engine::plan::{Planned, Secrets, Wish};
use kloudformation_protocol::{Entries, Key};
use kube::{
    Api, Client, ResourceExt,
    api::{DeleteParams, DynamicObject},
};

use super::held;
use crate::{
    change::{self, Mode},
    cluster::{self, CONCURRENCY, Target},
    manifest::Problem,
    terminal,
};

#[derive(Default)]
pub struct Admitted {
    pub wishes: Vec<Wish>,
    /// The objects of which the stack would hear nothing.
    pub settled: Vec<Planned>,
}

enum Verdict {
    Held(DynamicObject),
    /// Put together here, for someone who may not write.
    Unchecked(DynamicObject),
    Refused(Vec<Problem>),
    Absent,
}

/// The API server's words when RBAC says no. Admission refuses with the same code.
fn is_unauthorized(error: &kube::Error) -> bool {
    cluster::has_code(error, 403) && cluster::describe(error).contains(" resource \"")
}

fn as_written(target: &Target) -> kube::Result<DynamicObject> {
    serde_json::from_value(target.object.value.clone()).map_err(kube::Error::SerdeError)
}

async fn to_apply(
    client: &Client,
    target: &Target<'_>,
    listed: Option<DynamicObject>,
    new_namespaces: &[&str],
) -> kube::Result<Verdict> {
    if let Some(live) = listed.filter(|live| held::is_applied(&target.object.value, live)) {
        return Ok(Verdict::Held(live));
    }
    match change::send(client, target, Mode::DryRun).await {
        Ok(object) => Ok(Verdict::Held(object)),
        Err(error) if cluster::has_code(&error, 404) && new_namespaces.contains(&target.key.namespace.as_str()) => {
            as_written(target).map(Verdict::Held)
        }
        Err(error) if is_unauthorized(&error) => {
            let mut written = as_written(target)?;
            let mut object = target.api(client).get_opt(&target.key.name).await?.unwrap_or_else(|| written.clone());
            object.data["spec"] = written.data["spec"].take();
            object.labels_mut().append(written.labels_mut());
            object.annotations_mut().append(written.annotations_mut());
            Ok(Verdict::Unchecked(object))
        }
        Err(error @ kube::Error::Api(_)) => Ok(Verdict::Refused(cluster::problems(target.object, &error))),
        Err(error) => Err(error),
    }
}

async fn to_delete(client: &Client, target: &Target<'_>, listed: Option<DynamicObject>) -> kube::Result<Verdict> {
    let live = if listed.is_some() { listed } else { target.api(client).get_opt(&target.key.name).await? };
    let Some(live) = live else { return Ok(Verdict::Absent) };
    let unapplied = change::safeguards(target.object, &live);
    if !unapplied.is_empty() {
        return Ok(Verdict::Refused(unapplied));
    }
    match target.api(client).delete(&target.key.name, &DeleteParams::background().dry_run()).await {
        Ok(_) => Ok(Verdict::Held(live)),
        Err(error) if is_unauthorized(&error) => Ok(Verdict::Unchecked(live)),
        Err(error) if cluster::has_code(&error, 404) => Ok(Verdict::Absent),
        Err(error @ kube::Error::Api(_)) => Ok(Verdict::Refused(cluster::problems(target.object, &error))),
        Err(error) => Err(error),
    }
}

fn wish(key: &Key, mut object: DynamicObject, is_deleted: bool) -> Wish {
    Wish {
        key: key.clone(),
        uid: object.uid().unwrap_or_default(),
        is_deleted: is_deleted || object.metadata.deletion_timestamp.is_some(),
        spec: object.data["spec"].take(),
        labels: object.labels().clone(),
        annotations: object.annotations().clone(),
        status: serde_json::from_value(object.data["status"].take()).unwrap_or_default(),
    }
}

pub async fn admit(client: &Client, targets: &[Target<'_>], is_deleted: bool) -> Result<Admitted> {
    let namespaces = targets.iter().filter(|target| target.key.kind == "Namespace");
    let namespaces: &Vec<_> = &namespaces.map(|target| target.key.name.as_str()).collect();
    let ours: Vec<_> = targets.iter().filter(|target| target.object.is_ours()).collect();
    let mut listed = change::listed(client, &ours).await;
    let requests = ours.into_iter().map(|target| (target, listed.remove(&target.key))).map(async |(target, live)| {
        if is_deleted {
            (target, to_delete(client, target, live).await)
        } else {
            (target, to_apply(client, target, live, namespaces).await)
        }
    });
    let (mut replies, mut admitted, mut is_unchecked) =
        (stream::iter(requests).buffered(CONCURRENCY), Admitted::default(), false);
    while let Some((Target { key, .. }, verdict)) = replies.next().await {
        is_unchecked |= matches!(verdict, Ok(Verdict::Unchecked(_)));
        let mut settled = Planned::unchanged(key.clone());
        match verdict {
            Ok(Verdict::Held(object) | Verdict::Unchecked(object)) => {
                admitted.wishes.push(wish(key, object, is_deleted));
                continue;
            }
            Ok(Verdict::Refused(problems)) => {
                let unnamed = problems.into_iter().map(|problem| Problem { object: String::new(), ..problem });
                settled.refuse("Admission", &unnamed.map(|problem| problem.to_string()).collect::<Vec<_>>().join("; "));
            }
            Ok(Verdict::Absent) => settled.warnings.push(format!("is not in the namespace {}", key.namespace)),
            Err(error) => bail!("cannot check {key}: {}", cluster::describe(&error)),
        }
        admitted.settled.push(settled);
    }
    if is_unchecked {
        terminal::warn("you may not write these objects, so the cluster's admission was not asked about them");
    }
    Ok(admitted)
}

/// A Secret in the files counts before the one in the cluster.
pub struct FilesAndCluster<'a> {
    pub client: &'a Client,
    pub targets: &'a [Target<'a>],
}

#[async_trait(?Send)]
impl Secrets for FilesAndCluster<'_> {
    async fn entries(&self, namespace: &str, name: &str) -> Result<Entries, String> {
        // The name becomes part of a URL.
        if name.starts_with('.') || !name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-.".contains(&byte)) {
            return Err(format!("{name:?} is not the name of a Secret"));
        }
        let key = Key::new("Secret", namespace, name);
        let secret: Secret = match self.targets.iter().find(|target| target.key == key) {
            // The parser's message would quote the value.
            Some(target) => serde_json::from_value(target.object.value.clone())
                .map_err(|_| format!("the Secret {name} at {} is malformed", target.object.place()))?,
            None => (Api::<Secret>::namespaced(self.client.clone(), namespace).get_opt(name).await)
                .map_err(|error| format!("the Secret {name} cannot be read: {}", cluster::describe(&error)))?
                .ok_or_else(|| format!("the Secret {name} does not exist"))?,
        };
        let data = secret.data.into_iter().flatten();
        let texts = data.filter_map(|(entry, bytes)| Some((entry, String::from_utf8(bytes.0).ok()?)));
        Ok(texts.chain(secret.string_data.into_iter().flatten()).collect())
    }
}
