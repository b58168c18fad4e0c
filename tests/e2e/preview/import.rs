//! What others have built is taken over with no write but our tags, and stays whole when its objects go.

use std::{collections::BTreeSet, env, fs, path::Path};

use aws_sdk_autoscaling::types::{LaunchTemplateSpecification, Tag as ScalingTag};
use aws_sdk_ec2::types::{
    IamInstanceProfileSpecification, IpPermission, IpRange, RequestLaunchTemplateData, Tag, UserIdGroupPair,
    builders::IpPermissionBuilder,
};
use serde_json::{Value, json};

use super::{assert_empty_plan, changes, name, on, tap::Tap};
use crate::{
    eks::account::post,
    harness::{Blocking, IMAGE, Ran, Test, ZONE},
    iam_account::{READ_ONLY, attach, foreign_policy, foreign_role, role_arn, set_role_of},
};

/// Returns the import, and the changes that its plan had.
fn take_over_and_let_go(t: &Test, subject: &[&str]) -> (Ran, Vec<Value>) {
    let import = || t.kloud(&[&["import"], subject].concat(), "").exits(0);
    let imported = import();
    println!("{}{}", imported.stdout, imported.stderr);
    let file = &imported.stdout;
    assert!(!imported.stderr.contains("no spec can say it"), "{}", imported.stderr);
    let planned = changes(t, &[], file);
    let only_adopts = |change: &Value| change["action"] == "adopt" && change["fields"] == json!([]);
    assert!(planned.iter().all(|change| only_adopts(change) && change["obstacle"].is_null()), "{planned:?}");

    let writes = t.writes_during(|| on(t, &["apply"], file).exits(0));
    assert!(!writes.is_empty() && writes.iter().all(|action| action.contains("Tag")), "{writes:?}");
    assert_eq!(planned.len(), t.objects().len());
    assert_empty_plan(t, file);
    assert!(changes(t, &["--delete"], file).iter().all(|change| change["action"] == "retain"));
    import().says(&[&format!("belongs to VPC/{}/", t.namespace)]);

    // With the objects still there, their IDs tell this test's calls from others'.
    let writes = t.writes_during(|| on(t, &["delete"], file).exits(0));
    assert!(writes.iter().all(|action| action.to_lowercase().contains("tag")), "{writes:?}");
    assert_eq!(import().stdout, *file, "all is as it was");
    (imported, planned)
}

fn kinds(planned: &[Value]) -> BTreeSet<&str> {
    planned.iter().map(|change| change["kind"].as_str().unwrap()).collect()
}

fn tag(t: &Test, id: &str, key: &str, value: &str) {
    t.ec2().create_tags().resources(id).tags(Tag::builder().key(key).value(value).build()).send().done();
}

fn call(t: &Test, id: &str, name: &str) {
    tag(t, id, "Name", name);
}

fn security_group(t: &Test, vpc: &str, name: &str) -> String {
    t.ec2().create_security_group().vpc_id(vpc).group_name(name).description(name).send().done().group_id.unwrap()
}

fn let_in(t: &Test, group: &str, port: i32, from: IpPermissionBuilder) {
    let rule = from.ip_protocol("tcp").from_port(port).to_port(port).build();
    t.ec2().authorize_security_group_ingress().group_id(group).ip_permissions(rule).send().done();
}

/// What controllers leave in a network. None of it may be taken, and all uses port 666 or a size of 666.
fn controllers_work(t: &Test, vpc: &str, subnet: &str, group: &str, instance: &str) {
    let (ec2, balancer) = (t.ec2(), security_group(t, vpc, "k8s-elb-666"));
    let_in(
        t,
        group,
        666,
        IpPermission::builder().user_id_group_pairs(UserIdGroupPair::builder().group_id(balancer).build()),
    );
    let shared = IpRange::builder().cidr_ip("10.7.0.0/24").description("elbv2.k8s.aws/targetGroupBinding=shared");
    let_in(t, group, 666, IpPermission::builder().ip_ranges(shared.build()));
    let claim = ec2.create_volume().availability_zone(ZONE).size(666).send().done().volume_id.unwrap();
    tag(t, &claim, "ebs.csi.aws.com/cluster", "true");
    ec2.attach_volume().volume_id(claim).instance_id(instance).device("/dev/xvdaa").send().done();
    let launch = ec2.run_instances().image_id(IMAGE).instance_type("t3.large".into()).min_count(1).max_count(1);
    let node = launch.subnet_id(subnet).send().done().instances.unwrap().remove(0).instance_id.unwrap();
    tag(t, &node, "karpenter.sh/nodepool", "general");
}

