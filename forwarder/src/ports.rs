//! What the relay needs of a cluster and of the queues.

use async_trait::async_trait;
use kloudformation_protocol::{Controls, Ending, Key, KeyMaterial, Message, Report, Status};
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
}

/// Takes a report off its queue. One that is never called for comes again.
pub type Ack = Box<dyn FnOnce() + Send>;

pub enum News {
    /// All the objects of a kind, at the start of a watch.
    Listed(String, Vec<Object>),
    Changed(Box<Object>),
    /// The object with this UID has gone.
    Gone(Key, String),
    /// The object's Secret has changed.
    Touched(Key),
    Report(Report, Ack),
}

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("the object has changed or gone since it was read")]
    Outdated,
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
    /// Records an Event, if it can.
    async fn note(&self, object: &Object, note: Note);
}

#[async_trait(?Send)]
pub trait Outbox {
    async fn send(&self, message: Message) -> Result<(), Error>;
}
