//! Replacing groups. What a group cannot change is digested into its child's role, so such an edit makes a new
//! generation; the old one is kept until the new one is Ready, and its kind drains it when it is pruned.

use kloudformation_engine::{ChildState, ChildView, Failure, Stop};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{
    Link, Plan, ids, merged, names,
    network::{links, side},
    nodes::{Fleet, Site},
    short,
};
use crate::clusters::{
    check::{refuse, wrong},
    lookup::Question,
};

pub const MANAGED: &str = "EKSNodeGroup";
const UNMANAGED: &str = "AutoScalingGroup";
const LONGEST_NAME: usize = 63;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct History {
    /// desiredCapacity, as last seen.
    declared: Option<u32>,
    /// The size that a replacement took over. It stands until desiredCapacity is edited.
    carried: Option<u32>,
    has_been_ready: bool,
}

/// The start of the roles of the group that this child is a generation of.
fn owner_of(child: &ChildView) -> Option<&str> {
    child.role.rsplit_once('/').map(|(owner, _)| owner).filter(|_| [MANAGED, UNMANAGED].contains(&&*child.kind))
}

pub fn is_staying(child: &ChildView) -> bool {
    !matches!(child.state, ChildState::Leaving | ChildState::Gone)
}

pub fn with_subnets(fields: &Value, subnets: &[Link]) -> Value {
    merged(fields.clone(), json!({"subnetNames": names(subnets), "subnetIds": ids(subnets)}))
}

/// The role and subnets of the generation that has these traits. One that chose its subnets by default keeps
/// them for as long as they are eligible, so that a new zone replaces nothing.
pub fn generation(owner: &str, traits: &Value, eligible: Vec<Link>, all: &[&ChildView]) -> (String, Vec<Link>) {
    let role = |subnets: &[Link]| format!("{owner}/{}", short(&with_subnets(traits, subnets)));
    let existing = all.iter().filter(|child| is_staying(child)).find_map(|child| {
        let lists = |field: &str, value: Option<&str>| {
            child.spec[field].as_array().is_some_and(|all| all.contains(&json!(value)))
        };
        let held = eligible.iter().filter(|one| lists("subnetNames", one.name()) || lists("subnetIds", one.id()));
        Some(held.cloned().collect::<Vec<_>>()).filter(|held| role(held) == child.role)
    });
    let subnets = existing.unwrap_or(eligible);
    (role(&subnets), subnets)
}

