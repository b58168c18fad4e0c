//! `kloud apply` asks before it destroys or interrupts something.

use std::{
    fs::File,
    io::{self, BufRead, BufReader, IsTerminal, Write},
};

use anyhow::{Result, ensure};
use kloudformation_engine::plan::Wish;
use kloudformation_protocol::Controls;

use super::{admission, render::Report};
use crate::{
    change, cluster,
    manifest::Object,
    stack::StackOptions,
    terminal::{self, count},
};

#[derive(Debug, clap::Args)]
#[group(skip)]
pub struct ApplyOptions {
    #[command(flatten)]
    change: change::Options,
    /// Do not ask before destroying or interrupting something
    #[arg(long, short)]
    yes: bool,
    #[command(flatten)]
    stack: StackOptions,
}

pub async fn apply(options: &ApplyOptions) -> Result<()> {
    let objects = options.change.files.read()?;
    if let Some(keyboard) = keyboard(options)
        && !options.yes
        && Box::pin(show_harm(options, &objects)).await?
    {
        write!(io::stderr(), "Go on? [y/N] ")?;
        let mut answer = String::new();
        BufReader::new(keyboard).read_line(&mut answer)?;
        ensure!(matches!(answer.trim().to_lowercase().as_str(), "y" | "yes"), "nothing was changed");
    }
    change::apply(&options.change, &objects).await
}

/// Where an answer can come from, if somebody is there. With `-f -`, the standard input has the objects.
fn keyboard(options: &ApplyOptions) -> Option<File> {
    let is_piped_in = options.change.files.paths.iter().any(|path| path.as_os_str() == "-");
    let is_attended = io::stderr().is_terminal() && (is_piped_in || io::stdin().is_terminal());
    is_attended.then(|| File::open("/dev/tty").ok()).flatten()
}

/// Whether it may be about something that is in AWS already.
fn has_resource(wish: &Wish) -> bool {
    let is_remade = Controls::from_annotations(&wish.annotations).recreate.is_some();
    wish.status.receipt.is_some() || !wish.spec["adopt"].is_null() || is_remade
}

/// Whether there is cause to ask.
async fn show_harm(options: &ApplyOptions, objects: &[Object]) -> Result<bool> {
    let client = options.change.cluster.connect().await?;
    let targets = cluster::locate(&client, objects, options.change.files.namespace.as_deref()).await?;
    let admitted = admission::admit(&client, &targets, false).await?;
    // The apply stops at a refusal by itself, and says more about it.
    if !admitted.settled.is_empty() || !admitted.wishes.iter().any(has_resource) {
        return Ok(false);
    }
    let planning =
        async { super::plan(&super::connect(&options.stack, &client).await?, &client, &targets, admitted).await };
    let mut planned = match planning.await {
        Ok(planned) => planned,
        Err(error) => {
            terminal::warn(format_args!("cannot tell whether this destroys or interrupts anything: {error:#}"));
            return Ok(true);
        }
    };
    planned.retain(|one| {
        let is_unknown = matches!(one.obstacle, Some((kloudformation_engine::plan::Action::Unknown, ..)));
        one.action.is_harmful() || is_unknown
    });
    if !planned.is_empty() {
        let lines = Report::new(&planned, &targets).entries();
        terminal::note(format_args!("This may destroy or interrupt {}:\n\n{lines}", count(planned.len(), "resource")));
    }
    Ok(!planned.is_empty())
}
