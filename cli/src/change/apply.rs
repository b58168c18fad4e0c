//! Server-side apply, then the wait for Ready.

use anyhow::{Context, Result};
use k8s_openapi::apiextensions_apiserver::pkg::apis::apiextensions::v1::CustomResourceDefinition;
use kube::{
    Api, Client, ResourceExt,
    api::{DynamicObject, Patch, PatchParams},
    runtime::wait::{await_condition, conditions::is_crd_established},
};
use serde_json::Value;

use super::{
    Options, Run,
    live::{self, FIELD_MANAGER},
};
use crate::{
    cluster::{self, SHAPES, Target},
    manifest::{Object, Problems},
    wait::{Goal, Watches},
};

/// The `spec.replicas` of the file that was last applied.
const APPLIED_REPLICAS: &str = "kloud.kloudformation.dev/applied-replicas";

pub async fn apply(options: &Options, objects: &[Object]) -> Result<()> {
    let (client, targets) = super::targets(options, objects).await?;
    let mut run = Run::new(options, client, &targets);
    let result = run.apply().await;
    run.finish("ready", result)
}

fn is_scalable(object: &Object) -> bool {
    object.is_ours() && SHAPES.iter().any(|shape| shape.kind == object.kind() && shape.scalable)
}

/// A file's replicas count when they are edited. Otherwise a size that someone else has set stands.
fn yield_replicas(value: &mut Value, live: Option<&DynamicObject>) {
    let Some(asked) = value["spec"].get("replicas").cloned() else { return };
    let applied = asked.to_string();
    let is_unedited = |live: &&DynamicObject| live.annotations().get(APPLIED_REPLICAS) == Some(&applied);
    // Whoever changed the field has become its manager, so leaving it out does not remove it.
    if live.filter(is_unedited).is_some_and(|live| live.data["spec"]["replicas"] != asked) {
        value["spec"].as_object_mut().map(|spec| spec.remove("replicas"));
    }
    value["metadata"]["annotations"][APPLIED_REPLICAS] = applied.into();
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    DryRun,
    ForReal,
}

/// Returns the object as the cluster then holds it, or would.
pub async fn send(client: &Client, target: &Target<'_>, mode: Mode) -> kube::Result<DynamicObject> {
    // The files win over an edit by hand, as they do under Flux.
    let forced = PatchParams::apply(FIELD_MANAGER).force().validation_strict();
    let parameters = PatchParams { dry_run: mode == Mode::DryRun, ..forced };
    let (api, mut value) = (target.api(client), target.object.value.clone());
    if is_scalable(target.object) {
        yield_replicas(&mut value, api.get_opt(&target.key.name).await?.as_ref());
    }
    api.patch(&target.key.name, &parameters, &Patch::Apply(&value)).await
}

impl<'a> Run<'a> {
    async fn apply(&mut self) -> Result<()> {
        self.apply_plain(Object::holds_others).await?;
        self.await_crds().await?;
        let (mut changed, mut applied) = (Vec::new(), Vec::new());
        let mut known = self.listed(Object::is_ours).await?;
        for target in self.select(Object::is_ours) {
            match known.remove(&target.key).filter(|found| live::is_applied(&target.object.value, found)) {
                Some(found) => applied.push((target, found)),
                None => changed.push(target),
            }
        }
        // Half of a network costs money and serves nobody, so one refusal stops all.
        self.patch(changed.clone(), Mode::DryRun).await?;
        self.apply_plain(|object| !object.is_ours() && !object.holds_others()).await?;
        applied.extend(self.patch(changed, Mode::ForReal).await?);
        let goal = |object: DynamicObject| Goal::Ready {
            uid: object.uid().unwrap_or_default(),
            generation: object.metadata.generation.unwrap_or_default(),
        };
        // The watches start after the requests, so nothing that they show is older than a request.
        let watches = Watches::start(&self.client, &self.select(Object::is_ours)).await;
        self.wait("ready", watches, applied.into_iter().map(|(target, object)| (target, goal(object))).collect()).await
    }

    async fn apply_plain(&mut self, is_wanted: fn(&Object) -> bool) -> Result<()> {
        for (target, _) in self.patch(self.select(is_wanted), Mode::ForReal).await? {
            self.progress.tell("applied", &target.key, "");
        }
        Ok(())
    }

    async fn patch(
        &mut self,
        targets: Vec<&'a Target<'a>>,
        mode: Mode,
    ) -> Result<Vec<(&'a Target<'a>, DynamicObject)>> {
        let patch = async |client: &Client, target: &Target<'a>| send(client, target, mode).await;
        let doing = if mode == Mode::DryRun { "Checking" } else { "Applying" };
        let (mut applied, mut problems) = (Vec::new(), Vec::new());
        for (target, reply) in self.request(doing, targets, patch).await? {
            match reply {
                Ok(_) if mode == Mode::DryRun => {}
                Ok(object) => {
                    self.record(target, "applied", None);
                    applied.push((target, object));
                }
                Err(error) => {
                    self.record(target, "refused", Some(cluster::describe(&error)));
                    problems.extend(cluster::problems(target.object, &error));
                }
            }
        }
        problems.sort_by(|a, b| (&a.file, a.line).cmp(&(&b.file, b.line)));
        Problems::check(problems)?;
        Ok(applied)
    }

    async fn await_crds(&mut self) -> Result<()> {
        let established = async |client: &Client, target: &Target<'a>| {
            let crds = Api::<CustomResourceDefinition>::all(client.clone());
            await_condition(crds, &target.key.name, is_crd_established()).await
        };
        for (target, reply) in self.request("Establishing", self.select(Object::is_crd), established).await? {
            reply.with_context(|| format!("cannot watch the CRD {}", target.key.name))?;
        }
        Ok(())
    }
}
