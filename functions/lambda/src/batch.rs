//! A batch from a kind's queue. Each message succeeds or fails by itself.

use std::{panic::AssertUnwindSafe, time::Duration};

use aws_lambda_events::sqs::{SqsBatchResponse, SqsEvent};
use futures::{FutureExt, future::join_all};
use kloudformation_engine::{Engine, Kind, aws::SqsQueues};
use kloudformation_protocol::{Message, Millis, decode, names};
use tracing::Instrument;

pub struct Worker<'a> {
    pub engine: &'a Engine,
    pub kind: Box<dyn Kind>,
    pub queues: SqsQueues,
}

impl Worker<'_> {
    pub async fn handle(&self, batch: SqsEvent, deadline: Millis) -> SqsBatchResponse {
        let bodies = batch.records.iter().map(|record| record.body.as_deref().unwrap_or_default());
        let handled = join_all(bodies.map(|body| AssertUnwindSafe(self.settle(body, deadline)).catch_unwind())).await;
        let mut response = SqsBatchResponse::default();
        for (record, _) in batch.records.iter().zip(handled).filter(|(_, handled)| !matches!(handled, Ok(true))) {
            response.add_failure(record.message_id.as_deref().unwrap_or_default());
        }
        response
    }

    /// Whether the message may be acknowledged.
    async fn settle(&self, body: &str, deadline: Millis) -> bool {
        let message = match decode::<Message>(body) {
            Ok(message) => message,
            Err(error) => return self.bury(body, &error.to_string()).await,
        };
        let span = tracing::info_span!("message", object = message.key().map(ToString::to_string));
        match self.engine.handle(self.kind.as_ref(), &message, deadline).instrument(span).await {
            Ok(()) => true,
            Err(error) if error.is_permanent() => self.bury(body, &error.to_string()).await,
            Err(error) => {
                tracing::warn!(%error, "a message will be tried again");
                false
            }
        }
    }

    /// Another try would end the same way, so the message goes to the dead letters at once.
    async fn bury(&self, body: &str, why: &str) -> bool {
        tracing::error!(why, "a message goes to the dead-letter queue");
        self.queues.send_bodies(names::DEAD_LETTER_QUEUE, &[body.to_owned()], Duration::ZERO).await.is_ok()
    }
}
