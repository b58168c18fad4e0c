//! The fields of a ClusterConfig, under eksctl's names.

/// Structs in which every field may be left out, and no other may appear.
macro_rules! sections {
    ($($(#[$about:meta])* $name:ident { $($(#[$meta:meta])* $field:ident: $type:ty,)* })*) => {$(
        #[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
        #[serde(rename_all = "camelCase", deny_unknown_fields, default)]
        #[allow(clippy::struct_field_names, reason = "the names are the format's")]
        $(#[$about])*
        pub struct $name { $($(#[$meta])* pub $field: $type,)* }
    )*};
}
pub(super) use sections;

mod group;
mod identity;
mod network;
mod nodes;

use std::{borrow::Cow, collections::BTreeMap};

pub use group::*;
pub use identity::*;
pub use network::*;
pub use nodes::*;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

pub const VERSION: &str = r"^1\.[0-9]{1,3}$";

/// Values may be empty, as a label's or a tag's often is.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Pairs(pub BTreeMap<String, String>);

/// A document in another program's format.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Document(pub Map<String, Value>);

impl JsonSchema for Pairs {
    fn schema_name() -> Cow<'static, str> {
        "Pairs".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({"type": "object", "additionalProperties": {"type": "string", "minLength": 0}})
    }
}

impl JsonSchema for Document {
    fn schema_name() -> Cow<'static, str> {
        "Document".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({"type": "object", "x-kubernetes-preserve-unknown-fields": true})
    }
}

sections! {
    /// An EKS cluster with its network, nodes, roles and add-ons, in the fields of eksctl's ClusterConfig.
    Spec {
        /// The cluster's name and version.
        metadata: Metadata,
        /// AWS names of the zones of a new VPC. By default three, or two in us-east-1.
        #[schemars(length(max = 8))]
        availability_zones: Vec<String>,
        /// The VPC: a new one unless it or its subnets are given by ID.
        vpc: Vpc,
        /// The addresses of pods and services.
        kubernetes_network_config: KubernetesNetwork,
        /// A cluster with no way to or from the internet.
        private_cluster: PrivateCluster,
        /// The roles of the cluster and of its workloads.
        iam: Iam,
        /// Who may use the cluster.
        access_config: AccessConfig,
        /// Principals with their Kubernetes user and groups. Each becomes an access entry.
        iam_identity_mappings: Vec<IdentityMapping>,
        /// An OIDC provider whose users may sign in to the cluster.
        identity_providers: Vec<IdentityProvider>,
        /// Self-managed groups: Auto Scaling groups whose nodes join by themselves.
        node_groups: Vec<Group>,
        /// Groups that EKS manages.
        managed_node_groups: Vec<Group>,
        /// Which pods run on Fargate.
        fargate_profiles: Vec<FargateProfile>,
        /// EKS add-ons, beside the default ones.
        addons: Vec<Addon>,
        /// What holds for all add-ons.
        addons_config: AddonsConfig,
        /// The control plane's logs.
        cloud_watch: CloudWatch,
        /// Envelope encryption with a key of your own. It can be added later, but not changed or removed.
        secrets_encryption: SecretsEncryption,
        /// Karpenter's roles and queue. kloud bootstrap installs its chart.
        karpenter: Option<Karpenter>,
        /// What kloud bootstrap sets up for GitOps.
        gitops: GitOps,
        /// EKS Auto Mode.
        auto_mode_config: AutoMode,
        /// What happens when the version's standard support ends.
        upgrade_policy: UpgradePolicy,
        /// Whether traffic can be shifted away from an impaired zone.
        zonal_shift_config: ZonalShift,
        /// The control plane's capacity.
        control_plane_scaling_config: ControlPlaneScaling,
        /// Whether deleting the cluster is refused, in EKS and on this object. Groups can still be replaced and removed.
        deletion_protection: Option<bool>,
    }

    Metadata {
        /// AWS name of the cluster. Defaults to the object's.
        #[schemars(length(min = 1, max = 100))]
        name: Option<String>,
        /// The Kubernetes version. If it is left out, EKS's default at creation is kept.
        #[schemars(pattern(VERSION), length(max = 5))]
        version: Option<String>,
        /// Upgrade even though upgrade insights fail.
        force_update_version: bool,
    }

    #[schemars(extend("required" = ["name", "selectors"]))]
    FargateProfile {
        /// AWS name of the profile.
        name: String,
        /// ARN of a pod execution role that is managed elsewhere.
        #[serde(rename = "podExecutionRoleARN")]
        pod_execution_role_arn: Option<String>,
        /// A pod that matches any of these runs on Fargate.
        #[schemars(length(max = 5))]
        selectors: Vec<FargateSelector>,
        /// Private subnets, by AWS ID or by their key in vpc.subnets. By default all of them.
        subnets: Vec<String>,
        /// AWS tags of the profile.
        tags: Pairs,
    }

    #[schemars(extend("required" = ["namespace"]))]
    FargateSelector {
        /// The pod's namespace.
        namespace: String,
        /// Labels that the pod must have.
        labels: Pairs,
    }

    #[schemars(extend("required" = ["name"]))]
    Addon {
        /// AWS name of the add-on.
        name: String,
        /// A version, the start of one, or latest. By default the one that EKS recommends for the cluster's version.
        version: Option<String>,
        /// Settings, as JSON or YAML text.
        #[schemars(length(min = 0, max = 32768))]
        configuration_values: Option<String>,
        /// What an update does to settings that were changed in the cluster: preserve (the default), overwrite or none.
        resolve_conflicts: Option<String>,
        /// Where the add-on is installed.
        namespace_config: AddonNamespace,
        /// Only an add-on of one of these owners is taken.
        owners: Vec<String>,
        /// Only an add-on of one of these publishers is taken.
        publishers: Vec<String>,
        /// Only an add-on of one of these types is taken.
        types: Vec<String>,
        /// ARN of a role for its service account that is managed elsewhere.
        #[serde(rename = "serviceAccountRoleARN")]
        service_account_role_arn: Option<String>,
        /// ARNs of policies for the role of its service account.
        #[serde(rename = "attachPolicyARNs")]
        attach_policy_arns: Vec<String>,
        /// An inline policy for that role.
        attach_policy: Option<Document>,
        /// Ready-made policies for that role.
        well_known_policies: WellKnownPolicies,
        /// ARN of the boundary of the add-on's roles.
        permissions_boundary: Option<String>,
        /// Roles for its service accounts, through EKS Pod Identity.
        pod_identity_associations: Vec<PodIdentity>,
        /// Make the pod identity roles that EKS recommends for it.
        use_default_pod_identity_associations: bool,
        /// AWS tags of the add-on.
        tags: Pairs,
    }

    AddonNamespace {
        /// The Kubernetes namespace. It cannot change once the add-on is installed.
        namespace: Option<String>,
    }

    AddonsConfig {
        /// Make the pod identity roles that EKS recommends, for each add-on that has no role otherwise.
        auto_apply_pod_identity_associations: bool,
        /// Leave out vpc-cni, kube-proxy, coredns and metrics-server unless they are listed.
        disable_default_addons: bool,
    }

    CloudWatch {
        /// What is logged, and for how long.
        cluster_logging: ClusterLogging,
    }

    ClusterLogging {
        /// Any of api, audit, authenticator, controllerManager and scheduler; all or * for the five.
        enable_types: Vec<String>,
        /// Days after which entries expire. By default they never do.
        log_retention_in_days: Option<u32>,
    }

    SecretsEncryption {
        /// ARN of the KMS key.
        #[serde(rename = "keyARN")]
        key_arn: Option<String>,
    }

    #[schemars(extend("required" = ["version"]))]
    Karpenter {
        /// The version of its chart.
        version: String,
        /// Let the chart make the service account.
        create_service_account: bool,
        /// AWS name for the instance profile that is made for its nodes.
        default_instance_profile: Option<String>,
        /// Make a queue that tells it of spot interruptions and scheduled maintenance.
        with_spot_interruption_queue: bool,
    }

    GitOps {
        /// The arguments of flux bootstrap.
        flux: Option<Flux>,
    }

    #[schemars(extend("required" = ["gitProvider"]))]
    Flux {
        /// The subcommand, such as github or gitlab.
        git_provider: String,
        /// Its flags, without their dashes.
        flags: Pairs,
    }

    AutoMode {
        /// Whether EKS runs nodes, block storage and load balancers.
        enabled: bool,
        /// The built-in pools. By default general-purpose and system.
        node_pools: Option<Vec<String>>,
        /// ARN of a role for the nodes that is managed elsewhere.
        #[serde(rename = "nodeRoleARN")]
        node_role_arn: Option<String>,
        /// ARN of the boundary of the nodes' role.
        #[serde(rename = "permissionsBoundaryARN")]
        permissions_boundary_arn: Option<String>,
    }

    UpgradePolicy {
        /// With STANDARD, EKS upgrades the cluster then. With EXTENDED, the default, it charges more.
        #[schemars(extend("enum" = ["STANDARD", "EXTENDED"]))]
        support_type: Option<String>,
    }

    ZonalShift {
        /// Whether the cluster is registered for zonal shift.
        enabled: Option<bool>,
    }

    ControlPlaneScaling {
        /// The tier, such as standard or tier-xl.
        tier: Option<String>,
    }
}

impl Spec {
    pub fn is_ipv6(&self) -> bool {
        self.kubernetes_network_config.ip_family.as_deref().is_some_and(|family| family.eq_ignore_ascii_case("ipv6"))
    }

    pub fn groups(&self) -> impl Iterator<Item = Listed<'_>> {
        let own = self.node_groups.iter().enumerate().map(|(index, group)| Listed { group, index, is_managed: false });
        let managed = self.managed_node_groups.iter().enumerate();
        own.chain(managed.map(|(index, group)| Listed { group, index, is_managed: true }))
    }
}
