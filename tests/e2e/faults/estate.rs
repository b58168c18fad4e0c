//! An estate of cells that each use every basic kind.
//!
//! | Variable | Effect on the estate and storm tests |
//! |---|---|
//! | `KLOUD_E2E_ESTATE` | A file of objects, in order of their references, in place of the generated ones |
//! | `KLOUD_E2E_ACCOUNT` | The loopback URL of an empty account with the `/rough/` controls, in place of the sandbox's |

use std::{
    collections::{BTreeMap, BTreeSet},
    env, fs,
};

use kloudformation_lambda::registry;
use kloudformation_protocol::names::{API_VERSION, DEAD_LETTER_QUEUE};
use serde_json::{Value, json};

use crate::{
    harness::{IMAGE, Test, ZONE, yaml},
    iam_account::{allowing, trusting},
};

/// In order of reference. `CELL` is the cell's name, and `NET` the start of its addresses.
const CELL: &str = "
- VPC/CELL: {cidrBlock: NET.0.0/16, enableDnsHostnames: true, tags: [{key: Name, value: CELL}]}
- InternetGateway/CELL: {}
- InternetGatewayAttachment/CELL: {vpcName: CELL, internetGatewayName: CELL}
- Subnet/CELL-front: {vpcName: CELL, cidrBlock: NET.1.0/24, availabilityZone: ZONE}
- Subnet/CELL-back: {vpcName: CELL, cidrBlock: NET.2.0/24, availabilityZone: ZONE}
- RouteTable/CELL-front: {vpcName: CELL}
- RouteTable/CELL-back: {vpcName: CELL}
- RouteTableAssociation/CELL-front: {subnetName: CELL-front, routeTableName: CELL-front}
- RouteTableAssociation/CELL-back: {subnetName: CELL-back, routeTableName: CELL-back}
- EIP/CELL-out: {}
- NATGateway/CELL: {subnetName: CELL-front, eipAllocationName: CELL-out}
- Route/CELL-front: {routeTableName: CELL-front, destinationCidrBlock: 0.0.0.0/0, gatewayName: CELL}
- Route/CELL-back: {routeTableName: CELL-back, destinationCidrBlock: 0.0.0.0/0, natGatewayName: CELL}
- EC2SecurityGroup/CELL: {vpcName: CELL, description: The server}
- AuthorizeEC2SecurityGroupIngress/CELL:
    {ec2SecurityGroupName: CELL, ipProtocol: tcp, fromPort: 22, sourceCidrIp: 203.0.113.0/24}
- AuthorizeEC2SecurityGroupEgress/CELL:
    {ec2SecurityGroupName: CELL, ipProtocol: tcp, fromPort: 443, destinationCidrIp: 0.0.0.0/0}
- Role/CELL: {assumeRolePolicyDocument: 'TRUST'}
- IAMPolicy/CELL: {policyDocument: 'POLICY'}
- IAMAttachRolePolicy/CELL: {iamRoleName: CELL, iamPolicyName: CELL}
- IAMInstanceProfile/CELL: {}
- AddRoleToInstanceProfile/CELL: {iamInstanceProfileName: CELL, iamRoleName: CELL}
- EC2KeyPair/CELL: {}
- EC2Instance/CELL:
    imageId: IMAGE
    instanceType: t3.micro
    subnetName: CELL-front
    ec2KeyPair: CELL
    ec2SecurityGroupName: CELL
    iamInstanceProfileName: CELL
- EIP/CELL-in: {}
- EIPAssociation/CELL: {allocationName: CELL-in, ec2InstanceName: CELL}
- Volume/CELL: {availabilityZone: ZONE, size: 4}
- EC2VolumeAttachment/CELL: {volumeName: CELL, ec2InstanceName: CELL, devicePath: /dev/xvdf}
";

/// Composites, which an estate may have beside its cells.
pub const SET: &str = "
- MachineSet/set: {replicas: 2, template: {spec: {ami: {id: IMAGE}, instanceType: t3.micro}}}
";
pub const SWARM: &str = "
- DockerSwarm/swarm: {numManagers: 3, numWorkers: 2}
";

/// The kinds that the account's inventory counts, and its names for them.
const COUNTED: [(&str, &str); 14] = [
    ("VPC", "vpcs"),
    ("Subnet", "subnets"),
    ("InternetGateway", "internet_gateways"),
    ("RouteTable", "route_tables"),
    ("NATGateway", "nat_gateways"),
    ("EIP", "addresses"),
    ("EC2SecurityGroup", "security_groups"),
    ("EC2KeyPair", "key_pairs"),
    ("EC2Instance", "instances"),
    ("Machine", "instances"),
    ("Volume", "volumes"),
    ("Role", "roles"),
    ("IAMPolicy", "policies"),
    ("IAMInstanceProfile", "instance_profiles"),
];

#[derive(Default)]
pub struct Estate(Vec<Value>);

