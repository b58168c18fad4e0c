//! Reads a resource that we hold, and deals with its absence.

use std::time::Duration;

use kloudformation_protocol::DriftPolicy;
use serde_json::Value;

use super::{
    Flow, Halt, Pass,
    outcome::{LAG_LIMIT, Outcome, Reason, Retry},
    step::one_more,
    write::WRITE_LAG,
};
use crate::{
    Identity, State, diff,
    kind::Found,
    record::{Holding, Misfire, Phase, Remake, Tenure},
    spec::Fields,
};

/// AWS may show a resource this young to one read and not to the next.
const UNSTEADY_AGE: Duration = Duration::from_mins(1);
/// For how long such a resource must be missing, if no event says that it was deleted.
const CONFIRMATION_TIME: Duration = Duration::from_secs(3);
const MOST_SPENT: usize = 8;

impl Pass<'_> {
    /// The resource, unless it is really gone. Waits out what may only be lag.
    pub(super) async fn read_held(&mut self, holding: &mut Holding) -> Flow<Option<Found>> {
        let found = self.read(&holding.id, &holding.spec).await?;
        let (now, age) = (self.now(), self.now().since(holding.since));
        if let Some(found) = &found {
            holding.outputs.clone_from(&found.outputs);
            holding.name = self.shape.name_field.and_then(|field| Some(found.spec.get(field)?.as_str()?.to_owned()));
            holding.missed = None;
            if holding.phase == Phase::Unseen {
                holding.phase = Phase::Starting;
            }
        }
        let missed = *if found.is_none() { holding.missed.get_or_insert(now) } else { &now };
        self.work_mut().holding = Some(holding.clone());
        let unseen = || Outcome::polling(Reason::NotVisibleYet, format!("AWS does not show {} yet", holding.id));
        match holding.phase {
            _ if found.is_some() => Ok(found),
            Phase::Unseen if age < LAG_LIMIT => Err(unseen().into()),
            Phase::Unseen => {
                self.work_mut().holding = None;
                self.doubt(holding.token.clone(), holding.spec.clone());
                Err(Halt::Again)
            }
            Phase::Lost => Ok(None),
            _ if holding.is_doomed() => Ok(None),
            _ if age < UNSTEADY_AGE && now.since(missed) < CONFIRMATION_TIME && !self.work().requests.witnessed => {
                Err(unseen().retry(Retry::After(CONFIRMATION_TIME)).inconclusive().into())
            }
            _ => Ok(None),
        }
    }

    /// The resource if it is fit to be used or changed, and `None` if it is gone.
    pub(super) async fn observe(&mut self, holding: &mut Holding) -> Flow<Option<Found>> {
        let Some(found) = self.read_held(holding).await? else { return Ok(None) };
        let may_be_going = holding.doom.is_some_and(|doom| self.now().since(doom.at) < WRITE_LAG);
        match (&found.state, holding.phase) {
            (state, phase) if *state == State::Deleting || (phase == Phase::Deleting && may_be_going) => {
                Err(Outcome::polling(Reason::Pending, format!("{} is being deleted", found.id)).into())
            }
            (State::Failed(reason), Phase::Starting) => {
                self.misfire(reason.clone());
                Err(self.discard(found).await)
            }
            (_, Phase::Discarding) => Err(self.discard(found).await),
            (State::Failed(_), _) => Ok(None),
            (_, Phase::Lost | Phase::Deleting) => {
                (holding.phase, holding.doom) = (Phase::Taken, None);
                Ok(Some(found))
            }
            _ => Ok(Some(found)),
        }
    }

    fn misfire(&mut self, reason: String) {
        let tries = one_more(self.work().failed_creates.as_ref().map(|misfire| &misfire.tries), self.now());
        self.work_mut().failed_creates = Some(Misfire { tries, reason });
    }

    pub(super) async fn vanished(&mut self, holding: Holding, wanted: &Fields) -> Flow<Outcome> {
        self.unsettled = true;
        match holding.phase {
            Phase::Deleting | Phase::Discarding => self.begin_remake(true),
            Phase::Unseen | Phase::Starting => {
                self.misfire(format!("{} was gone before it became ready", holding.id));
                self.work_mut().holding = None;
                // What a read showed under its name may have been an earlier one, so it may yet appear.
                if self.shape.identity == Identity::Name {
                    self.doubt(holding.token, holding.spec);
                }
            }
            Phase::Taken | Phase::Available | Phase::Lost => {
                self.follow_successor(&holding, wanted).await?;
                let known = self.work().status.drift.iter().find(|drift| drift.field == diff::WHOLE_RESOURCE).cloned();
                self.drift = Some(vec![
                    known.unwrap_or_else(|| diff::vanished(&holding.id, self.work().requests.actor.as_ref())),
                ]);
                if let Some(advice) = self.why_not_remade(&holding) {
                    self.edit_holding(|held| held.phase = Phase::Lost);
                    return Ok(Outcome::stalled(Reason::Lost, format!("{} is gone from AWS. {advice}", holding.id)));
                }
                self.begin_remake(false);
            }
        }
        Err(Halt::Again)
    }

    fn why_not_remade(&self, holding: &Holding) -> Option<String> {
        let ask = "To make a new one, set the annotation kloudformation.dev/recreate to a new value";
        let is_mid_edit = holding.applied.values().any(Value::is_null);
        let only_reports = self.declared.common.drift_policy == Some(DriftPolicy::Report) && !is_mid_edit;
        match self.declared.check_choices(self.shape, true) {
            _ if holding.tenure == Tenure::Observed => Some("It was only observed".into()),
            Err(incomplete) => Some(format!("The spec does not say enough to make a new one ({incomplete})")),
            Ok(()) if (self.shape.stateful || only_reports) && !self.wants_recreate() => Some(ask.into()),
            Ok(()) if self.is_paused() => Some("It will be made anew when the object is unpaused".into()),
            Ok(()) => None,
        }
    }

    /// Lets go of a resource that is gone, so that the next round creates another.
    pub(super) fn begin_remake(&mut self, we_deleted_it: bool) {
        let Some(holding) = self.work_mut().holding.take() else { return };
        if we_deleted_it {
            self.spend(holding.token);
        }
        // With `adopt` set, a discarded first try is still a remake: there is nothing left to adopt.
        let adopted = holding.tenure == Tenure::Adopted;
        if adopted || holding.phase != Phase::Discarding {
            self.work_mut().remaking = Some(Remake { id: holding.id, name: holding.name, adopted });
        }
    }

    pub(super) fn spend(&mut self, token: String) {
        let spent = &mut self.work_mut().spent;
        spent.insert(0, token);
        spent.truncate(MOST_SPENT);
    }
}
