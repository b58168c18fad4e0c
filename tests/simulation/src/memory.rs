//! A table and queues without faults. [`crate::contract`] holds them to DynamoDB and SQS.

use std::{
    cell::{Cell, RefCell},
    collections::BTreeMap,
    ops::Bound,
    time::Duration,
};

use async_trait::async_trait;
use kloudformation_engine::{Address, Error, Expect, Item, Queues, Table, Write};
use kloudformation_protocol::{Message, Report, encode, names};
use tokio::{
    sync::Notify,
    time::{Instant, sleep_until},
};

#[derive(Default)]
pub struct MemoryTable {
    pub(crate) items: RefCell<BTreeMap<Address, Item>>,
}

impl MemoryTable {
    pub(crate) fn get_now(&self, addresses: &[Address]) -> Vec<Option<Item>> {
        addresses.iter().map(|address| self.items.borrow().get(address).cloned()).collect()
    }

    pub(crate) fn list_now(&self, partition: &str, after: Option<&str>, limit: usize) -> Vec<Item> {
        let start = Address { partition: partition.into(), sort: after.unwrap_or_default().into() };
        let items = self.items.borrow();
        let later = items.range((Bound::Excluded(start), Bound::Unbounded)).map(|(_, item)| item);
        later.take_while(|item| item.address.partition == partition).take(limit).cloned().collect()
    }

    pub(crate) fn write_now(&self, writes: Vec<Write>) -> Result<bool, Error> {
        let mut items = self.items.borrow_mut();
        let conditions: BTreeMap<_, _> = (writes.iter())
            .map(|(Write::Put(Item { address, .. }, expect) | Write::Delete(address, expect))| (address, expect))
            .collect();
        if conditions.len() < writes.len() {
            return Err(Error::Table("a transaction names an item twice".into()));
        }
        let holds = |(address, expect): (&Address, &Expect)| match (expect, items.get(address)) {
            (Expect::Anything, _) | (Expect::Absent | Expect::AbsentOr(_), None) => true,
            (Expect::Stamp(stamp) | Expect::AbsentOr(stamp), Some(item)) => item.stamp == *stamp,
            (Expect::Absent, Some(_)) | (Expect::Stamp(_), None) => false,
        };
        if !conditions.into_iter().all(holds) {
            return Ok(false);
        }
        for write in writes {
            match write {
                Write::Put(item, _) => items.insert(item.address.clone(), item),
                Write::Delete(address, _) => items.remove(&address),
            };
        }
        Ok(true)
    }
}

#[async_trait(?Send)]
impl Table for MemoryTable {
    async fn get(&self, addresses: &[Address]) -> Result<Vec<Option<Item>>, Error> {
        Ok(self.get_now(addresses))
    }

    async fn list(&self, partition: &str, after: Option<&str>, limit: usize) -> Result<Vec<Item>, Error> {
        Ok(self.list_now(partition, after, limit))
    }

    async fn write(&self, writes: Vec<Write>) -> Result<bool, Error> {
        self.write_now(writes)
    }
}

/// A queue's suffix, and a body.
type Letter = (String, String);

#[derive(Default)]
pub struct MemoryQueues {
    waiting: RefCell<BTreeMap<(Instant, u64), Letter>>,
    sent: Cell<u64>,
    arrival: Notify,
}

impl MemoryQueues {
    pub(crate) fn put(&self, queue: &str, body: String, delay: Duration) {
        // SQS counts a delay in whole seconds.
        let due = Instant::now() + Duration::from_secs(delay.as_secs() + u64::from(delay.subsec_nanos() > 0));
        self.sent.update(|sent| sent + 1);
        self.waiting.borrow_mut().insert((due, self.sent.get()), (queue.into(), body));
        self.arrival.notify_one();
    }

    pub(crate) fn send_now(&self, messages: &[Message], delay: Duration) {
        for message in messages {
            self.put(message.kind(), encode(message), delay);
        }
    }

    pub(crate) fn report_now(&self, reports: &[Report]) {
        for report in reports {
            self.put(names::STATUS_QUEUE, encode(report), Duration::ZERO);
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.waiting.borrow().is_empty()
    }

    /// The next message to fall due, and the suffix of its queue.
    pub async fn receive(&self) -> Letter {
        loop {
            let due = self.waiting.borrow().first_key_value().map(|((due, _), _)| *due);
            match due {
                Some(due) if due <= Instant::now() => {
                    return self.waiting.borrow_mut().pop_first().expect("one is due").1;
                }
                Some(due) => tokio::select! { biased; () = self.arrival.notified() => {}, () = sleep_until(due) => {} },
                None => self.arrival.notified().await,
            }
        }
    }
}

#[async_trait(?Send)]
impl Queues for MemoryQueues {
    async fn send(&self, messages: Vec<Message>, delay: Duration) -> Result<(), Error> {
        self.send_now(&messages, delay);
        Ok(())
    }

    async fn report(&self, reports: Vec<Report>) -> Result<(), Error> {
        self.report_now(&reports);
        Ok(())
    }
}
