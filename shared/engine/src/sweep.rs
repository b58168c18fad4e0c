//! Checks a kind's records against the account, a page at a time. It takes no lock and only reads.

use std::{collections::BTreeMap, time::Duration};

use futures::future::{join_all, try_join_all};
use kloudformation_protocol::{Cause, Drift, Key, Message, Millis, Sweep, Want, backoff, condition::READY};
use serde::Serialize;

use crate::{
    Bearer, Engine, Entry, Error, Failure, Grants, Identity, Keys, Kind, Lookup, Member, Place, Route, Search,
    Settings, State,
    composite::{Composer, Mode},
    diff,
    kind::Found,
    marks, pass,
    record::{Holding, Owed, Phase, Record, Tenure},
    spec::{Leaves, leaves},
    store::{kept, scoped},
};

/// Within EC2's limit of 200 values in a call's filters.
const PAGE: usize = 100;
/// A page that cannot be read is tried this often, and then left to the next sweep.
const PAGE_TRIES: u32 = 4;
/// A timer's message is late once it is this far past its time.
const OVERDUE: Duration = Duration::from_mins(1);

/// What a sweep found for one object.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Finding {
    pub object: Key,
    pub id: Option<String>,
    pub drift: Vec<Drift>,
    pub unmanaged: Vec<String>,
    pub lookalikes: Vec<String>,
    /// Whether a pass would learn or do something.
    #[serde(skip)]
    needs_pass: bool,
}

#[derive(Debug, Default)]
pub struct Survey {
    pub findings: Vec<Finding>,
    /// What could not be checked. It says nothing of whether those resources exist.
    pub failures: Vec<String>,
    pub next: Option<String>,
    is_worth_retrying: bool,
}

impl Engine {
    pub(crate) async fn sweep(&self, kind: &dyn Kind, sweep: &Sweep, deadline: Millis) -> Result<(), Error> {
        let next_page = |after| Message::Sweep(Sweep { after: Some(after), attempt: 0, ..sweep.clone() });
        if sweep.roll_call {
            let page = self.page(sweep.about.as_ref().unwrap_or(&sweep.kind), sweep.after.as_deref(), PAGE).await?;
            let living = page.records.iter().flatten().filter(|record| record.is_answered() && !record.has_ended());
            self.queues
                .report(living.filter_map(|record| pass::report(record, &record.input.as_ref()?.uid)).collect())
                .await?;
            return self.queues.send(page.next.map(next_page).into_iter().collect(), Duration::ZERO).await;
        }

        let time = deadline.since(self.host.now()).saturating_sub(Duration::from_secs(3));
        let survey = self.survey(kind, sweep.after.as_deref(), time).await?;
        for failure in &survey.failures {
            tracing::warn!(failure, "part of a sweep was not checked");
        }
        let due = survey.findings.into_iter().filter(|finding| finding.needs_pass);
        let mut messages: Vec<_> =
            due.map(|finding| Message::Poke { key: finding.object, cause: Cause::Sweep }).collect();
        if survey.is_worth_retrying && sweep.attempt + 1 < PAGE_TRIES {
            let delay = backoff(Duration::from_secs(2), Duration::from_mins(1), sweep.attempt, self.host.chance());
            self.queues
                .send(vec![Message::Sweep(Sweep { attempt: sweep.attempt + 1, ..sweep.clone() })], delay)
                .await?;
        } else {
            messages.extend(survey.next.map(next_page));
        }
        self.queues.send(messages, Duration::ZERO).await
    }

    /// Checks the page of records that follows `after`, spending at most `time` on the account.
    pub async fn survey(&self, kind: &dyn Kind, after: Option<&str>, time: Duration) -> Result<Survey, Error> {
        let give_up = tokio::time::Instant::now() + time;
        let page = self.page(kind.shape().kind, after, PAGE).await?;
        let mut survey = Survey { next: page.next, ..Survey::default() };
        let mut by_place: BTreeMap<Option<Route>, Vec<Record>> = BTreeMap::new();
        let settings = if page.records.is_empty() { Settings::default() } else { self.settings().await? };
        for record in page.records {
            match record {
                Ok(record) if record.is_spent() && record.work.doubts.is_empty() => {}
                Ok(record) => {
                    let route = self.route_of(&record, &settings.grants).await.unwrap_or_else(|failure| {
                        survey.failures.push(format!("{}: {failure}", record.key));
                        None
                    });
                    by_place.entry(route).or_default().push(record);
                }
                Err(error) => survey.failures.push(error.to_string()),
            }
        }
        for (route, records) in by_place {
            let mut findings = self.check_bookkeeping(&records, &settings).await?;
            if let (Some(composer), Some(route)) = (kind.composer(), &route) {
                for (record, finding) in records.iter().zip(&mut findings) {
                    let checking = self.has_news_for(composer, route, record, &settings.grants);
                    match tokio::time::timeout_at(give_up, checking).await {
                        Ok(has_news) => finding.needs_pass |= has_news?,
                        Err(_) => survey.failures.push(format!("{}: the reads took too long", record.key)),
                    }
                }
            } else if let Some(route) = route {
                let place = route.place.clone();
                let reading = tokio::time::timeout_at(give_up, self.read_account(kind, route, &records)).await;
                match reading.unwrap_or_else(|_| Err(Failure::new(crate::Class::OutOfTime, "the reads took too long")))
                {
                    Ok((found, bearers)) => {
                        // Side by side, so that they share their reads of the table.
                        try_join_all(records.iter().zip(&mut findings).zip(found).map(|((record, finding), found)| {
                            self.compare(kind, &place, record, found, &bearers, finding)
                        }))
                        .await?;
                    }
                    Err(failure) => {
                        survey.is_worth_retrying |=
                            !matches!(failure.class, crate::Class::Denied | crate::Class::Permanent);
                        survey.failures.push(format!("{} in {}: {failure}", kind.shape().kind, place.region));
                    }
                }
            }
            survey.findings.extend(findings);
        }
        Ok(survey)
    }

