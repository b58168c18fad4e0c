//! One turn at one object: write down what the stack has said, then send what it has not yet heard.

use std::time::Duration;

use k8s_openapi::jiff::Timestamp;
use kloudformation_protocol::{
    Answer, Change, Common, Condition, Ending, Host, Input, Key, LARGEST_SPEC, Message, Millis, Report, Seen, Status,
    Sweep, Want, backoff,
    condition::{READY, RECONCILING, STALLED},
    names::FINALIZER,
};

use crate::{Ack, Cluster, Error, Note, Object, Outbox, children::Rendering, input::ORPHAN, notes};

const FIRST_RESEND: Duration = Duration::from_secs(30);
const LONGEST_RESEND: Duration = Duration::from_hours(1);
/// A child that was refused is tried again after this: what was in its way may have gone.
const RETRY_REFUSED: Duration = Duration::from_secs(15);
const TRIES_WHEN_OUTDATED: usize = 4;
const UNPROCESSED: &str = "Unprocessed";

pub struct Context<'a> {
    pub cluster_id: &'a str,
    pub cluster: &'a dyn Cluster,
    pub outbox: &'a dyn Outbox,
    pub host: &'a dyn Host,
}

impl Context<'_> {
    /// Has the stack report each record of a kind, which shows those whose objects went unseen.
    pub async fn call_roll(&self, about: String, kind: String) {
        let about = Some(about).filter(|about| *about != kind);
        let message = Message::Sweep(Sweep { kind, about, roll_call: true, ..Sweep::default() });
        while let Err(error) = self.outbox.send(message.clone()).await {
            tracing::warn!(%error, kind = message.kind(), "will call the roll again");
            tokio::time::sleep(FIRST_RESEND).await;
        }
    }

    async fn send(
        &self,
        key: &Key,
        base: Option<String>,
        input: Input,
        seen: Seen,
        supersedes: bool,
    ) -> Result<(), Error> {
        let (key, cluster, id) = (key.clone(), self.cluster_id.to_owned(), self.host.unique());
        self.outbox.send(Message::Change(Box::new(Change { key, cluster, id, base, input, supersedes, seen }))).await
    }

    async fn write_status(&self, object: &mut Object, mut status: Status) -> Result<(), Error> {
        let now = Timestamp::from_second((self.host.now().0 / 1000).cast_signed()).unwrap_or_default();
        for condition in &mut status.conditions {
            let earlier = object.status.condition(&condition.r#type).filter(|old| old.status == condition.status);
            let since = earlier.and_then(|earlier| earlier.last_transition_time.clone());
            condition.last_transition_time = since.or_else(|| Some(now.to_string()));
        }
        if status != object.status {
            let notes = notes::between(&object.status, &status);
            *object = self.cluster.write_status(object, &status).await?;
            for note in notes {
                self.cluster.note(object, note).await;
            }
        }
        Ok(())
    }

    /// Stalls an object that the stack cannot work on. The receipt is set back, so that any later answer replaces it.
    async fn mark_unprocessed(&self, object: &mut Object, message: &str) -> Result<(), Error> {
        let mut status = own_status(object, UNPROCESSED, message, true);
        let receipt = status.receipt.get_or_insert_default();
        if !std::mem::take(&mut receipt.hash).is_empty() {
            receipt.rev = receipt.rev.saturating_sub(1);
        }
        self.write_status(object, status).await
    }

    async fn let_go(&self, object: &mut Object, ending: Ending, message: &str) -> Result<(), Error> {
        self.cluster.release_key(object, ending).await?;
        // Whoever watches the deletion should learn that something stays in AWS.
        if ending != Ending::Deleted || object.spec["deletionPolicy"] == "Snapshot" {
            self.write_status(object, own_status(object, &format!("{ending:?}"), message, false)).await?;
        }
        let others = object.finalizers.iter().filter(|finalizer| *finalizer != FINALIZER).cloned().collect::<Vec<_>>();
        // The reply to the write that removes an object shows it as it was.
        *object = Object { finalizers: others.clone(), ..self.cluster.write_finalizers(object, others).await? };
        self.cluster.note(object, Note::new(false, format!("{ending:?}"), message)).await;
        Ok(())
    }
}