impl<'a> Plan<'a> {
    pub(super) fn generations(&self, owner: &str, kinds: &[&str]) -> Vec<&'a ChildView> {
        let is_one = |child: &&ChildView| {
            kinds.contains(&&*child.kind) && child.role.rsplit_once('/').is_some_and(|(parent, _)| parent == owner)
        };
        self.scene.children().iter().filter(is_one).collect()
    }

    /// The first generation has the name that the user gave. A later one must exist beside it.
    pub(super) fn generation_name(&self, name: &str, role: &str, field: &str, all: &[&ChildView]) -> String {
        if let Some(held) = self.scene.child(role).and_then(|child| child.spec[field].as_str()) {
            return held.into();
        }
        let suffix = role.rsplit('/').next().unwrap_or_default();
        let is_taken = all.iter().any(|child| child.spec[field] == name);
        if is_taken { format!("{name:.*}-{suffix}", LONGEST_NAME - suffix.len() - 1) } else { name.into() }
    }

    /// Whether every group is Ready as it is wanted, and no old one is left.
    pub(super) fn groups(&mut self, site: &Site) -> Result<bool, Stop> {
        let fleets = site.fleets;
        self.memory.groups.retain(|name, _| fleets.iter().any(|fleet| fleet.group.name == *name));
        let mut are_settled = true;
        for fleet in fleets {
            are_settled &= self.group(site, fleet)?;
        }
        // A renamed group is a new one and a removed one.
        let newcomer =
            self.memory.groups.iter().find(|(_, history)| !history.has_been_ready).map(|(name, _)| name.clone());
        for child in self.scene.children() {
            if owner_of(child).is_some_and(|owner| fleets.iter().all(|fleet| fleet.owner() != owner)) {
                are_settled = false;
                if let Some(newcomer) = newcomer.as_ref().filter(|_| is_staying(child) && child.id.is_some()) {
                    self.out.keep(child);
                    self.out
                        .warn(format!("{}/{} stays until the new group {newcomer} is Ready", child.kind, child.name));
                }
            }
        }
        Ok(are_settled)
    }

    fn group(&mut self, site: &Site, fleet: &Fleet) -> Result<bool, Stop> {
        let (group, owner) = (fleet.group, fleet.owner());
        let all = self.generations(&owner, &[MANAGED, UNMANAGED]);
        let fresh = || History { declared: group.desired_capacity, ..History::default() };
        self.memory.groups.entry(group.name.clone()).or_insert_with(fresh);
        let held = fleet.held_version().unwrap_or(site.version);
        let is_early = held > site.version && fleet.has_fixed_image();
        let current = if is_early { None } else { self.current(site, fleet, &all)? };
        let is_ready = current.as_ref().is_some_and(|role| self.is_settled(role));
        let older: Vec<_> = all.iter().filter(|child| Some(&child.role) != current.as_ref()).collect();
        for child in older.iter().filter(|child| is_staying(child)) {
            // It is pruned only once it knows whether to drain.
            let force = json!(group.force_drain.then_some(true));
            if !is_ready || child.spec["forceDelete"] != force {
                self.add(&child.kind, &child.role, merged(child.spec.clone(), json!({"forceDelete": force})));
            }
        }
        if let Some(history) = self.memory.groups.get_mut(&group.name) {
            history.has_been_ready |= is_ready;
        }
        if is_early {
            self.out
                .waiting(format!("the image of the group {} runs {held}, and the cluster does not yet", group.name));
        }
        Ok(is_early || (is_ready && older.is_empty()))
    }

    /// Renders the generation that the spec asks for, if it can, and gives its role.
    fn current(&mut self, site: &Site, fleet: &Fleet, all: &[&ChildView]) -> Result<Option<String>, Stop> {
        let (group, owner) = (fleet.group, fleet.owner());
        let version = fleet.held_version().unwrap_or(site.version).min(site.version);
        self.check_family(fleet, version)?;
        let (role, eligible) = (self.role_of_nodes(site, fleet)?, eligible_subnets(site, fleet)?);
        if !self.is_left_to_eks(site, &role) {
            self.admit_nodes(&role, fleet.family.is_windows());
        }
        let mut template = None;
        if fleet.template.is_none() {
            let Some(fields) = self.template(site, fleet, &role, version)? else { return Ok(None) };
            template = Some(fields);
        }
        let (fixed, loose) =
            if group.is_managed { self.managed_fields(fleet, &role, version) } else { self.unmanaged_fields(fleet) };
        let place = (&group.availability_zones, &group.subnets);
        let traits = json!({"group": fixed, "template": template, "name": self.instance_name(group), "place": place});
        let (own, subnets) = generation(&owner, &without_nulls(traits), eligible, all);
        let template = template.map(|fields| {
            let fields = merged(fields, json!({"tagSpecifications": self.tag_specifications(group)}));
            self.add("LaunchTemplate", &format!("{own}/template"), fields)
        });
        let ((least, most), desired) = (group.range(), self.desired_size(fleet, &own, all)?);
        let mut fields = json!({
            "launchTemplateName": template.as_ref().and_then(Link::name),
            "minSize": least,
            "maxSize": most,
            if group.is_managed { "desiredSize" } else { "desiredCapacity" }: desired,
            "forceDelete": group.force_drain.then_some(true),
        });
        if group.is_managed {
            fields["nodegroupName"] = self.generation_name(&group.name, &own, "nodegroupName", all).into();
            fields["accessEntryNames"] = self.entries_of(&role);
        }
        let fields = merged(merged(with_subnets(&fields, &subnets), fixed), loose);
        self.add_to_cluster(if group.is_managed { MANAGED } else { UNMANAGED }, &own, fields);
        self.current_groups.insert(own.clone());
        Ok(Some(own))
    }

    /// A replacement starts as large as the group that it replaces, whatever an autoscaler has made of that.
    fn desired_size(&mut self, fleet: &Fleet, role: &str, all: &[&ChildView]) -> Result<Option<u32>, Stop> {
        let (group, scene, cluster) = (fleet.group, self.scene, self.name.to_owned());
        let history = self.memory.groups.entry(group.name.clone()).or_default();
        let living = all.iter().filter(|child| is_staying(child) && child.id.is_some());
        if history.declared != group.desired_capacity {
            (history.declared, history.carried) = (group.desired_capacity, None);
        } else if let (None, Some(old)) = (scene.child(role), living.max_by_key(|child| child.is_ready())) {
            let question = match old.spec["nodegroupName"].as_str() {
                Some(name) => Question::ManagedSize { cluster, name: name.into() },
                None => Question::Size(old.id.clone().unwrap_or_default()),
            };
            history.carried = scene.live(&format!("size/{}", group.name), &question)?;
        }
        let (least, most) = group.range();
        Ok(match history.carried {
            None => group.desired_capacity,
            Some(_) if scene.child(role).is_some_and(|child| child.id.is_some()) => None,
            Some(size) => Some(size.clamp(least, most)),
        })
    }

    /// Nodes must keep their role, rules and routes until they have been drained.
    pub(super) fn keep_what_old_groups_need(&mut self) {
        let children = self.scene.children();
        let is_old = |child: &&ChildView| !self.current_groups.contains(&child.role);
        let mut needed: Vec<_> =
            children.iter().filter(is_old).filter_map(owner_of).map(|owner| format!("{owner}/")).collect();
        if !needed.is_empty() {
            needed.extend(["net/".to_owned(), "join/".to_owned()]);
        }
        for child in children.iter().filter(|child| is_staying(child) && owner_of(child).is_none()) {
            if needed.iter().any(|start| child.role.starts_with(start)) && self.rendered(&child.role).is_none() {
                self.out.keep(child);
            }
        }
    }
}

