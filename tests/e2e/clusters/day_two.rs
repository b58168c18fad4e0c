//! What an edit does to the children, step by step.

use std::collections::BTreeSet;

use kloudformation_engine::marks::marks;
use kloudformation_protocol::Key;
use serde_json::{Value, json};

use super::stage::{ADMIN, Stage};
use crate::harness::{repository, yaml};

fn roles(stage: &Stage, part: &str) -> Vec<String> {
    stage.last.children.iter().map(|child| child.role.clone()).filter(|role| role.contains(part)).collect()
}

fn stall(stage: &Stage) -> String {
    stage.last.stalled.as_ref().map(|(reason, message)| format!("{reason}: {message}")).unwrap_or_default()
}

#[test]
fn only_what_needs_an_output_of_the_cluster_waits_for_it() {
    let mut stage =
        Stage::new(yaml("{iam: {withOIDC: true}, nodeGroups: [{name: a}], managedNodeGroups: [{name: b}]}"));
    stage.step();
    let first: BTreeSet<_> = roles(&stage, "").into_iter().collect();
    stage.settle();
    let mut later: Vec<_> =
        stage.last.children.iter().filter(|child| !first.contains(&child.role)).map(|child| &*child.kind).collect();
    later.sort_unstable();
    let rule = "AuthorizeEC2SecurityGroupIngress";
    assert_eq!(later, [rule, rule, "AutoScalingGroup", "IAMAttachRolePolicy", "LaunchTemplate", "Role"]);
    assert_eq!(stage.values("EKSAccessEntry", "principalArn"), [ADMIN]);
}

#[test]
fn a_new_zone_renumbers_no_subnet_and_replaces_no_group() {
    let groups = "nodeGroups: [{name: a}], managedNodeGroups: [{name: b}], fargateProfiles: [{name: c, selectors: [{namespace: c}]}]";
    let mut stage = Stage::settled(&format!("{{availabilityZones: [us-west-2b, us-west-2c], {groups}}}"));
    let before = stage.last.children.clone();
    stage.edit("availabilityZones: [us-west-2a, us-west-2b, us-west-2c, us-west-2d]");
    stage.settle();
    assert_eq!(before.iter().filter(|child| !stage.last.children.contains(child)).collect::<Vec<_>>(), [&before[0]; 0]);
    assert_eq!(stage.values("Subnet", "cidrBlock").into_iter().collect::<BTreeSet<_>>().len(), 8);

    stage.edit("availabilityZones: [us-west-2a, us-west-2b, us-west-2c, us-west-2d, us-west-2e]");
    assert!(stage.refusal().contains("no free /19 for a public subnet in us-west-2e"));
    stage.edit("availabilityZones: [us-west-2a, us-west-2b]");
    assert!(stage.refusal().contains("out of us-west-2c"));
}

#[test]
fn no_edit_replaces_the_cluster_or_its_network() {
    let usual = Stage::settled("{}");
    for (edit, field) in [
        ("metadata: {name: other}", "metadata.name"),
        ("vpc: {cidr: 10.1.0.0/16}", "vpc.cidr"),
        ("vpc: {subnets: {public: {a: {id: subnet-0a}, b: {id: subnet-0b}}}}", "vpc"),
        (
            "vpc: {subnets: {public: {us-west-2a: {cidr: 192.168.250.0/24}, us-west-2b: {}}}}",
            "vpc.subnets.public.us-west-2a.cidr",
        ),
        ("iam: {serviceRoleARN: 'arn:aws:iam::123456789012:role/other'}", "iam.serviceRoleARN"),
        ("kubernetesNetworkConfig: {ipFamily: IPv6}", "kubernetesNetworkConfig.ipFamily"),
    ] {
        let mut stage = usual.clone();
        stage.edit(edit);
        let refusal = stage.refusal();
        assert!(refusal.starts_with(&format!("spec.{field}: ")), "{edit}: {refusal}");
    }
}

