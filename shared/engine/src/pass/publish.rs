//! Stores how a pass ended, and tells the object and whoever waits on it.

use std::{collections::BTreeSet, time::Duration};

use futures::future::try_join_all;
use kloudformation_protocol::{Answer, Cause, Ending, Key, Message, Report, Want, condition::READY};

use super::{
    Pass,
    outcome::{Outcome, Standing},
};
use crate::{
    Engine, Error, Grip, LONGEST_DELAY,
    record::{Links, Owed, Record, Setback},
    spec::Declared,
    store::edge::{self, Sort},
};

impl Pass<'_> {
    pub(super) async fn publish(mut self, outcome: Outcome) -> Result<(), Error> {
        let previous = self.work().status.clone();
        let was_ready =
            previous.is(READY) && previous.receipt.as_ref().is_some_and(|receipt| receipt.hash == self.input.hash());
        let stays_ready = outcome.inconclusive && was_ready && !self.unsettled;
        let outcome = match self.work().ending.clone().filter(|_| self.input.want == Want::Delete) {
            Some((ending, message)) => Outcome { retry: outcome.retry, ..Outcome::ended(ending, message) },
            None if stays_ready => Outcome { standing: Standing::Ready, ..outcome },
            None => outcome,
        };
        let delay = self.set_timer(&outcome);
        if !stays_ready {
            self.tidy_links(&outcome);
        }
        let mut status = self.status(&outcome, &previous, stays_ready);
        let seen_rev = std::mem::take(&mut self.work_mut().requests.seen_rev);
        let is_news = status != previous || seen_rev > previous.rev();
        if let Some(receipt) = status.receipt.as_mut().filter(|_| is_news) {
            // From the clock, so that it goes on rising after the table is lost or rewound.
            receipt.rev = self.now().0.max(receipt.rev.max(seen_rev) + 1);
            tracing::info!(reason = ?outcome.reason, message = outcome.message, "status");
        }

        let witness = std::mem::take(&mut self.witness);
        let compares = self.drift.is_some() || (stays_ready && self.work().compares);
        let work = self.work_mut();
        work.compares = compares;
        work.ending = match outcome.standing {
            Standing::Ended(ending) => Some((ending, outcome.message)),
            _ => None,
        };
        (work.status, work.witness) = (status, witness);
        work.owed.report |= is_news;
        if !outcome.inconclusive {
            (work.requests.actor, work.requests.witnessed) = (None, false);
        }
        self.announce();
        self.pay_debts(delay).await
    }

    fn set_timer(&mut self, outcome: &Outcome) -> Option<Duration> {
        let (now, reason) = (self.now(), format!("{:?}", outcome.reason));
        let setback = match self.work_mut().setback.take() {
            Some(setback) if setback.reason == reason => Setback { count: setback.count + 1, ..setback },
            _ => Setback { reason, since: now, count: 0 },
        };
        let retry = outcome.delay(&setback, now.since(setback.since), self.engine.host.chance());
        let audit = self.next_audit().filter(|_| self.input.want != Want::Orphan).map(|due| due.since(now));
        let delay = retry.into_iter().chain(audit).min().map(|delay| delay.min(LONGEST_DELAY));
        let work = self.work_mut();
        work.setback = retry.map(|_| setback);
        work.timer = delay.map(|delay| now.plus(delay));
        delay
    }

    /// Drops the edges and claims that no longer stand for anything. Old ones stay until an edit has gone through.
    fn tidy_links(&mut self, outcome: &Outcome) {
        let mut links = Links::default();
        match outcome.standing {
            Standing::Ended(Ending::Orphaned) => return,
            Standing::Ended(_) => return self.work_mut().links = links,
            _ => {}
        }
        let (holding, old) = (self.holding(), &self.work().links);
        if let (Some(holding), Some(wanted)) = (holding, &self.converged) {
            links.claims =
                self.claims_of(holding, wanted).into_iter().filter(|claim| old.claims.contains(claim)).collect();
            let handles = self.kind.handles(&holding.id, wanted);
            links.edges.extend(handles.iter().map(|handle| (edge::events(self.shape.kind, handle), Grip::Loose)));
        } else if holding.is_some() || self.work().intent.is_some() || outcome.inconclusive {
            links = old.clone();
        }
        links.edges.extend(self.watching.iter().map(|partition| (partition.clone(), Grip::Loose)));
        links.edges.extend(self.need_edges().into_iter().filter(|(partition, _)| old.edges.contains_key(partition)));
        let declared = Declared::split(&self.input.spec).unwrap_or_default();
        links.edges.extend(
            declared.targets(self.shape, self.key()).iter().map(|target| (edge::users(&target.key), target.grip)),
        );
        self.work_mut().links = links;
    }

    fn announce(&mut self) {
        let (announcement, key, provides) = (self.lease.record.announcement(), self.key().clone(), self.shape.provides);
        let work = self.work_mut();
        if work.announced != announcement {
            work.announced = announcement;
            work.owed.wake.insert(edge::users(&key));
            work.owed.wake.extend(work.links.claims.iter().filter(|_| provides).map(|claim| edge::needs(claim)));
        }
    }

    /// The targets, present and past, whose outputs this record's news may have changed.
    fn affected_targets(&self) -> Vec<Key> {
        let (record, work) = (&self.lease.record, self.work());
        let has_news = work.owed.wake.contains(&edge::users(self.key()));
        let is_affected = |key: &Key| self.shape.references.iter().any(|one| one.affects && one.kind == key.kind);
        let present = work.links.edges.keys().filter(|_| has_news && record.usable().is_some());
        let target = |partition: &String| match edge::sort(partition) {
            Sort::Users(key) => Some(key).filter(is_affected),
            _ => None,
        };
        present.chain(&work.owed.released).filter_map(target).collect()
    }

    /// Stores what is owed, then sends it. If this worker dies in between, the next one sends it again.
    async fn pay_debts(&mut self, delay: Option<Duration>) -> Result<(), Error> {
        self.lease.note_debts();
        if self.work().owed != Owed::default() {
            self.lease.save_if_changed(self.engine).await?;
        }
        let (engine, record) = (self.engine, &self.lease.record);
        let report = async {
            let reports = report(record, &self.input.uid).filter(|_| record.work.owed.report);
            engine.queues.report(reports.into_iter().collect()).await
        };
        let timer = async {
            let poke = record.work.timer.map(|due| Message::Poke { key: record.key.clone(), cause: Cause::Timer(due) });
            engine.queues.send(poke.into_iter().collect(), delay.unwrap_or_default()).await
        };
        futures::try_join!(engine.wake(&record.work.owed, self.affected_targets()), report, timer)?;
        self.work_mut().owed = Owed::default();
        Ok(())
    }
}