/// A status that the forwarder writes in the stack's stead.
fn own_status(object: &Object, reason: &str, message: &str, is_stalled: bool) -> Status {
    let condition = |name| Condition::new(name, is_stalled && name == STALLED, reason, message);
    let conditions = [READY, RECONCILING, STALLED].map(condition).into();
    let mut status = Status { observed_generation: object.generation, conditions, ..object.status.clone() };
    status.receipt.get_or_insert_default().controls = object.controls.clone();
    status
}

/// What the forwarder keeps of an object between turns. Losing it costs only a repeated message.
#[derive(Default)]
pub struct Memory {
    unanswered: Option<Sent>,
    /// The UID whose finalizer we removed.
    ended: Option<String>,
    /// The UID that the rest is about.
    uid: String,
    rendering: Option<Box<Rendering>>,
    /// The `rev` of the status whose render has been asked for.
    asked_render: u64,
    /// The names of a composite's Secrets, when its others were last deleted.
    secrets: Option<Vec<String>>,
    /// How the stack ended a composite that still has children.
    ending: Option<(Ending, String)>,
    retry_at: Option<Millis>,
    /// Whether a composite's deletion is known to take its children.
    cascades: bool,
}

struct Sent {
    hash: String,
    tries: u32,
    again_at: Millis,
}

impl Memory {
    pub fn resend_at(&self) -> Option<Millis> {
        self.unanswered.as_ref().map(|sent| sent.again_at).into_iter().chain(self.retry_at).min()
    }
}

/// After a turn, this holds what is left to do.
#[derive(Default)]
pub struct Turn {
    pub object: Option<Object>,
    /// The last that was seen of an object that has gone.
    pub vanished: Option<Box<Object>>,
    pub reports: Vec<(Report, Ack)>,
    /// Send the object even if its status says that the stack has it.
    pub must_send: bool,
    pub memory: Memory,
    /// The objects in the cache that are, or were, its children.
    pub children: Vec<Object>,
    /// Whether any version of it has shown a deletion that leaves its children. A later one does not.
    pub leaves_children: bool,
}

/// An object that is being deleted without our finalizer is out of our hands.
fn is_ours(object: &Object) -> bool {
    !object.is_deleting || has_finalizer(object)
}

fn has_finalizer(object: &Object) -> bool {
    object.finalizers.iter().any(|finalizer| finalizer == FINALIZER)
}

fn head(status: &Status) -> Option<String> {
    status.receipt.as_ref().map(|receipt| receipt.head.clone()).filter(|head| !head.is_empty())
}

impl Turn {
    pub async fn take(&mut self, key: &Key, context: &Context<'_>) -> Result<(), Error> {
        let mut is_cache_enough =
            self.went_unseen().is_none() && self.reports.iter().all(|(report, _)| self.can_take_as_cached(report));
        for _ in 0..TRIES_WHEN_OUTDATED {
            if !is_cache_enough {
                self.object = context.cluster.get(key).await?;
            }
            match self.attempt(key, context).await {
                Err(Error::Outdated) => is_cache_enough = false,
                Err(error) => return Err(error),
                Ok(()) => {
                    for (_, ack) in std::mem::take(&mut self.reports) {
                        ack();
                    }
                    (self.vanished, self.must_send) = (None, false);
                    return Ok(());
                }
            }
        }
        Err(Error::Outdated)
    }

    fn went_unseen(&self) -> Option<&Object> {
        self.vanished.as_deref().filter(|last| self.memory.ended.as_ref() != Some(&last.uid))
    }

    /// A head may be named as a change's base only for a copy that was read after the head was learned.
    fn can_take_as_cached(&self, report: &Report) -> bool {
        let Some(object) = self.object.as_ref().filter(|object| object.uid == report.uid && is_ours(object)) else {
            return matches!(report.answer, Answer::Ended { .. }) && self.memory.ended.as_ref() == Some(&report.uid);
        };
        match &report.answer {
            Answer::Status(status) => status.observed_generation <= object.generation,
            Answer::Unreadable { .. } => true,
            Answer::Ended { .. } => object.is_deleting,
            Answer::Refused { .. } => false,
        }
    }

