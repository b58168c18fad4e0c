//! Everything that one run shares: the clock, the dice, and the four things that hold state.

use std::{
    cell::{Cell, RefCell},
    collections::BTreeMap,
    ops::Range,
    time::Duration,
};

use kloudformation_protocol::{Host, Millis};
use tokio::{sync::Notify, time::Instant};

use crate::{MemoryQueues, MemoryTable, account::Account, cluster::Api, weather::Weather};

const EPOCH: Millis = Millis(1_800_000_000_000);

pub struct World {
    pub account: RefCell<Account>,
    pub api: RefCell<Api>,
    pub table: MemoryTable,
    pub queues: MemoryQueues,
    pub weather: Cell<Weather>,
    /// Messages that have left the queues and are not yet acknowledged.
    pub in_flight: Cell<usize>,
    /// Writes to the account, the table and the cluster.
    pub writes: Cell<u64>,
    pub broken: RefCell<Option<String>>,
    pub has_broken: Notify,
    pub tally: RefCell<BTreeMap<&'static str, u64>>,
    pub trace: RefCell<Option<Vec<String>>>,
    dice: RefCell<fastrand::Rng>,
    start: Instant,
    issued: Cell<u64>,
}

impl World {
    pub fn new(seed: u64, traced: bool) -> Self {
        Self {
            account: RefCell::default(),
            api: RefCell::default(),
            table: MemoryTable::default(),
            queues: MemoryQueues::default(),
            weather: Cell::default(),
            in_flight: Cell::default(),
            writes: Cell::default(),
            broken: RefCell::default(),
            has_broken: Notify::new(),
            tally: RefCell::default(),
            trace: RefCell::new(traced.then(Vec::new)),
            dice: RefCell::new(fastrand::Rng::with_seed(seed)),
            start: Instant::now(),
            issued: Cell::default(),
        }
    }

    pub fn happens(&self, likelihood: f64) -> bool {
        likelihood > 0.0 && self.chance() < likelihood
    }

    pub fn number(&self, range: Range<u64>) -> u64 {
        self.dice.borrow_mut().u64(range)
    }

    pub fn span(&self, longest: Duration) -> Duration {
        Duration::from_millis(self.number(0..Millis(0).plus(longest).0 + 1))
    }

    pub fn pick<T>(&self, items: impl IntoIterator<Item = T>) -> Option<T> {
        self.dice.borrow_mut().choice(items.into_iter().collect::<Vec<_>>())
    }

    pub fn serial(&self) -> u64 {
        self.issued.update(|issued| issued + 1);
        self.issued.get()
    }

    pub fn log(&self, line: impl FnOnce() -> String) {
        if let Some(trace) = self.trace.borrow_mut().as_mut().filter(|_| self.broken.borrow().is_none()) {
            trace.push(format!("{:9.3} {}", self.start.elapsed().as_secs_f64(), line()));
        }
    }

    pub fn count(&self, what: &'static str) {
        *self.tally.borrow_mut().entry(what).or_default() += 1;
    }

    pub fn wrote(&self) {
        self.writes.update(|writes| writes + 1);
    }

    /// Ends the run, unless `holds`.
    pub fn require(&self, holds: bool, broken: impl FnOnce() -> String) {
        if !holds {
            self.broken.borrow_mut().get_or_insert_with(broken);
            self.has_broken.notify_one();
        }
    }
}

impl Host for World {
    fn now(&self) -> Millis {
        EPOCH.plus(self.start.elapsed())
    }

    fn unique(&self) -> String {
        format!("u{}", self.serial())
    }

    fn chance(&self) -> f64 {
        self.dice.borrow_mut().f64()
    }
}
