use serde_json::json;

use super::{
    INSTANCE, NETWORK,
    account::{self, filter},
};
use crate::harness::{Blocking, Test, eventually};

const DATA: &str = "Volume/data";

#[test]
fn a_volume_takes_io2_and_a_key_or_no_encryption() {
    let t = Test::new();
    let key = t.expand("arn:aws:kms:us-west-2:${account}:key/11111111-2222-3333-4444-555555555555");
    t.define("key", &key);
    let names = t.create(
        "
        Volume/fast: {availabilityZone: ${zone}, size: 4, volumeType: io2, iops: 1000, kmsKeyId: '${key}'}
        Volume/plain: {availabilityZone: ${zone}, size: 1, encrypted: false, throughput: 250}",
    );
    let [fast, plain] = [0, 1].map(|index| account::volume(&t, &t.get(&names[index]).id()).unwrap());
    assert_eq!(
        json!([fast["volumeType"], fast["iops"], fast["encrypted"], fast["kmsKeyId"]]),
        json!(["io2", 1000, true, key])
    );
    assert_eq!(json!([plain["volumeType"], plain["throughput"], plain["encrypted"]]), json!(["gp3", 250, false]));
}

#[test]
fn the_snapshot_policy_leaves_a_snapshot_from_which_a_volume_can_start() {
    let t = Test::new();
    t.create(
        "Volume/data: {availabilityZone: ${zone}, size: 7, deletionPolicy: Snapshot, tags: [{key: team, value: a}]}",
    );
    let id = t.get(DATA).id();
    t.remove(&[DATA]);
    assert_eq!(account::volume(&t, &id), None);
    let snapshots = t.ec2().describe_snapshots().filters(filter("volume-id", &id)).send().done().snapshots.unwrap();
    let [snapshot] = &snapshots[..] else { panic!("{snapshots:?}") };
    assert_eq!(account::tags(snapshot.tags())["team"], "a");

    t.define("snapshot", snapshot.snapshot_id().unwrap());
    t.create("Volume/data: {availabilityZone: ${zone}, snapshotId: ${snapshot}}");
    let restored = account::volume(&t, &t.get(DATA).id()).unwrap();
    assert_eq!(json!([restored["snapshotId"], restored["size"]]), json!([snapshot.snapshot_id, 7]));
}

#[test]
fn neither_a_volume_nor_a_root_volume_can_shrink() {
    let t = Test::new();
    t.create(
        "
        Volume/data: {availabilityZone: ${zone}, size: 10}
        EC2Instance/main: {imageId: ${image}, instanceType: t3.micro, rootVolume: {size: 10}}",
    );
    for (object, patch, field) in
        [(DATA, "size: 9", "spec.size"), ("EC2Instance/main", "rootVolume: {size: 9}", "spec.rootVolume.size")]
    {
        let refusal = t.try_patch(object, patch).unwrap_err();
        assert!(refusal.contains(field) && refusal.contains("cannot shrink"), "{refusal}");
    }
}

#[test]
fn a_volume_that_someone_grew_is_reported_and_never_replaced() {
    let t = Test::new();
    t.create("Volume/data: {availabilityZone: ${zone}, size: 10}");
    t.ec2().modify_volume().volume_id(t.get(DATA).id()).size(50).send().done();
    t.assert_no_writes(|| {
        t.sweep_kind("Volume");
        let drifted = t.condition(DATA, "Drifted");
        assert_eq!(drifted.status.drift[0].to_string(), "size: wanted 10, found 50");
        assert!(drifted.is("Ready"));
        t.patch(DATA, "size: 50");
        assert!(!t.ready(DATA).is("Drifted"));
    });
}

#[test]
fn a_busy_detach_is_never_forced_and_does_not_hold_up_the_instance() {
    let t = Test::private(&[]);
    t.create(NETWORK);
    t.create(INSTANCE);
    t.create(
        "
        Volume/data: {availabilityZone: ${zone}, size: 1}
        EC2VolumeAttachment/data: {volumeName: data, ec2InstanceName: main, devicePath: /dev/xvdf}",
    );
    let [volume, instance] = [DATA, "EC2Instance/main"].map(|object| t.get(object).id());
    t.rough("busy-volumes", json!([volume]));
    t.delete("EC2VolumeAttachment/data");
    eventually("a detach", || t.writes().into_iter().find(|call| call.action == "DetachVolume"));
    t.reason("EC2VolumeAttachment/data", "Deleting");

    t.remove(&["EC2Instance/main"]);
    t.gone("EC2VolumeAttachment/data");
    assert_eq!(account::instance(&t, &instance), None);
    assert_eq!(account::volume(&t, &volume).unwrap()["attachment"], json!(null));
    assert!(t.writes().iter().all(|call| !call.params.contains_key("Force")));
}
