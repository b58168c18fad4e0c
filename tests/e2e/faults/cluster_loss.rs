//! Objects go, or go back in time, without a delete. AWS stays as it is, and the same resources are found again.

use std::{fs, path::Path, process::Command};

use kloudformation_protocol::{
    Change, Want,
    names::{DEAD_LETTER_QUEUE, DEFAULT_STACK, KIND_LABEL},
};
use serde_json::json;

use super::{
    NETWORK, VOLUME, await_name, calls_of,
    estate::Estate,
    force_out, ids, rename, set_tags,
    stage::{CLUSTER, cluster_id, take_message, without_forwarder},
    table::{await_orphaned, await_record, deliver, next_change, restore},
};
use crate::{
    ec2::account,
    harness::{Part, REGION, Ran, Test, eventually},
};

fn install(t: &Test) {
    let apply = ["apply", "--server-side", "--validate=false", "-f", "-"];
    Ran::of(t.command("kubectl").args(apply), &kloud::generate::manifests()).exits(0);
    t.kubectl(&["wait", "crd", "--all", "--for=condition=Established", "--timeout=2m"], "").exits(0);
}

#[track_caller]
fn assert_are_orphans<'a>(t: &Test, options: &[&str], ids: impl Iterator<Item = &'a String>) {
    t.kloud(&[&["orphans"], options].concat(), "").exits(0).says(&ids.map(String::as_str).collect::<Vec<_>>());
}

#[test]
fn deleting_the_crds_leaves_aws_and_the_keys_secret_alone() {
    CLUSTER.run(|t| {
        let cell = Estate::of(1);
        let before = ids(t, &t.apply(&cell.backwards()));
        let secret = t.secret("cell0-private-key").unwrap();
        t.quiet();
        t.assert_no_writes(|| {
            t.kubectl(&["delete", "crd", "-l", KIND_LABEL, "--timeout=3m"], "").exits(0);
            assert_are_orphans(t, &[], before.values());
            assert_eq!(t.inventory(), cell.inventory());

            install(t);
            let objects = eventually("admission to know the kinds", || t.try_apply(&cell.backwards()).ok());
            assert_eq!(ids(t, &objects), before);
        });
        assert_eq!(t.secret("cell0-private-key"), Some(secret));
    });
}

#[test]
fn a_finalizer_removed_by_force_leaves_aws_alone_whether_or_not_the_forwarder_sees_it() {
    CLUSTER.run(|t| {
        let manifest = format!("{NETWORK}EC2KeyPair/main: {{}}");
        let before = ids(t, &t.apply(&manifest));
        t.delete("VPC/main");
        t.reason("VPC/main", "InUse");
        force_out(t, "VPC/main");
        await_orphaned(t, "VPC/main");
        set_tags(t, &before["VPC/main"], &json!({"Name": "by hand"}));
        t.assert_no_writes(|| {
            without_forwarder(t, || ["Subnet/main", "EC2KeyPair/main"].map(|object| force_out(t, object)));
            for object in before.keys() {
                await_orphaned(t, object);
            }
            t.sweep_kind("VPC");
            assert_are_orphans(t, &[], before.values());
        });
        assert!(t.secret("main-private-key").is_some());
        assert_eq!(ids(t, &t.apply(&manifest)), before);
    });
}

fn objects_are_restored(is_table_lost: bool) {
    CLUSTER.run(|t| {
        let cell = Estate::of(1);
        let objects = t.apply(&cell.backwards());
        let before = ids(t, &objects);
        t.quiet();
        let old = |object| await_record(t, object, "there", |_| true);
        let old_deletes = ["EC2VolumeAttachment/cell0", "Route/cell0-front", "EC2Instance/cell0"]
            .map(|object| next_change(t, &old(object), |input| input.want = Want::Delete));
        t.assert_no_writes(|| {
            without_forwarder(t, || {
                for object in &objects {
                    force_out(t, object);
                }
                t.apply(&cell.backwards());
                if is_table_lost {
                    restore(t, &[]);
                    for change in &old_deletes {
                        deliver(t, change);
                    }
                }
            });
            assert_eq!(ids(t, &objects), before);
            for change in &old_deletes {
                deliver(t, change);
            }
            t.quiet();
            assert_eq!(ids(t, &objects), before);
        });
        cell.assert_is_all_in_account(t);
    });
}

#[test]
fn objects_restored_with_new_uids_find_their_resources_and_an_old_delete_does_nothing() {
    objects_are_restored(false);
}

#[test]
fn objects_restored_beside_an_empty_table_find_their_resources_and_an_old_delete_does_nothing() {
    objects_are_restored(true);
}

