//! What is wrong with one node group.

use std::net::IpAddr;

use super::{Checked, distinct, eks_name, is_word, numbered, one_of, refuse, wrong};
use crate::clusters::{
    boot,
    family::Family,
    lookup::Selector,
    spec::{AddonPolicies, Group, Listed, Spec, Volume},
    version::Minor,
};

/// The only labels under kubernetes.io and k8s.io that a kubelet may give itself.
const OPEN_DOMAINS: [&str; 4] =
    ["node.kubernetes.io", "kubelet.kubernetes.io", "topology.kubernetes.io", "beta.kubernetes.io"];

pub fn check(spec: &Spec, group: Listed) -> Checked {
    let checks = [list, size, types, image, boot_data, labels, login, volumes];
    let own = || {
        checks.iter().try_for_each(|check| check(group))?;
        shared_role(spec, group)?;
        in_cluster(spec, &group)
    };
    own().map_err(|mut failure| {
        failure.field = failure.field.map(|field| group.field(&field));
        failure
    })
}

fn shared_role(spec: &Spec, group: Listed) -> Checked {
    let is_windows = |group: &Listed| Family::of(group).is_windows();
    let role = &group.iam.instance_role_arn;
    let is_at_odds = |other: Listed| other.iam.instance_role_arn == *role && !is_windows(&other);
    let is_shared = role.is_some() && is_windows(&group) && spec.groups().any(is_at_odds);
    refuse(
        is_shared,
        "iam.instanceRoleARN",
        "is also a Linux group's, and a role's access entry is for only one system",
    )
}

/// Refuses the first of these fields that is set.
fn none_of(fields: &[(&str, bool)], message: &str) -> Checked {
    fields.iter().try_for_each(|(field, is_set)| refuse(*is_set, field, message))
}

fn in_cluster(spec: &Spec, group: &Group) -> Checked {
    eks_name("name", &group.name)?;
    refuse(
        spec.private_cluster.enabled && !group.private_networking,
        "privateNetworking",
        "a private cluster needs it",
    )?;
    let has_both = !group.availability_zones.is_empty() && !group.subnets.is_empty();
    refuse(has_both, "subnets", "cannot be set together with availabilityZones")?;
    for (field, name) in numbered("subnets", &group.subnets) {
        let is_key = spec.vpc.listed_subnets().any(|(key, ..)| key == name) || spec.availability_zones.contains(name);
        refuse(!is_key && !name.starts_with("subnet-"), &field, "is neither a key of vpc.subnets nor a subnet's ID")?;
    }
    let held = group.version.as_deref().map(str::parse::<Minor>).transpose().map_err(|why| wrong("version", why))?;
    let is_ahead = held.zip(Minor::of(spec.metadata.version.as_deref())).is_some_and(|(held, target)| held > target);
    refuse(is_ahead, "version", "is higher than the cluster's")
}

fn list(group: Listed) -> Checked {
    if !group.is_managed {
        let fields = [
            ("instanceTypes", !group.instance_types.is_empty()),
            ("spot", group.spot),
            ("releaseVersion", group.release_version.is_some()),
            ("launchTemplate", group.launch_template.is_some()),
            ("nodeRepairConfig", group.node_repair_config.is_some()),
        ];
        return none_of(&fields, "is only for managedNodeGroups");
    }
    let fields = [
        ("instancesDistribution", group.instances_distribution.is_some()),
        ("asgMetricsCollection", !group.asg_metrics_collection.is_empty()),
        ("classicLoadBalancerNames", !group.classic_load_balancer_names.is_empty()),
        ("targetGroupARNs", !group.target_group_arns.is_empty()),
        ("clusterDNS", group.cluster_dns.is_some()),
        ("containerRuntime", group.container_runtime.is_some()),
        ("cpuCredits", group.cpu_credits.is_some()),
        ("disableASGTagPropagation", group.disable_asg_tag_propagation.is_some()),
        ("enclaveEnabled", group.enclave_enabled.is_some()),
        ("kubeletExtraConfig", group.kubelet_extra_config.is_some()),
        ("maxInstanceLifetime", group.max_instance_lifetime.is_some()),
    ];
    none_of(&fields, "is only for nodeGroups")?;
    if group.launch_template.is_none() {
        return Ok(());
    }
    let unset = Group::default();
    let fields = [
        ("ami", group.own_image().is_some()),
        ("instanceType", group.instance_type.is_some()),
        ("ssh", group.ssh.is_allowed()),
        ("securityGroups", group.security_groups != unset.security_groups),
        ("volumeSize", group.main_volume("") != unset.main_volume("")),
        ("additionalVolumes", !group.additional_volumes.is_empty()),
        ("instanceName", group.instance_name.is_some() || group.instance_prefix.is_some()),
        ("preBootstrapCommands", !group.pre_bootstrap_commands.is_empty()),
        ("overrideBootstrapCommand", group.override_bootstrap_command.is_some()),
        ("bottlerocket", group.bottlerocket.is_some()),
        ("maxPodsPerNode", group.max_pods_per_node.is_some()),
        ("disableIMDSv1", group.disable_imds_v1.is_some()),
        ("disablePodIMDS", group.disable_pod_imds),
        ("ebsOptimized", group.ebs_optimized.is_some()),
        ("efaEnabled", group.efa_enabled),
        ("enableDetailedMonitoring", group.enable_detailed_monitoring.is_some()),
        ("placement", group.placement != unset.placement),
        ("capacityReservation", group.capacity_reservation != unset.capacity_reservation),
    ];
    none_of(&fields, "cannot be set together with launchTemplate: such settings belong in the template")
}

