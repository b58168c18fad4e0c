//! What a kind declares about itself. The engine, the CRDs, the template and the reference all follow it.

use std::collections::BTreeMap;

use kloudformation_protocol::{GeneratedKey, Key, Reads, SecretUse};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{Bucket, Class, Power, Tags, secrets, spec::Fields};

const ROLE_KINDS: [&str; 2] = ["Role", "IAMInstanceProfile"];

/// How a resource is found again after a create whose reply was lost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Identity {
    /// The create takes a client token, so repeating it returns the same resource.
    Token,
    /// AWS refuses a second resource of the same name, and its tags say whose it is.
    Name,
    /// Only its tags tell it from others.
    #[default]
    Tags,
    /// It has no tags, and is known by what it sits on.
    Parent,
}

/// How a dependent holds back the deletion of what it uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Grip {
    /// Not at all: it only waits for it to be ready.
    Loose,
    /// Until its own deletion has begun, because that may only finish once the target goes.
    UntilDeleting,
    /// Until it is gone.
    Firm,
}

/// A field that names an object, and the field beside it that takes the AWS ID. Both may be lists.
#[derive(Clone, Debug)]
pub struct Reference {
    pub name_field: &'static str,
    pub kind: &'static str,
    pub id_field: &'static str,
    pub grip: Grip,
    /// Whether the resource changes its target's outputs, as an address does an instance's.
    pub affects: bool,
    /// The target's output that fills the ID field, if not its ID.
    pub output: Option<&'static str>,
}

/// A field whose values name existing things, which takes a grant.
#[derive(Clone, Debug)]
pub struct Gate {
    /// A dotted path. Lists are walked.
    pub field: &'static str,
    pub power: Power,
    /// The kind of the things, if objects can stand for them: those of the namespace's own objects need no grant.
    pub kind: Option<&'static str>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Presence {
    Always,
    /// Unless `adopt` is set.
    ToCreate,
    Optional,
}

/// Fields of which at most one may be set.
#[derive(Clone, Debug)]
pub struct Choice {
    pub fields: Vec<&'static str>,
    pub presence: Presence,
}

/// A CEL expression that admission checks.
#[derive(Clone, Debug)]
pub struct Rule {
    pub field: &'static str,
    pub cel: String,
    pub message: String,
}

/// What a field that was set returns to when it is removed, where AWS's default depends on another field.
#[derive(Clone, Debug)]
pub struct Fallback {
    pub field: String,
    pub value: Value,
    pub when: (String, &'static str),
}

/// AWS events that concern a resource.
#[derive(Clone, Debug)]
pub struct Trigger {
    /// CloudTrail event names, or EventBridge detail types.
    pub events: &'static [&'static str],
    /// Names of members anywhere in the event's detail. Their values, joined by `_`, are a handle of the resource.
    /// `a|b` takes either.
    pub members: &'static [&'static str],
    /// Only handles that start so count.
    pub prefix: &'static str,
}

