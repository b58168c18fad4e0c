//! A control plane's fields, and how EKS shows them.

use aws_sdk_eks::types::{Cluster, ClusterStatus, LogSetup, Logging};
use kloudformation_engine::prelude::*;

use crate::{api, versions};

pub const LOG_TYPES: [&str; 5] = ["api", "audit", "authenticator", "controllerManager", "scheduler"];
/// In the only order in which a cluster can pass through them.
pub const AUTHENTICATION_MODES: [&str; 3] = ["CONFIG_MAP", "API_AND_CONFIG_MAP", "API"];

/// The control plane of an EKS cluster. Nobody administers it until an EKSAccessEntry says who.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Spec {
    /// AWS name of the cluster.
    #[schemars(length(min = 1, max = 100), pattern(api::NAME))]
    pub(super) cluster_name: Option<String>,
    /// The version of Kubernetes, such as "1.34". A higher one is reached one minor at a time, and a lower one is
    /// refused. Without it, the cluster gets EKS's default and stays there.
    #[schemars(length(min = 3, max = 5), pattern(versions::PATTERN))]
    pub(super) version: Option<String>,
    /// Upgrade although upgrade insights fail or an add-on has no version for the next minor.
    pub(super) force_upgrade: Option<bool>,
    /// Kubernetes name of the Role that the control plane acts as.
    role_name: Option<String>,
    /// ARN of a role that is managed elsewhere.
    #[schemars(pattern(api::ROLE_ARN))]
    pub(super) role_arn: Option<String>,
    /// Kubernetes names of the IAMAttachRolePolicy objects of its roles, which are then made before it and removed after it.
    policy_attachment_names: Option<Vec<String>>,
    /// Kubernetes names of LogGroups to make before it and remove after it, lest EKS make /aws/eks/NAME/cluster itself.
    log_group_names: Option<Vec<String>>,
    /// Kubernetes names of the Subnets for its network interfaces, in at least two zones.
    subnet_names: Option<Vec<String>>,
    /// AWS IDs of subnets that are managed elsewhere.
    pub(super) subnet_ids: Option<Vec<String>>,
    /// Kubernetes names of EC2SecurityGroups for its network interfaces, beside the group that EKS makes.
    security_group_names: Option<Vec<String>>,
    /// AWS IDs of security groups that are managed elsewhere.
    pub(super) security_group_ids: Option<Vec<String>>,
    /// Whether the API server can be reached from the internet.
    pub(super) endpoint_public_access: Option<bool>,
    /// Whether the API server has addresses in the VPC.
    pub(super) endpoint_private_access: Option<bool>,
    /// The ranges that may reach the public endpoint. Without it, all.
    #[schemars(length(min = 1, max = 40))]
    pub(super) public_access_cidrs: Option<Vec<String>>,
    /// Who routes the control plane's own traffic, such as that to webhooks. It cannot go back to AWS_MANAGED.
    #[schemars(extend("enum" = ["AWS_MANAGED", "CUSTOMER_ROUTED", "CUSTOMER_ISOLATED"]))]
    pub(super) control_plane_egress_mode: Option<String>,
    /// The addresses that pods and services get.
    #[schemars(extend("enum" = ["ipv4", "ipv6"]))]
    pub(super) ip_family: Option<String>,
    /// The range of the services' addresses. Without it, EKS picks one.
    pub(super) service_ipv4_cidr: Option<String>,
    /// The logs that go to CloudWatch. An empty list turns all off.
    #[schemars(extend("items" = {"type": "string", "enum": LOG_TYPES}))]
    pub(super) log_types: Option<Vec<String>>,
    /// ARN of the KMS key for envelope encryption. It can be added later, but never changed or removed.
    #[schemars(pattern(r"^arn:[a-z-]+:kms:[!-~]+$"))]
    pub(super) encryption_key_arn: Option<String>,
    /// Where the cluster looks up IAM principals. It can only move towards API. CONFIG_MAP is for an adopted cluster.
    #[schemars(extend("enum" = AUTHENTICATION_MODES))]
    pub(super) authentication_mode: Option<String>,
    /// Whether EKS installs unmanaged copies of vpc-cni, kube-proxy and CoreDNS. It does, except in auto mode.
    pub(super) bootstrap_self_managed_addons: Option<bool>,
    /// Whether EKS runs nodes, load balancers and block storage itself.
    pub(super) auto_mode: Option<bool>,
    /// Auto mode's built-in node pools, which need a node role.
    #[schemars(extend("items" = {"type": "string", "enum": ["general-purpose", "system"]}))]
    pub(super) node_pools: Option<Vec<String>>,
    /// Kubernetes name of the Role of the built-in pools' nodes. It cannot change while they use it.
    node_role_name: Option<String>,
    /// ARN of a node role that is managed elsewhere.
    #[schemars(pattern(api::ROLE_ARN))]
    pub(super) node_role_arn: Option<String>,
    /// At the end of standard support, EKS upgrades the cluster (STANDARD) or charges more for it (EXTENDED).
    #[schemars(extend("enum" = ["STANDARD", "EXTENDED"]))]
    pub(super) support_type: Option<String>,
    /// Whether traffic can be shifted away from an impaired zone.
    pub(super) zonal_shift: Option<bool>,
    /// The control plane's capacity.
    #[schemars(extend("enum" = ["standard", "tier-xl", "tier-2xl", "tier-4xl", "tier-8xl"]))]
    pub(super) control_plane_tier: Option<String>,
    /// Whether EKS refuses to delete the cluster. Turn it off before you delete the object.
    pub(super) deletion_protection: Option<bool>,
}