    /// The way to a record's resource, if its namespace's grant still leads there.
    pub(crate) async fn route_of(&self, record: &Record, grants: &Grants) -> Result<Option<Route>, Failure> {
        let (Some(place), Some(grant)) = (record.work.place.clone(), grants.of(&record.key.namespace)) else {
            return Ok(None);
        };
        if place.account != grant.account(&self.stack) || !grant.has_region(&self.stack, &place.region) {
            return Ok(None);
        }
        let entry = match record.work.credentials.as_ref().filter(|_| record.want() != Want::Orphan) {
            Some(sealed) => Entry::Keys(Keys::from_entries(&self.open(sealed, &record.key.namespace).await?)?),
            None => Entry::granted(grant, &self.stack, &record.key.kind),
        };
        Ok(Some(Route { place, entry }))
    }

    /// Whether a composite's children, or the answers that it watches, are not as its last pass saw them.
    async fn has_news_for(
        &self,
        composer: &dyn Composer,
        route: &Route,
        record: &Record,
        grants: &Grants,
    ) -> Result<bool, Error> {
        let is_open = record.want() != Want::Orphan && record.lock.is_none() && record.work.compares;
        let Some(composition) = record.work.composition.as_ref().filter(|_| is_open) else { return Ok(false) };
        let (mut access, namespace) = (self.read_access(route.clone()), &record.key.namespace);
        access.tenant = grants.of(namespace).map(|grant| (namespace.clone(), grant.clone()));
        let watched =
            composition.answers.values().filter(|answer| answer.mode != Mode::Pinned && !composition.is_teardown);
        let asking = join_all(watched.map(async |answer| {
            let now = composer.answer(&access, &answer.question).await;
            now.is_ok_and(|now| now != *answer.newest.as_ref().unwrap_or(&answer.value))
        }));
        let (changes, brood) = futures::join!(asking, self.brood(&record.key, composition));
        Ok(changes.contains(&true) || brood?.sight() != composition.sight)
    }

    /// The safety net under the messages: dead workers, lost timers and missed wake-ups.
    async fn check_bookkeeping(&self, records: &[Record], settings: &Settings) -> Result<Vec<Finding>, Error> {
        let now = self.host.now();
        let mut keys: Vec<_> = records.iter().flat_map(|record| record.work.witness.keys().cloned()).collect();
        keys.sort();
        keys.dedup();
        let awaited = match self.records(&keys).await {
            Err(Error::Unreadable { .. }) => Vec::new(),
            awaited => awaited?,
        };
        let prints: BTreeMap<_, _> =
            keys.iter().zip(awaited.iter().map(|record| Record::fingerprint(record.as_ref()))).collect();
        let finding = |record: &Record| {
            let work = &record.work;
            let is_abandoned = record.lock.is_some() || record.inbox.is_some() || work.owed != Owed::default();
            let is_overdue = work.timer.is_some_and(|due| now.since(due) > OVERDUE);
            let missed_wake =
                work.witness.iter().any(|(key, print)| prints.get(key).is_some_and(|current| current != print));
            Finding {
                object: record.key.clone(),
                id: work.holding.as_ref().map(|holding| holding.id.clone()),
                drift: Vec::new(),
                unmanaged: Vec::new(),
                lookalikes: Vec::new(),
                needs_pass: !record.is_locked(now)
                    && (is_abandoned || is_overdue || missed_wake || settings.is_news_to(record)),
            }
        };
        Ok(records.iter().map(finding).collect())
    }

