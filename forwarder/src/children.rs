//! Keeps a composite's children as its latest render has them.

use std::collections::{BTreeMap, BTreeSet};

use futures::{StreamExt, stream};
use kloudformation_protocol::{Child, Render, Status, Want, digest};

use crate::{Error, Inheritance, Object, turn::Context};

const WRITES_AT_ONCE: usize = 8;

/// A composite's latest status and the render that came with it.
pub struct Rendering {
    pub status: Status,
    pub render: Render,
}

impl Rendering {
    pub fn is_latest(&self, parent: &Object) -> bool {
        self.status.rev() >= parent.status.rev() && self.status.observed_generation >= parent.status.observed_generation
    }

    pub fn adds_children(&self, parent: &Object, known: &[Object]) -> bool {
        let owned: BTreeSet<_> =
            known.iter().filter(|child| child.is_owned_by(parent)).map(|child| &child.key).collect();
        let mut children = self.render.children.iter().filter(|child| !child.is_secret());
        self.holds_for(parent) && children.any(|child| !owned.contains(&child.key(&parent.key)))
    }

    /// An older render must not undo a newer one, nor prune what an edit of the parent has brought back.
    fn holds_for(&self, parent: &Object) -> bool {
        let is_answer = self.status.observed_generation == parent.generation;
        self.is_latest(parent) && is_answer && self.render.is_teardown == parent.is_deleting
    }
}

fn is_as_rendered(existing: &Object, parent: &Object, child: &Child) -> bool {
    let is_untouched = |tie: &crate::Tie| tie.rendered == digest(child) && !tie.is_edited && !tie.is_pruned;
    existing.is_owned_by(parent) && existing.lineage.tie.as_ref().is_some_and(is_untouched)
}

fn is_being_pruned(child: &Object) -> bool {
    child.is_deleting && child.lineage.tie.as_ref().is_some_and(|tie| tie.is_pruned)
}

/// Runs writes side by side, and returns what the API server refused. A watch tells of whatever was outdated.
async fn refusals(writes: Vec<impl Future<Output = (String, Result<(), Error>)>>) -> Result<Vec<String>, Error> {
    let mut refusals = Vec::new();
    for (child, result) in stream::iter(writes).buffered(WRITES_AT_ONCE).collect::<Vec<_>>().await {
        match result {
            Ok(()) | Err(Error::Outdated) => {}
            Err(Error::Refused(why)) => refusals.push(format!("{child}: {why}")),
            Err(error) => return Err(error),
        }
    }
    Ok(refusals)
}

