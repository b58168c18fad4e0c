//! The table, the queues and the errors of real AWS.

mod dynamo;
mod errors;
mod sqs;

use std::time::Duration;

use aws_config::{Region, SdkConfig, retry::RetryConfig, timeout::TimeoutConfig};
pub use dynamo::DynamoTable;
pub use sqs::SqsQueues;

use crate::{Place, Purpose};

/// The settings for a client of the managed account.
pub fn client_config(base: &SdkConfig, call_timeout: Duration, place: &Place, purpose: Purpose) -> SdkConfig {
    let retries = match purpose {
        Purpose::Read => RetryConfig::standard().with_max_attempts(4).with_initial_backoff(Duration::from_millis(250)),
        Purpose::Write => RetryConfig::disabled(),
    };
    let timeouts = TimeoutConfig::builder().connect_timeout(Duration::from_secs(3)).operation_timeout(call_timeout);
    let mut config = base.to_builder().retry_config(retries).timeout_config(timeouts.build());
    if place.region != Place::GLOBAL {
        config = config.region(Region::new(place.region.clone()));
    }
    config.build()
}

/// The settings for the stack's own table and queues, where a retry is always safe.
pub fn stack_config(base: &SdkConfig) -> SdkConfig {
    let retries = RetryConfig::standard().with_max_attempts(5).with_initial_backoff(Duration::from_millis(50));
    let timeouts = TimeoutConfig::builder().operation_attempt_timeout(Duration::from_secs(10));
    base.to_builder().retry_config(retries).timeout_config(timeouts.build()).build()
}
