//! What a plan says of several objects, and how.

use std::{collections::BTreeSet, fs};

use kloudformation_protocol::names;
use serde_json::{Value, json};

use super::{assert_empty_plan, changes, file, manifest, name, on};
use crate::{
    ec2::account,
    harness::{Blocking, KLOUD, Ran, Test, repository},
    iam_account::{foreign_role, with_documents},
};

fn example(name: &str) -> String {
    fs::read_to_string(repository().join("examples").join(name)).unwrap()
}

/// Plans, applies, and checks that the plan named all that was made and nothing else.
fn create_as_planned(t: &Test, file: &str) {
    let mut planned = Vec::new();
    t.assert_no_writes(|| planned = changes(t, &[], file));
    assert!(t.objects().is_empty());
    assert!(planned.iter().all(|change| change["action"] == "create" && change["obstacle"].is_null()), "{planned:?}");
    on(t, &["apply"], file).exits(0);
    let made = t.objects().into_iter().filter(|object| object.status.memo.is_none()).map(|object| object.name);
    // A cluster's rules are named after their contents, which may not be known yet.
    let sorted = |names: Vec<String>| {
        let mut names: Vec<_> = names.iter().map(|name| name.split("-net-rule-").next().unwrap().to_owned()).collect();
        names.sort();
        names
    };
    assert_eq!(sorted(planned.iter().map(name).collect()), sorted(made.collect()));
    assert_empty_plan(t, file);
}

/// `kloud apply` on a terminal, where somebody types `answer`. The file's path follows `options`.
fn apply_attended(t: &Test, file: &str, options: &str, answer: &str) -> Ran {
    let saved = tempfile::NamedTempFile::new().unwrap();
    fs::write(&saved, file).unwrap();
    let command = format!("'{}' apply -n {} {options} '{}'", *KLOUD, t.namespace, saved.path().display());
    Ran::of(t.command("script").args(["-qec", &command, "/dev/null"]), answer)
}

#[test]
fn a_server_is_planned_from_its_creation_to_its_teardown() {
    let (t, server) = (&Test::new(), example("server.yaml"));
    on(t, &["plan"], &server)
        .exits(3)
        .says(&["+ create Subnet/server", "vpcId: (ID of VPC/server, known after apply)"]);
    create_as_planned(t, &server);
    let instance = t.get("EC2Instance/server").id();

    on(t, &["plan"], &server.replace("10.30.0.0/24", "10.30.1.0/24"))
        .exits(1)
        .says(&["refused Subnet/server", "cidrBlock"]);
    let larger = server.replace("t3.micro", "t3.small");
    on(t, &["plan"], &larger).exits(3).says(&["wait EC2Instance/server", "allowStop"]);
    let larger = larger.replace("t3.small", "t3.small\n  allowStop: true");
    t.assert_no_writes(|| {
        apply_attended(t, &larger, "-f - <", "n\n").exits(1).says(&["Go on?"]);
        let asked = apply_attended(t, &larger, "-f", "n\n").exits(1);
        asked.says(&["disrupt EC2Instance/server", "t3.micro -> t3.small", "Go on?", "nothing was changed"])
    });
    assert_eq!(t.get("EC2Instance/server").raw.data["spec"]["instanceType"], "t3.micro");
    apply_attended(t, &larger, "-f", "y\n").exits(0);
    assert_eq!(account::instance(t, &instance).unwrap()["instanceType"], "t3.small");
    let largest = larger.replace("t3.small", "t3.medium");
    assert!(!apply_attended(t, &largest, "--yes -f", "").exits(0).stdout.contains("Go on?"));
    // With no terminal, it does not ask.
    on(t, &["apply"], &larger).exits(0);
    assert_eq!(account::instance(t, &instance).unwrap()["instanceType"], "t3.small");
    let harmless = larger.replace("size: 50", "size: 60");
    assert!(!apply_attended(t, &harmless, "-f", "").exits(0).stdout.contains("Go on?"));

    t.annotate("Volume/server-data", names::PROTECTED, Some("true"));
    on(t, &["plan", "--delete"], &server).exits(1).says(&["refused Volume/server-data", "protected"]);
    t.annotate("Volume/server-data", names::PROTECTED, None);
    t.patch("Volume/server-data", "deletionPolicy: Retain");
    t.ready("Volume/server-data");
    let stray = account::new_interface(t, &t.get("Subnet/server").id());
    t.assert_no_writes(|| {
        let blocked = on(t, &["plan", "--delete"], &server).exits(3);
        blocked.says(&["retain Volume/server-data", "wait Subnet/server", &stray, "wait VPC/server"])
    });
    t.ec2().delete_network_interface().network_interface_id(&stray).send().done();
    let planned = changes(t, &["--delete"], &server);
    assert!(planned.iter().all(|change| change["obstacle"].is_null()), "{planned:?}");
    let order: Vec<_> = planned.iter().map(name).collect();
    let place = |object: &str| order.iter().position(|name| name == object).unwrap();
    assert!(["EIPAssociation/server", "EC2Instance/server", "Subnet/server", "VPC/server"].map(place).is_sorted());
    assert_eq!(order.len(), t.objects().len());
}

