//! What eksctl's own tests expect of the same five. Each test names the files in its `pkg/cfn/builder` that say so.

use serde_json::{Value, json};

use super::{NODE_POLICIES, Stage, sorted};

const TWO_ZONES: &str = "availabilityZones: [us-west-2a, us-west-2b]";

fn tag_pairs(tags: &Value) -> Vec<String> {
    let text = |value: &Value| value.as_str().unwrap().to_owned();
    tags.as_array().unwrap().iter().map(|tag| format!("{}={}", text(&tag["key"]), text(&tag["value"]))).collect()
}

/// The policies of the role of a group with these `iam` fields, apart from the usual ones that it has and lacks.
fn policy_changes(list: &str, iam: &str) -> Vec<String> {
    let attached = Stage::settled(&format!("{list}: [{{name: a, iam: {{{iam}}}}}]")).attached("node/a/role");
    let added = attached.iter().filter(|one| !NODE_POLICIES.contains(&one.as_str())).map(|one| format!("+{one}"));
    let lacking = NODE_POLICIES.iter().filter(|usual| attached.iter().all(|one| one != *usual));
    added.chain(lacking.map(|one| format!("-{one}"))).collect()
}

/// `testdata/vpc_public.json`
#[test]
fn a_simple_network_in_four_zones() {
    let zones = ['a', 'b', 'c', 'd'].map(|letter| format!("us-west-2{letter}"));
    let stage = Stage::settled(&json!({"availabilityZones": zones}).to_string());
    assert_eq!(stage.lines("VPC", &["cidrBlock", "enableDnsHostnames"]), ["192.168.0.0/16 true"]);
    let subnets = (0..8).map(|block| format!("{} 192.168.{}.0/19 {}", zones[block % 4], block * 32, block < 4));
    assert_eq!(
        stage.lines("Subnet", &["availabilityZone", "cidrBlock", "mapPublicIpOnLaunch"]),
        sorted(subnets.collect())
    );
    let private = zones.iter().map(|zone| format!("subnet/private/{zone} table/private-{zone}"));
    let public = zones.iter().map(|zone| format!("subnet/public/{zone} table/public"));
    assert_eq!(
        stage.lines("RouteTableAssociation", &["subnetName", "routeTableName"]),
        private.chain(public).collect::<Vec<_>>()
    );
    assert_eq!(stage.lines("NATGateway", &["subnetName"]), ["subnet/public/us-west-2a"]);
    let kinds = ["InternetGateway", "InternetGatewayAttachment", "EIP", "RouteTable", "Route"];
    assert_eq!(kinds.map(|kind| stage.specs(kind).len()), [1, 1, 1, 5, 5]);
}

/// `testdata/nodegroup_access_entry/1.json`, `nodegroup_test.go`
#[test]
fn a_simple_self_managed_group() {
    let stage = Stage::settled("nodeGroups: [{name: a}]");
    let group = stage.specs("AutoScalingGroup")[0];
    assert_eq!(stage.lines("AutoScalingGroup", &["minSize", "desiredCapacity", "maxSize"]), ["2 2"]);
    assert_eq!(tag_pairs(&group["tags"]), ["Name=shop-a-Node", "kubernetes.io/cluster/shop=owned"]);
    assert!(stage.lines("EKSAccessEntry", &["roleName", "type"]).contains(&"node/a/role EC2_LINUX".into()));
    let trust = json!({"Effect": "Allow", "Action": ["sts:AssumeRole"], "Principal": {"Service": "ec2.amazonaws.com"}});
    assert_eq!(stage.documents("node/a/role"), (trust, Vec::new()));
    assert_eq!(stage.lines("AddRoleToInstanceProfile", &["iamRoleName"]), ["node/a/role"]);
    let groups = stage.specs("LaunchTemplate")[0]["ec2SecurityGroupNames"].as_array().unwrap();
    assert_eq!(groups.iter().map(|name| stage.role_of(name)).collect::<Vec<_>>(), ["net/sg/nodes", "node/a/sg"]);
    let own = tag_pairs(&stage.scene.child("node/a/sg").unwrap().spec["tags"]);
    assert!(own.contains(&"kubernetes.io/cluster/shop=owned".into()));

    let sizes = |given| {
        Stage::settled(&format!("nodeGroups: [{{name: a, {given}}}]"))
            .lines("AutoScalingGroup", &["minSize", "maxSize"])
    };
    assert_eq!([sizes("desiredCapacity: 5"), sizes("minSize: 3")], [["5 5"], ["3 3"]]);
    let changes = |iam| policy_changes("nodeGroups", iam);
    assert_eq!(changes("withAddonPolicies: {cloudWatch: true}"), ["+CloudWatchAgentServerPolicy"]);
    assert_eq!(changes("withAddonPolicies: {ebs: true}"), ["+AmazonEBSCSIDriverPolicy"]);
    assert_eq!(
        changes("attachPolicyARNs: ['arn:aws:iam::aws:policy/Own']"),
        ["+Own", "-AmazonEKSWorkerNodePolicy", "-AmazonEKS_CNI_Policy", "-AmazonSSMManagedInstanceCore"]
    );
    // A difference: eksctl takes AmazonEC2ContainerRegistryPullOnly away.
    assert_eq!(changes("withAddonPolicies: {imageBuilder: true}"), ["+AmazonEC2ContainerRegistryPowerUser"]);
}

