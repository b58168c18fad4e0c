//! The files in a sandbox's directory.

use std::fs::{self, File, TryLockError};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use crate::Part;

/// Shows that the entries below are ours. `up` holds a lock on it.
const MARKER: &str = ".kloud-sandbox";
const ENTRIES: [&str; 5] = ["env", "kubeconfig", "etcd", "logs", "run"];

#[derive(Clone, Debug)]
pub struct Layout {
    pub dir: PathBuf,
}

impl Layout {
    pub fn new(dir: &Path) -> Result<Self> {
        let dir = std::path::absolute(dir)?;
        ensure!(dir.to_str().is_some(), "{} is not UTF-8", dir.display());
        Ok(Self { dir })
    }

    pub fn env(&self) -> PathBuf {
        self.dir.join("env")
    }

    pub fn kubeconfig(&self) -> PathBuf {
        self.dir.join("kubeconfig")
    }

    pub fn etcd(&self) -> PathBuf {
        self.dir.join("etcd")
    }

    pub fn log(&self, name: &str) -> PathBuf {
        self.dir.join("logs").join(format!("{name}.log"))
    }

    /// A file that only the sandbox itself reads.
    pub fn run(&self, name: &str) -> PathBuf {
        self.dir.join("run").join(name)
    }

    pub fn state(&self) -> PathBuf {
        self.run("state.json")
    }

    pub fn pid_file(&self, part: Part) -> PathBuf {
        self.run(&format!("{part}.pid"))
    }

    pub fn is_sandbox(&self) -> bool {
        self.dir.join(MARKER).exists()
    }

    /// Marks the directory as a sandbox's. No other `up` gets it while the returned file is open.
    pub fn claim(&self) -> Result<File> {
        let dir = self.dir.display();
        fs::create_dir_all(&self.dir).with_context(|| format!("cannot create {dir}"))?;
        if !self.is_sandbox() {
            for name in ENTRIES {
                ensure!(
                    self.dir.join(name).symlink_metadata().is_err(),
                    "{dir} holds `{name}`, which no sandbox made: choose another directory"
                );
            }
        }
        let marker = File::create(self.dir.join(MARKER)).with_context(|| format!("cannot write in {dir}"))?;
        match marker.try_lock() {
            Ok(()) => Ok(marker),
            Err(TryLockError::WouldBlock) => bail!("a sandbox is already starting in {dir}"),
            Err(TryLockError::Error(error)) => Err(error.into()),
        }
    }

    /// Removes what an earlier sandbox left, and nothing else.
    pub fn start_afresh(&self) -> Result<()> {
        for path in ENTRIES.map(|name| self.dir.join(name)) {
            let removed = if path.is_dir() { fs::remove_dir_all(&path) } else { fs::remove_file(&path) };
            match removed {
                Err(error) if error.kind() != ErrorKind::NotFound => {
                    return Err(error).with_context(|| format!("cannot remove {}", path.display()));
                }
                _ => {}
            }
        }
        for folder in [self.dir.join("logs"), self.run("tmp"), self.run("python")] {
            fs::create_dir_all(folder)?;
        }
        Ok(())
    }
}

/// A path as an argument or a variable. Both roots, the sandbox's and the tools', are UTF-8.
pub fn text(path: &Path) -> String {
    path.to_string_lossy().into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_strangers_files_stay() -> Result<()> {
        let dir = tempfile::tempdir()?;
        let layout = Layout::new(dir.path())?;
        fs::write(layout.env(), "theirs")?;
        assert!(layout.claim().is_err());

        fs::rename(layout.env(), dir.path().join("notes"))?;
        let _claim = layout.claim()?;
        assert!(layout.claim().is_err());
        fs::write(layout.env(), "ours")?;
        layout.start_afresh()?;
        assert!(dir.path().join("notes").exists() && !layout.env().exists());
        Ok(())
    }
}
