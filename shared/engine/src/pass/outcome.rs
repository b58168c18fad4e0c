//! How a pass ends, and when the next one comes.

use std::time::Duration;

use kloudformation_protocol::{Ending, backoff};

use super::Pass;
use crate::{Class, Failure, LONGEST_DELAY, record::Setback, spec::strings};

/// How long AWS may go on not knowing something that one of our objects has just made.
pub const LAG_LIMIT: Duration = Duration::from_mins(5);
/// The same for what the spec names directly, which is more often mistyped than new.
const TYPO_LIMIT: Duration = Duration::from_secs(10);
const SECOND: Duration = Duration::from_secs(1);

/// The reason on the Ready condition.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    Available,
    ReferenceNotFound,
    ReferenceNotReady,
    Creating,
    CreateFailed,
    Pending,
    Updating,
    AwaitingConsent,
    Paused,
    Deleting,
    InUse,
    Blocked,
    Throttled,
    Unanswered,
    NotVisibleYet,
    QuotaExceeded,
    Continuing,
    Refused,
    AccessDenied,
    Conflict,
    FixedField,
    AdoptionRefused,
    Lost,
    PrivateKeyLost,
    Protected,
    WrongAccount,
    NewerFormat,
    NotGranted,
    SecretNotFound,
    ChildrenNotReady,
    ChildStalled,
    Ended,
    /// A composite's own.
    Named(&'static str),
}