/// `vpc_ipv4_test.go`
#[test]
fn each_mode_of_nat() {
    let made = |mode: &str| {
        let stage = Stage::settled(&format!("{{{TWO_ZONES}, vpc: {{nat: {{gateway: {mode}}}}}}}"));
        let mut routes = stage.routes();
        assert_eq!(routes.pop().unwrap(), "table/public 0.0.0.0/0 gateway");
        assert_eq!((stage.specs("RouteTable").len(), stage.specs("RouteTableAssociation").len()), (3, 4));
        (stage.specs("EIP").len(), routes)
    };
    let routes = |second: char| {
        [('a', 'a'), ('b', second)]
            .map(|(from, to)| format!("table/private-us-west-2{from} 0.0.0.0/0 nat/us-west-2{to}"))
    };
    assert_eq!(made("HighlyAvailable"), (2, routes('b').into()));
    assert_eq!(made("Single"), (1, routes('a').into()));
    assert_eq!(made("Disable"), (0, Vec::new()));
}

/// `iam_test.go`
#[test]
fn a_service_accounts_role() {
    let settled = |fields: &str| {
        Stage::settled(&format!("iam: {{withOIDC: true, serviceAccounts: [{{metadata: {{name: a}}, {fields}}}]}}"))
    };
    let role = "account/default/a/role";
    let own =
        "attachPolicyARNs: ['arn:aws:iam::aws:policy/One', 'arn:aws:iam::aws:policy/Two'], subjectPattern: 'app-*',
        attachPolicy: {Version: '2012-10-17', Statement: [{Effect: Allow, Action: ['s3:Get*'], Resource: '*'}]}";
    let stage = settled(&own.replace('\n', " "));
    let (trust, actions) = stage.documents(role);
    assert_eq!((stage.attached(role), actions), (vec!["One".into(), "Two".into()], vec!["s3:Get*".into()]));
    let conditions = json!({
        "StringEquals": {"issuer.example.com/id/1:aud": "sts.amazonaws.com"},
        "StringLike": {"issuer.example.com/id/1:sub": "system:serviceaccount:default:app-*"},
    });
    assert_eq!(trust["Condition"], conditions);

    let stage =
        settled("wellKnownPolicies: {imageBuilder: true, ebsCSIController: true, awsLoadBalancerController: true}");
    assert_eq!(stage.attached(role), ["AmazonEBSCSIDriverPolicy", "AmazonEC2ContainerRegistryPowerUser"]);
    let policy = &stage.scene.child(role).unwrap().spec["inlinePolicies"]["AWSLoadBalancerController"];
    let policy: Value = serde_json::from_str(policy.as_str().unwrap()).unwrap();
    let limits = |statement: &Value| {
        let tests = statement["Condition"].as_object().into_iter().flatten();
        let keys =
            tests.flat_map(|(_, test)| test.as_object().unwrap().keys()).map(|key| key.split('/').next().unwrap());
        let resources = statement["Resource"].as_array().unwrap().iter().filter(|one| *one != "*").count();
        let actions = statement["Action"].as_array().unwrap().len();
        format!("{actions} on {resources} if {}", sorted(keys.map(str::to_owned).collect()).join(" "))
    };
    // How many actions, on how many named resources, under which keys: eksctl's 16 statements, like ones added up.
    let expected = [
        "1 on 0 if iam:AWSServiceName",
        "1 on 1 if aws:RequestTag ec2:CreateAction",
        "1 on 3 if aws:RequestTag elasticloadbalancing:CreateAction",
        "12 on 0 if aws:ResourceTag",
        "2 on 0 if aws:RequestTag",
        "2 on 1 if ",
        "2 on 1 if aws:RequestTag aws:ResourceTag",
        "2 on 3 if aws:RequestTag aws:ResourceTag",
        "2 on 4 if ",
        "59 on 0 if ",
    ];
    assert_eq!(sorted(policy["Statement"].as_array().unwrap().iter().map(limits).collect()), expected);
}

