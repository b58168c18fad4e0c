//! What each check looks at, and the fix that it names.

use std::time::Duration;

use anyhow::Result;
use aws_sdk_sqs::types::QueueAttributeName;
use kloudformation_engine::{Failure, aws::SqsQueues};
use kloudformation_protocol::{Key, names};

use super::{Verdict, failed, ok, probe, warning};
use crate::{
    generate::chart::{self, Values},
    operate::{
        VERSION,
        formation::{Deployed, families},
        forwarder::{self, Trouble},
        grants,
        kinds::{self, Definition},
        pause,
        release::Release,
        some_of,
    },
    stack::{Caller, Stack},
    terminal::count,
};

const INSTALL: &str = "run kloud install";
const APPLY_THE_CHART: &str = "run kloud install, or upgrade the chart with the stack's families";

pub fn stack(caller: &Caller, name: &str, deployed: Option<&Deployed>) -> Verdict {
    let Some(deployed) = deployed else {
        return failed(caller.has_no_stack(name), "if those are right, run kloud install");
    };
    let found = format!("{name} is in {}", deployed.status);
    match deployed {
        _ if deployed.is_busy() => warning(found, "wait for that to end"),
        _ if deployed.is_wreck() => failed(found + ", and incomplete", INSTALL),
        _ if deployed.is_sound() => ok(found),
        _ if deployed.status == "UPDATE_ROLLBACK_COMPLETE" => {
            warning(found, "the last upgrade failed: run kloud install")
        }
        _ => failed(found, INSTALL),
    }
}

pub fn version(deployed: &Deployed) -> Verdict {
    match deployed.version() {
        Some(VERSION) => ok(VERSION),
        other => failed(
            format!("the stack is of {}, and kloud of {VERSION}", other.unwrap_or("the first release")),
            "run kloud install to give the stack this release, or use the stack's own kloud",
        ),
    }
}

pub async fn crds(release: &Release, definitions: &[Definition], deployed: &Deployed) -> Result<Verdict> {
    let differences = kinds::compare(definitions, &families(&deployed.parameters));
    for (kinds, fault) in [(&differences.missing, "missing"), (&differences.outdated, "of another release")] {
        if !kinds.is_empty() {
            return Ok(failed(format!("{fault}: {}", some_of(kinds)), APPLY_THE_CHART));
        }
    }
    if !differences.surplus.is_empty() {
        let names = some_of(differences.surplus.iter().map(Definition::name));
        return Ok(failed(
            format!("the stack has no function for {names}"),
            "delete those CRDs, or add their family with kloud install --families",
        ));
    }
    if let Some(name) = definitions.iter().find(|definition| !definition.is_established).map(Definition::name) {
        return Ok(failed(
            format!("the API server does not serve {name}"),
            format!("see why: kubectl describe crd {name}"),
        ));
    }
    let rest = chart::foundation(&Values { families: Vec::new(), ..Values::default() });
    for policy in rest.iter().filter(|object| object["apiVersion"] == "admissionregistration.k8s.io/v1") {
        if !release.has(policy).await? {
            return Ok(failed(
                format!("the admission policy {} is missing", policy["metadata"]["name"]),
                APPLY_THE_CHART,
            ));
        }
    }
    Ok(ok(count(definitions.len(), "kind")))
}

pub async fn forwarder(release: &Release) -> Result<Verdict> {
    Ok(match forwarder::trouble(release).await? {
        Some(Trouble { found, fix }) => failed(found, fix),
        None => ok(format!("one of {VERSION} holds the Lease")),
    })
}

pub async fn grants(caller: &Caller, stack: &Stack, deployed: &Deployed, objects: &[Key]) -> Result<Verdict> {
    let granted = stack.engine.grants().await?;
    let fix = "add them with kloud grants set -f FILE, or kloud install --grant NAMESPACE";
    let doubts = grants::doubts(&granted, caller, &deployed.parameters).await;
    Ok(match grants::stranded(&granted, objects) {
        Some(found) => failed(found, fix),
        None if granted.namespaces.is_empty() => failed("no namespaces are granted", fix),
        None if !doubts.is_empty() => warning(some_of(&doubts), "edit the grants with kloud grants set -f FILE"),
        None => ok(some_of(granted.namespaces.keys())),
    })
}

pub async fn pauses(stack: &Stack) -> Result<Verdict> {
    let paused = pause::in_force(stack).await?;
    Ok(if paused.is_empty() {
        ok("none")
    } else {
        warning(format!("paused: {}", some_of(&paused)), "run kloud resume for each")
    })
}

pub async fn dead_letters(stack: &Stack) -> Result<Verdict> {
    let url = SqsQueues::new(&stack.config, &stack.status_queue).url(names::DEAD_LETTER_QUEUE);
    let request = stack.sqs.get_queue_attributes().queue_url(url);
    let reply = request.attribute_names(QueueAttributeName::ApproximateNumberOfMessages).send().await;
    let counts = reply.map_err(Failure::from)?.attributes.unwrap_or_default();
    Ok(match counts.get(&QueueAttributeName::ApproximateNumberOfMessages).map_or(Ok(0), |number| number.parse())? {
        0 => ok("none"),
        letters => failed(
            count(letters, "dead letter"),
            "see them with kloud redrive --dry-run, remove the cause, and run kloud redrive",
        ),
    })
}

pub async fn round_trip(
    release: &Release,
    definitions: &[Definition],
    stack: &str,
    patience: Duration,
) -> Result<Verdict> {
    Ok(match probe::round_trip(&release.client, definitions, patience).await? {
        Some(took) => ok(format!("the stack answered in {:.1} s", took.as_secs_f64())),
        None => failed(
            format!("no answer in {}", humantime::format_duration(patience)),
            format!(
                "the forwarder may lack AWS credentials, so {}. Then read the functions' log: aws logs tail /aws/lambda/{stack}",
                forwarder::read_the_log()
            ),
        ),
    })
}
