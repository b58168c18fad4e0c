//! `kloud grants`.

mod doubts;
mod file;

use std::{collections::BTreeSet, path::PathBuf};

use anyhow::{Result, ensure};
pub use doubts::doubts;
pub use file::read;
use kloudformation_engine::{Grant, Grants};
use kloudformation_protocol::Key;
use serde_json::{Value, json};

use super::{consent::Consent, formation::Formation, kinds, some_of};
use crate::{
    cluster::SHAPES,
    command::Exit,
    generate,
    stack::{Caller, StackOptions},
    terminal::{self, count},
};

#[derive(Debug, clap::Args)]
#[command(args_conflicts_with_subcommands = true)]
pub struct Options {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    stack: StackOptions,
    /// The format to print
    #[arg(long, short, default_value = "yaml", value_name = "FORMAT")]
    output: Format,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Format {
    Yaml,
    Json,
}

#[derive(Debug, clap::Subcommand)]
enum Command {
    /// Replace the grants with those in a file, after showing the difference
    #[command(after_help = "Examples:\n  kloud grants set -f grants.yaml\n  kloud grants set -f grants.yaml --dry-run")]
    Set(Set),
    /// Print the CloudFormation template for a member account
    #[command(after_help = "Examples:\n  kloud grants template")]
    Template,
}

#[derive(Debug, clap::Args)]
struct Set {
    /// The file, or - for standard input
    #[arg(long = "filename", short = 'f', value_name = "FILE")]
    path: PathBuf,
    #[command(flatten)]
    stack: StackOptions,
    #[command(flatten)]
    consent: Consent,
}

pub async fn run(options: &Options) -> Result<Exit> {
    let text = match &options.command {
        Some(Command::Set(options)) => return set(options).await,
        Some(Command::Template) => generate::member_template(),
        None => {
            let grants = json!(options.stack.connect().await?.engine.grants().await?);
            match options.output {
                Format::Yaml => terminal::yaml([&grants])?,
                Format::Json => terminal::json(&grants)?,
            }
        }
    };
    terminal::emit(&text).map(|_| Exit::Done)
}

async fn set(options: &Set) -> Result<Exit> {
    let wanted = read(&options.path)?;
    let caller = Caller::find().await?;
    let engine = caller.connect(&options.stack.stack).await?.engine;
    warn_of_doubts(&wanted, &caller, &options.stack.stack).await;
    let before = engine.grants().await?;
    let changes = diff(&before, &wanted);
    if changes.is_empty() {
        terminal::say("The grants are already those of the file.");
        return Ok(Exit::Done);
    }
    if !options.consent.to(&changes)? {
        return Ok(Exit::Differences);
    }
    ensure!(engine.grants().await? == before, "someone has changed the grants meanwhile: run this command again");
    let woken = engine.set_grants(&wanted, &SHAPES).await?;
    terminal::say(format!("The grants are set. The stack looks again at {}.", count(woken, "object")));
    Ok(Exit::Done)
}

/// Whoever sets grants need not have the right to read the stack's parameters.
async fn warn_of_doubts(grants: &Grants, caller: &Caller, stack: &str) {
    match Formation::new(caller, stack).describe().await {
        Ok(deployed) => {
            doubts(grants, caller, &deployed.unwrap_or_default().parameters).await.iter().for_each(terminal::warn);
        }
        Err(error) => terminal::warn(format!("the grants were not compared with the stack: {error:#}")),
    }
}

/// What every namespace could do before there were grants.
pub fn as_before_grants() -> Grant {
    Grant { cluster_admins: Vec::new(), ..Grants::everything().namespaces.into_values().next().unwrap_or_default() }
}

/// Says which namespaces have objects and no grant, if any do.
pub fn stranded(grants: &Grants, objects: &[Key]) -> Option<String> {
    let namespaces: Vec<_> = kinds::namespaces(objects).into_iter().filter(|name| grants.of(name).is_none()).collect();
    (!namespaces.is_empty()).then(|| format!("objects stall in namespaces with no grant: {}", some_of(namespaces)))
}

/// A line for each namespace that changes, and under it one for each value that comes or goes.
pub fn diff(before: &Grants, after: &Grants) -> Vec<String> {
    let mut lines = Vec::new();
    for name in before.namespaces.keys().chain(after.namespaces.keys()).collect::<BTreeSet<_>>() {
        let (old, new) = (before.namespaces.get(name), after.namespaces.get(name));
        let heading = match (old, new) {
            _ if old == new => continue,
            (None, _) => format!("+ {name}"),
            (_, None) if after.of(name).is_some() => format!("- {name} (it gets the grant of *)"),
            (_, None) => format!("- {name} (its objects stall, and their resources stay)"),
            _ => format!("~ {name}"),
        };
        let loses_default = old.zip(new).is_some_and(|(old, new)| old.regions.is_empty() && !new.regions.is_empty());
        let (old, new) = (entries(old), entries(new));
        lines.push(heading);
        lines.extend(loses_default.then(|| "    - regions: the stack's, unless it is listed below".into()));
        lines.extend(old.difference(&new).map(|entry| format!("    - {entry}")));
        lines.extend(new.difference(&old).map(|entry| format!("    + {entry}")));
    }
    lines
}

fn entries(grant: Option<&Grant>) -> BTreeSet<String> {
    let grant = json!(grant);
    let mut entries = BTreeSet::new();
    for (field, value) in grant.as_object().into_iter().flatten() {
        let items = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
        let text = |item: &Value| item.as_str().map_or_else(|| item.to_string(), String::from);
        entries.extend(items.iter().map(|item| format!("{field}: {}", text(item))));
    }
    entries
}

#[cfg(test)]
mod tests {
    use super::{file::tests::parsed, *};

    #[test]
    fn the_diff_names_each_value_that_comes_or_goes() {
        let before = parsed("namespaces: {a: {regions: [eu-west-1, eu-west-2]}, b: {}, same: {}}").unwrap();
        let after = parsed("namespaces: {a: {regions: [eu-west-2], boundary: none}, c: {}, same: {}}").unwrap();
        let gone = "- b (its objects stall, and their resources stay)";
        assert_eq!(diff(&before, &after), ["~ a", "    - regions: eu-west-1", "    + boundary: none", gone, "+ c"]);
    }
}
