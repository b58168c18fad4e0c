//! The managed account. Writes act on the truth, and reads see it late.

use std::{
    collections::{BTreeMap, BTreeSet},
    time::Duration,
};

use kloudformation_engine::{Class, Failure, State, Tags};
use kloudformation_protocol::{Host, Key, Millis};

use crate::{
    kinds::{Sort, Spec},
    world::World,
};

/// For this long after a read first shows a change, another may not.
const FLICKER: Duration = Duration::from_secs(2);
/// With no tag to know it by, a late resource cannot be told from someone else's. The guarantees assume this bound.
const LONGEST_UNTAGGED_LAG: Duration = Duration::from_secs(20);
const LONGEST_SLOW_STATE: Duration = Duration::from_secs(15);

#[derive(Clone, Debug, PartialEq)]
pub struct Version {
    pub spec: Spec,
    pub tags: Tags,
    pub state: State,
}

#[derive(Debug)]
struct Change {
    at: Millis,
    shown: Millis,
    /// `None` once it is gone.
    to: Option<Version>,
}

#[derive(Debug)]
pub struct Thing {
    pub id: String,
    pub sort: Sort,
    token: String,
    history: Vec<Change>,
    /// The object that it was made for. `None` if it is someone else's, or has been released.
    pub owner: Option<Key>,
    /// The latest UID to which it was reported as ready.
    pub shown_to: Option<u64>,
    /// Whether its object has gone by force since the last calm, so that the stack no longer answers for it.
    pub is_adrift: bool,
    pub has_foreign_tag: bool,
}

impl Thing {
    pub fn at(&self, now: Millis) -> Option<&Version> {
        self.history.iter().rfind(|change| change.at <= now)?.to.as_ref()
    }

    /// As it is, unless it is on its way out.
    pub fn living(&self, now: Millis) -> Option<&Version> {
        self.at(now).filter(|version| version.state != State::Deleting)
    }

    pub fn uses(&self, id: &str, now: Millis) -> bool {
        let uses = |spec: &Spec| [&spec.network_id, &spec.server_id].iter().any(|used| used.as_deref() == Some(id));
        self.at(now).is_some_and(|version| uses(&version.spec))
    }

    /// Replaces whatever was due to happen to it after `at`.
    fn change(&mut self, world: &World, at: Millis, to: Option<Version>) {
        let longest = world.weather.get().lag;
        let lag = world.span(if self.sort == Sort::Link { longest.min(LONGEST_UNTAGGED_LAG) } else { longest });
        self.history.retain(|change| change.at <= at);
        let shown = at.plus(lag).max(self.history.last().map_or(at, |change| change.shown));
        self.history.push(Change { at, shown, to });
    }

    pub fn edit(&mut self, world: &World, edit: impl Fn(&mut Version)) {
        let now = world.now();
        let to_come = self.history.iter().filter(|change| change.at > now).map(|change| (change.at, change.to.clone()));
        for (at, mut version) in [(now, self.at(now).cloned())].into_iter().chain(to_come).collect::<Vec<_>>() {
            version.iter_mut().for_each(&edit);
            self.change(world, at, version);
        }
    }
}

#[derive(Default)]
pub struct Account {
    pub things: Vec<Thing>,
    adrift: BTreeSet<Key>,
}

fn refusal(class: Class, message: &str) -> Failure {
    Failure::new(class, message)
}

impl Account {
    /// What a read sees. Of several things that have had one ID, only the last.
    pub fn view(&self, world: &World, sort: Sort) -> BTreeMap<String, Version> {
        let stale = if world.happens(0.3) { world.span(world.weather.get().lag.min(FLICKER)) } else { Duration::ZERO };
        let moment = Millis(0).plus(world.now().since(Millis(0).plus(stale)));
        let shown = |thing: &Thing| {
            let change = thing.history.iter().rfind(|change| change.shown <= moment)?;
            Some((thing.id.clone(), change.to.clone()?))
        };
        self.things.iter().filter(|thing| thing.sort == sort).filter_map(shown).collect()
    }

