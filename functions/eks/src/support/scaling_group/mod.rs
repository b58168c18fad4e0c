mod change;
mod observe;
mod spec;

use aws_sdk_autoscaling::types::{AutoScalingGroup, Filter};
use kloudformation_engine::{Cloud, marks, prelude::*};
pub(crate) use observe::propagated_keys;
use spec::{LOWEST_PRICE, Spec};

use super::common::{self, Answers};
use crate::drain::{self, Client, Group, scaling_tag};

pub struct ScalingGroup;

type Scaling<'a> = Cloud<'a, Client>;

/// The most names that one listing takes, and the most groups on one of its pages.
const PAGE: u8 = 100;
/// Lists that others may fill, until the spec sets them.
const SHARED_LISTS: [&str; 5] =
    ["targetGroupArns", "loadBalancerNames", "enabledMetrics", "suspendedProcesses", "propagatedTagKeys"];

async fn describe(
    cloud: &Scaling<'_>,
    names: Option<Vec<String>>,
    filter: Option<Filter>,
) -> Result<Vec<AutoScalingGroup>, Failure> {
    let request = cloud.read().autoscaling.describe_auto_scaling_groups().set_auto_scaling_group_names(names);
    let pages = request.set_filters(filter.map(|filter| vec![filter])).into_paginator().page_size(PAGE.into());
    Ok(pages.items().send().try_collect().await?)
}

async fn describe_one(cloud: &Scaling<'_>, name: &str) -> Result<AutoScalingGroup, Failure> {
    let group = describe(cloud, Some(vec![name.into()]), None).await?.pop();
    group.ok_or_else(|| Failure::new(Class::Lag, format!("AWS does not show {name}")))
}

fn checked(shape: Shape) -> Shape {
    let pools = format!(
        "!has(self.spotInstancePools) || self.?spotAllocationStrategy.orValue('{LOWEST_PRICE}') == '{LOWEST_PRICE}'"
    );
    let shares = [
        "onDemandBaseCapacity",
        "onDemandPercentageAboveBaseCapacity",
        "spotAllocationStrategy",
        "spotInstancePools",
        "spotMaxPrice",
    ]
    .map(|member| format!("self.?instancesDistribution.?{member}.hasValue()"));
    shape
        .check("maxInstanceLifetime", "self == 0 || self >= 86400", "must be 0, or at least 86400")
        .check("instancesDistribution", pools, "spotInstancePools is only for the strategy lowest-price")
        .check_spec("subnetNames", "has(self.adopt) || has(self.subnetNames) || has(self.subnetIds)", "set subnetNames or subnetIds, or adopt an existing resource")
        .check_spec("maxSize", "!has(self.maxSize) || self.?minSize.orValue(0) <= self.maxSize", "must be at least minSize")
        .check_spec(
            "desiredCapacity",
            "!has(self.desiredCapacity) || (self.?minSize.orValue(0) <= self.desiredCapacity && self.desiredCapacity <= self.?maxSize.orValue(self.desiredCapacity))",
            "must be from minSize to maxSize",
        )
        .check_spec(
            "instancesDistribution",
            format!("(has(self.instanceTypes) && size(self.instanceTypes) > 0) || !({})", shares.join(" || ")),
            "needs instanceTypes",
        )
}

impl Resource for ScalingGroup {
    type Spec = Spec;
    type Client = Client;

    fn shape() -> Shape {
        let mut shape = common::shape("AutoScalingGroup", "kasg", "autoscaling", "autoScalingGroupName");
        shape.resets.extend(SHARED_LISTS.map(|field| (field, Vec::<String>::new().into())));
        checked(drain::declare(shape))
            .refers("launchTemplateName", "LaunchTemplate", "launchTemplateId")
            .refers("subnetNames", "Subnet", "subnetIds")
            .refers("controlPlaneName", "EKSControlPlane", "clusterName")
            .one_of(Presence::ToCreate, &["launchTemplateName", "launchTemplateId"])
            .one_of(Presence::Optional, &["controlPlaneName", "clusterName"])
            .required(&["minSize", "maxSize"])
            .options(&["drainMaxUnavailable"])
            .yielding(&["desiredCapacity"])
            .default_to("launchTemplateVersion", "$Default")
            .default_to("instanceTypes", Vec::<String>::new())
            .default_to("capacityRebalance", false)
            .default_to("maxInstanceLifetime", 0)
            .default_to("healthCheckType", "EC2")
            .default_to("healthCheckGracePeriod", 300)
            .returns_to("instancesDistribution.onDemandBaseCapacity", 0)
            .returns_to("instancesDistribution.onDemandPercentageAboveBaseCapacity", 100)
            .returns_to("instancesDistribution.spotAllocationStrategy", LOWEST_PRICE)
            .returns_to("instancesDistribution.spotInstancePools", 2)
            .returns_to("instancesDistribution.spotMaxPrice", "")
            .gate("targetGroupArns", Power::Id)
            .gate("loadBalancerNames", Power::Id)
            .output("desiredCapacity", "The size that it is to have now")
            .output("inService", "How many of its instances are in service")
            .actions(&[
                "CreateAutoScalingGroup",
                "UpdateAutoScalingGroup",
                "DeleteAutoScalingGroup",
                "DescribeAutoScalingGroups",
            ])
            .actions(&[
                "DescribeScalingActivities",
                "CreateOrUpdateTags",
                "DeleteTags",
                "SuspendProcesses",
                "ResumeProcesses",
            ])
            .actions(&[
                "AttachLoadBalancerTargetGroups",
                "DetachLoadBalancerTargetGroups",
                "AttachLoadBalancers",
                "DetachLoadBalancers",
            ])
            .actions(&["EnableMetricsCollection", "DisableMetricsCollection"])
            // Auto Scaling tries the template with the caller's rights.
            .actions(&["ec2:RunInstances", "ec2:CreateTags", "iam:PassRole", "iam:CreateServiceLinkedRole"])
            .codes(Class::Duplicate, &["AlreadyExists"])
            .codes(Class::Blocked, &["ResourceInUse", "ScalingActivityInProgress"])
            .codes(Class::Throttled, &["ResourceContention"])
            .code_saying(Class::Lag, "ValidationError", "instance profile")
            .code_saying(Class::Lag, "ValidationError", "does not exist")
            .trigger(
                &["DeleteAutoScalingGroup", "UpdateAutoScalingGroup", "SuspendProcesses", "ResumeProcesses"],
                &["autoScalingGroupName"],
            )
    }

