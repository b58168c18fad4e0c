//! Turns what several tasks of one thread ask at about the same time into one call.

use std::{
    cell::{Cell, RefCell},
    collections::BTreeMap,
    rc::Rc,
    time::Duration,
};

use futures::channel::oneshot;

/// How long a question waits for the call before it, so that a slow call holds up only its own askers.
const PATIENCE: Duration = Duration::from_millis(50);
/// Within what AWS takes in one call.
const MOST_QUESTIONS: usize = 100;

type Asked<Q, A, E> = (Q, oneshot::Sender<Result<A, E>>);
type Lanes<K, Q, A, E> = BTreeMap<K, Rc<Lane<Q, A, E>>>;

struct Lane<Q, A, E> {
    waiting: RefCell<Vec<Asked<Q, A, E>>>,
    calls: Cell<u64>,
    gate: tokio::sync::Mutex<()>,
}

/// Questions with the same key share a call. That call starts after each of them was asked, so no answer is staler
/// than a call of its own would give.
pub struct Pool<K, Q, A, E> {
    lanes: RefCell<Lanes<K, Q, A, E>>,
    share: fn(&E) -> Option<E>,
}

impl<K: Ord, Q: Clone, A, E> Default for Pool<K, Q, A, E> {
    fn default() -> Self {
        Self::sharing(|_| None)
    }
}

impl<K: Ord, Q: Clone, A, E> Pool<K, Q, A, E> {
    /// `share` copies an error that no one question can have caused. After any other, each is asked alone.
    pub fn sharing(share: fn(&E) -> Option<E>) -> Self {
        Self { lanes: RefCell::default(), share }
    }

    /// `call` gives one answer for each question, in order.
    pub async fn ask(&self, key: K, question: Q, call: impl AsyncFn(Vec<Q>) -> Result<Vec<A>, E>) -> Result<A, E> {
        let new = || Rc::new(Lane { waiting: RefCell::default(), calls: Cell::new(0), gate: ().into() });
        let lane = self.lanes.borrow_mut().entry(key).or_insert_with(new).clone();
        let has_room = lane.waiting.borrow().len() < MOST_QUESTIONS;
        if has_room && let Ok(answer) = self.ask_together(&lane, question.clone(), &call).await {
            return answer;
        }
        Ok(call(vec![question]).await?.pop().expect("one answer for each question"))
    }

    async fn ask_together(
        &self,
        lane: &Lane<Q, A, E>,
        question: Q,
        call: &impl AsyncFn(Vec<Q>) -> Result<Vec<A>, E>,
    ) -> Result<Result<A, E>, oneshot::Canceled> {
        let ((sender, mut answer), calls) = (oneshot::channel(), lane.calls.get());
        lane.waiting.borrow_mut().push((question, sender));
        let turn = async {
            let gate = tokio::time::timeout(PATIENCE, lane.gate.lock()).await;
            // Those that are ready to ask get to do so.
            tokio::task::yield_now().await;
            gate
        };
        let gate = tokio::select! {
            biased;
            answer = &mut answer => return answer,
            gate = turn => gate,
        };
        if lane.calls.get() == calls {
            lane.calls.set(calls + 1);
            let asked = lane.waiting.take().into_iter().filter(|(_, sender)| !sender.is_canceled());
            let (questions, senders): (Vec<_>, Vec<_>) = asked.unzip();
            match call(questions).await {
                Ok(answers) => senders.into_iter().zip(answers).for_each(|(sender, one)| drop(sender.send(Ok(one)))),
                Err(error) if senders.len() == 1 => return Ok(Err(error)),
                Err(error) => {
                    let shared = senders.into_iter().filter_map(|sender| Some((sender, (self.share)(&error)?)));
                    shared.for_each(|(sender, error)| drop(sender.send(Err(error))));
                }
            }
        }
        drop(gate);
        answer.await
    }
}

#[cfg(test)]
mod tests {
    use futures::future::join_all;
    use tokio::time::{Instant, sleep, timeout};

    use super::*;

    const BAD: u64 = 13;
    const SLOW: u64 = 60_000;

    /// A call takes as many milliseconds as its largest question.
    #[derive(Default)]
    struct Doubler {
        pool: Pool<(), u64, u64, ()>,
        calls: RefCell<Vec<Vec<u64>>>,
    }

    impl Doubler {
        async fn ask(&self, after_ms: u64, question: u64) -> Result<u64, ()> {
            sleep(Duration::from_millis(after_ms)).await;
            let call = async |questions: Vec<u64>| {
                self.calls.borrow_mut().push(questions.clone());
                sleep(Duration::from_millis(*questions.iter().max().unwrap())).await;
                if questions.contains(&BAD) { Err(()) } else { Ok(questions.iter().map(|one| 2 * one).collect()) }
            };
            self.pool.ask((), question, call).await
        }
    }

    #[tokio::test(start_paused = true)]
    async fn a_question_never_joins_a_call_that_has_begun() {
        let it = Doubler::default();
        let answers = join_all([(0, 20), (0, 21), (5, 22), (9, 23)].map(|(after, one)| it.ask(after, one))).await;
        assert_eq!(answers, [Ok(40), Ok(42), Ok(44), Ok(46)]);
        assert_eq!(*it.calls.borrow(), [[20, 21], [22, 23]]);
    }

    #[tokio::test(start_paused = true)]
    async fn a_bad_question_fails_alone() {
        let it = Doubler::default();
        assert_eq!(join_all([1, BAD, 2].map(|one| it.ask(0, one))).await, [Ok(2), Err(()), Ok(4)]);
    }

    #[tokio::test(start_paused = true)]
    async fn a_slow_or_abandoned_call_holds_up_no_other() {
        let (it, start) = (Doubler::default(), Instant::now());
        let later = async { (it.ask(5, 1).await, start.elapsed() < 2 * PATIENCE) };
        assert_eq!(futures::join!(it.ask(0, SLOW), later).1, (Ok(2), true));

        let abandoned = timeout(Duration::from_secs(1), it.ask(0, SLOW));
        assert_eq!(futures::join!(abandoned, it.ask(0, 3)).1, Ok(6));
    }
}
