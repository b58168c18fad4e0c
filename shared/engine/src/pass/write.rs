//! Writes one field, or the tags, and remembers having done so.

use std::time::Duration;

use kloudformation_protocol::digest;

use super::{
    Flow, Halt, Pass,
    outcome::{Outcome, Reason},
    step::one_more,
};
use crate::{
    Class, Progress, TagChange, Tags, Update,
    diff::Difference,
    kind::Found,
    record::{Holding, Sent},
    spec::{Fields, Leaves},
};

/// How long reads may go on showing what a write has replaced.
pub const WRITE_LAG: Duration = Duration::from_secs(90);

impl Pass<'_> {
    /// Notes that an edit is under way, so that whatever a later read finds in the field is not taken for drift.
    fn begin_write(&mut self, change: &Difference) {
        let (field, sent) = (&change.field, Sent { digest: digest(&change.wanted), at: self.now() });
        let work = self.work_mut();
        let Some(held) = &mut work.holding else { return };
        held.sent.insert(field.clone(), sent);
        if !change.is_drift && held.applied.insert(field.clone(), ().into()).is_none_or(|old| !old.is_null()) {
            work.writes.remove(field);
        }
    }

    fn count_write(&mut self, field: &str) {
        let tries = one_more(self.work().writes.get(field), self.now());
        self.work_mut().writes.insert(field.into(), tries);
    }

    pub(super) async fn write_tags(&mut self, changes: &[&Difference], found: &Found) -> Flow<Outcome> {
        let mut tags =
            TagChange { id: found.id.clone(), outputs: found.outputs.clone(), set: Tags::new(), remove: Vec::new() };
        for change in changes {
            let key = change.tag_key().unwrap_or_default().to_owned();
            match change.wanted.as_ref().and_then(|value| value.as_str()) {
                Some(value) => tags.set.extend([(key, value.to_owned())]),
                None => tags.remove.push(key),
            }
            self.begin_write(change);
        }
        self.checkpoint().await?;
        self.kind.tag(&self.access(), &tags).await.map_err(|failure| failure.on("tags"))?;
        for change in changes {
            self.count_write(&change.field);
        }
        Err(Halt::Again)
    }

    /// With no `change`, `field` is a chore.
    pub(super) async fn write_field(
        &mut self,
        field: &str,
        change: Option<&Difference>,
        wanted: Fields,
        found: Found,
    ) -> Flow<Outcome> {
        let earlier = self
            .holding()
            .and_then(|held| held.sent.get_key_value(field).map(|(field, sent)| (field.clone(), sent.clone())));
        if let Some(change) = change {
            self.begin_write(change);
        }
        if self.shape.references.iter().any(|reference| reference.id_field == field) {
            self.await_providers().await?;
        }
        self.checkpoint().await?;
        let written = self.declared.as_written(self.shape, field).to_owned();
        let is_chore = change.is_none();
        let progress = self.kind.update(&self.access(), Update { field: field.into(), wanted, found }).await;
        match progress
            .map_err(|failure| if is_chore || failure.class == Class::Lag { failure } else { failure.on(&written) })
        {
            Ok(Progress::Done) => self.count_write(field),
            Ok(Progress::Waiting(what)) => {
                let message = if is_chore { what } else { format!("to change {written}: {what}") };
                return Ok(Outcome::polling(Reason::Updating, message));
            }
            Ok(Progress::Removed) => self.begin_remake(true),
            Err(failure) if matches!(failure.class, Class::Throttled | Class::Unanswered | Class::OutOfTime) => {
                return Err(failure.into());
            }
            Err(failure) => {
                self.edit_holding(|held| {
                    held.sent.remove(field);
                    held.sent.extend(earlier);
                });
                self.deferred.insert(field.into(), failure);
                return Err(Halt::Again);
            }
        }
        tracing::info!(field, "updated");
        Err(Halt::Again)
    }

    /// A field that was edited and quickly edited back reads as right while the first write is still on its way. It
    /// stays under way until that write must have shown.
    pub(super) fn distrust_stale_reads(&mut self, holding: &mut Holding, wanted: &Leaves, changes: &[Difference]) {
        holding.sent.retain(|_, sent| self.now().since(sent.at) < WRITE_LAG);
        let is_outdated = |(field, sent): &(&String, &Sent)| sent.digest != digest(&wanted.get(*field));
        let outdated = holding.sent.iter().filter(is_outdated).map(|(field, _)| field);
        let doubtful: Vec<_> = outdated.filter(|field| changes.iter().all(|one| one.field != **field)).collect();
        self.doubts_reads = !doubtful.is_empty();
        holding.applied.extend(doubtful.into_iter().map(|field| (field.clone(), ().into())));
    }
}
