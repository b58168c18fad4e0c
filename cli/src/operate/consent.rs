//! Shows what a command will do, and asks.

use std::io::{self, Write};

use anyhow::{Result, ensure};

use crate::terminal::{self, clean};

#[derive(Debug, clap::Args)]
pub struct Consent {
    /// Do not ask first
    #[arg(long, short)]
    yes: bool,
    /// Only show what would be done, and exit with 3 if that is a change
    #[arg(long)]
    dry_run: bool,
}

impl Consent {
    /// False in a dry run. Any answer but yes is an error, so that a script does not take it for success.
    pub fn to(&self, plan: &[String]) -> Result<bool> {
        let lines: Vec<_> = plan.iter().map(|line| clean(line)).collect();
        if self.dry_run {
            return terminal::emit(&(lines.join("\n") + "\n")).map(|_| false);
        }
        terminal::note(lines.join("\n"));
        if !self.yes {
            write!(io::stderr(), "Go on? [y/N] ")?;
            let mut answer = String::new();
            ensure!(io::stdin().read_line(&mut answer)? > 0, "nobody answered, and nothing was changed: pass --yes");
            ensure!(matches!(answer.trim().to_lowercase().as_str(), "y" | "yes"), "nothing was changed");
        }
        Ok(true)
    }
}