/// A VPC with a way out, and its two subnets.
fn network(t: &Test) -> (String, [String; 2]) {
    let ec2 = t.ec2();
    let vpc = ec2.create_vpc().cidr_block("10.7.0.0/16").send().done().vpc.unwrap().vpc_id.unwrap();
    call(t, &vpc, "Shop (prod)");
    let gateway = ec2.create_internet_gateway().send().done().internet_gateway.unwrap().internet_gateway_id.unwrap();
    ec2.attach_internet_gateway().internet_gateway_id(&gateway).vpc_id(&vpc).send().done();
    let table = ec2.create_route_table().vpc_id(&vpc).send().done().route_table.unwrap().route_table_id.unwrap();
    call(t, &table, "public");
    ec2.create_route().route_table_id(&table).destination_cidr_block("0.0.0.0/0").gateway_id(&gateway).send().done();
    let subnets = [("10.7.0.0/24", ZONE), ("10.7.1.0/24", "us-west-2b")].map(|(range, zone)| {
        let reply = ec2.create_subnet().vpc_id(&vpc).cidr_block(range).availability_zone(zone).send().done();
        let subnet = reply.subnet.unwrap().subnet_id.unwrap();
        call(t, &subnet, "public");
        ec2.associate_route_table().route_table_id(&table).subnet_id(&subnet).send().done();
        subnet
    });
    (vpc, subnets)
}

/// An instance profile and a role of one name, with a policy of AWS's and one of the account's.
fn node_identity(t: &Test) -> String {
    let role = foreign_role(t, "node");
    attach(t, &role, READ_ONLY);
    attach(t, &role, &foreign_policy(t, "node"));
    t.iam().create_instance_profile().instance_profile_name(&role).send().done();
    set_role_of(t, &role, Some(&role));
    role
}

#[test]
fn a_vpc_is_taken_over_with_its_instance_and_role() {
    let t = &Test::new();
    let (ec2, (vpc, [subnet, _])) = (t.ec2(), network(t));
    let group = security_group(t, &vpc, "web");
    let_in(t, &group, 443, IpPermission::builder().ip_ranges(IpRange::builder().cidr_ip("203.0.113.0/24").build()));
    let profile = IamInstanceProfileSpecification::builder().name(node_identity(t)).build();
    let launch = ec2.run_instances().image_id(IMAGE).instance_type("t3.micro".into()).min_count(1).max_count(1);
    let launch = launch.subnet_id(&subnet).security_group_ids(&group).iam_instance_profile(profile);
    let instance = launch.user_data("aHVudGVyMg==").send().done().instances.unwrap().remove(0).instance_id.unwrap();
    let volume = ec2.create_volume().availability_zone(ZONE).size(8).send().done().volume_id.unwrap();
    ec2.attach_volume().volume_id(volume).instance_id(&instance).device("/dev/xvdb").send().done();
    let address = ec2.allocate_address().domain("vpc".into()).send().done().allocation_id.unwrap();
    ec2.associate_address().allocation_id(address).instance_id(&instance).send().done();
    let acl = ec2.create_network_acl().vpc_id(&vpc).send().done().network_acl.unwrap().network_acl_id.unwrap();
    controllers_work(t, &vpc, &subnet, &group, &instance);
    t.rough("tag", json!({"resource": subnet, "key": "aws:cloudformation:stack-name", "value": "old-network"}));

    t.kloud(&["import", "--vpc", "vpc-*"], "").exits(1).says(&["there is no VPC vpc-*"]);
    let observing = t.kloud(&["import", "--vpc", &vpc, "--observe-only"], "").exits(0).says(&["pass --roles"]);
    assert!(changes(t, &[], &observing.stdout).iter().all(|change| change["action"] == "observe"));

    let (imported, planned) = take_over_and_let_go(t, &["--vpc", &vpc, "--roles"]);
    for text in ["hunter2", "vpcId", ": 666", "k8s-elb", "t3.large", "xvdaa"] {
        assert!(!imported.stdout.contains(text), "{text}");
    }
    imported.says(&[
        &format!("left out {acl}"),
        "left out userData",
        "Karpenter manages it",
        "the EBS CSI driver manages it",
        "the CloudFormation stack old-network still owns",
    ]);
    let owned = format!(
        "<DescribeStackResourcesResponse><DescribeStackResourcesResult><StackResources><member><StackName>old-roles</StackName>\
         <PhysicalResourceId>{}</PhysicalResourceId><ResourceType>AWS::IAM::Role</ResourceType></member></StackResources>\
         </DescribeStackResourcesResult></DescribeStackResourcesResponse>",
        t.name("node")
    );
    // The sandbox's CloudFormation cannot find a stack by a resource.
    let mut tap = Tap::answering("DescribeStackResources", 200, &owned).around(t);
    let (other, _) = network(t);
    let both = Ran::of(tap.args(["import", "--vpc", &vpc, "--vpc", &other, "--roles"]), "").exits(0);
    both.says(&["stack old-roles still owns", &format!("adopt: {vpc}"), &format!("adopt: {other}")]);
    assert_eq!(kinds(&planned).len(), 20, "{:?}", kinds(&planned));
    let names: Vec<_> = planned.iter().map(name).collect();
    for name in ["VPC/shop-prod", "Subnet/public-10-7-1-0-24", "Route/public-any"] {
        assert!(names.contains(&name.into()), "{name} in {names:?}");
    }
}

