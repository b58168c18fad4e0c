//! What a dry run did for one object, from its records before and after and the writes in between. No I/O.

use kloudformation_protocol::{
    Ending, Key, Want,
    condition::{READY, STALLED},
};
use serde::Serialize;
use serde_json::Value;

use super::{
    account::{Account, Deed},
    unknown,
};
use crate::{
    Shape, marks,
    record::{Record, Tenure},
    spec::TAG_PATH,
};

/// In place of user data, which often holds credentials.
const HIDDEN: &str = "(hidden)";
const CONFLICTS: [&str; 2] = ["Conflict", "AdoptionRefused"];
/// A composite's word for what its children's own entries say.
const ECHOES: [&str; 2] = ["ChildrenNotReady", "ChildStalled"];
/// The plan could not read what it had to.
const UNREAD: [&str; 3] = ["Throttled", "Unanswered", "AccessDenied"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Action {
    Create,
    Adopt,
    Observe,
    Update,
    /// An update that interrupts what runs, or takes away what no object declares.
    Disrupt,
    Replace,
    Prune,
    Delete,
    Retain,
    /// It would wait for something that the plan does not bring.
    Wait,
    Conflict,
    Refused,
    Unknown,
    Unchanged,
}

impl Action {
    pub fn is_harmful(self) -> bool {
        matches!(self, Self::Disrupt | Self::Replace | Self::Prune | Self::Delete)
    }

    pub fn is_failure(self) -> bool {
        matches!(self, Self::Conflict | Self::Refused | Self::Unknown)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct FieldChange {
    pub field: String,
    pub from: Option<Value>,
    pub to: Option<Value>,
    /// Whether it undoes a change that was made outside Kubernetes.
    pub drift: bool,
}

#[derive(Clone, Debug)]
pub struct Planned {
    pub key: Key,
    pub parent: Option<Key>,
    /// What would be done in AWS.
    pub action: Action,
    /// What would then stop the object short of its spec: a wait or a failure, its reason and its message.
    pub obstacle: Option<(Action, String, String)>,
    /// That of the resource that exists.
    pub id: Option<String>,
    pub fields: Vec<FieldChange>,
    pub notes: Vec<String>,
    pub warnings: Vec<String>,
}

impl Planned {
    pub fn unchanged(key: Key) -> Self {
        let (parent, obstacle, id, fields, notes, warnings) = Default::default();
        Self { key, parent, action: Action::Unchanged, obstacle, id, fields, notes, warnings }
    }

    pub fn refuse(&mut self, reason: &str, message: &str) {
        self.obstacle = Some((Action::Refused, reason.into(), message.into()));
    }
}

fn is_mark(field: &str) -> bool {
    field.strip_prefix(TAG_PATH).is_some_and(|key| key.starts_with(marks::PREFIX))
}

fn obstacle(record: &Record, account: &Account) -> Option<(Action, String, String)> {
    let status = &record.work.status;
    let ready = status.condition(READY).filter(|_| !status.is(READY) && record.work.ending.is_none())?;
    let sort = match ready.reason.as_str() {
        reason if ECHOES.contains(&reason) => return None,
        reason if CONFLICTS.contains(&reason) => Action::Conflict,
        reason if UNREAD.contains(&reason) => Action::Unknown,
        _ if status.is(STALLED) => Action::Refused,
        _ => Action::Wait,
    };
    Some((sort, ready.reason.clone(), account.unknowns.explain(&ready.message)))
}

/// One change for each field, from its first value to its last.
fn field_changes(before: Option<&Record>, deeds: &[Deed], account: &Account) -> Vec<FieldChange> {
    let applied = before.and_then(|record| Some(&record.work.holding.as_ref()?.applied));
    let mut changes: Vec<FieldChange> = Vec::new();
    let mut set = |field: &String, from: Option<&Value>, to: Option<&Value>, may_be_drift: bool| {
        let shown = |value: &Value| match value {
            Value::String(text) if field == "userData" && !text.is_empty() => HIDDEN.into(),
            _ => account.unknowns.explain_value(value),
        };
        let drift = may_be_drift && applied.is_some_and(|applied| applied.get(field) == to);
        match changes.iter_mut().find(|change| change.field == *field) {
            Some(earlier) => earlier.to = to.map(shown),
            None => changes.push(FieldChange { field: field.clone(), from: from.map(shown), to: to.map(shown), drift }),
        }
    };
    let says_something = |(_, value): &(&String, &Value)| **value != "" && **value != Value::Array(Vec::new());
    for deed in deeds {
        match deed {
            Deed::Create(leaves) => {
                leaves.iter().filter(says_something).for_each(|(field, value)| set(field, None, Some(value), false));
            }
            Deed::Set { field, from, to } => set(field, from.as_ref(), to.as_ref(), true),
            Deed::Chore(_) | Deed::RemoveMember(_) | Deed::Delete => {}
        }
    }
    changes
}

pub fn of(shape: &Shape, before: Option<&Record>, after: &Record, account: &Account, is_teardown: bool) -> Planned {
    let deeds = account.deeds(&after.key);
    let (held, holds) = (before.and_then(|record| record.work.holding.as_ref()), after.work.holding.as_ref());
    let (mut fields, mut notes) = (field_changes(before, &deeds, account), Vec::new());
    let interrupting = shape.interrupting.iter().filter(|(field, _)| fields.iter().any(|one| one.field == *field));
    let mut harms: Vec<_> = interrupting.map(|(_, how)| (*how).to_owned()).collect();
    harms.dedup();
    for deed in &deeds {
        match deed {
            Deed::Chore(chore) => notes.push(format!("sees to {chore}")),
            Deed::RemoveMember(member) => harms.push(format!("removes the unmanaged {member}")),
            _ => {}
        }
    }
    let is_created = deeds.iter().any(|deed| matches!(deed, Deed::Create(_)));
    let is_deleted = deeds.iter().any(|deed| matches!(deed, Deed::Delete));
    let ending = after.work.ending.as_ref().filter(|_| after.want() == Want::Delete);
    let is_new = |tenure| {
        let was_so = |id: &str| held.is_some_and(|held| held.id == id && held.tenure == tenure);
        holds.is_some_and(|holds| holds.tenure == tenure && !holds.recovered && !was_so(&holds.id))
    };
    let action = match ending {
        _ if is_created && held.is_none() && holds.is_none() => {
            notes.push("is deleted again before the end".into());
            Action::Create
        }
        _ if is_created && is_deleted => {
            let is_dropped =
                |field: &String| field != "userData" && holds.is_some_and(|new| !new.spec.contains_key(field));
            let dropped = held.iter().flat_map(|old| &old.spec).filter(|(field, _)| is_dropped(field));
            notes.extend(dropped.map(|(field, value)| format!("the old one goes, with its {field}: {value}")));
            Action::Replace
        }
        _ if is_created => {
            notes.extend(held.map(|held| format!("{} is gone from AWS, and is made anew", held.id)));
            Action::Create
        }
        _ if is_deleted => {
            notes.extend(ending.map(|(_, message)| message.clone()).filter(|text| text.contains(marks::SNAPSHOT_OF)));
            if is_teardown || after.parent().is_none() { Action::Delete } else { Action::Prune }
        }
        Some((Ending::Released, message)) if held.is_some() || !deeds.is_empty() => {
            notes.push(message.clone());
            Action::Retain
        }
        _ if !harms.is_empty() => {
            notes.append(&mut harms);
            Action::Disrupt
        }
        _ if is_new(Tenure::Adopted) && held.is_none_or(|held| held.tenure == Tenure::Observed) => Action::Adopt,
        _ if is_new(Tenure::Observed) => Action::Observe,
        _ if deeds.is_empty() => Action::Unchanged,
        _ => Action::Update,
    };
    // They go without saying, unless they are all that changes.
    if action != Action::Update {
        fields.retain(|change| !is_mark(&change.field));
    }
    let id = held.or(holds).map(|holding| holding.id.clone());
    Planned {
        parent: after.parent().cloned(),
        action,
        obstacle: obstacle(after, account),
        id: id.filter(|id| action != Action::Create && !unknown::is_in(id)),
        fields,
        notes,
        warnings: after.work.status.warnings.iter().map(|warning| account.unknowns.explain(warning)).collect(),
        ..Planned::unchanged(after.key.clone())
    }
}
