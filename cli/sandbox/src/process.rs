//! A part's process group, which any process can find and end.
//!
//! The group's standard input is its pid file, with a lock on it. The kernel frees that lock when
//! the last member exits, and gives nobody the group's ID before then. So a held lock means that
//! the part is running and that the ID is safe to signal.

use std::fs::{self, File, TryLockError};
use std::io::ErrorKind;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use rustix::io::Errno;
use rustix::process::{Pid, Signal, kill_process_group};

pub const POLL: Duration = Duration::from_millis(10);

/// A shell that records its own ID and then becomes the command given as its arguments. If the
/// caller recorded the ID, its death just after the spawn would leave a process nobody can find.
pub fn recording_shell() -> Command {
    let mut shell = Command::new("/bin/sh");
    shell.args(["-c", r#"echo $$ >&0 && exec "$@""#, "sh"]);
    shell
}

/// The thread ends when the process does, having reaped it.
pub fn spawn(mut shell: Command, pid_file: &Path) -> Result<JoinHandle<()>> {
    ensure!(!is_running(pid_file)?, "it is already running");
    let file = File::options().read(true).write(true).create(true).truncate(true).open(pid_file)?;
    file.lock()?;
    let mut child = shell.stdin(file).process_group(0).spawn()?;
    Ok(thread::spawn(move || drop(child.wait())))
}

pub fn is_running(pid_file: &Path) -> Result<bool> {
    let file = match File::open(pid_file) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(false),
        opened => opened?,
    };
    match file.try_lock_shared() {
        Ok(()) => Ok(false),
        Err(TryLockError::WouldBlock) => Ok(true),
        Err(TryLockError::Error(error)) => Err(error.into()),
    }
}

/// Signals the group once, and tells whether it was gone within `patience`.
pub fn end(pid_file: &Path, signal: Signal, patience: Duration) -> Result<bool> {
    let deadline = Instant::now() + patience;
    let mut signalled = false;
    while is_running(pid_file)? {
        if Instant::now() > deadline {
            return Ok(false);
        }
        // The file is empty for a moment after the spawn.
        if !signalled && let Some(group) = recorded_group(pid_file)? {
            match kill_process_group(group, signal) {
                Ok(()) | Err(Errno::SRCH) => signalled = true,
                Err(error) => return Err(error).context("cannot signal it"),
            }
        }
        thread::sleep(POLL);
    }
    Ok(true)
}

fn recorded_group(pid_file: &Path) -> Result<Option<Pid>> {
    let text = fs::read_to_string(pid_file)?;
    let id = text.strip_suffix('\n').and_then(|id| id.parse().ok());
    Ok(id.filter(|&id| id > 1).and_then(Pid::from_raw))
}

#[cfg(test)]
mod tests {
    use super::*;

    const PATIENCE: Duration = Duration::from_secs(10);

    #[test]
    fn a_group_runs_until_its_last_member_ends() -> Result<()> {
        let dir = tempfile::tempdir()?;
        let pid_file = dir.path().join("pid");
        let mut shell = recording_shell();
        shell.args(["sh", "-c", "exec 3<&0; sleep 60 &"]);
        assert!(spawn(shell, &pid_file)?.join().is_ok());
        assert!(is_running(&pid_file)?);
        assert!(end(&pid_file, Signal::KILL, PATIENCE)?);
        Ok(())
    }

    #[test]
    fn an_id_that_another_process_took_over_is_not_signalled() -> Result<()> {
        let dir = tempfile::tempdir()?;
        let pid_file = dir.path().join("pid");
        let mut stranger = Command::new("sleep").arg("60").process_group(0).spawn()?;
        fs::write(&pid_file, format!("{}\n", stranger.id()))?;
        assert!(end(&pid_file, Signal::KILL, PATIENCE)?);
        let survived = stranger.try_wait()?.is_none();
        stranger.kill()?;
        stranger.wait()?;
        assert!(survived);
        Ok(())
    }
}