#[derive(Clone, Debug, Default)]
pub struct Shape {
    pub kind: &'static str,
    pub short_name: &'static str,
    /// The service's prefix in IAM actions.
    pub service: &'static str,
    pub identity: Identity,
    /// Whether the service has no regions.
    pub global: bool,
    /// Whether a new resource would not stand in for a lost one.
    pub stateful: bool,
    /// Whether people copy it together with its tags, so that it needs a tag with its own ID.
    pub copyable: bool,
    pub snapshots: bool,
    /// Whether other kinds have needs on this kind's claims.
    pub provides: bool,
    /// What `removeUnmanaged` removes, if the kind has members.
    pub members: Option<&'static str>,
    /// How every ID starts. An `adopt` that starts otherwise is a name.
    pub id_prefix: &'static str,
    /// The field with the resource's AWS name, which defaults to one made from the object's.
    pub name_field: Option<&'static str>,
    pub references: Vec<Reference>,
    /// Fields that AWS cannot change. For a reference, the ID field.
    pub fixed: Vec<&'static str>,
    /// What an unset field means. A field with no default is left to AWS.
    pub defaults: BTreeMap<&'static str, Value>,
    /// What a field returns to once it has been set and is removed. Until then it is left alone.
    pub resets: BTreeMap<&'static str, Value>,
    pub fallbacks: Vec<Fallback>,
    /// Maps whose entries are owned one by one, as tags are.
    pub keyed: Vec<&'static str>,
    /// Fields that steer the engine or the forwarder and are not state in AWS.
    pub options: Vec<&'static str>,
    pub choices: Vec<Choice>,
    /// Rules on one field's value, which is `self`.
    pub field_rules: Vec<Rule>,
    /// Rules on the spec, which is `self`.
    pub spec_rules: Vec<Rule>,
    /// Rules on an edit once the resource exists. `self` and `oldSelf` are whole objects.
    pub edit_rules: Vec<Rule>,
    pub generated_key: Option<GeneratedKey>,
    pub gates: Vec<Gate>,
    /// The field that must hold the namespace's permissions boundary.
    pub boundary_field: Option<&'static str>,
    /// Outputs that are the IDs of things which come with the resource, and those things' kinds.
    pub lent: Vec<(&'static str, &'static str)>,
    /// Fields that are written when they are edited, and that others, such as an autoscaler, may then change.
    pub yielding: Vec<&'static str>,
    /// Labels, and the field that each fills if it is unset.
    pub labels: Vec<(&'static str, &'static str)>,
    /// The path of a Secret's name, and the field that its user data fills.
    pub user_data: Option<(&'static str, &'static str)>,
    /// The path of the name of a Secret with AWS credentials.
    pub credentials: Option<&'static str>,
    /// The fields that only this kind's status has, with their schemas.
    pub status_fields: Vec<(&'static str, Value)>,
    /// Whether it has the scale subresource, on `spec.replicas`, `status.replicas` and `status.selector`.
    pub scalable: bool,
    /// Whether its deletion needs to know which of its targets are being deleted too.
    pub minds_leaving: bool,
    /// Tags that follow from the object and its own fields. The spec's tags win.
    pub implied_tags: Option<fn(&Key, &Fields) -> Tags>,
    /// Whether no edit may ever replace the resource, not even with the recreate annotation.
    pub irreplaceable: bool,
    /// For a plan: fields whose change interrupts what runs, and how.
    pub interrupting: Vec<(&'static str, &'static str)>,
    /// For a plan: fields that `update` can set only by removing the resource, if it had no value for them.
    pub replacing: Vec<&'static str>,
    /// For a plan: what a new resource's outputs look like. See [`Self::foresees`].
    pub foreseen: Vec<(&'static str, &'static str)>,
    /// Whether reading many resources costs about as much as reading one, so that passes share their reads.
    pub reads_in_bulk: bool,
    /// AWS's documented limits on the call that creates it, and on the one that deletes it.
    pub create_bucket: Option<Bucket>,
    pub delete_bucket: Option<Bucket>,
    /// Set by [`crate::Composed`].
    pub composite: bool,
    pub outputs: Vec<(&'static str, &'static str)>,
    /// The IAM actions that the kind calls, without the service's prefix.
    pub actions: Vec<&'static str>,
    /// An error code, a part of the message, and what they mean. The last match wins.
    pub codes: Vec<(&'static str, &'static str, Class)>,
    /// For each event, only the first trigger that yields a handle counts.
    pub triggers: Vec<Trigger>,
}

impl Shape {
    pub fn plural(&self) -> String {
        let singular = self.kind.to_lowercase();
        match singular.strip_suffix("cy") {
            Some(stem) => format!("{stem}cies"),
            None if singular.ends_with("try") => format!("{}ies", &singular[..singular.len() - 1]),
            None if singular.ends_with('s') => format!("{singular}es"),
            None => format!("{singular}s"),
        }
    }

    pub fn has_tags(&self) -> bool {
        self.identity != Identity::Parent
    }

    /// Whether a field, or the ID field that it stands for, cannot change.
    pub fn is_fixed(&self, field: &str) -> bool {
        let reference = self.references.iter().find(|reference| reference.name_field == field);
        self.fixed.contains(&reference.map_or(field, |reference| reference.id_field))
    }

