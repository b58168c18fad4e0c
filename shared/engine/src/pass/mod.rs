//! One turn at a record, under its lock: work out and take steps, publish the outcome, unlock.

mod acquire;
mod admit;
mod audit;
mod compose;
mod converge;
mod find;
mod intent;
mod outcome;
mod pacing;
mod publish;
mod rear;
mod references;
mod secrets;
mod status;
mod step;
mod teardown;
mod tenure;
mod vanished;
mod write;

use std::{collections::BTreeMap, time::Duration};

pub use audit::strays;
use kloudformation_protocol::{Drift, Ending, Input, Key, KeyMaterial, Millis, Want};
use outcome::{Outcome, Reason};
pub use publish::report;
pub use status::MOST_LISTED;

use crate::{
    Class, Engine, Entry, Error, Expansion, Failure, Grip, Kind, Place, Route, Shape,
    cloud::Access,
    lease::{Lease, Saved, prepare},
    record::{Holding, Record, Tenure, Work},
    secrets::mask,
    settings::Terms,
    spec::{Declared, Fields, Target, default_name, fill_defaults},
    store::{edge, kept, scoped},
};

/// A pass that takes more steps than this goes on in a later message, so that it cannot hog its batch.
const MOST_STEPS: usize = 16;
/// Time kept for publishing and unlocking after the last call to AWS.
const CLOSING_TIME: Duration = Duration::from_secs(2);

/// Why a round ended before its end.
enum Halt {
    Outcome(Outcome),
    /// A step was taken: look again.
    Again,
    /// The object has changed, so the round's plans are void.
    Interrupted,
    Aws(Failure),
    Store(Error),
}

type Flow<T> = Result<T, Halt>;

impl From<Failure> for Halt {
    fn from(failure: Failure) -> Self {
        Self::Aws(failure)
    }
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Store(error)
    }
}

impl From<Outcome> for Halt {
    fn from(outcome: Outcome) -> Self {
        Self::Outcome(outcome)
    }
}

struct Pass<'a> {
    engine: &'a Engine,
    kind: &'a dyn Kind,
    shape: &'a Shape,
    lease: &'a mut Lease,
    writes_until: Millis,
    /// The input that this pass answers. The record's may move on.
    head: String,
    input: Input,
    declared: Declared,
    place: Place,
    /// The IDs that references stand for.
    ids: Vec<(Target, String)>,
    /// The targets' own IDs, which differ where a reference takes an output.
    target_ids: Vec<String>,
    terms: Terms,
    terms_read: Option<Millis>,
    entry: Entry,
    /// The user data from the object's Secret.
    user_data: Option<String>,
    /// What else a mask may stand for: the user data of an open intent.
    earlier_user_data: Option<String>,
    warnings: Vec<String>,
    /// A composite's expansion, and the children that it waits for.
    expansion: Option<Expansion>,
    awaited: Vec<Key>,
    /// Edges that wake this record when a conflict ends.
    watching: Vec<String>,
    witness: BTreeMap<Key, String>,
    /// What differs through someone else's doing, once the resource has been read.
    drift: Option<Vec<Drift>>,
    repaired: Vec<Drift>,
    unmanaged: Option<Vec<String>>,
    lookalikes: Option<Vec<String>>,
    /// The spec that the resource has been found to match.
    converged: Option<Fields>,
    /// Whether the resource is known to need work, so that an earlier Ready no longer stands.
    unsettled: bool,
    /// Fields that could not be written in this pass. The others go on without them.
    deferred: BTreeMap<String, Failure>,
    /// Whether the resource may only seem to match its spec.
    doubts_reads: bool,
    audited: bool,
    asked_to_delete: bool,
}