#[test]
fn a_plan_shows_statements_and_conflicts_and_no_secret_or_markup() {
    let t = &with_documents(Test::new());
    let role = "Role/app: {assumeRolePolicyDocument: ${trustsEc2}, inlinePolicies: {data: ${getsObjects}}}";
    on(t, &["apply"], &file(t, role)).exits(0);
    let planned = changes(t, &[], &file(t, &role.replace("getsObjects", "putsObjects")));
    let statements = &planned[0]["fields"][0]["statements"];
    assert!(statements["removed"][0].to_string().contains("s3:GetObject"), "{planned:?}");
    assert!(statements["added"][0].to_string().contains("s3:PutObject"), "{planned:?}");

    let profile = "IAMInstanceProfile/app: {iamInstanceProfileName: ${ns}}
Role/same: {roleName: ${ns}, assumeRolePolicyDocument: ${trustsEc2}}
AddRoleToInstanceProfile/app: {iamInstanceProfileName: app, iamRoleName: same}";
    on(t, &["apply"], &file(t, profile)).exits(0);
    on(t, &["plan", "--delete"], &file(t, profile)).exits(3).says(&["Plan: 3 to delete."]);

    let taken =
        format!("Role/new: {{roleName: {}, assumeRolePolicyDocument: ${{trustsEc2}}}}", foreign_role(t, "theirs"));
    on(t, &["plan"], &file(t, &taken)).exits(1).says(&["conflict Role/new", "spec.adopt"]);

    let hostile = "```\n# Approved <img src=x> \u{1b}[2J ````";
    let instance = |user_data: &str, value| json!({"imageId": "${image}", "instanceType": "t3.micro", user_data: value, "tags": [{"key": "note", "value": hostile}]});
    let objects = manifest(&json!({
        "EC2Instance/inline": instance("userData", json!("password=hunter2")),
        "EC2Instance/sealed": instance("userDataSecret", json!({"name": "boot"})),
    }));
    let secret = "---\n{apiVersion: v1, kind: Secret, metadata: {name: boot}, stringData: {userData: token=hunter3}}\n";
    on(t, &["plan"], &objects).exits(3).says(&["wait EC2Instance/sealed", "the Secret boot does not exist"]);
    for format in ["text", "json", "markdown"] {
        let Ran { stdout, stderr, .. } = on(t, &["plan", "-o", format], &(objects.clone() + secret)).exits(3);
        assert_eq!(stdout.matches("(hidden)").count(), 2, "{stdout}");
        assert!(!(stdout.clone() + &stderr).contains("hunter") && !stdout.contains('\u{1b}'), "{stdout}");
        if format == "markdown" {
            let outside: Vec<_> = stdout.split("`````").collect();
            assert!(outside.len() == 3 && outside[1].contains("<img") && outside[2] == "\n", "{stdout}");
        }
    }
}

