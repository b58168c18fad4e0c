//! Runs the account's own tests, which are in Python.

use std::process::Command;

#[test]
fn the_account_behaves_as_aws_does() -> anyhow::Result<()> {
    let tools = kloudformation_sandbox::install(&|step| eprintln!("{step}"))?;
    let run = Command::new(tools.python())
        .args(["-B", "-m", "unittest"])
        .current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/python"))
        .env_remove("ACCOUNT_URL")
        .output()?;
    assert!(run.status.success(), "{}", String::from_utf8_lossy(&run.stderr));
    Ok(())
}
