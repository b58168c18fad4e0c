//! Which changes of a status deserve a Kubernetes Event. No I/O.

use kloudformation_protocol::{
    Condition, Status,
    condition::{DRIFTED, READY, STALLED},
};

/// Waits that a person may have to end.
const NOTABLE_WAITS: [&str; 5] = ["InUse", "Blocked", "CreateFailed", "AwaitingConsent", "QuotaExceeded"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    pub is_warning: bool,
    pub reason: String,
    pub message: String,
}

impl Note {
    pub fn new(is_warning: bool, reason: impl Into<String>, message: impl Into<String>) -> Self {
        Self { is_warning, reason: reason.into(), message: message.into() }
    }
}

pub fn between(old: &Status, new: &Status) -> Vec<Note> {
    let gist = |condition: &Condition| (condition.reason.clone(), condition.message.clone());
    let changed = |name| new.condition(name).filter(|now| old.condition(name).map(gist) != Some(gist(now)));
    let mut notes = Vec::new();
    if new.is(READY) && (!old.is(READY) || old.id != new.id) {
        notes.push(Note::new(false, READY, format!("{} is ready", new.id.as_deref().unwrap_or_default())));
    }
    if let Some(ready) = changed(READY).filter(|ready| new.is(STALLED) || NOTABLE_WAITS.contains(&&*ready.reason)) {
        notes.push(Note::new(ready.reason != "InUse", &ready.reason, &ready.message));
    }
    if let Some(drifted) = changed(DRIFTED).filter(|_| new.is(DRIFTED)) {
        notes.push(Note::new(true, DRIFTED, &drifted.message));
    }
    if let Some(drifted) = new.condition(DRIFTED).filter(|_| new.repairs > old.repairs && !new.is(DRIFTED)) {
        notes.push(Note::new(false, "Repaired", &drifted.message));
    }
    let fresh = |now: &[String], before: &[String]| now.iter().any(|entry| !before.contains(entry));
    if fresh(&new.lookalikes, &old.lookalikes) {
        let message = format!("also tagged as this object's, and left alone: {}", new.lookalikes.join(", "));
        notes.push(Note::new(true, "Lookalike", message));
    }
    if fresh(&new.warnings, &old.warnings) {
        notes.push(Note::new(true, "NoEffect", new.warnings.join("; ")));
    }
    notes
}

#[cfg(test)]
mod tests {
    use super::*;

    fn status(ready: bool, stalled: bool, reason: &str) -> Status {
        let conditions = vec![Condition::new(READY, ready, reason, ""), Condition::new(STALLED, stalled, reason, "")];
        Status { conditions, ..Status::default() }
    }

    #[test]
    fn only_a_turn_of_events_is_noted() {
        let reasons = |old, new| between(old, new).into_iter().map(|note| note.reason).collect::<Vec<_>>();
        let (waiting, ready, stalled) =
            (status(false, false, "Pending"), status(true, false, "Available"), status(false, true, "Refused"));
        assert_eq!(reasons(&waiting, &ready), ["Ready"]);
        assert_eq!(reasons(&ready, &stalled), ["Refused"]);
        assert!(reasons(&ready, &waiting).is_empty() && reasons(&stalled, &stalled).is_empty());
    }
}
