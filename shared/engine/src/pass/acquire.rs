//! Gets a resource for an object that has none: by finding, adopting or creating it.

use std::time::Duration;

use kloudformation_protocol::{KeyMaterial, Want};

use super::{
    Flow, Halt, Pass,
    find::Sighting,
    outcome::{Outcome, Reason, Retry},
    references::References,
    step::rest_after,
};
use crate::{
    Bearer, Identity, State, Tags,
    diff::differences,
    grants::refuse_stacks_own,
    kind::Found,
    marks::{self, Owner},
    pace::Call,
    record::{Holding, Intent, Tenure},
    spec::{Fields, Leaves, leaves},
};

/// Between creates that AWS accepts and then fails.
const LONGEST_REST: Duration = Duration::from_mins(5);

impl Pass<'_> {
    pub(super) async fn acquire(&mut self, wanted: Fields, references: &References) -> Flow<Outcome> {
        self.unsettled = true;
        self.work_mut().recreated = self.input.controls.recreate.clone();
        let adopt = self.declared.common.adopt.clone().filter(|_| self.work().remaking.is_none());
        if let Some(adopt) = &adopt
            && let Some(found) = self.adoptee(adopt, &wanted).await?
        {
            return self.adopt(found, &wanted).await;
        }
        // Even with no record of one, a resource may exist: the table may have been lost or rewound.
        match (self.find(&wanted, references.any_recovered && self.work().remaking.is_none()).await?, adopt) {
            (Sighting::Ours(holding), _) => self.take(*holding).await,
            (_, Some(adopt)) => {
                let message = format!("spec.adopt: there is no {} {adopt} in {}", self.shape.kind, self.place.region);
                Ok(Outcome::stalled(Reason::AdoptionRefused, message).retried())
            }
            (Sighting::Foreign(bearer), None) => Err(self.name_is_taken(&bearer, &wanted).await?),
            (Sighting::Nothing, None) => self.create(wanted).await,
        }
    }

    async fn name_is_taken(&mut self, bearer: &Bearer, wanted: &Fields) -> Flow<Halt> {
        let claims = self.claims(wanted, None);
        let owners = self.engine.claim_owners(&claims).await?;
        let rival = claims
            .into_iter()
            .zip(owners)
            .find_map(|(claim, owner)| Some((claim, owner.filter(|key| key != self.key())?)));
        Ok(match rival {
            Some((claim, owner)) => self.wait_for_claim(claim, owner).await,
            None => self.conflict(&bearer.id, self.owner(&bearer.id, &bearer.tags)).await,
        })
    }

    pub(super) async fn take(&mut self, holding: Holding) -> Flow<Outcome> {
        self.claim_and(self.claims_of(&holding, &holding.spec), |work| work.holding = Some(holding)).await?;
        Err(Halt::Again)
    }

    pub(super) async fn adoptee(&self, adopt: &str, wanted: &Fields) -> Flow<Option<Found>> {
        let found = match (self.shape.identity, self.shape.name_field) {
            (Identity::Parent, _) => self.namesake(wanted).await?.filter(|found| found.id == adopt),
            (_, Some(field)) if !adopt.starts_with(self.shape.id_prefix) => {
                let mut named = wanted.clone();
                named.insert(field.into(), adopt.into());
                self.namesake(&named).await?
            }
            _ => self.read(adopt, wanted).await?,
        };
        Ok(found.filter(|found| matches!(found.state, State::Ready | State::Pending(_))))
    }

    async fn adopt(&mut self, found: Found, wanted: &Fields) -> Flow<Outcome> {
        found.outputs.get("arn").map_or(Ok(()), |arn| refuse_stacks_own(arn)).map_err(|refusal| refusal.on("adopt"))?;
        let token = self.engine.host.unique();
        if self.declared.common.observes_only() {
            return self.take(self.new_holding(&found.id, token, Tenure::Observed, wanted)).await;
        }
        match self.owner(&found.id, &found.tags) {
            Owner::Nobody | Owner::Copy | Owner::Us { .. } => {}
            Owner::Sibling(name) if self.has_let_go(&name, &found.id).await? => {}
            owner => return Err(self.conflict(&found.id, owner).await),
        }
        let of = |fields| leaves(self.shape, fields, &Tags::new());
        let changes = differences(self.shape, &of(wanted), &Leaves::new(), &of(&found.spec));
        if let Some(change) =
            changes.iter().find(|change| self.why_unchangeable(&change.field, wanted, &found).is_some())
        {
            let (field, values) = (self.declared.as_written(self.shape, &change.field), change.describe(None));
            let message = format!(
                "spec.{field} asks for {}, but {} has {}, which cannot be changed: correct the field or leave it out",
                values.wanted, found.id, values.found
            );
            return Ok(Outcome::stalled(Reason::AdoptionRefused, message));
        }
        self.take(self.new_holding(&found.id, token, Tenure::Adopted, wanted)).await
    }

    /// Whether the object that a resource's tags name has gone, or moved on to another resource.
    async fn has_let_go(&self, name: &str, id: &str) -> Flow<bool> {
        let Ok(key) = name.parse() else { return Ok(false) };
        // With no record, the table may have been lost and the object not yet sent again.
        Ok(self.engine.records(&[key]).await?.pop().flatten().is_some_and(|record| {
            let holds_another = record.usable().is_some_and(|holding| holding.id != id);
            holds_another || (record.want() != Want::Live && record.work.ending.is_some())
        }))
    }

    pub(super) fn require_private_key(&self) -> Flow<()> {
        match &self.input.key_material {
            Some(KeyMaterial::Unusable(why)) => Err(Outcome::stalled(Reason::PrivateKeyLost, why).into()),
            _ => Ok(()),
        }
    }

    async fn create(&mut self, wanted: Fields) -> Flow<Outcome> {
        self.require_unpaused()?;
        self.require_private_key()?;
        if let Some(misfire) = &self.work().failed_creates {
            let rest = misfire.tries.last.plus(rest_after(misfire.tries.count).min(LONGEST_REST)).since(self.now());
            if !rest.is_zero() {
                let message = format!("AWS failed to make it, and it will be tried again: {}", misfire.reason);
                return Ok(Outcome::waiting(Reason::CreateFailed, message).retry(Retry::After(rest)));
            }
        }
        for need in self.await_providers().await? {
            self.kind.check_need(&self.access(), &need).await?;
        }

        self.await_turn(Call::Create).await?;
        let choices = self.kind.choose(&self.access(), &wanted).await?;
        let token = self.engine.host.unique();
        let mut tags = Tags::new();
        if self.shape.has_tags() {
            let adopted = self.work().remaking.as_ref().is_some_and(|remake| remake.adopted);
            tags = self.declared.all_tags(self.shape, self.key());
            tags.extend(marks::marks(&self.engine.stack.name, self.key(), &token, adopted));
        }
        let (since, sent, user_data) = (self.now(), self.latest_effect(), self.sealed_user_data().cloned());
        let intent = Intent { token, spec: wanted, tags, since, sent, choices, user_data };
        self.claim_and(self.claims(&intent.spec, None), |work| work.intent = Some(intent.clone())).await?;
        let is_still_wanted = async { self.require_current().and(self.confirm_targets().await) };
        if let Err(halt) = is_still_wanted.await {
            self.work_mut().intent = None;
            return Err(halt);
        }
        match self.send_create(&intent).await {
            Ok(()) => Err(Halt::Again),
            Err(failure) => {
                let is_open = failure.class == crate::Class::Unanswered;
                self.work_mut().intent = is_open.then(|| Intent { sent: self.now(), ..intent });
                Err(self.halt_on(failure, Call::Create).await)
            }
        }
    }
}
