//! The account as it would be: what has been read of it, and what a dry run has done to it. No I/O.

use std::{
    cell::{Cell, RefCell},
    collections::{BTreeMap, BTreeSet},
    rc::Rc,
};

use kloudformation_protocol::{Key, at_path};
use serde_json::Value;
use tokio::sync::Semaphore;

use super::{
    reads::Shelf,
    unknown::{self, Unknowns},
};
use crate::{
    Place, Route, Shape,
    kind::Found,
    spec::{Fields, Leaves, strings},
};

/// EC2 throttles each action by itself, and kinds seldom share one.
const CALLS_PER_KIND: usize = 8;

/// A write that a pass asked for.
#[derive(Clone, Debug)]
pub enum Deed {
    Create(Leaves),
    /// A field or a tag.
    Set {
        field: String,
        from: Option<Value>,
        to: Option<Value>,
    },
    Chore(String),
    RemoveMember(String),
    Delete,
}

/// A kind, where its resource is, and its ID.
pub type Thing = (&'static str, Place, String);

/// A kind, a namespace, and their way into an account.
type Shelves = BTreeMap<(String, String, Route), Rc<Shelf>>;

#[derive(Default)]
pub struct Account {
    pub unknowns: Unknowns,
    /// Composites' look-ups and the IDs that names stand for, by the digest of the question and of who asks.
    pub answers: RefCell<BTreeMap<String, Value>>,
    shelves: RefCell<Shelves>,
    permits: RefCell<BTreeMap<&'static str, Rc<Semaphore>>>,
    /// `None` for what was deleted.
    changed: RefCell<BTreeMap<Thing, Option<Found>>>,
    /// The IDs and ARNs of what was created.
    created: RefCell<BTreeSet<String>>,
    /// The IDs of what had a field changed.
    updated: RefCell<BTreeSet<String>>,
    /// The words by which AWS may name what was deleted, or the tie that it was.
    gone: RefCell<BTreeSet<String>>,
    /// The names that both ends of a deleted tie had, as a role and its instance profile often do.
    untied_namesakes: RefCell<BTreeSet<String>>,
    /// By ID, how many of the resources that referred to it were deleted.
    users_gone: RefCell<BTreeMap<String, usize>>,
    has_lost_nodes: Cell<bool>,
    deeds: RefCell<BTreeMap<Key, (usize, Vec<Deed>)>>,
    wave: Cell<usize>,
    writes: Cell<usize>,
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split([' ', '(', ')', ',', '/']).filter(|word| !word.is_empty())
}

fn referred<'a>(shape: &'a Shape, spec: &'a Fields) -> impl Iterator<Item = &'a str> {
    shape.references.iter().flat_map(|reference| strings(spec.get(reference.id_field)))
}

impl Account {
    pub fn shelf(&self, key: &Key, route: &Route) -> Rc<Shelf> {
        self.shelves.borrow_mut().entry((key.kind.clone(), key.namespace.clone(), route.clone())).or_default().clone()
    }

    /// For a kind's calls to the real account.
    pub fn permits(&self, kind: &'static str) -> Rc<Semaphore> {
        self.permits.borrow_mut().entry(kind).or_insert_with(|| Rc::new(Semaphore::new(CALLS_PER_KIND))).clone()
    }

    pub fn begin_wave(&self) {
        self.wave.set(self.wave.get() + 1);
    }

    pub fn writes(&self) -> usize {
        self.writes.get()
    }

    pub fn note(&self, key: &Key, deed: Deed) {
        self.writes.set(self.writes.get() + 1);
        self.deeds.borrow_mut().entry(key.clone()).or_insert((self.wave.get(), Vec::new())).1.push(deed);
    }

    pub fn deeds(&self, key: &Key) -> Vec<Deed> {
        self.deeds.borrow().get(key).map(|(_, deeds)| deeds.clone()).unwrap_or_default()
    }

    pub fn first_wave(&self, key: &Key) -> Option<usize> {
        self.deeds.borrow().get(key).map(|(wave, _)| *wave)
    }

    /// The resource as the dry run has left it. `real` is what it is if the run has not touched it.
    pub fn or_real(&self, thing: &Thing, real: Option<Found>) -> Option<Found> {
        self.changed.borrow().get(thing).cloned().unwrap_or(real)
    }

    pub fn has_touched(&self, thing: &Thing) -> bool {
        self.changed.borrow().contains_key(thing)
    }

    pub fn put(&self, thing: Thing, found: Found) {
        self.changed.borrow_mut().insert(thing, Some(found));
    }

    pub fn update(&self, thing: Thing, found: Found) {
        self.updated.borrow_mut().insert(found.id.clone());
        self.put(thing, found);
    }

    pub fn create(&self, thing: Thing, found: Found) {
        self.created.borrow_mut().extend(found.outputs.get("arn").into_iter().chain([&found.id]).cloned());
        self.put(thing, found);
    }

    pub fn delete(&self, shape: &Shape, thing: Thing, found: &Found) {
        let lent = shape.lent.iter().filter_map(|(output, _)| found.outputs.get(*output)).map(String::as_str);
        let names = referred(shape, &found.spec).chain(lent).chain([found.id.as_str()]);
        self.gone.borrow_mut().extend(names.filter_map(|name| words(name).last()).map(str::to_owned));
        let mut ends = BTreeSet::new();
        for id in referred(shape, &found.spec) {
            let namesake = words(id).last().filter(|name| !ends.insert(*name));
            self.untied_namesakes.borrow_mut().extend(namesake.map(str::to_owned));
            *self.users_gone.borrow_mut().entry(id.into()).or_default() += 1;
        }
        self.has_lost_nodes.set(self.has_lost_nodes.get() || shape.minds_leaving);
        self.changed.borrow_mut().insert(thing, None);
    }

    pub fn is_created(&self, id: &str) -> bool {
        self.created.borrow().contains(id)
    }

    /// Whether a spec speaks of something that the real account does not have, or not in that state.
    pub fn is_hypothetical(&self, shape: &Shape, spec: &Fields) -> bool {
        let whole = Value::Object(spec.clone());
        let gated = shape.gates.iter().flat_map(|gate| at_path(&whole, gate.field)).filter_map(Value::as_str);
        let differs = |id: &str| self.is_created(id) || self.updated.borrow().contains(id);
        unknown::is_in(&whole.to_string()) || gated.chain(referred(shape, spec)).any(differs)
    }

    /// Whether what stands in the way of deleting `id` in the real account would be gone by now.
    pub fn is_lifted(&self, id: &str, blocker: &str) -> bool {
        let own = words(id).last().filter(|name| !self.untied_namesakes.borrow().contains(*name));
        let gone = self.gone.borrow();
        // Nothing here tells which interfaces are those of a deleted group's nodes.
        (self.has_lost_nodes.get() && blocker.starts_with("eni-"))
            || words(blocker).any(|word| Some(word) != own && gone.contains(word))
    }

    pub fn users_gone(&self, id: &str) -> usize {
        self.users_gone.borrow().get(id).copied().unwrap_or(0)
    }
}
