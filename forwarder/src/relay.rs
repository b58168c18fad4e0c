//! Decides when each object gets a turn. One object has one turn at a time, and what arrives meanwhile is merged.

use std::{
    collections::{BTreeMap, BTreeSet},
    time::Duration,
};

use futures::{Stream, StreamExt, stream::FuturesUnordered};
use kloudformation_protocol::{Answer, Host, Key, Millis, backoff};

use crate::{
    Cluster, News, Object, Outbox,
    input::ORPHAN,
    line::Line,
    turn::{Context, Memory, Turn},
};

const TURNS_AT_ONCE: usize = 48;
/// Every object is sent again this often, in case the stack has lost something.
const RESYNC_PERIOD: Duration = Duration::from_hours(24);
/// Between the objects of a resync. Each costs a read in AWS.
const RESYNC_PACE: Duration = Duration::from_millis(100);
/// A resync wakes dependents, so it lets the roll call go first and find those that no longer have an object.
const ROLL_CALL_TIME: Duration = Duration::from_secs(2);

#[derive(Default)]
struct Slot {
    /// What the next turn starts from. A turn under way has taken it, and it gathers what arrives since.
    next: Turn,
    is_busy: bool,
    /// Whether it is in the line for a turn, or joins it when the one under way ends.
    is_due: bool,
    failures: u32,
    /// Counts lists and disappearances, after which the version that a turn ends on proves nothing.
    epoch: u64,
    /// The UID whose deletion was seen to leave its children.
    orphaning: Option<String>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Alarm {
    Turn(Key),
    Resend(Key),
    Resync,
}

#[derive(Default)]
struct Relay {
    /// Boxed, since a map's nodes are half empty.
    slots: BTreeMap<Key, Box<Slot>>,
    /// For each composite, the objects that have been seen as its children.
    children: BTreeMap<Key, BTreeSet<Key>>,
    line: Line,
    alarms: BTreeSet<(Millis, Alarm)>,
    /// When the last resend that is planned falls due.
    paced_until: Millis,
    next_resync: Millis,
}

/// Runs until `news` ends.
pub async fn relay(
    cluster_id: &str,
    cluster: &dyn Cluster,
    outbox: &dyn Outbox,
    host: &dyn Host,
    mut news: impl Stream<Item = News> + Unpin,
) {
    let context = &Context { cluster_id, cluster, outbox, host };
    let mut relay = Relay::default();
    relay.plan_resync(host.now().plus(RESYNC_PERIOD));
    let (mut turns, mut roll_calls) = (FuturesUnordered::new(), FuturesUnordered::new());
    // The kind whose function calls the roll of those with no objects.
    let mut caller = None;
    loop {
        while turns.len() < TURNS_AT_ONCE
            && let Some((key, mut turn, epoch)) = relay.next_in_line()
        {
            turns.push(async move {
                let result = turn.take(&key, context).await;
                (key, turn, epoch, result)
            });
        }
        let nap = relay.alarms.first().map_or(RESYNC_PERIOD, |(due, _)| due.since(host.now()));
        tokio::select! {
            biased;
            Some((key, turn, epoch, result)) = turns.next() => {
                if let Err(error) = &result {
                    tracing::warn!(object = %key, %error, "will try again");
                }
                relay.end_turn(key, turn, epoch, result.is_ok(), host);
            }
            Some(()) = roll_calls.next() => {}
            item = news.next() => {
                let Some(item) = item else { return };
                if let News::Listed(kind, objects) = &item {
                    let via = if objects.is_empty() { caller.get_or_insert_with(|| kind.clone()) } else { kind };
                    roll_calls.push(context.call_roll(kind.clone(), via.clone()));
                }
                relay.hear(item, host.now());
            }
            () = tokio::time::sleep(nap) => relay.ring(host.now()),
        }
    }
}

/// Those that an object's owner reference and its tie name, which are as a rule the same.
fn parents(object: Option<&Object>) -> BTreeSet<Key> {
    let named = object.into_iter().flat_map(|Object { lineage, .. }| {
        lineage.owner.iter().map(|(key, _)| key).chain(lineage.tie.iter().map(|tie| &tie.parent))
    });
    named.cloned().collect()
}

impl Relay {
    fn hear(&mut self, news: News, now: Millis) {
        match news {
            News::Listed(kind, objects) => {
                let listed: BTreeSet<_> = objects.iter().map(|object| &object.key).collect();
                let gone = self.slots.keys().filter(|key| key.kind == kind && !listed.contains(key));
                for key in gone.cloned().collect::<Vec<_>>() {
                    self.miss(&key);
                }
                for object in objects {
                    self.relist(object, now);
                }
            }
            News::Changed(object) => {
                let key = object.key.clone();
                let slot = self.slots.entry(key.clone()).or_default();
                if object.is_deleting && object.finalizers.iter().any(|name| name == ORPHAN) {
                    slot.orphaning = Some(object.uid.clone());
                }
                if slot.next.object.as_ref().is_none_or(|known| known.version < object.version) {
                    self.cache(&key, Some(*object));
                    self.call(&key);
                }
            }
            News::Gone(key, uid) => {
                // A live read may already have found its successor.
                if self.slots.get(&key).is_some_and(|slot| slot.next.object.as_ref().is_none_or(|it| it.uid == uid)) {
                    self.miss(&key);
                }
            }
            News::Touched(key) => self.call(&key),
            News::Report(report, ack) => {
                if matches!(report.answer, Answer::Refused { forgotten: true, .. }) {
                    self.plan_resync(self.paced_until.max(now));
                }
                let key = report.key.clone();
                self.slots.entry(key.clone()).or_default().next.reports.push((report, ack));
                self.call(&key);
            }
        }
    }

