//! One object as it was seen in the cluster, and where it stands. No I/O.

use kloudformation_protocol::{
    Controls, Key, Status,
    condition::{READY, STALLED},
    names,
};
use kube::{ResourceExt, api::DynamicObject};
use serde::Deserialize;

use crate::cluster::{self, Use};

/// What matters of an object in the cluster.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sighting {
    pub uid: String,
    pub generation: i64,
    pub is_deleting: bool,
    pub finalizers: Vec<String>,
    /// Whether it has the annotation.
    pub is_paused: bool,
    /// The composite that it is a child of.
    pub owner: Option<Key>,
    pub uses: Vec<Use>,
    /// From its status, current or not.
    pub id: Option<String>,
    /// `None` unless it answers the object as it is now.
    pub status: Option<Status>,
    /// What became of the resource, if this is the object's last status and there is something to say.
    pub fate: Option<Standing>,
}

impl From<&DynamicObject> for Sighting {
    fn from(object: &DynamicObject) -> Self {
        let generation = object.metadata.generation.unwrap_or_default();
        // An annotation does not change the generation, so the status repeats those that it has seen.
        let controls = Controls::from_annotations(object.annotations());
        let is_current = |status: &Status| {
            status.observed_generation == generation
                && status.receipt.as_ref().is_some_and(|receipt| receipt.controls == controls)
        };
        let status = Status::deserialize(&object.data["status"]).ok();
        let fate = status.as_ref().filter(|status| status.observed_generation == generation).and_then(fate);
        let namespace = object.namespace().unwrap_or_default();
        let owner = object.owner_references().iter().find(|owner| owner.api_version == names::API_VERSION);
        let ours = object.types.as_ref().filter(|types| types.api_version == names::API_VERSION);
        let key = ours.map(|types| Key::new(&types.kind, &namespace, object.name_any()));
        Self {
            is_paused: controls.paused,
            owner: owner.map(|owner| Key::new(&owner.kind, &namespace, &owner.name)),
            uses: key.map(|key| cluster::uses(&key, &object.data["spec"])).unwrap_or_default(),
            id: status.as_ref().and_then(|status| status.id.clone()),
            uid: object.uid().unwrap_or_default(),
            generation,
            is_deleting: object.metadata.deletion_timestamp.is_some(),
            finalizers: object.finalizers().to_vec(),
            status: status.filter(|status| fate.is_none() && is_current(status)),
            fate,
        }
    }
}

fn fate(status: &Status) -> Option<Standing> {
    let ready = status.condition(READY)?;
    match ready.reason.as_str() {
        "Released" | "Orphaned" => Some(Standing::Retained(ready.message.clone())),
        "Deleted" => Some(Standing::Gone(ready.message.clone())),
        _ => None,
    }
}

/// Whether only its owner can end the object's wait.
pub fn waits_for_a_person(status: &Status) -> bool {
    status
        .condition(READY)
        .is_some_and(|ready| ["AwaitingConsent", "NotGranted", "Paused"].contains(&ready.reason.as_str()))
}

/// Its warnings and, once it is Ready, what is left for `kloud bootstrap`.
pub fn remarks(status: &Status) -> impl Iterator<Item = &String> {
    let undone = status.condition("Bootstrapped").filter(|one| status.is(READY) && !status.is(&one.r#type));
    status.warnings.iter().chain(undone.map(|condition| &condition.message))
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Standing {
    /// With the AWS ID.
    Ready(String),
    /// With a word on its snapshot, if one was taken.
    Gone(String),
    /// The object has gone, and its resource stays.
    Retained(String),
    Waiting(String),
    Stalled(String),
}

impl Standing {
    pub fn word(&self) -> &'static str {
        match self {
            Self::Ready(_) => "ready",
            Self::Gone(_) => "deleted",
            Self::Retained(_) => "retained",
            Self::Waiting(_) => "waiting",
            Self::Stalled(_) => "stalled",
        }
    }

    pub fn detail(&self) -> &str {
        match self {
            Self::Ready(detail)
            | Self::Gone(detail)
            | Self::Retained(detail)
            | Self::Waiting(detail)
            | Self::Stalled(detail) => detail,
        }
    }
}

impl Sighting {
    /// The reason on the Ready condition, or nothing while there is no current status.
    pub fn reason(&self) -> &str {
        self.status.as_ref().and_then(|status| status.condition(READY)).map_or("", |ready| &ready.reason)
    }

    pub fn waits(&self) -> impl Iterator<Item = Key> {
        self.status.iter().flat_map(|status| &status.waiting_for).filter_map(|key| key.parse().ok())
    }

    pub fn standing(&self) -> Standing {
        let Some(status) = &self.status else {
            return Standing::Waiting(
                if self.finalizers.iter().any(|name| name == names::FINALIZER) || !self.is_deleting {
                    "no answer from the stack yet".into()
                } else if !self.finalizers.is_empty() {
                    format!("held by the finalizer {}", self.finalizers.join(", "))
                } else {
                    "being deleted".into()
                },
            );
        };
        let message = |name| status.condition(name).map(|condition| condition.message.clone()).unwrap_or_default();
        if status.is(STALLED) {
            Standing::Stalled(message(STALLED))
        } else if waits_for_a_person(status) {
            Standing::Stalled(message(READY))
        } else if status.is(READY) && !self.is_deleting {
            Standing::Ready(status.id.clone().unwrap_or_default())
        } else {
            Standing::Waiting(message(READY))
        }
    }
}