    async fn attempt(&mut self, key: &Key, context: &Context<'_>) -> Result<(), Error> {
        let Some(mut object) = self.object.clone().filter(is_ours) else { return self.orphan(key, context).await };
        let result = self.tend(&mut object, context).await;
        self.object = Some(object);
        result
    }

    async fn tend(&mut self, object: &mut Object, context: &Context<'_>) -> Result<(), Error> {
        if self.memory.uid != object.uid {
            let Memory { unanswered, ended, .. } = std::mem::take(&mut self.memory);
            self.memory = Memory { unanswered, ended, uid: object.uid.clone(), ..Memory::default() };
        }
        self.memory.retry_at = None;
        let (mut newest, mut refused_at) = (None::<(&Status, &Report)>, None);
        for (report, _) in &self.reports {
            match &report.answer {
                Answer::Refused { head, .. } => refused_at = Some(head.clone()),
                Answer::Status(status)
                    if report.uid == object.uid && status.observed_generation <= object.generation =>
                {
                    newest = newest.filter(|(newest, _)| newest.rev() > status.rev()).or(Some((status, report)));
                }
                Answer::Ended { ending, message } if report.uid == object.uid && object.is_deleting => {
                    self.memory.ending = Some((*ending, message.clone()));
                }
                Answer::Unreadable { message } if report.uid == object.uid => {
                    self.memory.rendering = None;
                    context.mark_unprocessed(object, message).await?;
                }
                // The stack believes in another object of this name, or in a future that a restore has undone.
                _ => self.must_send = true,
            }
        }
        context.pass_controls_down(object, &self.children).await?;
        if let Some((ending, message)) = self.memory.ending.clone().filter(|_| object.is_deleting) {
            self.memory.unanswered = None;
            let is_orphaning = object.is_composite() && object.finalizers.iter().any(|name| name == ORPHAN);
            let is_being_left = |child: &Object| child.left_in_mid_deletion().is_some() && has_finalizer(child);
            if is_orphaning || self.children.iter().any(is_being_left) {
                return Ok(());
            }
            if ending != Ending::Orphaned && !self.leaves_children && context.prune_the_rest(object).await? {
                return Ok(());
            }
            self.memory = Memory { ended: Some(object.uid.clone()), ..Memory::default() };
            return context.let_go(object, ending, &message).await;
        }
        if let Some((status, report)) = newest.filter(|(status, _)| status.rev() >= object.status.rev()) {
            let is_newer = self.memory.rendering.as_ref().is_none_or(|held| held.status.rev() <= status.rev());
            let render = report.render.as_ref().and_then(kloudformation_protocol::Packed::unpack);
            // Only a table that has been rewound gives a later answer about an earlier generation.
            if status.observed_generation < object.status.observed_generation {
                self.must_send |= status.rev() > object.status.rev();
            } else if let Some(render) = render {
                if is_newer {
                    self.memory.rendering = Some(Box::new(Rendering { status: status.clone(), render }));
                }
            } else if status.rev() > object.status.rev() {
                context.write_status(object, status.clone()).await?;
            }
        }
        if !has_finalizer(object) {
            let finalizers = object.finalizers.iter().cloned().chain([FINALIZER.to_owned()]).collect();
            *object = context.cluster.write_finalizers(object, finalizers).await?;
        }
        self.memory.ended = None;
        if !self.leaves_children {
            self.tend_children(object, context).await?;
        }
        self.send(object, refused_at, context).await
    }

