//! What the stack is told of an object: above all, whether its deletion is meant for its resource too.

use std::collections::BTreeMap;

use kloudformation_protocol::{Input, Parent, Sealed, SecretValue, Want};

use crate::{Error, Object, turn::Context};

/// The garbage collector's finalizer for a deletion that leaves the children.
pub const ORPHAN: &str = "orphan";
/// Bounds the walk if owner references form a ring.
const MOST_ANCESTORS: usize = 8;

impl Context<'_> {
    pub async fn input(&self, object: &Object) -> Result<Input, Error> {
        let Object { uid, generation, spec, controls, .. } = object.clone();
        let parent = object.parent().map(|(key, _, tie)| Parent { key: key.clone(), rendered: tie.rendered.clone() });
        let mut input = Input { uid, generation, want: Want::Live, spec, controls, parent, ..Input::default() };
        if object.is_deleting {
            self.judge_deletion(object, &mut input).await?;
        } else {
            input.key_material = self.cluster.key_material(object).await?;
        }
        if input.want != Want::Orphan {
            input.secrets = self.sealed_secrets(object).await?;
        }
        Ok(input)
    }

    /// Once the garbage collector has taken its finalizer away, only a child that is still owned shows that a deletion
    /// does not leave the children.
    pub async fn cascades(&self, parent: &Object, known: &[Object]) -> Result<bool, Error> {
        let Some(child) = known.iter().find(|child| child.is_owned_by(parent)) else { return Ok(false) };
        Ok(self.cluster.get(&child.key).await?.is_some_and(|child| child.is_owned_by(parent)))
    }

    async fn judge_deletion(&self, object: &Object, input: &mut Input) -> Result<(), Error> {
        let is_related = object.lineage.tie.is_some() || object.is_composite();
        let is_namespace_ending = is_related && self.cluster.is_namespace_ending(&object.key.namespace).await?;
        let ancestors = self.ancestors(object).await?;
        let is_meant = self.is_meant(object, &ancestors, is_namespace_ending).await?
            && (is_namespace_ending || !self.is_being_left(object).await?);
        input.want = if is_meant { Want::Delete } else { Want::Orphan };
        // A namespace that is going takes no new objects.
        input.revives = is_meant && object.is_composite() && !is_namespace_ending;
        // Unlike the annotation, this field lets a parent replace its children.
        let is_guarded = |it: &Object| {
            it.is_composite() && it.spec["deletionProtection"] == true && it.spec["deletionPolicy"] != "Retain"
        };
        let is_pruned = object.parent().is_some_and(|(.., tie)| tie.is_pruned);
        input.controls.protected |= is_guarded(object) || (!is_pruned && ancestors.iter().any(is_guarded));
        // A child may be deleted before an edit that makes it safer has reached it.
        for ancestor in ancestors {
            input.controls.paused |= ancestor.controls.paused;
            input.controls.protected |= ancestor.controls.protected;
            if ancestor.spec["deletionPolicy"] == "Retain" {
                input.spec["deletionPolicy"] = "Retain".into();
            }
        }
        Ok(())
    }

    /// Losing its owner must not turn a child's harmless deletion into that of its resource. The parent stays until
    /// such a child has gone.
    async fn is_being_left(&self, object: &Object) -> Result<bool, Error> {
        let Some(parent) = object.left_in_mid_deletion() else { return Ok(false) };
        Ok(self.cluster.get(parent).await?.is_some_and(|parent| parent.is_deleting))
    }

    /// Its parent, and that one's, as long as each is the very object that the owner reference names.
    async fn ancestors(&self, object: &Object) -> Result<Vec<Object>, Error> {
        let mut ancestors = Vec::new();
        while let Some((key, uid, _)) = ancestors.last().unwrap_or(object).parent()
            && ancestors.len() < MOST_ANCESTORS
            && let Some(parent) = self.cluster.get(key).await?.filter(|parent| parent.uid == uid)
        {
            ancestors.push(parent);
        }
        Ok(ancestors)
    }

    /// A child's deletion is meant only if it was pruned, its namespace is going, it is a member of a living set, or
    /// its parent's deletion is meant. The garbage collector also deletes the children of a parent that was lost.
    async fn is_meant(&self, object: &Object, ancestors: &[Object], is_namespace_ending: bool) -> Result<bool, Error> {
        let mut parents = ancestors.iter();
        let mut current = object;
        loop {
            let leaves_children = current.is_composite() && current.finalizers.iter().any(|name| name == ORPHAN);
            if leaves_children || self.cluster.is_kind_ending(&current.key.kind).await? {
                return Ok(false);
            }
            let Some((.., tie)) = current.parent().filter(|(.., tie)| !tie.is_pruned && !is_namespace_ending) else {
                return Ok(true);
            };
            match parents.next() {
                Some(parent) if parent.is_deleting => current = parent,
                parent => return Ok(parent.is_some() && tie.is_member),
            }
        }
    }

    async fn sealed_secrets(&self, object: &Object) -> Result<BTreeMap<String, SecretValue>, Error> {
        let (mut sealed, namespace) = (BTreeMap::new(), &object.key.namespace);
        for (field, secret) in self.cluster.secrets(object).await? {
            let value = match secret {
                Err(why) => SecretValue::Unusable(why),
                Ok((version, entries)) => {
                    let (stack, key) = self.outbox.data_key(namespace).await?;
                    let value = Sealed::new(version, &entries, &key, &stack, namespace);
                    SecretValue::Sealed(value.ok_or_else(|| Error::Failed("KMS gave no key of 256 bits".into()))?)
                }
            };
            sealed.insert(field, value);
        }
        Ok(sealed)
    }
}
