//! `KLOUD_SEEDS=0..100000` chooses the seeds. For a single one, a failure shows its whole trace.

use std::{ops::Range, thread};

use kloudformation_simulation::{MemoryQueues, MemoryTable, Tally, contract, run, trace};

const USUAL_SEEDS: Range<u64> = 0..2000;
/// Each must come about in the usual seeds, or the simulation has stopped testing it.
const EXPECTED: [&str; 24] = [
    "copy with our tags",
    "deletion behind our back",
    "drift",
    "etcd rewound",
    "foreign namesake",
    "foreign tag",
    "forwarder restart",
    "freeze",
    "kill",
    "kinds deleted",
    "late message",
    "lease lost",
    "lost and made anew",
    "lost reply",
    "object restored",
    "object torn out",
    "refusal",
    "repeated message",
    "retained",
    "rival claim",
    "table and cluster lost",
    "table lost",
    "table rewound",
    "twin removed",
];

fn seeds() -> Range<u64> {
    let Ok(text) = std::env::var("KLOUD_SEEDS") else { return USUAL_SEEDS };
    let number = |text: &str| text.parse::<u64>().expect("KLOUD_SEEDS is N or N..M");
    text.split_once("..").map_or_else(|| number(&text)..number(&text) + 1, |(from, to)| number(from)..number(to))
}

#[test]
fn the_promises_hold_under_every_seed() {
    let (seeds, threads) = (seeds(), thread::available_parallelism().unwrap().get());
    let results: Vec<_> = thread::scope(|scope| {
        let share = |offset| {
            let seeds = seeds.clone().skip(offset).step_by(threads);
            scope.spawn(|| seeds.map(run).collect::<Vec<_>>())
        };
        (0..threads).map(share).collect::<Vec<_>>().into_iter().flat_map(|share| share.join().unwrap()).collect()
    });
    let mut failures: Vec<_> = results.iter().filter_map(|result| result.as_ref().err()).collect();
    failures.sort_by_key(|failure| failure.seed);
    if let Some(first) = failures.first() {
        let lines = if results.len() == 1 { usize::MAX } else { 40 };
        let trace = trace(first.seed);
        println!("{}", trace[trace.len().saturating_sub(lines)..].join("\n"));
        failures.iter().take(40).for_each(|failure| println!("{failure}"));
    }
    assert!(failures.is_empty(), "{} of {} seeds broke a promise", failures.len(), results.len());

    let mut tally = Tally::new();
    for (what, count) in results.into_iter().flatten().flatten() {
        *tally.entry(what).or_default() += count;
    }
    println!("{tally:#?}");
    assert!(seeds != USUAL_SEEDS || tally.keys().eq(&EXPECTED), "something never came about");
}

#[test]
fn a_seed_repeats_exactly() {
    assert_eq!(trace(7), trace(7));
    assert_ne!(trace(7), trace(8));
}

#[tokio::test(start_paused = true)]
async fn the_table_and_the_queues_keep_the_contract() {
    let queues = MemoryQueues::default();
    contract::table(&MemoryTable::default()).await.unwrap();
    contract::queues(&queues, async || queues.receive().await).await.unwrap();
}
