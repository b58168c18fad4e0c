//! The table as a dry run has it.

use std::{
    cell::RefCell,
    collections::{BTreeMap, BTreeSet},
    rc::Rc,
};

use async_trait::async_trait;
use kloudformation_protocol::{decode, encode};
use tokio::sync::Semaphore;

use super::pool::Pool;
use crate::{Address, Error, Expect, Item, Table, Write, record::Record};

const PAGE: usize = 500;
/// The functions use the table too, so a plan's share of it is bounded.
const ITEMS_AT_ONCE: usize = 800;
const LISTINGS_AT_ONCE: usize = 8;

/// Reads each item of the real table once, and keeps writes to itself.
pub struct Overlay {
    real: Rc<dyn Table>,
    items: RefCell<BTreeMap<Address, Option<Item>>>,
    /// The partitions that `items` holds whole.
    listed: RefCell<BTreeSet<String>>,
    gets: Pool<Address, ()>,
    listings: Semaphore,
    /// Why a read failed, which ends the plan.
    failure: RefCell<Option<String>>,
}

/// A plan says what comes in the end, so it waits neither for a function that is at work nor for a back-off.
fn unhindered(mut item: Item) -> Item {
    if item.address.partition.starts_with("record/")
        && let Ok(mut record) = decode::<Record>(&item.body)
        && (record.lock.is_some() || record.work.failed_creates.is_some() || !record.work.writes.is_empty())
    {
        (record.lock, record.work.failed_creates) = (None, None);
        record.work.writes.clear();
        item.body = encode(&record);
    }
    item
}

fn address_of(write: &Write) -> (&Address, &Expect) {
    match write {
        Write::Put(item, expect) => (&item.address, expect),
        Write::Delete(address, expect) => (address, expect),
    }
}

impl Overlay {
    pub fn new(real: Rc<dyn Table>) -> Self {
        let (items, listed, gets, failure) = Default::default();
        Self { real, items, listed, gets, listings: Semaphore::new(LISTINGS_AT_ONCE), failure }
    }

    fn lacks(&self, address: &Address) -> bool {
        !self.items.borrow().contains_key(address)
    }

    async fn fetch(&self, addresses: impl Iterator<Item = &Address>) -> Result<(), Error> {
        let missing: Vec<_> = addresses.filter(|one| self.lacks(one)).map(|one| (one.clone(), ())).collect();
        if !missing.is_empty() {
            self.gets.join(missing, async |all| self.get_real(all).await).await;
        }
        self.failure.borrow().clone().map_or(Ok(()), |why| Err(Error::Table(why)))
    }

    async fn get_real(&self, asked: Vec<(Address, ())>) {
        let addresses: Vec<_> = asked.into_iter().map(|(address, ())| address).filter(|one| self.lacks(one)).collect();
        for batch in addresses.chunks(ITEMS_AT_ONCE) {
            let found = match self.real.get(batch).await {
                Ok(found) => found,
                Err(Error::Table(why)) => return drop(self.failure.replace(Some(why))),
                Err(other) => return drop(self.failure.replace(Some(other.to_string()))),
            };
            for (address, item) in batch.iter().zip(found) {
                self.items.borrow_mut().entry(address.clone()).or_insert(item.map(unhindered));
            }
        }
    }
}

#[async_trait(?Send)]
impl Table for Overlay {
    async fn get(&self, addresses: &[Address]) -> Result<Vec<Option<Item>>, Error> {
        self.fetch(addresses.iter()).await?;
        Ok(addresses.iter().map(|address| self.items.borrow()[address].clone()).collect())
    }

    async fn list(&self, partition: &str, after: Option<&str>, limit: usize) -> Result<Vec<Item>, Error> {
        let mut last: Option<String> = None;
        while !self.listed.borrow().contains(partition) {
            let _permit = self.listings.acquire().await;
            let page = self.real.list(partition, last.as_deref(), PAGE).await?;
            last = page.last().map(|item| item.address.sort.clone());
            if page.len() < PAGE {
                self.listed.borrow_mut().insert(partition.into());
            }
            for item in page {
                self.items.borrow_mut().entry(item.address.clone()).or_insert_with(|| Some(unhindered(item)));
            }
        }
        let (items, start) = (self.items.borrow(), Address { partition: partition.into(), sort: String::new() });
        let inside = items.range(start..).take_while(|(address, _)| address.partition == partition);
        let later = inside.filter(|(address, _)| after.is_none_or(|after| address.sort.as_str() > after));
        Ok(later.filter_map(|(_, item)| item.clone()).take(limit).collect())
    }

    async fn write(&self, writes: Vec<Write>) -> Result<bool, Error> {
        let tested: Vec<_> = writes.iter().map(address_of).filter(|(_, expect)| **expect != Expect::Anything).collect();
        self.fetch(tested.iter().map(|(address, _)| *address)).await?;
        let mut items = self.items.borrow_mut();
        let holds = |(address, expect): &(&Address, &Expect)| match (expect, &items[*address]) {
            (Expect::Anything, _) | (Expect::Absent | Expect::AbsentOr(_), None) => true,
            (Expect::Stamp(stamp) | Expect::AbsentOr(stamp), Some(item)) => item.stamp == *stamp,
            (Expect::Absent, Some(_)) | (Expect::Stamp(_), None) => false,
        };
        if !tested.iter().all(holds) {
            return Ok(false);
        }
        items.extend(writes.into_iter().map(|write| match write {
            Write::Put(item, _) => (item.address.clone(), Some(item)),
            Write::Delete(address, _) => (address, None),
        }));
        Ok(true)
    }
}
