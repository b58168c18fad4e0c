//! The course of a run with a composite, whose children users and the garbage collector meddle with.

use std::time::Duration;

use kloudformation_forwarder::Object;
use kloudformation_protocol::{Controls, Key, Status, names::FINALIZER};
use serde_json::json;
use tokio::time::sleep;

use crate::{
    checks::{gist, is_answered},
    children,
    cluster::uid,
    fleet::FLEET,
    people::{change, tear_out},
    story::{MINUTE, calm_with, grant, silence},
    weather::Weather,
    world::World,
};

/// What only an edit of a child asks for.
pub const MEDDLED: u64 = 7;
const ORPHAN: &str = "orphan";
const FOREGROUND: &str = "foregroundDeletion";

fn key() -> Key {
    Key::new(FLEET, "team", "f")
}

fn parent(world: &World) -> Option<Object> {
    world.api.borrow().objects.get(&key()).cloned()
}

fn offspring(world: &World) -> Vec<Object> {
    world.api.borrow().objects.values().filter(|object| object.key != key()).cloned().collect()
}

/// The server's place in the fleet. Its name is `f-<index>-<suffix>`.
pub fn index(child: &Object) -> Option<u64> {
    child.key.name.split('-').nth(1)?.parse().ok()
}

pub async fn tell(world: &World) {
    create(world);
    storm(world).await;
    calm(world, false).await;
    if world.happens(0.4) && parent(world).is_some() {
        disaster(world).await;
    }
    silence(world).await;

    world.weather.set(Weather::storm(world));
    if let Some(parent) = parent(world) {
        delete(world, &parent, world.pick([None, Some(FOREGROUND)]).flatten());
    }
    for _ in 0..5 {
        collect_garbage(world);
        sleep(world.span(MINUTE / 4)).await;
    }
    calm(world, true).await;
    silence(world).await;
}

fn create(world: &World) {
    let mut api = world.api.borrow_mut();
    let size = api.fleet_sizes.last().map_or(2, |(_, size)| *size);
    api.fleet_sizes.push((world.serial(), size));
    world.log(|| format!("user: creates the fleet, of {size}"));
    api.create(key(), world.serial(), json!({"size": size}), Controls::default());
}

fn delete(world: &World, parent: &Object, finalizer: Option<&str>) {
    if parent.is_deleting || !parent.finalizers.iter().any(|name| name == FINALIZER) {
        return;
    }
    world.count(if finalizer == Some(ORPHAN) { "children left behind" } else { "composite deleted" });
    if finalizer != Some(ORPHAN) {
        let owned = offspring(world).into_iter().filter(|child| child.is_owned_by(parent));
        let mut api = world.api.borrow_mut();
        api.dissolved.insert(parent.uid.clone());
        // Also those that someone has deleted already, which would otherwise have been put back.
        api.asked_to_delete.extend(owned.map(|child| (child.key.clone(), uid(&child))));
    }
    change(world, parent, |parent| {
        parent.is_deleting = true;
        parent.finalizers.extend(finalizer.map(str::to_owned));
    });
}

/// Whether the deletion is meant for the resource is the forwarder's to work out, and noted here for the checks.
fn delete_child(world: &World, child: &Object) {
    let mut api = world.api.borrow_mut();
    let is_meant = child.parent().is_none_or(|(key, owner, tie)| {
        let is_there = api.objects.get(key).is_some_and(|parent| parent.uid == owner);
        (is_there && tie.is_member) || api.dissolved.contains(owner)
    });
    if is_meant {
        api.asked_to_delete.insert((child.key.clone(), uid(child)));
    }
    drop(api);
    world.account.borrow_mut().set_adrift(&child.key);
    children::delete(world, child).ok();
}

async fn storm(world: &World) {
    world.weather.set(Weather::storm(world));
    world.log(|| format!("{:?}", world.weather.get()));
    let pace = Duration::from_millis(world.pick([300, 3000, 20_000]).unwrap_or_default());
    for _ in 0..world.number(4..20) {
        match parent(world) {
            Some(parent) => user_acts(world, &parent),
            None => create(world),
        }
        sleep(world.span(pace)).await;
        collect_garbage(world);
    }
    sleep(world.span(MINUTE)).await;
}

fn user_acts(world: &World, parent: &Object) {
    match (world.number(0..14), world.pick(offspring(world))) {
        (0..4, _) if !parent.is_deleting => {
            let size = world.number(0..4);
            world.api.borrow_mut().fleet_sizes.push((world.serial(), size));
            change(world, parent, |parent| parent.spec["size"] = size.into());
        }
        (4, _) => change(world, parent, |parent| parent.spec["level"] = world.number(0..3).into()),
        (5, _) => change(world, parent, |parent| parent.controls.paused ^= true),
        (6, _) => delete(world, parent, world.pick([None, Some(ORPHAN), Some(FOREGROUND)]).flatten()),
        (7, _) if !parent.is_deleting => {
            tear_out(world, parent);
            world.api.borrow_mut().torn_out.clear();
        }
        (8 | 9, Some(child)) => {
            world.count("child edited");
            change(world, &child, |child| {
                child.spec["level"] = MEDDLED.into();
                child.lineage.tie.iter_mut().for_each(|tie| tie.is_edited = true);
            });
        }
        (10..13, Some(child)) => {
            world.count("child deleted");
            world.log(|| format!("user: deletes {}", child.key.name));
            delete_child(world, &child);
        }
        _ => world.api.borrow().relist(),
    }
}

