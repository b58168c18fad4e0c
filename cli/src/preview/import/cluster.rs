//! Lists the parts of an EKS cluster, and tells which groups in a VPC are no cluster's.

use anyhow::{Context, Result};
use aws_config::SdkConfig;
use aws_sdk_eks::Client;
use futures::{StreamExt, TryStreamExt, future::try_join3, stream};
use kloudformation_engine::{Failure, OrAbsent};

use super::{
    groups,
    haul::Haul,
    network::{PAGE, all, any_of},
};

const ABSENT: &str = "ResourceNotFoundException";
const CLUSTERS_AT_ONCE: usize = 4;

/// Returns the cluster's VPC.
pub async fn list(config: &SdkConfig, name: &str, haul: &Haul<'_>) -> Result<String> {
    let (eks, part) = (Client::new(config), |part: &str| format!("{name}/{part}"));
    let region = config.region().map(ToString::to_string).unwrap_or_default();
    let cluster = eks.describe_cluster().name(name).send().await.or_absent(ABSENT)?.and_then(|reply| reply.cluster);
    let cluster = cluster.with_context(|| format!("there is no cluster {name} in {region}: check AWS_REGION"))?;
    haul.add("EKSControlPlane", Some(name));
    haul.add("LogGroup", Some(&format!("/aws/eks/{name}/cluster")));
    if let Some(issuer) = cluster.identity().and_then(|identity| identity.oidc()?.issuer()) {
        let arn = haul.arn(&format!("oidc-provider/{}", issuer.trim_start_matches("https://")));
        haul.add("IAMOIDCProvider", Some(&arn));
    }

    // EKS makes and deletes the access entries of these roles itself.
    let mut entered: Vec<_> =
        cluster.compute_config().and_then(|auto| auto.node_role_arn.clone()).into_iter().collect();
    for group in all!(eks.list_nodegroups().cluster_name(name)) {
        let reply = eks.describe_nodegroup().cluster_name(name).nodegroup_name(&group).send().await;
        let Some(found) = reply.or_absent(ABSENT)?.and_then(|reply| reply.nodegroup) else { continue };
        let template = found.launch_template().and_then(|template| template.id().zip(template.version()));
        groups::check_template(config, template, &group, haul).await?;
        entered.extend(found.node_role);
        haul.add("EKSNodeGroup", Some(&part(&group)));
    }
    for profile in all!(eks.list_fargate_profiles().cluster_name(name)) {
        let reply = eks.describe_fargate_profile().cluster_name(name).fargate_profile_name(&profile).send().await;
        entered.extend(reply.or_absent(ABSENT)?.and_then(|reply| reply.fargate_profile?.pod_execution_role_arn));
        haul.add("EKSFargateProfile", Some(&part(&profile)));
    }
    for group in groups::list(config).await?.iter().filter(|group| groups::cluster_of(group) == Some(name)) {
        groups::add(config, group, Some(name), haul).await?;
    }
    for addon in all!(eks.list_addons().cluster_name(name)) {
        haul.add("EKSAddon", Some(&part(&addon)));
    }
    for provider in all!(eks.list_identity_provider_configs().cluster_name(name)) {
        haul.add("EKSIdentityProvider", Some(&part(provider.name())));
    }
    // An add-on's object has the associations that the add-on owns.
    for one in
        all!(eks.list_pod_identity_associations().cluster_name(name)).iter().filter(|one| one.owner_arn.is_none())
    {
        let account = one.namespace().zip(one.service_account());
        let id = account.map(|(namespace, account)| part(&format!("{namespace}/{account}")));
        haul.add("EKSPodIdentityAssociation", id.as_deref());
    }
    let mode = cluster.access_config().and_then(|access| access.authentication_mode());
    let mode = mode.map_or("CONFIG_MAP", |mode| mode.as_str());
    if mode != "API" {
        haul.leave_out("the ConfigMap aws-auth", format!("it stays in the cluster, whose mode stays {mode}"));
    }
    if mode != "CONFIG_MAP" {
        for principal in all!(eks.list_access_entries().cluster_name(name)) {
            if entered.contains(&principal) || principal.contains("/aws-service-role/") {
                haul.leave_out(format!("EKSAccessEntry {principal}"), "EKS keeps this entry itself");
            } else {
                haul.add("EKSAccessEntry", Some(&part(&principal)));
            }
        }
    }
    Ok(cluster.resources_vpc_config.and_then(|vpc| vpc.vpc_id).ok_or_else(|| Failure::missing("VPC"))?)
}

async fn clusters_in(config: &SdkConfig, vpcs: &[String]) -> Result<Vec<String>> {
    let eks = &Client::new(config);
    let if_here = async |name: String| {
        let reply = eks.describe_cluster().name(&name).send().await.or_absent(ABSENT)?;
        let vpc = reply.and_then(|reply| reply.cluster?.resources_vpc_config?.vpc_id);
        anyhow::Ok(vpc.is_some_and(|vpc| vpcs.contains(&vpc)).then_some(name))
    };
    let names = stream::iter(all!(eks.list_clusters())).map(if_here).buffered(CLUSTERS_AT_ONCE);
    Ok(names.try_collect::<Vec<_>>().await?.into_iter().flatten().collect())
}

/// The groups in the VPCs that are no cluster's. A cluster is an import of its own.
pub async fn list_in_vpcs(config: &SdkConfig, vpcs: &[String], haul: &Haul<'_>) -> Result<()> {
    let request = aws_sdk_ec2::Client::new(config).describe_subnets().filters(any_of("vpc-id", vpcs));
    let subnets = async { anyhow::Ok(all!(request, PAGE)) };
    let (clusters, subnets, scaling) =
        Box::pin(try_join3(clusters_in(config, vpcs), subnets, groups::list(config))).await?;
    for name in &clusters {
        haul.leave_out(format!("the cluster {name} and its node groups"), format!("pass --cluster {name}"));
    }
    for group in &scaling {
        let mut used = group.vpc_zone_identifier().unwrap_or_default().split(',').map(str::trim);
        let is_here = used.any(|id| subnets.iter().any(|subnet| subnet.subnet_id() == Some(id)));
        if is_here && groups::cluster_of(group).is_none_or(|name| clusters.iter().all(|cluster| cluster != name)) {
            groups::add(config, group, None, haul).await?;
        }
    }
    Ok(())
}
