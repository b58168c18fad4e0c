use serde_json::json;

use super::{INSTANCE, NETWORK, account};
use crate::harness::{Blocking, Test};

const PUBLIC_KEY: &str = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAINdamAGCsQq31Uv+08lkBzoO4XLz2qYjJa8CGmj3B1Ea";
const HOST: &str = "EC2Instance/main";

fn with_instance() -> (Test, String) {
    let t = Test::new();
    t.create(NETWORK);
    t.create(INSTANCE);
    let id = t.get(HOST).id();
    (t, id)
}

fn type_and_state(t: &Test, id: &str) -> serde_json::Value {
    let instance = account::instance(t, id).unwrap();
    json!([instance["instanceType"], instance["state"]])
}

#[test]
fn an_instance_is_private_encrypted_and_imdsv2_by_default() {
    let (t, id) = with_instance();
    let instance = account::instance(&t, &id).unwrap();
    assert_eq!(instance["metadataOptions"]["httpTokens"], "required");
    assert_eq!((&instance["rootVolume"]["encrypted"], &instance["isPublic"]), (&json!(true), &json!(false)));

    let outputs = t.get(HOST).status.outputs;
    assert_eq!(instance["privateIpAddress"], outputs["privateIp"]);
    t.remove(&[HOST]);
    assert_eq!(account::volume(&t, &outputs["rootVolumeId"]), None);
}

#[test]
fn a_change_that_needs_a_stop_waits_for_consent() {
    let (t, id) = with_instance();
    t.assert_no_writes(|| {
        t.patch(HOST, "{instanceType: t3.large, userData: new}");
        t.reason(HOST, "AwaitingConsent").assert_says(&["spec.allowStop", &id]);
        t.sweep_kind("EC2Instance");
    });
    t.patch(HOST, "metadataOptions: {httpPutResponseHopLimit: 1}");
    t.reason(HOST, "AwaitingConsent");
    let hops = &account::instance(&t, &id).unwrap()["metadataOptions"]["httpPutResponseHopLimit"];
    assert_eq!(hops, 1, "other changes do not wait");
    assert_eq!(type_and_state(&t, &id), json!(["t3.micro", "running"]));

    let writes = t.writes_during(|| {
        t.patch(HOST, "allowStop: true");
        assert_eq!(t.ready(HOST).id(), id);
    });
    assert_eq!(type_and_state(&t, &id), json!(["t3.large", "running"]));
    assert_eq!(writes.iter().filter(|action| *action == "StopInstances").count(), 1, "one stop serves both changes");
}

#[test]
fn an_instance_that_its_owner_stopped_is_changed_and_stays_stopped() {
    let (t, id) = with_instance();
    t.patch(HOST, "instanceType: t3.large");
    t.reason(HOST, "AwaitingConsent");
    t.ec2().stop_instances().instance_ids(&id).send().done();
    t.sweep_kind("EC2Instance");
    assert_eq!(t.ready(HOST).status.outputs["state"], "stopped");
    assert_eq!(type_and_state(&t, &id), json!(["t3.large", "stopped"]));
}

#[test]
fn a_type_that_cannot_run_the_instance_costs_no_stop() {
    let (t, _) = with_instance();
    t.assert_no_writes(|| {
        for unfit in ["t4g.micro", "t3.enormous"] {
            t.patch(HOST, &format!("{{instanceType: {unfit}, allowStop: true}}"));
            t.condition(HOST, "Stalled").assert_says(&["spec.instanceType", unfit]);
        }
    });
}

#[test]
fn an_instance_is_started_again_when_aws_refuses_the_change_it_was_stopped_for() {
    let t = Test::private(&[]);
    t.create("EC2Instance/main: {imageId: ${image}, instanceType: t3.micro, allowStop: true}");
    let id = t.get(HOST).id();
    let refuse = json!({"refuse": {"code": "InvalidParameterCombination", "message": "ENA is required"}});
    t.rough("rules", json!([{"action": "ModifyInstanceAttribute", "contains": "m5.large", "effect": refuse}]));
    t.patch(HOST, "instanceType: m5.large");
    t.until(HOST, "stalled and running", |it| it.is("Stalled") && it.status.outputs["state"] == "running")
        .assert_says(&["spec.instanceType", "ENA is required"]);
    t.assert_no_writes(|| assert!(t.reconcile(HOST).is("Stalled")));
    assert_eq!(type_and_state(&t, &id), json!(["t3.micro", "running"]));

    t.patch(HOST, "instanceType: t3.large");
    t.ready(HOST);
    assert_eq!(type_and_state(&t, &id), json!(["t3.large", "running"]));
    assert_eq!(t.writes().iter().filter(|call| call.action == "StopInstances").count(), 2);
}

#[test]
fn the_limit_on_user_data_is_in_bytes() {
    let t = Test::new();
    let instance =
        |text: String| format!("EC2Instance/main: {{imageId: ${{image}}, instanceType: t3.micro, userData: {text}}}");
    assert!(t.try_apply(&instance("é".repeat(8193))).unwrap_err().contains("spec.userData"));
    t.create(&instance("é".repeat(8192)));
    t.assert_no_writes(|| assert!(!t.reconcile(HOST).is("Drifted")));
}

#[test]
fn an_unknown_image_is_named() {
    let t = Test::new();
    t.apply("EC2Instance/main: {imageId: ami-0123456789abcdef0, instanceType: t3.micro}");
    t.condition(HOST, "Stalled").assert_says(&["spec.imageId", "ami-0123456789abcdef0"]);
    assert!(t.writes().is_empty());
}

#[test]
fn a_given_public_key_is_imported_and_gets_no_secret() {
    let t = Test::new();
    t.create(&format!("EC2KeyPair/mine: {{publicKey: {PUBLIC_KEY} me@laptop}}"));
    let name = t.get("EC2KeyPair/mine").id();
    assert!(account::key_pair(&t, &name).unwrap()["publicKey"].as_str().unwrap().starts_with(PUBLIC_KEY));
    assert_eq!(t.secret("mine-private-key"), None);
    t.assert_no_writes(|| assert!(!t.reconcile("EC2KeyPair/mine").is("Drifted")));
}

#[test]
fn an_instances_outputs_follow_its_address_with_no_sweep() {
    let t = Test::new();
    t.create(crate::drift::NETWORK);
    t.create(
        "EC2Instance/web: {subnetName: a, imageId: ${image}, instanceType: t3.micro}
EIP/web: {}
EIPAssociation/web: {allocationName: web, ec2InstanceName: web}",
    );
    let address = t.ready("EIP/web").status.outputs["publicIp"].clone();
    t.until("EC2Instance/web", "at its address", |it| it.status.outputs.get("publicIp") == Some(&address));
    t.remove(&["EIPAssociation/web"]);
    t.until("EC2Instance/web", "without it", |it| it.status.outputs.get("publicIp") != Some(&address));
}
