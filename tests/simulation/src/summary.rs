//! Runs many seeds, on every core.

use std::{collections::BTreeMap, fmt, ops::Range, sync::Mutex, thread};

use crate::{play, trace};

const TRACE_LINES: usize = 30;
const FAILURES_SHOWN: usize = 40;

#[derive(Default)]
pub struct Summary {
    pub seeds: u64,
    /// The promise that each failing seed broke.
    pub failures: BTreeMap<u64, String>,
    /// How often each fault and each rare turn of events came about.
    pub tally: BTreeMap<&'static str, u64>,
}

pub fn run_all(seeds: Range<u64>) -> Summary {
    let shared = Mutex::new((seeds, Summary::default()));
    let lock = || shared.lock().expect("no thread panics while it counts");
    let next_seed = || lock().0.next();
    let work = || {
        while let Some(seed) = next_seed() {
            let (world, summary) = (play(seed, false), &mut lock().1);
            summary.seeds += 1;
            summary.failures.extend(world.broken.take().map(|broken| (seed, broken)));
            for (what, count) in world.tally.take() {
                *summary.tally.entry(what).or_default() += count;
            }
        }
    };
    thread::scope(|scope| {
        for _ in 0..thread::available_parallelism().map_or(1, usize::from) {
            scope.spawn(work);
        }
    });
    std::mem::take(&mut lock().1)
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(first) = self.failures.keys().next().filter(|_| self.seeds > 1) {
            let trace = trace(*first);
            writeln!(f, "the end of seed {first}:\n{}", trace[trace.len().saturating_sub(TRACE_LINES)..].join("\n"))?;
        }
        for (seed, broken) in self.failures.iter().take(FAILURES_SHOWN) {
            writeln!(f, "seed {seed}: {broken}")?;
        }
        write!(f, "{:?}\n{} of {} seeds broke a promise", self.tally, self.failures.len(), self.seeds)
    }
}