pub async fn run(engine: &Engine, kind: &dyn Kind, mut lease: Lease, deadline: Millis) -> Result<(), Error> {
    let reserve = engine.stack.call_timeout + CLOSING_TIME;
    let writes_until = Millis(0).plus(deadline.since(Millis(0).plus(reserve)));
    while let Some(input) = lease.record.input.clone() {
        let head = lease.record.head.clone();
        lease.save_if_changed(engine).await?;
        let mut pass = Pass {
            engine,
            kind,
            shape: kind.shape(),
            place: lease.record.work.place.clone().unwrap_or_else(|| engine.stack.home.clone()),
            lease: &mut lease,
            writes_until,
            head,
            input,
            declared: Declared::default(),
            ids: Vec::new(),
            target_ids: Vec::new(),
            terms: Terms::default(),
            terms_read: None,
            entry: Entry::Own,
            user_data: None,
            earlier_user_data: None,
            warnings: Vec::new(),
            expansion: None,
            awaited: Vec::new(),
            watching: Vec::new(),
            witness: BTreeMap::new(),
            drift: None,
            repaired: Vec::new(),
            unmanaged: None,
            lookalikes: None,
            converged: None,
            unsettled: false,
            deferred: BTreeMap::new(),
            doubts_reads: false,
            audited: false,
            asked_to_delete: false,
        };
        if let Some(outcome) = pass.take_steps().await? {
            pass.publish(outcome).await?;
            if lease.release(engine).await? {
                break;
            }
        }
        prepare(kind.shape(), &mut lease.record);
    }
    Ok(())
}

