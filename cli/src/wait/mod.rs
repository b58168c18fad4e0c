//! Waits, by watch, until objects are Ready or gone.

mod board;
mod progress;
mod sighting;
mod watches;

use std::{collections::BTreeSet, time::Duration};

use anyhow::{Result, bail, ensure};
pub use board::{Board, DEEPEST_CHILD, Goal};
use futures::StreamExt;
use kloudformation_protocol::Key;
pub use progress::Progress;
pub use sighting::{Sighting, Standing, remarks, waits_for_a_person};
use tokio::time::{Instant, MissedTickBehavior};
pub use watches::{News, Scope, Watches};

use crate::{
    cluster::{self, Target},
    terminal::count,
};

const FRAME: Duration = Duration::from_millis(100);
/// An API server that is starting refuses everyone until it has read its roles.
const FORBIDDEN_FOR_GOOD: Duration = Duration::from_secs(5);
/// A stall may be about to lift, if what caused it has only just become ready or gone.
const STUCK_FOR_GOOD: Duration = Duration::from_secs(2);
const LONGEST_TIMEOUT: Duration = Duration::from_hours(7 * 24);

/// For clap.
pub fn timeout(text: &str) -> Result<Duration> {
    let time = humantime::parse_duration(text)?;
    ensure!(!time.is_zero() && time <= LONGEST_TIMEOUT, "give more than 0 seconds and at most 7 days");
    Ok(time)
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum End {
    Done,
    Stuck,
    /// With the watch's last error, if it was down.
    TimedOut(Option<String>),
}

pub struct Outcome {
    pub board: Board,
    pub end: End,
}

pub async fn until(
    watches: Watches,
    goals: Vec<(&Target<'_>, Goal)>,
    deadline: Instant,
    progress: &mut Progress,
) -> Result<Outcome> {
    let board = Board::new(goals.into_iter().map(|(target, goal)| (target.key.clone(), goal)).collect());
    let mut wait = Wait { board, watches, progress, interruption: None, forbidden_since: None };
    for news in std::mem::take(&mut wait.watches.unread) {
        wait.take(news)?;
    }
    let mut frames = tokio::time::interval(FRAME);
    frames.set_missed_tick_behavior(MissedTickBehavior::Delay);
    let mut stuck_since: Option<Instant> = None;
    let end = loop {
        if wait.board.left().is_empty() {
            break End::Done;
        }
        tokio::select! {
            Some(news) = wait.watches.news.next() => wait.take(news)?,
            _ = frames.tick() => {
                stuck_since = wait.board.is_stuck().then(|| stuck_since.unwrap_or_else(Instant::now));
                if stuck_since.is_some_and(|since| since.elapsed() >= STUCK_FOR_GOOD) {
                    break End::Stuck;
                }
                wait.progress.draw(&wait.board, wait.interruption.as_deref());
            }
            () = tokio::time::sleep_until(deadline) => break End::TimedOut(wait.interruption),
        }
    };
    Ok(Outcome { board: wait.board, end })
}

struct Wait<'a> {
    board: Board,
    watches: Watches,
    progress: &'a mut Progress,
    interruption: Option<String>,
    forbidden_since: Option<Instant>,
}

impl Wait<'_> {
    fn take(&mut self, news: News) -> Result<()> {
        let changed = match news {
            News::Object(key, sighting) => {
                self.board.see(&key, sighting.map(|sighting| *sighting));
                BTreeSet::from([key])
            }
            News::Listing(scope, listed) => self.board.see_all(|key| scope.covers(key), listed),
            // A watch outside the files only serves to end a hopeless wait early.
            News::Interrupted { scope, .. } if !self.board.left().iter().any(|key| scope.covers(key)) => return Ok(()),
            News::Interrupted { scope, why, is_forbidden } => {
                if is_forbidden && self.forbidden_since.get_or_insert_with(Instant::now).elapsed() > FORBIDDEN_FOR_GOOD
                {
                    bail!("cannot watch {}: {why}", scope.kind);
                }
                self.interruption = Some(why);
                return Ok(());
            }
        };
        (self.interruption, self.forbidden_since) = (None, None);
        for key in &changed {
            for awaited in self.board.waits_of(key) {
                self.watches.include(&awaited);
            }
            if self.board.is_awaited(key) {
                self.progress.update(&self.board, key);
            } else if self.board.whole_of(key).is_some() {
                self.progress.update_child(&self.board, key);
            }
        }
        Ok(())
    }
}

impl Outcome {
    /// An error that lists what is left and why, stalls first. `aim` is "ready" or "deleted".
    pub fn check(&self, aim: &str, progress: &Progress) -> Result<()> {
        let left = self.board.left();
        let share = format!("{} of {} not {aim}", left.len(), count(self.board.awaited().len(), "object"));
        let headline = match &self.end {
            End::Done => return Ok(()),
            End::Stuck => format!("{share}, and all that is left is stalled:"),
            End::TimedOut(None) => format!("timed out with {share}:"),
            End::TimedOut(Some(why)) => {
                format!("timed out with {share}, as last seen before the watch failed ({why}):")
            }
        };
        let outside = self.board.outside_causes();
        let mut causes: Vec<(&Key, _)> =
            outside.iter().chain(left).map(|key| (key, self.board.standing(key))).collect();
        causes.sort_by_key(|(_, standing)| !matches!(standing, Standing::Stalled(_)));
        let line = |(key, standing): (&Key, Standing)| {
            let place = match self.board.whole_of(key) {
                _ if !outside.contains(key) => String::new(),
                Some(whole) => format!(" (child of {})", progress.label(whole)),
                None => " (not in the files)".into(),
            };
            let stalled = if matches!(standing, Standing::Stalled(_)) { "stalled: " } else { "" };
            format!("\n  {}{place}: {stalled}{}", progress.label(key), crate::terminal::clean(standing.detail()))
        };
        let first = left.iter().find(|key| cluster::shape_of(&key.kind).is_some());
        let hint =
            first.map(|key| format!("\nFor what to do, run: kloud why {}/{} -n {}", key.kind, key.name, key.namespace));
        bail!("{headline}{}{}", causes.into_iter().map(line).collect::<String>(), hint.unwrap_or_default())
    }
}
