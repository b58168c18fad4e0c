//! The course of a run: storms of faults and actions, each followed by a calm in which all must come right.

use std::time::Duration;

use kloudformation_engine::Grants;
use kloudformation_protocol::{Host, Key, Message, Sweep};
use tokio::time::sleep;

use crate::{checks, disasters, fleet_story, kinds, people, weather::Weather, world::World};

/// The longest back-off is an hour.
const LONGEST_CALM_MINUTES: u32 = 180;
const SWEEP_MINUTES: u32 = 5;
pub const MINUTE: Duration = Duration::from_mins(1);

pub async fn tell(world: &World) {
    grant(world);
    if world.happens(0.2) {
        return fleet_story::tell(world).await;
    }
    // Without outsiders there are no sweeps either, so that no safety net hides a lost message.
    let has_outsiders = world.happens(0.3);
    if world.happens(0.2) {
        people::outsider_takes_name(world);
    }
    let cast = &people::cast(world);
    if has_outsiders {
        for key in cast {
            people::create(world, key);
        }
        sleep(MINUTE).await;
    }
    storm(world, cast, has_outsiders).await;
    calm(world, has_outsiders, false).await;
    if world.happens(0.25) {
        let backup = disasters::Backup::take(world);
        storm(world, cast, false).await;
        calm(world, has_outsiders, false).await;
        disasters::strike(world, backup).await;
    }
    silence(world).await;

    world.weather.set(Weather::storm(world));
    people::delete_all(world);
    sleep(world.span(MINUTE * 2)).await;
    calm(world, has_outsiders, true).await;
    silence(world).await;
    let items = world.table.items.borrow();
    let may_stay =
        |partition: &str| ["record/", "kept/", "pace/", "settings"].iter().any(|part| partition.contains(part));
    let link = items.keys().find(|address| !may_stay(&address.partition));
    world.require(link.is_none(), || format!("the table still holds {link:?}"));
}

pub fn grant(world: &World) {
    let item = Grants::everything().item();
    world.table.items.borrow_mut().insert(item.address.clone(), item);
}

async fn storm(world: &World, cast: &[Key], has_outsiders: bool) {
    world.weather.set(Weather::storm(world));
    world.log(|| format!("{:?}", world.weather.get()));
    let pace = Duration::from_millis(world.pick([300, 3000, 20_000]).unwrap_or_default());
    for _ in 0..world.number(4..26) {
        match world.number(0..8) {
            0 | 1 if has_outsiders => people::outsider_acts(world),
            2 if has_outsiders => sweep(world),
            _ => people::user_acts(world, cast),
        }
        sleep(world.span(pace)).await;
    }
    sleep(world.span(MINUTE)).await;
}

fn sweep(world: &World) {
    let sweeps = kinds::NAMES.map(|kind| Message::Sweep(Sweep { kind: kind.into(), ..Sweep::default() }));
    world.queues.send_now(&sweeps, Duration::ZERO);
}

fn is_idle(world: &World) -> bool {
    world.queues.is_empty() && world.in_flight.get() == 0 && world.account.borrow().settled_at() < world.now()
}

pub async fn calm(world: &World, sweeps: bool, is_closing: bool) {
    calm_with(world, sweeps, is_closing, || people::tidy(world, is_closing)).await;
}

pub async fn calm_with(world: &World, sweeps: bool, is_closing: bool, tidy: impl Fn()) {
    world.weather.set(Weather::default());
    world.log(|| "the weather clears".into());
    let mut verdict = Ok(());
    for minute in 0..LONGEST_CALM_MINUTES {
        tidy();
        if sweeps && minute % SWEEP_MINUTES == 0 {
            sweep(world);
        }
        sleep(MINUTE).await;
        verdict = match checks::at_rest(world) {
            Ok(()) if !world.api.borrow().torn_out.is_empty() => Err("an object is yet to be put back".into()),
            Ok(()) if is_closing && !world.api.borrow().objects.is_empty() => Err("an object is left".into()),
            Ok(()) if !is_idle(world) => Err("messages keep coming".into()),
            verdict => verdict,
        };
        if verdict.is_ok() {
            world.account.borrow_mut().moor_all();
            return;
        }
    }
    world.require(false, || verdict.err().unwrap_or_default());
}

/// The first sweep may still have news, such as a copy. After it nothing is written.
pub async fn silence(world: &World) {
    let mut writes = 0;
    for _ in 0..2 {
        writes = world.writes.get();
        sweep(world);
        sleep(MINUTE * SWEEP_MINUTES).await;
    }
    world.require(world.writes.get() == writes && is_idle(world), || "at rest, something is still written".into());
    if let Err(broken) = checks::at_rest(world) {
        world.require(false, || broken);
    }
}
