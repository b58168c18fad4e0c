//! What the API server does with a composite's children.

use kloudformation_forwarder::{Error, Inheritance, Lineage, Object, Tie};
use kloudformation_protocol::{Child, Controls, digest};

use crate::{cluster::uid, fleet_story::index, world::World};

pub fn write(world: &World, parent: &Object, child: &Child, existing: Option<&Object>) -> Result<(), Error> {
    let shape = |object: &mut Object| {
        let (rendered, is_member) = (digest(child), child.is_member);
        let parent_uid = parent.uid.clone();
        let tie =
            Tie { parent: parent.key.clone(), parent_uid, rendered, is_edited: false, is_member, is_pruned: false };
        let owner = Some((parent.key.clone(), parent.uid.clone()));
        object.lineage = Lineage { owner, tie: Some(tie), ..object.lineage };
        object.spec = child.spec.clone();
        inherit(object, Inheritance { paused: parent.controls.paused, protected: false });
    };
    if let Some(existing) = existing {
        return edit(world, existing, |object| {
            if !object.is_deleting {
                shape(object);
            }
        });
    }
    let (mut api, key) = (world.api.borrow_mut(), child.key(&parent.key));
    if api.objects.contains_key(&key) {
        return Err(Error::Outdated);
    }
    if api.are_kinds_ending {
        return Err(Error::Refused("its kind is being deleted".into()));
    }
    let mut object = api.new_object(key, world.serial(), child.spec.clone(), Controls::default());
    shape(&mut object);
    world.wrote();
    world.log(|| format!("forwarder: creates {} uid {} {}", child.name, object.uid, object.spec));
    api.store(object);
    Ok(())
}

pub fn edit(world: &World, known: &Object, edit: impl FnOnce(&mut Object)) -> Result<(), Error> {
    let mut api = world.api.borrow_mut();
    let is_same = |now: &&Object| now.uid == known.uid && now.lineage.owner == known.lineage.owner;
    let before = api.objects.get(&known.key).filter(is_same).ok_or(Error::Outdated)?.clone();
    let mut object = before.clone();
    edit(&mut object);
    object.generation += i64::from(object.spec != before.spec || object.is_deleting != before.is_deleting);
    *api.pauses.entry(object.uid.clone()).or_default() += u32::from(object.controls.paused != before.controls.paused);
    world.wrote();
    world.log(|| {
        format!(
            "cluster: {} uid {} deleting {} {} {:?}",
            object.key.name, object.uid, object.is_deleting, object.spec, object.lineage
        )
    });
    api.store(object);
    Ok(())
}

pub fn inherit(object: &mut Object, inherited: Inheritance) {
    let is_own = object.controls.paused && !object.lineage.inherited.paused;
    object.lineage.inherited.paused = inherited.paused && !is_own;
    object.controls.paused = inherited.paused || is_own;
}

/// A child may be pruned only if its fleet is deleted, or has been too small for it at some time in its life.
pub fn mark_pruned(world: &World, child: &Object) -> Result<(), Error> {
    edit(world, child, |child| child.lineage.tie.iter_mut().for_each(|tie| tie.is_pruned = true))?;
    let mut api = world.api.borrow_mut();
    let at_birth = api.fleet_sizes.iter().rposition(|(serial, _)| *serial < uid(child)).unwrap_or_default();
    let had_no_place =
        api.fleet_sizes[at_birth..].iter().any(|(_, size)| index(child).is_some_and(|index| index >= *size));
    let is_dissolved = child.lineage.owner.as_ref().is_some_and(|(_, owner)| api.dissolved.contains(owner));
    world.require(had_no_place || is_dissolved, || format!("{} is pruned, and nobody asked for that", child.key));
    api.asked_to_delete.insert((child.key.clone(), uid(child)));
    Ok(())
}

pub fn delete(world: &World, known: &Object) -> Result<(), Error> {
    let now = world.api.borrow().objects.get(&known.key).filter(|now| now.uid == known.uid).cloned();
    edit(world, &now.ok_or(Error::Outdated)?, |child| child.is_deleting = true)
}
