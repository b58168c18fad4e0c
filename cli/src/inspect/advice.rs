//! What to do about each cause. No I/O.

use kloudformation_protocol::{Key, names};

use super::{causes::Cause, estate::Estate};
use crate::wait::{Sighting, Standing};

pub const NO_ANSWER: &str = "NoAnswer";

/// The object as kubectl's arguments. The short name is ours alone, where a kind's own may be another group's too.
fn for_kubectl(key: &Key) -> String {
    let kind = crate::cluster::shape_of(&key.kind).map_or(key.kind.as_str(), |shape| shape.short_name);
    format!("-n {} {kind}/{}", key.namespace, key.name)
}

fn annotate(key: &Key, annotation: &str) -> String {
    format!("kubectl annotate {} --overwrite {annotation}=$(date +%s)", for_kubectl(key))
}

/// The object at the end of a path, and the one that waits for it.
fn ends(path: &[Key]) -> (&Key, &Key) {
    (&path[path.len() - 1], &path[path.len().saturating_sub(2)])
}

pub fn for_absent(estate: &Estate, path: Vec<Key>) -> Cause {
    let (key, waiter) = ends(&path);
    if let Some(why) = estate.doubt(key) {
        let advice = format!("Ask someone who may read it to run: kloud why {key}");
        return Cause::new(path, "Unreadable", format!("it cannot be read: {why}"), advice);
    }
    let seen = estate.objects.get(waiter);
    if seen.is_some_and(|seen| seen.is_deleting) {
        let advice = "Run kloud orphans -o yaml, apply this object from it, and delete it.";
        return Cause::new(path, "Orphan", "the object has gone, and its resource still uses the other", advice);
    }
    let field = seen.into_iter().flat_map(|seen| &seen.uses).find(|one| one.target == *key);
    let correct = field.map(|one| match estate.owners(waiter).last() {
        Some(whole) => format!(", or correct that name in the spec of {}", key.name_of(whole)),
        None => format!(", or correct spec.{} of {}", one.field, key.name_of(waiter)),
    });
    let hint = estate.meant_by(key).map_or(".".into(), |meant| format!(": did you mean {meant}?"));
    let advice = format!("Apply {}{}{hint}", waiter.name_of(key), correct.unwrap_or_default());
    Cause::new(path, "Missing", "it does not exist", advice)
}

/// For an object that is Ready, and keeps another from being deleted.
pub fn for_user(estate: &Estate, path: Vec<Key>) -> Cause {
    let (key, used) = ends(&path);
    let advice = match estate.owners(key).last() {
        Some(whole) => format!("It is a child of {}: edit or delete that.", key.name_of(whole)),
        None => format!("Make it refer to something else, or delete it: kubectl delete {}", for_kubectl(key)),
    };
    let message = format!("it still uses {}", key.name_of(used));
    Cause::new(path, "InUse", message, advice)
}

/// A child inherits the annotation, and would get it back if it were taken off there.
pub fn for_pause(estate: &Estate, mut path: Vec<Key>, seen: &Sighting) -> Cause {
    let is_paused = |key: &&Key| estate.objects.get(*key).is_some_and(|owner| owner.is_paused);
    let owner = estate.owners(ends(&path).0).filter(is_paused).last();
    if owner.is_none() && !seen.is_paused {
        let advice = "It was paused in the stack. With AWS credentials, lift that with kloud resume.";
        return Cause::new(path, "Paused", seen.standing().detail(), advice);
    }
    path.extend(owner.cloned());
    let advice = format!("Resume it: kubectl annotate {} {}-", for_kubectl(ends(&path).0), names::PAUSED);
    Cause::new(path, "Paused", format!("it has the annotation {}", names::PAUSED), advice)
}

fn is_protected(estate: &Estate, key: &Key) -> bool {
    let status = estate.objects.get(key).and_then(|seen| seen.status.as_ref());
    status.and_then(|status| status.receipt.as_ref()).is_some_and(|receipt| receipt.controls.protected)
}

