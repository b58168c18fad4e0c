mod leftovers;
mod requests;
mod spec;
mod upgrade;

use kloudformation_engine::prelude::*;
use spec::{AUTHENTICATION_MODES, Spec};

use crate::{
    api::{self, ABSENT, Answers, Client, Eks, EksShape},
    updates, versions,
};

pub struct ControlPlane;

impl Resource for ControlPlane {
    type Spec = Spec;
    type Client = Client;

    fn shape() -> Shape {
        let shape = api::shape("EKSControlPlane", "kekscp");
        Shape { name_field: Some("clusterName"), stateful: true, irreplaceable: true, ..shape }
            .passing_role("roleName", "roleArn", Presence::ToCreate)
            .passing_role("nodeRoleName", "nodeRoleArn", Presence::Optional)
            .after("policyAttachmentNames", "IAMAttachRolePolicy")
            .after("logGroupNames", "LogGroup")
            .in_subnets()
            .refers("securityGroupNames", "EC2SecurityGroup", "securityGroupIds")
            .gate("encryptionKeyArn", Power::Id)
            .fixed(&["clusterName", "roleArn", "ipFamily", "serviceIpv4Cidr", "bootstrapSelfManagedAddons"])
            .options(&["forceUpgrade"])
            .default_to("endpointPublicAccess", true)
            .default_to("endpointPrivateAccess", false)
            .default_to("authenticationMode", "API_AND_CONFIG_MAP")
            // Not defaults: what someone turned on to watch or guard the cluster is not taken away unasked.
            .returns_to("securityGroupIds", [""; 0].as_slice())
            .returns_to("publicAccessCidrs", ["0.0.0.0/0"].as_slice())
            .returns_to("logTypes", [""; 0].as_slice())
            .returns_to("autoMode", false)
            .returns_to("nodePools", [""; 0].as_slice())
            .returns_to("supportType", "EXTENDED")
            .returns_to("zonalShift", false)
            .returns_to("controlPlaneTier", "standard")
            .returns_to("deletionProtection", false)
            .check_spec(
                "endpointPublicAccess",
                "self.?endpointPublicAccess.orValue(true) || self.?endpointPrivateAccess.orValue(has(self.adopt))",
                "a cluster with no public endpoint needs endpointPrivateAccess: true",
            )
            .check_spec(
                "authenticationMode",
                "has(self.adopt) || self.?authenticationMode.orValue('') != 'CONFIG_MAP'",
                "with CONFIG_MAP, only the function that creates the cluster could enter it: use API_AND_CONFIG_MAP",
            )
            .check_spec(
                "nodePools",
                "has(self.adopt) || (has(self.nodePools) && size(self.nodePools) > 0) == (has(self.nodeRoleName) || has(self.nodeRoleArn))",
                "nodePools and a node role go together",
            )
            .check_spec(
                "nodePools",
                "!has(self.nodePools) || has(self.autoMode) || has(self.adopt)",
                "needs autoMode: true",
            )
            .output("endpoint", "The URL of the API server")
            .output("certificateAuthority", "The API server's certificate authority, as PEM in base64")
            .output("oidcIssuer", "The URL of the issuer of service account tokens")
            .output("clusterSecurityGroupId", "The security group that EKS makes for the control plane and managed nodes")
            .lends("clusterSecurityGroupId", "EC2SecurityGroup")
            .foresees("oidcIssuer", "https://{?}")
            // It must parse as a range, and goes only into user data, which no plan shows.
            .foresees("serviceCidr", "192.0.2.0/24")
            .output("vpcId", "The VPC")
            .output("version", "The version of Kubernetes that runs now")
            .output("platformVersion", "EKS's own version")
            .output("serviceCidr", "The range of the services' addresses")
            .output("ipFamily", "ipv4 or ipv6")
            .output("deletionProtection", "Whether EKS refuses to delete it")
            .output(api::HEALTH, "What EKS finds wrong, if anything")
            .actions(&["CreateCluster", "DeleteCluster", "DescribeCluster", "DescribeClusterVersions"])
            .actions(&["UpdateClusterConfig", "UpdateClusterVersion", "AssociateEncryptionConfig", "DescribeUpdate"])
            .actions(&["ListInsights", "ListAddons", "DescribeAddonVersions", "ListNodegroups", "ListFargateProfiles"])
            .actions(&["iam:CreateServiceLinkedRole", "iam:ListAttachedRolePolicies", "kms:DescribeKey", "kms:CreateGrant"])
            .actions(&leftovers::ACTIONS)
            .trigger(
                &["DeleteCluster", "UpdateClusterConfig", "UpdateClusterVersion", "AssociateEncryptionConfig"],
                &["name"],
            )
    }

    fn canonical(spec: Spec) -> Result<Spec, Failure> {
        spec::canonical(spec)
    }

    fn warnings(spec: &Spec) -> Vec<String> {
        let idle = [
            (
                spec.endpoint_public_access == Some(false) && spec.public_access_cidrs.is_some(),
                "publicAccessCidrs has no effect while endpointPublicAccess is false",
            ),
            (
                spec.auto_mode == Some(false) && spec.node_pools.is_some(),
                "nodePools and the node role have no effect while autoMode is false",
            ),
        ];
        idle.into_iter().filter(|(applies, _)| *applies).map(|(_, warning)| warning.into()).collect()
    }

