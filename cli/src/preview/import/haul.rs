//! Reads what was listed with the kinds' own code, and then what that refers to.

use std::{
    cell::RefCell,
    collections::{BTreeMap, BTreeSet},
};

use anyhow::{Context, Result};
use futures::{TryStreamExt, stream::FuturesUnordered};
use kloudformation_engine::{Engine, Lookup, Observed, Reference, Shape, State, marks, role_path};
use kloudformation_lambda::registry;
use kloudformation_protocol::names;
use serde_json::{Map, Value, json};

use super::stewards;
use crate::{
    cluster::shape_of,
    stack::{CALL_TIMEOUT, Caller},
};

/// Kinds whose resources lie outside any VPC, and come along with what uses them.
const BELONGINGS: [&str; 4] = ["EIP", "EC2KeyPair", "LaunchTemplate", "PlacementGroup"];
const IDENTITIES: [&str; 3] = ["IAMInstanceProfile", "Role", "IAMPolicy"];
const RULES: [&str; 2] = ["AuthorizeEC2SecurityGroupIngress", "AuthorizeEC2SecurityGroupEgress"];
/// The principal of an access entry is somebody's role, and no part of the cluster.
const NOT_FOLLOWED: &str = "principalArn";

pub type Fields = Map<String, Value>;
/// What, and why.
pub type LeftOut = BTreeSet<(String, String)>;

pub struct Thing {
    pub shape: &'static Shape,
    pub found: Observed<Fields>,
}

pub struct Haul<'a> {
    caller: &'a Caller,
    engine: Engine,
    observes: bool,
    takes_roles: bool,
    to_read: RefCell<BTreeMap<&'static str, Vec<Lookup<Fields>>>>,
    listed: RefCell<BTreeSet<String>>,
    left_out: RefCell<LeftOut>,
    /// The IDs of what is not to be taken even if something leads to it, and so neither is what is tied to it.
    shunned: RefCell<BTreeSet<String>>,
    /// A kind, an ID and a field.
    unwanted_fields: RefCell<Vec<(&'static str, String, &'static str)>>,
    /// The instances that are taken and have one interface, so that to name them is to name that.
    plain_instances: RefCell<BTreeSet<String>>,
}

/// A string, or the strings of a list.
pub fn texts(value: Option<&Value>) -> impl Iterator<Item = &str> {
    let items = value.map_or(&[][..], |value| value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice));
    items.iter().filter_map(Value::as_str).filter(|text| !text.is_empty())
}

impl<'a> Haul<'a> {
    pub fn new(caller: &'a Caller, observes: bool, takes_roles: bool) -> Self {
        let (engine, (to_read, listed, left_out)) = (caller.table_only(names::DEFAULT_STACK), Default::default());
        let (shunned, unwanted_fields, plain_instances) = Default::default();
        Self {
            caller,
            engine,
            observes,
            takes_roles,
            to_read,
            listed,
            left_out,
            shunned,
            unwanted_fields,
            plain_instances,
        }
    }

    pub fn arn(&self, resource: &str) -> String {
        format!("arn:{}:iam::{}:{resource}", self.caller.partition, self.caller.home.account)
    }

    pub fn add(&self, kind: &'static str, id: Option<&str>) {
        if let Some(id) = id {
            self.add_with(kind, id, json!({}));
        }
    }

    /// `spec` says where a resource without tags sits, or gives what AWS does not show.
    pub fn add_with(&self, kind: &'static str, id: &str, spec: Value) {
        if self.listed.borrow_mut().insert(format!("{kind} {id} {spec}"))
            && let Value::Object(mut spec) = spec
        {
            spec.retain(|_, value| !value.is_null());
            self.to_read.borrow_mut().entry(kind).or_default().push(Lookup { id: id.into(), spec });
        }
    }

    pub fn leave_out(&self, what: impl Into<String>, why: impl Into<String>) {
        self.left_out.borrow_mut().insert((what.into(), why.into()));
    }

    pub fn pass_over(&self, kind: &str, id: &str, why: String) {
        self.leave_out(format!("{kind} {id}"), why);
        self.shunned.borrow_mut().insert(id.into());
    }

    pub fn leave_field(&self, kind: &'static str, id: &str, field: &'static str, why: &str) {
        self.leave_out(format!("{field} of {id}"), why);
        self.unwanted_fields.borrow_mut().push((kind, id.into(), field));
    }

    pub fn note_sole_interface(&self, instance: &str) {
        self.plain_instances.borrow_mut().insert(instance.into());
    }

    async fn read_kind(&self, kind: &'static str, lookups: Vec<Lookup<Fields>>) -> Result<Vec<Thing>> {
        let (registration, shape) = registry::find(kind).zip(shape_of(kind)).context(kind)?;
        let bound = (registration.bind)(&self.caller.config, CALL_TIMEOUT);
        let answers = self.engine.look_up(&*bound, &lookups).await;
        let answers = answers.with_context(|| format!("cannot read the resources of kind {kind}"))?;
        Ok(answers.into_iter().flatten().map(|found| Thing { shape, found }).collect())
    }

