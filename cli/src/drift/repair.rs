//! Asks the functions to repair, and checks in AWS that they did. The caller never writes to the account itself.

use std::{collections::BTreeSet, time::Duration};

use anyhow::Result;
use kloudformation_engine::{Engine, Kind, record::Record};
use kloudformation_protocol::{
    Cause, Common, DriftPolicy, Key, Message, backoff,
    condition::{DRIFTED, READY, RECONCILING, STALLED},
};
use serde::Deserialize;
use tokio::time::Instant;

use super::{Entry, Repair};
use crate::wait::waits_for_a_person;

const FIRST_PAUSE: Duration = Duration::from_millis(400);
const LONGEST_PAUSE: Duration = Duration::from_secs(10);

/// Fills in `repair` on each entry that differs.
pub async fn run(engine: &Engine, kinds: &[Box<dyn Kind>], entries: &mut [Entry], timeout: Duration) -> Result<()> {
    let deadline = Instant::now() + timeout;
    let drifted: Vec<_> = entries.iter_mut().filter(|entry| entry.differs()).collect();
    let keys = |entries: &[(&mut Entry, _)]| entries.iter().map(|(entry, _)| entry.finding.object.clone()).collect();
    let poked: Vec<_> = drifted.iter().map(|entry| entry.finding.object.clone()).collect();
    let mut open: Vec<_> = drifted.into_iter().zip(engine.records(&poked).await?).collect();
    let pokes = poked.into_iter().map(|key| Message::Poke { key, cause: Cause::Repair });
    engine.queues.send(pokes.collect(), Duration::ZERO).await?;

    let mut round = 0;
    while !open.is_empty() {
        tokio::time::sleep_until(deadline.min(Instant::now() + backoff(FIRST_PAUSE, LONGEST_PAUSE, round, 0.0))).await;
        round += 1;
        let is_last = Instant::now() >= deadline;
        let keys: Vec<Key> = keys(&open);
        // The records first: one that is at rest here has done all that it will before AWS is read.
        let records = engine.records(&keys).await?;
        let concerned = kinds.iter().filter(|kind| keys.iter().any(|key| key.kind == kind.shape().kind));
        let now = super::sweep(engine, concerned.map(AsRef::as_ref), None).await?;
        let differing: BTreeSet<_> =
            now.objects.iter().filter(|entry| entry.differs()).map(|entry| &entry.finding.object).collect();
        for ((entry, before), record) in open.iter_mut().zip(records) {
            let is_in_sync = now.failures.is_empty() && !differing.contains(&entry.finding.object);
            entry.repair = match record {
                Some(record) => match verdict(before.as_ref(), &record, is_in_sync, is_last) {
                    None => obstacle(engine, &record, &keys).await?.map(unrepaired),
                    settled => settled,
                },
                None => Some(unrepaired("the object is gone")),
            };
        }
        open.retain(|(entry, _)| entry.repair.is_none());
    }
    Ok(())
}

fn unrepaired(reason: impl Into<String>) -> Repair {
    Repair { repaired: false, reason: reason.into() }
}

/// `None` while the functions may still be at it.
fn verdict(before: Option<&Record>, record: &Record, is_in_sync: bool, is_last: bool) -> Option<Repair> {
    let status = &record.work.status;
    let is_idle = is_idle(record);
    // A resource that is being made anew shows no drift either.
    if is_in_sync && is_idle && status.is(READY) && record.usable().is_some() {
        return Some(Repair { repaired: true, reason: String::new() });
    }
    if let Some(reason) = hands_off(record) {
        return Some(unrepaired(reason));
    }
    let ready = status.condition(READY);
    let conditions = ready.into_iter().chain(status.condition(DRIFTED).filter(|_| status.is(DRIFTED)));
    let why = conditions.map(|condition| condition.message.as_str()).find(|text| !text.is_empty()).unwrap_or_default();
    // Another pass leaves these records as they are, so there is no change to wait for.
    let needs_owner = ready.is_some_and(|ready| ready.reason == "Lost") || waits_for_a_person(status);
    let has_given_up =
        status.is(STALLED) || (status.is(DRIFTED) && !status.is(RECONCILING) && record.work.timer.is_none());
    if is_idle && (needs_owner || (has_given_up && before != Some(record))) {
        return Some(unrepaired(why));
    }
    is_last.then(|| unrepaired(format!("timed out: {why}").trim_end_matches([':', ' '])))
}

fn is_idle(record: &Record) -> bool {
    record.lock.is_none() && record.inbox.is_none()
}

/// What the object waits for, directly or not, that will not move by itself. Those in `open` may yet be repaired.
async fn obstacle(engine: &Engine, record: &Record, open: &[Key]) -> Result<Option<String>> {
    let waits = |record: &Record| -> Vec<Key> {
        let keys = record.work.status.waiting_for.iter().filter(|_| is_idle(record));
        keys.filter_map(|key| key.parse().ok()).collect()
    };
    let (mut seen, mut next) = (BTreeSet::new(), waits(record));
    while let Some(key) = next.pop() {
        if open.contains(&key) || !seen.insert(key.clone()) {
            continue;
        }
        let Some(other) = engine.records(std::slice::from_ref(&key)).await?.pop().flatten() else { continue };
        let status = &other.work.status;
        if is_idle(&other) && (status.is(STALLED) || waits_for_a_person(status)) {
            let why = status.condition(READY).map(|ready| ready.message.as_str()).unwrap_or_default();
            return Ok(Some(format!("it waits for {key}: {why}")));
        }
        next.extend(waits(&other));
    }
    Ok(None)
}

fn hands_off(record: &Record) -> Option<&'static str> {
    let input = record.input.as_ref()?;
    let common = Common::deserialize(&input.spec).unwrap_or_default();
    let reasons = [
        (input.controls.paused, "the object is paused"),
        (common.observes_only(), "spec.observeOnly is set"),
        (common.drift_policy == Some(DriftPolicy::Report), "spec.driftPolicy is Report"),
    ];
    reasons.into_iter().find_map(|(applies, reason)| applies.then_some(reason))
}