    /// The time by which reads show all that has been done.
    pub fn settled_at(&self) -> Millis {
        self.things.iter().filter_map(|thing| Some(thing.history.last()?.shown)).max().unwrap_or_default()
    }

    pub fn set_adrift(&mut self, owner: &Key) {
        self.adrift.insert(owner.clone());
        self.things.iter_mut().for_each(|thing| thing.is_adrift |= thing.owner.as_ref() == Some(owner));
    }

    pub fn moor_all(&mut self) {
        self.adrift.clear();
        self.things.iter_mut().for_each(|thing| thing.is_adrift = false);
    }

    pub fn is_gone(&self, id: Option<&str>, now: Millis) -> bool {
        self.things.iter().all(|thing| Some(thing.id.as_str()) != id || thing.at(now).is_none())
    }

    pub fn find(&mut self, id: &str, now: Millis) -> Result<&mut Thing, Failure> {
        let thing = self.things.iter_mut().rfind(|thing| thing.id == id && thing.at(now).is_some());
        thing.ok_or_else(|| refusal(Class::Lag, &format!("{id} does not exist")))
    }

    pub fn require_parents(&mut self, spec: &Spec, now: Millis) -> Result<(), Failure> {
        for id in [&spec.network_id, &spec.server_id].into_iter().flatten() {
            self.find(id, now)?.living(now).ok_or_else(|| refusal(Class::Lag, &format!("{id} is being deleted")))?;
        }
        Ok(())
    }

    pub fn create(
        &mut self,
        world: &World,
        sort: Sort,
        version: Version,
        token: &str,
        owner: Option<Key>,
    ) -> Result<String, Failure> {
        let now = world.now();
        if let Some(thing) = self.things.iter().find(|thing| sort == Sort::Server && thing.token == token) {
            return thing.at(now).map(|_| thing.id.clone()).ok_or_else(|| refusal(Class::TokenSpent, "it has ended"));
        }
        self.require_parents(&version.spec, now)?;
        let id = sort.natural_id(&version.spec).unwrap_or_else(|| format!("{sort:?}-{}", world.serial()));
        if self.find(&id, now).is_ok() {
            return Err(refusal(Class::Duplicate, &format!("{id} exists")));
        }
        // Reads never show a thing before they show the end of an earlier one of that name.
        let earlier = self.things.iter().rfind(|thing| thing.id == id).and_then(|thing| thing.history.last());
        let history = earlier.map(|end| Change { at: now, shown: end.shown, to: None }).into_iter().collect();
        let is_adrift = owner.as_ref().is_some_and(|owner| self.adrift.contains(owner));
        let mut thing = Thing {
            id: id.clone(),
            sort,
            token: token.into(),
            history,
            owner,
            shown_to: None,
            is_adrift,
            has_foreign_tag: false,
        };
        let mut ready_at = now;
        if sort == Sort::Server {
            thing.change(world, now, Some(Version { state: State::Pending("starting".into()), ..version.clone() }));
            ready_at = now.plus(world.span(LONGEST_SLOW_STATE));
        }
        thing.change(world, ready_at, Some(version));
        self.things.push(thing);
        Ok(id)
    }

    /// A server keeps its network from being deleted. Links go with their network, and outlast their server.
    pub fn delete(&mut self, world: &World, id: &str) -> Result<(), Failure> {
        let now = world.now();
        if self.things.iter().any(|thing| thing.sort == Sort::Server && thing.uses(id, now)) {
            return Err(refusal(Class::Blocked, &format!("{id} has dependencies")));
        }
        let thing = self.find(id, now)?;
        match (thing.sort, thing.living(now).cloned()) {
            (Sort::Server, None) => {}
            (Sort::Server, Some(version)) => {
                thing.change(world, now, Some(Version { state: State::Deleting, ..version }));
                thing.change(world, now.plus(world.span(LONGEST_SLOW_STATE)), None);
            }
            (sort, _) => {
                thing.change(world, now, None);
                let inside = self.things.iter_mut().filter(|thing| sort == Sort::Network && thing.uses(id, now));
                inside.for_each(|link| link.change(world, now, None));
            }
        }
        Ok(())
    }
}
