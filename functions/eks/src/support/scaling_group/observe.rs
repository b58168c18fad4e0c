use aws_sdk_autoscaling::types::{AutoScalingGroup, LaunchTemplateSpecification, LifecycleState};
use kloudformation_engine::prelude::*;

use super::spec::{Distribution, LOWEST_PRICE, Spec};

/// The chore of a group that lacks instances. It is no state of AWS's, in which an edit could not mend it.
pub const FILL: &str = "instances";

pub fn template_of(group: &AutoScalingGroup) -> Option<&LaunchTemplateSpecification> {
    let of_mix = group.mixed_instances_policy().and_then(|mix| mix.launch_template()?.launch_template_specification());
    of_mix.or(group.launch_template())
}

pub fn tags(group: &AutoScalingGroup) -> Tags {
    group.tags().iter().filter_map(|tag| Some((tag.key.clone()?, tag.value.clone().unwrap_or_default()))).collect()
}

pub fn propagated_keys(group: &AutoScalingGroup) -> Vec<String> {
    let propagated = group.tags().iter().filter(|tag| tag.propagate_at_launch == Some(true));
    // CloudFormation's tags are propagated too, and nobody else may write them.
    propagated.filter_map(|tag| tag.key.clone()).filter(|key| !key.starts_with("aws:")).collect()
}

/// `asked` supplies the fields that are not state in AWS.
pub fn observe(group: &AutoScalingGroup, asked: &Spec) -> Observed<Spec> {
    let (template, mix) = (template_of(group), group.mixed_instances_policy());
    let overrides = mix.and_then(|mix| mix.launch_template()).map_or(&[][..], |one| one.overrides());
    let shares = mix.and_then(|mix| mix.instances_distribution());
    let subnets = group.vpc_zone_identifier().unwrap_or_default().split(',').map(str::trim);
    let suspended: Vec<_> = group.suspended_processes().iter().filter_map(|one| one.process_name.clone()).collect();
    let can_launch = !suspended.iter().any(|process| process == "Launch");
    let spec = Spec {
        auto_scaling_group_name: group.auto_scaling_group_name.clone(),
        launch_template_id: template.and_then(|one| one.launch_template_id.clone()),
        launch_template_version: template.map(|one| one.version().unwrap_or("$Default").into()),
        subnet_ids: Some(subnets.filter(|id| !id.is_empty()).map(Into::into).collect()),
        min_size: group.min_size,
        max_size: group.max_size,
        desired_capacity: group.desired_capacity,
        instance_types: Some(overrides.iter().filter_map(|one| one.instance_type.clone()).collect()),
        // A group without a mix behaves as one with AWS's defaults.
        instances_distribution: Some(Distribution {
            on_demand_base_capacity: shares.and_then(|one| one.on_demand_base_capacity).or(Some(0)),
            on_demand_percentage_above_base_capacity: shares
                .and_then(|one| one.on_demand_percentage_above_base_capacity)
                .or(Some(100)),
            spot_allocation_strategy: Some(
                shares.and_then(|one| one.spot_allocation_strategy()).unwrap_or(LOWEST_PRICE).into(),
            ),
            spot_instance_pools: shares.and_then(|one| one.spot_instance_pools).or(Some(2)),
            spot_max_price: Some(shares.and_then(|one| one.spot_max_price()).unwrap_or_default().into()),
        }),
        capacity_rebalance: group.capacity_rebalance.or(Some(false)),
        max_instance_lifetime: group.max_instance_lifetime.or(Some(0)),
        health_check_type: group.health_check_type.clone(),
        health_check_grace_period: group.health_check_grace_period.or(Some(0)),
        target_group_arns: Some(group.target_group_arns().to_vec()),
        load_balancer_names: Some(group.load_balancer_names().to_vec()),
        enabled_metrics: Some(group.enabled_metrics().iter().filter_map(|one| one.metric.clone()).collect()),
        suspended_processes: Some(suspended),
        propagated_tag_keys: Some(propagated_keys(group)),
        cluster_name: asked.cluster_name.clone(),
        drain_max_unavailable: asked.drain_max_unavailable,
        force_delete: asked.force_delete,
        ..Spec::default()
    };

    let serving = group.instances().iter().filter(|one| one.lifecycle_state == Some(LifecycleState::InService));
    let in_service: i32 =
        serving.map(|one| one.weighted_capacity().and_then(|weight| weight.parse().ok()).unwrap_or(1)).sum();
    // What an autoscaler asks for beyond the spec is its own business.
    let expected = asked.desired_capacity.max(asked.min_size).min(group.desired_capacity).unwrap_or(0);
    Observed::new(group.auto_scaling_group_name().unwrap_or_default(), spec)
        .state(if group.status().is_some_and(|status| !status.is_empty()) { State::Deleting } else { State::Ready })
        .tags(tags(group))
        .chore_if(can_launch && in_service < expected, FILL)
        .output("arn", group.auto_scaling_group_arn())
        .output("desiredCapacity", group.desired_capacity.map(|size| size.to_string()))
        .output("inService", Some(in_service.to_string()))
}
