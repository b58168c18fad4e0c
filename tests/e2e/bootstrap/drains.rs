use serde_json::json;

use super::inside::Inside;
use crate::{
    eks::account::{cluster, control_plane, escaped, get, script},
    harness::Test,
};

const SELF: &str = "AutoScalingGroup/by-function";
const HELPED: &str = "AutoScalingGroup/by-command";
const FORCED: &str = "AutoScalingGroup/forced";

/// Makes the group, and a node with each of these names for its instances.
fn add_group(t: &Test, inside: &Inside, group: &str, nodes: &[&str]) -> String {
    let size = nodes.len();
    t.create(&format!(
        "{group}: {{controlPlaneName: main, launchTemplateName: main, subnetNames: [a], minSize: {size}, maxSize: {size},
                    drainMaxUnavailable: 1}}"
    ));
    let name = t.get(group).id();
    for (node, instance) in nodes.iter().zip(t.scaling_group(&name).unwrap().instances()) {
        inside.add_node(node, instance.instance_id().unwrap());
    }
    name
}

fn says(t: &Test, group: &str, text: &str) -> crate::harness::Object {
    t.until(group, text, |it| it.message().contains(text))
}

/// One cluster serves all of it, since each costs an API server.
#[test]
#[ignore = "starts an API server of its own"]
fn a_group_is_drained_by_its_function_or_else_by_the_command_and_never_against_a_budget() {
    let t = Test::new();
    control_plane(&t, "endpointPrivateAccess: true");
    t.create("{LaunchTemplate/main: {imageId: ${image}}, IAMOIDCProvider/main: {controlPlaneName: main}}");
    let issuer = t.get("IAMOIDCProvider/main").status.outputs["issuer"].clone();
    assert_eq!(cluster(&t)["identity"]["oidc"]["issuer"], format!("https://{issuer}"));
    let inside = Inside::of(&t);
    inside.add_node("other", "i-0123456789abcdef0");
    inside.add_pod("bystander", "other", "ReplicaSet");

    by_function(&t, &inside);
    let name = add_group(&t, &inside, HELPED, &["c"]);
    add_group(&t, &inside, FORCED, &["d"]);
    t.patch(FORCED, "{controlPlaneName: null}");
    t.ready(FORCED);
    t.patch(FORCED, "clusterName: ${ns}");
    t.ready(FORCED);
    inside.add_pod("helped", "c", "StatefulSet");
    inside.add_pod("doomed", "d", "ReplicaSet");
    inside.allow("helped", 0);

    script(&t, "unreachable: true");
    t.delete(HELPED);
    says(&t, HELPED, "cannot be reached").assert_says(&["not drained", "kloud bootstrap", "forceDelete"]);
    t.delete(FORCED);
    says(&t, FORCED, "cannot be reached");
    t.patch(FORCED, "forceDelete: true");
    t.gone(FORCED);
    let bootstrap = |more: &[&str]| t.kloud(&[&["bootstrap", "main", "-n", &t.namespace][..], more].concat(), "");
    bootstrap(&[]).exits(1).says(&["cannot reach", "inside the cluster's network"]);

    // From here on the command gets in, and the function does not.
    t.patch("EKSControlPlane/main", "endpointPublicAccess: false");
    t.ready("EKSControlPlane/main");
    script(&t, "unreachable: false");
    bootstrap(&["--dry-run"]).exits(0).says(&[&format!("would drain the group {name}")]);
    assert_eq!(inside.cordoned(), ["a", "b"]);
    bootstrap(&["--timeout", "1s"]).exits(1).says(&["the time is up", "default/helped", "helped-budget"]);
    assert!(t.scaling_group(&name).is_some());
    inside.allow("helped", 1);
    bootstrap(&[]).exits(0).says(&[&format!("drained the group {name}")]);
    t.gone(HELPED);
    assert_eq!(
        (t.scaling_group(&name), inside.pods()),
        (None, ["bystander", "daemon", "doomed"].map(String::from).into())
    );
    assert_no_access_entries(&t);
    bootstrap(&[]).exits(0).says(&["no group waits"]);
}

fn by_function(t: &Test, inside: &Inside) {
    let name = add_group(t, inside, SELF, &["a", "b"]);
    inside.add_pod("guarded", "a", "ReplicaSet");
    inside.add_pod("daemon", "a", "DaemonSet");
    inside.add_pod("next", "b", "ReplicaSet");
    inside.allow("guarded", 0);

    t.delete(SELF);
    says(t, SELF, "will not evict default/guarded").assert_says(&["guarded-budget", "2 pods are left"]);
    assert_eq!(inside.cordoned(), ["a", "b"]);
    assert_eq!(inside.pods(), ["bystander", "daemon", "guarded", "next"], "one node at a time");
    assert_eq!(t.scaling_group(&name).unwrap().instances().len(), 2);

    // The rest of the drain is done with no policy of EKS's.
    let entries = format!("/clusters/{}/access-entries", t.namespace);
    let entry = format!("{entries}/{}", escaped(get(t, &entries).unwrap()[0].as_str().unwrap()));
    assert_eq!(get(t, &format!("{entry}/access-policies")), Some(json!([])));
    assert_eq!(get(t, &entry).unwrap()["kubernetesGroups"], json!(["kloudformation:drains"]));

    inside.allow("guarded", 1);
    t.gone(SELF);
    assert_eq!(t.writes().iter().filter(|call| call.action == "AssociateAccessPolicy").count(), 1);
    assert_eq!(inside.pods(), ["bystander", "daemon"]);
    assert_eq!(t.scaling_group(&name), None);
    assert_no_access_entries(t);
}

#[track_caller]
fn assert_no_access_entries(t: &Test) {
    assert_eq!(get(t, &format!("/clusters/{}/access-entries", t.namespace)), Some(json!([])));
}
