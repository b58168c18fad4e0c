//! A composite's pass: expand it, answer its questions, and say how its children stand.

use std::{collections::BTreeMap, time::Duration};

use futures::future::join_all;
use kloudformation_protocol::{DeletionPolicy, Drift, Ending, Key, Packed, Seen, digest};

use super::{
    Flow, Pass,
    outcome::{Outcome, Reason, Retry},
    rear::{Rearing, is_adrift, prune_all},
    status::MOST_LISTED,
};
use crate::{
    ChildState, ChildView, Class, Expansion, Failure, Place, Scene, Stop,
    composite::{
        Composer, Mode,
        state::{Answer, Brood, Composition, Fate, Rendered},
    },
    record::Record,
    spec::Fields,
    store::scoped,
};

const RELEASE: &str = env!("CARGO_PKG_VERSION");
const MOST_QUESTIONS: usize = 500;
/// A record also holds the spec and the status, within DynamoDB's 400 KB; and ten reports make a batch of 1 MiB.
const LARGEST_PACKED: usize = 80 * 1024;
/// After the table is lost, the forwarder has sent every child again by then.
const RECOVERY_TIME: Duration = Duration::from_hours(1);
const CHILDREN_NAMED: usize = 10;

impl Pass<'_> {
    /// Takes the look-ups and the children's names from an object's status, if the record has none or older ones.
    pub(super) fn recall(&mut self, seen: Seen) {
        let knows_better = self.work().composition.is_none() || seen.rev > self.work().status.rev();
        let memo = seen.memo.filter(|memo| knows_better && self.work().status.memo.as_ref() != Some(memo));
        let recalled = memo.and_then(|memo| Composition::from_memo(memo, self.now()));
        if let (Some(composition), Some(account), Some(region)) = (recalled, seen.account, seen.region) {
            self.place = Place { account, region };
            let place = self.place.clone();
            let work = self.work_mut();
            (work.composition, work.place) = (Some(composition), Some(place));
        }
    }

    /// The composition and its children. Those that were recalled get their specs from their own records.
    async fn gather(&mut self) -> Flow<(Composition, Brood)> {
        let mut composition = self.work().composition.clone().unwrap_or_default();
        let mut brood = self.engine.brood(self.key(), &composition).await?;
        if let Some(since) = composition.recovering.take() {
            let is_awaited = |(one, record): &&(Rendered, Option<_>)| one.fate == Fate::Wanted && record.is_none();
            let rest = since.plus(RECOVERY_TIME).since(self.now());
            if let Some((one, _)) = brood.children.iter().find(is_awaited).filter(|_| !rest.is_zero()) {
                let message = format!(
                    "the stack has lost its records, and waits to hear of {}/{}",
                    one.child.kind, one.child.name
                );
                return Err(Outcome::waiting(Reason::ChildrenNotReady, message).retry(Retry::After(rest)).into());
            }
            brood.children.retain(|(_, record)| record.is_some());
            brood.secrets.clear();
            for (one, record) in &mut brood.children {
                one.child.spec =
                    record.as_ref().and_then(|it| it.input.as_ref()).map(|it| it.spec.clone()).unwrap_or_default();
            }
        }
        Ok((composition, brood))
    }

    pub(super) async fn compose(&mut self, composer: &dyn Composer, spec: &Fields) -> Flow<Outcome> {
        let (mut composition, brood) = self.gather().await?;
        let refresh = self.input.controls.refresh.clone();
        if composition.refreshed != refresh && !self.is_paused() {
            // Taking the annotation away asks for nothing.
            if refresh.is_some() {
                composition.answers.clear();
            }
            composition.refreshed = refresh;
        }
        let expansion = self.expand(composer, spec, &mut composition, &brood).await?;
        let claims = self.claims_in(&expansion);
        if claims.iter().any(|claim| !self.work().links.claims.contains(claim)) {
            self.claim_and(claims, |_| {}).await?;
        }
        if std::mem::take(&mut self.work_mut().requests.audit) {
            self.look_for_newer(composer, &mut composition).await;
        }

        let basis = digest(&(&self.input.spec, &composition.refreshed));
        let rearing = Rearing {
            scene: &self.scene(&composition, &brood)?,
            composer,
            brood: &brood,
            holds_back: composition.basis == basis && composition.release != RELEASE,
        };
        let (rendered, held) = rearing.render(&expansion)?;
        let manifests = |all: &mut dyn Iterator<Item = &Rendered>| {
            let mut digests: Vec<_> =
                all.filter(|one| one.fate == Fate::Wanted).map(|one| digest(&one.child)).collect();
            digests.sort();
            digests
        };
        let mut earlier = brood.children.iter().map(|(one, _)| one).chain(&brood.secrets);
        if self.is_paused() && manifests(&mut rendered.iter()) != manifests(&mut earlier) {
            return Ok(self.paused());
        }
        if held.is_empty() {
            composition.release = RELEASE.into();
        } else {
            self.warnings.push(format!(
                "this release would change {}: set the annotation kloudformation.dev/refresh to a new value to allow it",
                held.join(", ")
            ));
        }
        if !expansion.memory.is_null() {
            composition.memory = expansion.memory.clone();
        }
        (composition.basis, composition.is_complete, composition.is_teardown) =
            (basis, !expansion.is_incomplete, false);
        let views = self.store_render(composition, rendered, brood)?;
        let outcome = self.judge(&expansion, &views);
        let retry = expansion.look_again.map_or(Retry::Never, Retry::After);
        self.expansion = Some(expansion);
        Ok(outcome.retry(retry))
    }

    pub(super) fn claims_in(&self, expansion: &Expansion) -> Vec<String> {
        expansion.claims.iter().map(|claim| scoped(&self.place, claim)).collect()
    }

    fn scene(&self, composition: &Composition, brood: &Brood) -> Flow<Scene> {
        let mut scene = Scene::new(self.key().clone(), self.engine.stack.clone(), self.grant()?.clone());
        (scene.place, scene.now) = (self.place.clone(), self.now());
        (scene.common, scene.controls) = (self.declared.common.clone(), self.input.controls.clone());
        (scene.children, scene.memory) = (brood.views(), composition.memory.clone());
        let pinned = composition.answers.iter().filter(|(_, answer)| answer.mode != Mode::Live);
        scene.answers = pinned.map(|(name, one)| (name.clone(), (one.question.clone(), one.value.clone()))).collect();
        Ok(scene)
    }

    async fn expand(
        &mut self,
        composer: &dyn Composer,
        spec: &Fields,
        composition: &mut Composition,
        brood: &Brood,
    ) -> Flow<Expansion> {
        let mut scene = self.scene(composition, brood)?;
        for _ in 0..MOST_QUESTIONS {
            match composer.expand(spec, &scene) {
                Err(Stop::Refuse(failure)) => return Err(failure.into()),
                Err(Stop::Ask { name, question }) => {
                    let value = composer.answer(&self.access(), &question).await?;
                    scene.answers.insert(name.clone(), (question.clone(), value.clone()));
                    let mode = scene.asked.borrow().get(&name).copied().unwrap_or(Mode::Live);
                    composition.answers.insert(name, Answer { mode, question, value, newest: None });
                }
                Ok(expansion) => {
                    let may_return = |answer: &Answer| expansion.is_incomplete && answer.mode != Mode::Live;
                    composition
                        .answers
                        .retain(|name, answer| scene.asked.borrow().contains_key(name) || may_return(answer));
                    return Ok(expansion);
                }
            }
        }
        Err(Failure::new(Class::Permanent, format!("it takes more than the limit of {MOST_QUESTIONS} look-ups")).into())
    }

    /// A look-up that fails changes nothing: what is pinned stays in use.
    async fn look_for_newer(&self, composer: &dyn Composer, composition: &mut Composition) {
        let access = &self.access();
        let tracked = composition.answers.values_mut().filter(|answer| answer.mode == Mode::Tracked);
        join_all(tracked.map(async |answer| match composer.answer(access, &answer.question).await {
            Ok(newest) => answer.newest = Some(newest).filter(|newest| *newest != answer.value),
            Err(failure) => tracing::warn!(%failure, "the newest answer to a look-up is not known"),
        }))
        .await;
    }

    /// Returns the children as they stand under the new render. One that is new to it counts as not heard of.
    fn store_render(
        &mut self,
        mut composition: Composition,
        rendered: Vec<Rendered>,
        earlier: Brood,
    ) -> Flow<Vec<ChildView>> {
        composition.children = Packed::of(&rendered);
        if composition.children.0.len() > LARGEST_PACKED {
            let message = format!("its children's specs pass the limit of {LARGEST_PACKED} bytes, compressed");
            return Err(Failure::new(Class::Permanent, message).into());
        }
        let mut records: BTreeMap<_, _> =
            earlier.children.into_iter().filter_map(|(_, record)| record).map(|it| (it.key.clone(), it)).collect();
        let (secrets, children): (Vec<_>, Vec<_>) = rendered.into_iter().partition(|one| one.child.is_secret());
        let with_record = |one: Rendered| {
            let record = records.remove(&one.child.key(self.key()));
            (one, record)
        };
        let brood = Brood { children: children.into_iter().map(with_record).collect(), secrets };
        composition.sight = brood.sight();

        let drift = brood.children.iter().flat_map(|(_, record)| record).flat_map(|record| {
            let of_child = |drift: &Drift| Drift {
                field: format!("{}/{}: {}", record.key.kind, record.key.name, drift.field),
                ..drift.clone()
            };
            record.work.status.drift.iter().map(of_child)
        });
        self.drift = Some(drift.take(MOST_LISTED / 10).collect());
        let place = self.place.clone();
        let work = self.work_mut();
        (work.composition, work.place) = (Some(composition), Some(place));
        Ok(brood.views())
    }

    /// Names the child that is nearest to the root of the matter.
    fn fault_among(&mut self, views: &[ChildView], progress: &str) -> Option<Outcome> {
        let mut open: Vec<_> = views.iter().filter(|view| !view.is_ready()).collect();
        let is_stuck =
            |view: &ChildView| matches!(view.state, ChildState::Stalled | ChildState::Lost) || view.is_stalled;
        let only_follows =
            |view: &ChildView| ["", "ReferenceNotReady", "ReferenceNotFound", "InUse"].contains(&&*view.reason);
        open.sort_by_key(|view| (!is_stuck(view), only_follows(view), view.reason.is_empty()));
        let key = |view: &&ChildView| Key::new(&view.kind, &self.key().namespace, &view.name);
        self.awaited = open.iter().take(CHILDREN_NAMED).map(key).collect();
        let first = open.first()?;
        let detail = [&first.reason, &first.message]
            .map(|part| if part.is_empty() { String::new() } else { format!(": {part}") });
        let child = format!("{}/{}{}", first.kind, first.name, detail.concat());
        Some(if is_stuck(first) {
            Outcome::stalled(Reason::ChildStalled, child)
        } else {
            Outcome::waiting(Reason::ChildrenNotReady, format!("{progress}; waiting for {child}"))
        })
    }

    fn judge(&mut self, expansion: &Expansion, views: &[ChildView]) -> Outcome {
        let ready = views.iter().filter(|view| view.is_ready()).count();
        let fault = self.fault_among(views, &format!("{ready} of {} children are ready", views.len()));
        match (&expansion.stalled, fault, &expansion.waiting) {
            (Some((reason, message)), ..) => Outcome::stalled(Reason::Named(reason), message),
            (_, Some(fault), Some(waiting)) if fault.reason == Reason::ChildrenNotReady => {
                Outcome { message: format!("{waiting}; {}", fault.message), ..fault }
            }
            (_, Some(fault), _) => fault,
            (_, _, Some(waiting)) => Outcome::waiting(Reason::Pending, waiting),
            _ if expansion.is_incomplete => Outcome::waiting(Reason::Pending, "more children follow"),
            _ => Outcome::ready(if self.is_paused() { "paused" } else { "" }),
        }
    }

    /// Prunes every child. They go in reverse order of their references by themselves.
    pub(super) async fn dissolve(&mut self) -> Flow<Outcome> {
        let (mut composition, brood) = self.gather().await?;
        let revives = self.input.revives;
        let rendered = prune_all(&brood, self.now(), revives);
        (composition.is_complete, composition.is_teardown) = (true, true);
        let is_left = |(_, record): &&(Rendered, Option<Record>)| !revives && record.as_ref().is_some_and(is_adrift);
        let left: Vec<_> = brood.children.iter().filter(is_left).map(|(one, _)| one.role.clone()).collect();
        let mut views = self.store_render(composition, rendered, brood)?;
        views.retain(|view| !left.contains(&view.role));
        if let Some(fault) = self.fault_among(&views, &format!("{} children are left", views.len())) {
            return Ok(fault);
        }
        let orphans = left.len();
        // An object of the same name takes them back, or deletes them.
        self.work_mut().composition.take_if(|_| orphans == 0);
        Ok(match self.declared.common.deletion_policy {
            _ if orphans > 0 => {
                self.end(Ending::Released, format!("the resources of {orphans} children are left: see kloud orphans"))
            }
            Some(DeletionPolicy::Retain) => self.end(Ending::Released, "its children's resources are retained"),
            _ => self.end(Ending::Deleted, "it has no child left"),
        })
    }
}
