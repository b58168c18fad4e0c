//! `kloud install`. Each step starts from what it finds, so a second run finishes what a first one left.

mod code;
mod parameters;
mod plan;
mod steps;

use std::{path::PathBuf, time::Duration};

use anyhow::{Context, Result, ensure};
use clap::builder::PossibleValuesParser;
use code::Code;
use kloudformation_engine::Grants;
use kloudformation_protocol::Key;
use plan::Plan;

use super::{
    bucket::Bucket,
    consent::Consent,
    formation::{Deployed, Formation},
    kinds::{self, Definition},
    leftovers,
    release::{Memo, Release},
};
use crate::{
    cluster::ClusterOptions,
    command::Exit,
    generate::chart::FAMILIES,
    manifest,
    stack::{Caller, StackOptions},
    wait,
};

/// It starts each function's name, and Lambda allows 64 characters.
const LONGEST_NAME: usize = 31;

#[derive(Debug, clap::Args)]
pub struct Options {
    #[command(flatten)]
    stack: StackOptions,
    #[command(flatten)]
    cluster: ClusterOptions,
    /// The forwarder's image, built from infra/Dockerfile [default: as installed, within one release]
    #[arg(long, env = "KLOUD_IMAGE")]
    image: Option<String>,
    /// The functions' code [default: function.zip beside kloud]
    #[arg(long, env = "KLOUD_FUNCTION_ZIP", value_name = "FILE")]
    function_zip: Option<PathBuf>,
    /// How the forwarder gets its AWS credentials [default: as installed]
    #[arg(long, env = "KLOUD_IDENTITY")]
    identity: Option<Identity>,
    /// The cluster's name in EKS, for Pod Identity
    #[arg(long, value_name = "NAME")]
    eks_cluster: Option<String>,
    /// Give this namespace the default grant, unless it has one; may be repeated
    #[arg(long = "grant", value_name = "NAMESPACE", value_parser = manifest::namespace)]
    granted: Vec<String>,
    /// Replace the grants with those in this file
    #[arg(long, value_name = "FILE", conflicts_with = "granted")]
    grants: Option<PathBuf>,
    /// The families of kinds, separated by commas [default: as installed, else all]
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = PossibleValuesParser::new(FAMILIES))]
    families: Vec<String>,
    /// A parameter of the stack; may be repeated [default: as installed]
    #[arg(long = "parameter", value_name = "NAME=VALUE", value_parser = parameter)]
    parameters: Vec<(String, String)>,
    /// Values of the chart, which replace those given before
    #[arg(long, value_name = "FILE")]
    values: Option<PathBuf>,
    /// Change nothing in the cluster, and print the chart's values for Helm or GitOps
    #[arg(long)]
    stack_only: bool,
    /// Move the stack to this cluster from the one that it serves
    #[arg(long = "move")]
    moves: bool,
    /// How long to wait for the forwarder, such as 90s
    #[arg(long, default_value = "5m", value_name = "TIME", value_parser = wait::timeout)]
    timeout: Duration,
    #[command(flatten)]
    consent: Consent,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
#[allow(clippy::enum_variant_names, reason = "EKS's own name")]
enum Identity {
    /// A role, through EKS Pod Identity
    PodIdentity,
    /// A role, through the cluster's OIDC issuer
    Irsa,
    /// An IAM user's access key in a Secret, for any cluster
    Keys,
    /// You attach the stack's ForwarderPolicyArn to credentials of your own
    None,
}

impl Identity {
    fn name(self) -> &'static str {
        match self {
            Self::PodIdentity => "pod-identity",
            Self::Irsa => "irsa",
            Self::Keys => "keys",
            Self::None => "none",
        }
    }
}

/// What is there before the install.
struct Survey {
    code: Code,
    caller: Caller,
    formation: Formation,
    bucket: Bucket,
    deployed: Option<Deployed>,
    grants: Grants,
    release: Release,
    memo: Memo,
    definitions: Vec<Definition>,
    objects: Vec<Key>,
}

pub async fn run(options: &Options) -> Result<Exit> {
    let survey = Survey::take(options).await?;
    let plan = Plan::make(options, &survey).await?;
    if options.consent.to(&plan.describe(options, &survey).await?)? {
        steps::carry_out(options, &survey, plan).await?;
    } else if plan.changes_anything(options, &survey).await? {
        return Ok(Exit::Differences);
    }
    Ok(Exit::Done)
}

impl Survey {
    async fn take(options: &Options) -> Result<Self> {
        let name = &options.stack.stack;
        let is_plain = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-');
        ensure!(
            is_plain && (3..=LONGEST_NAME).contains(&name.len()) && name.as_bytes()[0].is_ascii_alphabetic(),
            "--stack: a name is 3 to {LONGEST_NAME} letters, digits and hyphens, and starts with a letter"
        );
        let code = Code::read(options.function_zip.as_deref())?;
        let (caller, release) = (Caller::find().await?, Release::connect(&options.cluster).await?);
        let memo = release.memo(&caller, name).await?;
        if !options.stack_only {
            release.require_unmanaged().await?;
        }
        let (formation, bucket) = (Formation::new(&caller, name), Bucket::of(&caller, name));
        let deployed = formation.settled().await?;
        if let Some(stack) = deployed.as_ref().filter(|stack| !stack.is_wreck() && !options.moves) {
            release.require_served_by(stack).context("pass --context for the stack's own cluster, or --move")?;
        }
        ensure!(
            deployed.is_some() || !leftovers::has_roles(&caller, name).await?,
            "this account has the roles of a stack named {name}, which is in another region or account: check AWS_REGION, or choose another --stack"
        );
        let grants = if leftovers::has_table(&caller, name).await? {
            caller.table_only(name).grants().await?
        } else {
            Grants::default()
        };
        let definitions = kinds::installed(&release.client).await?;
        let objects = kinds::objects(&release.client, &definitions).await?;
        Ok(Self { code, caller, formation, bucket, deployed, grants, release, memo, definitions, objects })
    }

    /// The stack, if it can be updated.
    fn live(&self) -> Option<&Deployed> {
        self.deployed.as_ref().filter(|stack| !stack.is_wreck())
    }

    fn predates_grants(&self) -> bool {
        self.live().is_some_and(|stack| stack.version().is_none())
    }
}

/// For clap.
pub fn parameter(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').filter(|(name, _)| !name.is_empty()).ok_or("write it as NAME=VALUE")?;
    Ok((name.to_owned(), value.to_owned()))
}
