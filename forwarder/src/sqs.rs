//! The queues in SQS: changes out, reports in.

use std::{collections::BTreeMap, sync::Arc, time::Duration};

use anyhow::Context;
use async_trait::async_trait;
use aws_config::{SdkConfig, timeout::TimeoutConfig};
use aws_sdk_sqs::{
    Client,
    error::DisplayErrorContext,
    types::{DeleteMessageBatchRequestEntry, SendMessageBatchRequestEntry},
};
use futures::{
    StreamExt,
    channel::{mpsc, oneshot},
    future::join_all,
    stream,
};
use kloudformation_protocol::{DataKey, Message, decode, encode, names};
use tokio::sync::Semaphore;

use crate::{Error, News, Outbox, kms::DataKeys};

const BATCH: usize = 10;
const BATCHES_AT_ONCE: usize = 8;
const RECEIVERS: usize = 2;
/// While the cluster is down, reports beyond these wait in the queue.
const MOST_UNWRITTEN: usize = 400;
const POLL_SECONDS: i32 = 20;
/// How soon a report comes again if the forwarder that took it dies.
const VISIBILITY_SECONDS: i32 = 10;

type Letter = (Message, oneshot::Sender<Result<(), String>>);

#[derive(Clone)]
pub struct Queues {
    client: Client,
    status_url: String,
    keys: Arc<DataKeys>,
}

pub struct Post(mpsc::UnboundedSender<Letter>, Arc<DataKeys>);

#[async_trait(?Send)]
impl Outbox for Post {
    async fn send(&self, message: Message) -> Result<(), Error> {
        let (done, result) = oneshot::channel();
        self.0.unbounded_send((message, done)).map_err(|error| Error::Failed(error.to_string()))?;
        result.await.unwrap_or_else(|error| Err(error.to_string())).map_err(Error::Failed)
    }

    async fn data_key(&self, namespace: &str) -> Result<(String, DataKey), Error> {
        self.1.get(namespace).await.map_err(|error| Error::Failed(format!("cannot seal a Secret: {error:#}")))
    }
}

impl Queues {
    pub async fn open(config: &SdkConfig, stack: &str) -> anyhow::Result<Self> {
        let timeouts = TimeoutConfig::builder().operation_attempt_timeout(Duration::from_secs(30)).build();
        let config = config.to_builder().timeout_config(timeouts).build();
        let client = Client::new(&config);
        let name = names::queue(stack, names::STATUS_QUEUE);
        let reply = client.get_queue_url().queue_name(&name).send().await;
        let url = reply.with_context(|| format!("cannot find the queue {name} of the stack {stack}"))?.queue_url;
        Ok(Self { client, status_url: url.unwrap_or_default(), keys: Arc::new(DataKeys::new(&config, stack)) })
    }

    /// The ID of the one cluster that the stack serves.
    pub async fn cluster_id(&self) -> anyhow::Result<String> {
        let tags = self.client.list_queue_tags().queue_url(&self.status_url).send().await?.tags;
        let id = tags.and_then(|mut tags| tags.remove(names::CLUSTER_TAG));
        id.with_context(|| format!("the status queue lacks the tag {}", names::CLUSTER_TAG))
    }

    /// An outbox, and the work of sending what is put in it. Whatever is ready together travels together.
    pub fn post(&self) -> (Post, impl Future<Output = ()>) {
        let (sender, letters) = mpsc::unbounded::<Letter>();
        let batches = letters.ready_chunks(BATCH * BATCHES_AT_ONCE).flat_map(|letters| {
            let mut by_kind: BTreeMap<String, Vec<Vec<Letter>>> = BTreeMap::new();
            for letter in letters {
                let batches = by_kind.entry(letter.0.kind().to_owned()).or_default();
                match batches.last_mut().filter(|batch| batch.len() < BATCH) {
                    Some(batch) => batch.push(letter),
                    None => batches.push(vec![letter]),
                }
            }
            stream::iter(by_kind.into_values().flatten())
        });
        let sending = batches.for_each_concurrent(BATCHES_AT_ONCE, |batch| async {
            let result = self.send(&batch).await.map_err(|error| format!("{error:#}"));
            for (_, done) in batch {
                done.send(result.clone()).ok();
            }
        });
        (Post(sender, self.keys.clone()), sending)
    }

    async fn send(&self, batch: &[Letter]) -> anyhow::Result<()> {
        let url = names::queue_url(&self.status_url, batch[0].0.kind());
        let mut request = self.client.send_message_batch().queue_url(url);
        for (index, (message, _)) in batch.iter().enumerate() {
            let entry = SendMessageBatchRequestEntry::builder().id(index.to_string()).message_body(encode(message));
            // So that SQS serves a quiet namespace before a busy one.
            let group = message.key().map(|key| key.namespace.clone());
            request = request.entries(entry.set_message_group_id(group).build()?);
        }
        match request.send().await?.failed().first() {
            Some(entry) => anyhow::bail!("{}: {}", entry.code(), entry.message().unwrap_or_default()),
            None => Ok(()),
        }
    }

    /// Turns the status queue into news, for good.
    pub async fn listen(&self, news: &mpsc::UnboundedSender<News>) {
        let (done, receipts) = mpsc::unbounded();
        let room = Arc::new(Semaphore::new(MOST_UNWRITTEN));
        let deleting = receipts.ready_chunks(BATCH).for_each_concurrent(BATCHES_AT_ONCE, |receipts| async {
            if let Err(error) = self.delete(receipts).await {
                tracing::warn!("reports will come again: {error:#}");
            }
        });
        futures::join!(deleting, join_all((0..RECEIVERS).map(|_| self.receive(news, &done, &room))));
    }

    async fn receive(
        &self,
        news: &mpsc::UnboundedSender<News>,
        done: &mpsc::UnboundedSender<String>,
        room: &Arc<Semaphore>,
    ) {
        loop {
            let request = self.client.receive_message().queue_url(&self.status_url).max_number_of_messages(10);
            let reply = request.wait_time_seconds(POLL_SECONDS).visibility_timeout(VISIBILITY_SECONDS).send().await;
            if let Err(error) = &reply {
                tracing::warn!("cannot read the status queue: {}", DisplayErrorContext(error));
                tokio::time::sleep(Duration::from_secs(1)).await;
            }
            for message in reply.ok().and_then(|reply| reply.messages).unwrap_or_default() {
                match decode(message.body().unwrap_or_default()) {
                    Ok(report) => {
                        let (place, done) = (room.clone().acquire_owned().await, done.clone());
                        let ack = move || {
                            done.unbounded_send(message.receipt_handle.unwrap_or_default()).ok();
                            drop(place);
                        };
                        news.unbounded_send(News::Report(report, Box::new(ack))).ok();
                    }
                    Err(error) => tracing::error!(id = message.message_id(), "a report stays in its queue: {error}"),
                }
            }
        }
    }

    async fn delete(&self, receipts: Vec<String>) -> anyhow::Result<()> {
        let mut request = self.client.delete_message_batch().queue_url(&self.status_url);
        for (index, receipt) in receipts.into_iter().enumerate() {
            let entry = DeleteMessageBatchRequestEntry::builder().id(index.to_string()).receipt_handle(receipt);
            request = request.entries(entry.build()?);
        }
        request.send().await?;
        Ok(())
    }
}
