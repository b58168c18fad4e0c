//! Carries objects from the cluster to the kinds' queues, and statuses back.
//!
//! [`relay`] holds every decision, behind [`Cluster`] and [`Outbox`]. The rest connects it to Kubernetes and SQS.

mod children;
mod input;
mod kms;
mod kubernetes;
mod line;
mod metrics;
mod monitor;
mod notes;
mod ports;
mod relay;
mod serve;
mod sqs;
mod turn;

pub use notes::Note;
pub use ports::{Ack, Cluster, Error, Inheritance, Lineage, News, Object, Outbox, ReadSecret, Tie};
pub use relay::relay;
pub use serve::{LEASE, Options, run, version_of_holder};
