//! Stores how a pass ended, and tells the object and whoever waits on it.

use std::{collections::BTreeSet, time::Duration};

use futures::future::try_join_all;
use kloudformation_protocol::{
    Answer, Cause, Ending, Key, Message, Packed, Report, Want,
    condition::{DRIFTED, READY, STALLED},
};

use super::{
    Pass,
    outcome::{Outcome, Reason, Standing},
};
use crate::{
    Engine, Error, Grip, LONGEST_DELAY,
    composite::state::Composition,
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
        if is_news {
            // From the clock, so that it goes on rising after the table is lost or rewound.
            status.receipt.get_or_insert_default().rev = self.now().0.max(status.rev().max(seen_rev) + 1);
            let turned = |condition| status.is(condition) && !previous.is(condition);
            let (reason, stalled, drifted) = (outcome.reason.name(), turned(STALLED), turned(DRIFTED));
            tracing::info!(reason, detail = outcome.message, stalled, drifted, "status");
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
        let (now, reason) = (self.now(), outcome.reason.name());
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
            let lent = self.shape.lent.iter().filter_map(|(output, kind)| Some((kind, holding.outputs.get(*output)?)));
            links.edges.extend(lent.map(|(kind, id)| (edge::events(kind, id), Grip::Loose)));
        } else if holding.is_some() || self.work().intent.is_some() || outcome.inconclusive {
            links = old.clone();
        } else if self.shape.composite {
            let claims = self.expansion.as_ref().map(|expansion| self.claims_in(expansion));
            links.claims = claims.map_or_else(|| old.claims.clone(), BTreeSet::from_iter);
        }
        links.edges.extend(self.watching.iter().map(|partition| (partition.clone(), Grip::Loose)));
        links.edges.extend(self.need_edges().into_iter().filter(|(partition, _)| old.edges.contains_key(partition)));
        let declared = Declared::split(&self.input.spec).unwrap_or_default();
        let edges = declared.targets(self.shape, self.key()).into_iter().filter_map(|target| {
            let partition = edge::users(&target.key);
            (target.key.namespace == self.key().namespace || old.edges.contains_key(&partition))
                .then_some((partition, target.grip))
        });
        links.edges.extend(edges);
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
        // A child's news is its parent's, and so is its leaving that parent.
        let parent = record.parent().cloned();
        let mut concerned = self.affected_targets();
        if record.work.owed.report || parent != record.work.parent {
            concerned.extend(parent.iter().chain(&record.work.parent).cloned());
        }
        futures::try_join!(engine.wake(record, concerned), report, timer)?;
        let work = self.work_mut();
        (work.owed, work.parent) = (Owed::default(), parent);
        Ok(())
    }
}

/// What a record has to say to its object.
pub fn report(record: &Record, uid: &str) -> Option<Report> {
    let answer = match &record.work.ending {
        Some((ending, message)) => Answer::Ended { ending: *ending, message: message.clone() },
        None => Answer::Status(Box::new(record.work.status.receipt.as_ref().map(|_| record.work.status.clone())?)),
    };
    let render =
        record.work.composition.as_ref().filter(|_| record.work.ending.is_none()).and_then(Composition::render);
    Some(Report {
        key: record.key.clone(),
        uid: uid.to_owned(),
        answer,
        render: render.map(|render| Packed::of(&render)),
    })
}

impl Engine {
    async fn wake(&self, record: &Record, affected: Vec<Key>) -> Result<(), Error> {
        let dependents = try_join_all(record.work.owed.wake.iter().map(|partition| self.all_edges(partition)));
        let (dependents, targets) = futures::try_join!(dependents, self.targets_waiting_to_go(record))?;
        let keys: BTreeSet<_> = dependents.into_iter().flatten().chain(targets).chain(affected).collect();
        self.queues
            .send(keys.into_iter().map(|key| Message::Poke { key, cause: Cause::Wake }).collect(), Duration::ZERO)
            .await
    }

    async fn targets_waiting_to_go(&self, dependent: &Record) -> Result<Vec<Key>, Error> {
        let (mut keys, mut claims) = (Vec::new(), Vec::new());
        for partition in &dependent.work.owed.released {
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
            // Each blocker that its status names wakes it, so the rest of a thousand need not.
            let awaits_others = record.lock.is_none()
                && record.work.status.condition(READY).is_some_and(|ready| ready.reason == Reason::InUse.name())
                && !record.work.witness.contains_key(&dependent.key);
            (asks_for_new || (record.want() == Want::Delete && !record.is_spent())) && !awaits_others
        };
        Ok(records.into_iter().flatten().filter(waits).map(|record| record.key).collect())
    }
}
