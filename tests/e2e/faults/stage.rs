//! Private sandboxes on which tests take turns, and the harm that they do there.

use std::sync::{Arc, Mutex, PoisonError, Weak};

use kloudformation_protocol::names::DEAD_LETTER_QUEUE;
use rustix::process::{Pid, Signal, kill_process};
use serde_json::{Value, json};

use crate::harness::{Blocking, Part, Test, eventually};

/// A killed function's lock and messages come free after about 15 s. A call to the account may take 4 s.
pub const SHORT_LEASES: &[(&str, &str)] = &[("FunctionTimeout", "12"), ("VisibilityTimeout", "12")];

/// For faults in the account and the functions.
pub static FUNCTIONS: Stage = Stage::with(SHORT_LEASES);
/// For faults in the cluster, the forwarder and the table.
pub static CLUSTER: Stage = Stage::with(&[]);

/// The sandbox lasts while any test is on it or waiting for it. A test that fails takes it along.
pub struct Stage {
    parameters: &'static [(&'static str, &'static str)],
    current: Mutex<Weak<Mutex<Option<Test>>>>,
}

impl Stage {
    const fn with(parameters: &'static [(&str, &str)]) -> Self {
        Self { parameters, current: Mutex::new(Weak::new()) }
    }

    /// The test starts with an empty account and call log. Its objects are then deleted, which must leave nothing in
    /// the account and no dead letter.
    pub fn run(&self, test: impl FnOnce(&Test)) {
        let slot = self.join();
        let mut slot = slot.lock().unwrap_or_else(PoisonError::into_inner);
        let t = slot.take().map_or_else(|| Test::private(self.parameters), |last| last.neighbour());
        t.rough("calls/reset", Value::Null);
        test(&t);
        t.rough("rules", json!([]));
        t.rough("set", json!({"lag_s": 0, "pending_s": 0, "throttle": 0}));
        t.remove(&t.objects().iter().map(|object| &object.name).collect::<Vec<_>>());
        assert_eq!(t.inventory(), [].into());
        assert_eq!(t.backlog(DEAD_LETTER_QUEUE), 0, "dead letters");
        *slot = Some(t);
    }

    fn join(&self) -> Arc<Mutex<Option<Test>>> {
        let mut current = self.current.lock().unwrap();
        let slot = current.upgrade().unwrap_or_default();
        *current = Arc::downgrade(&slot);
        slot
    }
}

/// Whether the process was still there.
pub fn signal(pid: u32, signal: Signal) -> bool {
    kill_process(Pid::from_raw(pid.cast_signed()).unwrap(), signal).is_ok()
}

pub fn kill_functions(t: &Test) {
    for pid in t.sandbox().function_pids().unwrap() {
        signal(pid, Signal::KILL);
    }
}

pub fn without_forwarder<T>(t: &Test, work: impl FnOnce() -> T) -> T {
    t.sandbox().kill(Part::Forwarder).unwrap();
    let result = work();
    t.sandbox().start(Part::Forwarder).unwrap();
    result
}

/// Waits for a message, and takes it off the queue.
#[track_caller]
pub fn take_message(t: &Test, queue: &str) -> String {
    let request = t.sqs().receive_message().queue_url(t.queue_url(queue));
    let message = eventually(&format!("a message in {queue}"), || request.clone().send().done().messages?.pop());
    t.sqs().delete_message().queue_url(t.queue_url(queue)).set_receipt_handle(message.receipt_handle).send().done();
    message.body.unwrap()
}

pub fn purge(t: &Test, queue: &str) {
    t.sqs().purge_queue().queue_url(t.queue_url(queue)).send().done();
}

pub fn cluster_id(t: &Test) -> String {
    t.kubectl(&["get", "namespace", "kube-system", "-o", "jsonpath={.metadata.uid}"], "").exits(0).stdout
}
