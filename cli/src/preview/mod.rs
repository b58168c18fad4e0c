//! The commands that read the account before anything changes.

mod admission;
mod confirm;
mod held;
mod import;
mod render;
mod statements;

use anyhow::{Result, bail, ensure};
pub use confirm::{ApplyOptions, apply};
use futures::future::join;
use kloudformation_engine::plan::Planned;
use kube::Client;

use self::admission::{Admitted, FilesAndCluster};
use crate::{
    cluster::{self, ClusterOptions, Target},
    command::{Exit, examples},
    manifest::{Files, Manifests, Problems},
    orphans::namespace_uid,
    stack::{Stack, StackOptions},
    terminal::{self, count},
    validate::{self, Outside},
};

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    /// Show what applying or deleting files would change in AWS, and change nothing
    #[command(after_help = examples!(
        "kloud plan -f network/",
        "kloud plan -f cluster.yaml -o markdown > plan.md",
        "kloud plan -f network/ --delete"
    ))]
    Plan(Options),
    /// Print objects that take over an existing VPC or EKS cluster
    #[command(after_help = examples!(
        "kloud import --vpc vpc-0a1b2c3d4e5f67890 --roles > network.yaml",
        "kloud import --cluster shop --observe-only | kloud plan -f -"
    ))]
    Import(import::Options),
}

#[derive(Debug, clap::Args)]
pub struct Options {
    #[command(flatten)]
    files: Files,
    /// Show what deleting the objects would do
    #[arg(long)]
    delete: bool,
    /// The format to print
    #[arg(long, short, default_value = "text", value_name = "FORMAT")]
    output: Format,
    #[command(flatten)]
    cluster: ClusterOptions,
    #[command(flatten)]
    stack: StackOptions,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Format {
    Text,
    Json,
    Markdown,
}

impl Command {
    pub async fn run(self) -> Result<Exit> {
        match self {
            Self::Plan(options) => Box::pin(run(&options)).await,
            Self::Import(options) => Box::pin(import::run(&options)).await.map(|()| Exit::Done),
        }
    }
}

async fn run(options: &Options) -> Result<Exit> {
    let Manifests { objects, warnings, mut errors } = Manifests::read_despite_errors(&options.files.paths);
    let namespace = options.files.namespace.as_deref();
    warnings.iter().for_each(terminal::warn);
    // A delete goes by the objects in the cluster.
    if !options.delete {
        errors.extend(validate::check(&objects, namespace, Outside::Trusted).errors);
    }
    Problems::check(errors)?;
    let client = options.cluster.connect().await?;
    let admitting = async {
        let targets = cluster::locate(&client, &objects, namespace).await?;
        admission::admit(&client, &targets, options.delete).await.map(|admitted| (targets, admitted))
    };
    let (admitting, stack) = join(Box::pin(admitting), Box::pin(connect(&options.stack, &client))).await;
    let (targets, admitted) = admitting?;
    let planned = plan(&stack?, &client, &targets, admitted).await?;

    let report = render::Report::new(&planned, &targets);
    terminal::emit(&match options.output {
        Format::Text => report.text(),
        Format::Json => terminal::json(&report.json())?,
        Format::Markdown => report.markdown(),
    })?;
    let fails = |one: &&Planned| one.obstacle.as_ref().is_some_and(|(sort, ..)| sort.is_failure());
    match planned.iter().filter(fails).count() {
        0 if report.is_empty() => Ok(Exit::Done),
        0 => Ok(Exit::Differences),
        failures => bail!("{} would fail, or could not be planned", count(failures, "object")),
    }
}

/// To the stack that serves this cluster.
async fn connect(options: &StackOptions, client: &Client) -> Result<Stack> {
    let (stack, id) = join(options.connect(), namespace_uid(client, "kube-system")).await;
    let stack = stack?;
    // Not everyone who may edit objects may read a namespace.
    if let Ok(Some(id)) = id {
        let served = &stack.engine.stack.cluster;
        ensure!(id == *served, "the stack serves the cluster {served}, and this is {id}: pass --context or --stack");
    }
    Ok(stack)
}

async fn plan(
    stack: &Stack,
    client: &Client,
    targets: &[Target<'_>],
    Admitted { wishes, settled }: Admitted,
) -> Result<Vec<Planned>> {
    let secrets = FilesAndCluster { client, targets };
    let mut planned = Box::pin(stack.engine.plan(&stack.kinds(), &wishes, &secrets)).await?;
    planned.retain(|one| settled.iter().all(|other| other.key != one.key));
    planned.extend(settled);
    Ok(planned)
}
