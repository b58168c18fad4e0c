//! One node group as its spec describes it: its hardware, role, and the fields of its two children.

use std::collections::BTreeMap;

use kloudformation_engine::Stop;
use serde_json::{Value, json};

use super::{
    Link, Plan,
    addons::Cni,
    any,
    network::Network,
    roles::{INLINE, Role},
    security::Guards,
    short, tags,
};
use crate::clusters::{
    family::Family,
    lookup::{FoundTemplate, Question, Selector, TypeFacts},
    spec::{Listed, NodeRepair},
    version::Minor,
};

pub const GROUP_LABEL: &str = "alpha.eksctl.io/nodegroup-name";
pub const NODE_POLICIES: [&str; 3] =
    ["AmazonEKSWorkerNodePolicy", "AmazonEC2ContainerRegistryPullOnly", "AmazonSSMManagedInstanceCore"];
const DEFAULT_TYPE: &str = "m5.large";

/// What all groups of a cluster share.
pub struct Site<'a> {
    pub network: &'a Network,
    pub guards: &'a Guards,
    pub fleets: &'a [Fleet<'a>],
    pub cni: Cni,
    pub version: Minor,
}

/// A group, and what AWS says of the things that it names.
pub struct Fleet<'a> {
    pub group: Listed<'a>,
    pub family: Family,
    pub types: Vec<String>,
    pub facts: TypeFacts,
    pub template: Option<FoundTemplate>,
}

impl Fleet<'_> {
    pub fn owner(&self) -> String {
        format!("node/{}", self.group.name)
    }

    /// Whether it runs one image whatever the cluster's version is.
    pub fn has_fixed_image(&self) -> bool {
        let in_template = self.template.as_ref().is_some_and(|template| template.has_image);
        in_template || self.group.own_image().is_some() || self.group.release_version.is_some()
    }

    pub fn held_version(&self) -> Option<Minor> {
        // Bottlerocket's releases have numbers of their own.
        let release = self.group.release_version.as_deref().filter(|_| !self.family.is_bottlerocket());
        let of_release = release.and_then(|release| release.split(['.', '-']).nth(1)?.parse().ok().map(Minor));
        Minor::of(self.group.version.as_deref()).or(of_release)
    }

    /// Whether EKS chooses the image and joins the nodes. It cannot where our boot data must pass arguments.
    pub fn is_booted_by_eks(&self) -> bool {
        let group = &self.group;
        if let Some(template) = &self.template {
            return !template.has_image;
        }
        let has_arguments = group.max_pods_per_node.is_some() || group.override_bootstrap_command.is_some();
        let is_possible = match self.family {
            Family::Ubuntu { .. } => false,
            Family::AmazonLinux2 | Family::Windows { .. } => !has_arguments,
            Family::AmazonLinux2023 | Family::Bottlerocket { .. } => true,
        };
        group.is_managed && group.own_image().is_none() && is_possible
    }
}

