//! What a change would do. The real passes run over a table, queues and an account that keep their writes in memory.

mod account;
mod composer;
mod dry;
mod overlay;
mod pool;
mod reads;
mod relay;
mod summary;
mod surroundings;
mod unknown;

use std::{cell::RefCell, collections::BTreeMap, rc::Rc, time::Duration};

use account::Account;
use async_trait::async_trait;
use dry::Dry;
use futures::{TryStreamExt, future::join, stream::FuturesUnordered};
use kloudformation_protocol::{Cause, Change, Entries, Key, Message, Status};
use overlay::Overlay;
use relay::Relay;
use serde_json::Value;
pub use summary::{Action, FieldChange, Planned};
use surroundings::{Clock, LocalVault, WorkList};
use tokio::sync::watch;

use crate::{Engine, Error, Kind};

/// Passes that run together share their reads. This bounds only memory: the calls have bounds of their own.
const PASSES_AT_ONCE: usize = 2000;
/// A set that replaces its members one by one takes a few waves for each.
const MOST_WAVES: usize = 10_000;
/// A wait that only time ends, such as that for a resource to be surely gone, is over after this many skips.
const IDLE_SKIPS: usize = 3;
const SKIP: Duration = Duration::from_secs(15);

/// An object as the cluster would hold it.
#[derive(Clone, Debug)]
pub struct Wish {
    pub key: Key,
    pub uid: String,
    pub is_deleted: bool,
    pub spec: Value,
    pub labels: BTreeMap<String, String>,
    pub annotations: BTreeMap<String, String>,
    pub status: Status,
}

/// The Secrets as the cluster would hold them.
#[async_trait(?Send)]
pub trait Secrets {
    /// The error says why the Secret is of no use.
    async fn entries(&self, namespace: &str, name: &str) -> Result<Entries, String>;
}

impl Engine {
    /// What would become of the wishes, of their children, and of the objects that they wake, in the order of the
    /// work. It only reads, from the table and from the account.
    pub async fn plan(
        &self,
        kinds: &[Box<dyn Kind>],
        wishes: &[Wish],
        secrets: &dyn Secrets,
    ) -> Result<Vec<Planned>, Error> {
        let (table, work) = (Rc::new(Overlay::new(self.table.clone())), Rc::new(WorkList::default()));
        let clock = Rc::new(Clock::new(self.host.clone()));
        let vault = Rc::new(LocalVault(self.vault.clone()));
        let (stack, pacer) = (self.stack.clone(), crate::Pacer::default());
        let engine = Self { stack, table, queues: work.clone(), vault, host: clock.clone(), pacer };
        let kinds: BTreeMap<_, _> = kinds.iter().map(|kind| (kind.shape().kind, &**kind)).collect();
        let account = Account::default();
        let mut relay = Relay::new(&engine, &kinds, &account, secrets);
        // Each pass reads the settings first, and reports it if they cannot be read.
        join(relay.wish(wishes), engine.settings()).await.0?;

        let (mut idle_skips, mut writes) = (0, 0);
        for _ in 0..MOST_WAVES {
            let mut wave: BTreeMap<_, Option<Change>> = work.take_due().into_iter().map(|key| (key, None)).collect();
            wave.extend(relay.take_changes().into_iter().map(|(key, change)| (key, Some(change))));
            if wave.is_empty() {
                idle_skips = if account.writes() == writes { idle_skips + 1 } else { 0 };
                writes = account.writes();
                if idle_skips > IDLE_SKIPS || !work.ring_timers() {
                    break;
                }
                clock.skip(SKIP);
                continue;
            }
            wave.retain(|key, _| kinds.contains_key(key.kind.as_str()));
            let keys: Vec<_> = wave.keys().cloned().collect();
            relay.meet(&keys).await?;
            let message = |(key, change): (Key, Option<Change>)| match change {
                Some(change) => (key, Message::Change(Box::new(change))),
                None => (key.clone(), Message::Poke { key, cause: Cause::Wake }),
            };
            for messages in wave.into_iter().map(message).collect::<Vec<_>>().chunks(PASSES_AT_ONCE) {
                engine.run_wave(&kinds, &account, messages).await?;
            }
            relay.rear(&keys).await?;
        }

        let keys: Vec<_> = relay.before.keys().cloned().collect();
        let is_teardown = wishes.iter().any(|wish| wish.is_deleted);
        let mut planned = Vec::new();
        for after in engine.records(&keys).await?.into_iter().flatten() {
            let (shape, before) = (kinds[after.key.kind.as_str()].shape(), relay.before[&after.key].as_ref());
            planned.push(summary::of(shape, before, &after, &account, is_teardown));
        }
        for (parent, why) in relay.refusals {
            planned.iter_mut().filter(|one| one.key == parent).for_each(|one| one.refuse("ChildRefused", &why));
        }
        planned.sort_by_key(|one| account.first_wave(&one.key).unwrap_or(usize::MAX));
        Ok(planned)
    }

    async fn run_wave(
        &self,
        kinds: &BTreeMap<&str, &dyn Kind>,
        account: &Account,
        messages: &[(Key, Message)],
    ) -> Result<(), Error> {
        account.begin_wave();
        let (wave, deadline) = (&watch::Sender::new(()), self.host.now().plus(Duration::from_hours(1)));
        let passes = messages.iter().map(|(key, message)| {
            let (real, seen, undecided) = (kinds[key.kind.as_str()], RefCell::default(), Some(wave.subscribe()).into());
            let dry = Dry { real, key: key.clone(), account, stack: &self.stack, seen, wave, undecided };
            async move {
                let handled = Box::pin(self.handle(&dry, message, deadline)).await;
                drop(dry);
                handled
            }
        });
        passes.collect::<FuturesUnordered<_>>().try_collect().await
    }
}