/// What a record has to say to its object.
pub fn report(record: &Record, uid: &str) -> Option<Report> {
    let answer = match &record.work.ending {
        Some((ending, message)) => Answer::Ended { ending: *ending, message: message.clone() },
        None => Answer::Status(Box::new(record.work.status.receipt.as_ref().map(|_| record.work.status.clone())?)),
    };
    Some(Report { key: record.key.clone(), uid: uid.to_owned(), answer })
}

impl Engine {
    async fn wake(&self, owed: &Owed, affected: Vec<Key>) -> Result<(), Error> {
        let dependents = try_join_all(owed.wake.iter().map(|partition| self.all_edges(partition)));
        let (dependents, targets) = futures::try_join!(dependents, self.targets_waiting_to_go(&owed.released))?;
        let keys: BTreeSet<_> = dependents.into_iter().flatten().chain(targets).chain(affected).collect();
        self.queues
            .send(keys.into_iter().map(|key| Message::Poke { key, cause: Cause::Wake }).collect(), Duration::ZERO)
            .await
    }

    async fn targets_waiting_to_go(&self, partitions: &BTreeSet<String>) -> Result<Vec<Key>, Error> {
        let (mut keys, mut claims) = (Vec::new(), Vec::new());
        for partition in partitions {
            match edge::sort(partition) {
                Sort::Users(key) => keys.push(key),
                Sort::Needs(claim) => claims.push(claim.to_owned()),
                Sort::Other => {}
            }
        }
        keys.extend(self.claim_owners(&claims).await?.into_iter().flatten());
        let records = match self.records(&keys).await {
            Err(Error::Unreadable { .. }) => return Ok(keys),
            records => records?,
        };
        let waits = |record: &Record| {
            let asks_for_new =
                record.input.as_ref().is_some_and(|input| input.controls.recreate != record.work.recreated);
            asks_for_new || (record.want() == Want::Delete && !record.is_spent())
        };
        Ok(records.into_iter().flatten().filter(waits).map(|record| record.key).collect())
    }
}