fn size(group: Listed) -> Checked {
    let (least, most) = group.range();
    let is_outside = group.desired_capacity.is_some_and(|desired| !(least..=most).contains(&desired));
    refuse(is_outside, "desiredCapacity", &format!("is not between minSize, {least}, and maxSize, {most}"))?;
    refuse(least > most, "minSize", "is greater than maxSize")?;
    refuse(group.is_managed && most == 0, "maxSize", "must be at least 1")?;
    let has_both =
        group.update_config.max_unavailable.is_some() && group.update_config.max_unavailable_percentage.is_some();
    refuse(has_both, "updateConfig", "takes only one of maxUnavailable and maxUnavailablePercentage")?;
    refuse(
        group.max_instance_lifetime.is_some_and(|seconds| seconds < 86_400),
        "maxInstanceLifetime",
        "must be a day or more",
    )
}

fn types(group: Listed) -> Checked {
    let is_single = group.instance_type.as_ref().is_some_and(|name| name != "mixed");
    refuse(is_single && group.named_types().len() > 1, "instanceType", "cannot be set together with instanceTypes")?;
    if let Some(selector) = &group.instance_selector {
        refuse(!group.named_types().is_empty(), "instanceSelector", "cannot be set together with instance types")?;
        Selector::new(selector)?;
    }
    if let Some(mix) = &group.instances_distribution {
        let has_none = mix.instance_types.is_empty() && group.instance_selector.is_none();
        refuse(has_none, "instancesDistribution.instanceTypes", "is required")?;
        let is_other = mix.spot_allocation_strategy.as_ref().is_some_and(|strategy| strategy != "lowest-price");
        let field = "instancesDistribution.spotInstancePools";
        refuse(is_other && mix.spot_instance_pools.is_some(), field, "is only for the strategy lowest-price")?;
    }
    let is_block = group.instance_market_options.market_type.is_some();
    refuse(is_block && group.spot, "spot", "cannot be set together with instanceMarketOptions")?;
    refuse(is_block && group.named_types().len() > 1, "instanceMarketOptions", "takes one instance type")?;
    one_of("cpuCredits", group.cpu_credits.as_deref().map(str::to_lowercase).as_deref(), &["standard", "unlimited"])
}

fn image(group: Listed) -> Checked {
    if group.ami_family.as_deref().is_some_and(|name| Family::named(name).is_none()) {
        let names: Vec<_> = Family::all().map(Family::name).collect();
        return Err(wrong("amiFamily", format!("must be one of {}", names.join(", "))));
    }
    refuse(group.own_image().is_some_and(|id| !id.starts_with("ami-")), "ami", "must be an image's ID, or auto-ssm")?;
    let is_eks_image = group.own_image().is_none() && !matches!(Family::of(&group), Family::Ubuntu { .. });
    refuse(group.release_version.is_some() && !is_eks_image, "releaseVersion", "is only for the images of EKS")
}

fn boot_data(group: Listed) -> Checked {
    let family = Family::of(&group);
    refuse(
        group.bottlerocket.is_some() && !family.is_bottlerocket(),
        "bottlerocket",
        "needs a Bottlerocket amiFamily",
    )?;
    let has_extra = group.kubelet_extra_config.is_some();
    refuse(has_extra && family.is_windows(), "kubeletExtraConfig", "is not for Windows")?;
    if family.is_bottlerocket() {
        let fields = [
            ("preBootstrapCommands", !group.pre_bootstrap_commands.is_empty()),
            ("overrideBootstrapCommand", group.override_bootstrap_command.is_some()),
            ("kubeletExtraConfig", has_extra),
        ];
        none_of(&fields, "is not for Bottlerocket: use bottlerocket.settings")?;
        boot::user_data(&group, None).map_err(|problem| wrong("bottlerocket.settings", problem))?;
    }
    let is_script = group.override_bootstrap_command.as_ref().is_some_and(|text| !text.contains("NodeConfig"));
    let message = "must be a NodeConfig for AmazonLinux2023, the default amiFamily";
    refuse(is_script && family == Family::AmazonLinux2023, "overrideBootstrapCommand", message)?;
    refuse(
        group.cluster_dns.as_ref().is_some_and(|text| text.parse::<IpAddr>().is_err()),
        "clusterDNS",
        "is no address",
    )?;
    one_of("containerRuntime", group.container_runtime.as_deref(), &["containerd"])
}

