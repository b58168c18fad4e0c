//! The kinds of other services that clusters need.

mod common;
mod event_rule;
mod log_group;
mod queue;
mod scaling_group;

pub use aws_sdk_cloudwatchlogs::Client as LogsClient;
pub use aws_sdk_eventbridge::Client as EventsClient;
pub use aws_sdk_sqs::Client as SqsClient;
pub use event_rule::EventRule;
pub use log_group::LogGroup;
pub use queue::Queue;
pub use scaling_group::ScalingGroup;
pub(crate) use scaling_group::propagated_keys;
