//! `kloud demo` and `kloud dev`, outside the checkout.

use std::{
    fs,
    io::{BufRead, BufReader},
    os::unix::process::CommandExt,
    path::Path,
    process::{Command, Stdio},
    thread,
};

use rustix::process::{Pid, Signal, kill_process_group};
use tempfile::TempDir;

use crate::harness::{Ran, eventually, repository};

/// A folder that is the working and the temporary directory of all that runs in it.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self) -> &Path {
        self.0.path()
    }

    fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        // A user's own AWS settings must not matter. All of them lead to a closed port on loopback.
        let theirs = ["AWS_ENDPOINT_URL", "AWS_ENDPOINT_URL_EC2", "AWS_ENDPOINT_URL_SQS"]
            .map(|name| (name, "http://127.0.0.1:1"));
        command.current_dir(self.path()).env("TMPDIR", self.path()).envs(theirs).env("AWS_PROFILE", "theirs");
        command.env("AWS_EC2_METADATA_DISABLED", "true").env("KLOUD", env!("CARGO_BIN_EXE_kloud"));
        command
    }

    fn shell(&self, script: &str) -> Ran {
        Ran::of(self.command("/bin/sh").args(["-ec", script]).env("EXAMPLES", repository().join("examples")), "")
    }

    /// Those whose arguments or environment name the folder.
    fn processes(&self) -> Vec<String> {
        let listing = Ran::of(Command::new("ps").args(["axeww", "-o", "pid=,args="]), "").exits(0).stdout;
        listing.lines().filter(|line| line.contains(self.path().to_str().unwrap())).map(String::from).collect()
    }

    fn assert_is_cleared(&self) {
        eventually("all of the demo's processes to end", || self.processes().is_empty().then_some(()));
        assert_eq!(fs::read_dir(self.path()).unwrap().count(), 0);
    }
}

impl Drop for Folder {
    /// For a test that fails with a sandbox up.
    fn drop(&mut self) {
        self.shell(r#"for dir in .kloud *; do "$KLOUD" dev down --dir "$dir" || true; done"#);
    }
}

#[test]
fn the_demo_creates_repairs_and_deletes_and_leaves_nothing_behind() {
    let folder = Folder::new();
    folder.shell(r#""$KLOUD" demo"#).exits(0).says(&[
        "13 objects ready",
        "instances 1",
        "roles 1",
        "wanted demo, found oops",
        "0 drifted, 2 repaired",
        "13 objects deleted",
        "The account is empty",
    ]);
    folder.assert_is_cleared();
}

#[test]
fn a_demo_that_is_interrupted_or_killed_leaves_nothing_behind() {
    for (moment, signal) in [("Applying the CRDs", Signal::INT), ("VPC/demo", Signal::INT), ("VPC/demo", Signal::KILL)]
    {
        let folder = Folder::new();
        let mut command = folder.command(env!("CARGO_BIN_EXE_kloud"));
        let mut demo = command.arg("demo").stdout(Stdio::piped()).process_group(0).spawn().unwrap();
        let mut lines = BufReader::new(demo.stdout.take().unwrap()).lines();
        assert!(lines.any(|line| line.unwrap().contains(moment)));
        assert!(folder.processes().len() > 3);
        kill_process_group(Pid::from_child(&demo), signal).unwrap();
        assert!(!demo.wait().unwrap().success());
        folder.assert_is_cleared();
    }
}

#[test]
fn two_sandboxes_run_side_by_side_and_end_separately() {
    let folder = Folder::new();
    thread::scope(|scope| {
        scope.spawn(|| folder.shell(r#""$KLOUD" dev up"#).exits(0).says(&[".kloud/env"]));
        folder.shell(r#""$KLOUD" dev up --dir "the other" --region eu-west-1 --parameter Concurrency=3"#).exits(0);
    });
    folder.shell(r#""$KLOUD" dev up"#).exits(1).says(&["already running"]);

    let apply = r#"; "$KLOUD" apply -o json -f "$EXAMPLES/demo.yaml""#;
    folder.shell(&format!(". .kloud/env {apply}")).exits(0).says(&["us-west-2"]);
    folder.shell(r#". "the other/env"; kubectl get kloud"#).exits(0).says(&["No resources found"]);
    let crossed = r#". "the other/env"; "$KLOUD" orphans --kubeconfig .kloud/kubeconfig"#;
    folder.shell(crossed).exits(1).says(&["the stack serves the cluster"]);
    folder.shell(r#""$KLOUD" dev down"#).exits(0);
    folder.shell(r#""$KLOUD" dev logs forwarder --tail 9999"#).exits(0).says(&["forwarder | ", "forwarder is ready"]);
    folder.shell(&format!(". .kloud/env {apply}")).exits(1).says(&["cannot reach the cluster"]);

    folder.shell(&format!(r#". "the other/env" {apply}"#)).exits(0).says(&["eu-west-1"]);
    folder.shell(r#""$KLOUD" dev down --dir "the other""#).exits(0);
    eventually("all of the sandboxes' processes to end", || folder.processes().is_empty().then_some(()));
    folder.shell(r#""$KLOUD" dev down --dir nowhere"#).exits(1).says(&["no sandbox in nowhere"]);
}