impl Reason {
    pub fn name(self) -> String {
        match self {
            Self::Named(name) => name.into(),
            _ => format!("{self:?}"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    Ready,
    Waiting,
    Stalled,
    Ended(Ending),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Retry {
    /// Only a message from elsewhere can change anything.
    Never,
    After(Duration),
    /// For AWS's own slow states: each wait is a twentieth of the time so far.
    Poll,
    Backoff {
        first: Duration,
        longest: Duration,
    },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome {
    pub standing: Standing,
    pub reason: Reason,
    pub message: String,
    pub retry: Retry,
    /// Whether nothing was learned about the resource, so that a Ready object stays Ready.
    pub inconclusive: bool,
}

impl Outcome {
    fn new(standing: Standing, reason: Reason, message: impl Into<String>) -> Self {
        Self { standing, reason, message: message.into(), retry: Retry::Never, inconclusive: false }
    }

    pub fn ready(message: impl Into<String>) -> Self {
        Self::new(Standing::Ready, Reason::Available, message)
    }

    pub fn waiting(reason: Reason, message: impl Into<String>) -> Self {
        Self::new(Standing::Waiting, reason, message)
    }

    pub fn polling(reason: Reason, message: impl Into<String>) -> Self {
        Self::waiting(reason, message).retry(Retry::Poll)
    }

    pub fn stalled(reason: Reason, message: impl Into<String>) -> Self {
        Self::new(Standing::Stalled, reason, message)
    }

    pub fn ended(ending: Ending, message: impl Into<String>) -> Self {
        Self::new(Standing::Ended(ending), Reason::Ended, message)
    }

    pub fn unfinished() -> Self {
        Self::polling(Reason::Continuing, "more steps follow").inconclusive()
    }

    pub fn retry(self, retry: Retry) -> Self {
        Self { retry, ..self }
    }

    /// For a stall that someone may lift in AWS, without touching the object.
    pub fn retried(self) -> Self {
        self.backing_off(Duration::from_secs(30), LONGEST_DELAY)
    }

    pub fn backing_off(self, first: Duration, longest: Duration) -> Self {
        self.retry(Retry::Backoff { first, longest })
    }

    pub fn inconclusive(self) -> Self {
        Self { inconclusive: true, ..self }
    }

    pub fn delay(&self, setback: &Setback, waited: Duration, chance: f64) -> Option<Duration> {
        match self.retry {
            Retry::Never => None,
            Retry::After(delay) => Some(delay),
            Retry::Poll => Some((waited / 20).clamp(SECOND, Duration::from_secs(20))),
            Retry::Backoff { first, longest } => Some(backoff(first, longest, setback.count, chance)),
        }
    }
}

impl Pass<'_> {
    pub(super) fn outcome_of(&self, failure: Failure) -> Outcome {
        let failure = match self.field_named_in(&failure.message).filter(|_| failure.class != Class::NotGranted) {
            Some(field) => failure.on(field),
            None => failure,
        };
        let message = failure.to_string();
        let waiting = |reason, first, longest| {
            Outcome::waiting(reason, &message).backing_off(Duration::from_secs(first), Duration::from_secs(longest))
        };
        let outcome = match failure.class {
            Class::Throttled => waiting(Reason::Throttled, 1, 20).inconclusive(),
            Class::Unanswered => waiting(Reason::Unanswered, 1, 30).inconclusive(),
            Class::OutOfTime => Outcome::unfinished(),
            Class::Lag if self.is_patient(&failure) => waiting(Reason::NotVisibleYet, 1, 8),
            Class::Quota => waiting(Reason::QuotaExceeded, 10, 300),
            // What is in the way may be on its way out, but after a while it takes a person.
            Class::Duplicate if self.waited_as(Reason::Blocked, Reason::Conflict) >= TYPO_LIMIT => {
                Outcome::stalled(Reason::Conflict, message).backing_off(TYPO_LIMIT, Duration::from_mins(5))
            }
            Class::Blocked | Class::Duplicate | Class::TokenSpent => waiting(Reason::Blocked, 1, 60),
            Class::NeedsConsent => Outcome::waiting(Reason::AwaitingConsent, message),
            Class::Denied => Outcome::stalled(Reason::AccessDenied, message).retried(),
            // A new grant wakes it. What is named by ID may also turn out to be the namespace's own.
            Class::NotGranted if failure.field.as_ref().is_some_and(|field| field != "region") => {
                Outcome::stalled(Reason::NotGranted, message).retried()
            }
            Class::NotGranted => Outcome::stalled(Reason::NotGranted, message),
            Class::Lag | Class::Permanent => Outcome::stalled(Reason::Refused, message).retried(),
        };
        if failure.rest.is_zero() { outcome } else { outcome.retry(Retry::After(failure.rest)) }
    }

    /// How long passes have ended in `waiting`; for ever, if that has already turned into `stalled`.
    fn waited_as(&self, waiting: Reason, stalled: Reason) -> Duration {
        match &self.work().setback {
            Some(setback) if setback.reason == format!("{stalled:?}") => Duration::MAX,
            Some(setback) if setback.reason == format!("{waiting:?}") => self.now().since(setback.since),
            _ => Duration::ZERO,
        }
    }

    fn is_patient(&self, failure: &Failure) -> bool {
        let waited = self.waited_as(Reason::NotVisibleYet, Reason::Refused);
        let is_reference = |field: &String| self.ids.iter().any(|(target, _)| target.name_field == field);
        let names_ours = match &failure.field {
            Some(field) => is_reference(field),
            None => self.holding().is_some() || !self.ids.is_empty(),
        };
        waited < if names_ours { LAG_LIMIT } else { TYPO_LIMIT }
    }

    /// AWS does not say which argument it refuses, but its message usually quotes the value or the name.
    fn field_named_in(&self, message: &str) -> Option<String> {
        let by_id = self.ids.iter().map(|(target, id)| (target.name_field, id.as_str()));
        let fields = &self.declared.fields;
        let is_name = |field: &str| self.shape.references.iter().any(|reference| reference.name_field == field);
        let given = fields.iter().filter(|(field, _)| !is_name(field));
        let by_value = given.flat_map(|(field, value)| strings(Some(value)).map(move |text| (field.as_str(), text)));
        let quoted = by_id.chain(by_value).filter(|(_, text)| text.len() > 2 && message.contains(text));
        let lowercase = message.to_lowercase();
        let named = || fields.keys().map(String::as_str).find(|field| lowercase.contains(&field.to_lowercase()));
        quoted.max_by_key(|(_, text)| text.len()).map(|(field, _)| field).or_else(named).map(str::to_owned)
    }
}