    /// AWS's limits on the create and on the delete, each as a burst and a refill per second.
    pub fn limited(self, name: &'static str, create: (f64, f64), delete: (f64, f64)) -> Self {
        let bucket = |(burst, per_second)| Some(Bucket { name, burst, per_second });
        Self { create_bucket: bucket(create), delete_bucket: bucket(delete), ..self }
    }

    pub fn fixed(mut self, fields: &[&'static str]) -> Self {
        self.fixed.extend(fields);
        self
    }

    pub fn default_to(mut self, field: &'static str, value: impl Into<Value>) -> Self {
        self.defaults.insert(field, value.into());
        self
    }

    pub fn returns_to(mut self, field: &'static str, value: impl Into<Value>) -> Self {
        self.resets.insert(field, value.into());
        self
    }

    pub fn options(mut self, fields: &[&'static str]) -> Self {
        self.options.extend(fields);
        self
    }

    pub fn one_of(mut self, presence: Presence, fields: &[&'static str]) -> Self {
        self.choices.push(Choice { fields: fields.to_vec(), presence });
        self
    }

    /// Each of these is needed to create the resource.
    pub fn required(self, fields: &[&'static str]) -> Self {
        fields.iter().fold(self, |shape, field| shape.one_of(Presence::ToCreate, &[field]))
    }

    pub fn refers(mut self, name_field: &'static str, kind: &'static str, id_field: &'static str) -> Self {
        self.references.push(Reference { name_field, kind, id_field, grip: Grip::Firm, affects: false, output: None });
        // Whoever can hand a role to something has its rights, so that is never a matter of naming it.
        let power = if ROLE_KINDS.contains(&kind) { Power::PassRole } else { Power::Id };
        if self.gates.iter().all(|gate| gate.field != id_field) {
            self.gates.push(Gate { field: id_field, power, kind: Some(kind) });
        }
        self
    }

    /// A field that names objects which must be ready first and go later, though AWS is told nothing of them.
    pub fn after(mut self, name_field: &'static str, kind: &'static str) -> Self {
        self.references.push(Reference {
            name_field,
            kind,
            id_field: "",
            grip: Grip::Firm,
            affects: false,
            output: None,
        });
        self
    }

    /// The reference that was declared last stands for this output of its target.
    pub fn taking(mut self, output: &'static str) -> Self {
        self.references.last_mut().expect("a reference was declared").output = Some(output);
        self
    }

    /// Makes a field take a grant, or changes which grant the ID field of an earlier reference takes.
    pub fn gate(mut self, field: &'static str, power: Power) -> Self {
        let kind = matches!(power, Power::PassRole | Power::ClusterAdmin).then_some(ROLE_KINDS[0]);
        match self.gates.iter_mut().find(|gate| gate.field == field) {
            Some(gate) => gate.power = power,
            None => self.gates.push(Gate { field, power, kind }),
        }
        self
    }

    /// The field that was gated last names things of this kind.
    pub fn naming(mut self, kind: &'static str) -> Self {
        self.gates.last_mut().expect("a gate was declared").kind = Some(kind);
        self
    }

    pub fn lends(mut self, output: &'static str, kind: &'static str) -> Self {
        self.lent.push((output, kind));
        self
    }

    pub fn interrupts(mut self, fields: &[&'static str], how: &'static str) -> Self {
        self.interrupting.extend(fields.iter().map(|field| (*field, how)));
        self
    }

    pub fn replaces_when_set(mut self, fields: &[&'static str]) -> Self {
        self.replacing.extend(fields);
        self
    }

    /// In a plan, a new resource's output is the field of its name, or else unknown. This gives another pattern, with
    /// `{partition}`, `{account}`, `{region}`, fields by their names, and `{?}` for the part that AWS chooses.
    pub fn foresees(mut self, output: &'static str, pattern: &'static str) -> Self {
        self.foreseen.push((output, pattern));
        self
    }

    pub fn yielding(mut self, fields: &[&'static str]) -> Self {
        self.yielding.extend(fields);
        self
    }

    #[allow(clippy::wrong_self_convention, reason = "it reads as the field coming from the label")]
    pub fn from_label(mut self, label: &'static str, field: &'static str) -> Self {
        self.labels.push((label, field));
        self
    }

    /// `source` is a dotted path. Its first part is no state in AWS, and is never compared.
    pub fn user_data_from(mut self, source: &'static str, field: &'static str) -> Self {
        self.user_data = Some((source, field));
        self.options(&[source.split('.').next().unwrap_or(source)])
    }

    pub fn credentials_from(mut self, source: &'static str) -> Self {
        self.credentials = Some(source);
        self.options(&[source.split('.').next().unwrap_or(source)])
    }

    pub fn status_field(mut self, name: &'static str, schema: impl Into<Value>) -> Self {
        self.status_fields.push((name, schema.into()));
        self
    }

    /// What the forwarder must read for this kind.
    pub fn reads(&self) -> Reads {
        let of = |field: &str, entries: &[&str]| SecretUse {
            field: field.into(),
            entries: entries.iter().map(|&entry| entry.into()).collect(),
        };
        let user_data = self.user_data.map(|(source, _)| of(source, &[secrets::USER_DATA]));
        Reads {
            secrets: user_data
                .into_iter()
                .chain(self.credentials.map(|source| of(source, &secrets::CREDENTIALS)))
                .collect(),
            labels: self.labels.iter().map(|&(label, field)| (label.into(), field.into())).collect(),
            children: self.composite,
        }
    }

    /// Whether a common field means anything for the kind.
    pub fn takes(&self, common_field: &str) -> bool {
        match common_field {
            "region" => !self.global,
            "tags" => self.has_tags(),
            "removeUnmanaged" => self.members.is_some(),
            "adopt" | "observeOnly" => !self.composite,
            _ => true,
        }
    }

    /// A reference that cannot change, given by exactly one of its two fields.
    pub fn sits_on(self, name_field: &'static str, kind: &'static str, id_field: &'static str) -> Self {
        let presence = if self.has_tags() { Presence::ToCreate } else { Presence::Always };
        self.refers(name_field, kind, id_field).one_of(presence, &[name_field, id_field]).fixed(&[id_field])
    }

    /// Changes the grip of the reference that was declared last.
    pub fn gripping(mut self, grip: Grip) -> Self {
        self.references.last_mut().expect("a reference was declared").grip = grip;
        self
    }

    /// Marks the reference that was declared last: its target is read again when this resource comes or goes.
    pub fn affecting_it(mut self) -> Self {
        self.references.last_mut().expect("a reference was declared").affects = true;
        self
    }

    pub fn check(mut self, field: &'static str, cel: impl Into<String>, message: impl Into<String>) -> Self {
        self.field_rules.push(Rule { field, cel: cel.into(), message: message.into() });
        self
    }

    pub fn check_spec(mut self, field: &'static str, cel: impl Into<String>, message: impl Into<String>) -> Self {
        self.spec_rules.push(Rule { field, cel: cel.into(), message: message.into() });
        self
    }

    pub fn check_edit(mut self, field: &'static str, cel: impl Into<String>, message: impl Into<String>) -> Self {
        self.edit_rules.push(Rule { field, cel: cel.into(), message: message.into() });
        self
    }

    pub fn output(mut self, name: &'static str, meaning: &'static str) -> Self {
        self.outputs.push((name, meaning));
        self
    }

    pub fn actions(mut self, actions: &[&'static str]) -> Self {
        self.actions.extend(actions);
        self
    }

    pub fn codes(mut self, class: Class, codes: &[&'static str]) -> Self {
        self.codes.extend(codes.iter().map(|code| (*code, "", class)));
        self
    }

    pub fn code_saying(mut self, class: Class, code: &'static str, text: &'static str) -> Self {
        self.codes.push((code, text, class));
        self
    }

    pub fn trigger(mut self, events: &'static [&'static str], members: &'static [&'static str]) -> Self {
        self.triggers.push(Trigger { events, members, prefix: "" });
        self
    }
}
