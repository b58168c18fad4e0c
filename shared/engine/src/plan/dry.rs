//! A kind that reads the real account and writes to the one in memory.
//!
//! Each write is first rehearsed: the real kind gets it with no time left for writing. So it makes the checks that it
//! makes before a write, and stops at the write itself.

use std::{cell::RefCell, collections::BTreeMap};

use async_trait::async_trait;
use kloudformation_protocol::{Condition, Key, Millis};
use serde_json::Value;
use tokio::sync::watch;

use super::{
    account::{Account, Deed, Thing},
    unknown,
};
use crate::{
    Bearer, Class, Creation, Deletion, Failure, Identity, Kind, Lookup, Member, Need, Observed, Progress, Related,
    Search, Shape, Stack, TagChange, Tags, Update,
    cloud::Access,
    composite::Composer,
    kind::Found,
    spec::{Fields, TAG_PATH, leaves},
};

/// For one object's pass.
pub struct Dry<'a> {
    pub real: &'a dyn Kind,
    pub key: Key,
    pub account: &'a Account,
    pub stack: &'a Stack,
    /// A pass reads a resource right before each write to it.
    pub seen: RefCell<Option<Found>>,
    /// It closes when each of the wave's passes has ended or come to a write, and so dropped its `undecided`.
    pub wave: &'a watch::Sender<()>,
    pub undecided: RefCell<Option<watch::Receiver<()>>>,
}

pub fn read_only(access: &Access) -> Access {
    let mut access = access.clone();
    access.writes_until = Millis(0);
    access
}

/// Passes on the failures that no earlier step of the plan could have mended, and those of reads: a check that could not
/// be made has not passed.
fn unless_refused<T>(rehearsal: &Result<T, Failure>) -> Result<(), Failure> {
    let refusals = [Class::Permanent, Class::NeedsConsent, Class::NotGranted];
    let unread = [Class::Denied, Class::Throttled, Class::Unanswered];
    match rehearsal {
        Err(failure) if refusals.contains(&failure.class) || unread.contains(&failure.class) => {
            Err(Failure::before_sending(failure.clone()))
        }
        _ => Ok(()),
    }
}

fn set_leaf(spec: &mut Fields, field: &str, value: Option<Value>) {
    let (holder, name) = match field.split_once('.') {
        Some((parent, name)) => (spec.entry(parent).or_insert(Fields::new().into()).as_object_mut(), name),
        None => (Some(spec), field),
    };
    match (holder, value) {
        (Some(holder), Some(value)) => drop(holder.insert(name.into(), value)),
        (Some(holder), None) => drop(holder.remove(name)),
        (None, _) => {}
    }
}

/// A field as an output of the same name has it.
fn text_of(spec: &Fields, field: &str) -> Option<String> {
    spec.get(field).map(|value| value.as_str().map_or_else(|| value.to_string(), str::to_owned))
}

impl Dry<'_> {
    pub fn thing(&self, access: &Access, id: &str) -> Thing {
        (self.shape().kind, access.route.place.clone(), id.into())
    }

    /// Every call to the real account goes through here.
    pub async fn paced<T>(&self, call: impl Future<Output = T>) -> T {
        let permits = self.account.permits(self.shape().kind);
        let _permit = permits.acquire().await;
        call.await
    }

    /// Comes before a write. What depends on that write is then in a later wave, however fast AWS answers.
    async fn await_wave(&self) {
        drop(self.undecided.take());
        self.wave.closed().await;
    }

    fn last_read(&self) -> Result<Found, Failure> {
        self.seen.borrow().clone().ok_or_else(|| Failure::missing("resource"))
    }

    fn foresee(&self, access: &Access, output: &str, spec: &Fields) -> String {
        let stand_in = || self.account.unknowns.make(&self.key, output, "");
        let Some((_, pattern)) = self.shape().foreseen.iter().find(|(name, _)| *name == output) else {
            return text_of(spec, output).unwrap_or_else(stand_in);
        };
        let fill = |name: &str| match name {
            "partition" => self.stack.partition.clone(),
            "account" => access.route.place.account.clone(),
            "region" => access.route.place.region.clone(),
            field => text_of(spec, field).unwrap_or_else(stand_in),
        };
        let filled = |piece: &str| piece.split_once('}').map_or(piece.to_owned(), |(name, rest)| fill(name) + rest);
        pattern.split('{').map(filled).collect()
    }

    /// What AWS would still refuse the deletion for, once the plan's earlier deletions are done.
    async fn obstacles(&self, access: &Access, deletion: Deletion<Fields>) -> Result<Vec<String>, Failure> {
        let id = deletion.found.id.clone();
        let blockers = self.paced(self.real.blockers(access, &id)).await;
        unless_refused(&blockers)?;
        let mut blockers = blockers.unwrap_or_default();
        // A drain writes to the group's cluster as well, and a rehearsal must not come near that.
        if !self.shape().minds_leaving {
            let rehearsal = self.paced(self.real.delete(access, deletion)).await;
            unless_refused(&rehearsal)?;
            if let Some(failure) = rehearsal.err().filter(|it| it.class == Class::Blocked && blockers.is_empty()) {
                blockers.extend(failure.message.split(", ").map(str::to_owned));
                // A user may show under another ID, as a NAT gateway does by its interface.
                blockers.truncate(if blockers.len() > self.account.users_gone(&id) { usize::MAX } else { 0 });
            }
        }
        blockers.retain(|blocker| !self.account.is_lifted(&id, blocker));
        Ok(blockers)
    }
}