#[test]
fn a_sets_members_are_planned_as_it_grows_and_shrinks() {
    let t = &Test::new();
    let set = |replicas: u32| {
        let machine = "{ami: {id: ${image}}, instanceType: t3.micro, subnetName: a}";
        file(
            t,
            &format!(
                "{{VPC/main: {{cidrBlock: 10.0.0.0/16}}, Subnet/a: {{vpcName: main, cidrBlock: 10.0.0.0/24}},
                  MachineSet/web: {{replicas: {replicas}, template: {{spec: {machine}}}}}}}"
            ),
        )
    };
    create_as_planned(t, &set(2));
    let planned = changes(t, &[], &set(1));
    assert!(planned.len() == 1 && planned[0]["action"] == "prune", "{planned:?}");
    on(t, &["apply"], &set(1)).exits(0);
    t.gone(&name(&planned[0]));
    let planned = changes(t, &["--delete"], &set(1));
    assert_eq!(planned.iter().map(|change| &change["kind"]).collect::<Vec<_>>(), ["Machine", "Subnet", "VPC"]);
}

#[test]
#[ignore = "a whole cluster"]
fn a_composite_with_too_many_children_is_refused_with_the_limit() {
    let policies: Vec<_> = (0..20).map(|index| format!("arn:aws:iam::aws:policy/P{index}")).collect();
    let account = |index| json!({"metadata": {"name": format!("a{index}")}, "attachPolicyARNs": policies});
    let cluster = json!({
        "apiVersion": "eksctl.io/v1alpha5",
        "kind": "ClusterConfig",
        "metadata": {"name": "${ns}", "region": "us-west-2"},
        "iam": {"withOIDC": true, "serviceAccounts": (0..50).map(account).collect::<Vec<_>>()},
    });
    on(&Test::new(), &["plan"], &cluster.to_string()).exits(1).says(&["children, and the limit is 1000"]);
}

#[test]
#[ignore = "a whole swarm"]
fn a_swarm_is_planned_as_far_as_its_nodes_must_join() {
    let (t, swarm) = (&Test::new(), example("swarm.yaml"));
    let mut planned = Vec::new();
    t.assert_no_writes(|| planned = changes(t, &[], &swarm));
    let of = |planned: &[Value], action: &str| -> BTreeSet<_> {
        planned.iter().filter(|change| change["action"] == action).map(name).collect()
    };
    on(t, &["apply"], &swarm).exits(0);
    let made = || t.objects().into_iter().map(|object| object.name).filter(|name| name != "DockerSwarm/shop");
    let first: BTreeSet<_> = made().collect();
    assert_eq!(of(&planned, "create"), first);
    assert_empty_plan(t, &swarm);

    let larger = swarm.replace("numWorkers: 2", "numWorkers: 3");
    let planned = changes(t, &[], &larger);
    on(t, &["apply"], &larger).exits(0);
    assert_eq!(of(&planned, "create"), made().filter(|name| !first.contains(name)).collect());
    assert_eq!(of(&changes(t, &["--delete"], &larger), "delete"), made().collect());
}

#[test]
#[ignore = "a whole cluster"]
fn a_cluster_config_is_planned_through_all_its_stages() {
    let t = &Test::new();
    let cluster = example("cluster.yaml").replace("name: shop", "name: ${ns}").replace("1.34", "1.33");
    create_as_planned(t, &cluster);
    let upgrade = on(t, &["plan"], &cluster.replace("1.33", "1.34")).exits(3);
    upgrade.says(&["update EKSControlPlane/", "version: 1.33 -> 1.34", "disrupt EKSNodeGroup/"]);
    let other_type = on(t, &["plan"], &cluster.replace("m6i.large", "m5.large")).exits(3);
    other_type.says(&["create EKSNodeGroup/", "prune EKSNodeGroup/"]);
    let planned = changes(t, &["--delete"], &cluster);
    assert!(planned.iter().all(|change| change["action"] == "delete"), "{planned:?}");
    assert_eq!(planned.len(), t.objects().len() - 1);
}