impl Context<'_> {
    /// This needs no word from the stack, so that a pause holds even while the stack is down.
    pub async fn pass_controls_down(&self, parent: &Object, known: &[Object]) -> Result<(), Error> {
        // Also to a child of an earlier object of this name, which may be stuck in that one's pause.
        let is_its = |child: &&Object| child.lineage.owner.as_ref().is_some_and(|(owner, _)| *owner == parent.key);
        let writes = known.iter().filter(is_its).filter_map(|child| {
            let had = child.lineage.inherited;
            let wanted = Inheritance {
                paused: parent.controls.paused && (had.paused || !child.controls.paused),
                protected: parent.controls.protected && (had.protected || !child.controls.protected),
            };
            let write =
                async move { (parent.key.name_of(&child.key), self.cluster.write_inheritance(child, wanted).await) };
            (wanted != had).then_some(write)
        });
        refusals(writes.collect()).await.map(drop)
    }

    /// `known` are the children in the cache. Returns why some could not be written or deleted.
    pub async fn rear(
        &self,
        parent: &Object,
        rendering: &Rendering,
        known: &[Object],
        prunes_secrets: bool,
    ) -> Result<Vec<String>, Error> {
        if !rendering.holds_for(parent) {
            return Ok(Vec::new());
        }
        let render = &rendering.render;
        let (secrets, children): (Vec<_>, Vec<_>) = render.children.iter().partition(|child| child.is_secret());
        let mut others: BTreeMap<_, _> = known.iter().map(|child| (&child.key, child)).collect();
        let mut due = Vec::new();
        for child in children {
            let existing = others.remove(&child.key(&parent.key));
            let is_absent = || !render.living.contains(&child.name);
            if existing.map_or_else(is_absent, |it| !it.is_deleting && !is_as_rendered(it, parent, child)) {
                due.push((child, existing));
            }
        }
        others.retain(|_, child| render.is_complete && child.is_owned_by(parent) && !is_being_pruned(child));
        if !due.is_empty() || !others.is_empty() {
            self.require_unchanged(parent, rendering.status.rev()).await?;
        }

        let writes = due.into_iter().map(async |(child, existing)| {
            (format!("{}/{}", child.kind, child.name), self.write_child(parent, child, existing).await)
        });
        let mut refused = refusals(writes.collect()).await?;
        if !parent.is_deleting && (prunes_secrets || !secrets.is_empty()) {
            let write = async { ("Secret".into(), self.cluster.write_secrets(parent, &secrets, prunes_secrets).await) };
            refused.extend(refusals(vec![write]).await?);
        }
        // What could not be written may be the replacement for what would be pruned.
        if refused.is_empty() {
            refused = self.prune(parent, others.into_values()).await?;
        }
        Ok(refused)
    }

    /// Returns whether any child is left. The stack cannot wait for one that it has not yet heard of.
    pub async fn prune_the_rest(&self, parent: &Object) -> Result<bool, Error> {
        let left = self.cluster.children(parent).await?;
        if !left.iter().all(is_being_pruned) {
            self.require_unchanged(parent, u64::MAX).await?;
            if let Some(why) = self.prune(parent, left.iter().filter(|child| !is_being_pruned(child))).await?.pop() {
                return Err(Error::Refused(why));
            }
        }
        Ok(!left.is_empty())
    }

    async fn prune<'a>(
        &self,
        parent: &Object,
        children: impl Iterator<Item = &'a Object>,
    ) -> Result<Vec<String>, Error> {
        refusals(
            children.map(async |child| (parent.key.name_of(&child.key), self.cluster.prune(child).await)).collect(),
        )
        .await
    }

    /// The cache may not yet show that the parent was edited, or deleted in a way that leaves its children.
    async fn require_unchanged(&self, parent: &Object, rev: u64) -> Result<(), Error> {
        let gist =
            |object: &Object| (object.uid.clone(), object.generation, object.is_deleting, object.controls.clone());
        let live =
            self.cluster.get(&parent.key).await?.filter(|live| gist(live) == gist(parent) && live.status.rev() <= rev);
        match live {
            Some(live) if !live.is_deleting => Ok(()),
            Some(live) if self.input(&live).await?.want == Want::Delete => Ok(()),
            Some(_) => Err(Error::Refused("its deletion leaves its children".into())),
            None => Err(Error::Outdated),
        }
    }

    async fn write_child(&self, parent: &Object, child: &Child, existing: Option<&Object>) -> Result<(), Error> {
        let existing =
            match existing {
                Some(existing) => existing.clone(),
                None => match self.cluster.write_child(parent, child, None).await {
                    Err(Error::Outdated) => self.cluster.get(&child.key(&parent.key)).await?.ok_or_else(|| {
                        Error::Refused("it cannot be created: is the CRD of its kind installed?".into())
                    })?,
                    result => return result,
                },
            };
        let was_ours = existing.lineage.tie.as_ref().is_some_and(|tie| tie.parent == parent.key);
        let is_free = existing.lineage.owner.as_ref().is_none_or(|(owner, _)| *owner == parent.key);
        if !(existing.is_owned_by(parent) || was_ours && is_free) {
            return Err(Error::Refused("an object of that name exists, and is not this one's child".into()));
        }
        if existing.is_deleting || is_as_rendered(&existing, parent, child) {
            return Ok(());
        }
        // It may have been read after the parent was, and have lost its owner to a deletion that leaves the children.
        if !existing.is_owned_by(parent) {
            self.require_unchanged(parent, u64::MAX).await?;
        }
        self.cluster.write_child(parent, child, Some(&existing)).await
    }
}
