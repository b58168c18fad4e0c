//! `kloud doctor`.

mod checks;
mod probe;

use std::time::Duration;

use anyhow::{Result, ensure};
pub use probe::{PROBE, round_trip};
use serde::Serialize;
use serde_json::json;

use super::{formation::Formation, kinds, leftovers, release::Release};
use crate::{
    cluster::ClusterOptions,
    stack::{Caller, StackOptions},
    terminal::{self, Output, clean, count},
    wait,
};

const CHECKS: [&str; 10] = [
    "credentials",
    "stack",
    "version",
    "cluster",
    "CRDs",
    "forwarder",
    "grants",
    "pauses",
    "dead letters",
    "round trip",
];
const RIGHTS: &str = "get the right that the error names";

#[derive(Debug, clap::Args)]
pub struct Options {
    #[command(flatten)]
    stack: StackOptions,
    #[command(flatten)]
    cluster: ClusterOptions,
    /// How long to wait for the round trip
    #[arg(long, default_value = "30s", value_name = "TIME", value_parser = wait::timeout)]
    timeout: Duration,
    /// The format to print
    #[arg(long, short, default_value = "text", value_name = "FORMAT")]
    output: Output,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
enum State {
    Ok,
    Warning,
    Failed,
    Skipped,
}

#[derive(Serialize)]
struct Verdict {
    state: State,
    found: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    fix: Option<String>,
}

fn ok(found: impl Into<String>) -> Verdict {
    Verdict { state: State::Ok, found: found.into(), fix: None }
}

fn failed(found: impl Into<String>, fix: impl Into<String>) -> Verdict {
    Verdict { state: State::Failed, found: found.into(), fix: Some(fix.into()) }
}

fn warning(found: impl Into<String>, fix: impl Into<String>) -> Verdict {
    Verdict { state: State::Warning, ..failed(found, fix) }
}

#[derive(Serialize)]
struct Check {
    name: &'static str,
    #[serde(flatten)]
    verdict: Verdict,
}

/// A check is skipped until it has a verdict.
struct Report([Check; CHECKS.len()]);

impl Report {
    /// False if the check failed.
    fn note(&mut self, name: &str, verdict: Result<Verdict>) -> bool {
        let verdict = verdict.unwrap_or_else(|error| failed(format!("{error:#}"), RIGHTS));
        let has_passed = verdict.state != State::Failed;
        if let Some(check) = self.0.iter_mut().find(|check| check.name == name) {
            check.verdict = verdict;
        }
        has_passed
    }

    /// For what a check needs.
    fn need<T>(&mut self, name: &str, found: Result<T>, fix: &str) -> Option<T> {
        found.map_err(|error| self.note(name, Ok(failed(format!("{error:#}"), fix)))).ok()
    }

    fn text(&self) -> String {
        let lines = |Check { name, verdict }: &Check| {
            let state = match verdict.state {
                State::Ok => "ok",
                State::Warning => "warning",
                State::Failed => "FAILED",
                State::Skipped => "skipped",
            };
            let fix = verdict.fix.as_ref().map(|fix| format!("{:22}fix: {}\n", "", clean(fix)));
            format!("{state:8}{name:14}{}\n", clean(&verdict.found)) + &fix.unwrap_or_default()
        };
        self.0.iter().map(lines).collect()
    }
}

pub async fn run(options: &Options) -> Result<()> {
    let skipped = || Verdict { state: State::Skipped, ..ok("it needs a check that failed") };
    let mut report = Report(CHECKS.map(|name| Check { name, verdict: skipped() }));
    examine(options, &mut report).await;
    terminal::emit(&match options.output {
        Output::Text => report.text(),
        Output::Json => terminal::json(&json!({"checks": report.0}))?,
    })?;
    let failures = report.0.iter().filter(|check| check.verdict.state == State::Failed).count();
    ensure!(failures == 0, "{} failed", count(failures, "check"));
    Ok(())
}

/// Each half is checked as far as it can be without the other.
async fn examine(options: &Options, report: &mut Report) {
    let name = &options.stack.stack;
    let (mut deployed, mut stack) = (None, None);
    let fix = "set AWS_PROFILE and AWS_REGION to the stack's, and sign in";
    let caller = report.need("credentials", Caller::find().await, fix);
    if let Some(caller) = &caller {
        report.note("credentials", Ok(ok(format!("{} in {}", caller.arn, caller.home.region))));
        let fix = "check --stack, and your right to read it";
        if let Some(found) = report.need("stack", Formation::new(caller, name).describe().await, fix) {
            report.note("stack", Ok(checks::stack(caller, name, found.as_ref())));
            deployed = found.filter(|found| !found.is_wreck() && found.status != "CREATE_IN_PROGRESS");
        }
        if let Some(deployed) = &deployed {
            report.note("version", Ok(checks::version(deployed)));
            if report.need("stack", leftovers::has_table(caller, name).await, RIGHTS) == Some(false) {
                report.note("stack", Ok(failed("its table is gone", "see \"The table was lost\" in docs/runbooks.md")));
            } else {
                stack = report.need("stack", caller.connect(name).await, RIGHTS);
            }
        }
    }

    let fix = "pass the --context of the stack's cluster. To move the stack here, run kloud install --move";
    let release = report.need("cluster", Release::connect(&options.cluster).await, "check KUBECONFIG and --context");
    let release = release.filter(|release| {
        let served = deployed.as_ref().map_or(Ok(()), |deployed| release.require_served_by(deployed));
        report.need("cluster", served, fix).is_some()
    });
    let mut objects = Vec::new();
    if let Some(release) = &release {
        report.note("cluster", Ok(ok(&release.id)));
        let is_carried = report.note("forwarder", checks::forwarder(release).await);
        let definitions = report.need("CRDs", kinds::installed(&release.client).await, RIGHTS);
        if let (Some(definitions), Some(deployed)) = (definitions, &deployed) {
            let has_kinds = report.note("CRDs", checks::crds(release, &definitions, deployed).await);
            objects =
                report.need("CRDs", kinds::objects(&release.client, &definitions).await, RIGHTS).unwrap_or_default();
            if is_carried && has_kinds {
                report.note("round trip", checks::round_trip(release, &definitions, name, options.timeout).await);
            }
        }
    }
    if let (Some(caller), Some(stack), Some(deployed)) = (&caller, &stack, &deployed) {
        report.note("grants", checks::grants(caller, stack, deployed, &objects).await);
        report.note("pauses", checks::pauses(stack).await);
        report.note("dead letters", checks::dead_letters(stack).await);
    }
}
