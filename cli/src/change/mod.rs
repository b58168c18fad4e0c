//! `kloud apply` and `kloud delete`.

mod apply;
mod delete;
mod live;
mod unapplied;

use std::{collections::HashMap, time::Duration};

use anyhow::{Context, Result};
pub use apply::{Mode, apply, send};
pub use delete::delete;
use futures::{StreamExt, stream};
use kloudformation_engine::Shape;
use kloudformation_protocol::Key;
use kube::{Client, api::DynamicObject};
pub use live::listed;
use serde_json::{Value, json};
use tokio::time::Instant;
pub use unapplied::safeguards;

use crate::{
    cluster::{self, CONCURRENCY, ClusterOptions, SHAPES, Target},
    manifest::{Files, Object},
    terminal::{self, Output, count},
    wait::{self, Goal, Progress, Standing, Watches},
};

#[derive(Debug, Default, clap::Args)]
pub struct Options {
    #[command(flatten)]
    pub files: Files,
    #[command(flatten)]
    pub cluster: ClusterOptions,
    /// How long to wait, such as 90s or 1h
    #[arg(long, default_value = "10m", value_name = "TIME", value_parser = wait::timeout)]
    pub timeout: Duration,
    /// The format to print
    #[arg(long, short, default_value = "text", value_name = "FORMAT")]
    pub output: Output,
}

/// One command's requests and waits.
struct Run<'a> {
    client: Client,
    targets: &'a [Target<'a>],
    output: Output,
    started: Instant,
    deadline: Instant,
    progress: Progress,
    /// What `-o json` says of each object that was dealt with.
    results: HashMap<Key, Value>,
}

/// Finds each object's place in the cluster. What others refer to comes first, so that few objects have to wait.
async fn targets<'a>(options: &Options, objects: &'a [Object]) -> Result<(Client, Vec<Target<'a>>)> {
    let client = options.cluster.connect().await?;
    let mut targets = cluster::locate(&client, objects, options.files.namespace.as_deref()).await?;
    let depths: HashMap<_, _> = SHAPES.iter().map(|shape| (shape.kind, depth(shape, SHAPES.len()))).collect();
    targets.sort_by_key(|target| depths.get(target.key.kind.as_str()));
    Ok((client, targets))
}

/// The longest chain of references from a kind, of at most `most` steps.
pub fn depth(shape: &Shape, most: usize) -> usize {
    let is_target = |other: &&Shape| shape.references.iter().any(|reference| reference.kind == other.kind);
    let targets = SHAPES.iter().filter(|other| most > 0 && other.kind != shape.kind).filter(is_target);
    targets.map(|target| 1 + depth(target, most - 1)).max().unwrap_or(0)
}