#[test]
fn an_old_group_keeps_all_that_it_needs_until_it_is_gone() {
    let mut stage = Stage::settled("nodeGroups: [{name: a, minSize: 1, maxSize: 9, desiredCapacity: 2}]");
    let (old, entries) = (roles(&stage, "node/a/"), roles(&stage, "join/"));
    (stage.stuck, stage.account.desired_size) = (Some("m6i.large"), Some(7));
    stage.edit("{nodeGroups: [], managedNodeGroups: [{name: a, minSize: 1, maxSize: 9, desiredCapacity: 2, instanceType: m6i.large}]}");
    stage.step();
    assert_eq!(stage.specs("EKSNodeGroup")[0]["desiredSize"], 7, "it starts at the size that the autoscaler chose");
    stage.settle();
    assert!(old.iter().all(|role| roles(&stage, "node/a/").contains(role)));
    assert_eq!(stage.specs("EKSNodeGroup")[0]["desiredSize"], Value::Null);

    stage.stuck = None;
    while !stage.specs("AutoScalingGroup").is_empty() {
        stage.step();
    }
    assert_eq!(stage.specs("IAMInstanceProfile").len(), 1, "while it drains");
    stage.settle();
    assert!(stage.specs("IAMInstanceProfile").is_empty());
    assert_eq!(roles(&stage, "join/"), entries, "the new nodes have the same role");
    assert_eq!(stage.role_of(&stage.specs("EKSNodeGroup")[0]["accessEntryNames"][0]), entries[0]);
    assert_eq!(stage.specs("LaunchTemplate").len(), 1);
}

#[test]
fn a_foreign_role_keeps_its_entry_when_a_managed_group_shares_it() {
    let iam = "iam: {instanceRoleARN: 'arn:aws:iam::123456789012:role/nodes'}";
    let managed = format!("managedNodeGroups: [{{name: b, {iam}}}]");
    assert!(roles(&Stage::settled(&managed), "join/").is_empty(), "EKS makes it");
    let mut stage = Stage::settled(&format!("nodeGroups: [{{name: a, {iam}}}]"));
    stage.edit(&managed);
    stage.settle();
    assert_eq!(roles(&stage, "join/").len(), 1);
}

#[test]
fn a_foreign_role_of_windows_nodes_gets_its_entry_from_us_where_eks_would_take_them_for_linux() {
    let iam = "iam: {instanceRoleARN: 'arn:aws:iam::123456789012:role/nodes'}";
    let group =
        |name: &str, more: &str| format!("{{name: {name}, amiFamily: WindowsServer2022CoreContainer, {iam}, {more}}}");
    let (usual, own) = (group("a", ""), group("b", "ami: ami-0a"));
    let node_entries = |stage: &Stage| -> Vec<_> {
        stage.values("EKSAccessEntry", "type").into_iter().filter(|kind| kind != "STANDARD").collect()
    };
    let stage = Stage::settled(&format!("managedNodeGroups: [{usual}, {own}]"));
    assert_eq!(node_entries(&stage), ["EC2_WINDOWS"]);
    assert!(stage.specs("EKSNodeGroup").iter().all(|group| group["accessEntryNames"].is_array()));

    let mut stage = Stage::settled(&format!("managedNodeGroups: [{usual}]"));
    stage.edit(&format!("managedNodeGroups: [{own}]"));
    stage.settle();
    assert_eq!(node_entries(&stage), [""; 0], "EKS has made it for the first group");
    stage.edit(&format!("nodeGroups: [{{name: linux, {iam}}}]"));
    assert!(stage.refusal().starts_with("spec.managedNodeGroups[0].iam.instanceRoleARN: is also a Linux group's"));
}

#[test]
fn the_boundary_lets_karpenter_and_auto_mode_pass_their_nodes_roles_and_no_others() {
    let template = yaml(&std::fs::read_to_string(repository().join("infra/template.yaml")).unwrap());
    let passable = template["Parameters"]["BoundaryPassableRoles"]["Default"].as_str().unwrap();
    let path = passable.split_once(":role").unwrap().1.trim_end_matches('*');
    let stage = Stage::settled(
        "{iam: {withOIDC: true}, karpenter: {version: 1.8.0}, autoModeConfig: {enabled: true}, nodeGroups: [{name: a}]}",
    );
    let under_it = stage.last.children.iter().filter(|child| child.spec["path"] == path);
    let karpenters = "eksctl-KarpenterNodeRole-shop";
    assert_eq!(
        under_it.map(|child| child.role.clone()).collect::<Vec<_>>(),
        [format!("karpenter/nodes/role/{karpenters}"), "auto/role".into()]
    );
    let controller = stage.scene.child("karpenter/role").unwrap().spec["inlinePolicies"].to_string();
    assert!(controller.contains(&format!("arn:aws:iam::123456789012:role{path}{karpenters}")), "{controller}");
}

