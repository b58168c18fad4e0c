//! End-to-end tests: the real API server, forwarder and functions, in a sandbox. See `harness` for how to write one.

#![allow(clippy::unwrap_used, clippy::panic, reason = "a panic is how a test fails")]

mod admission;
mod bootstrap;
mod cli_apply;
mod cli_sandbox;
mod cli_stack;
mod clusters;
mod composites;
mod drift;
mod drift_events;
mod drift_sweeps;
mod ec2;
mod eks;
mod faults;
mod grants;
mod harness;
mod iam;
mod iam_account;
mod inspect;
mod install;
mod lifecycle;
mod machines;
mod ownership;
mod preview;
mod stack;
mod swarm;
mod template;