    /// For each record, what its resource looks like, if it has one to check; and the bearers of their tags.
    async fn read_account(
        &self,
        kind: &dyn Kind,
        route: Route,
        records: &[Record],
    ) -> Result<(Vec<Option<Found>>, Vec<Bearer>), Failure> {
        let access = self.read_access(route);
        let holdings = records.iter().filter_map(checked_holding);
        let lookups: Vec<_> =
            holdings.map(|holding| Lookup { id: holding.id.clone(), spec: holding.spec.clone() }).collect();
        let read = async { if lookups.is_empty() { Ok(Vec::new()) } else { kind.read(&access, lookups).await } };
        let has_doubts = records.iter().any(|record| !record.work.doubts.is_empty());
        let can_have_twins = has_doubts || matches!(kind.shape().identity, Identity::Token | Identity::Tags);
        let search = Search::Objects(records.iter().map(|record| marks::object_value(&record.key)).collect());
        let search = async { if can_have_twins { kind.search(&access, &search).await } else { Ok(Vec::new()) } };
        let (found, bearers) = futures::try_join!(read, search)?;
        let mut found = found.into_iter();
        Ok((
            records.iter().map(|record| checked_holding(record).and_then(|_| found.next().flatten())).collect(),
            bearers,
        ))
    }

    async fn compare(
        &self,
        kind: &dyn Kind,
        place: &Place,
        record: &Record,
        found: Option<Found>,
        bearers: &[Bearer],
        finding: &mut Finding,
    ) -> Result<(), Error> {
        if record.want() == Want::Orphan {
            return Ok(());
        }
        let (shape, status) = (kind.shape(), &record.work.status);
        let object = marks::object_value(&record.key);
        let bearers: Vec<_> = bearers.iter().filter(|bearer| bearer.tags.get(marks::OBJECT) == Some(&object)).collect();
        finding.lookalikes = pass::strays(&self.stack.name, record, bearers.iter().copied());
        let may_be_twin = |bearer: &&Bearer| {
            let origin = bearer.tags.get(marks::ORIGIN);
            record.work.doubts.iter().any(|doubt| origin.is_some_and(|origin| origin.ends_with(&doubt.token)))
        };
        let mut is_news = bearers.iter().any(may_be_twin);

        if let Some(holding) = checked_holding(record) {
            match found.filter(|found| matches!(found.state, State::Ready | State::Pending(_))) {
                None => finding.drift.push(diff::vanished(&holding.id, None)),
                Some(found) => {
                    let differences = diff::drift(shape, &holding.applied, &leaves(shape, &found.spec, &found.tags));
                    finding.drift = differences.iter().map(|difference| difference.describe(None)).collect();
                    let unmanaged = self.unmanaged(place, &holding.applied, &found.members).await?;
                    finding.unmanaged = unmanaged.iter().map(|member| member.description.clone()).collect();
                    let has_moved = found.id != holding.id && finding.drift.is_empty();
                    let has_chores = !found.chores.is_empty() && holding.tenure != Tenure::Observed && status.is(READY);
                    is_news |= has_moved || has_chores || found.outputs != holding.outputs;
                }
            }
            let told = status.drift.iter().map(|drift| (&drift.field, &drift.found));
            is_news |= !told.eq(finding.drift.iter().map(|drift| (&drift.field, &drift.found)));
            is_news |= !starts_alike(&finding.unmanaged, &status.unmanaged)
                || !starts_alike(&finding.lookalikes, &status.lookalikes);
            // A pass that stops before it compares learns only that the resource is gone, and not even that if it
            // waits for a reference.
            let is_gone = finding.drift.iter().any(|drift| drift.field == diff::WHOLE_RESOURCE);
            is_news &= record.work.compares || (is_gone && record.work.witness.is_empty());
        }
        finding.needs_pass |= is_news && !record.is_locked(self.host.now());
        Ok(())
    }

    /// The members of a resource that no object declares.
    pub(crate) async fn unmanaged<'a>(
        &self,
        place: &Place,
        declared: &Leaves,
        members: &'a [Member],
    ) -> Result<Vec<&'a Member>, Error> {
        let undeclared =
            members.iter().filter(|member| member.field.as_ref().is_none_or(|field| !declared.contains_key(field)));
        let mut unmanaged: Vec<_> = undeclared.collect();
        for spelling in [str::to_owned, kept] {
            let claim = |member: &Member| Some(spelling(&scoped(place, member.claim.as_ref()?)));
            let claims: Vec<_> = unmanaged.iter().filter_map(|member| claim(member)).collect();
            let mut owners = self.claim_owners(&claims).await?.into_iter();
            unmanaged.retain(|member| member.claim.is_none() || owners.next().flatten().is_none());
        }
        unmanaged.sort_by_key(|member| &member.description);
        Ok(unmanaged)
    }
}

fn checked_holding(record: &Record) -> Option<&Holding> {
    let holding = record.work.holding.as_ref().filter(|_| record.want() == Want::Live)?;
    matches!(holding.phase, Phase::Available | Phase::Lost).then_some(holding)
}

/// Whether `listed` is `all`, as far as a status lists it.
fn starts_alike(all: &[String], listed: &[String]) -> bool {
    all[..all.len().min(pass::MOST_LISTED)] == *listed
}
