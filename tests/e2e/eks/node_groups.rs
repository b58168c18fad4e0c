use k8s_openapi::api::core::v1::{Node, Pod};
use kloudformation_eks::drain;
use kloudformation_protocol::condition::{DRIFTED, STALLED};
use kube::{Api, api::PostParams};
use serde_json::{Value, json};

use super::account::{accepted, config, control_plane, get, part, post, script};
use crate::harness::{Blocking, Test, eventually};

const IT: &str = "EKSNodeGroup/it";

fn apply(t: &Test, fields: &str) {
    t.apply(&format!(
        "{IT}: {{controlPlaneName: main, nodegroupName: it, nodeRoleName: main, subnetNames: [a, b], {fields}}}"
    ));
}

fn path(t: &Test) -> String {
    part("node-groups", &format!("{}/it", t.namespace))
}

fn group(t: &Test) -> Value {
    get(t, &path(t)).unwrap()
}

#[test]
fn an_autoscalers_size_stands_and_an_unhealthy_group_is_not_ready() {
    let t = Test::new();
    control_plane(&t, "");
    script(&t, "failing_instance_types: [m5.large]");
    apply(&t, "instanceTypes: [m5.large], minSize: 1, maxSize: 8, desiredSize: 2, forceDelete: true");
    t.reason(IT, "CreateFailed").assert_says(&["NodeCreationFailure", "failed to join"]);
    script(&t, "failing_instance_types: []");
    t.ready(IT);

    post(&t, &format!("{}/update-config", path(&t)), "scalingConfig: {desiredSize: 7}");
    t.assert_no_writes(|| {
        t.sweep_kind("EKSNodeGroup");
        assert!(!t.reconcile(IT).is(DRIFTED));
    });
    for (edit, max, size) in [("maxSize: 12", 12, 7), ("maxSize: 5", 5, 5), ("desiredSize: 3", 5, 3)] {
        t.patch(IT, edit);
        t.ready(IT);
        assert_eq!(group(&t)["scalingConfig"], json!({"minSize": 1, "maxSize": max, "desiredSize": size}), "{edit}");
    }

    // Someone has made a tag reach the instances, and it goes on doing so.
    let scaling = t.get(IT).status.outputs["autoScalingGroupName"].clone();
    let tag = aws_sdk_autoscaling::types::Tag::builder().resource_type("auto-scaling-group").resource_id(&scaling);
    let tag = tag.key("cost").value("a").propagate_at_launch(true).build();
    aws_sdk_autoscaling::Client::new(&config(&t)).create_or_update_tags().tags(tag).send().done();
    t.patch(IT, "autoScalingGroupTags: {cost: b}");
    t.ready(IT);
    let tag =
        t.scaling_group(&scaling).unwrap().tags.unwrap().into_iter().find(|tag| tag.key() == Some("cost")).unwrap();
    assert_eq!((tag.value(), tag.propagate_at_launch), (Some("b"), Some(true)));

    let made = group(&t)["nodegroupArn"].clone();
    script(&t, "unhealthy: {it: AsgInstanceLaunchFailures}");
    t.sweep_kind("EKSNodeGroup");
    t.condition(IT, STALLED).assert_says(&["AsgInstanceLaunchFailures"]);
    // The cure may be an edit.
    t.patch(IT, "desiredSize: 1");
    eventually("the edit to land", || (group(&t)["scalingConfig"]["desiredSize"] == 1).then_some(()));
    script(&t, "unhealthy: {}");
    t.reconcile(IT);
    t.ready(IT);
    assert_eq!(group(&t)["nodegroupArn"], made);
}

#[test]
fn a_group_holds_its_version_through_a_roll_and_never_runs_ahead() {
    let t = Test::new();
    control_plane(&t, "version: '1.33'");
    t.apply("LaunchTemplate/nodes: {instanceType: m5.large}");
    apply(&t, "launchTemplateName: nodes, forceDelete: true");
    t.ready(IT);
    t.patch("EKSControlPlane/main", "version: '1.34'");
    t.patch("LaunchTemplate/nodes", "instanceType: m5.xlarge");
    t.ready("EKSControlPlane/main");
    t.ready("LaunchTemplate/nodes");
    let state = || json!([group(&t)["version"], group(&t)["launchTemplate"]["version"]]);
    t.reconcile(IT);
    assert_eq!(state(), json!(["1.33", "1"]));

    t.patch(IT, "launchTemplateVersion: '2'");
    t.ready(IT);
    assert_eq!(state(), json!(["1.33", "2"]));

    t.patch(IT, "{version: '1.35', launchTemplateVersion: '1'}");
    t.reason(IT, "Blocked").assert_says(&["control plane", "1.34"]);
    t.patch("EKSControlPlane/main", "version: '1.35'");
    t.ready(IT);
    assert_eq!(state(), json!(["1.35", "1"]));
    assert_eq!(accepted(&t, "UpdateNodegroupVersion").len(), 2, "version and template roll the nodes once");
}

#[test]
#[ignore = "starts a second API server"]
fn a_group_is_drained_before_it_goes_unless_it_is_forced_or_its_cluster_goes_too() {
    let t = Test::new();
    control_plane(&t, "");
    script(&t, "unreachable: true");
    apply(&t, "");
    t.ready(IT);
    t.delete(IT);
    t.until(IT, "waiting for its drain", |it| it.message().contains("not drained"));
    assert_eq!(group(&t)["status"], "ACTIVE");
    t.patch(IT, "forceDelete: true");
    t.gone(IT);

    script(&t, "unreachable: false");
    apply(&t, "");
    let client = drain::Client::new(&config(&t));
    let inside = drain::Cluster::find(&client, &t.namespace).done().unwrap().connect(&client).done();
    let (nodes, pods) = (Api::<Node>::all(inside.clone()), Api::<Pod>::namespaced(inside, "default"));
    eventually("the API server to start", || nodes.get_opt("one").wait().ok());
    let node = json!({"metadata": {"name": "one", "labels": {"eks.amazonaws.com/nodegroup": "it"}}});
    nodes.create(&PostParams::default(), &serde_json::from_value(node).unwrap()).done();
    let spec =
        json!({"nodeName": "one", "terminationGracePeriodSeconds": 0, "containers": [{"name": "a", "image": "a"}]});
    let pod = json!({"metadata": {"name": "web"}, "spec": spec});
    pods.create(&PostParams::default(), &serde_json::from_value(pod).unwrap()).done();
    t.ready(IT);
    t.remove(&[IT]);
    assert_eq!(nodes.get("one").done().spec.unwrap().unschedulable, Some(true));
    assert!(pods.get_opt("web").done().is_none());
    assert_eq!(get(&t, &format!("/clusters/{}/access-entries", t.namespace)), Some(json!([])));

    script(&t, "unreachable: true");
    apply(&t, "");
    t.ready(IT);
    t.delete("EKSControlPlane/main");
    t.reason("EKSControlPlane/main", "InUse");
    t.remove(&[IT]);
    t.gone("EKSControlPlane/main");
}