    fn canonical(spec: Spec) -> Result<Spec, Failure> {
        Ok(spec.canonical())
    }

    fn warnings(spec: &Spec) -> Vec<String> {
        let has_cluster = spec.control_plane_name.is_some() || spec.cluster_name.is_some();
        let idle = [
            ("drainMaxUnavailable", spec.drain_max_unavailable.is_some()),
            ("forceDelete", spec.force_delete.is_some()),
        ];
        let idle = idle.into_iter().filter(|(_, is_set)| *is_set && !has_cluster);
        idle.map(|(field, _)| format!("spec.{field} has no effect: only a group that names its cluster is drained"))
            .collect()
    }

    fn claims(spec: &Spec) -> Vec<String> {
        spec.auto_scaling_group_name.iter().map(|name| format!("auto-scaling-group/{name}")).collect()
    }

    async fn read(cloud: &Scaling<'_>, lookups: &[Lookup<Spec>]) -> Answers<Spec> {
        let mut groups = Vec::new();
        for batch in lookups.chunks(PAGE.into()) {
            groups.extend(describe(cloud, Some(batch.iter().map(|lookup| lookup.id.clone()).collect()), None).await?);
        }
        let answer = |lookup: &Lookup<Spec>| {
            let group = groups.iter().find(|group| group.auto_scaling_group_name() == Some(lookup.id.as_str()))?;
            Some(observe::observe(group, &lookup.spec))
        };
        Ok(lookups.iter().map(answer).collect())
    }

    async fn search(cloud: &Scaling<'_>, search: &Search) -> Result<Vec<Bearer>, Failure> {
        // A filter takes only five values, so objects are picked out here.
        let ours = Filter::builder().name(format!("tag:{}", marks::STACK)).values(&cloud.stack().name).build();
        let groups = describe(cloud, None, Some(ours)).await?;
        let living = groups
            .iter()
            .map(|group| observe::observe(group, &Spec::default()))
            .filter(|one| one.state == State::Ready);
        let is_sought = |one: &Observed<Spec>| match search {
            Search::Objects(objects) => one.tags.get(marks::OBJECT).is_some_and(|object| objects.contains(object)),
            Search::Stack => true,
        };
        Ok(living.filter(is_sought).map(|Observed { id, tags, .. }| Bearer { id, tags }).collect())
    }

    async fn locate(_: &Scaling<'_>, spec: &Spec) -> Result<Option<String>, Failure> {
        Ok(spec.auto_scaling_group_name.clone())
    }

    async fn create(cloud: &Scaling<'_>, creation: &Creation<Spec>) -> Result<String, Failure> {
        change::create(cloud, creation).await
    }

    async fn update(cloud: &Scaling<'_>, update: &Update<Spec>) -> Result<Progress, Failure> {
        change::update(cloud, update).await
    }

    async fn tag(cloud: &Scaling<'_>, TagChange { id, set, remove, .. }: &TagChange) -> Result<(), Failure> {
        // A tag is written whole, with whether instances get it, and removed only by its present value.
        let group = describe_one(cloud, id).await?;
        let (present, propagated) = (observe::tags(&group), observe::propagated_keys(&group));
        let tag = |(key, value): (&String, &String)| scaling_tag(id, key, value, propagated.contains(key));
        let removed: Vec<_> = present.iter().filter(|(key, _)| remove.contains(key)).map(tag).collect();
        if !removed.is_empty() {
            cloud.write()?.autoscaling.delete_tags().set_tags(Some(removed)).send().await?;
        }
        if !set.is_empty() {
            cloud
                .write()?
                .autoscaling
                .create_or_update_tags()
                .set_tags(Some(set.iter().map(tag).collect()))
                .send()
                .await?;
        }
        Ok(())
    }

    async fn delete(cloud: &Scaling<'_>, deletion: &Deletion<Spec>) -> Result<Progress, Failure> {
        let Observed { id, spec, .. } = &deletion.found;
        if let Some(cluster) = &spec.cluster_name {
            let at_once = spec.drain_max_unavailable.and_then(|count| count.try_into().ok());
            let group = Group::self_managed(cluster, &describe_one(cloud, id).await?).at_once(at_once);
            if let Some(why) = drain::before_delete(cloud, deletion, &group, spec.force_delete == Some(true)).await? {
                return Ok(Progress::Waiting(why));
            }
        }
        // To AWS, force means only that the instances go with the group.
        cloud
            .write()?
            .autoscaling
            .delete_auto_scaling_group()
            .auto_scaling_group_name(id)
            .force_delete(true)
            .send()
            .await?;
        Ok(Progress::Done)
    }
}