    fn irreversible(field: &str, wanted: &Spec, found: &Spec) -> Option<&'static str> {
        match field {
            "version" => versions::cannot_go_down(wanted.version.as_ref(), found.version.as_ref()),
            "encryptionKeyArn" => found.encryption_key_arn.is_some().then_some("a cluster keeps its first key"),
            "nodeRoleArn" => found.node_role_arn.is_some().then_some("auto mode keeps its node role"),
            "authenticationMode" => (mode_rank(wanted) < mode_rank(found)).then_some("it can only move towards API"),
            "controlPlaneEgressMode" => (wanted.control_plane_egress_mode.as_deref() == Some("AWS_MANAGED"))
                .then_some("it cannot go back to AWS_MANAGED"),
            _ => None,
        }
    }

    fn claims(spec: &Spec) -> Vec<String> {
        api::claims("cluster", spec.cluster_name.clone())
    }

    async fn read(cloud: &Eks<'_>, lookups: &[Lookup<Spec>]) -> Answers<Spec> {
        api::each(lookups, async |lookup| {
            let reply = cloud.read().eks.describe_cluster().name(&lookup.id).send().await.or_absent(ABSENT)?;
            let cluster = reply.map(|reply| reply.cluster.ok_or_else(|| Failure::missing("cluster"))).transpose()?;
            Ok(cluster.map(|cluster| spec::observe(cluster, lookup)))
        })
        .await
    }

    async fn search(cloud: &Eks<'_>, search: &Search) -> Result<Vec<Bearer>, Failure> {
        api::search::<Self>(cloud, search, async |cluster| Ok(vec![cluster.to_owned()])).await
    }

    async fn locate(_: &Eks<'_>, spec: &Spec) -> Result<Option<String>, Failure> {
        Ok(spec.cluster_name.clone())
    }

    async fn create(cloud: &Eks<'_>, Creation { spec, tags, token, .. }: &Creation<Spec>) -> Result<String, Failure> {
        versions::require_offered(cloud, spec.version.as_ref()).await?;
        let request = requests::create(cloud.write()?.eks.create_cluster(), spec);
        let reply = request.set_tags(api::hashed(tags)).client_request_token(api::client_token(token)).send().await?;
        reply.cluster.and_then(|cluster| cluster.name).ok_or_else(|| Failure::missing("cluster"))
    }

    async fn update(cloud: &Eks<'_>, update: &Update<Spec>) -> Result<Progress, Failure> {
        let (name, describe) = (&update.found.id, cloud.read().eks.describe_update().name(&update.found.id));
        match update.field.as_str() {
            "version" => {
                let next = upgrade::next_version(cloud, update).await?;
                let request = cloud.write()?.eks.update_cluster_version().name(name).version(next);
                let request = request.set_force(update.wanted.force_upgrade);
                let call = async |token: String| Ok(request.clone().client_request_token(token).send().await?.update);
                updates::send(cloud, update, describe, call).await
            }
            "encryptionKeyArn" => {
                let request = cloud.write()?.eks.associate_encryption_config().cluster_name(name);
                let request = request.set_encryption_config(requests::encryption(&update.wanted));
                let call = async |token: String| Ok(request.clone().client_request_token(token).send().await?.update);
                updates::send(cloud, update, describe, call).await
            }
            _ => {
                let request = requests::change(cloud.write()?.eks.update_cluster_config().name(name), update);
                let call = async |token: String| Ok(request.clone().client_request_token(token).send().await?.update);
                updates::send(cloud, update, describe, call).await
            }
        }
    }

    async fn tag(cloud: &Eks<'_>, change: &TagChange) -> Result<(), Failure> {
        api::retag(cloud, change).await
    }

    async fn delete(cloud: &Eks<'_>, Deletion { found, .. }: &Deletion<Spec>) -> Result<Progress, Failure> {
        if found.spec.deletion_protection == Some(true) {
            let message = format!(
                "{} has deletion protection. Turn it off in EKS, or set spec.deletionPolicy to Retain",
                found.id
            );
            return Err(Failure::new(Class::Permanent, message));
        }
        leftovers::require_none(cloud, found).await?;
        cloud.write()?.eks.delete_cluster().name(&found.id).send().await.or_absent(ABSENT)?;
        Ok(Progress::Done)
    }

    async fn blockers(cloud: &Eks<'_>, id: &str) -> Result<Vec<String>, Failure> {
        let groups = api::list!(cloud.read().eks.list_nodegroups().cluster_name(id))?;
        let profiles = api::list!(cloud.read().eks.list_fargate_profiles().cluster_name(id))?;
        let groups = groups.iter().map(|name| format!("node group {name}"));
        Ok(groups.chain(profiles.iter().map(|name| format!("Fargate profile {name}"))).collect())
    }
}

fn mode_rank(spec: &Spec) -> usize {
    AUTHENTICATION_MODES.iter().position(|mode| Some(*mode) == spec.authentication_mode.as_deref()).unwrap_or_default()
}