/// So that a field that a later release adds changes no digest while it is unset.
fn without_nulls(value: Value) -> Value {
    kloudformation_engine::Child::new("", "", value).spec
}

fn eligible_subnets(site: &Site, fleet: &Fleet) -> Result<Vec<Link>, Failure> {
    let (group, is_public) = (fleet.group, !fleet.group.private_networking);
    if !group.subnets.is_empty() {
        return site.network.named(&group.field("subnets"), &group.subnets, is_public);
    }
    let (mut subnets, zones): (Vec<_>, _) = (site.network.side(is_public).collect(), &group.availability_zones);
    let side = side(is_public);
    refuse(subnets.is_empty(), &group.field("privateNetworking"), &format!("the cluster has no {side} subnets"))?;
    if let Some(zone) = zones.iter().find(|zone| subnets.iter().all(|subnet| subnet.zone != **zone)) {
        return Err(wrong(group.field("availabilityZones"), format!("the cluster has no {side} subnet in {zone}")));
    }
    subnets.retain(|subnet| {
        if zones.is_empty() { fleet.facts.zones.contains(&subnet.zone) } else { zones.contains(&subnet.zone) }
    });
    let message = format!("none of the cluster's zones offers {}", fleet.types.join(" or "));
    refuse(subnets.is_empty(), &group.field("instanceType"), &message)?;
    // Fabric adapters reach only their own zone.
    subnets.truncate(if group.efa_enabled { 1 } else { usize::MAX });
    Ok(links(subnets))
}