/// `testdata/launch_template/{standard,ssh_enabled}.json`, `managed_nodegroup_test.go`
#[test]
fn a_managed_group_and_its_template() {
    let stage = Stage::settled("managedNodeGroups: [{name: a, instanceType: m5.xlarge, ssh: {publicKeyName: k}}]");
    let (group, template) = (stage.specs("EKSNodeGroup")[0], stage.specs("LaunchTemplate")[0]);
    assert_eq!(
        (&group["instanceTypes"], &group["nodegroupName"], &template["instanceType"], &template["keyName"]),
        (&json!(["m5.xlarge"]), &json!("a"), &Value::Null, &json!("k"))
    );
    assert_eq!(group["labels"], json!({"alpha.eksctl.io/cluster-name": "shop", "alpha.eksctl.io/nodegroup-name": "a"}));
    let disk = json!({"volumeSize": 80, "volumeType": "gp3", "iops": 3000, "throughput": 125});
    assert_eq!(template["blockDeviceMappings"], json!([{"deviceName": "/dev/xvda", "ebs": disk}]));
    assert_eq!(template["metadataOptions"], json!({"httpTokens": "required", "httpPutResponseHopLimit": 2}));
    assert_eq!(
        (stage.role_of(&template["ec2SecurityGroupNames"][0]), &template["securityGroupIds"]),
        ("node/a/sg", &json!(["sg-0c"]))
    );
    // A difference: eksctl adds the group's name and type.
    let tagged = |kind| json!({"resourceType": kind, "tags": [{"key": "Name", "value": "shop-a-Node"}]});
    assert_eq!(template["tagSpecifications"], json!(["instance", "volume", "network-interface"].map(tagged)));

    let changes = |iam| policy_changes("managedNodeGroups", iam);
    assert_eq!(changes("withAddonPolicies: {autoScaler: true}"), [""; 0]);
    assert_eq!(changes("withAddonPolicies: {imageBuilder: true}"), ["+AmazonEC2ContainerRegistryPowerUser"]);
    let given = "attachPolicyARNs: ['arn:aws:iam::aws:policy/CloudWatchAgentServerPolicy'], withAddonPolicies: {cloudWatch: true}";
    let only_that =
        ["+CloudWatchAgentServerPolicy".to_owned()].into_iter().chain(NODE_POLICIES.map(|one| format!("-{one}")));
    assert_eq!(changes(given), only_that.collect::<Vec<_>>());
}

/// `vpc_ipv6_test.go`, `nodegroup_test.go`
#[test]
fn an_ipv6_network() {
    let mut stage = Stage::settled(&format!("{{{TWO_ZONES}, kubernetesNetworkConfig: {{ipFamily: IPv6}}}}"));
    assert_eq!(stage.lines("VPCCidrBlock", &["amazonProvidedIpv6CidrBlock"]), ["true"]);
    let subnets = [
        "0 us-west-2a 192.168.0.0/19 true",
        "1 us-west-2b 192.168.32.0/19 true",
        "2 us-west-2a 192.168.64.0/19 false",
        "3 us-west-2b 192.168.96.0/19 false",
    ];
    assert_eq!(
        stage.lines("Subnet", &["ipv6CidrBlockIndex", "availabilityZone", "cidrBlock", "mapPublicIpOnLaunch"]),
        subnets
    );
    let ways_out = ["InternetGateway", "EgressOnlyInternetGateway", "NATGateway", "EIP", "Route"];
    assert_eq!(ways_out.map(|kind| stage.specs(kind).len()), [1, 1, 1, 1, 6]);
    stage.edit("nodeGroups: [{name: a}]");
    assert!(stage.refusal().contains("only managed groups"));

    let private = "kubernetesNetworkConfig: {ipFamily: IPv6}, privateCluster: {enabled: true}";
    let stage = Stage::settled(&format!("{{{TWO_ZONES}, {private}}}"));
    assert_eq!(ways_out.map(|kind| stage.specs(kind).len()), [0; 5]);
    assert_eq!(stage.lines("Subnet", &["mapPublicIpOnLaunch"]), ["false"; 2]);
}