#[test]
fn add_ons_that_can_run_on_fargate_wait_for_its_profiles() {
    let stage = Stage::settled("fargateProfiles: [{name: c, selectors: [{namespace: kube-system}]}]");
    let waiting = stage.specs("EKSAddon").into_iter().filter(|addon| addon["fargateProfileNames"].is_array());
    assert_eq!(waiting.map(|addon| &addon["addonName"]).collect::<Vec<_>>(), ["coredns", "metrics-server"]);
}

#[test]
fn scaling_labels_and_tags_are_taken_in_place_and_a_renamed_group_waits_for_its_successor() {
    let mut stage = Stage::settled("managedNodeGroups: [{name: a}]");
    let before = roles(&stage, "node/");
    stage.edit("{tags: [{key: t}], managedNodeGroups: [{name: a, maxSize: 9, labels: {x: z}, tags: {u: v}, taints: [{key: k, effect: NoExecute}]}]}");
    stage.settle();
    assert_eq!(roles(&stage, "node/"), before);

    stage.stuck = Some("renamed");
    stage.edit("managedNodeGroups: [{name: renamed}]");
    stage.settle();
    assert_eq!(stage.values("EKSNodeGroup", "nodegroupName"), ["renamed", "a"]);
    stage.stuck = None;
    stage.settle();
    assert_eq!(roles(&stage, "node/a/"), [""; 0]);
}

#[test]
fn an_upgrade_takes_one_minor_at_a_time_and_each_part_in_turn() {
    let groups = "managedNodeGroups: [{name: a}, {name: held, version: '1.32'}], nodeGroups: [{name: own}]";
    let mut stage = Stage::settled(&format!(
        "{{metadata: {{version: '1.32'}}, addons: [{{name: coredns, version: v1.32.1}}], {groups}}}"
    ));
    stage.edit("{metadata: {version: '1.34'}, addons: [{name: coredns, version: v1.34.1}]}");
    let (mut seen, mut own) = (Vec::new(), BTreeSet::new());
    for _ in 0..20 {
        stage.step();
        let parts = [("EKSControlPlane", "version"), ("EKSAddon", "addonVersion"), ("EKSNodeGroup", "version")];
        seen.push(
            parts.map(|(kind, field)| stage.values(kind, field)[0].trim_start_matches('v')[2..4].to_owned()).join(" "),
        );
        own.extend(stage.values("LaunchTemplate", "imageId"));
    }
    seen.dedup();
    assert_eq!(seen, ["33 32 32", "33 33 32", "33 33 33", "34 33 33", "34 34 33", "34 34 34"]);
    assert_eq!(stage.values("EKSNodeGroup", "version"), ["1.34", "1.32"]);
    assert_eq!((own.len(), stage.specs("AutoScalingGroup").len(), &stage.last.waiting), (3, 1, &None));

    stage.edit("metadata: {version: '1.33'}");
    stage.settle();
    assert!(stall(&stage).starts_with("Downgrade"));
    stage.edit("metadata: {}");
    stage.settle();
    assert_eq!((stall(&stage), stage.values("EKSControlPlane", "version")), (String::new(), vec!["1.34".to_owned()]));
}