impl Estate {
    pub fn of(cells: usize) -> Self {
        let template = CELL
            .replace("ZONE", ZONE)
            .replace("TRUST", &trusting("ec2"))
            .replace("POLICY", &allowing("ec2:DescribeTags"));
        let cell = |index| template.replace("CELL", &format!("cell{index}")).replace("NET", &format!("10.{index}"));
        Self::default().with(&(0..cells).map(cell).collect::<String>())
    }

    /// Adds a list of `Kind/name: spec`.
    pub fn with(mut self, list: &str) -> Self {
        let whole = |entry: &Value| {
            let (object, spec) = entry.as_object().unwrap().iter().next().unwrap();
            let (kind, name) = object.split_once('/').unwrap();
            json!({"apiVersion": API_VERSION, "kind": kind, "metadata": {"name": name}, "spec": spec})
        };
        self.0.extend(yaml(&list.replace("IMAGE", IMAGE)).as_array().unwrap().iter().map(whole));
        self
    }

    pub fn given_or(cells: usize) -> Self {
        let read = |file| Self(serde_saphyr::from_multiple(&fs::read_to_string(file).unwrap()).unwrap());
        env::var("KLOUD_E2E_ESTATE").map_or_else(|_| Self::of(cells), read)
    }

    /// Each as `Kind/name`.
    pub fn objects(&self) -> Vec<String> {
        let text = |value: &Value| value.as_str().unwrap().to_owned();
        self.0.iter().map(|object| format!("{}/{}", text(&object["kind"]), text(&object["metadata"]["name"]))).collect()
    }

    /// Every object comes before what it refers to.
    pub fn backwards(&self) -> String {
        self.0.iter().rev().map(Value::to_string).collect::<Vec<_>>().join("\n---\n")
    }

    pub fn inventory(&self) -> BTreeMap<String, u32> {
        let mut counts = BTreeMap::new();
        for (_, name) in self.0.iter().filter_map(|object| COUNTED.iter().find(|(kind, _)| object["kind"] == *kind)) {
            *counts.entry((*name).to_owned()).or_default() += 1;
        }
        counts
    }

    /// The inventory leaves out routes, rules and other links, so `kloud drift` reads those. Children count too.
    #[track_caller]
    pub fn assert_is_all_in_account(&self, t: &Test) {
        let children = t.objects().into_iter().filter(|object| object.raw.metadata.owner_references.is_some());
        let children = children.map(|child| json!({"kind": child.name.split_once('/').unwrap().0}));
        let (all, mut found) = (Self(self.0.iter().cloned().chain(children).collect()), t.inventory());
        // Only the sandbox's own account counts them.
        found.remove("parameters");
        assert_eq!(found, all.inventory());
        let report = crate::cli_apply::json(&t.kloud(&["drift", "-n", &t.namespace, "-o", "json"], "").exits(0));
        assert_eq!((&report["checked"], &report["objects"]), (&json!(all.0.len()), &json!([])));
    }
}

pub fn sandbox(parameters: &[(&str, &str)]) -> Test {
    Test::private_with(|options| {
        options.parameters.extend(parameters.iter().map(|(name, value)| ((*name).into(), (*value).into())));
        options.aws_endpoint = env::var("KLOUD_E2E_ACCOUNT").ok();
    })
}

/// Weather that sets everything, since a given account keeps its last.
pub fn calm() -> Value {
    json!({"read_ms": 0, "write_ms": 0, "throttle": 0, "lag_s": 0, "pending_s": 0, "fail": 0, "lose": 0})
}

#[track_caller]
pub fn assert_no_dependency_violation(t: &Test) {
    let refused = &t.rough("calls", Value::Null)["refused"];
    assert!(refused.is_object() && refused["DependencyViolation"].is_null(), "{refused}");
}

#[test]
fn a_cell_uses_every_basic_kind() {
    let cell = Estate::of(1);
    let used: BTreeSet<_> = cell.0.iter().map(|object| object["kind"].as_str().unwrap()).collect();
    let basic = registry::KINDS.iter().take_while(|kind| kind.family != "machines");
    assert_eq!(used, basic.map(|kind| (kind.shape)().kind).collect());
}

#[test]
fn an_estate_applied_backwards_with_kubectl_gets_ready_and_goes_with_its_namespace() {
    let (t, estate) = (sandbox(&[]), Estate::given_or(2));
    t.rough("calls/reset", Value::Null);
    t.rough("set", calm());
    t.rough("set", json!({"read_ms": 100, "write_ms": 300, "throttle": 1}));
    t.kubectl(&["apply", "-f", "-"], &estate.backwards()).exits(0);
    let waited = t.kubectl(&["wait", "kloud", "--all", "--for=condition=Ready", "--timeout=3m"], "").exits(0);
    assert_eq!(waited.stdout.lines().count(), estate.objects().len());
    estate.assert_is_all_in_account(&t);

    t.kubectl(&["delete", "namespace", &t.namespace, "--timeout=3m"], "").exits(0);
    assert_eq!(t.inventory(), [].into());
    assert_no_dependency_violation(&t);
    assert_eq!(t.backlog(DEAD_LETTER_QUEUE), 0);
}
