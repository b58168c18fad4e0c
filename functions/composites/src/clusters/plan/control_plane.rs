//! The control plane, its role and logs, and how to connect to it.

use std::collections::BTreeSet;

use base64::{Engine, prelude::BASE64_STANDARD};
use kloudformation_engine::{
    ChildState, Stop,
    marks::{self, Owner},
};
use kloudformation_protocol::Key;
use serde_json::{Value, json};

use super::{
    CONTROL_PLANE, Link, Plan, any, ids, merged, names,
    network::{Network, links},
    roles::{PASSABLE_PATH, Role},
    security::Guards,
};
use crate::clusters::{
    check::{self, Checked, LOG_TYPES, refuse},
    lookup::{FoundCluster, Question},
    policies::trust_in,
    version::Minor,
};

const LOGS: &str = "logs";
const AUTO_MODE_POLICIES: [&str; 4] = [
    "AmazonEKSComputePolicy",
    "AmazonEKSBlockStoragePolicy",
    "AmazonEKSLoadBalancingPolicy",
    "AmazonEKSNetworkingPolicy",
];

impl Plan<'_> {
    pub(super) fn namesake(&self) -> Result<Option<FoundCluster>, Stop> {
        self.scene.live("name", &Question::Cluster(self.name.into()))
    }

    /// Asked until the control plane has been rendered under this name. From then on, its own kind tells.
    pub(super) fn name_is_taken(&mut self) -> Result<bool, Stop> {
        let (scene, name) = (self.scene, self.name);
        refuse(
            name.contains('.') || name.len() > 100,
            "metadata.name",
            "a cluster's name has no dot and at most 100 characters",
        )?;
        if self.cluster().is_some() || scene.child(CONTROL_PLANE).is_some_and(|child| child.spec["clusterName"] == name)
        {
            return Ok(false);
        }
        let found = self.namesake()?;
        let ours = Key::new("EKSControlPlane", &scene.key.namespace, scene.name(CONTROL_PLANE));
        let is_taken = found.is_some_and(|found| {
            !matches!(marks::owner(&scene.stack.name, &ours, name, &found.tags), Owner::Us { .. })
        });
        if is_taken {
            let message =
                format!("{} already has an EKS cluster named {name}, so nothing is created", scene.place.region);
            self.out.stalled("NameTaken", message);
            self.out.incomplete();
        }
        Ok(is_taken)
    }

    /// Refuses an edit that would need a child to be replaced. Takes its fields, each with the spec's that sets it.
    pub(super) fn unchanged(&self, role: &str, fields: &[(&str, &str)]) -> Checked {
        let existing = self.scene.child(role).filter(|child| child.id.is_some());
        let Some((before, now)) = existing.zip(self.rendered(role)) else { return Ok(()) };
        fields.iter().try_for_each(|(own, field)| {
            refuse(
                before.spec[own] != now.spec[own],
                field,
                "cannot change once created: no edit replaces a cluster or its network",
            )
        })
    }

    pub(super) fn control_plane(&mut self, network: &Network, guards: &Guards, version: Minor) -> Checked {
        let (spec, role, subnets) = (self.spec, self.service_role(), self.control_plane_subnets(network)?);
        let (is_public, is_private) = spec.vpc.cluster_endpoints.access(spec.private_cluster.enabled);
        let fields = json!({
            "clusterName": self.name,
            "version": version,
            "forceUpgrade": spec.metadata.force_update_version.then_some(true),
            "roleName": role.name(),
            "roleArn": role.id(),
            "policyAttachmentNames": self.attachments(&role),
            "subnetNames": names(&subnets),
            "subnetIds": ids(&subnets),
            "securityGroupNames": names(&guards.control_plane),
            "securityGroupIds": ids(&guards.control_plane),
            "endpointPublicAccess": is_public,
            "endpointPrivateAccess": is_private,
            "publicAccessCidrs": any(spec.vpc.public_access_cidrs.iter().filter(|_| is_public)),
            "ipFamily": if spec.is_ipv6() { "ipv6" } else { "ipv4" },
            "serviceIpv4Cidr": spec.kubernetes_network_config.service_ipv4_cidr,
            "encryptionKeyArn": spec.secrets_encryption.key_arn,
            "authenticationMode": spec.access_config.authentication_mode.as_deref().unwrap_or("API_AND_CONFIG_MAP"),
            "bootstrapSelfManagedAddons": false,
            "supportType": spec.upgrade_policy.support_type,
            "zonalShift": spec.zonal_shift_config.enabled,
            "controlPlaneTier": spec.control_plane_scaling_config.tier,
            "deletionProtection": spec.deletion_protection,
        });
        let fields = merged(merged(fields, self.logs()), self.auto_mode());
        self.add("EKSControlPlane", CONTROL_PLANE, fields);
        let fixed = [
            ("clusterName", "metadata.name"),
            ("roleArn", "iam.serviceRoleARN"),
            ("ipFamily", "kubernetesNetworkConfig.ipFamily"),
            ("serviceIpv4Cidr", "kubernetesNetworkConfig.serviceIPv4CIDR"),
        ];
        self.unchanged(CONTROL_PLANE, &fixed)
    }

    fn service_role(&mut self) -> Link {
        let (iam, is_auto) = (&self.spec.iam, self.spec.auto_mode_config.enabled);
        Link::given_or(iam.service_role_arn.as_deref(), || {
            let permissions = (self.permissions().managed(&["AmazonEKSClusterPolicy"]))
                .with_if(iam.vpc_resource_controller_policy != Some(false), |all| {
                    all.managed(&["AmazonEKSVPCResourceController"])
                })
                .with_if(is_auto, |all| all.managed(&AUTO_MODE_POLICIES));
            let role =
                Role { boundary: iam.service_role_permissions_boundary.as_deref(), permissions, ..Role::default() };
            self.role(CONTROL_PLANE, trust_in("eks.amazonaws.com", &["sts:AssumeRole", "sts:TagSession"]), &role)
        })
    }

    fn control_plane_subnets(&mut self, network: &Network) -> Result<Vec<Link>, kloudformation_engine::Failure> {
        let vpc = &self.spec.vpc;
        if !vpc.control_plane_subnet_ids.is_empty() {
            return Ok(vpc.control_plane_subnet_ids.iter().cloned().map(Link::Aws).collect());
        }
        // Auto Mode's built-in pools launch their nodes in the control plane's subnets.
        let is_auto = self.spec.auto_mode_config.enabled && network.side(false).next().is_some();
        let takes_public = !vpc.control_plane_on_private_subnets && !is_auto;
        let mut subnets: Vec<_> = network.subnets.iter().filter(|subnet| takes_public || !subnet.is_public).collect();
        let zones: BTreeSet<_> = subnets.iter().map(|subnet| subnet.zone.clone()).collect();
        refuse(zones.len() < 2, "vpc.subnets", "the control plane needs subnets in two zones or more")?;
        if self.cluster().is_none() || self.memory.control_plane_zones.is_empty() {
            self.memory.control_plane_zones.clone_from(&zones);
        }
        let held = &self.memory.control_plane_zones;
        if let Some(zone) = held.difference(&zones).next() {
            return Err(check::wrong("availabilityZones", format!("EKS cannot take the control plane out of {zone}")));
        }
        subnets.retain(|subnet| held.contains(&subnet.zone));
        Ok(links(subnets))
    }

    /// The log group comes first, or EKS would make one that is not ours. Turning logs off does not delete them.
    fn logs(&mut self) -> Value {
        let logging = &self.spec.cloud_watch.cluster_logging;
        let is_on =
            |name: &&str| logging.enable_types.iter().any(|given| [*name, "all", "*"].contains(&given.as_str()));
        let types: Vec<_> = LOG_TYPES.into_iter().filter(is_on).collect();
        let exists = self.scene.child(LOGS).is_some_and(|group| group.id.is_some());
        let group = (exists || !types.is_empty() || logging.log_retention_in_days.is_some()).then(|| {
            let name = format!("/aws/eks/{}/cluster", self.name);
            self.add("LogGroup", LOGS, json!({"logGroupName": name, "retentionInDays": logging.log_retention_in_days}))
        });
        json!({"logTypes": types, "logGroupNames": names(group.as_slice())})
    }

    fn auto_mode(&mut self) -> Value {
        let auto = &self.spec.auto_mode_config;
        if !auto.enabled {
            return json!({"autoMode": false});
        }
        let pools = auto.node_pools.clone().unwrap_or_else(|| vec!["general-purpose".into(), "system".into()]);
        let role = (!pools.is_empty()).then(|| {
            Link::given_or(auto.node_role_arn.as_deref(), || {
                let has_public_registry = self.scene.stack.partition == "aws";
                let permissions = (self.permissions())
                    .managed(&["AmazonEKSWorkerNodeMinimalPolicy", "AmazonEC2ContainerRegistryPullOnly"])
                    .with_if(has_public_registry, |all| all.managed(&["AmazonElasticContainerRegistryPublicReadOnly"]));
                let boundary = auto.permissions_boundary_arn.as_deref();
                self.node_role("auto", &Role { path: Some(PASSABLE_PATH), boundary, permissions, ..Role::default() })
            })
        });
        let (name, arn) = (role.as_ref().and_then(Link::name), role.as_ref().and_then(Link::id));
        json!({"autoMode": true, "nodePools": pools, "nodeRoleName": name, "nodeRoleArn": arn})
    }

    /// The outputs, and the connection Secret. Its kubeconfig holds no credentials: it asks the AWS CLI for a token.
    pub(super) fn publish(&mut self, secret: &str) {
        let (name, region) = (self.name, &self.scene.place.region);
        if let Some(cluster) = self.cluster() {
            self.out.output("id", name);
            for (output, _) in crate::clusters::OUTPUTS {
                self.out.outputs.extend(cluster.output(output).map(|value| (output.to_owned(), value.to_owned())));
            }
            // These are not read again, and what was last seen would keep the object for ever.
            if matches!(cluster.state, ChildState::Lost | ChildState::Leaving) {
                self.out.outputs.remove(crate::clusters::PROTECTION);
            }
        }
        let known = ["arn", "endpoint", "certificateAuthority"].map(|output| self.needed(CONTROL_PLANE, output));
        let [Some(arn), Some(endpoint), Some(certificate)] = known else { return };
        let exec = json!({
            "apiVersion": "client.authentication.k8s.io/v1beta1",
            "command": "aws",
            "args": ["eks", "get-token", "--cluster-name", name, "--region", region, "--output", "json"],
        });
        let kubeconfig = json!({
            "apiVersion": "v1",
            "kind": "Config",
            "current-context": arn,
            "contexts": [{"name": arn, "context": {"cluster": arn, "user": arn}}],
            "clusters": [{"name": arn, "cluster": {"server": endpoint, "certificate-authority-data": certificate}}],
            "users": [{"name": arn, "user": {"exec": exec}}],
        });
        let pem = String::from_utf8_lossy(&BASE64_STANDARD.decode(certificate).unwrap_or_default()).into_owned();
        self.out.secret(
            secret,
            [("cluster-ca", pem), ("apiserver-endpoint", endpoint.into()), ("value", format!("{kubeconfig:#}"))],
        );
    }
}
