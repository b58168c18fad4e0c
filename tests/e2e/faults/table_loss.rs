//! The table is lost or put back from a backup, and the objects rebuild it.

use super::{
    NETWORK, VOLUME, await_name,
    estate::{Estate, assert_no_dependency_violation},
    ids, rename,
    stage::{CLUSTER, without_forwarder},
    table::{await_record, backup, restore},
};
use crate::harness::Test;

/// The objects say Ready all along, so only the records show that they have been heard.
#[track_caller]
fn await_rebuilt(t: &Test, objects: &[String]) {
    for object in objects {
        await_record(t, object, "rebuilt", |record| {
            let status = t.get(object).status;
            record.usable().is_some_and(|held| Some(&held.id) == status.id.as_ref())
                && record.work.status.rev() == status.rev()
        });
    }
}

#[test]
fn a_lost_table_is_rebuilt_with_no_write_to_aws_and_still_orders_the_deletion() {
    CLUSTER.run(|t| {
        let cell = Estate::of(1);
        let objects = t.apply(&cell.backwards());
        let before = ids(t, &objects);
        t.quiet();
        t.assert_no_writes(|| {
            without_forwarder(t, || restore(t, &[]));
            await_rebuilt(t, &objects);
            assert_eq!(ids(t, &objects), before);
        });
        cell.assert_is_all_in_account(t);
        t.remove(&cell.objects());
        assert_no_dependency_violation(t);
    });
}

#[test]
fn a_rewound_table_catches_up_with_no_write_to_aws() {
    CLUSTER.run(|t| {
        let mut objects = t.create(&format!("{NETWORK}{VOLUME}"));
        t.create("InternetGateway/earlier: {}");
        t.quiet();
        let old = backup(t);
        rename(t, "second");
        t.remove(&["InternetGateway/earlier", "Volume/data"]);
        t.create(VOLUME);
        objects.extend(t.create("EIP/later: {}"));
        let (before, inventory) = (ids(t, &objects), t.inventory());
        t.quiet();

        t.assert_no_writes(|| {
            without_forwarder(t, || restore(t, &old));
            await_rebuilt(t, &objects);
            await_record(t, "InternetGateway/earlier", "ended", kloudformation_engine::record::Record::has_ended);
            t.sweep();
        });
        assert_eq!((ids(t, &objects), t.inventory()), (before.clone(), inventory));
        rename(t, "third");
        await_name(t, &before["VPC/main"], "third");
    });
}
