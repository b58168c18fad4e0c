//! A batch from a kind's queue. Each message succeeds or fails by itself.

use std::{collections::BTreeMap, panic::AssertUnwindSafe, time::Duration};

use aws_lambda_events::sqs::{SqsBatchResponse, SqsEvent, SqsMessage};
use futures::{FutureExt, future::join_all};
use kloudformation_engine::{Engine, Kind, aws::SqsQueues};
use kloudformation_protocol::{Cause, Message, Millis, Sweep, decode, names};
use tracing::Instrument;

use crate::metrics;

pub struct Worker<'a> {
    pub engine: &'a Engine,
    pub kind: Box<dyn Kind>,
    pub queues: SqsQueues,
}

impl Worker<'_> {
    pub async fn handle(&self, batch: SqsEvent, deadline: Millis) -> SqsBatchResponse {
        let ages = batch.records.iter().filter_map(|record| self.age(record));
        metrics::count(metrics::AGE, ages.max().unwrap_or_default().as_secs());
        metrics::count("Messages", batch.records.len() as u64);
        // A composite's children all send it the same wake-up, and one pass answers them all.
        let distinct: BTreeMap<_, _> = batch.records.iter().map(|record| (&record.body, record)).collect();
        let settle = |record| AssertUnwindSafe(self.settle(record, deadline)).catch_unwind();
        let handled = join_all(distinct.values().copied().map(settle)).await;
        let is_settled: BTreeMap<_, _> =
            distinct.keys().zip(handled.iter().map(|one| matches!(one, Ok(true)))).collect();
        let mut response = SqsBatchResponse::default();
        for record in batch.records.iter().filter(|record| !is_settled[&&record.body]) {
            response.add_failure(record.message_id.as_deref().unwrap_or_default());
            metrics::count("Failures", 1);
        }
        metrics::flush(&self.engine.stack.name, self.kind.shape().kind, self.engine.host.now());
        response
    }

    /// How long a message has waited beyond the delay that it was sent with. Timers and the ends of leases have one.
    fn age(&self, record: &SqsMessage) -> Option<Duration> {
        let sent = Millis(record.attributes.get("SentTimestamp")?.parse().ok()?);
        let due = match decode(record.body.as_deref()?).ok()? {
            Message::Poke { cause: Cause::Timer(due), .. } => due,
            Message::Poke { cause: Cause::LeaseEnd, .. } => return None,
            _ => sent,
        };
        Some(self.engine.host.now().since(due))
    }

    /// Whether the message may be acknowledged.
    async fn settle(&self, record: &SqsMessage, deadline: Millis) -> bool {
        let body = record.body.as_deref().unwrap_or_default();
        let message = match decode::<Message>(body) {
            Ok(message) => message,
            Err(error) => return self.bury(body, &error.to_string()).await,
        };
        let span =
            tracing::info_span!("message", object = message.key().map(ToString::to_string), event = record.message_id);
        let handling = async {
            match self.engine.handle(self.kind.as_ref(), &message, deadline).await {
                Ok(()) => {
                    if matches!(message, Message::Sweep(Sweep { after: None, roll_call: false, .. })) {
                        metrics::count("Sweeps", 1);
                    }
                    true
                }
                Err(error) if error.is_permanent() => self.bury(body, &error.to_string()).await,
                Err(error) => {
                    tracing::warn!(%error, "a message will be tried again");
                    false
                }
            }
        };
        handling.instrument(span).await
    }

    /// Another try would end the same way, so the message goes to the dead letters at once.
    async fn bury(&self, body: &str, why: &str) -> bool {
        tracing::error!(why, "a message goes to the dead-letter queue");
        metrics::count("DeadLetters", 1);
        self.queues.send_bodies(names::DEAD_LETTER_QUEUE, &[body.to_owned()], Duration::ZERO).await.is_ok()
    }
}
