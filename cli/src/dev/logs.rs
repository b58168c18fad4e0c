//! `kloud dev logs`.

use std::{
    collections::VecDeque,
    fs::File,
    io::{BufRead, BufReader},
    time::Duration,
};

use anyhow::{Context, Result, ensure};
use kloudformation_sandbox::Sandbox;

use super::Place;
use crate::terminal::{self, clean};

const FOLLOW_PAUSE: Duration = Duration::from_millis(200);

#[derive(Debug, clap::Args)]
pub(crate) struct Options {
    #[command(flatten)]
    place: Place,
    /// Only these logs, such as functions or forwarder
    #[arg(value_name = "PART")]
    parts: Vec<String>,
    /// How many of each log's last lines to show
    #[arg(long, default_value_t = 100, value_name = "LINES")]
    tail: usize,
    /// Go on showing new lines
    #[arg(long, short)]
    follow: bool,
}

struct Log {
    name: String,
    file: BufReader<File>,
    /// The start of a line that is still being written.
    unfinished: Vec<u8>,
}

pub fn show(options: &Options) -> Result<()> {
    let mut paths = Sandbox::open(&options.place.dir)?.logs()?;
    let names: Vec<_> = paths.iter().map(|(name, _)| name.clone()).collect();
    for part in &options.parts {
        ensure!(names.contains(part), "there is no log named {part}: the sandbox has {}", names.join(", "));
    }
    paths.retain(|(name, _)| options.parts.is_empty() || options.parts.contains(name));
    let mut logs = Vec::new();
    for (name, path) in paths {
        let file = File::open(&path).with_context(|| format!("cannot open {}", path.display()))?;
        logs.push(Log { name, file: BufReader::new(file), unfinished: Vec::new() });
    }
    let mut most = options.tail;
    loop {
        for log in &mut logs {
            if !terminal::emit(&log.new_lines(most)?)? {
                return Ok(());
            }
        }
        if !options.follow {
            return Ok(());
        }
        most = usize::MAX;
        std::thread::sleep(FOLLOW_PAUSE);
    }
}

impl Log {
    /// The last `most` of the lines that have been written since the last call.
    fn new_lines(&mut self, most: usize) -> Result<String> {
        let mut lines = VecDeque::new();
        while self.file.read_until(b'\n', &mut self.unfinished)? > 0 && self.unfinished.ends_with(b"\n") {
            lines.push_back(std::mem::take(&mut self.unfinished));
            if lines.len() > most {
                lines.pop_front();
            }
        }
        let shown =
            lines.iter().map(|line| clean(console::strip_ansi_codes(&String::from_utf8_lossy(line)).trim_end()));
        Ok(shown.flat_map(|line| [self.name.clone(), " | ".into(), line, "\n".into()]).collect())
    }
}
