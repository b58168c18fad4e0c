//! What eksctl's source makes of each of the five.

use serde_json::json;

use super::{NODE_POLICIES, Stage, ZONES, sorted};

#[test]
fn a_simple_cluster() {
    let stage = Stage::settled("nodeGroups: [{name: a, instanceType: m5.large, desiredCapacity: 1}]");
    let subnets = [(0, 0, true), (1, 32, true), (2, 64, true), (0, 96, false), (1, 128, false), (2, 160, false)];
    let subnets = subnets.map(|(zone, third, is_public)| format!("{} 192.168.{third}.0/19 {is_public}", ZONES[zone]));
    assert_eq!(
        stage.lines("Subnet", &["availabilityZone", "cidrBlock", "mapPublicIpOnLaunch"]),
        sorted(subnets.into())
    );
    let tagged = |tag: &str| {
        stage
            .specs("Subnet")
            .iter()
            .map(|spec| spec["tags"][1] == json!({"key": tag, "value": "1"}))
            .collect::<Vec<_>>()
    };
    assert_eq!(tagged("kubernetes.io/role/elb"), [true, true, true, false, false, false]);
    assert_eq!(tagged("kubernetes.io/role/internal-elb"), [false, false, false, true, true, true]);
    let private = ZONES.map(|zone| format!("table/private-{zone} 0.0.0.0/0 nat/us-west-2a"));
    assert_eq!(stage.routes(), [&private[..], &["table/public 0.0.0.0/0 gateway".into()]].concat());
    assert_eq!(stage.attached("control-plane/role"), ["AmazonEKSClusterPolicy", "AmazonEKSVPCResourceController"]);
    assert_eq!(stage.documents("control-plane/role").0["Action"], json!(["sts:AssumeRole", "sts:TagSession"]));
    assert_eq!(stage.attached("node/a/role"), NODE_POLICIES);
    let rules = [
        "node/a/sg tcp 1025 65535 sg/control-plane",
        "node/a/sg tcp 443 443 sg/control-plane",
        "sg-0c -1 sg/nodes",
        "sg/control-plane tcp 443 443 node/a/sg",
        "sg/nodes -1 sg-0c",
        "sg/nodes -1 sg/nodes",
    ];
    assert_eq!(stage.rules(), rules);
    let template = stage.specs("LaunchTemplate")[0];
    let disk = json!({"volumeSize": 80, "volumeType": "gp3", "iops": 3000, "throughput": 125});
    assert_eq!(template["blockDeviceMappings"], json!([{"deviceName": "/dev/xvda", "ebs": disk}]));
    assert_eq!(template["metadataOptions"], json!({"httpTokens": "required", "httpPutResponseHopLimit": 2}));
    assert_eq!(template["tagSpecifications"][0]["tags"][0], json!({"key": "Name", "value": "shop-a-Node"}));
    assert_eq!(stage.lines("AutoScalingGroup", &["minSize", "desiredCapacity", "maxSize"]), ["1 1 1"]);
    assert_eq!(stage.values("EKSAddon", "addonName"), ["vpc-cni", "kube-proxy", "coredns", "metrics-server"]);
}

#[test]
fn a_nat_gateway_in_each_zone() {
    let stage =
        Stage::settled("{vpc: {nat: {gateway: HighlyAvailable}}, nodeGroups: [{name: a, privateNetworking: true}]}");
    assert_eq!(stage.routes()[..3], ZONES.map(|zone| format!("table/private-{zone} 0.0.0.0/0 nat/{zone}")));
    assert_eq!(stage.lines("NATGateway", &["subnetName"]), ZONES.map(|zone| format!("subnet/public/{zone}")));
    let subnets = stage.specs("AutoScalingGroup")[0]["subnetNames"].as_array().unwrap();
    assert_eq!(
        subnets.iter().map(|name| stage.role_of(name)).collect::<Vec<_>>(),
        ZONES.map(|zone| format!("net/subnet/private/{zone}"))
    );
}

