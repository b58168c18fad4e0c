//! What the relay needs of a cluster and of the queues.

use async_trait::async_trait;
use kloudformation_protocol::{Child, Controls, DataKey, Ending, Entries, Key, KeyMaterial, Message, Report, Status};
use serde_json::Value;

use crate::Note;

/// One version of an object.
#[derive(Clone, Debug, PartialEq)]
pub struct Object {
    pub key: Key,
    pub uid: String,
    pub generation: i64,
    /// Its resourceVersion, which falls only when etcd is restored.
    pub version: u64,
    pub spec: Value,
    pub controls: Controls,
    pub is_deleting: bool,
    pub finalizers: Vec<String>,
    pub status: Status,
    pub lineage: Lineage,
}

impl Object {
    /// Its owner's key and UID and its tie, if it is a composite's child.
    pub fn parent(&self) -> Option<(&Key, &str, &Tie)> {
        let ((key, uid), tie) = self.lineage.owner.as_ref().zip(self.lineage.tie.as_ref())?;
        (*key == tie.parent).then_some((key, uid, tie))
    }

    /// Its former parent, if it is being deleted and that may have begun while the parent would have put it back.
    pub fn left_in_mid_deletion(&self) -> Option<&Key> {
        let tie = self.lineage.tie.as_ref().filter(|tie| !tie.is_member && !tie.is_pruned)?;
        (self.is_deleting && self.lineage.owner.is_none()).then_some(&tie.parent)
    }

    /// Whether it was this very object's child, and has no owner now.
    pub fn is_disowned_by(&self, parent: &Self) -> bool {
        self.lineage.owner.is_none() && self.lineage.tie.as_ref().is_some_and(|tie| tie.parent_uid == parent.uid)
    }

    pub fn is_owned_by(&self, parent: &Self) -> bool {
        self.lineage.owner.as_ref().is_some_and(|(key, uid)| *key == parent.key && *uid == parent.uid)
    }

    pub fn is_composite(&self) -> bool {
        self.status.memo.is_some()
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Lineage {
    /// The object of ours that its controlling owner reference names, and that UID.
    pub owner: Option<(Key, String)>,
    pub tie: Option<Tie>,
    /// Which of its annotations are its parent's doing.
    pub inherited: Inheritance,
}

/// What the forwarder wrote on a child. It outlasts the owner reference, which a restore or an orphaning takes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tie {
    pub parent: Key,
    pub parent_uid: String,
    /// The digest of the [`Child`] that it was written from.
    pub rendered: String,
    /// Whether someone else has changed what was written.
    pub is_edited: bool,
    pub is_member: bool,
    pub is_pruned: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Inheritance {
    pub paused: bool,
    pub protected: bool,
}

/// The field that names a Secret; and its version and entries, or why it is of no use.
pub type ReadSecret = (String, Result<(String, Entries), String>);

/// Takes a report off its queue. One that is never called for comes again.
pub type Ack = Box<dyn FnOnce() + Send>;

pub enum News {
    /// All the objects of a kind, at the start of a watch.
    Listed(String, Vec<Object>),
    Changed(Box<Object>),
    /// The object with this UID has gone.
    Gone(Key, String),
    /// A Secret that the object reads or owns has changed.
    Touched(Key),
    Report(Report, Ack),
}

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("the object has changed or gone since it was read")]
    Outdated,
    /// The API server would refuse it again.
    #[error("{0}")]
    Refused(String),
    #[error("{0}")]
    Failed(String),
}

/// Each write holds only if the object is still at the version given, and returns the next.
#[async_trait(?Send)]
pub trait Cluster {
    /// Never from a cache.
    async fn get(&self, key: &Key) -> Result<Option<Object>, Error>;
    async fn write_finalizers(&self, object: &Object, finalizers: Vec<String>) -> Result<Object, Error>;
    async fn write_status(&self, object: &Object, status: &Status) -> Result<Object, Error>;
    /// Whether the kind's CRD is being deleted. Never from a cache.
    async fn is_kind_ending(&self, kind: &str) -> Result<bool, Error>;
    /// For an object with a generated key: its public half, once the private half is stored.
    async fn key_material(&self, object: &Object) -> Result<Option<KeyMaterial>, Error>;
    /// Deals with the private half once the object's resource has been dealt with.
    async fn release_key(&self, object: &Object, ending: Ending) -> Result<(), Error>;
    /// Never from a cache.
    async fn is_namespace_ending(&self, namespace: &str) -> Result<bool, Error>;
    /// The Secrets that the object's spec names.
    async fn secrets(&self, object: &Object) -> Result<Vec<ReadSecret>, Error>;
    /// The objects that a composite owns. Never from a cache.
    async fn children(&self, parent: &Object) -> Result<Vec<Object>, Error>;
    /// Creates a child, or replaces the spec of `existing` and makes it the parent's. `Outdated` if there is one
    /// though none was given, or it is no longer the same object with the same owner.
    async fn write_child(&self, parent: &Object, child: &Child, existing: Option<&Object>) -> Result<(), Error>;
    async fn write_inheritance(&self, child: &Object, inherited: Inheritance) -> Result<(), Error>;
    /// Marks a child as pruned and deletes it, if it still has the same owner.
    async fn prune(&self, child: &Object) -> Result<(), Error>;
    /// Writes a composite's Secrets where they differ, and with `prunes` deletes its others.
    async fn write_secrets(&self, parent: &Object, secrets: &[&Child], prunes: bool) -> Result<(), Error>;
    /// Records an Event, if it can.
    async fn note(&self, object: &Object, note: Note);
}

#[async_trait(?Send)]
pub trait Outbox {
    async fn send(&self, message: Message) -> Result<(), Error>;
    /// The stack's name, and a key that only its functions can unwrap, and only for this namespace.
    async fn data_key(&self, namespace: &str) -> Result<(String, DataKey), Error>;
}
