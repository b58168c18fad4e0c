//! `kloud dev`: a sandbox that outlives the command.

mod logs;

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use aws_config::{BehaviorVersion, Region, SdkConfig};
use aws_sdk_sqs::config::{Credentials, SharedCredentialsProvider};
use kloudformation_engine::{Expect, Grants, Table, Write, aws::DynamoTable};
use kloudformation_sandbox::{Options, Sandbox};

use crate::{
    generate, operate,
    terminal::{self, clean},
};

pub(crate) const DEFAULT_REGION: &str = "us-west-2";

#[derive(Debug, clap::Subcommand)]
pub(crate) enum Command {
    /// Start a sandbox in the background, and return when it is ready
    Up(Up),
    /// End all that `up` started
    Down(Place),
    /// Show a sandbox's logs
    Logs(logs::Options),
}

#[derive(Debug, clap::Args)]
pub(crate) struct Place {
    /// Where the sandbox keeps its files
    #[arg(long, default_value = ".kloud")]
    dir: PathBuf,
}

#[derive(Debug, clap::Args)]
pub(crate) struct Up {
    #[command(flatten)]
    place: Place,
    /// The stack's region
    #[arg(long, default_value = DEFAULT_REGION)]
    region: String,
    /// An account that already runs on loopback, in place of the sandbox's own
    #[arg(long, value_name = "URL")]
    aws_endpoint: Option<String>,
    /// A parameter of the SAM template; may be repeated
    #[arg(long = "parameter", value_name = "NAME=VALUE", value_parser = operate::parameter)]
    parameters: Vec<(String, String)>,
    /// The grants [default: everything, for every namespace]
    #[arg(long, value_name = "FILE")]
    grants: Option<PathBuf>,
    /// Start with no stack and no CRDs, for `kloud install`
    #[arg(long, conflicts_with_all = ["parameters", "grants"])]
    empty: bool,
    /// A folder with builds of bootstrap and kloudformation-forwarder, to run in place of this program's own
    #[arg(long, value_name = "FOLDER")]
    programs: Option<PathBuf>,
}

impl Command {
    pub(crate) async fn run(self) -> Result<()> {
        match self {
            Self::Up(up) => up.run().await,
            Self::Down(Place { dir }) => {
                Sandbox::open(&dir)?.down()?;
                terminal::say(clean(&format!("The sandbox in {} is down.", dir.display())));
                Ok(())
            }
            Self::Logs(options) => logs::show(&options),
        }
    }
}

impl Up {
    async fn run(self) -> Result<()> {
        let dir = &self.place.dir;
        let grants = self.grants.as_deref().map_or_else(|| Ok(Grants::everything()), operate::read_grants)?;
        let mut options = sandbox_options(&this_program()?, dir, &self.region);
        options.aws_endpoint = self.aws_endpoint;
        options.parameters.extend(self.parameters);
        options.is_empty = self.empty;
        if let Some(folder) = self.programs {
            let program = |name| {
                let path = folder.join(name);
                let found = path.canonicalize().with_context(|| format!("--programs: {}", path.display()))?;
                anyhow::Ok(vec![found.to_string_lossy().into_owned()])
            };
            (options.function, options.forwarder) = (program("bootstrap")?, program("kloudformation-forwarder")?);
        }
        // Until it is released, the tether ends the sandbox if this command is interrupted.
        let (sandbox, tether) = Sandbox::up(&options, &|step| terminal::note(step))?;
        grant(&sandbox, &grants).await?;
        tether.release();
        let quoted = |path: &Path| Ok::<_, anyhow::Error>(clean(&shlex::try_quote(&path.to_string_lossy())?));
        let (env, dir) = (quoted(&sandbox.dir().join("env"))?, quoted(dir)?);
        terminal::say(format!("The sandbox is ready.\n  To use it: . {env}\n  To end it: kloud dev down --dir {dir}"));
        Ok(())
    }
}

/// A sandbox in which the program `kloud` is the functions and the forwarder.
pub fn sandbox_options(kloud: &Path, dir: &Path, region: &str) -> Options {
    let command = |arguments: &[&str]| {
        [&*kloud.to_string_lossy()].iter().chain(arguments).map(ToString::to_string).collect::<Vec<_>>()
    };
    Options {
        dir: dir.to_owned(),
        region: region.to_owned(),
        aws_endpoint: None,
        template: generate::template(),
        member_template: generate::member_template(),
        // The sandbox's account has no rate limit until it is given one.
        parameters: BTreeMap::from([("RateShare".into(), "0".into())]),
        manifests: generate::manifests(),
        is_empty: false,
        function: command(&["function"]),
        forwarder: command(&["forwarder"]),
        teardown: command(&["dev", "down", &format!("--dir={}", dir.display())]),
    }
}

/// Stores the first grants of a sandbox that has no objects yet. An empty one has no table for them.
pub async fn grant(sandbox: &Sandbox, grants: &Grants) -> Result<()> {
    if sandbox.started_empty() {
        return Ok(());
    }
    let table = DynamoTable::new(&stack_emulator(sandbox), &sandbox.env()["KLOUD_STACK"]);
    table.write(vec![Write::Put(grants.item(), Expect::Anything)]).await.context("cannot store the grants").map(drop)
}

/// Nothing is taken from the caller's environment, so a client with these settings can reach nothing else.
#[allow(deprecated, reason = "later behaviour versions follow the proxy variables")]
pub fn stack_emulator(sandbox: &Sandbox) -> SdkConfig {
    let env = sandbox.env();
    let keys = Credentials::new(&env["AWS_ACCESS_KEY_ID"], &env["AWS_SECRET_ACCESS_KEY"], None, None, "sandbox");
    SdkConfig::builder()
        .behavior_version(BehaviorVersion::v2025_01_17())
        .endpoint_url(&env["AWS_ENDPOINT_URL_DYNAMODB"])
        .region(Region::new(env["AWS_REGION"].clone()))
        .credentials_provider(SharedCredentialsProvider::new(keys))
        .build()
}

pub(crate) fn this_program() -> Result<PathBuf> {
    std::env::current_exe().context("cannot tell where this program is")
}
