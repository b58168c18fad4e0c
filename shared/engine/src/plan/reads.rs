//! A dry run's reads: of many resources at once, and with the effect of its own writes.

use std::{cell::RefCell, collections::BTreeMap};

use futures::future::join_all;
use kloudformation_protocol::digest;

use super::{
    dry::{Dry, read_only},
    pool::Pool,
    unknown,
};
use crate::{
    Bearer, Failure, Identity, Kind, Lookup, Observed, Search, State,
    cloud::Access,
    kind::Found,
    marks,
    spec::{Fields, strings},
};

/// How many resources one read or search is for.
const BATCH: usize = 100;

/// An ID, and the digest of a spec.
type Asked = (String, String);

/// What the objects of one kind have read. What a failed call was for is missing, and each object then asks for itself,
/// so that it gets its own failure.
#[derive(Default)]
pub struct Shelf {
    read: RefCell<BTreeMap<Asked, Option<Found>>>,
    to_read: Pool<Asked, Lookup<Fields>>,
    /// By the value of the object's tag.
    searched: RefCell<BTreeMap<String, Vec<Bearer>>>,
    to_search: Pool<String, ()>,
}

impl Dry<'_> {
    /// Nothing can be there already if what it sits on is not.
    pub fn sits_on_unknown(&self, spec: &Fields) -> bool {
        let ground = self.shape().references.first().filter(|first| self.shape().is_fixed(first.id_field));
        ground.is_some_and(|ground| strings(spec.get(ground.id_field)).any(unknown::is_in))
    }

    async fn read_batch(
        &self,
        access: &Access,
        shelf: &Shelf,
        batch: &[(Asked, Lookup<Fields>)],
    ) -> Result<(), Failure> {
        let lookups = batch.iter().map(|(_, lookup)| lookup.clone()).collect();
        let answers = self.paced(self.real.read(access, lookups)).await?;
        let mut read = shelf.read.borrow_mut();
        for (((id, spec), _), answer) in batch.iter().zip(answers) {
            // What was found by its parent is next read by its ID.
            if let Some(found) = answer.as_ref().filter(|_| self.shape().identity == Identity::Parent) {
                read.insert((found.id.clone(), spec.clone()), Some(found.clone()));
            }
            read.insert((id.clone(), spec.clone()), answer);
        }
        Ok(())
    }

    async fn read_real(&self, access: &Access, lookup: Lookup<Fields>) -> Result<Option<Found>, Failure> {
        let (shelf, asked) = (self.account.shelf(&self.key, &access.route), (lookup.id.clone(), digest(&lookup.spec)));
        let is_unread = || !shelf.read.borrow().contains_key(&asked);
        if is_unread() {
            let read_all = async |all: Vec<(Asked, Lookup<Fields>)>| {
                join_all(all.chunks(BATCH).map(|batch| self.read_batch(access, &shelf, batch))).await;
            };
            shelf.to_read.join(vec![(asked.clone(), lookup.clone())], read_all).await;
        }
        if is_unread() {
            self.read_batch(access, &shelf, &[(asked.clone(), lookup)]).await?;
        }
        Ok(shelf.read.borrow().get(&asked).cloned().flatten())
    }

    pub async fn locate_real(&self, access: &Access, spec: &Fields) -> Result<Option<String>, Failure> {
        let asked = digest(&(&self.key, &access.route.place, spec));
        if let Some(known) = self.account.answers.borrow().get(&asked) {
            return Ok(known.as_str().map(str::to_owned));
        }
        let id = self.paced(self.real.locate(&read_only(access), spec)).await?;
        self.account.answers.borrow_mut().insert(asked, id.clone().into());
        Ok(id)
    }

    pub async fn read_one(&self, access: &Access, lookup: Lookup<Fields>) -> Result<Option<Found>, Failure> {
        let thing = self.thing(access, &lookup.id);
        let is_nowhere = unknown::is_in(&lookup.id) || (lookup.id.is_empty() && self.sits_on_unknown(&lookup.spec));
        if self.account.has_touched(&thing) || is_nowhere {
            return Ok(self.account.or_real(&thing, None));
        }
        let Some(found) = self.read_real(&read_only(access), lookup).await? else { return Ok(None) };
        let thing = self.thing(access, &found.id);
        // What AWS is working on is taken as done.
        let settled = match found.state {
            State::Pending(_) => Some(found.state(State::Ready)),
            State::Deleting => None,
            State::Ready | State::Failed(_) => Some(found),
        };
        Ok(self.account.or_real(&thing, settled))
    }

    async fn search_batch(&self, access: &Access, shelf: &Shelf, batch: &[(String, ())]) -> Result<(), Failure> {
        let search = Search::Objects(batch.iter().map(|(object, ())| object.clone()).collect());
        let bearers = self.paced(self.real.search(access, &search)).await?;
        for (object, ()) in batch {
            let its = bearers.iter().filter(|bearer| bearer.tags.get(marks::OBJECT) == Some(object));
            shelf.searched.borrow_mut().insert(object.clone(), its.cloned().collect());
        }
        Ok(())
    }

    pub async fn search_one(&self, access: &Access, search: &Search) -> Result<Vec<Bearer>, Failure> {
        let (access, object) = (&read_only(access), marks::object_value(&self.key));
        if !matches!(search, Search::Objects(objects) if *objects == [object.as_str()]) {
            return self.paced(self.real.search(access, search)).await;
        }
        let shelf = self.account.shelf(&self.key, &access.route);
        let is_unsought = || !shelf.searched.borrow().contains_key(&object);
        if is_unsought() {
            let search_all = async |all: Vec<(String, ())>| {
                join_all(all.chunks(BATCH).map(|batch| self.search_batch(access, &shelf, batch))).await;
            };
            shelf.to_search.join(vec![(object.clone(), ())], search_all).await;
        }
        if is_unsought() {
            self.search_batch(access, &shelf, &[(object.clone(), ())]).await?;
        }
        let as_it_would_be = |bearer: &Bearer| {
            let real = Observed::new(&bearer.id, Fields::new()).tags(bearer.tags.clone());
            let found = self.account.or_real(&self.thing(access, &bearer.id), Some(real))?;
            Some(Bearer { id: found.id, tags: found.tags })
        };
        Ok(shelf.searched.borrow()[&object].iter().filter_map(as_it_would_be).collect())
    }
}
