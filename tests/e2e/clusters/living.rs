//! Clusters in the sandbox, checked in the account.

use kloudformation_lambda::registry;
use serde_json::{Value, json};

use super::stage::convert;
use crate::{
    eks::account::{accepted, cluster, get, post, script},
    harness::{Blocking, Object, Test, eventually},
};

pub const SHOP: &str = "ClusterConfig/shop";
/// The smallest network that a cluster takes.
pub const SMALL: &str = "availabilityZones: [us-west-2a, us-west-2b], vpc: {nat: {gateway: Disable}}";

pub fn group_names(t: &Test) -> Vec<String> {
    let names = get(t, &format!("/clusters/{}/node-groups", t.namespace));
    serde_json::from_value(names.unwrap()).unwrap()
}

/// The namespace's objects that are no ClusterConfig.
pub fn children(t: &Test) -> Vec<Object> {
    // A test lists only the kinds that it has named.
    for kind in &*registry::KINDS {
        t.api((kind.shape)().kind);
    }
    t.objects().into_iter().filter(|object| !object.name.starts_with("ClusterConfig/")).collect()
}

fn group(t: &Test, name: &str) -> Value {
    get(t, &format!("/clusters/{}/node-groups/{name}", t.namespace)).unwrap()
}

fn enabled_logs(t: &Test) -> Vec<Value> {
    let setups = cluster(t)["logging"]["clusterLogging"].as_array().unwrap().clone();
    setups
        .iter()
        .filter(|setup| setup["enabled"] == true)
        .flat_map(|setup| setup["types"].as_array().unwrap().clone())
        .collect()
}

pub fn edit(t: &Test, fields: &str) -> Object {
    t.patch(SHOP, fields);
    t.ready(SHOP)
}

pub fn remove_without_remains(t: &Test, object: &str) {
    let vpc = t.get(object).status.outputs["vpcId"].clone();
    t.remove(&[object]);
    assert_eq!(get(t, &format!("/clusters/{}", t.namespace)), None);
    assert!(t.ec2().describe_vpcs().send().done().vpcs().iter().all(|one| one.vpc_id() != Some(&vpc)));
    assert!(
        t.iam()
            .list_roles()
            .max_items(1000)
            .send()
            .done()
            .roles()
            .iter()
            .all(|role| !role.role_name.contains(&t.namespace))
    );
}

#[test]
#[ignore = "takes a minute"]
fn a_cluster_follows_its_edits() {
    let t = Test::new();
    let sized = |most: u32, more: &str| {
        format!("managedNodeGroups: [{{name: a, minSize: 1, desiredCapacity: 2, maxSize: {most}, {more}}}]")
    };
    let addons = "addonsConfig: {disableDefaultAddons: true}, addons: [{name: coredns}]";
    t.create(&format!("{SHOP}: {{metadata: {{name: ${{ns}}, version: '1.32'}}, {SMALL}, {addons}, {}}}", sized(8, "")));
    assert_eq!(t.secret("shop-connection").unwrap()["apiserver-endpoint"], cluster(&t)["endpoint"]);

    // A second object with the same name makes nothing.
    t.apply("ClusterConfig/twin: {metadata: {name: ${ns}}}");
    t.reason("ClusterConfig/twin", "NameTaken");
    assert_eq!(accepted(&t, "CreateVpc").len(), 1);
    t.remove(&["ClusterConfig/twin"]);

    // An autoscaler's size stands. Logging and endpoint access change in one edit, though EKS takes one at a time.
    post(&t, &format!("/clusters/{}/node-groups/a/update-config", t.namespace), "scalingConfig: {desiredSize: 7}");
    script(&t, "pending_s: 1");
    let logs = "cloudWatch: {clusterLogging: {enableTypes: [api]}}, vpc: {clusterEndpoints: {privateAccess: true}}";
    edit(&t, &format!("{{{logs}, {}}}", sized(10, "labels: {tier: back}")));
    script(&t, "pending_s: 0");
    assert_eq!(group(&t, "a")["scalingConfig"], json!({"minSize": 1, "desiredSize": 7, "maxSize": 10}));
    assert_eq!(group(&t, "a")["labels"]["tier"], "back");
    assert_eq!(
        (enabled_logs(&t), &cluster(&t)["resourcesVpcConfig"]["endpointPrivateAccess"]),
        (vec![json!("api")], &json!(true))
    );
    assert_eq!(accepted(&t, "UpdateClusterConfig").len(), 2);
    edit(&t, "cloudWatch: {clusterLogging: {enableTypes: []}}");
    assert_eq!(enabled_logs(&t), [Value::Null; 0]);

    // Two minors, once the insights pass.
    script(&t, "failing_insights: [Deprecated APIs]");
    t.patch(SHOP, "metadata: {version: '1.34'}");
    t.reason(SHOP, "UpgradeBlocked").assert_says(&["stays at 1.32", "Deprecated APIs"]);
    script(&t, "failing_insights: []");
    let mut steps = t.writes_during(|| (t.reconcile(SHOP), t.ready(SHOP)));
    let order = ["UpdateClusterVersion", "UpdateAddon", "UpdateNodegroupVersion"];
    steps.retain(|action| order.contains(&action.as_str()));
    steps.dedup();
    assert_eq!(steps, [order, order].concat());
    assert_eq!((&cluster(&t)["version"], &group(&t, "a")["version"]), (&json!("1.34"), &json!("1.34")));
    assert!(t.try_patch(SHOP, "metadata: {version: '1.33'}").unwrap_err().contains("cannot be lower"));
    assert!(t.try_patch(SHOP, "metadata: {name: other}").unwrap_err().contains("no edit replaces a cluster"));

    // A replacement that fails leaves the old group. One that works takes over its size.
    script(&t, "failing_instance_types: [c5.large]");
    t.patch(SHOP, &sized(10, "instanceType: c5.large"));
    t.until(SHOP, "the new group to fail", |shop| shop.message().contains("CreateFailed"));
    assert_eq!((&group(&t, "a")["status"], &group(&t, "a")["instanceTypes"]), (&json!("ACTIVE"), &json!(["m5.large"])));
    edit(&t, &sized(10, "instanceType: m6i.large"));
    let [name] = &group_names(&t)[..] else { panic!("{:?}", group_names(&t)) };
    assert_eq!(
        (&group(&t, name)["instanceTypes"], &group(&t, name)["scalingConfig"]["desiredSize"]),
        (&json!(["m6i.large"]), &json!(7))
    );

    t.assert_no_writes(|| (t.sweep_kind("ClusterConfig"), t.reconcile(SHOP)));
    remove_without_remains(&t, SHOP);
}

