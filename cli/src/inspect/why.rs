//! `kloud why`.

use anyhow::Result;
use console::style;
use k8s_openapi::{api::coordination::v1::Lease, jiff::Timestamp};
use kloudformation_protocol::{Key, names};
use kube::{Api, Client, api::ListParams};
use serde_json::json;

use super::{
    Named, advice,
    causes::{self, Cause},
    estate::Estate,
    label,
};
use crate::{
    cluster::ClusterOptions,
    manifest,
    terminal::{self, Output, clean, count},
};

const CAUSES_SHOWN: usize = 5;
/// For a clock that is ahead of the forwarder's.
const SLACK_SECONDS: i64 = 5;

#[derive(Debug, clap::Args)]
pub struct Options {
    /// The object. Its kind may be in lower case, or a short name
    #[arg(value_name = "KIND/NAME", value_parser = Named::parse)]
    object: Named,
    #[command(flatten)]
    cluster: ClusterOptions,
    /// The namespace [default: the context's]
    #[arg(long, short, value_name = "NAME", value_parser = manifest::namespace)]
    namespace: Option<String>,
    /// The format to print
    #[arg(long, short, default_value = "text", value_name = "FORMAT")]
    output: Output,
}

pub async fn run(options: &Options) -> Result<()> {
    let client = options.cluster.connect().await?;
    let key = options.object.key(options.namespace.as_deref().unwrap_or(client.default_namespace()));
    let (estate, _) = Estate::read(&client, &key.namespace).await?;
    estate.require(&key)?;
    let mut causes = causes::of(&estate, &key);
    if let Some(sign) = forwarder_down(&client).await {
        let unanswered = causes.extract_if(.., |cause| cause.reason == advice::NO_ANSWER).collect::<Vec<_>>();
        let path = unanswered.into_iter().next().map_or_else(|| vec![key.clone()], |cause| cause.path);
        causes.insert(0, advice::for_forwarder(path, &sign));
    }
    let text = match options.output {
        Output::Text => text(&estate, &key, &causes),
        Output::Json => terminal::json(&json!({"object": key, "state": estate.state(&key).0, "causes": causes}))?,
    };
    terminal::emit(&text).map(drop)
}

/// What shows it. `None` also for someone who may not read the Lease.
async fn forwarder_down(client: &Client) -> Option<String> {
    let leases =
        Api::<Lease>::namespaced(client.clone(), names::SYSTEM_NAMESPACE).list(&ListParams::default()).await.ok()?;
    let held = leases.into_iter().filter_map(|lease| lease.spec);
    let held = held.filter(|lease| lease.holder_identity.as_ref().is_some_and(|holder| !holder.is_empty()));
    let ages = held.filter_map(|lease| {
        let age = Timestamp::now().as_second() - lease.renew_time?.0.as_second();
        Some((age, i64::from(lease.lease_duration_seconds?)))
    });
    match ages.min() {
        None => Some("none holds the Lease".into()),
        Some((age, term)) => (age > term + SLACK_SECONDS).then(|| format!("it last renewed its Lease {age} s ago")),
    }
}

pub(super) fn text<'a>(estate: &Estate, key: &Key, causes: &'a [Cause]) -> String {
    let name = |other: &Key| clean(&label(other, &key.namespace));
    let (state, detail) = estate.state(key);
    let seen = estate.objects.get(key);
    let mut lines = vec![format!("{} is {}", name(key), terminal::state(state))];
    if ["ready", "drifted"].contains(&state) {
        lines[0].extend(seen.and_then(|seen| seen.id.as_deref()).map(|id| format!(": {}", clean(id))));
        lines.extend((!detail.is_empty()).then(|| format!("  {}", clean(&detail))));
    }
    let warnings = seen.and_then(|seen| seen.status.as_ref()).into_iter().flat_map(crate::wait::remarks);
    lines.extend(warnings.map(|warning| format!("  {}: {}", terminal::state("warning"), clean(warning))));
    // All the members of a set fail alike.
    let mut groups: Vec<(&Cause, usize)> = Vec::new();
    let gist = |cause: &'a Cause| (&cause.reason, &cause.message, cause.path.split_last().map(|(_, way)| way));
    for cause in causes {
        match groups.iter_mut().find(|(first, _)| gist(first) == gist(cause) && cause.reason != "Missing") {
            Some((_, others)) => *others += 1,
            None => groups.push((cause, 0)),
        }
    }
    for (cause, others) in groups.iter().take(CAUSES_SHOWN) {
        lines.push(String::new());
        for (depth, link) in cause.path.iter().enumerate() {
            let branch = if depth == 0 { String::new() } else { format!("{}└─ ", "   ".repeat(depth - 1)) };
            let is_group = depth + 1 == cause.path.len() && *others > 0;
            let more = if is_group { format!(", and {others} more like it") } else { String::new() };
            lines.push(format!("{branch}{}{more}", name(link)));
        }
        lines.push(format!("{} {}: {}", style("Cause:").bold(), clean(&cause.reason), clean(&cause.message)));
        lines.push(format!("{} {}", style("To do:").bold(), clean(&cause.advice)));
    }
    let more = groups.len().saturating_sub(CAUSES_SHOWN);
    lines.extend((more > 0).then(|| format!("\nand {}: -o json lists all", count(more, "more cause"))));
    lines.join("\n") + "\n"
}
