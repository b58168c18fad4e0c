//! Keeps creates and deletes within AWS's rate limits, with a copy of each of AWS's token buckets in the table.
//!
//! Whoever finds a bucket empty is given a time to come back. Each namespace has a line of its own.

use std::{collections::BTreeMap, time::Duration};

use kloudformation_protocol::{Millis, Pool, decode, encode};
use serde::{Deserialize, Serialize};

use crate::{
    Address, Engine, Error, Expect, Item, LONGEST_DELAY, Place, Write,
    lease::{WRITE_TRIES, pause},
    store::scoped,
};

/// A namespace whose line is longer than this leaves the last token to the others.
const BUSY: Duration = Duration::from_secs(3);
const LIFE: Duration = Duration::from_hours(24);

#[derive(Clone, Copy, Debug)]
pub enum Call {
    Create,
    Delete,
}

/// Kinds that make the same call give the same name.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bucket {
    pub name: &'static str,
    pub burst: f64,
    pub per_second: f64,
}

#[derive(Clone)]
pub struct Request {
    pub namespace: String,
    /// AWS has just refused it, so the real bucket is empty whatever ours says.
    pub was_throttled: bool,
}

#[derive(Default)]
pub struct Pacer {
    /// How much of each documented limit the stack uses, where 1 is all. With none, only what was throttled is paced.
    pub share: Option<f64>,
    requests: Pool<String, Request, Duration, Error>,
}

impl Pacer {
    pub fn with_percent(percent: u32) -> Self {
        Self { share: (percent > 0).then(|| f64::from(percent) / 100.0), ..Self::default() }
    }
}

#[derive(Default, Serialize, Deserialize)]
struct Ledger {
    /// How many tokens the bucket lacked at `at`.
    spent: f64,
    at: Millis,
    /// When each namespace's last object in line comes back.
    lines: BTreeMap<String, Millis>,
}

impl Ledger {
    /// Takes a token, or says how long to wait for one.
    fn take(&mut self, bucket: Bucket, request: &Request, now: Millis) -> Duration {
        let refilled = now.since(self.at).as_secs_f64() * bucket.per_second;
        self.spent = if request.was_throttled { bucket.burst } else { (self.spent - refilled).max(0.0) };
        self.at = self.at.max(now);
        self.lines.retain(|_, end| *end > now);

        let is_busy = |end: &Millis| end.since(now) > BUSY;
        let line = self.lines.get(&request.namespace);
        let needed = if line.is_some_and(is_busy) { bucket.burst.min(2.0) } else { 1.0 };
        let lacking = needed - (bucket.burst - self.spent);
        if lacking <= 0.0 {
            self.spent += 1.0;
            return Duration::ZERO;
        }
        let time_for = |tokens: f64| Duration::from_secs_f64(tokens / bucket.per_second);
        let sharers = u32::try_from(self.lines.values().filter(|end| is_busy(end)).count()).unwrap_or(1).max(1);
        let behind = line.map_or(Duration::ZERO, |end| end.since(now) + time_for(1.0) * sharers);
        let wait = behind.max(time_for(lacking)).min(LONGEST_DELAY);
        self.lines.insert(request.namespace.clone(), now.plus(wait));
        wait
    }
}

impl Engine {
    /// Zero if the call may be made now.
    pub(crate) async fn turn_at(
        &self,
        place: &Place,
        call: Call,
        bucket: Bucket,
        request: Request,
    ) -> Result<Duration, Error> {
        let share = self.pacer.share.unwrap_or(1.0);
        let ours = Bucket { burst: (bucket.burst * share).max(1.0), per_second: bucket.per_second * share, ..bucket };
        let partition = format!("pace/{}/{call:?}", scoped(place, bucket.name));
        let address = Address { partition: partition.clone(), sort: "ledger".into() };
        let take_all = async |requests: Vec<Request>| {
            let mut waits = Vec::new();
            for tries in 0..WRITE_TRIES {
                let stored = self.table.get(std::slice::from_ref(&address)).await?.pop().flatten();
                let mut ledger: Ledger = stored.as_ref().and_then(|item| decode(&item.body).ok()).unwrap_or_default();
                let now = self.host.now();
                waits = requests.iter().map(|request| ledger.take(ours, request, now)).collect();
                let (stamp, expires) = (self.host.unique(), Some(now.plus(LIFE)));
                let item = Item { address: address.clone(), stamp, body: encode(&ledger), expires };
                let expect = stored.map_or(Expect::Absent, |stored| Expect::Stamp(stored.stamp));
                if self.table.write(vec![Write::Put(item, expect)]).await? {
                    break;
                }
                pause(self, tries).await;
            }
            // Answers that could not be written down still stand: at worst AWS throttles a call.
            Ok(waits)
        };
        self.pacer.requests.ask(partition, request, take_all).await
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    const BUCKET: Bucket = Bucket { name: "", burst: 10.0, per_second: 1.0 };

    /// Each namespace's objects arrive at one second. Returns the seconds of their calls, and how often any asked.
    fn calls(arrivals: &[(&'static str, u64, usize)]) -> (BTreeMap<&'static str, Vec<u64>>, usize) {
        let each = |&(name, second, count): &(&'static str, u64, usize)| (0..count).map(move |id| (second, name, id));
        let mut due: BTreeSet<_> = arrivals.iter().flat_map(each).collect();
        let (mut ledger, mut calls, mut asked) = (Ledger::default(), BTreeMap::<_, Vec<_>>::new(), 0);
        while let Some((second, name, id)) = due.pop_first() {
            asked += 1;
            match ledger.take(BUCKET, &Request { namespace: name.into(), was_throttled: false }, Millis(second * 1000))
            {
                Duration::ZERO => calls.entry(name).or_default().push(second),
                wait => _ = due.insert((second + u64::try_from(wait.as_millis().div_ceil(1000)).unwrap(), name, id)),
            }
        }
        (calls, asked)
    }

    #[test]
    fn a_crowd_goes_at_the_limit_and_each_asks_about_twice() {
        let (calls, asked) = calls(&[("a", 0, 500)]);
        assert!(calls["a"].iter().zip(0..).all(|(second, earlier)| earlier < 10 + second));
        assert!(calls["a"][499] <= 492 && asked <= 1000, "{} {asked}", calls["a"][499]);
    }

    #[test]
    fn a_line_longer_than_a_message_can_wait_still_ends_on_time() {
        assert!(calls(&[("a", 0, 2000)]).0["a"][1999] <= 2020);
    }

    #[test]
    fn a_quiet_namespace_goes_before_a_busy_one() {
        let calls = calls(&[("busy", 0, 500), ("quiet", 100, 2)]).0;
        assert!(calls["quiet"][1] <= 102, "{:?}", calls["quiet"]);
    }
}