    /// Replaces what is known of an object, and calls its parent or its children if that concerns them.
    fn cache(&mut self, key: &Key, object: Option<Object>) -> Option<Object> {
        let slot = self.slots.get_mut(key)?;
        let gist =
            |object: &Object| (object.uid.clone(), object.is_deleting, object.controls.clone(), object.lineage.clone());
        let is_news = slot.next.object.as_ref().map(gist) != object.as_ref().map(gist);
        let (was_child_of, is_child_of) = (parents(slot.next.object.as_ref()), parents(object.as_ref()));
        let last = std::mem::replace(&mut slot.next.object, object);
        if is_news {
            for parent in was_child_of.difference(&is_child_of) {
                if self.children.get_mut(parent).is_some_and(|all| all.remove(key) && all.is_empty()) {
                    self.children.remove(parent);
                }
            }
            for parent in &is_child_of {
                self.children.entry(parent.clone()).or_default().insert(key.clone());
            }
            let is_leaving = |child: &&Key| {
                self.slots.get(*child).and_then(|slot| slot.next.object.as_ref()).is_some_and(|it| it.is_deleting)
            };
            let leaving: Vec<_> = self.children.get(key).into_iter().flatten().filter(is_leaving).cloned().collect();
            was_child_of.union(&is_child_of).chain(&leaving).for_each(|other| self.call(other));
        }
        last
    }

    fn miss(&mut self, key: &Key) {
        let last = self.cache(key, None);
        let Some(slot) = self.slots.get_mut(key) else { return };
        slot.next.vanished = last.map(Box::new).or(slot.next.vanished.take());
        slot.epoch += 1;
        self.call(key);
    }

    /// A list may follow a restore of etcd or a time without a forwarder, so a status that looks current may not be.
    fn relist(&mut self, object: Object, now: Millis) {
        let key = object.key.clone();
        let slot = self.slots.entry(key.clone()).or_default();
        let is_as_known = !slot.is_busy && slot.next.object.as_ref() == Some(&object);
        slot.epoch += 1;
        self.cache(&key, Some(object));
        if !is_as_known {
            self.call(&key);
            self.pace(key, now);
        }
    }

