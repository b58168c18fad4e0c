//! Deletes or releases a resource.

use kloudformation_protocol::{Common, DeletionPolicy, Ending};

use super::{
    Flow, Halt, Pass,
    find::Sighting,
    outcome::{Outcome, Reason},
};
use crate::{
    Class, Deletion, Progress, State, TagChange, Tags,
    kind::Found,
    marks::{self, Owner},
    pace::Call,
    record::{Doom, Holding, Phase, Tenure},
};

pub fn policy(common: &Common, holding: &Holding) -> DeletionPolicy {
    let is_adopted = holding.tenure != Tenure::Created || common.adopt.is_some();
    common.deletion_policy.unwrap_or(if is_adopted { DeletionPolicy::Retain } else { DeletionPolicy::Delete })
}

impl Pass<'_> {
    pub(super) async fn teardown(&mut self) -> Flow<Outcome> {
        if let Some((ending, message)) = self.work().ending.clone() {
            self.audit().await?;
            return Ok(Outcome::ended(ending, message));
        }
        self.unsettled = true;
        self.require_unprotected()?;
        self.require_unpaused()?;
        if self.shape.composite {
            return self.dissolve().await;
        }
        self.settle_intent(None).await?;
        self.audit().await?;
        let Some(mut holding) = self.holding().cloned() else { return self.look_before_ending().await };
        if holding.tenure == Tenure::Observed || self.declared.common.observes_only() {
            return Ok(self.end(Ending::Released, format!("{} was only observed, and stays", holding.id)));
        }
        if self.policy(&holding) != DeletionPolicy::Retain {
            self.await_dependents(&holding.spec).await?;
        }

        // An option, such as one that forces the deletion, may have been set since the last edit went through.
        let is_filled_in = |option: &str| {
            self.shape.user_data.is_some_and(|(_, field)| field == option)
                || self.shape.references.iter().any(|one| one.id_field == option)
        };
        for option in self.shape.options.iter().filter(|option| !is_filled_in(option)) {
            match self.declared.fields.get(*option) {
                Some(value) => holding.spec.insert((*option).into(), value.clone()),
                None => holding.spec.remove(*option),
            };
        }
        let Some(found) = self.read_held(&mut holding).await? else {
            if holding.phase == Phase::Deleting {
                return Ok(self.end_deleted(&holding));
            }
            self.work_mut().holding = None;
            return Err(Halt::Again);
        };
        match self.owner(&found.id, &found.tags) {
            owner @ Owner::Newer(_) => return Err(self.conflict(&found.id, owner).await),
            // The object's status is out of date, and the read lags.
            Owner::Us { token, .. } if holding.token.is_empty() && self.has_given_up(&token) => {
                self.work_mut().holding = None;
                return Err(Halt::Again);
            }
            Owner::Us { token, adopted } if holding.recovered => {
                holding.token = token;
                holding.tenure = if adopted { Tenure::Adopted } else { holding.tenure };
                self.work_mut().holding = Some(holding.clone());
            }
            owner if !self.is_still_ours(&holding, &found, &owner) => {
                return Ok(self.end(Ending::Released, format!("{} is no longer this object's, and stays", found.id)));
            }
            _ => {}
        }
        if self.policy(&holding) == DeletionPolicy::Retain {
            return self.release(found).await;
        }
        if found.state != State::Deleting && !holding.is_doomed() {
            self.await_turn(Call::Delete).await?;
        }
        self.restore_marks(&holding, &found).await?;
        match self.delete(found, Phase::Deleting).await {
            Err(Halt::Aws(failure)) => Err(self.halt_on(failure, Call::Delete).await),
            deleted => deleted.map(|()| self.end_deleted(&holding)),
        }
    }

    /// A function may delete only what bears the stack's tag, and someone may have removed that.
    async fn restore_marks(&mut self, holding: &Holding, found: &Found) -> Flow<()> {
        let is_living = matches!(found.state, State::Ready | State::Pending(_)) && holding.doom.is_none();
        if self.shape.has_tags() && is_living && !found.tags.contains_key(marks::STACK) {
            self.checkpoint().await?;
            let set =
                marks::marks(&self.engine.stack.name, self.key(), &holding.token, holding.tenure == Tenure::Adopted);
            let change = TagChange { id: found.id.clone(), outputs: found.outputs.clone(), set, remove: Vec::new() };
            self.kind.tag(&self.access(), &change).await?;
        }
        Ok(())
    }

    fn end_deleted(&mut self, holding: &Holding) -> Outcome {
        let message = if self.policy(holding) == DeletionPolicy::Snapshot {
            let object = marks::object_value(self.key());
            format!("deleted {}: its snapshot has the tag {}={object}", holding.id, marks::SNAPSHOT_OF)
        } else {
            format!("deleted {}", holding.id)
        };
        self.end(Ending::Deleted, message)
    }

    fn is_still_ours(&self, holding: &Holding, found: &Found, owner: &Owner) -> bool {
        match owner {
            // An association that someone has made anew, to something else, is theirs.
            _ if !self.shape.has_tags() => found.id == holding.id || self.matches(&holding.spec, found),
            Owner::Us { .. } => true,
            Owner::Nobody | Owner::Copy => !holding.token.is_empty(),
            _ => false,
        }
    }

    fn policy(&self, holding: &Holding) -> DeletionPolicy {
        policy(&self.declared.common, holding)
    }

    pub(super) fn require_unprotected(&self) -> Flow<()> {
        let message = "the annotation kloudformation.dev/protected, or a ClusterConfig's spec.deletionProtection, \
                       refuses deletion: remove it to go on";
        if self.input.controls.protected { Err(Outcome::stalled(Reason::Protected, message).into()) } else { Ok(()) }
    }

    /// The record has no resource, but it may only have lost track of one.
    async fn look_before_ending(&mut self) -> Flow<Outcome> {
        let look = async {
            let references = self.resolve().await?;
            let can_look = self.shape.has_tags() || references.waits.is_empty();
            if can_look { self.find(&self.wanted()?, references.any_recovered).await } else { Ok(Sighting::Nothing) }
        };
        match look.await {
            Ok(Sighting::Ours(holding)) => self.take(*holding).await,
            Ok(Sighting::Nothing) => Ok(self.end(Ending::Deleted, "nothing of it is in AWS")),
            Ok(Sighting::Foreign(other)) => {
                Ok(self.end(Ending::Released, format!("{} was never this object's, and stays", other.id)))
            }
            // With such a spec, or without the right to look, nothing can have been created either.
            Err(Halt::Aws(failure))
                if matches!(failure.class, Class::Permanent | Class::Denied | Class::NotGranted | Class::Lag) =>
            {
                Ok(self.end(Ending::Released, "nothing was created"))
            }
            Err(halt) => Err(halt),
        }
    }

    async fn release(&mut self, found: Found) -> Flow<Outcome> {
        let remove: Vec<_> = found.tags.keys().filter(|key| key.starts_with(marks::PREFIX)).cloned().collect();
        if !remove.is_empty() && matches!(found.state, State::Ready | State::Pending(_)) {
            self.checkpoint().await?;
            let change = TagChange { id: found.id.clone(), outputs: found.outputs, set: Tags::new(), remove };
            self.kind.tag(&self.access(), &change).await?;
        }
        Ok(self.end(Ending::Released, format!("{} is retained", found.id)))
    }

    pub(super) fn end(&mut self, ending: Ending, message: impl Into<String>) -> Outcome {
        if let Some(holding) = self.work_mut().holding.take() {
            let leaves_no_trace = ending == Ending::Released && !self.shape.has_tags();
            self.spend(if leaves_no_trace { holding.id } else { holding.token });
        }
        let work = self.work_mut();
        (work.remaking, work.failed_creates, work.needs, work.vouched, work.credentials) = Default::default();
        work.writes.clear();
        Outcome::ended(ending, message)
    }

    /// Returns only once the resource is gone.
    async fn delete(&mut self, found: Found, phase: Phase) -> Flow<()> {
        let holding = self.holding().cloned().ok_or(Halt::Again)?;
        let (id, is_newborn) = (found.id.clone(), phase == Phase::Deleting && holding.phase == Phase::Starting);
        self.edit_holding(|held| held.phase = phase);
        let waiting = |what: String| Err(Outcome::polling(Reason::Deleting, what).into());
        if found.state == State::Deleting {
            return waiting(format!("{id} is being deleted"));
        }
        let leaving = self.leaving_targets().await?;
        let unanswered = Some(Doom { at: self.latest_effect(), accepted: holding.is_doomed() });
        self.edit_holding(|held| held.doom = unanswered);
        if let Err(halt) = self.checkpoint().await {
            self.edit_holding(|held| (held.phase, held.doom) = (holding.phase, holding.doom));
            return Err(halt);
        }
        let snapshot = (phase == Phase::Deleting && self.policy(&holding) == DeletionPolicy::Snapshot).then(|| {
            let mut tags = self.declared.tags();
            tags.extend([
                (marks::SNAPSHOT_OF.into(), marks::object_value(self.key())),
                (marks::SNAPSHOT_TOKEN.into(), holding.token),
            ]);
            tags
        });
        let mut declared: Vec<_> = holding.applied.into_keys().collect();
        declared.extend(crate::spec::leaves(self.shape, &holding.spec, &Tags::new()).into_keys());
        let remove_unmanaged = self.declared.common.remove_unmanaged == Some(true);
        let progress =
            self.kind.delete(&self.access(), Deletion { found, declared, remove_unmanaged, snapshot, leaving }).await;
        let answered = match &progress {
            // What AWS has only just begun to show may be missed by a read though it is still on its way out.
            Ok(Progress::Done) => Some(Doom { at: self.now(), accepted: !is_newborn }),
            Err(failure) if failure.class == Class::Unanswered => unanswered,
            _ => holding.doom,
        };
        self.edit_holding(|held| held.doom = answered);
        match progress {
            Ok(Progress::Removed) => {
                tracing::info!(id, "deleted");
                Ok(())
            }
            Ok(Progress::Waiting(what)) => waiting(what),
            Ok(Progress::Done) if !std::mem::replace(&mut self.asked_to_delete, true) => Err(Halt::Again),
            Ok(Progress::Done) => waiting(format!("{id} is being deleted")),
            Err(mut failure) => {
                if failure.class == Class::Blocked {
                    let blockers = self.kind.blockers(&self.access(), &id).await.unwrap_or_default();
                    if !blockers.is_empty() {
                        failure.message = format!("{} Blocked by {}", failure.message, blockers.join(", "));
                    }
                }
                Err(failure.into())
            }
        }
    }

    /// Removes a resource that we made and never handed to anyone, so that another can be made.
    pub(super) async fn discard(&mut self, found: Found) -> Halt {
        self.unsettled = true;
        let deleted = async { self.require_unpaused().and(Ok(self.delete(found, Phase::Discarding)))?.await };
        if let Err(halt) = deleted.await {
            return halt;
        }
        self.begin_remake(true);
        Halt::Again
    }

    /// Deletes a stalled resource whose owner has asked for a new one.
    pub(super) async fn replace(&mut self, holding: &Holding, found: Found, disturbs_dependents: bool) -> Halt {
        let deleted = async {
            self.require_unprotected()?;
            self.require_unpaused()?;
            self.declared.check_choices(self.shape, true)?;
            if self.policy(holding) == DeletionPolicy::Retain {
                let message = format!(
                    "a new resource would replace {}, which is to be retained: set spec.deletionPolicy",
                    found.id
                );
                return Err(Outcome::stalled(Reason::FixedField, message).into());
            }
            if disturbs_dependents {
                self.await_dependents(&holding.spec).await?;
            }
            self.delete(found, Phase::Deleting).await
        };
        if let Err(halt) = deleted.await {
            return halt;
        }
        self.begin_remake(true);
        Halt::Again
    }
}