#[test]
fn roles_for_service_accounts() {
    let known = [
        "awsLoadBalancerController",
        "autoScaler",
        "certManager",
        "externalDNS",
        "efsCSIController",
        "ebsCSIController",
    ];
    let accounts =
        known.map(|name| json!({"metadata": {"name": name.to_lowercase()}, "wellKnownPolicies": {name: true}}));
    let stage = Stage::settled(
        &json!({"iam": {"withOIDC": true, "serviceAccounts": accounts}, "nodeGroups": [{"name": "a"}]}).to_string(),
    );
    let role = |name: &str| format!("account/default/{}/role", name.to_lowercase());
    assert_eq!(known.map(|name| stage.documents(&role(name)).1.len()), [80, 12, 4, 4, 5, 0]);
    assert_eq!(stage.attached(&role("ebsCSIController")), ["AmazonEBSCSIDriverPolicy"]);
    let trust = json!({
        "Effect": "Allow",
        "Action": ["sts:AssumeRoleWithWebIdentity"],
        "Principal": {"Federated": "arn:aws:iam::123456789012:oidc-provider/issuer.example.com/id/1"},
        "Condition": {"StringEquals": {
            "issuer.example.com/id/1:aud": "sts.amazonaws.com",
            "issuer.example.com/id/1:sub": "system:serviceaccount:default:autoscaler",
        }},
    });
    assert_eq!(stage.documents(&role("autoScaler")).0, trust);
    assert_eq!(stage.attached("addon/vpc-cni/role"), ["AmazonEKS_CNI_Policy"]);
    assert!(!stage.attached("node/a/role").contains(&"AmazonEKS_CNI_Policy".into()));
}

#[test]
fn managed_groups() {
    let open = "{name: a, volumeSize: 20, securityGroups: {attachIDs: [sg-01]}, ssh: {publicKeyName: k}, iam: {withAddonPolicies: {externalDNS: true}}}";
    let stage = Stage::settled(&format!(
        "managedNodeGroups: [{open}, {{name: b, privateNetworking: true, ssh: {{publicKeyName: k}}}}, {{name: c}}]"
    ));
    assert_eq!(
        stage.rules()[..3],
        ["node/a/sg tcp 22 22 0.0.0.0/0", "node/a/sg tcp 22 22 ::/0", "node/b/sg tcp 22 22 192.168.0.0/16"]
    );
    assert_eq!(
        stage.lines("LaunchTemplate", &["securityGroupIds", "imageId", "userData"]),
        ["", r#"["sg-01","sg-0c"]"#, r#"["sg-0c"]"#]
    );
    assert_eq!(
        stage.lines("EKSNodeGroup", &["amiType", "instanceTypes", "minSize", "maxSize"]),
        [r#"AL2023_x86_64_STANDARD ["m5.large"] 2 2"#; 3]
    );
    assert_eq!(stage.attached("node/a/role"), NODE_POLICIES);
    let actions = ["ChangeResourceRecordSets", "ListHostedZones", "ListResourceRecordSets", "ListTagsForResource"];
    assert_eq!(stage.documents("node/a/role").1, actions.map(|action| format!("route53:{action}")));
}

#[test]
fn an_ipv6_cluster() {
    let stage = Stage::settled(
        "{kubernetesNetworkConfig: {ipFamily: IPv6}, iam: {withOIDC: true}, managedNodeGroups: [{name: a}]}",
    );
    let subnets = stage.lines("Subnet", &["ipv6CidrBlockIndex", "cidrBlock", "assignIpv6AddressOnCreation"]);
    assert_eq!(subnets, [0, 1, 2, 3, 4, 5].map(|index| format!("{index} 192.168.{}.0/19 true", index * 32)));
    assert_eq!(
        stage.routes()[..2],
        ["table/private-us-west-2a 0.0.0.0/0 nat/us-west-2a", "table/private-us-west-2a ::/0 egress"]
    );
    assert_eq!(stage.routes()[6..], ["table/public 0.0.0.0/0 gateway", "table/public ::/0 gateway"]);
    let actions = stage.documents("addon/vpc-cni/role").1;
    assert_eq!(
        (actions.len(), &*actions[0], stage.attached("addon/vpc-cni/role").len()),
        (8, "ec2:AssignIpv6Addresses", 0)
    );
}
