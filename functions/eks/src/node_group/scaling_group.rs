//! The settings that EKS has no call for, on the Auto Scaling group that it makes for a node group.

use kloudformation_engine::{marks, prelude::*};

use super::spec::Spec;
use crate::{
    api::{Eks, list},
    drain::scaling_tag,
    support::propagated_keys,
};

pub const OUTPUT: &str = "autoScalingGroupName";
pub const ACTIONS: [&str; 5] = [
    "autoscaling:DescribeAutoScalingGroups",
    "autoscaling:CreateOrUpdateTags",
    "autoscaling:DeleteTags",
    "autoscaling:SuspendProcesses",
    "autoscaling:ResumeProcesses",
];
const NAMES_AT_ONCE: usize = 50;

pub fn is_reserved(key: &str) -> bool {
    [marks::PREFIX, "aws:", "eks:"].iter().any(|prefix| key.starts_with(prefix))
}

pub async fn read_into(cloud: &Eks<'_>, groups: &mut [Option<Observed<Spec>>]) -> Result<(), Failure> {
    let names: Vec<_> = groups.iter().flatten().filter_map(|group| group.outputs.get(OUTPUT).cloned()).collect();
    for some in names.chunks(NAMES_AT_ONCE) {
        let request = cloud.read().as_ref().autoscaling.describe_auto_scaling_groups();
        for found in list!(request.set_auto_scaling_group_names(Some(some.to_vec())))? {
            let tags = found.tags().iter().filter_map(|tag| Some((tag.key.clone()?, tag.value().unwrap_or("").into())));
            let tags: Tags = tags.filter(|(key, _)| !is_reserved(key)).collect();
            let processes = found.suspended_processes().iter().filter_map(|one| one.process_name.clone());
            for group in groups.iter_mut().flatten() {
                if group.outputs.get(OUTPUT) == found.auto_scaling_group_name.as_ref() {
                    group.spec.auto_scaling_group_tags = Some(tags.clone());
                    group.spec.suspended_processes = Some(processes.clone().collect());
                }
            }
        }
    }
    Ok(())
}

fn name(found: &Observed<Spec>) -> Result<&String, Failure> {
    found.outputs.get(OUTPUT).ok_or_else(|| Failure::new(Class::Lag, "EKS shows no Auto Scaling group for it"))
}

pub async fn set_tags(cloud: &Eks<'_>, update: &Update<Spec>, key: &str) -> Result<Progress, Failure> {
    let group = name(&update.found)?;
    let [new, old] =
        [&update.wanted, &update.found.spec].map(|spec| spec.auto_scaling_group_tags.clone().unwrap_or_default());
    if new.contains_key(key) {
        // A write also sets whether instances get the tag, which is not ours to change.
        let request = cloud.read().as_ref().autoscaling.describe_auto_scaling_groups().auto_scaling_group_names(group);
        let propagated: Vec<_> = request.send().await?.auto_scaling_groups().iter().flat_map(propagated_keys).collect();
        let changed = new.iter().filter(|(one, value)| *one == key || old.get(*one) != Some(*value));
        let tags = changed.map(|(key, value)| scaling_tag(group, key, value, propagated.contains(key))).collect();
        cloud.write()?.as_ref().autoscaling.create_or_update_tags().set_tags(Some(tags)).send().await?;
    } else {
        let tag = scaling_tag(group, key, old.get(key).map_or("", String::as_str), false);
        cloud.write()?.as_ref().autoscaling.delete_tags().tags(tag).send().await?;
    }
    Ok(Progress::Done)
}

pub async fn set_processes(cloud: &Eks<'_>, Update { wanted, found, .. }: &Update<Spec>) -> Result<Progress, Failure> {
    let [new, old] = [wanted, &found.spec].map(|spec| spec.suspended_processes.clone().unwrap_or_default());
    let resumed: Vec<_> = old.into_iter().filter(|process| !new.contains(process)).collect();
    // With no process named, either call acts on all.
    if !resumed.is_empty() {
        let request = cloud.write()?.as_ref().autoscaling.resume_processes().auto_scaling_group_name(name(found)?);
        request.set_scaling_processes(Some(resumed)).send().await?;
    }
    if !new.is_empty() {
        let request = cloud.write()?.as_ref().autoscaling.suspend_processes().auto_scaling_group_name(name(found)?);
        request.set_scaling_processes(Some(new)).send().await?;
    }
    Ok(Progress::Done)
}
