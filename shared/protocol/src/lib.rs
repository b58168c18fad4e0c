//! What the forwarder and the functions say to each other, and the parts of the API that all kinds share.

mod children;
mod host;
mod key;
mod message;
pub mod names;
mod packed;
mod pool;
mod sealed;
mod spec;
mod status;
mod versioned;

pub use children::{Child, Parent, Render};
pub use host::{Host, Millis, SystemHost, backoff};
pub use key::{InvalidKey, Key};
pub use message::{
    Answer, Cause, Change, Ending, Input, KeyMaterial, LARGEST_SPEC, Message, Report, Seen, Sweep, Want,
};
pub use packed::Packed;
pub use pool::Pool;
pub use sealed::{DataKey, Entries, Sealed, SecretValue, encryption_context};
pub use spec::{Common, Controls, DeletionPolicy, DriftPolicy, GeneratedKey, Reads, SecretUse, Tag, at_path};
pub use status::{Condition, Drift, Pin, Receipt, Status, condition};
pub use versioned::{DecodeError, FORMAT, decode, digest, encode};
