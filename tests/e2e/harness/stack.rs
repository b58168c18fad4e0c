//! The stack: its queues, its table and its functions.

use aws_sdk_dynamodb::types::AttributeValue;
use aws_sdk_sqs::types::QueueAttributeName;
use kloudformation_engine::record::Record;
use kloudformation_lambda::DRIFT_HANDLER;
use kloudformation_protocol::{Message, Sweep, decode, encode, names};
use serde_json::{Value, json};

use super::{ACCOUNT, Blocking, Object, Part, REGION, Test, account::post, eventually};

impl Test {
    pub fn stack_config(&self) -> &aws_config::SdkConfig {
        &self.site.stack
    }

    pub fn sqs(&self) -> &aws_sdk_sqs::Client {
        &self.site.sqs
    }

    /// The table's name is `names::DEFAULT_STACK`.
    pub fn dynamodb(&self) -> &aws_sdk_dynamodb::Client {
        &self.site.dynamodb
    }

    /// `queue` is a kind, `names::STATUS_QUEUE` or `names::DEAD_LETTER_QUEUE`.
    pub fn queue_url(&self, queue: &str) -> String {
        format!("{}/{}", self.site.queues, names::queue(names::DEFAULT_STACK, queue))
    }

    pub fn send(&self, queue: &str, body: &str) {
        self.sqs().send_message().queue_url(self.queue_url(queue)).message_body(body).send().done();
    }

    /// The messages that are waiting or being handled. Delayed ones do not count.
    pub fn backlog(&self, queue: &str) -> u32 {
        use QueueAttributeName::{ApproximateNumberOfMessages, ApproximateNumberOfMessagesNotVisible};
        let counts = [ApproximateNumberOfMessages, ApproximateNumberOfMessagesNotVisible];
        let request = self.sqs().get_queue_attributes().queue_url(self.queue_url(queue));
        let found = request.set_attribute_names(Some(counts.to_vec())).send().done().attributes.unwrap();
        counts.iter().map(|name| found[name].parse::<u32>().unwrap()).sum()
    }

    /// Invokes the function of a kind, or Drift, and returns its answer. A function error fails the test.
    #[track_caller]
    pub fn invoke(&self, handler: &str, event: &Value) -> Value {
        let (lambda, stack) = (&self.env()["AWS_ENDPOINT_URL_LAMBDA"], names::DEFAULT_STACK);
        // The emulator checks no signature, but takes the region from it.
        let scope = format!("AWS4-HMAC-SHA256 Credential=sandbox/20000101/{REGION}/lambda/aws4_request, Signature=0");
        let url = format!("{lambda}/2015-03-31/functions/{stack}-{handler}/invocations");
        post(&url, &[("Authorization", &scope)], event)
    }

    /// Hands the drift function an event as EventBridge would, and does not wait for what follows from it.
    #[track_caller]
    pub fn deliver_event(&self, source: &str, detail_type: &str, detail: &Value) -> Value {
        let event = json!({
            "version": "0", "id": uuid::Uuid::new_v4().to_string(), "time": "2026-01-01T00:00:00Z", "resources": [],
            "account": ACCOUNT, "region": REGION, "source": source, "detail-type": detail_type, "detail": detail,
        });
        self.invoke(DRIFT_HANDLER, &event)
    }

    /// Runs the scheduled sweep, and waits for the passes that it starts. Their timers may still be to come.
    #[track_caller]
    pub fn sweep(&self) {
        self.deliver_event("aws.events", "Scheduled Event", &json!({}));
        self.quiet();
    }

    /// As `sweep`, for one kind, which is much cheaper.
    #[track_caller]
    pub fn sweep_kind(&self, kind: &str) {
        self.send(kind, &encode(&Message::Sweep(Sweep { kind: kind.into(), ..Sweep::default() })));
        self.drain(kind);
        self.await_statuses(kind);
    }

    /// Waits until the queue of each kind in use has been seen empty, twice over for what one kind sends to another,
    /// and the objects have their statuses. Other tests may keep some queue busy at every moment.
    #[track_caller]
    pub fn quiet(&self) {
        let kinds = if self.site.is_private { super::all_kinds() } else { self.kinds_in_use() };
        for kind in kinds.iter().chain(&kinds) {
            self.drain(kind);
        }
        for kind in self.kinds_in_use() {
            self.await_statuses(kind);
        }
    }

    /// Waits until one queue is empty.
    #[track_caller]
    pub fn drain(&self, queue: &str) {
        eventually(&format!("the queue {queue} to empty"), || (self.backlog(queue) == 0).then_some(()));
    }

    /// The namespace's records of one kind, tombstones too.
    pub fn records(&self, kind: &str) -> Vec<Record> {
        let query = (self.dynamodb().query().table_name(names::DEFAULT_STACK).consistent_read(true))
            .key_condition_expression("pk = :kind AND begins_with(sk, :namespace)")
            .expression_attribute_values(":kind", AttributeValue::S(format!("record/{kind}")))
            .expression_attribute_values(":namespace", AttributeValue::S(format!("{}/", self.namespace)));
        let items = query.into_paginator().items().send().try_collect().done();
        items.iter().filter_map(|item| decode(item["body"].as_s().unwrap()).ok()).collect()
    }

    /// Waits until the objects show what their records say now, unless nothing runs that could tell them.
    #[track_caller]
    fn await_statuses(&self, kind: &str) {
        let runs = |part: &Part| self.site.sandbox.as_ref().is_none_or(|sandbox| sandbox.is_running(*part).unwrap());
        if ![Part::Forwarder, Part::ApiServer].iter().all(runs) {
            return;
        }
        for record in self.records(kind).iter().filter(|record| record.work.ending.is_none()) {
            let (object, uid) = (format!("{kind}/{}", record.key.name), record.input.as_ref().map(|input| &input.uid));
            let is_behind =
                |it: Object| it.raw.metadata.uid.as_ref() == uid && it.status.rev() < record.work.status.rev();
            eventually(&format!("the status of {object}"), || {
                (!self.find(&object).is_some_and(is_behind)).then_some(())
            });
        }
    }
}