    /// Reads all kinds at once, and what a resource leads to as soon as that is known.
    pub async fn read(&self) -> Result<(Vec<Thing>, LeftOut)> {
        let (mut things, mut taken, mut reads) = (Vec::new(), BTreeSet::new(), FuturesUnordered::new());
        loop {
            reads.extend(self.to_read.take().into_iter().map(|(kind, lookups)| self.read_kind(kind, lookups)));
            let Some(read) = reads.try_next().await? else { break };
            for Thing { shape, found } in read {
                if self.shunned.borrow().contains(&found.id) {
                    continue;
                }
                if let Some(steward) = stewards::of(&found) {
                    self.pass_over(shape.kind, &found.id, format!("{steward} manages it"));
                } else if let Some(why) = self.objection(&found) {
                    self.leave_out(format!("{} {}", shape.kind, found.id), why);
                    taken.insert(found.id);
                } else {
                    self.follow(shape, &found);
                    things.push(Thing { shape, found });
                }
            }
        }
        things.sort_by(|a, b| a.found.id.cmp(&b.found.id));
        for Thing { shape, found } in things.extract_if(.., |thing| self.is_tied_to_left_out(thing, &taken)) {
            self.leave_out(format!("{} {}", shape.kind, found.id), "what it is tied to is left out");
        }
        for thing in &mut things {
            self.drop_fields(thing);
        }
        Ok((things, self.left_out.take()))
    }

    /// No tag says whose a route or an attachment is, so it goes with what it sits on. A controller's rule may bear
    /// no sign but the group at its other end.
    fn is_tied_to_left_out(&self, Thing { shape, found }: &Thing, taken: &BTreeSet<String>) -> bool {
        let ends = |reference: &Reference| texts(found.spec.get(reference.id_field));
        let is_tie = !shape.has_tags() || RULES.contains(&shape.kind);
        let ground = shape.references.first().filter(|_| !shape.has_tags());
        ground.into_iter().flat_map(ends).any(|id| taken.contains(id))
            || (is_tie && shape.references.iter().flat_map(ends).any(|id| self.shunned.borrow().contains(id)))
    }

    fn drop_fields(&self, Thing { shape, found }: &mut Thing) {
        for (.., field) in
            self.unwanted_fields.borrow().iter().filter(|(kind, id, _)| *kind == shape.kind && *id == found.id)
        {
            found.spec.remove(*field);
        }
        // AWS shows both ends. An interface may move to another instance, and a repair must not pull it back.
        let is_plain = texts(found.spec.get("instanceId")).any(|id| self.plain_instances.borrow().contains(id));
        if found.spec.contains_key("networkInterfaceId") && !is_plain {
            found.spec.remove("instanceId");
        }
    }

    fn objection(&self, found: &Observed<Fields>) -> Option<String> {
        let owner = found.tags.get(marks::STACK).zip(found.tags.get(marks::OBJECT));
        match (&found.state, owner) {
            (State::Deleting, _) => Some("it is being deleted".into()),
            (State::Failed(why), _) => Some(format!("it has failed: {why}")),
            (_, Some((stack, object))) if !self.observes && !marks::is_copy(&found.id, &found.tags) => {
                Some(format!("it belongs to {object} of the stack {stack}"))
            }
            _ => None,
        }
    }

    fn follow(&self, shape: &Shape, found: &Observed<Fields>) {
        for reference in shape.references.iter().filter(|reference| reference.id_field != NOT_FOLLOWED) {
            for value in texts(found.spec.get(reference.id_field)) {
                if BELONGINGS.contains(&reference.kind) {
                    self.add(reference.kind, Some(value));
                } else if IDENTITIES.contains(&reference.kind) && shape.boundary_field != Some(reference.id_field) {
                    self.follow_identity(reference.kind, value);
                }
            }
        }
        let associations = found.spec.get("podIdentityAssociations").and_then(Value::as_array);
        for role in associations.into_iter().flatten().filter_map(|association| association["roleArn"].as_str()) {
            self.follow_identity("Role", role);
        }
        if shape.kind == "IAMInstanceProfile" {
            // The read answers with the role that the profile holds, whichever is asked about.
            let ends = json!({"iamInstanceProfile": found.id, "iamRole": found.id});
            self.add_with("AddRoleToInstanceProfile", "", ends);
        }
        for policy in found.members.iter().filter(|member| shape.kind == "Role" && member.claim.is_some()) {
            self.add_with("IAMAttachRolePolicy", "", json!({"iamRole": found.id, "policyArn": policy.handle}));
        }
    }

    fn follow_identity(&self, kind: &'static str, value: &str) {
        let is_reserved = ["/aws-service-role/", "/aws-reserved/", &role_path(names::DEFAULT_STACK)];
        if !self.takes_roles {
            self.leave_out(format!("{kind} {value}"), "pass --roles to take it too");
        } else if is_reserved.iter().any(|path| value.contains(path)) {
            self.leave_out(format!("{kind} {value}"), "its path is reserved");
        } else if !value.starts_with("arn:") || value.starts_with(&self.arn("")) {
            self.add(kind, if kind == "IAMPolicy" { Some(value) } else { value.rsplit('/').next() });
        }
    }
}
