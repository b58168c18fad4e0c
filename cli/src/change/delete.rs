//! The checks, the deletion, and then the wait until all is gone.

use std::collections::HashMap;

use anyhow::Result;
use kloudformation_protocol::Key;
use kube::{
    Client, ResourceExt,
    api::{DeleteParams, Preconditions},
};

use super::{Options, Run, unapplied};
use crate::{
    cluster::{self, Target},
    manifest::{Object, Problem, Problems},
    wait::{Goal, Watches},
};

/// The UID of each object that exists and may be deleted.
type Cleared = HashMap<Key, String>;

pub async fn delete(options: &Options, objects: &[Object]) -> Result<()> {
    let (client, mut targets) = super::targets(options, objects).await?;
    targets.reverse();
    let mut run = Run::new(options, client, &targets);
    let result = async {
        let cleared = run.check_deletes().await?;
        // Ours go first. Without their CRD or the forwarder their resources would stay, and a namespace that is
        // being deleted could not be kept if one of them stalls.
        run.delete(&cleared, Object::is_ours).await?;
        run.delete(&cleared, |object| !object.is_ours()).await
    }
    .await;
    run.finish("deleted", result)
}

fn messages(problems: &[Problem]) -> String {
    problems.iter().map(|problem| problem.message.as_str()).collect::<Vec<_>>().join("; ")
}

impl<'a> Run<'a> {
    /// A delete cannot be undone, so one refusal stops all.
    async fn check_deletes(&mut self) -> Result<Cleared> {
        let known = self.listed(Object::is_ours).await?;
        let check = async |client: &Client, target: &Target<'a>| {
            let (api, name) = (target.api(client), &target.key.name);
            let live = match known.get(&target.key) {
                Some(live) => live.clone(),
                None => api.get(name).await?,
            };
            api.delete(name, &DeleteParams::background().dry_run()).await?;
            kube::Result::Ok((live.uid().unwrap_or_default(), unapplied::safeguards(target.object, &live)))
        };
        let (mut cleared, mut problems) = (Cleared::new(), Vec::new());
        for (target, reply) in self.request("Checking", self.select(|_| true), check).await? {
            let refusals = match reply {
                Ok((uid, refusals)) => {
                    cleared.insert(target.key.clone(), uid);
                    refusals
                }
                Err(error) if cluster::has_code(&error, 404) => {
                    self.note_absent(target);
                    continue;
                }
                Err(error) => cluster::problems(target.object, &error),
            };
            if !refusals.is_empty() {
                self.record(target, "refused", Some(messages(&refusals)));
            }
            problems.extend(refusals);
        }
        problems.sort_by(|a, b| (&a.file, a.line).cmp(&(&b.file, b.line)));
        Problems::check(problems).map_err(|problems| anyhow::anyhow!("{problems}\nNothing was deleted."))?;
        Ok(cleared)
    }

    async fn delete(&mut self, cleared: &Cleared, is_wanted: fn(&Object) -> bool) -> Result<()> {
        let mut targets = self.select(is_wanted);
        targets.retain(|target| cleared.contains_key(&target.key));
        // An object says what became of its resource only in its last moment, which a later watch would miss.
        let mut watches = Watches::start(&self.client, &targets).await;
        watches.establish(self.deadline).await;
        let delete = async |client: &Client, target: &Target<'a>| {
            let checked = Preconditions { uid: Some(cleared[&target.key].clone()), resource_version: None };
            let parameters = DeleteParams::background().preconditions(checked);
            target.api(client).delete(&target.key.name, &parameters).await.map(drop)
        };
        let mut goals = Vec::new();
        for (target, reply) in self.request("Deleting", targets, delete).await? {
            match reply {
                Ok(()) => goals.push((target, Goal::Gone { uid: cleared[&target.key].clone() })),
                Err(error) if cluster::has_code(&error, 404) => self.note_absent(target),
                Err(error) => goals.push((target, Goal::Refused(messages(&cluster::problems(target.object, &error))))),
            }
        }
        self.wait("deleted", watches, goals).await
    }

    /// Says where it was looked for, since a forgotten `-n` looks just the same.
    fn note_absent(&mut self, target: &Target) {
        let namespace = &target.key.namespace;
        let place = if namespace.is_empty() { String::new() } else { format!("not in the namespace {namespace}") };
        self.progress.tell("absent", &target.key, &place);
        self.record(target, "absent", None);
    }
}