pub fn for_own(estate: &Estate, path: Vec<Key>, seen: &Sighting) -> Cause {
    let (key, standing) = (ends(&path).0, seen.standing());
    let retry = format!("It is tried again by itself, or at once after: {}", annotate(key, names::RECONCILE));
    let is_held_by_others = seen.is_deleting && !seen.finalizers.iter().any(|name| name == names::FINALIZER);
    let reason = match seen.reason() {
        "" if is_held_by_others => "Finalizer",
        "" => NO_ANSWER,
        reason => reason,
    };
    // An edit of a child is undone by its composite.
    let whole = estate.owners(key).last();
    let spec = whole.map_or("the spec".into(), |whole| format!("the spec of {}", key.name_of(whole)));
    let advice = match reason {
        NO_ANSWER => "If this lasts, run kloud doctor, and kloud redrive --dry-run for dead letters.".into(),
        "Finalizer" => "That finalizer is another controller's: see to that controller.".into(),
        "AccessDenied" => format!(
            "Allow that action to the {} function's role, and look for a boundary or an organization's policy that denies \
             it. {retry}",
            key.kind
        ),
        "NotGranted" => format!(
            "Ask the stack's owner to grant this to the namespace {} with kloud grants, or take it out of {spec}. It \
             then goes on by itself.",
            key.namespace
        ),
        "Blocked" => "Clear up in AWS what the message names. It then goes on by itself, within about a minute.".into(),
        "SecretNotFound" => format!("Create or correct the Secret that the message names, or its name in {spec}."),
        "QuotaExceeded" => format!("Free some of the quota, or ask AWS to raise it. {retry}"),
        "AwaitingConsent" => format!("Allow the interruption in {spec}, as the message says, or take the edit back."),
        "Conflict" if whole.is_some() => {
            format!("Choose another name or range in {spec}, or remove what is in the way.")
        }
        "Conflict" => "Choose another name or range, or set spec.adopt to take over what exists.".into(),
        "AdoptionRefused" => format!("Make {spec} match the resource, or leave the field out."),
        "FixedField" if whole.is_some() => format!("Take the edit back in {spec}."),
        "FixedField" => "Restore the field, or create another object with the new value and delete this one.".into(),
        "Lost" => format!("Its data is gone. For a new, empty one: {}", annotate(key, names::RECREATE)),
        "Protected" if standing.detail().contains("deletionProtection") => {
            format!("To let it go, set deletionProtection to false in {spec}.")
        }
        "Protected" => {
            let holder = estate.owners(key).filter(|owner| is_protected(estate, owner)).last().unwrap_or(key);
            format!("To let it go: kubectl annotate {} {}-", for_kubectl(holder), names::PROTECTED)
        }
        "PrivateKeyLost" | "NewerFormat" => "See docs/runbooks.md.".into(),
        _ if standing.detail().contains("will not evict") => format!(
            "Give the pods room elsewhere, or change their disruption budget. To skip the drain, set forceDelete on {}.",
            key.name_of(key)
        ),
        _ if matches!(standing, Standing::Stalled(_)) => format!("Correct {spec}, or what it names in AWS. {retry}"),
        _ => {
            let doubt = if reason == "NotVisibleYet" {
                format!(" If it lasts, check the IDs in {spec}.")
            } else {
                String::new()
            };
            let waiting = Cause::new(path, reason, standing.detail(), format!("Nothing: it goes on by itself.{doubt}"));
            return Cause { needs_action: false, ..waiting };
        }
    };
    Cause { needs_action: reason != NO_ANSWER, ..Cause::new(path, reason, standing.detail(), advice) }
}

pub fn for_forwarder(path: Vec<Key>, sign: &str) -> Cause {
    let advice = format!(
        "Start it. Until then no edit reaches AWS and no status is current. See kubectl -n {} get pods, and kloud doctor.",
        names::SYSTEM_NAMESPACE
    );
    Cause::new(path, "ForwarderDown", format!("the forwarder is down: {sign}"), advice)
}
