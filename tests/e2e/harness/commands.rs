//! `kloud` and kubectl, run as a user would.

use std::{
    io::{Seek, Write},
    path::Path,
    process::Command,
    sync::LazyLock,
};

use super::Test;

pub static KLOUD: LazyLock<String> =
    LazyLock::new(|| std::env::var("KLOUD_E2E_BINARY").unwrap_or_else(|_| env!("CARGO_BIN_EXE_kloud").into()));

pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

/// Runs `kloud` in the repository's root with an empty environment, for the commands that need no cluster or account.
pub fn kloud(args: &[&str], input: &str) -> Ran {
    Ran::of(isolated(&KLOUD).args(args), input)
}

fn isolated(program: &str) -> Command {
    let mut command = Command::new(program);
    command.current_dir(repository()).env_clear().env("AWS_EC2_METADATA_DISABLED", "true");
    command
}

/// A command that has ended.
#[derive(Debug)]
pub struct Ran {
    /// `None` if a signal ended it.
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Ran {
    pub fn of(command: &mut Command, input: &str) -> Self {
        let mut stdin = tempfile::tempfile().unwrap();
        stdin.write_all(input.as_bytes()).and_then(|()| stdin.rewind()).unwrap();
        let output = command.stdin(stdin).output().unwrap();
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { code: output.status.code(), stdout, stderr }
    }

    /// Fails the test on any other exit code.
    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "stdout:\n{}\nstderr:\n{}", self.stdout, self.stderr);
        self
    }

    /// Fails the test unless each of `parts` is on standard output or standard error.
    #[track_caller]
    pub fn says(self, parts: &[&str]) -> Self {
        let all = format!("{}\n{}", self.stdout, self.stderr);
        assert!(parts.iter().all(|part| all.contains(part)), "expected {parts:?} in:\n{all}");
        self
    }
}

impl Test {
    /// `kloud`, `kubectl` or another program, in the repository's root, with the sandbox's environment and no other.
    pub fn command(&self, program: &str) -> Command {
        self.kinds.lock().unwrap().extend(super::all_kinds());
        let mut command = isolated(if program == "kloud" { &KLOUD } else { program });
        command.envs(self.env());
        command
    }

    /// Adds no `-n`, since not every subcommand takes it. `input` is standard input, and is expanded.
    pub fn kloud(&self, args: &[&str], input: &str) -> Ran {
        Ran::of(self.command("kloud").args(args), &self.expand(input))
    }

    /// In the test's namespace. `input` is standard input, and is expanded.
    pub fn kubectl(&self, args: &[&str], input: &str) -> Ran {
        Ran::of(self.command("kubectl").args(["--namespace", &self.namespace]).args(args), &self.expand(input))
    }
}
