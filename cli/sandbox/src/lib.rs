//! Kloudformation's deployed system on loopback: a Kubernetes control plane, the SAM template on
//! MiniStack, and moto as the managed account. See docs/sandbox.md.

mod environment;
mod install;
mod launch;
mod layout;
mod log;
mod options;
mod part;
mod ports;
mod process;
mod sandbox;
mod startup;
mod tether;

pub use install::{Tools, install};
pub use options::Options;
pub use part::Part;
pub use sandbox::Sandbox;
pub use tether::Tether;

const STACK_NAME: &str = "kloudformation";
const ACCOUNT_ID: &str = "123456789012";

static PYTHON: include_dir::Dir = include_dir::include_dir!("$CARGO_MANIFEST_DIR/python");
