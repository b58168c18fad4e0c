//! From the arguments of `-f` to text.

use std::{
    fs::File,
    io::{self, Read},
    path::{Path, PathBuf},
    sync::Arc,
};

use walkdir::WalkDir;

use super::{
    Problem,
    limits::{FILE_BYTES, MIB},
};

const STANDARD_INPUT: &str = "-";

pub fn name(path: &Path) -> Arc<str> {
    if path == STANDARD_INPUT { "<stdin>".into() } else { path.to_string_lossy().into() }
}

/// The files that one argument stands for, in the order of their names.
pub fn files(argument: &Path) -> Vec<Result<PathBuf, Problem>> {
    if argument == STANDARD_INPUT || !argument.is_dir() {
        return vec![Ok(argument.to_owned())];
    }
    let walk = WalkDir::new(argument).follow_links(true).sort_by_file_name().into_iter();
    // Hidden folders hold other tools' YAML, such as a CI workflow.
    let shown = walk.filter_entry(|entry| entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.'));
    shown
        .filter_map(|entry| match entry {
            Ok(entry) => (entry.file_type().is_file() && is_manifest(entry.path())).then(|| Ok(entry.into_path())),
            Err(error) => Some(Err(Problem::at(&name(argument), 0, error.to_string()))),
        })
        .collect()
}

fn is_manifest(path: &Path) -> bool {
    path.extension().is_some_and(|found| ["yaml", "yml", "json"].iter().any(|known| found.eq_ignore_ascii_case(known)))
}

pub fn bytes(path: &Path) -> io::Result<Vec<u8>> {
    let limit = FILE_BYTES as u64;
    let too_large = || io::Error::other(format!("it is larger than the limit of {} MiB", FILE_BYTES / MIB));
    let source: Box<dyn Read> = if path == STANDARD_INPUT {
        Box::new(io::stdin())
    } else {
        let file = File::open(path)?;
        if file.metadata()?.len() > limit {
            return Err(too_large());
        }
        Box::new(file)
    };
    let mut bytes = Vec::new();
    source.take(limit + 1).read_to_end(&mut bytes)?;
    if bytes.len() > FILE_BYTES { Err(too_large()) } else { Ok(bytes) }
}