/// Runs `work` on etcd's files while nothing has them open.
fn with_etcd_down(t: &Test, work: impl FnOnce(&Path)) {
    t.sandbox().kill(Part::ApiServer).unwrap();
    t.sandbox().stop(Part::Etcd).unwrap();
    work(&t.sandbox().dir().join("etcd"));
    t.sandbox().start(Part::Etcd).unwrap();
    t.sandbox().start(Part::ApiServer).unwrap();
}

#[test]
fn after_etcd_is_rewound_the_old_specs_hold_and_nothing_is_deleted() {
    CLUSTER.run(|t| {
        let network = t.apply(NETWORK);
        let before = ids(t, &network);
        t.create(VOLUME);
        let backup = t.sandbox().dir().join("etcd-backup");
        with_etcd_down(t, |data| drop(Ran::of(Command::new("cp").arg("-R").arg(data).arg(&backup), "").exits(0)));
        rename(t, "second");
        t.remove(&["Volume/data"]);
        let later = ids(t, &t.apply("EIP/later: {}"));
        await_name(t, &before["VPC/main"], "second");

        let writes = t.writes_during(|| {
            with_etcd_down(t, |data| fs::remove_dir_all(data).and_then(|()| fs::rename(&backup, data)).unwrap());
            await_name(t, &before["VPC/main"], "first");
            t.reason("Volume/data", "Lost");
            await_orphaned(t, "EIP/later");
            assert_eq!(ids(t, &network), before);
        });
        assert_eq!(writes, ["CreateTags"]);
        assert_eq!(ids(t, &t.apply("EIP/later: {}")), later);
    });
}

fn deploy_with_cluster(t: &Test, id: &str) {
    let call = |members: &[(&str, &str)]| {
        let request = ureq::post(&t.env()["AWS_ENDPOINT_URL_CLOUDFORMATION"]).config().proxy(None).build();
        let scope = format!("AWS4-HMAC-SHA256 Credential=sandbox/20000101/{REGION}/cloudformation/aws4_request");
        let form = [members, &[("StackName", DEFAULT_STACK), ("Version", "2010-05-15")]].concat();
        request.header("Authorization", scope).send_form(form).unwrap().body_mut().read_to_string().unwrap()
    };
    call(&[
        ("Action", "UpdateStack"),
        ("UsePreviousTemplate", "true"),
        ("Capabilities.member.1", "CAPABILITY_NAMED_IAM"),
        ("Capabilities.member.2", "CAPABILITY_AUTO_EXPAND"),
        ("Parameters.member.1.ParameterKey", "ClusterId"),
        ("Parameters.member.1.ParameterValue", id),
    ]);
    eventually("the update", || call(&[("Action", "DescribeStacks")]).contains(">UPDATE_COMPLETE<").then_some(()));
}

#[test]
fn a_lost_cluster_leaves_aws_alone_and_a_new_one_is_refused_until_the_stack_moves_to_it() {
    let t = Test::private(&[]);
    let manifest = format!("{NETWORK}{VOLUME}");
    let before = ids(&t, &t.apply(&manifest));
    let volume = await_record(&t, "Volume/data", "at rest", |record| record.lock.is_none());
    let first = cluster_id(&t);
    let delete = |t: &Test| next_change(t, &volume, |input| input.want = Want::Delete);

    t.assert_no_writes(|| {
        t.sandbox().kill(Part::Forwarder).unwrap();
        t.sandbox().kill(Part::ControllerManager).unwrap();
        with_etcd_down(&t, |data| {
            fs::remove_dir_all(data).unwrap();
            t.sweep();
            assert_are_orphans(&t, &["--no-cluster"], before.values());
        });
        t.kubectl(&["create", "namespace", &t.namespace], "").exits(0);
        install(&t);
        let second = cluster_id(&t);
        let forwarder = Ran::of(&mut t.sandbox().command(Part::Forwarder).unwrap(), "");
        forwarder.exits(1).says(&[&format!("serves the cluster {first}"), &format!("ClusterId={second}")]);
        deliver(&t, &delete(&t));
        assert!(take_message(&t, DEAD_LETTER_QUEUE).contains(&second));

        deploy_with_cluster(&t, &second);
        let objects = t.apply(&manifest);
        t.sandbox().start(Part::Forwarder).unwrap();
        assert_eq!(ids(&t, &objects), before);
        deliver(&t, &Change { cluster: first.clone(), ..delete(&t) });
        assert!(take_message(&t, DEAD_LETTER_QUEUE).contains(&first));
    });
    t.remove(&["Volume/data"]);
    assert_eq!((account::volume(&t, &before["Volume/data"]), calls_of(&t, "DeleteVolume").len()), (None, 1));
}