/// These become a kubelet's arguments, so nothing may pass that Kubernetes would not take.
fn labels(group: Listed) -> Checked {
    let pair = |field: &str, key: &str, value: &str| {
        let is_name = |text: &str| {
            is_word(text, "-_.") && text.len() <= 63 && text.ends_with(|last: char| last.is_ascii_alphanumeric())
        };
        let is_key = key.split_once('/').map_or(is_name(key), |(domain, name)| is_word(domain, "-.") && is_name(name));
        refuse(!is_key, field, "is not a key that Kubernetes takes")?;
        refuse(!value.is_empty() && !is_name(value), field, "has a value that Kubernetes does not take")
    };
    for (key, value) in &group.labels.0 {
        let field = format!("labels.{key}");
        pair(&field, key, value)?;
        refuse(group.is_managed && value.is_empty(), &field, "EKS takes no empty value on a managed group")?;
        let domain = format!(".{}", key.split_once('/').unwrap_or_default().0);
        let is_under = |parent: &&str| domain.ends_with(&format!(".{parent}"));
        let is_reserved = ["kubernetes.io", "k8s.io"].iter().any(is_under) && !OPEN_DOMAINS.iter().any(is_under);
        refuse(is_reserved, &field, "a node may not give itself this label")?;
    }
    distinct(numbered("taints", &group.taints).map(|(field, taint)| (field, (&taint.key, &taint.effect))))?;
    numbered("taints", &group.taints).try_for_each(|(field, taint)| {
        pair(&field, &taint.key, &taint.value)?;
        one_of(&format!("{field}.effect"), Some(&taint.effect), &["NoSchedule", "PreferNoSchedule", "NoExecute"])
    })
}

fn login(group: Listed) -> Checked {
    let (ssh, iam) = (&group.ssh, &group.iam);
    let keys = usize::from(ssh.public_key.is_some()) + usize::from(ssh.public_key_name.is_some());
    refuse(
        ssh.is_allowed() && keys != 1,
        "ssh",
        "needs exactly one of publicKey, publicKeyName and, in a file, publicKeyPath",
    )?;
    refuse(
        ssh.public_key.as_ref().is_some_and(|key| key.contains("PRIVATE KEY")),
        "ssh.publicKey",
        "is a private key",
    )?;
    if iam.instance_role_arn.is_none() && iam.instance_profile_arn.is_none() {
        return Ok(());
    }
    let fields = [
        ("iam.instanceRoleName", iam.instance_role_name.is_some()),
        ("iam.instanceRolePermissionsBoundary", iam.instance_role_permissions_boundary.is_some()),
        ("iam.attachPolicyARNs", !iam.attach_policy_arns.is_empty()),
        ("iam.attachPolicy", iam.attach_policy.is_some()),
        ("iam.withAddonPolicies", iam.with_addon_policies != AddonPolicies::default()),
    ];
    none_of(&fields, "cannot be set for a role or profile that is managed elsewhere")
}

fn volumes(group: Listed) -> Checked {
    let main = group.main_volume(Family::of(&group).main_device());
    let others = numbered("additionalVolumes", &group.additional_volumes).map(|(field, one)| (field + ".", one));
    let all: Vec<(String, &Volume)> = [(String::new(), &main)].into_iter().chain(others).collect();
    distinct(all.iter().map(|(at, volume)| (format!("{at}volumeName"), &volume.volume_name)))?;
    all.iter().try_for_each(|(at, volume)| {
        let kind = volume.volume_type.as_deref().unwrap_or("gp3");
        one_of(&format!("{at}volumeType"), Some(kind), &["gp3", "gp2", "io1", "io2", "sc1", "st1"])?;
        let has_idle_iops = volume.volume_iops.is_some() && !["gp3", "io1", "io2"].contains(&kind);
        refuse(has_idle_iops, &format!("{at}volumeIOPS"), "is only for gp3, io1 and io2")?;
        refuse(
            volume.volume_throughput.is_some() && kind != "gp3",
            &format!("{at}volumeThroughput"),
            "is only for gp3",
        )?;
        let has_idle_key = volume.volume_kms_key_id.is_some() && volume.volume_encrypted != Some(true);
        refuse(has_idle_key, &format!("{at}volumeKmsKeyID"), "needs volumeEncrypted")
    })
}
