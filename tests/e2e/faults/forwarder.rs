//! The forwarder outlives its own death, the API server's and the loss of messages, and only one leads.

use std::{
    fs,
    process::{Child, Stdio},
};

use kloudformation_protocol::names::{CLUSTER_TAG, STATUS_QUEUE};
use rustix::process::Signal;
use serde_json::json;
use tempfile::NamedTempFile;

use super::{
    INSTANCE, NETWORK, VOLUME, await_calls, await_name, calls_of, refusal, rename,
    stage::{CLUSTER, cluster_id, purge, signal, without_forwarder},
    table::await_record,
};
use crate::{
    ec2::account,
    harness::{Blocking, Part, Test, eventually},
};

/// A forwarder that the test runs itself. Dropping it kills it.
struct Forwarder {
    process: Child,
    log: NamedTempFile,
}

impl Forwarder {
    fn start(t: &Test, lease_seconds: u32) -> Self {
        let log = NamedTempFile::new().unwrap();
        let mut command = t.sandbox().command(Part::Forwarder).unwrap();
        command.env("KLOUD_LEASE_SECONDS", lease_seconds.to_string()).stdin(Stdio::null());
        let forwarder = Self { process: command.stdout(log.reopen().unwrap()).spawn().unwrap(), log };
        forwarder.await_line("forwarder is ready");
        forwarder
    }

    fn has_said(&self, text: &str) -> bool {
        fs::read_to_string(self.log.path()).unwrap().contains(text)
    }

    #[track_caller]
    fn await_line(&self, text: &str) {
        eventually(&format!("the forwarder to say {text:?}"), || self.has_said(text).then_some(()));
    }

    /// This gives up the Lease.
    fn stop(mut self) {
        signal(self.process.id(), Signal::TERM);
        assert!(self.process.wait().unwrap().success());
    }
}

impl Drop for Forwarder {
    fn drop(&mut self) {
        self.process.kill().and_then(|()| self.process.wait()).unwrap();
    }
}

/// Makes, edits and deletes something while `outage` lasts. All of it must reach the account afterwards.
fn changes_outlast(t: &Test, outage: impl FnOnce(&dyn Fn())) {
    t.create(NETWORK);
    let [vpc, subnet] = ["VPC/main", "Subnet/main"].map(|object| t.get(object).id());
    outage(&|| {
        t.apply(VOLUME);
        rename(t, "second");
        t.delete("Subnet/main");
    });
    assert!(account::volume(t, &t.ready("Volume/data").id()).is_some());
    t.gone("Subnet/main");
    assert_eq!((account::subnet(t, &subnet), t.ready("VPC/main").id()), (None, vpc.clone()));
    await_name(t, &vpc, "second");
    assert_eq!(calls_of(t, "CreateVpc").len(), 1);
}

#[test]
fn a_restarted_forwarder_catches_up() {
    CLUSTER.run(|t| changes_outlast(t, |change| without_forwarder(t, change)));
}

#[test]
fn the_forwarder_outlasts_a_crash_of_the_api_server() {
    CLUSTER.run(|t| {
        changes_outlast(t, |change| {
            t.sandbox().kill(Part::ApiServer).unwrap();
            t.sandbox().start(Part::ApiServer).unwrap();
            change();
        });
    });
}

#[test]
fn the_forwarder_lists_again_when_its_watches_have_expired() {
    CLUSTER.run(|t| {
        without_forwarder(t, || {
            // The Lease must outlast the freeze, or the watches would start over for that reason.
            let forwarder = Forwarder::start(t, 600);
            changes_outlast(t, |change| {
                signal(forwarder.process.id(), Signal::STOP);
                t.apply("{apiVersion: v1, kind: ConfigMap, metadata: {name: a-later-version}}");
                // A graceful stop ends watches without an error, and the next server knows no earlier versions.
                t.sandbox().stop(Part::ApiServer).unwrap();
                t.sandbox().start(Part::ApiServer).unwrap();
                change();
                signal(forwarder.process.id(), Signal::CONT);
            });
            forwarder.await_line("too old resource version");
            forwarder.stop();
        });
    });
}

#[test]
fn reports_and_timers_that_the_queues_lose_while_the_forwarder_is_down_come_again() {
    CLUSTER.run(|t| {
        t.create(&format!("{NETWORK}{VOLUME}"));
        let [vpc, volume] = ["VPC/main", "Volume/data"].map(|object| t.get(object).id());
        let later = refusal("RequestLimitExceeded", "Request limit exceeded.");
        t.rough("set", json!({"pending_s": 1000}));
        t.rough(
            "rules",
            ["DeleteVolume", "AllocateAddress"]
                .iter()
                .map(|action| json!({"action": action, "effect": later}))
                .collect(),
        );
        t.apply(&format!("{INSTANCE}\nEIP/main: {{}}"));
        t.delete("Volume/data");
        t.reason("EC2Instance/main", "Pending");
        await_calls(t, "DeleteVolume", 1);
        await_calls(t, "AllocateAddress", 1);

        without_forwarder(t, || {
            t.rough("rules", json!([]));
            rename(t, "second");
            await_record(t, "Volume/data", "ended", |record| record.has_ended() && record.lock.is_none());
            await_record(t, "EIP/main", "ready", |record| record.usable().is_some() && record.lock.is_none());
            for queue in ["EC2Instance", "EIP", "Volume", STATUS_QUEUE] {
                purge(t, queue);
            }
            t.rough("set", json!({"pending_s": 0}));
        });
        t.gone("Volume/data");
        assert_eq!(account::volume(t, &volume), None);
        assert!(account::instance(t, &t.ready("EC2Instance/main").id()).is_some());
        assert!(account::address(t, &t.ready("EIP/main").id()).is_some());
        await_name(t, &vpc, "second");
        assert_eq!(t.inventory().values().collect::<Vec<_>>(), [&1; 4]);
    });
}

#[test]
fn of_two_forwarders_one_leads_and_the_other_takes_over() {
    CLUSTER.run(|t| {
        without_forwarder(t, || {
            let first = Forwarder::start(t, 12);
            first.await_line("leading");
            let second = Forwarder::start(t, 12);
            changes_outlast(t, |change| {
                assert!(!second.has_said("leading"));
                drop(first);
                change();
            });
            second.await_line("leading");
            second.stop();
        });
    });
}

#[test]
fn a_forwarder_ends_once_its_stack_serves_another_cluster() {
    CLUSTER.run(|t| {
        let serve =
            |id: &str| t.sqs().tag_queue().queue_url(t.queue_url(STATUS_QUEUE)).tags(CLUSTER_TAG, id).send().done();
        serve("another");
        eventually("the forwarder to end", || (!t.sandbox().is_running(Part::Forwarder).unwrap()).then_some(()));
        assert!(t.log("forwarder").contains("serves the cluster another"));
        serve(&cluster_id(t));
        t.sandbox().start(Part::Forwarder).unwrap();
    });
}
