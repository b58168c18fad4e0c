//! Lists Auto Scaling groups, and checks the launch templates that groups use.

use anyhow::Result;
use aws_config::SdkConfig;
use aws_sdk_autoscaling::{Client, types::AutoScalingGroup};
use kloudformation_engine::OrAbsent;
use serde_json::json;

use super::{haul::Haul, network::all};

pub const CLUSTER_TAG: &str = "kubernetes.io/cluster/";
const MANAGED_TAG: &str = "eks:nodegroup-name";

fn tag_keys(group: &AutoScalingGroup) -> impl Iterator<Item = &str> {
    group.tags().iter().filter_map(|tag| tag.key())
}

pub fn cluster_of(group: &AutoScalingGroup) -> Option<&str> {
    tag_keys(group).find_map(|key| key.strip_prefix(CLUSTER_TAG))
}

/// The groups that are not EKS's own.
pub async fn list(config: &SdkConfig) -> Result<Vec<AutoScalingGroup>> {
    let mut groups = all!(Client::new(config).describe_auto_scaling_groups());
    groups.retain(|group| tag_keys(group).all(|key| key != MANAGED_TAG));
    Ok(groups)
}

pub async fn add(config: &SdkConfig, group: &AutoScalingGroup, cluster: Option<&str>, haul: &Haul<'_>) -> Result<()> {
    let name = group.auto_scaling_group_name().unwrap_or_default();
    if group.launch_configuration_name().is_some_and(|name| !name.is_empty()) {
        haul.leave_out(format!("AutoScalingGroup {name}"), "it has a launch configuration, and no launch template");
        return Ok(());
    }
    haul.add_with("AutoScalingGroup", name, json!({"clusterName": cluster}));
    let actions = all!(Client::new(config).describe_scheduled_actions().auto_scaling_group_name(name));
    if actions.iter().any(|action| action.min_size.or(action.max_size).is_some()) {
        for field in ["minSize", "maxSize"] {
            haul.leave_field("AutoScalingGroup", name, field, "a scheduled action sets the group's bounds");
        }
    }
    let of_mix = group.mixed_instances_policy().and_then(|mix| mix.launch_template()?.launch_template_specification());
    let Some(template) = of_mix.or(group.launch_template()) else { return Ok(()) };
    check_template(config, template.launch_template_id().zip(template.version()), name, haul).await
}

/// A LaunchTemplate stands for the default version, and an edit builds on that. `used` is an ID and a version.
pub async fn check_template(
    config: &SdkConfig,
    used: Option<(&str, &str)>,
    group: &str,
    haul: &Haul<'_>,
) -> Result<()> {
    let Some((id, version)) = used.filter(|(_, version)| *version != "$Default") else { return Ok(()) };
    let request = aws_sdk_ec2::Client::new(config).describe_launch_templates().launch_template_ids(id);
    let reply = request.send().await.or_absent("InvalidLaunchTemplateId.NotFound")?;
    let Some(template) = reply.and_then(|reply| reply.launch_templates?.pop()) else { return Ok(()) };
    let number = if version == "$Latest" { template.latest_version_number } else { version.parse().ok() };
    if number != template.default_version_number {
        let why = format!("{group} uses version {version}: make that the default, and import again");
        haul.pass_over("LaunchTemplate", id, why);
    }
    Ok(())
}
