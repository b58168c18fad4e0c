//! What the suite needs to know of a kind. All text is YAML, which [`Test::expand`] fills in when it is used.

use serde_json::Value;

use crate::harness::Test;

/// Does something in the account, behind our back, to the resource with this `status.id`.
pub type Act = fn(&Test, &str);

/// The object under test is `<kind>/it`.
pub struct Case {
    pub kind: &'static str,
    /// The objects that it refers to. They are Ready before it is applied.
    pub given: &'static str,
    /// Makes whatever else the edits name, and passes each ID to [`Test::define`].
    pub prepare: fn(&Test),
    /// Its spec. The suite adds tags and policies.
    pub spec: &'static str,
    /// The resource with this `status.id`, read with the SDK, as a map with its tags as a map under `tags`. `None` if it
    /// is gone.
    pub read: fn(&Test, &str) -> Option<Value>,
    /// What `read` includes once it is created. Maps match if the listed keys do; null is an absent key.
    pub created: &'static str,
    /// They are made one after the other, each on what the last left.
    pub edits: Vec<Edit>,
    /// The changeable fields that no edit sets, each with the reason.
    pub unedited: &'static [(&'static str, &'static str)],
    /// For a kind with tags: gives the tag `team` the value `theirs`.
    pub retag: Option<Act>,
    pub destroy: Act,
}

impl Case {
    /// For the rest of a case, after `..`.
    pub fn of(kind: &'static str) -> Self {
        Self {
            kind,
            given: "",
            prepare: |_| {},
            spec: "{}",
            read: |_, _| panic!("the case has no read"),
            created: "{}",
            edits: Vec::new(),
            unedited: &[],
            retag: None,
            destroy: |_, _| panic!("the case has no destroy"),
        }
    }
}

pub struct Edit {
    pub patch: String,
    pub seen: String,
    pub tampering: Tampering,
    pub default: Option<String>,
    pub needs_emulator: bool,
}

pub enum Tampering {
    By(Act),
    /// AWS allows no change that could be repaired.
    Irreversible,
}

impl Edit {
    /// Merges `patch` into the spec, after which `read` includes it. Then `tamper` changes each field that it sets to
    /// something else, which must be reported and then repaired.
    pub fn new(patch: impl Into<String>, tamper: Act) -> Self {
        Self { tampering: Tampering::By(tamper), ..Self::irreversible(patch) }
    }

    pub fn irreversible(patch: impl Into<String>) -> Self {
        let patch = patch.into();
        Self { seen: patch.clone(), patch, tampering: Tampering::Irreversible, default: None, needs_emulator: false }
    }

    /// What `read` includes after the edit, where that is not the patch itself.
    pub fn seen(self, seen: impl Into<String>) -> Self {
        Self { seen: seen.into(), ..self }
    }

    /// Leaves it out in a real account, where AWS would refuse it or the tampering.
    pub fn only_emulated(self) -> Self {
        Self { needs_emulator: true, ..self }
    }

    /// At last the fields that the patch sets are removed from the spec, after which `read` includes this.
    pub fn returns_to(self, default: impl Into<String>) -> Self {
        Self { default: Some(default.into()), ..self }
    }
}