fn collect_garbage(world: &World) {
    let parent = parent(world);
    let has = |finalizer: &str| parent.iter().any(|parent| parent.finalizers.iter().any(|name| name == finalizer));
    let owned: Vec<_> = offspring(world).into_iter().filter(|child| child.lineage.owner.is_some()).collect();
    let is_its = |child: &Object| parent.as_ref().is_some_and(|parent| child.is_owned_by(parent));
    for child in &owned {
        if is_its(child) && has(ORPHAN) {
            children::edit(world, child, |child| child.lineage.owner = None).ok();
        } else if !child.is_deleting && (!is_its(child) || has(FOREGROUND)) {
            world.log(|| format!("collector: deletes {}", child.key.name));
            delete_child(world, child);
        }
    }
    if let Some(parent) = parent.as_ref().filter(|_| has(ORPHAN) || (has(FOREGROUND) && !owned.iter().any(is_its))) {
        change(world, parent, |parent| parent.finalizers.retain(|name| name == FINALIZER));
    }
}

async fn calm(world: &World, is_closing: bool) {
    let tidy = || {
        collect_garbage(world);
        let (parent, offspring) = (parent(world), offspring(world));
        match &parent {
            Some(parent) if parent.controls.paused => change(world, parent, |parent| parent.controls.paused = false),
            None if !is_closing => create(world),
            _ => {}
        }
        // What an orphaning left, and the new fleet has no place for.
        let is_settled = parent.as_ref().is_none_or(|parent| is_answered(parent) && !parent.is_deleting);
        // Between a child and one that an orphaning left, a deletion waits for the user, as it does between any objects.
        let is_loose = |child: &Object| child.lineage.owner.is_none();
        for child in offspring.iter().filter(|child| !child.is_deleting) {
            let is_held_by_it = |other: &Object| gist(&other.status).contains(&format!("Server/{}", child.key.name));
            if offspring.iter().any(|one| one.is_deleting && is_held_by_it(one) && is_loose(one) != is_loose(child)) {
                delete_child(world, child);
            }
        }
        let size = parent.map_or(0, |parent| parent.spec["size"].as_u64().unwrap_or_default());
        for child in offspring.iter().filter(|child| is_loose(child)) {
            if child.controls.paused {
                change(world, child, |child| (child.controls.paused, child.lineage.inherited.paused) = (false, false));
            } else if is_settled && is_answered(child) && index(child).map_or(is_closing, |index| index >= size) {
                delete_child(world, child);
            }
        }
    };
    calm_with(world, false, is_closing, tidy).await;
    let size = parent(world).map(|parent| parent.spec["size"].as_u64().unwrap_or_default());
    let found = offspring(world);
    let is_whole = size.map_or(0, |size| size + 1) == found.len() as u64;
    let is_as_rendered = |child: &Object| child.parent().is_some() && child.spec["level"] != MEDDLED;
    world.require(is_whole && found.iter().all(is_as_rendered), || format!("a fleet of {size:?} has {found:?}"));
}

/// The table is lost, or the cluster is and comes back from a backup, or both.
async fn disaster(world: &World) {
    let ids = || offspring(world).into_iter().map(|child| (child.key, child.status.id)).collect::<Vec<_>>();
    let image = || parent(world).and_then(|parent| parent.status.outputs.get("image").cloned());
    let (before, pinned) = (ids(), image());
    let (loses_table, loses_cluster) = world.pick([(true, false), (false, true), (true, true)]).unwrap_or_default();
    world.log(|| format!("disaster: table {loses_table}, cluster {loses_cluster}"));
    world.weather.set(Weather::storm(world));
    if loses_table {
        world.table.items.take();
        grant(world);
        world.api.borrow().watchers.iter().for_each(|watcher| watcher.process.kill());
    }
    if loses_cluster {
        world.count("stale owner");
        for object in offspring(world).into_iter().chain(parent(world)) {
            tear_out(world, &object);
            let (uid, finalizers, status) = (world.serial().to_string(), Vec::new(), Status::default());
            world.api.borrow_mut().store(Object { uid, finalizers, status, generation: 1, ..object });
        }
        world.api.borrow_mut().torn_out.clear();
    }
    for _ in 0..4 {
        sleep(world.span(MINUTE / 2)).await;
        collect_garbage(world);
    }
    calm(world, false).await;
    world.require(ids() == before, || format!("the children had {before:?} and have {:?}", ids()));
    world.require(image() == pinned || (loses_table && loses_cluster), || "a look-up was repeated".into());
}