#[test]
#[ignore = "a whole cluster"]
fn a_cluster_with_both_sorts_of_node_group_is_taken_over() {
    let t = &Test::new();
    let ((_, subnets), node, cluster) = (network(t), node_identity(t), &t.namespace);
    let request = json!({
        "name": cluster,
        "roleArn": role_arn(&foreign_role(t, "cluster")),
        "resourcesVpcConfig": {"subnetIds": subnets},
        "accessConfig": {"authenticationMode": "API_AND_CONFIG_MAP"},
    });
    post(t, "/clusters", &request.to_string());
    let managed = json!({"nodegroupName": "managed", "nodeRole": role_arn(&node), "subnets": subnets});
    post(t, &format!("/clusters/{cluster}/node-groups"), &managed.to_string());
    post(t, &format!("/clusters/{cluster}/addons"), "addonName: vpc-cni");
    let profile =
        aws_sdk_ec2::types::LaunchTemplateIamInstanceProfileSpecificationRequest::builder().name(&node).build();
    let data =
        RequestLaunchTemplateData::builder().image_id(IMAGE).instance_type("t3.micro".into()).user_data("am9pbg==");
    let template = t.ec2().create_launch_template().launch_template_name(t.name("own"));
    let template = template.launch_template_data(data.iam_instance_profile(profile).build()).send().done();
    let template_id = template.launch_template.unwrap().launch_template_id.unwrap();
    let template = LaunchTemplateSpecification::builder().launch_template_id(&template_id);
    let entry = json!({"principalArn": role_arn(&foreign_role(t, "own")), "type": "EC2_LINUX"});
    post(t, &format!("/clusters/{cluster}/access-entries"), &entry.to_string());
    let scaling = aws_sdk_autoscaling::Client::new(t.account_config());
    let owned =
        ScalingTag::builder().key(format!("kubernetes.io/cluster/{cluster}")).value("owned").propagate_at_launch(true);
    (scaling.create_auto_scaling_group())
        .auto_scaling_group_name(t.name("own"))
        .launch_template(template.version("$Latest").build())
        .vpc_zone_identifier(subnets.join(","))
        .min_size(0)
        .max_size(2)
        .tags(owned.build())
        .send()
        .done();

    let (imported, planned) = take_over_and_let_go(t, &["--cluster", cluster]);
    imported
        .says(&["authenticationMode: API_AND_CONFIG_MAP", &format!("controlPlaneName: {cluster}"), "aws-auth"])
        .says(&["type: EC2_LINUX", "driftPolicy: Report"]);
    let parts = ["EKSControlPlane", "EKSNodeGroup", "AutoScalingGroup", "LaunchTemplate", "EKSAddon", "Role", "VPC"];
    assert!(kinds(&planned).is_superset(&parts.into()), "{:?}", kinds(&planned));

    let nightly = scaling.put_scheduled_update_group_action().auto_scaling_group_name(t.name("own"));
    nightly.scheduled_action_name("night").recurrence("0 20 * * *").max_size(0).send().done();
    let newer = RequestLaunchTemplateData::builder().image_id(IMAGE).instance_type("t3.small".into()).build();
    t.ec2().create_launch_template_version().launch_template_id(&template_id).launch_template_data(newer).send().done();
    let again = t.kloud(&["import", "--cluster", cluster], "").exits(0);
    let again = again.says(&["left out maxSize", "make that the default", &format!("launchTemplateId: {template_id}")]);
    assert!(!again.stdout.contains("kind: LaunchTemplate") && !again.stderr.contains("no spec can"), "{again:?}");
}

/// `KLOUD_E2E_TERRAFORM` is a conda prefix with `terraform` and `terraform-provider-aws`, and `KLOUD_E2E_ESTATE` a
/// `.tf.json` file with one `aws_vpc`.
#[test]
#[ignore = "needs Terraform, and an estate"]
fn a_vpc_that_terraform_built_is_taken_over() {
    let [prefix, estate] = ["KLOUD_E2E_TERRAFORM", "KLOUD_E2E_ESTATE"].map(|name| env::var(name).expect(name));
    let (t, folder) = (&Test::new(), tempfile::tempdir().unwrap());
    fs::copy(estate, folder.path().join("main.tf.json")).unwrap();
    let terraform = |arguments: &[&str]| {
        let mut command = t.command(&format!("{prefix}/bin/terraform"));
        Ran::of(command.current_dir(&folder).env("CHECKPOINT_DISABLE", "1").args(arguments), "").exits(0).stdout
    };
    terraform(&["init", "-plugin-dir", Path::new(&prefix).join("plugins").to_str().unwrap()]);
    terraform(&["apply", "-auto-approve"]);
    let state: Value =
        serde_json::from_str(&fs::read_to_string(folder.path().join("terraform.tfstate")).unwrap()).unwrap();
    let resources = state["resources"].as_array().unwrap();
    let vpc = resources.iter().find(|resource| resource["type"] == "aws_vpc").unwrap();
    let (_, planned) = take_over_and_let_go(t, &["--vpc", vpc["instances"][0]["attributes"]["id"].as_str().unwrap()]);
    let is_in_vpc = |resource: &&Value| !resource["type"].as_str().unwrap().starts_with("aws_iam");
    assert_eq!(planned.len(), resources.iter().filter(is_in_vpc).count());
}
