//! `kloud drift`: the scheduled sweep's own comparison, run here and now.

mod repair;

use std::time::Duration;

use anyhow::{Result, ensure};
use futures::{StreamExt, TryStreamExt, stream};
use kloudformation_engine::{Engine, Finding, Kind};
use kloudformation_protocol::Drift;
use serde::Serialize;

use crate::{
    command::Exit,
    manifest,
    stack::{KINDS_AT_ONCE, StackOptions},
    terminal::{self, Output, count},
    wait,
};

const TIME_FOR_A_PAGE: Duration = Duration::from_mins(2);

#[derive(Debug, clap::Args)]
pub struct Options {
    #[command(flatten)]
    pub stack: StackOptions,
    /// Only the objects of this namespace [default: all]
    #[arg(long, short, value_name = "NAME", value_parser = manifest::namespace)]
    pub namespace: Option<String>,
    /// Have the stack repair what differs, and wait for that
    #[arg(long)]
    pub repair: bool,
    /// How long to wait for repairs
    #[arg(long, default_value = "5m", value_name = "TIME", value_parser = wait::timeout, requires = "repair")]
    pub timeout: Duration,
    /// The format to print
    #[arg(long, short, default_value = "text", value_name = "FORMAT")]
    pub output: Output,
}

#[derive(Debug, Default, Serialize)]
struct Report {
    /// How many objects the sweep covered.
    checked: usize,
    /// Only those of which there is something to say.
    objects: Vec<Entry>,
    /// What could not be read.
    failures: Vec<String>,
}

#[derive(Debug, Serialize)]
struct Entry {
    #[serde(flatten)]
    finding: Finding,
    #[serde(flatten)]
    repair: Option<Repair>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
struct Repair {
    repaired: bool,
    /// Why not.
    #[serde(skip_serializing_if = "String::is_empty")]
    reason: String,
}

impl Entry {
    fn differs(&self) -> bool {
        !self.finding.drift.is_empty() && !self.repair.as_ref().is_some_and(|repair| repair.repaired)
    }
}

pub async fn run(options: &Options) -> Result<Exit> {
    let stack = options.stack.connect().await?;
    let kinds = stack.kinds();
    let mut report = sweep(&stack.engine, kinds.iter().map(AsRef::as_ref), options.namespace.as_deref()).await?;
    if options.repair {
        repair::run(&stack.engine, &kinds, &mut report.objects, options.timeout).await?;
    }
    terminal::emit(&match options.output {
        Output::Text => report.text(),
        Output::Json => terminal::json(&report)?,
    })?;
    ensure!(report.failures.is_empty(), "not all could be checked:\n  {}", report.failures.join("\n  "));
    Ok(if report.objects.iter().any(Entry::differs) { Exit::Differences } else { Exit::Done })
}

async fn sweep(engine: &Engine, kinds: impl Iterator<Item = &dyn Kind>, namespace: Option<&str>) -> Result<Report> {
    let pages = async |kind| {
        let mut pages = vec![engine.survey(kind, None, TIME_FOR_A_PAGE).await?];
        while let Some(after) = pages.last_mut().and_then(|page| page.next.take()) {
            pages.push(engine.survey(kind, Some(&after), TIME_FOR_A_PAGE).await?);
        }
        anyhow::Ok(pages)
    };
    let surveys: Vec<_> = stream::iter(kinds.map(pages)).buffer_unordered(KINDS_AT_ONCE).try_concat().await?;
    let mut report = Report::default();
    for mut survey in surveys {
        survey.findings.retain(|finding| namespace.is_none_or(|namespace| finding.object.namespace == namespace));
        report.checked += survey.findings.len();
        let is_plain =
            |found: &Finding| found.drift.is_empty() && found.unmanaged.is_empty() && found.lookalikes.is_empty();
        let notable = survey.findings.into_iter().filter(|finding| !is_plain(finding));
        report.objects.extend(notable.map(|finding| Entry { finding, repair: None }));
        report.failures.extend(survey.failures);
    }
    report.objects.sort_by(|a, b| a.finding.object.cmp(&b.finding.object));
    report.failures.sort();
    report.failures.dedup();
    Ok(report)
}

impl Report {
    fn text(&self) -> String {
        let mut lines = Vec::new();
        for Entry { finding, repair } in &self.objects {
            lines.push(format!("{} {}", finding.object, finding.id.as_deref().unwrap_or_default()));
            let row = |word: &str, detail: &str| format!("  {word:10} {detail}");
            let word = if repair.as_ref().is_some_and(|repair| repair.repaired) { "repaired" } else { "differs" };
            lines.extend(finding.drift.iter().map(Drift::to_string).map(|drift| row(word, &drift)));
            lines.extend(
                repair.iter().filter(|repair| !repair.repaired).map(|repair| row("unrepaired", &repair.reason)),
            );
            lines.extend(finding.unmanaged.iter().map(|member| row("unmanaged", member)));
            lines.extend(finding.lookalikes.iter().map(|id| row("lookalike", id)));
        }
        let differing = self.objects.iter().filter(|entry| entry.differs()).count();
        let repaired = self.objects.iter().filter(|entry| entry.repair.is_some() && !entry.differs()).count();
        let mut totals = vec![count(self.checked, "object"), format!("{differing} drifted")];
        totals.extend((repaired > 0).then(|| format!("{repaired} repaired")));
        totals.extend((!self.failures.is_empty()).then(|| "some not checked".to_owned()));
        lines.push(totals.join(", "));
        lines.iter().map(|line| terminal::clean(line.trim_end()) + "\n").collect()
    }
}