impl<'a> Plan<'a> {
    pub(super) fn fleet(&self, group: Listed<'a>) -> Result<Fleet<'a>, Stop> {
        let template = group.launch_template.as_ref().map(|given| {
            let question = Question::Template { id: given.id.clone(), version: given.version.clone() };
            self.scene.pinned::<FoundTemplate>(&format!("template/{}", group.name), &question)
        });
        let template = template.transpose()?;
        let mut types = match &group.instance_selector {
            Some(given) => {
                self.scene.pinned(&format!("selector/{}", group.name), &Question::Select(Selector::new(given)?))?
            }
            None => group.named_types(),
        };
        if types.is_empty() {
            types.push(template.as_ref().and_then(|found| found.instance_type.clone()).unwrap_or(DEFAULT_TYPE.into()));
        }
        let facts = self.scene.pinned(&format!("types/{}", short(&types)), &Question::Types(types.clone()))?;
        Ok(Fleet { group, family: Family::of(&group), types, facts, template })
    }

    pub(super) fn labels(&self, group: Listed) -> BTreeMap<String, String> {
        let own = [("alpha.eksctl.io/cluster-name", self.name), (GROUP_LABEL, &group.name)];
        // A cluster's name may be too long for a label.
        let own = own.into_iter().filter(|(_, value)| value.len() <= 63).map(|(key, value)| (key.into(), value.into()));
        group.labels.0.clone().into_iter().chain(own).collect()
    }

    pub(super) fn role_of_nodes(&mut self, site: &Site, fleet: &Fleet) -> Result<Link, Stop> {
        let iam = &fleet.group.iam;
        if let Some(arn) = &iam.instance_role_arn {
            return Ok(Link::Aws(arn.clone()));
        } else if let Some(profile) = &iam.instance_profile_arn {
            return Ok(Link::Aws(self.scene.pinned(profile, &Question::ProfileRole(profile.clone()))?));
        }
        let owner = fleet.owner();
        let has_cni =
            self.scene.children().iter().filter(|child| child.role.starts_with(&format!("{owner}/role"))).any(
                |child| {
                    let is_policy =
                        child.spec["policyArn"].as_str().is_some_and(|arn| arn.ends_with("/AmazonEKS_CNI_Policy"));
                    child.state != kloudformation_engine::ChildState::Leaving
                        && (is_policy || child.spec["inlinePolicies"]["CNI"].is_string())
                },
            );
        let needs_cni = site.cni == Cni::Nodes || (site.cni == Cni::Moving && has_cni);
        let is_default = iam.attach_policy_arns.is_empty();
        let permissions = (self.permissions())
            .with_if(is_default, |all| all.managed(&NODE_POLICIES))
            .with_if(is_default && needs_cni, |all| all.cni(self.spec.is_ipv6()))
            .with_if(!fleet.group.is_managed, |all| all.managed(&["AmazonEC2ContainerRegistryPullOnly"]))
            .given(&iam.attach_policy_arns, INLINE, iam.attach_policy.as_ref())
            .for_nodes(&iam.with_addon_policies);
        let (name, boundary) = (iam.instance_role_name.as_deref(), iam.instance_role_permissions_boundary.as_deref());
        Ok(self.node_role(&owner, &Role { name, path: None, boundary, tags: Some(&fleet.group.tags), permissions }))
    }

    /// What the cluster autoscaler reads when a group has no node to look at.
    fn template_tags(&self, group: Listed) -> BTreeMap<String, String> {
        if !group.propagate_asg_tags.unwrap_or(group.disable_asg_tag_propagation == Some(false)) {
            return BTreeMap::new();
        }
        let prefix = "k8s.io/cluster-autoscaler/node-template";
        let labels = self.labels(group).into_iter().map(|(key, value)| (format!("{prefix}/label/{key}"), value));
        let taints = group
            .taints
            .iter()
            .map(|one| (format!("{prefix}/taint/{}", one.key), format!("{}:{}", one.value, one.effect)));
        labels.chain(taints).chain(group.tags.0.clone()).collect()
    }

    /// The fields of an EKSNodeGroup: those that it keeps for life, and those that it takes in place.
    pub(super) fn managed_fields(&self, fleet: &Fleet, role: &Link, version: Minor) -> (Value, Value) {
        let (group, by_eks) = (fleet.group, fleet.is_booted_by_eks());
        let is_block = group.instance_market_options.market_type.is_some();
        let is_type_in_template = fleet.template.as_ref().map_or(is_block, |found| found.instance_type.is_some());
        let fixed = json!({
            "nodeRoleName": role.name(),
            "nodeRoleArn": role.id(),
            "instanceTypes": (!is_type_in_template || !group.instance_types.is_empty() && !is_block).then_some(&fleet.types),
            "amiType": fleet.family.ami_type(fleet.facts.hardware).filter(|_| by_eks),
            "capacityType": if is_block { "CAPACITY_BLOCK" } else if group.spot { "SPOT" } else { "ON_DEMAND" },
            "launchTemplateId": group.launch_template.as_ref().map(|given| &given.id),
        });
        let taints = group.taints.iter().map(|taint| {
            let effect = match taint.effect.as_str() {
                "NoSchedule" => "NO_SCHEDULE",
                "NoExecute" => "NO_EXECUTE",
                _ => "PREFER_NO_SCHEDULE",
            };
            json!({"key": taint.key, "value": Some(&taint.value).filter(|value| !value.is_empty()), "effect": effect})
        });
        let (pace, group_tags) = (&group.update_config, self.template_tags(group));
        let loose = json!({
            "launchTemplateVersion": fleet.template.as_ref().map(|found| &found.version),
            "version": by_eks.then_some(version),
            "policyAttachmentNames": self.attachments(role),
            "releaseVersion": group.release_version,
            "labels": self.labels(group),
            "taints": taints.collect::<Vec<_>>(),
            "updateConfig": pace.max_unavailable.or(pace.max_unavailable_percentage).map(|_| pace),
            "nodeRepairConfig": group.node_repair_config.as_ref().map(repairs),
            "autoScalingGroupTags": (!group_tags.is_empty()).then_some(group_tags),
            "suspendedProcesses": any(&group.asg_suspend_processes),
            "tags": tags(&group.tags.0),
        });
        (fixed, loose)
    }

    /// The same for an AutoScalingGroup, where "for life" is whatever its running instances would not follow.
    pub(super) fn unmanaged_fields(&self, fleet: &Fleet) -> (Value, Value) {
        let (group, mix) = (fleet.group, fleet.group.instances_distribution.as_ref());
        let distribution = mix.map(|mix| {
            json!({
                "spotMaxPrice": mix.max_price.map(|price| price.to_string()),
                "onDemandBaseCapacity": mix.on_demand_base_capacity,
                "onDemandPercentageAboveBaseCapacity": mix.on_demand_percentage_above_base_capacity,
                "spotAllocationStrategy": mix.spot_allocation_strategy,
                "spotInstancePools": mix.spot_instance_pools,
            })
        });
        let is_mixed = mix.is_some() || fleet.types.len() > 1;
        let fixed = json!({"instanceTypes": is_mixed.then_some(&fleet.types), "instancesDistribution": distribution});
        let mut all_tags = self.template_tags(group);
        all_tags.extend(self.instance_tags(group));
        if group.iam.with_addon_policies.auto_scaler {
            all_tags.insert("k8s.io/cluster-autoscaler/enabled".into(), "true".into());
            all_tags.insert(format!("k8s.io/cluster-autoscaler/{}", self.name), "owned".into());
        }
        let metrics = &group.asg_metrics_collection;
        let is_all = metrics.iter().any(|collection| collection.metrics.is_empty());
        let share = group
            .update_config
            .max_unavailable_percentage
            .map(|share| (group.range().1.saturating_mul(share) / 100).max(1));
        let loose = json!({
            "capacityRebalance": mix.map(|mix| mix.capacity_rebalance),
            "maxInstanceLifetime": group.max_instance_lifetime,
            "targetGroupArns": any(&group.target_group_arns),
            "loadBalancerNames": any(&group.classic_load_balancer_names),
            "enabledMetrics": if is_all { json!(["*"]) } else { any(metrics.iter().flat_map(|one| &one.metrics)) },
            "suspendedProcesses": any(&group.asg_suspend_processes),
            "drainMaxUnavailable": group.update_config.max_unavailable.or(share),
            "tags": tags(all_tags),
        });
        (fixed, loose)
    }
}

fn repairs(given: &NodeRepair) -> Value {
    let mut config = given.clone();
    for one in &mut config.node_repair_config_overrides {
        // eksctl's own example has two names that EKS does not.
        one.repair_action = one.repair_action.replace("Terminate", "Replace").replace("Restart", "Reboot");
    }
    config.enabled.get_or_insert(false);
    let mut fields = json!(config);
    fields["nodeRepairConfigOverrides"] = any(&config.node_repair_config_overrides);
    fields
}
