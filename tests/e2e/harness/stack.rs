//! The stack: its queues, its table and its functions.

use aws_sdk_sqs::types::QueueAttributeName;
use kloudformation_lambda::{DRIFT_HANDLER, registry};
use kloudformation_protocol::{Message, Sweep, encode, names};
use serde_json::{Value, json};

use super::{ACCOUNT, Blocking, REGION, Test, account::post, eventually};

impl Test {
    pub fn sqs(&self) -> &aws_sdk_sqs::Client {
        &self.site.sqs
    }

    /// The table's name is `names::DEFAULT_STACK`.
    pub fn dynamodb(&self) -> &aws_sdk_dynamodb::Client {
        &self.site.dynamodb
    }

    /// `queue` is a kind, `names::STATUS_QUEUE` or `names::DEAD_LETTER_QUEUE`.
    pub fn queue_url(&self, queue: &str) -> String {
        let name = names::queue(names::DEFAULT_STACK, queue);
        self.sqs().get_queue_url().queue_name(name).send().done().queue_url.unwrap()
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
        self.drain(names::STATUS_QUEUE);
    }

    /// Waits until each queue has been seen empty, twice over for what one kind sends to another. Other tests may keep
    /// some queue busy at every moment, so they need not be empty together.
    #[track_caller]
    pub fn quiet(&self) {
        let kinds = registry::KINDS.iter().map(|kind| (kind.shape)().kind);
        for queue in kinds.clone().chain(kinds).chain([names::STATUS_QUEUE]) {
            self.drain(queue);
        }
    }

    /// Waits until one queue is empty. The status queue is not waited for while the forwarder cannot empty it.
    #[track_caller]
    pub fn drain(&self, queue: &str) {
        let runs = |part| self.site.sandbox.is_running(part).unwrap();
        if queue != names::STATUS_QUEUE || [super::Part::Forwarder, super::Part::ApiServer].into_iter().all(runs) {
            eventually(&format!("the queue {queue} to empty"), || (self.backlog(queue) == 0).then_some(()));
        }
    }
}
