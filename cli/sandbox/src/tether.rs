//! Ties a sandbox's life to its owner's.

use std::io::Write;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};

use anyhow::{Context, Result};

const WATCH: &str = r#"trap '' HUP INT TERM; read -r word; [ "$word" = release ] || exec "$@""#;

/// Runs the teardown command when it is dropped, or when its owner dies in any way.
///
/// It is a shell that reads a pipe from the owner, in a process group that Ctrl-C does not reach.
#[derive(Debug)]
#[must_use = "dropping the tether ends the sandbox"]
pub struct Tether {
    shell: Child,
}

impl Tether {
    pub(crate) fn new(teardown: &[String]) -> Result<Self> {
        let shell = Command::new("/bin/sh")
            .args(["-c", WATCH, "sh"])
            .args(teardown)
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .process_group(0)
            .spawn()
            .context("cannot start /bin/sh")?;
        Ok(Self { shell })
    }

    /// Lets the sandbox outlive its owner.
    pub fn release(mut self) {
        if let Some(pipe) = &mut self.shell.stdin {
            // This fails only if the shell is gone, and then it tears nothing down.
            let _ = pipe.write_all(b"release\n");
        }
    }
}

impl Drop for Tether {
    fn drop(&mut self) {
        // Waiting closes the pipe first.
        let _ = self.shell.wait();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::layout::text;

    #[test]
    fn it_tears_down_unless_released() -> Result<()> {
        let dir = tempfile::tempdir()?;
        let sign = dir.path().join("torn down");
        let teardown = ["touch".to_owned(), text(&sign)];
        Tether::new(&teardown)?.release();
        assert!(!sign.exists());
        drop(Tether::new(&teardown)?);
        assert!(sign.exists());
        Ok(())
    }
}
