//! What an expansion gives.

use std::{collections::BTreeMap, time::Duration};

use kloudformation_protocol::Condition;
use serde::Serialize;
use serde_json::{Value, json};

use super::ChildView;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Child {
    pub kind: String,
    /// What it is to its parent. No two children have the same, whatever their kinds.
    pub role: String,
    pub spec: Value,
    pub labels: BTreeMap<String, String>,
    pub annotations: BTreeMap<String, String>,
    pub is_member: bool,
}

impl Child {
    /// Nulls in the spec, at any depth, mean unset.
    pub fn new(kind: impl Into<String>, role: impl Into<String>, mut spec: Value) -> Self {
        drop_nulls(&mut spec);
        Self { kind: kind.into(), role: role.into(), spec, ..Self::default() }
    }

    /// Deleting a member ends its resource. Any other child is put back.
    pub fn member(self) -> Self {
        Self { is_member: true, ..self }
    }

    pub fn annotation(mut self, key: impl Into<String>, value: impl Into<String>) -> Self {
        self.annotations.insert(key.into(), value.into());
        self
    }

    pub fn label(mut self, key: impl Into<String>, value: impl Into<String>) -> Self {
        self.labels.insert(key.into(), value.into());
        self
    }
}

fn drop_nulls(value: &mut Value) {
    match value {
        Value::Object(members) => {
            members.retain(|_, member| !member.is_null());
            members.values_mut().for_each(drop_nulls);
        }
        Value::Array(items) => items.iter_mut().for_each(drop_nulls),
        _ => {}
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Expansion {
    pub children: Vec<Child>,
    /// By name, their entries.
    pub secrets: BTreeMap<String, BTreeMap<String, String>>,
    pub claims: Vec<String>,
    pub is_incomplete: bool,
    pub waiting: Option<String>,
    /// The reason and the message.
    pub stalled: Option<(&'static str, String)>,
    pub look_again: Option<Duration>,
    pub memory: Value,
    pub outputs: BTreeMap<String, String>,
    pub status: BTreeMap<String, Value>,
    pub conditions: Vec<Condition>,
    pub warnings: Vec<String>,
}

impl Expansion {
    pub fn add(&mut self, child: Child) {
        self.children.push(child);
    }

    /// Renders a child as it was.
    pub fn keep(&mut self, child: &ChildView) {
        let ChildView { kind, role, spec, labels, annotations, is_member, .. } = child.clone();
        self.add(Child { kind, role, spec, labels, annotations, is_member });
    }

    /// A Secret in the parent's namespace. Its entries travel unsealed, so they must not be secret.
    pub fn secret(
        &mut self,
        name: impl Into<String>,
        entries: impl IntoIterator<Item = (impl Into<String>, impl Into<String>)>,
    ) {
        self.secrets.insert(name.into(), entries.into_iter().map(|(key, value)| (key.into(), value.into())).collect());
    }

    /// Something that only one object in the account and region may have. While another has it, nothing is rendered.
    pub fn claim(&mut self, thing: impl Into<String>) {
        self.claims.push(thing.into());
    }

    /// Some child cannot be rendered yet. Those that are left out stay as they are, and the parent is not Ready.
    pub fn incomplete(&mut self) {
        self.is_incomplete = true;
    }

    /// The parent is not Ready even if its children are. The first message counts.
    pub fn waiting(&mut self, message: impl Into<String>) {
        self.waiting.get_or_insert(message.into());
    }

    pub fn stalled(&mut self, reason: &'static str, message: impl Into<String>) {
        self.stalled.get_or_insert((reason, message.into()));
    }

    /// For a slow state in AWS that a live look-up shows. A child's news needs no timer.
    pub fn look_again(&mut self, after: Duration) {
        self.look_again = Some(self.look_again.map_or(after, |earlier| earlier.min(after)));
    }

    /// For the next expansion. Without this call, it gets what this one got.
    pub fn remember(&mut self, memory: &impl Serialize) {
        self.memory = json!(memory);
    }

    /// The output `id` is also shown as `status.id`.
    pub fn output(&mut self, name: impl Into<String>, value: impl Into<String>) {
        self.outputs.insert(name.into(), value.into());
    }

    /// Sets one of the shape's status fields.
    pub fn status(&mut self, field: impl Into<String>, value: impl Serialize) {
        self.status.insert(field.into(), json!(value));
    }

    /// A condition of the kind's own, which has no bearing on Ready.
    pub fn condition(&mut self, name: &str, holds: bool, reason: impl Into<String>, message: impl Into<String>) {
        self.conditions.push(Condition::new(name, holds, reason, message));
    }

    pub fn warn(&mut self, message: impl Into<String>) {
        self.warnings.push(message.into());
    }
}
