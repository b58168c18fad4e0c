//! What keeps a cluster from being made twice, or deleted by mistake.

use super::living::{SHOP, SMALL, children, edit, group_names, remove_without_remains};
use crate::{
    eks::account::{accepted, cluster, post},
    harness::{Test, eventually},
};

fn bare(fields: &str) -> String {
    format!("{{metadata: {{name: ${{ns}}}}, {SMALL}, addonsConfig: {{disableDefaultAddons: true}}, {fields}}}")
}

#[test]
#[ignore = "makes two clusters"]
fn of_two_objects_that_ask_for_one_name_at_once_only_one_makes_anything() {
    let t = Test::new();
    let both = ["ClusterConfig/one", "ClusterConfig/two"];
    t.apply(&both.map(|name| format!("{name}: {}", bare(""))).join("\n"));
    let first = eventually("one to be Ready", || both.iter().position(|name| t.get(name).is("Ready")));
    let (winner, loser) = (both[first], both[1 - first]);
    t.condition(loser, "Stalled").assert_says(&[&t.namespace]);
    let start = format!("{}-", loser.split_once('/').unwrap().1);
    assert!(children(&t).iter().all(|object| !object.name.split_once('/').unwrap().1.starts_with(&start)));
    assert_eq!(["CreateVpc", "CreateRole"].map(|action| accepted(&t, action).len()), [1, 1]);

    t.remove(&[winner]);
    t.reconcile(loser);
    t.ready(loser);
    remove_without_remains(&t, loser);
}

#[test]
#[ignore = "takes half a minute"]
fn a_protected_cluster_replaces_its_groups_and_loses_nothing_to_a_deletion() {
    let t = Test::new();
    let group = |name: &str| format!("managedNodeGroups: [{{name: {name}, forceDrain: true}}]");
    t.create(&format!("{SHOP}: {}", bare(&group("a"))));
    let is_refused = || t.try_delete(SHOP).unwrap_err().contains("the cluster has deletion protection");

    // Protection that someone turns on in EKS counts too.
    post(&t, &format!("/clusters/{}/update-config", t.namespace), "deletionProtection: true");
    t.sweep_kind("EKSControlPlane");
    t.until(SHOP, "protected", |shop| shop.status.outputs["deletionProtection"] == "true");
    assert!(is_refused());

    edit(&t, &format!("{{deletionProtection: true, {}}}", group("b")));
    assert!(is_refused());
    assert_eq!(group_names(&t), ["b"]);

    // A namespace's deletion goes for the children themselves.
    let children = children(&t);
    assert!(children.len() > 20);
    t.assert_no_writes(|| {
        t.delete_namespace();
        for child in &children {
            let stalled = eventually(&child.name, || Some(t.get(&child.name)).filter(|it| it.reason() == "Protected"));
            stalled.assert_says(&["spec.deletionProtection"]);
        }
    });
    assert_eq!((group_names(&t), &cluster(&t)["status"]), (vec!["b".to_owned()], &"ACTIVE".into()));

    // A control plane that is being deleted takes no edits.
    post(&t, &format!("/clusters/{}/update-config", t.namespace), "deletionProtection: false");
    t.patch(SHOP, "deletionProtection: false");
    t.namespace_gone();
    assert_eq!(accepted(&t, "DeleteCluster").len(), 1);
}
