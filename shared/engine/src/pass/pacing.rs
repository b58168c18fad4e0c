//! Waits for an object's turn at a call that AWS limits.

use std::time::Duration;

use super::{
    Flow, Halt, Pass,
    outcome::{Outcome, Reason, Retry},
};
use crate::{
    Bucket, Class, Failure,
    pace::{Call, Request},
};

/// An object that is throttled more often than this backs off, since the real limit must be lower than we think.
const TURNS_TRUSTED: u32 = 3;

fn in_line(wait: Duration) -> Halt {
    let message = "waiting for its turn within AWS's rate limit";
    Outcome::waiting(Reason::Throttled, message).retry(Retry::After(wait)).into()
}

impl Pass<'_> {
    /// How many passes in a row have ended in a wait for the rate limit.
    fn times_throttled(&self) -> u32 {
        let setback = self.work().setback.as_ref().filter(|setback| setback.reason == Reason::Throttled.name());
        setback.map_or(0, |setback| setback.count + 1)
    }

    fn bucket(&self, call: Call) -> Option<Bucket> {
        match call {
            Call::Create => self.shape.create_bucket,
            Call::Delete => self.shape.delete_bucket,
        }
    }

    async fn wait_at(&self, call: Call, bucket: Bucket, was_throttled: bool) -> Flow<Duration> {
        let request = Request { namespace: self.key().namespace.clone(), was_throttled };
        Ok(self.engine.turn_at(&self.place, call, bucket, request).await?)
    }

    pub(super) async fn await_turn(&self, call: Call) -> Flow<()> {
        let is_in_line = self.times_throttled() > 0;
        let Some(bucket) = self.bucket(call).filter(|_| is_in_line || self.engine.pacer.share.is_some()) else {
            return Ok(());
        };
        // One that is woken early keeps its place.
        let wait = match self.work().timer.map(|due| due.since(self.now())) {
            Some(rest) if is_in_line && !rest.is_zero() => rest,
            _ => self.wait_at(call, bucket, false).await?,
        };
        if wait.is_zero() { Ok(()) } else { Err(in_line(wait)) }
    }

    /// Puts an object that AWS has throttled in line.
    pub(super) async fn halt_on(&self, failure: Failure, call: Call) -> Halt {
        match self.bucket(call).filter(|_| failure.class == Class::Throttled && self.times_throttled() < TURNS_TRUSTED)
        {
            Some(bucket) => {
                self.wait_at(call, bucket, true).await.map_or_else(|halt| halt, |wait| failure.resting(wait).into())
            }
            None => failure.into(),
        }
    }
}