impl Pass<'_> {
    /// `None` if the object changed on the way.
    async fn take_steps(&mut self) -> Result<Option<Outcome>, Error> {
        for _ in 0..MOST_STEPS {
            if self.now() >= self.writes_until && self.input.want != Want::Orphan {
                break;
            }
            match self.round().await {
                Ok(outcome) | Err(Halt::Outcome(outcome)) => return Ok(Some(outcome)),
                Err(Halt::Again) => {}
                Err(Halt::Interrupted) => return Ok(None),
                Err(Halt::Aws(failure)) => return Ok(Some(self.outcome_of(failure))),
                Err(Halt::Store(error @ Error::Unreadable { .. })) => {
                    return Ok(Some(Outcome::stalled(Reason::NewerFormat, error.to_string()).retried()));
                }
                Err(Halt::Store(error)) => return Err(error),
            }
        }
        Ok(Some(Outcome::unfinished()))
    }

    async fn round(&mut self) -> Flow<Outcome> {
        if self.input.want == Want::Orphan {
            return self.orphan().await;
        }
        self.declared = Declared::split(&self.input.spec)?;
        self.trust_status();
        match (self.admit().await, self.input.want) {
            // An object that was never allowed anything must not need a grant to go.
            (Err(Halt::Aws(failure)), Want::Delete) if failure.class == Class::NotGranted && !self.is_bound() => {
                self.require_unprotected()?;
                Ok(self.end(Ending::Released, "nothing was created"))
            }
            (Err(halt), _) => Err(halt),
            (Ok(()), Want::Delete) => self.teardown().await,
            (Ok(()), _) => self.live().await,
        }
    }

    async fn live(&mut self) -> Flow<Outcome> {
        self.declared.validate(self.shape)?;
        if self.work().reconciled != self.input.controls.reconcile {
            let reconcile = self.input.controls.reconcile.clone();
            let work = self.work_mut();
            (work.reconciled, work.requests.audit, work.requests.hurry) = (reconcile, true, true);
        }
        if std::mem::take(&mut self.work_mut().requests.hurry) {
            let work = self.work_mut();
            work.writes.clear();
            (work.setback, work.failed_creates) = (None, None);
        }
        self.open_user_data().await?;
        let references = self.resolve().await?;
        let wanted = references.waits.is_empty().then(|| self.wanted()).transpose()?;
        if !self.shape.composite {
            self.settle_intent(wanted.as_ref()).await?;
            self.audit().await?;
        }
        let Some(wanted) = wanted else { return Ok(self.wait_for(&references.waits)) };
        self.check_region(&references)?;
        if let Some(composer) = self.kind.composer() {
            return self.compose(composer, &wanted).await;
        }
        self.declare_needs(&wanted, &references.related).await?;
        match self.holding().cloned() {
            Some(holding) => self.converge(holding, wanted).await,
            None => self.acquire(wanted, &references).await,
        }
    }

    /// The object is gone without a delete of ours. Nothing is written to AWS, and the record keeps the ID.
    async fn orphan(&mut self) -> Flow<Outcome> {
        let work = self.work_mut();
        work.links.edges.clear();
        work.links.claims = work.links.claims.iter().map(|claim| kept(claim)).collect();
        while let Saved::ClaimHeld { claim, .. } = self.lease.save(self.engine).await? {
            self.work_mut().links.claims.remove(&claim);
        }
        if self.shape.composite {
            return Ok(Outcome::ended(Ending::Orphaned, "its children's resources are left in AWS"));
        }
        let id = self.holding().map_or("nothing", |holding| &holding.id);
        Ok(Outcome::ended(Ending::Orphaned, format!("{id} is left in AWS")))
    }

    /// The canonical spec, with IDs for references and with defaults.
    fn wanted(&self) -> Flow<Fields> {
        let mut fields = self.declared.resolve(self.shape, &self.ids);
        let remaking = self.work().remaking.is_some();
        let is_ours = match self.holding() {
            Some(holding) => holding.tenure == Tenure::Created && self.declared.common.adopt.is_none(),
            None => self.declared.common.adopt.is_none() || remaking,
        };
        // On what was adopted, only a field that was once set returns to its default.
        let was_set = |field: &str| self.holding().is_some_and(|holding| holding.applied.contains_key(field));
        fill_defaults(self.shape, &mut fields, is_ours, was_set);
        if let Some(field) = self.shape.name_field.filter(|_| is_ours) {
            let inherited =
                self.work().remaking.as_ref().filter(|remake| remake.adopted).and_then(|old| old.name.clone());
            let name = inherited.unwrap_or_else(|| default_name(self.shape, &self.engine.stack.name, self.key()));
            fields.entry(field).or_insert(name.into());
        }
        if let (Some(generated), Some(KeyMaterial::Public(key))) = (&self.shape.generated_key, &self.input.key_material)
        {
            fields.insert(generated.public_field.clone(), key.as_str().into());
        }
        self.set_boundary(&mut fields, is_ours)?;
        if let Some((source, field)) =
            self.shape.user_data.filter(|(source, _)| self.input.secrets.contains_key(*source))
        {
            // With its Secret gone, a resource keeps what it has.
            let kept = || self.holding().and_then(|holding| holding.spec.get(field)).cloned();
            match self.user_data.as_ref().map(|text| mask(self.key(), text).into()).or_else(kept) {
                Some(value) => fields.insert(field.into(), value),
                None => fields.remove(field),
            };
            if self.declared.fields.contains_key(field) {
                return Err(Failure::new(Class::Permanent, format!("set only one of {field}, {source}"))
                    .on(field)
                    .into());
            }
        }
        Ok(self.kind.canonical(&fields)?)
    }

    /// The last thing before a write to AWS. It proves that the lease is ours and the object unchanged.
    async fn checkpoint(&mut self) -> Flow<()> {
        self.claim_and(Vec::new(), |_| {}).await?;
        self.require_current()
    }

    fn require_current(&self) -> Flow<()> {
        if self.lease.record.head == self.head { Ok(()) } else { Err(Halt::Interrupted) }
    }

    /// Takes claims and saves a change to the record, both or neither.
    async fn claim_and(&mut self, claims: Vec<String>, change: impl FnOnce(&mut Work)) -> Flow<()> {
        let (before, place) = (self.work().clone(), self.place.clone());
        let work = self.work_mut();
        work.links.claims.extend(claims);
        work.place = Some(place);
        change(work);
        if let Saved::ClaimHeld { claim, by } = self.lease.save(self.engine).await? {
            *self.work_mut() = before;
            return Err(self.wait_for_claim(claim, by).await);
        }
        Ok(())
    }

    async fn wait_for_claim(&mut self, claim: String, owner: Key) -> Halt {
        let thing = claim.splitn(3, '/').last().unwrap_or_default().to_owned();
        let message = format!("{} already claims {thing}", self.key().name_of(&owner));
        let still_held = async {
            self.watch(edge::rivals(&claim)).await?;
            let (record, now) = (self.witness(&owner).await?, self.engine.claim_owners(&[claim]).await?);
            Flow::Ok(record.is_some() && now == [Some(owner)])
        };
        match still_held.await {
            Ok(true) => Outcome::stalled(Reason::Conflict, message).into(),
            Ok(false) => Halt::Again,
            Err(halt) => halt,
        }
    }

    /// Puts an edge that only wakes this record. Read what it waits for after this, never before.
    async fn watch(&mut self, partition: String) -> Flow<()> {
        self.work_mut().links.edges.entry(partition.clone()).or_insert(Grip::Loose);
        self.watching.push(partition);
        Ok(self.lease.save_if_changed(self.engine).await?)
    }

    /// Reads a record that this one waits on, and notes its state for the sweep.
    async fn witness(&mut self, key: &Key) -> Flow<Option<Record>> {
        let record = self.engine.records(std::slice::from_ref(key)).await?.pop().flatten();
        self.witness.insert(key.clone(), Record::fingerprint(record.as_ref()));
        Ok(record)
    }

    fn require_unpaused(&self) -> Flow<()> {
        if self.is_paused() { Err(self.paused().into()) } else { Ok(()) }
    }

    fn is_paused(&self) -> bool {
        self.input.controls.paused || self.terms.is_paused
    }

    fn paused(&self) -> Outcome {
        let message = if self.terms.is_paused {
            "the stack's owner has stopped writes to AWS with kloud pause"
        } else {
            "the annotation kloudformation.dev/paused stops writes to AWS"
        };
        Outcome::waiting(Reason::Paused, message)
    }

    /// Whether anything that the record has done ties it to its account and region.
    fn is_bound(&self) -> bool {
        let work = self.work();
        !work.doubts.is_empty() || work.remaking.is_some() || self.lease.record.has_remains()
    }

    fn wants_recreate(&self) -> bool {
        self.input.controls.recreate.is_some() && self.input.controls.recreate != self.work().recreated
    }

    /// The claims that a resource with this spec holds. What was adopted also holds its ID.
    fn claims(&self, spec: &Fields, adopted_id: Option<&str>) -> Vec<String> {
        let by_id = adopted_id.map(|id| format!("{}/{id}", self.shape.kind));
        self.kind.claims(spec).into_iter().chain(by_id).map(|claim| scoped(&self.place, &claim)).collect()
    }

    fn access(&self) -> Access {
        let mut access = self.engine.read_access(Route { place: self.place.clone(), entry: self.entry.clone() });
        access.writes_until = self.writes_until;
        access.tenant = self.terms.grant.clone().map(|grant| (self.key().namespace.clone(), grant));
        access.secrets = self.user_data.iter().chain(&self.earlier_user_data).cloned().collect();
        access
    }

    fn now(&self) -> Millis {
        self.engine.host.now()
    }

    fn key(&self) -> &Key {
        &self.lease.record.key
    }

    fn work(&self) -> &Work {
        &self.lease.record.work
    }

    fn work_mut(&mut self) -> &mut Work {
        &mut self.lease.record.work
    }

    fn holding(&self) -> Option<&Holding> {
        self.work().holding.as_ref()
    }

    fn edit_holding(&mut self, edit: impl FnOnce(&mut Holding)) {
        if let Some(holding) = &mut self.work_mut().holding {
            edit(holding);
        }
    }
}
