//! The log files of parts and helper commands.

use std::fs::{self, File};
use std::io::{Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

const TAIL_LINES: usize = 15;

/// What a log gains from now on.
pub struct Log {
    path: PathBuf,
    start: u64,
}

impl Log {
    /// Sends the command's output to the end of the file.
    pub fn capture(command: &mut Command, path: &Path) -> Result<Self> {
        let file = File::options()
            .create(true)
            .append(true)
            .open(path)
            .with_context(|| format!("cannot open {}", path.display()))?;
        command.stdout(file.try_clone()?).stderr(file);
        Ok(Self { path: path.to_owned(), start: fs::metadata(path)?.len() })
    }

    pub fn text(&self) -> Result<String> {
        let mut file = File::open(&self.path)?;
        file.seek(SeekFrom::Start(self.start))?;
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes)?;
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    }

    /// The last lines, to follow an error message.
    pub fn tail(&self) -> String {
        let text = self.text().unwrap_or_default();
        format!("The end of {}:\n{}", self.path.display(), last_lines(&text))
    }
}

/// Runs a command to its end. If it fails, the error shows the end of its output.
pub fn run_logged(job: &str, command: &mut Command, path: &Path) -> Result<()> {
    let log = Log::capture(command, path)?;
    let status = command.status().with_context(|| format!("cannot {job}"))?;
    ensure!(status.success(), "cannot {job}. {}", log.tail());
    Ok(())
}

fn last_lines(text: &str) -> String {
    let lines: Vec<_> = text.lines().collect();
    lines[lines.len().saturating_sub(TAIL_LINES)..].join("\n")
}
