//! What a running controller or a service of AWS makes and removes by itself. An object would undo its work. No I/O.

use kloudformation_engine::Observed;

use super::haul::{Fields, texts};

const BALANCER_CONTROLLER: &str = "the load balancer controller";
const CLOUD_CONTROLLER: &str = "Kubernetes' cloud controller";

/// `kubernetes.io/cluster/<name>` is not among them: eksctl puts that on what it makes.
const TAGS: [(&str, &str); 8] = [
    ("elbv2.k8s.aws/cluster", BALANCER_CONTROLLER),
    ("eks:eks-cluster-name", "EKS"),
    ("karpenter.sh/nodepool", "Karpenter"),
    ("ebs.csi.aws.com/cluster", "the EBS CSI driver"),
    ("aws:ec2:fleet-id", "an EC2 Fleet"),
    ("aws:ec2spot:fleet-request-id", "a Spot Fleet"),
    ("aws:elasticmapreduce:job-flow-id", "EMR"),
    ("GuardDutyManaged", "GuardDuty"),
];

/// A field, and how its value starts.
const NAMES: [(&str, &str, &str); 4] = [
    ("ec2SecurityGroupName", "k8s-elb-", CLOUD_CONTROLLER),
    ("ec2SecurityGroupName", "ElasticMapReduce-", "EMR"),
    ("ruleName", "elbv2.k8s.aws/", BALANCER_CONTROLLER),
    ("ruleName", "kubernetes.io/rule/nlb/", CLOUD_CONTROLLER),
];

pub fn by_tag(key: &str) -> Option<&'static str> {
    TAGS.iter().find(|(known, _)| *known == key).map(|(_, steward)| *steward)
}

pub fn of(found: &Observed<Fields>) -> Option<&'static str> {
    let named = NAMES.iter().find(|(field, start, _)| texts(found.spec.get(*field)).any(|it| it.starts_with(start)));
    found.tags.keys().find_map(|key| by_tag(key)).or(named.map(|(.., steward)| *steward))
}