    /// The children come first, so that a status never tells of one that was not made.
    async fn tend_children(&mut self, object: &mut Object, context: &Context<'_>) -> Result<(), Error> {
        let Some(rendering) = self.memory.rendering.as_deref().filter(|held| held.is_latest(object)) else {
            let rev = object.status.rev();
            self.must_send |= object.is_composite() && std::mem::replace(&mut self.memory.asked_render, rev) != rev;
            return Ok(());
        };
        let secrets = rendering.render.children.iter().filter(|child| child.is_secret());
        let names = Some(secrets.map(|secret| secret.name.clone()).collect());
        let is_settled = rendering.render.is_complete && rendering.status.observed_generation == object.generation;
        let prunes_secrets = is_settled && names != self.memory.secrets;
        // Or another forwarder, with an older render, would take a child that this one adds for one to prune.
        let fence = rendering.status.rev().saturating_sub(1);
        if fence > object.status.rev() && rendering.adds_children(object, &self.children) {
            let mut fenced = object.status.clone();
            fenced.receipt.get_or_insert_default().rev = fence;
            context.write_status(object, fenced).await?;
        }
        let refused = match context.rear(object, rendering, &self.children, prunes_secrets).await {
            Err(Error::Refused(_)) => Vec::new(),
            refused => refused?,
        };
        if prunes_secrets {
            self.memory.secrets = names;
        }
        let mut status = rendering.status.clone();
        if let Some(first) = refused.first() {
            self.memory.retry_at = Some(context.host.now().plus(RETRY_REFUSED));
            let message =
                if refused.len() > 1 { format!("{first} (and {} more)", refused.len() - 1) } else { first.clone() };
            for condition in
                status.conditions.iter_mut().filter(|one| [READY, RECONCILING, STALLED].contains(&&*one.r#type))
            {
                *condition = Condition::new(&condition.r#type, condition.r#type == STALLED, "ChildRefused", &message);
            }
        }
        context.write_status(object, status).await
    }

    async fn send(
        &mut self,
        object: &mut Object,
        refused_at: Option<String>,
        context: &Context<'_>,
    ) -> Result<(), Error> {
        // Its parent puts it back, and until then AWS hears nothing of the edit.
        if !object.is_deleting && object.parent().is_some_and(|(.., tie)| tie.is_edited) {
            self.memory.unanswered = None;
            return Ok(());
        }
        let mut input = context.input(object).await?;
        if self.leaves_children && object.is_composite() {
            input.want = Want::Orphan;
        }
        if input.revives && !self.memory.cascades {
            self.memory.cascades = input.want == Want::Delete && context.cascades(object, &self.children).await?;
            input.revives = self.memory.cascades;
        }
        let size = input.spec.to_string().len();
        if size > LARGEST_SPEC {
            if input.want == Want::Live {
                self.memory.unanswered = None;
                let message = format!("the spec has {size} bytes, and the limit is {LARGEST_SPEC}");
                return context.mark_unprocessed(object, &message).await;
            }
            input
                .spec
                .as_object_mut()
                .into_iter()
                .for_each(|spec| spec.retain(|field, _| Common::FIELDS.contains(&&**field)));
        }

        let (hash, now) = (input.hash(), context.host.now());
        let is_answered = object.status.receipt.as_ref().is_some_and(|receipt| receipt.hash == hash);
        let earlier = self.memory.unanswered.as_ref();
        let (same, supersedes) =
            (earlier.filter(|sent| sent.hash == hash), earlier.is_some_and(|sent| sent.hash != hash));
        let is_due = !is_answered && same.is_none_or(|sent| sent.again_at <= now);
        if is_due || supersedes || self.must_send || refused_at.is_some() {
            let tries = same.map_or(0, |sent| sent.tries + u32::from(is_due));
            let base = refused_at.or_else(|| head(&object.status));
            context.send(&object.key, base, input, Seen::from(&object.status), supersedes).await?;
            let again_at = now.plus(backoff(FIRST_RESEND, LONGEST_RESEND, tries, context.host.chance()));
            self.memory.unanswered = Some(Sent { hash, tries, again_at });
        }
        if is_answered {
            self.memory.unanswered = None;
        }
        Ok(())
    }

    /// The object has gone and nobody asked for its resource to be deleted. The stack keeps the resource as it is.
    async fn orphan(&mut self, key: &Key, context: &Context<'_>) -> Result<(), Error> {
        self.memory = Memory { ended: self.memory.ended.take(), ..Memory::default() };
        let reported = self.reports.iter().rev().find_map(|(report, _)| match &report.answer {
            Answer::Status(status) => Some((&report.uid, head(status))),
            Answer::Refused { head, .. } => Some((&report.uid, Some(head.clone()))),
            Answer::Ended { .. } | Answer::Unreadable { .. } => None,
        });
        match reported.or(self.went_unseen().map(|last| (&last.uid, head(&last.status)))) {
            Some((uid, base)) => context.send(key, base, Input::orphan(uid), Seen::default(), false).await,
            None => Ok(()),
        }
    }
}
