//! Lets one call answer what many passes ask at about the same time.
//!
//! The functions' pool is made for a few askers who must not wait. This one takes thousands, and bounds the calls.

use std::{cell::RefCell, collections::BTreeMap};

use futures::lock::Mutex;

pub struct Pool<K, Q> {
    waiting: RefCell<BTreeMap<K, Q>>,
    turn: Mutex<()>,
}

impl<K, Q> Default for Pool<K, Q> {
    fn default() -> Self {
        Self { waiting: RefCell::default(), turn: Mutex::default() }
    }
}

impl<K: Ord + Clone, Q> Pool<K, Q> {
    /// Returns once some caller's `ask` has had these questions. One runs at a time, and gets all that are waiting. So
    /// it may get one that was answered while it waited.
    pub async fn join(&self, questions: Vec<(K, Q)>, ask: impl AsyncFnOnce(Vec<(K, Q)>)) {
        let own: Vec<_> = questions.iter().map(|(key, _)| key.clone()).collect();
        self.waiting.borrow_mut().extend(questions);
        // The other passes get as far as they can without waiting.
        tokio::task::yield_now().await;
        let _turn = self.turn.lock().await;
        if own.iter().any(|key| self.waiting.borrow().contains_key(key)) {
            ask(self.waiting.take().into_iter().collect()).await;
        }
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use futures::future::join_all;
    use tokio::time::sleep;

    use super::*;

    #[tokio::test(start_paused = true)]
    async fn those_who_come_together_or_during_a_call_share_one() {
        let (pool, calls) = (Pool::default(), RefCell::new(Vec::new()));
        let caller = async |number: u64| {
            sleep(Duration::from_millis(number / 100 * 10)).await;
            let ask = async |all: Vec<(u64, ())>| {
                sleep(Duration::from_millis(100)).await;
                calls.borrow_mut().push(all);
            };
            pool.join(vec![(number, ())], ask).await;
            assert!(calls.borrow().concat().contains(&(number, ())));
        };
        join_all((0..300).map(caller)).await;
        assert_eq!(calls.borrow().iter().map(Vec::len).collect::<Vec<_>>(), [100, 200]);
    }
}
