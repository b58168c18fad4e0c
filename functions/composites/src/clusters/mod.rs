//! EKS clusters with all that they need. An EKSCluster is translated to a ClusterConfig, and both share one plan.

mod boot;
mod bootstrap;
mod check;
mod family;
mod lookup;
mod plan;
mod policies;
mod simple;
mod spec;
mod version;

pub use bootstrap::{Bootstrap, BootstrapAccount, BootstrapChart, BootstrapFlux};
use kloudformation_engine::{Cloud, prelude::*};
pub use lookup::{AddonOffer, Clients, Question};
use serde_json::{Value, json};
pub use simple::EksCluster;

/// Those of the control plane that both kinds show.
const OUTPUTS: [(&str, &str); 8] = [
    ("arn", "The cluster's ARN"),
    ("endpoint", "The address of its Kubernetes API"),
    ("certificateAuthority", "Its certificate authority, in base64"),
    ("oidcIssuer", "The issuer of its service accounts' tokens"),
    ("version", "The version that its control plane runs"),
    ("vpcId", "Its VPC"),
    ("clusterSecurityGroupId", "The security group that EKS made for it"),
    (PROTECTION, "Whether EKS refuses to delete it, and so the API server this object"),
];
const PROTECTION: &str = "deletionProtection";

/// Takes the version's path, and those of the fields that an edit could only honour with a new cluster.
fn shape(kind: &'static str, short_name: &'static str, version: &'static str, fixed: &[&'static str]) -> Shape {
    let bootstrap = json!({
        "description": "What kloud bootstrap does in the cluster.",
        "type": "object",
        "x-kubernetes-preserve-unknown-fields": true,
    });
    let shape = Shape { kind, short_name, service: "eks", ..Shape::default() }.status_field("bootstrap", bootstrap);
    let shape = OUTPUTS.into_iter().fold(shape, |shape, (name, meaning)| shape.output(name, meaning));
    // The API server cannot bound the cost of comparing optional values, so each is tested and then read plainly.
    let lacks = |path: &str| format!("!{}.hasValue()", path.replace('.', ".?"));
    let both = |path: &str| ["self", "oldSelf"].map(|side| format!("{side}.spec.{}", path.replace('-', "__dash__")));
    let running = "oldSelf.status.outputs.version";
    let shape = fixed.iter().copied().fold(shape, |shape, path| {
        let [new, old] = both(path);
        let rule = format!("{} || {} || {} || {new} == {old}", lacks(running), lacks(&new), lacks(&old));
        shape.check_edit(path, rule, "cannot change once created: no edit replaces a cluster or its network")
    });
    let [new, old] = both(version);
    // Compared as text, since the cost of parsing an output has no bound either.
    let is_high_enough = format!("size({new}) > size({running}) || {new} >= {running}");
    let rule =
        format!("{} || {} || (!({}) && {new} == {old}) || {is_high_enough}", lacks(running), lacks(&new), lacks(&old));
    lookup::with_actions(shape.check_edit(version, rule, "cannot be lower than the version that the cluster runs"))
}

pub struct ClusterConfig;

impl Composite for ClusterConfig {
    type Spec = spec::Spec;
    type Question = Question;
    type Client = Clients;

    fn shape() -> Shape {
        let fixed = ["metadata.name", "vpc.id", "iam.serviceRoleARN", "kubernetesNetworkConfig.serviceIPv4CIDR"];
        shape("ClusterConfig", "kclusterconfig", "metadata.version", &fixed)
    }

    fn check(spec: &Self::Spec) -> Result<(), Failure> {
        check::check(spec)
    }

    fn warnings(spec: &Self::Spec) -> Vec<String> {
        check::warnings(spec)
    }

    async fn answer(cloud: &Cloud<'_, Clients>, question: &Question) -> Result<Value, Failure> {
        lookup::answer(cloud, question).await
    }

    fn expand(spec: &Self::Spec, scene: &Scene) -> Result<Expansion, Stop> {
        plan::expand(spec, scene, None)
    }
}
