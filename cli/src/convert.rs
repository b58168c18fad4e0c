//! `kloud convert`.

use anyhow::Result;
use serde_json::{Value, json};

use crate::{
    manifest::{self, Files, Object, Problems},
    terminal,
};

#[derive(Debug, clap::Args)]
pub struct Options {
    #[command(flatten)]
    files: Files,
    /// The format to print
    #[arg(long, short, default_value = "yaml", value_name = "FORMAT")]
    output: Format,
}

/// How objects are printed.
#[derive(Clone, Copy, Debug, clap::ValueEnum)]
pub enum Format {
    Yaml,
    Json,
}

pub fn list(objects: &[Value]) -> Value {
    json!({"apiVersion": "v1", "kind": "List", "items": objects})
}

impl Format {
    pub fn print(self, objects: &[Value]) -> Result<()> {
        let text = match self {
            Self::Yaml => terminal::yaml(objects)?,
            Self::Json => terminal::json(&list(objects))?,
        };
        terminal::emit(&text).map(drop)
    }
}

pub fn run(options: &Options) -> Result<()> {
    let mut objects = options.files.read()?;
    if let Some(namespace) = &options.files.namespace {
        place(&mut objects, namespace)?;
    }
    options.output.print(&objects.into_iter().map(|object| object.value).collect::<Vec<_>>())
}

/// Only our own objects move: without a cluster, there is no telling whether another kind has namespaces.
fn place(objects: &mut [Object], namespace: &str) -> Result<(), Problems> {
    let mut problems: Vec<_> = objects.iter().filter_map(|object| object.clash_with(namespace)).collect();
    for object in objects.iter_mut().filter(|object| object.is_ours() && object.namespace().is_none()) {
        object.value["metadata"]["namespace"] = namespace.into();
    }
    problems.extend(manifest::duplicates(objects.iter().map(|object| (object, object.namespace()))));
    Problems::check(problems)
}
