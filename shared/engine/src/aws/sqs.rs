//! The queues in SQS.

use std::{
    collections::{BTreeMap, BTreeSet},
    time::Duration,
};

use async_trait::async_trait;
use aws_config::SdkConfig;
use aws_sdk_sqs::{Client, types::SendMessageBatchRequestEntry};
use futures::{StreamExt, TryStreamExt, stream};
use kloudformation_protocol::{Key, Message, Pool, Report, encode, names};

use super::errors::chain;
use crate::{Error, LONGEST_DELAY, Queues};

const MOST_ENTRIES: usize = 10;
const BATCHES_AT_ONCE: usize = 8;

pub struct SqsQueues {
    client: Client,
    status_url: String,
    /// By the queue's suffix.
    sends: Pool<String, Vec<Letter>, (), Error>,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Letter {
    body: String,
    /// As the message's group, it has SQS serve a quiet namespace before a busy one.
    namespace: Option<String>,
    delay_seconds: i32,
}

impl Letter {
    fn new(body: String, about: Option<&Key>, delay: Duration) -> Self {
        let delay_seconds = i32::try_from(delay.min(LONGEST_DELAY).as_millis().div_ceil(1000)).unwrap_or(0);
        Self { body, namespace: about.map(|key| key.namespace.clone()), delay_seconds }
    }
}

impl SqsQueues {
    pub fn new(config: &SdkConfig, status_url: &str) -> Self {
        Self { client: Client::new(config), status_url: status_url.to_owned(), sends: Pool::default() }
    }

    pub fn url(&self, suffix: &str) -> String {
        names::queue_url(&self.status_url, suffix)
    }

    /// Sends bodies as they are, to the queue with this suffix.
    pub async fn send_bodies(&self, suffix: &str, bodies: &[String], delay: Duration) -> Result<(), Error> {
        self.send_all(suffix, bodies.iter().map(|body| Letter::new(body.clone(), None, delay)).collect()).await
    }

    /// What several passes send at once travels together, and the same message only once.
    async fn send_pooled(&self, suffix: &str, letters: Vec<Letter>) -> Result<(), Error> {
        let send = async |lists: Vec<Vec<Letter>>| {
            let (count, distinct) = (lists.len(), lists.into_iter().flatten().collect::<BTreeSet<_>>());
            self.send_all(suffix, Vec::from_iter(distinct)).await.map(|()| vec![(); count])
        };
        if letters.is_empty() { Ok(()) } else { self.sends.ask(suffix.to_owned(), letters, send).await }
    }

    async fn send_all(&self, suffix: &str, letters: Vec<Letter>) -> Result<(), Error> {
        let batches = letters.chunks(MOST_ENTRIES).map(|batch| self.send_batch(suffix, batch));
        stream::iter(batches).buffer_unordered(BATCHES_AT_ONCE).try_collect().await
    }

    async fn send_batch(&self, suffix: &str, letters: &[Letter]) -> Result<(), Error> {
        let entry = |(index, letter): (usize, &Letter)| {
            SendMessageBatchRequestEntry::builder()
                .id(index.to_string())
                .message_body(&letter.body)
                .set_message_group_id(letter.namespace.clone())
                .delay_seconds(letter.delay_seconds)
                .build()
        };
        let entries = letters
            .iter()
            .enumerate()
            .map(entry)
            .collect::<Result<_, _>>()
            .map_err(|error| Error::Queue(chain(&error)))?;
        let request = self.client.send_message_batch().queue_url(self.url(suffix)).set_entries(Some(entries));
        // Entries can fail under a reply that succeeds.
        match request.send().await.map_err(|error| Error::Queue(chain(&error)))?.failed().first() {
            Some(entry) => Err(Error::Queue(format!("{}: {}", entry.code(), entry.message().unwrap_or_default()))),
            None => Ok(()),
        }
    }
}

#[async_trait(?Send)]
impl Queues for SqsQueues {
    async fn send(&self, messages: Vec<Message>, delay: Duration) -> Result<(), Error> {
        let mut by_kind: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for message in &messages {
            by_kind.entry(message.kind()).or_default().push(Letter::new(encode(message), message.key(), delay));
        }
        futures::future::try_join_all(by_kind.into_iter().map(|(kind, letters)| self.send_pooled(kind, letters)))
            .await
            .map(drop)
    }

    async fn report(&self, reports: Vec<Report>) -> Result<(), Error> {
        let letters = reports.iter().map(|report| Letter::new(encode(report), Some(&report.key), Duration::ZERO));
        self.send_pooled(names::STATUS_QUEUE, letters.collect()).await
    }
}
