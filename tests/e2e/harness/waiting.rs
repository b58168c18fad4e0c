//! Tests are synchronous: they block on futures and poll for conditions.

use std::{
    env,
    fmt::Debug,
    sync::LazyLock,
    thread,
    time::{Duration, Instant},
};

use tokio::runtime::{Builder, Runtime};

static RUNTIME: LazyLock<Runtime> =
    LazyLock::new(|| Builder::new_multi_thread().worker_threads(1).enable_all().build().unwrap());

pub trait Blocking: Future + Sized {
    fn wait(self) -> Self::Output {
        RUNTIME.block_on(Box::pin(self))
    }

    /// Waits, and fails the test on an error.
    #[track_caller]
    fn done<T, E: Debug>(self) -> T
    where
        Self: Future<Output = Result<T, E>>,
    {
        self.wait().unwrap()
    }
}

impl<F: Future> Blocking for F {}

/// Polls until `check` gives a value. `what` completes "waiting for".
#[track_caller]
pub fn eventually<T>(what: &str, mut check: impl FnMut() -> Option<T>) -> T {
    let patience = env::var("KLOUD_E2E_PATIENCE").map_or(120, |seconds| seconds.parse().unwrap());
    let start = Instant::now();
    loop {
        if let Some(value) = check() {
            return value;
        }
        assert!(start.elapsed().as_secs() < patience, "gave up after {patience} s of waiting for {what}");
        thread::sleep((start.elapsed() / 8).clamp(Duration::from_millis(60), Duration::from_millis(500)));
    }
}