    fn pace(&mut self, key: Key, now: Millis) {
        self.paced_until = self.paced_until.max(now.plus(ROLL_CALL_TIME)).plus(RESYNC_PACE);
        self.alarms.insert((self.paced_until, Alarm::Resend(key)));
    }

    /// Brings the next resync forward to `due`, or plans it.
    fn plan_resync(&mut self, due: Millis) {
        let was_planned = self.alarms.remove(&(self.next_resync, Alarm::Resync));
        self.next_resync = if was_planned { self.next_resync.min(due) } else { due };
        self.alarms.insert((self.next_resync, Alarm::Resync));
    }

    fn ring(&mut self, now: Millis) {
        while self.alarms.first().is_some_and(|(due, _)| *due <= now) {
            match self.alarms.pop_first() {
                Some((_, Alarm::Turn(key))) => self.call(&key),
                Some((_, Alarm::Resend(key))) => {
                    self.slots.entry(key.clone()).and_modify(|slot| slot.next.must_send = true);
                    self.call(&key);
                }
                Some((_, Alarm::Resync)) | None => {
                    for key in self.slots.keys().cloned().collect::<Vec<_>>() {
                        self.pace(key, now);
                    }
                    self.plan_resync(self.paced_until.max(now).plus(RESYNC_PERIOD));
                }
            }
        }
    }

    fn call(&mut self, key: &Key) {
        let Some(slot) = self.slots.get_mut(key) else { return };
        if !std::mem::replace(&mut slot.is_due, true) && !slot.is_busy {
            self.line.join(key.clone());
        }
    }

    fn next_in_line(&mut self) -> Option<(Key, Turn, u64)> {
        let key = self.line.serve()?;
        let slot = self.slots.entry(key.clone()).or_default();
        (slot.is_busy, slot.is_due) = (true, false);
        let left = Turn { object: slot.next.object.clone(), ..Turn::default() };
        let (mut turn, epoch) = (std::mem::replace(&mut slot.next, left), slot.epoch);
        let children = self.children.get(&key).into_iter().flatten();
        turn.children = children.filter_map(|child| self.slots.get(child)?.next.object.clone()).collect();
        if let Some((parent, slot)) = turn.object.as_ref().filter(|it| it.is_deleting).zip(self.slots.get_mut(&key)) {
            // The garbage collector's finalizer may have come and gone while no forwarder was looking.
            if turn.children.iter().any(|child| child.is_disowned_by(parent)) {
                slot.orphaning = Some(parent.uid.clone());
            }
            turn.leaves_children = slot.orphaning.as_ref() == Some(&parent.uid);
        }
        Some((key, turn, epoch))
    }

    /// Merges what the turn learned, and what it could not finish, with what has arrived since it began.
    fn end_turn(&mut self, key: Key, mut turn: Turn, epoch: u64, succeeded: bool, host: &dyn Host) {
        let slot = self.slots.entry(key.clone()).or_default();
        let version = |object: &Option<Object>| object.as_ref().map(|object| object.version);
        if slot.epoch == epoch && version(&turn.object) > version(&slot.next.object) {
            self.cache(&key, turn.object);
        }
        let slot = self.slots.entry(key.clone()).or_default();
        turn.reports.append(&mut slot.next.reports);
        slot.next.reports = turn.reports;
        slot.next.vanished = slot.next.vanished.take().or(turn.vanished);
        slot.next.must_send |= turn.must_send;
        slot.next.memory = turn.memory;
        slot.is_busy = false;
        slot.failures = if succeeded { 0 } else { slot.failures + 1 };

        let retry = backoff(Duration::from_millis(100), Duration::from_secs(15), slot.failures, host.chance());
        let alarm = if succeeded { Memory::resend_at(&slot.next.memory) } else { Some(host.now().plus(retry)) };
        if slot.is_due {
            self.line.join(key);
        } else if let Some(due) = alarm {
            self.alarms.insert((due, Alarm::Turn(key)));
        } else if slot.next.object.is_none() {
            self.slots.remove(&key);
        }
    }
}
