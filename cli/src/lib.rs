//! The `kloud` command. docs/cli.md is its manual.

mod change;
mod cluster;
mod command;
mod convert;
mod demo;
pub mod dev;
mod drift;
pub mod generate;
mod manifest;
mod orphans;
mod redrive;
mod stack;
mod terminal;
mod wait;

pub use command::run;
