//! What a dry run has in place of the stack's queues, clock and key.

use std::{
    cell::{Cell, RefCell},
    collections::BTreeSet,
    rc::Rc,
    time::Duration,
};

use async_trait::async_trait;
use kloudformation_protocol::{DataKey, Host, Key, Message, Millis, Report};

use crate::{Error, Failure, Keys, Queues, Vault};

/// What is tried again only after this long waits for a person, not for time.
const LONGEST_TIMER: Duration = Duration::from_secs(30);

/// The objects that are to be looked at again: at once, or when time has passed.
#[derive(Default)]
pub struct WorkList {
    due: RefCell<BTreeSet<Key>>,
    timers: RefCell<BTreeSet<Key>>,
}

impl WorkList {
    pub fn take_due(&self) -> BTreeSet<Key> {
        self.due.take()
    }

    /// Whether there were any.
    pub fn ring_timers(&self) -> bool {
        let timers = self.timers.take();
        self.due.borrow_mut().extend(timers.iter().cloned());
        !timers.is_empty()
    }
}

#[async_trait(?Send)]
impl Queues for WorkList {
    async fn send(&self, messages: Vec<Message>, delay: Duration) -> Result<(), Error> {
        if delay < LONGEST_TIMER {
            let list = if delay.is_zero() { &self.due } else { &self.timers };
            list.borrow_mut().extend(messages.iter().filter_map(Message::key).cloned());
        }
        Ok(())
    }

    /// The records say the same.
    async fn report(&self, _: Vec<Report>) -> Result<(), Error> {
        Ok(())
    }
}

/// Time that passes only when it is told to, with no jitter.
pub struct Clock {
    real: Rc<dyn Host>,
    now: Cell<Millis>,
}

impl Clock {
    pub fn new(real: Rc<dyn Host>) -> Self {
        Self { now: Cell::new(real.now()), real }
    }

    pub fn skip(&self, time: Duration) {
        self.now.set(self.now.get().plus(time));
    }
}

impl Host for Clock {
    fn now(&self) -> Millis {
        self.now.get()
    }

    fn unique(&self) -> String {
        self.real.unique()
    }

    fn chance(&self) -> f64 {
        0.0
    }
}

/// What a plan seals never leaves its process, so the key need not be secret, and KMS is not asked.
pub fn local_key() -> DataKey {
    DataKey { plain: vec![0; 32], wrapped: b"plan".to_vec() }
}

pub struct LocalVault(pub Rc<dyn Vault>);

#[async_trait(?Send)]
impl Vault for LocalVault {
    async fn unwrap(&self, wrapped: &[u8], stack: &str, namespace: &str) -> Result<Vec<u8>, Failure> {
        let key = local_key();
        if wrapped == key.wrapped { Ok(key.plain) } else { self.0.unwrap(wrapped, stack, namespace).await }
    }

    async fn account_of(&self, keys: &Keys) -> Result<String, Failure> {
        self.0.account_of(keys).await
    }
}
