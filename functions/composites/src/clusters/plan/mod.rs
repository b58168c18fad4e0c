//! From a spec to its children. Each file adds its part to one [`Plan`].
//!
//! Roles are paths. What nodes need in order to run starts with `net/`, `join/` or `node/<group>/`, and outlives them.

mod access;
mod addons;
mod control_plane;
mod fargate;
mod groups;
mod inside;
mod karpenter;
mod launch;
mod network;
mod nodes;
mod roles;
mod routes;
mod security;
mod upgrade;

use std::collections::{BTreeMap, BTreeSet};

pub use addons::BASIC_ADDONS;
use kloudformation_engine::{Child, ChildView, Expansion, Scene, Stop};
use kloudformation_protocol::digest;
pub use network::DEFAULT_RANGE;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{bootstrap::Bootstrap, policies::Permissions, spec::Spec};

const CONTROL_PLANE: &str = "control-plane";

/// Something that a child names: a sibling, or what is managed elsewhere.
#[derive(Clone, Debug, PartialEq, Eq)]
enum Link {
    Child { role: String, name: String },
    Aws(String),
}

impl Link {
    fn given_or(id: Option<&str>, make: impl FnOnce() -> Self) -> Self {
        id.map_or_else(make, |id| Self::Aws(id.into()))
    }

    fn name(&self) -> Option<&str> {
        if let Self::Child { name, .. } = self { Some(name) } else { None }
    }

    fn id(&self) -> Option<&str> {
        if let Self::Aws(id) = self { Some(id) } else { None }
    }

    /// Tells it from every other, in a role.
    fn key(&self) -> &str {
        match self {
            Self::Child { role: key, .. } | Self::Aws(key) => key,
        }
    }
}

/// Null for an empty list, which leaves the field out.
fn any<T: Serialize>(items: impl IntoIterator<Item = T>) -> Value {
    let items: Vec<_> = items.into_iter().collect();
    if items.is_empty() { Value::Null } else { json!(items) }
}

fn names(links: &[Link]) -> Value {
    any(links.iter().filter_map(Link::name))
}

fn ids(links: &[Link]) -> Value {
    any(links.iter().filter_map(Link::id))
}

fn tags(pairs: impl IntoIterator<Item = (impl Serialize, impl Serialize)>) -> Value {
    any(pairs.into_iter().map(|(key, value)| json!({"key": key, "value": value})))
}

/// For the role of a child that cannot be edited, so that an edit makes another.
fn short(value: &impl Serialize) -> String {
    digest(value)[..6].to_owned()
}

fn merged(mut spec: Value, more: Value) -> Value {
    if let (Some(fields), Value::Object(more)) = (spec.as_object_mut(), more) {
        fields.extend(more);
    }
    spec
}

/// What was decided once, and must not be decided again.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
struct Memory {
    stage: Option<upgrade::Stage>,
    numbering: network::Numbering,
    /// EKS lets a control plane change its subnets, but not their zones.
    control_plane_zones: BTreeSet<String>,
    groups: BTreeMap<String, groups::History>,
    /// The digest of what `kloud bootstrap` last did.
    bootstrapped: Option<String>,
}

struct Plan<'a> {
    spec: &'a Spec,
    scene: &'a Scene,
    /// The cluster's AWS name.
    name: &'a str,
    memory: Memory,
    /// The roles of the generations that the spec asks for.
    current_groups: BTreeSet<String>,
    inside: Bootstrap,
    out: Expansion,
}

/// `secret` names the connection Secret, if it is not to be named after the object.
pub fn expand(spec: &Spec, scene: &Scene, secret: Option<&str>) -> Result<Expansion, Stop> {
    let name = spec.metadata.name.as_deref().unwrap_or(&scene.key.name);
    let (current_groups, inside, out) = Default::default();
    let mut plan = Plan { spec, scene, name, memory: scene.memory(), current_groups, inside, out };
    if plan.name_is_taken()? {
        return Ok(plan.out);
    }
    // EKS shows the name only once the network is made, and the control plane claims it no sooner.
    plan.out.claim(format!("eks-cluster-name/{name}"));
    let mut stage = plan.stage()?;
    let fleets = spec.groups().map(|group| plan.fleet(group)).collect::<Result<Vec<_>, _>>()?;
    let network = plan.network(&fleets)?;
    let guards = plan.security_groups(&network);
    plan.endpoints(&network, &guards);
    plan.access();
    plan.workload_roles();
    plan.karpenter();
    plan.fargate(&network)?;

    // Each part moves to a new version only once the one before it is Ready there.
    if plan.runs(stage.control_plane) {
        stage.addons = stage.control_plane;
    }
    let addons = plan.addons(stage)?;
    if addons.are_settled {
        stage.nodes = stage.addons;
    }
    let site =
        nodes::Site { network: &network, guards: &guards, fleets: &fleets, cni: addons.cni, version: stage.nodes };
    let are_groups_settled = plan.groups(&site)?;
    if stage.nodes == stage.control_plane
        && addons.are_settled
        && are_groups_settled
        && plan.may_advance(stage, &fleets)?
    {
        stage.control_plane = stage.control_plane.next();
    }
    plan.control_plane(&network, &guards, stage.control_plane)?;
    plan.report_stage(stage);

    plan.keep_what_old_groups_need();
    plan.device_plugins(&fleets);
    plan.publish(&secret.map_or_else(|| format!("{}-connection", scene.key.name), str::to_owned));
    plan.report_bootstrap();
    plan.out.remember(&plan.memory);
    Ok(plan.out)
}

impl<'a> Plan<'a> {
    fn link(&self, role: &str) -> Link {
        Link::Child { role: role.into(), name: self.scene.name(role) }
    }

    /// A child that several parts want is added once.
    fn add(&mut self, kind: &str, role: &str, spec: Value) -> Link {
        if self.rendered(role).is_none() {
            self.out.add(Child::new(kind, role, spec));
        }
        self.link(role)
    }

    fn add_to_cluster(&mut self, kind: &str, role: &str, spec: Value) -> Link {
        self.add(kind, role, merged(spec, json!({"controlPlaneName": self.scene.name(CONTROL_PLANE)})))
    }

    fn rendered(&self, role: &str) -> Option<&Child> {
        self.out.children.iter().find(|child| child.role == role)
    }

    /// Whether the child is Ready with the spec that it has been given in this expansion.
    fn is_settled(&self, role: &str) -> bool {
        let both = self.scene.child(role).zip(self.rendered(role));
        both.is_some_and(|(view, child)| view.is_ready() && view.spec == child.spec)
    }

    /// An output without which something cannot be rendered.
    fn needed(&mut self, role: &str, output: &str) -> Option<&'a str> {
        let value = self.scene.child(role).and_then(|child| child.output(output));
        if value.is_none() {
            self.out.incomplete();
        }
        value
    }

    fn arn_of(&mut self, link: &Link) -> Option<String> {
        link.id().or_else(|| self.needed(link.key(), "arn")).map(str::to_owned)
    }

    /// The control plane, once AWS has it.
    fn cluster(&self) -> Option<&'a ChildView> {
        self.scene.child(CONTROL_PLANE).filter(|child| child.id.is_some())
    }

    fn permissions(&self) -> Permissions {
        Permissions::new(&self.scene.stack.partition)
    }

    /// The ARN of something in the cluster's account and region.
    fn local_arn(&self, service: &str, resource: &str) -> String {
        let place = &self.scene.place;
        format!("arn:{}:{service}:{}:{}:{resource}", self.scene.stack.partition, place.region, place.account)
    }
}