#[test]
fn an_upgrade_stops_before_a_minor_that_something_does_not_fit() {
    for (fields, insights, obstacle) in [
        ("", vec!["Deprecated APIs"], "the upgrade insight Deprecated APIs fails"),
        ("addons: [{name: coredns, version: v1.32.1}]", vec![], "the add-on coredns v1.32.1 does not fit 1.33"),
        ("managedNodeGroups: [{name: a, amiFamily: AmazonLinux2}]", vec![], "a runs AmazonLinux2, which has no image"),
        ("nodeGroups: [{name: a, ami: ami-0a}]", vec![], "a has a fixed image"),
        ("nodeGroups: [{name: a, version: '1.29'}]", vec![], "a is held at 1.29"),
    ] {
        let mut stage = Stage::settled(&format!("{{metadata: {{version: '1.32'}}, {fields}}}"));
        stage.account.failing_insights = insights;
        stage.edit("metadata: {version: '1.34'}");
        stage.settle();
        assert!(stall(&stage).starts_with("UpgradeBlocked") && stall(&stage).contains(obstacle), "{}", stall(&stage));
        assert_eq!(stage.values("EKSControlPlane", "version"), ["1.32"]);
    }
}

#[test]
fn what_has_been_retired_is_refused_with_what_is_on_offer() {
    let refusal = |spec| Stage::new(yaml(spec)).refusal();
    assert!(
        refusal("metadata: {version: '1.21'}")
            .ends_with("does not offer 1.21; it offers 1.30, 1.31, 1.32, 1.33, 1.34, 1.35")
    );
    assert!(refusal("nodeGroups: [{name: a, amiFamily: AmazonLinux2}]").ends_with("that have one: 1.30, 1.31, 1.32"));
}

#[test]
fn nodes_keep_the_permissions_of_the_cni_until_it_has_its_own() {
    let holders = |stage: &Stage| -> Vec<String> {
        let attachments =
            stage.specs("IAMAttachRolePolicy").into_iter().filter(|spec| spec.to_string().contains("CNI_Policy"));
        attachments.map(|spec| stage.role_of(&spec["iamRoleName"]).to_owned()).collect()
    };
    let mut stage = Stage::settled("managedNodeGroups: [{name: a}]");
    stage.stuck = Some("serviceAccountRoleName");
    stage.edit("iam: {withOIDC: true}");
    stage.settle();
    assert_eq!(holders(&stage), ["addon/vpc-cni/role", "node/a/role"]);
    stage.stuck = None;
    stage.settle();
    assert_eq!(holders(&stage), ["addon/vpc-cni/role"]);
}

#[test]
fn the_bootstrap_condition_follows_its_receipt_and_the_spec() {
    let mut stage = Stage::settled(
        "{iam: {withOIDC: true}, karpenter: {version: v1.8.0}, nodeGroups: [{name: a, instanceType: g5.xlarge}]}",
    );
    let condition = |stage: &Stage| (stage.last.conditions[0].reason.clone(), stage.last.conditions[0].message.clone());
    let steps = "service accounts, the chart karpenter, the chart nvidia-device-plugin";
    assert_eq!(condition(&stage).1, format!("run `kloud bootstrap shop` for: {steps}"));
    assert_eq!(
        (&stage.last.waiting, &stage.last.status["bootstrap"]["charts"][0]["version"]),
        (&None, &json!("1.8.0"))
    );
    let receipt = format!("bootstrapped-{}", stage.last.status["bootstrap"]["digest"].as_str().unwrap());
    for annotation in [receipt, "something else".into()] {
        stage.scene.controls.reconcile = Some(annotation);
        stage.settle();
        assert_eq!(condition(&stage).0, "Done");
    }
    stage.edit("karpenter: {version: 1.9.0}");
    stage.settle();
    assert_eq!(condition(&stage).0, "BootstrapNeeded");
}

#[test]
fn a_cluster_that_is_found_again_keeps_its_version_and_anothers_stops_everything() {
    let mut stage = Stage::new(json!({}));
    stage.account.cluster = json!({"version": "1.31", "tags": {}});
    stage.settle();
    assert!(stall(&stage).starts_with("NameTaken") && stage.last.children.is_empty());
    let key = Key::new("EKSControlPlane", "test", stage.scene.name("control-plane"));
    stage.account.cluster["tags"] = json!(marks(&stage.scene.stack.name, &key, "token", false));
    stage.settle();
    assert_eq!((stall(&stage), stage.values("EKSControlPlane", "version")), (String::new(), vec!["1.31".to_owned()]));
}