impl<'a> Run<'a> {
    fn new(options: &Options, client: Client, targets: &'a [Target<'a>]) -> Self {
        let progress = Progress::new(targets.iter().map(|target| &target.key), options.output == Output::Json);
        let (started, output) = (Instant::now(), options.output);
        let deadline = started + options.timeout;
        Self { client, targets, output, started, deadline, progress, results: HashMap::new() }
    }

    fn select(&self, is_wanted: impl Fn(&Object) -> bool) -> Vec<&'a Target<'a>> {
        self.targets.iter().filter(|target| is_wanted(target.object)).collect()
    }

    async fn listed(&self, is_wanted: fn(&Object) -> bool) -> Result<HashMap<Key, DynamicObject>> {
        let targets = self.select(is_wanted);
        let listing = tokio::time::timeout_at(self.deadline, live::listed(&self.client, &targets));
        listing.await.context("timed out while listing the objects")
    }

    /// Makes one request for each target, several at a time. The replies are in the targets' order.
    async fn request<T>(
        &mut self,
        doing: &str,
        targets: Vec<&'a Target<'a>>,
        request: impl AsyncFn(&Client, &Target<'a>) -> T,
    ) -> Result<Vec<(&'a Target<'a>, T)>> {
        let (total, client, request) = (targets.len(), &self.client, &request);
        let requests = targets.into_iter().map(|target| async move { (target, request(client, target).await) });
        let (mut pending, mut replies) = (stream::iter(requests).buffered(CONCURRENCY), Vec::new());
        loop {
            let share = format!("{doing} {} of {total}", replies.len());
            self.progress.headline(share.clone());
            match tokio::time::timeout_at(self.deadline, pending.next()).await {
                Ok(Some(reply)) => replies.push(reply),
                Ok(None) => return Ok(replies),
                Err(_) => anyhow::bail!("timed out after {}", share.to_lowercase()),
            }
        }
    }

    fn record(&mut self, target: &Target, state: &str, message: Option<String>) {
        let members = [("state", state.to_owned())].into_iter().chain(message.map(|text| ("message", text)));
        self.results.insert(target.key.clone(), members.collect());
    }

    /// `aim` is "ready" or "deleted".
    async fn wait(&mut self, aim: &str, watches: Watches, goals: Vec<(&Target<'_>, Goal)>) -> Result<()> {
        let outcome = wait::until(watches, goals, self.deadline, &mut self.progress).await?;
        for key in outcome.board.awaited() {
            let standing = outcome.board.standing(key);
            let mut result = json!({"state": standing.word()});
            if !matches!(standing, Standing::Ready(_)) && !standing.detail().is_empty() {
                result["message"] = standing.detail().into();
            }
            if let Some(status) = outcome.board.status(key).filter(|status| status.id.is_some()) {
                (result["id"], result["outputs"]) = (json!(status.id), json!(status.outputs));
            }
            self.results.insert(key.clone(), result);
        }
        outcome.check(aim, &self.progress)
    }

    /// "3 objects deleted (1 with a snapshot), 1 retained".
    fn summary(&self, aim: &str) -> String {
        let in_state = |state: &'static str| self.results.values().filter(move |result| result["state"] == state);
        let (retained, absent) = (in_state("retained").count(), in_state("absent").count());
        let messages = in_state("deleted").filter_map(|result| result["message"].as_str());
        let snapshots = messages.filter(|message| message.contains("snapshot")).count();
        let mut summary = format!("{} {aim}", count(self.targets.len() - retained - absent, "object"));
        summary.extend((snapshots > 0).then(|| format!(" ({snapshots} with a snapshot)")));
        summary.extend((retained > 0).then(|| format!(", {retained} retained")));
        summary.extend((absent > 0).then(|| format!(", {absent} absent")));
        summary
    }

    /// Prints the result, which a script also needs after a failure.
    fn finish(mut self, aim: &str, result: Result<()>) -> Result<()> {
        if result.is_ok() {
            let seconds = self.started.elapsed().as_secs_f64();
            self.progress.say(format!("{} in {seconds:.1} s", self.summary(aim)));
        }
        self.progress.finish();
        if self.output == Output::Json {
            let describe = |Target { object, key, .. }: &Target| {
                let mut result = self.results.remove(key).unwrap_or_else(|| json!({"state": "skipped"}));
                (result["kind"], result["name"]) = (object.kind().into(), object.name().into());
                (result["apiVersion"], result["namespace"]) =
                    (object.api_version().into(), key.namespace.clone().into());
                result
            };
            let objects: Vec<_> = self.targets.iter().map(describe).collect();
            terminal::emit(&terminal::json(&json!({"objects": objects}))?)?;
        }
        result
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kind_comes_after_the_kinds_that_it_refers_to() {
        let of = |kind: &str| depth(SHAPES.iter().find(|shape| shape.kind == kind).unwrap(), SHAPES.len());
        for shape in SHAPES.iter() {
            assert!(shape.references.iter().all(|reference| of(reference.kind) < of(shape.kind)), "{}", shape.kind);
        }
    }
}
