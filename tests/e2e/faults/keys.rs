//! A generated key's Secret. An object is never Ready with a key whose private half is lost.

use kloudformation_protocol::{condition::STALLED, names};
use kube::ResourceExt;
use serde_json::json;
use ssh_key::{Algorithm, LineEnding, PrivateKey, PublicKey, getrandom::SysRng, rand_core::UnwrapErr};

use super::{
    await_calls, calls_of, refusal,
    stage::{FUNCTIONS, kill_functions, without_forwarder},
};
use crate::{
    ec2::account,
    harness::{Blocking, Test, eventually},
};

const KEY: &str = "EC2KeyPair/main";
const SECRET: &str = "Secret/main-private-key";

fn apply(t: &Test) {
    t.apply("EC2KeyPair/main: {ec2KeyPairName: ${ns}-main}");
}

fn private_key(t: &Test) -> Option<String> {
    t.secret("main-private-key").map(|entries| entries["PrivateKey"].clone())
}

fn store(t: &Test, text: &str) {
    let metadata = json!({"name": "main-private-key"});
    t.apply(
        &json!({"apiVersion": "v1", "kind": "Secret", "metadata": metadata, "stringData": {"PrivateKey": text}})
            .to_string(),
    );
}

fn key_in_aws(t: &Test) -> Option<PublicKey> {
    account::key_pair(t, &t.name("main")).map(|pair| pair["publicKey"].as_str().unwrap().parse().unwrap())
}

/// Waits for Ready, and returns the private key, which must open what is in AWS.
#[track_caller]
fn matching_key(t: &Test) -> String {
    t.ready(KEY);
    let text = private_key(t).unwrap();
    assert_eq!(PrivateKey::from_openssh(&text).unwrap().public_key().key_data(), key_in_aws(t).unwrap().key_data());
    text
}

#[test]
fn the_secret_matches_the_key_has_no_owner_and_goes_with_the_key() {
    for (spec, algorithm) in [("", "ssh-ed25519"), ("keyType: rsa", "ssh-rsa")] {
        let t = Test::new();
        t.apply(&format!("{KEY}: {{ec2KeyPairName: {}, {spec}}}", t.name("main")));
        let text = matching_key(&t);
        assert_eq!(key_in_aws(&t).unwrap().algorithm().as_str(), algorithm);
        assert!(t.api("Secret").get("main-private-key").done().owner_references().is_empty());
        let seen = format!(
            "{:?}",
            (t.records("EC2KeyPair"), t.get(KEY), t.events(KEY), t.log("forwarder"), t.log("functions"))
        );
        assert!(!seen.contains("PRIVATE KEY") && !seen.contains(text.lines().nth(4).unwrap()));

        t.remove(&[KEY]);
        assert_eq!((key_in_aws(&t), private_key(&t)), (None, None));
    }
}

#[test]
fn a_secret_that_is_already_there_is_used_and_never_deleted() {
    let t = Test::new();
    store(&t, "not a key");
    apply(&t);
    t.reason(KEY, "PrivateKeyLost").assert_says(&["main-private-key", "OpenSSH"]);
    assert_eq!((key_in_aws(&t), private_key(&t).unwrap().as_str()), (None, "not a key"));

    let own =
        PrivateKey::random(&mut UnwrapErr(SysRng), Algorithm::Ed25519).unwrap().to_openssh(LineEnding::LF).unwrap();
    store(&t, &own);
    assert_eq!(matching_key(&t), *own);
    t.remove(&[KEY]);
    assert_eq!((key_in_aws(&t), private_key(&t).as_ref()), (None, Some(&*own)));
}

#[test]
fn the_secret_of_a_retained_key_stays_and_outlives_a_later_object() {
    let t = Test::new();
    apply(&t);
    let text = matching_key(&t);
    t.patch(KEY, "deletionPolicy: Retain");
    t.remove(&[KEY]);
    t.create("EC2KeyPair/main: {ec2KeyPairName: ${ns}-another}");
    t.remove(&[KEY]);
    assert!(key_in_aws(&t).is_some());
    assert_eq!(private_key(&t), Some(text));
}

#[test]
fn a_lost_secret_stalls_the_key_until_it_is_restored_or_a_new_one_is_asked_for() {
    let t = Test::new();
    apply(&t);
    let first = matching_key(&t);
    t.assert_no_writes(|| {
        t.delete(SECRET);
        t.reason(KEY, "PrivateKeyLost").assert_says(&["main-private-key", names::RECREATE]);
        assert!(t.reconcile(KEY).is(STALLED) && private_key(&t).is_none());
        store(&t, &first);
        t.reconcile(KEY);
        assert_eq!(matching_key(&t), first);
    });

    t.create(&format!(
        "{}EC2Instance/main: {{subnetName: main, imageId: ${{image}}, instanceType: t3.micro, ec2KeyPair: main}}",
        super::NETWORK
    ));
    let instance = t.ready("EC2Instance/main").id();
    t.delete(SECRET);
    t.reason(KEY, "PrivateKeyLost");
    t.annotate(KEY, names::RECREATE, Some("1"));
    assert_ne!(matching_key(&t), first);
    t.reconcile("EC2Instance/main");
    assert_eq!(t.ready("EC2Instance/main").id(), instance);
}

#[test]
fn a_crash_at_each_step_leaves_the_key_with_its_secret() {
    FUNCTIONS.run(|t| {
        let crash = || without_forwarder(t, || kill_functions(t));
        let unsent = refusal("RequestLimitExceeded", "Request limit exceeded.");
        t.rough("rules", json!([{"action": "ImportKeyPair", "effect": unsent}]));
        apply(t);
        let text = eventually("the Secret", || private_key(t));
        crash();

        t.rough("rules", json!([{"action": "ImportKeyPair", "effect": {"hold": 20}}]));
        eventually("the import", || key_in_aws(t));
        crash();
        assert_eq!(matching_key(t), text);

        t.rough("rules", json!([{"action": "DeleteKeyPair", "effect": unsent}]));
        t.delete(KEY);
        await_calls(t, "DeleteKeyPair", 1);
        without_forwarder(t, || {
            assert!(key_in_aws(t).is_some() && private_key(t).is_some());
            t.rough("rules", json!([]));
            eventually("the key to go", || key_in_aws(t).is_none().then_some(()));
        });
        t.gone(KEY);
        assert_eq!(private_key(t), None);
    });
}

#[test]
fn a_secret_lost_before_the_first_status_is_never_taken_for_the_keys() {
    FUNCTIONS.run(|t| {
        t.rough("rules", json!([{"action": "ImportKeyPair", "times": 1, "effect": {"hold": 2}}]));
        apply(t);
        await_calls(t, "ImportKeyPair", 1);
        without_forwarder(t, || {
            t.delete(SECRET);
            t.drain("EC2KeyPair");
            super::stage::purge(t, names::STATUS_QUEUE);
        });
        t.reason(KEY, "PrivateKeyLost").assert_says(&["main-private-key", "does not hold"]);
        assert_eq!(calls_of(t, "DeleteKeyPair").len(), 0);

        t.annotate(KEY, names::RECREATE, Some("1"));
        matching_key(t);
    });
}