#[test]
fn an_eks_cluster_has_its_network_gpu_nodes_and_secret() {
    let t = Test::new();
    let mut spec = convert(include_str!("../../../examples/cluster-crossplane.yaml")).remove(0)["spec"].clone();
    let (object, parameters) = (format!("EKSCluster/{}", t.namespace), &mut spec["parameters"]);
    (parameters["workload-type"], parameters["workers-size"], parameters["k8s-version"]) =
        (json!("gpu"), json!(1), json!("1.21"));
    t.apply(&format!("{object}: {spec}"));
    t.condition(&object, "Stalled").assert_says(&["spec.parameters.k8s-version", "it offers 1.30, "]);
    assert_eq!(t.writes().len(), 0);

    t.patch(&object, "parameters: {k8s-version: '1.34'}");
    let vpc =
        aws_sdk_ec2::types::Filter::builder().name("vpc-id").values(&t.ready(&object).status.outputs["vpcId"]).build();
    let subnets = t.ec2().describe_subnets().filters(vpc).send().done().subnets.unwrap();
    let described = |subnet: &aws_sdk_ec2::types::Subnet| {
        let tag = |key: &str| {
            subnet.tags().iter().find(|tag| tag.key() == Some(key)).and_then(|tag| tag.value()).unwrap_or("-")
        };
        let (is_public, is_used) = (
            subnet.map_public_ip_on_launch.unwrap(),
            group(&t, "workers")["subnets"].to_string().contains(subnet.subnet_id().unwrap()),
        );
        format!(
            "{} {is_public} {} {} {is_used}",
            tag("Name"),
            tag("kubernetes.io/role/elb"),
            tag("kubernetes.io/role/internal-elb")
        )
    };
    let mut lines: Vec<_> = subnets.iter().map(described).collect();
    lines.sort();
    let expected = [
        "shop-private-a false - 1 true",
        "shop-private-b false - 1 true",
        "shop-public-a true 1 - false",
        "shop-public-b true 1 - false",
    ];
    assert_eq!(lines, expected);
    assert_eq!(
        ["CreateNatGateway", "CreateRouteTable", "CreateRole"].map(|action| accepted(&t, action).len()),
        [2, 3, 2]
    );
    let workers = group(&t, "workers");
    assert_eq!(
        (&workers["instanceTypes"], &workers["amiType"]),
        (&json!(["g4dn.xlarge"]), &json!("AL2023_x86_64_NVIDIA"))
    );
    assert_eq!(workers["scalingConfig"], json!({"minSize": 1, "desiredSize": 1, "maxSize": 1}));

    let secret = eventually("the Secret", || t.secret("shop-kubeconfig"));
    assert!(
        secret.keys().eq(["apiserver-endpoint", "cluster-ca", "value"])
            && secret["cluster-ca"].starts_with("-----BEGIN CERTIFICATE")
    );
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, &secret["value"]).unwrap();
    let view = ["config", "view", "--kubeconfig", file.path().to_str().unwrap()];
    t.kubectl(&view, "").exits(0).says(&[cluster(&t)["endpoint"].as_str().unwrap(), "get-token"]);
    remove_without_remains(&t, &object);
}