pub fn canonical(mut spec: Spec) -> Result<Spec, Failure> {
    spec.cluster_name = api::without_dots(spec.cluster_name);
    for range in spec.public_access_cidrs.iter_mut().flatten() {
        *range = network("publicAccessCidrs", range)?;
    }
    spec.service_ipv4_cidr = spec.service_ipv4_cidr.map(|range| network("serviceIpv4Cidr", &range)).transpose()?;
    if spec.endpoint_public_access == Some(false) {
        spec.public_access_cidrs = None;
    }
    if spec.auto_mode == Some(false) {
        (spec.node_pools, spec.node_role_arn) = (None, None);
    }
    let Spec { subnet_ids, security_group_ids, public_access_cidrs, log_types, node_pools, .. } = &mut spec;
    for list in [subnet_ids, security_group_ids, public_access_cidrs, log_types, node_pools] {
        api::as_set(list.as_mut());
    }
    Ok(spec)
}

fn network(field: &str, range: &str) -> Result<String, Failure> {
    let refusal = |_| Failure::new(Class::Permanent, format!("{range:?} is not a CIDR range")).on(field);
    Ok(range.parse::<ipnet::IpNet>().map_err(refusal)?.trunc().to_string())
}

pub fn observe(cluster: Cluster, lookup: &Lookup<Spec>) -> Observed<Spec> {
    let issues = api::issues!(cluster);
    let (vpc, network) = (cluster.resources_vpc_config(), cluster.kubernetes_network_config());
    let compute = cluster.compute_config();
    let setups = cluster.logging.iter().flat_map(Logging::cluster_logging);
    let logs = setups.filter(|setup| setup.enabled == Some(true)).flat_map(LogSetup::types);
    let ip_family = network.and_then(|network| network.ip_family()).map_or("ipv4", |family| family.as_str());
    let egress = vpc.and_then(|vpc| vpc.control_plane_egress_mode()).map_or("AWS_MANAGED", |mode| mode.as_str());
    let mode = cluster.access_config().and_then(|access| access.authentication_mode());
    let tier = cluster.control_plane_scaling_config().and_then(|scaling| scaling.tier());
    let spec = Spec {
        cluster_name: cluster.name.clone(),
        version: cluster.version.clone(),
        role_arn: cluster.role_arn.clone(),
        subnet_ids: vpc.map(|vpc| vpc.subnet_ids().to_vec()),
        security_group_ids: vpc.map(|vpc| vpc.security_group_ids().to_vec()),
        endpoint_public_access: vpc.map(|vpc| vpc.endpoint_public_access),
        endpoint_private_access: vpc.map(|vpc| vpc.endpoint_private_access),
        public_access_cidrs: vpc.map(|vpc| vpc.public_access_cidrs().to_vec()),
        control_plane_egress_mode: Some(egress.into()),
        ip_family: Some(ip_family.into()),
        service_ipv4_cidr: network.and_then(|network| api::filled(network.service_ipv4_cidr.clone())),
        log_types: Some(logs.map(ToString::to_string).collect()),
        encryption_key_arn: cluster.encryption_config().iter().find_map(|one| one.provider()?.key_arn.clone()),
        authentication_mode: Some(mode.map_or("CONFIG_MAP", |mode| mode.as_str()).into()),
        bootstrap_self_managed_addons: lookup.spec.bootstrap_self_managed_addons,
        auto_mode: Some(compute.is_some_and(|compute| compute.enabled == Some(true))),
        node_pools: compute.map(|compute| compute.node_pools().to_vec()),
        node_role_arn: compute.and_then(|compute| api::filled(compute.node_role_arn.clone())),
        support_type: cluster.upgrade_policy().and_then(|policy| policy.support_type()).map(ToString::to_string),
        zonal_shift: Some(cluster.zonal_shift_config().is_some_and(|shift| shift.enabled == Some(true))),
        control_plane_tier: Some(tier.map_or("standard", |tier| tier.as_str()).into()),
        deletion_protection: Some(cluster.deletion_protection == Some(true)),
        ..Spec::default()
    };
    let observed = Observed::new(&lookup.id, spec)
        .state(api::state(cluster.status().map(ClusterStatus::as_str), &issues))
        .output("arn", cluster.arn())
        .output("endpoint", cluster.endpoint())
        .output("certificateAuthority", cluster.certificate_authority().and_then(|authority| authority.data()))
        .output("oidcIssuer", cluster.identity().and_then(|identity| identity.oidc()?.issuer()))
        .output("clusterSecurityGroupId", vpc.and_then(|vpc| vpc.cluster_security_group_id()))
        .output("vpcId", vpc.and_then(|vpc| vpc.vpc_id()))
        .output("version", cluster.version())
        .output("platformVersion", cluster.platform_version())
        .output("serviceCidr", network.and_then(|one| one.service_ipv6_cidr().or(one.service_ipv4_cidr())))
        .output("ipFamily", Some(ip_family))
        .output("deletionProtection", Some((cluster.deletion_protection == Some(true)).to_string()))
        .output(api::HEALTH, Some(issues));
    observed.tags(api::ordered(cluster.tags))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn ranges_lose_their_host_bits_and_count_only_on_a_public_endpoint() {
        let ranges = |spec| canonical(serde_json::from_value(spec).unwrap()).map(|spec| spec.public_access_cidrs);
        let given = json!(["192.0.2.9/24", "10.0.0.0/8", "192.0.2.0/24"]);
        assert_eq!(ranges(json!({"publicAccessCidrs": given})).unwrap().unwrap(), ["10.0.0.0/8", "192.0.2.0/24"]);
        assert_eq!(ranges(json!({"publicAccessCidrs": given, "endpointPublicAccess": false})), Ok(None));
        assert!(
            ranges(json!({"publicAccessCidrs": ["office"]})).unwrap_err().to_string().contains("publicAccessCidrs")
        );
    }
}