#[async_trait(?Send)]
impl Kind for Dry<'_> {
    fn shape(&self) -> &Shape {
        self.real.shape()
    }

    fn composer(&self) -> Option<&dyn Composer> {
        self.real.composer().map(|_| self as &dyn Composer)
    }

    fn canonical(&self, spec: &Fields) -> Result<Fields, Failure> {
        self.real.canonical(spec)
    }

    fn status(&self, id: Option<&str>, outputs: &BTreeMap<String, String>, ready: &Condition) -> Fields {
        self.real.status(id, outputs, ready)
    }

    async fn choose(&self, access: &Access, spec: &Fields) -> Result<Value, Failure> {
        if self.account.is_hypothetical(self.shape(), spec) {
            return Ok(Value::Null);
        }
        self.paced(self.real.choose(&read_only(access), spec)).await
    }

    fn warnings(&self, spec: &Fields) -> Vec<String> {
        self.real.warnings(spec)
    }

    fn irreversible(&self, field: &str, wanted: &Fields, found: &Fields) -> Option<&'static str> {
        self.real.irreversible(field, wanted, found)
    }

    fn claims(&self, spec: &Fields) -> Vec<String> {
        self.real.claims(spec)
    }

    fn handles(&self, id: &str, spec: &Fields) -> Vec<String> {
        self.real.handles(id, spec)
    }

    async fn needs(&self, access: &Access, spec: &Fields, related: &Related) -> Result<Vec<Need>, Failure> {
        self.paced(self.real.needs(&read_only(access), spec, related)).await
    }

    async fn check_need(&self, access: &Access, need: &Need) -> Result<(), Failure> {
        // An output that is not known yet may well turn out to be what another object provides for.
        let subject = need.claim.rsplit('/').next().unwrap_or_default();
        if unknown::is_in(subject) && !self.account.is_created(subject) {
            return Ok(());
        }
        self.paced(self.real.check_need(&read_only(access), need)).await
    }

    async fn read(&self, access: &Access, lookups: Vec<Lookup<Fields>>) -> Result<Vec<Option<Found>>, Failure> {
        let mut answers = Vec::new();
        for lookup in lookups {
            answers.push(self.read_one(access, lookup).await?);
        }
        self.seen.replace(answers.last().cloned().flatten());
        Ok(answers)
    }

    async fn search(&self, access: &Access, search: &Search) -> Result<Vec<Bearer>, Failure> {
        self.search_one(access, search).await
    }

    async fn locate(&self, access: &Access, spec: &Fields) -> Result<Option<String>, Failure> {
        if self.sits_on_unknown(spec) { Ok(None) } else { self.locate_real(access, spec).await }
    }

    async fn create(&self, access: &Access, creation: Creation<Fields>) -> Result<String, Failure> {
        let (shape, access) = (self.shape(), &read_only(access));
        if !self.account.is_hypothetical(shape, &creation.spec) {
            unless_refused(&self.paced(self.real.create(access, creation.clone())).await)?;
        }
        let Creation { spec, tags, .. } = creation;
        let follows_name = shape.identity == Identity::Name && !shape.id_prefix.ends_with('-');
        let named = if follows_name { self.locate_real(access, &spec).await? } else { None };
        let id = named.unwrap_or_else(|| self.account.unknowns.make(&self.key, "ID", shape.id_prefix));
        self.await_wave().await;
        self.account.note(&self.key, Deed::Create(leaves(shape, &spec, &tags)));
        let outputs = shape.outputs.iter().map(|(name, _)| ((*name).to_owned(), self.foresee(access, name, &spec)));
        let found = Observed { outputs: outputs.collect(), ..Observed::new(&id, spec.clone()).tags(tags) };
        self.account.create(self.thing(access, &id), found);
        Ok(id)
    }

    async fn update(&self, access: &Access, update: Update<Fields>) -> Result<Progress, Failure> {
        let (shape, Update { field, wanted, mut found }) = (self.shape(), update.clone());
        let [from, to] = [&found.spec, &wanted].map(|spec| leaves(shape, spec, &Tags::new()).remove(&field));
        let is_chore = found.chores.contains(&field.as_str());
        // A second step, such as the next minor version, starts from a state that the real account is not in.
        let is_second = |deed: &Deed| matches!(deed, Deed::Set { field: earlier, .. } if *earlier == field);
        let is_real = !self.account.is_created(&found.id) && !self.account.deeds(&self.key).iter().any(is_second);
        let mut would_write = true;
        if is_real && !self.account.is_hypothetical(shape, &wanted) {
            let rehearsal = self.paced(self.real.update(&read_only(access), update)).await;
            unless_refused(&rehearsal)?;
            would_write = rehearsal.is_err_and(|failure| failure.class == Class::OutOfTime);
        }
        self.await_wave().await;
        let thing = self.thing(access, &found.id);
        if is_chore {
            found.chores.retain(|chore| *chore != field);
            if would_write {
                self.account.note(&self.key, Deed::Chore(field));
            }
        } else if from.is_none() && shape.replacing.contains(&field.as_str()) {
            self.account.note(&self.key, Deed::Set { field, from, to });
            self.account.note(&self.key, Deed::Delete);
            self.account.delete(shape, thing, &found);
            return Ok(Progress::Removed);
        } else {
            set_leaf(&mut found.spec, &field, to.clone());
            if let (Some(output), Some(text)) = (found.outputs.get_mut(&field), text_of(&wanted, &field)) {
                *output = text;
            }
            self.account.note(&self.key, Deed::Set { field, from, to });
        }
        self.account.update(thing, found);
        Ok(Progress::Done)
    }

    async fn tag(&self, access: &Access, change: &TagChange) -> Result<(), Failure> {
        self.await_wave().await;
        let mut found = self.last_read()?;
        let set = change.set.iter().map(|(key, value)| (key, Some(value)));
        for (key, value) in set.chain(change.remove.iter().map(|key| (key, None))) {
            let old = match value {
                Some(value) => found.tags.insert(key.clone(), value.clone()),
                None => found.tags.remove(key),
            };
            let (from, to) = (old.map(Value::from), value.cloned().map(Value::from));
            self.account.note(&self.key, Deed::Set { field: format!("{TAG_PATH}{key}"), from, to });
        }
        self.account.put(self.thing(access, &change.id), found);
        Ok(())
    }

    async fn remove_member(&self, access: &Access, id: &str, member: &Member) -> Result<(), Failure> {
        self.await_wave().await;
        let mut found = self.last_read()?;
        found.members.retain(|other| other != member);
        self.account.note(&self.key, Deed::RemoveMember(member.description.clone()));
        self.account.put(self.thing(access, id), found);
        Ok(())
    }

    async fn delete(&self, access: &Access, deletion: Deletion<Fields>) -> Result<Progress, Failure> {
        let found = deletion.found.clone();
        if !self.account.is_created(&found.id) {
            let obstacles = self.obstacles(&read_only(access), deletion).await?;
            if !obstacles.is_empty() {
                let message = format!("AWS would not delete {}: {}", found.id, obstacles.join(", "));
                return Err(Failure::new(Class::Blocked, message));
            }
        }
        self.await_wave().await;
        self.account.note(&self.key, Deed::Delete);
        self.account.delete(self.shape(), self.thing(access, &found.id), &found);
        Ok(Progress::Removed)
    }

    /// A refusal by `delete` has named them.
    async fn blockers(&self, _: &Access, _: &str) -> Result<Vec<String>, Failure> {
        Ok(Vec::new())
    }
}
