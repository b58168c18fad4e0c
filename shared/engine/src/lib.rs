//! The lifecycle that every kind shares. A kind implements [`Resource`]; [`Engine::handle`] does the rest.
//!
//! Everything here runs on one thread: a function's work is waiting for replies.

pub mod aws;
mod cloud;
pub mod composite;
mod diff;
mod events;
mod failure;
mod grants;
mod import;
mod intake;
mod kind;
mod lease;
pub mod marks;
mod orphans;
mod pace;
mod pass;
pub mod plan;
pub mod record;
mod resource;
mod secrets;
mod settings;
mod shape;
mod spec;
mod store;
mod sweep;

use std::{rc::Rc, time::Duration};

use async_trait::async_trait;
pub use cloud::{Cloud, Entry, Place, Purpose, Route};
pub use composite::{Child, ChildState, ChildView, Composed, Composite, Expansion, Scene, Stop, bind_composite};
pub use events::role_path;
pub use failure::{Class, Failure, OrAbsent};
pub use grants::{Grant, Grants, Power, Share};
pub use kind::{Kind, bind};
use kloudformation_protocol::{DecodeError, Host, Message, Millis, Report};
pub use orphans::{InventoryError, Orphan};
pub use pace::{Bucket, Pacer};
pub use resource::{
    Bearer, Creation, Deletion, Lookup, Member, Need, Observed, Progress, Related, Resource, Search, State, TagChange,
    Tags, Update,
};
pub use secrets::{Keys, Vault};
pub use settings::{Pauses, Scope, Settings};
pub use shape::{Choice, Fallback, Gate, Grip, Identity, Presence, Reference, Rule, Shape, Trigger};
pub use spec::Declared;
pub use store::{Address, Expect, Item, Table, Write};
pub use sweep::{Finding, Survey};

/// What a kind's file needs.
pub mod prelude {
    pub use schemars::JsonSchema;
    pub use serde::{Deserialize, Serialize};

    pub use crate::{
        Bearer, Child, ChildState, ChildView, Class, Composite, Creation, Deletion, Expansion, Failure, Grip, Identity,
        Lookup, Member, Need, Observed, OrAbsent, Power, Presence, Progress, Related, Resource, Scene, Search, Shape,
        State, Stop, TagChange, Tags, Update,
    };
}

/// SQS delays a message by no more than this.
const LONGEST_DELAY: Duration = Duration::from_mins(15);

pub struct Engine {
    pub stack: Stack,
    pub table: Rc<dyn Table>,
    pub queues: Rc<dyn Queues>,
    pub vault: Rc<dyn Vault>,
    pub host: Rc<dyn Host>,
    pub pacer: Pacer,
}

#[derive(Clone, Debug)]
pub struct Stack {
    pub name: String,
    /// The one cluster whose changes are accepted.
    pub cluster: String,
    pub partition: String,
    pub home: Place,
    /// How long a call to the managed account may take. No write starts later than this before the deadline.
    pub call_timeout: Duration,
}

impl Stack {
    /// A stack that exists nowhere, for an expansion offline.
    pub fn example() -> Self {
        Self {
            name: kloudformation_protocol::names::DEFAULT_STACK.into(),
            cluster: String::new(),
            partition: "aws".into(),
            home: Place { account: "123456789012".into(), region: "us-west-2".into() },
            call_timeout: Duration::ZERO,
        }
    }

    /// One of the managed policies that the stack's template, or a member account's, puts in `account`.
    pub fn policy_arn(&self, account: &str, suffix: &str) -> String {
        let Self { name, partition, .. } = self;
        format!("arn:{partition}:iam::{account}:policy{}{name}-{suffix}", role_path(name))
    }
}

/// Queues that may repeat, reorder and delay what is sent.
#[async_trait(?Send)]
pub trait Queues {
    /// Sends each message to its kind's queue. After an error, any of them may have been sent.
    async fn send(&self, messages: Vec<Message>, delay: Duration) -> Result<(), Error>;
    async fn report(&self, reports: Vec<Report>) -> Result<(), Error>;
}

/// Why a message was not handled. An error from the managed account is never one: it becomes a status.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("the table failed: {0}")]
    Table(String),
    #[error("a queue failed: {0}")]
    Queue(String),
    #[error("the lease on the record was lost")]
    LeaseLost,
    #[error("the record of {what} is left untouched: {source}")]
    Unreadable { what: String, source: DecodeError },
    #[error("this stack serves the cluster {ours}, and the change came from {theirs}")]
    WrongCluster { ours: String, theirs: String },
    #[error("a message for {found} is on the queue of {expected}")]
    WrongQueue { expected: String, found: String },
}

impl Error {
    /// Whether the message would fail again until a person acts.
    pub fn is_permanent(&self) -> bool {
        matches!(self, Self::Unreadable { .. } | Self::WrongCluster { .. } | Self::WrongQueue { .. })
    }
}

impl Engine {
    /// Handles one message, by `deadline`. Only `Ok` may acknowledge it.
    pub async fn handle(&self, kind: &dyn Kind, message: &Message, deadline: Millis) -> Result<(), Error> {
        if message.kind() != kind.shape().kind {
            return Err(Error::WrongQueue { expected: kind.shape().kind.into(), found: message.kind().into() });
        }
        let lease = match message {
            Message::Sweep(sweep) => return self.sweep(kind, sweep, deadline).await,
            Message::Change(change) => self.take_change(kind.shape(), change, deadline).await?,
            Message::Poke { key, cause } => self.take_poke(kind.shape(), key, cause, deadline).await?,
        };
        match lease {
            Some(lease) => Box::pin(pass::run(self, kind, lease, deadline)).await,
            None => Ok(()),
        }
    }
}
