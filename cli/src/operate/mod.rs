//! The commands that install and operate a stack.

mod bucket;
mod consent;
mod doctor;
mod document;
mod formation;
mod forwarder;
mod grants;
mod install;
mod keys;
mod kinds;
mod leftovers;
mod pause;
mod release;
mod uninstall;

use anyhow::{Result, anyhow};
pub use grants::read as read_grants;
pub use install::parameter;

use crate::{cluster, command::Exit};

const VERSION: &str = env!("CARGO_PKG_VERSION");
/// How many names a message lists.
const NAMES_SHOWN: usize = 10;

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    /// Set up or upgrade the stack in AWS and the forwarder in the cluster
    #[command(after_help = "Examples:
  kloud install --image registry.example.com/forwarder:1 --identity keys --grant team-a
  kloud install --image registry.example.com/forwarder:2 --dry-run
  kloud install --stack-only --identity irsa --grants grants.yaml")]
    Install(Box<install::Options>),
    /// Remove the forwarder and the stack
    #[command(after_help = "Examples:\n  kloud uninstall\n  kloud uninstall --leave-resources --yes")]
    Uninstall(uninstall::Options),
    /// Check an installation from end to end, and name the fix for each failure
    #[command(after_help = "Examples:\n  kloud doctor\n  kloud doctor --stack staging --context staging -o json")]
    Doctor(doctor::Options),
    /// Show or set what each namespace may do in AWS
    #[command(after_help = "Examples:\n  kloud grants\n  kloud grants set -f grants.yaml\n  kloud grants template")]
    Grants(grants::Options),
    /// Stop writes to AWS for the stack, a namespace or an object. It needs no cluster
    #[command(after_help = "Examples:\n  kloud pause\n  kloud pause -n team-a VPC/main\n  kloud pause --list")]
    Pause(pause::Options),
    /// Lift a pause
    #[command(after_help = "Examples:\n  kloud resume\n  kloud resume -n team-a")]
    Resume(pause::Target),
}

impl Command {
    pub async fn run(self) -> Result<Exit> {
        match self {
            Self::Grants(options) => return grants::run(&options).await,
            Self::Install(options) => return Box::pin(install::run(&options)).await,
            Self::Uninstall(options) => return Box::pin(uninstall::run(&options)).await,
            Self::Doctor(options) => Box::pin(doctor::run(&options)).await,
            Self::Pause(options) => pause::pause(&options).await,
            Self::Resume(target) => pause::resume(&target).await,
        }
        .map(|()| Exit::Done)
    }
}

/// For a request to the cluster. `job` follows "cannot".
fn cannot(job: impl std::fmt::Display) -> impl FnOnce(kube::Error) -> anyhow::Error {
    move |error| anyhow!("cannot {job}: {}", cluster::describe(&error))
}

/// "a, b and 12 more".
fn some_of(names: impl IntoIterator<Item = impl ToString>) -> String {
    let mut names = names.into_iter();
    let shown: Vec<_> = names.by_ref().take(NAMES_SHOWN).map(|name| name.to_string()).collect();
    match names.count() {
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}
