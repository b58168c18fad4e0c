//! What the forwarder and the functions say to each other, and the parts of the API that all kinds share.

mod host;
mod key;
mod message;
pub mod names;
mod spec;
mod status;
mod versioned;

pub use host::{Host, Millis, SystemHost, backoff};
pub use key::{InvalidKey, Key};
pub use message::{Answer, Cause, Change, Ending, Input, KeyMaterial, Message, Report, Seen, Sweep, Want};
pub use spec::{Common, Controls, DeletionPolicy, DriftPolicy, GeneratedKey, Tag};
pub use status::{Condition, Drift, Receipt, Status, condition};
pub use versioned::{DecodeError, FORMAT, decode, digest, encode};
