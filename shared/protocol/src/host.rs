//! Time and chance, passed in so that a simulation can replace them.

use std::time::{Duration, SystemTime, UNIX_EPOCH};

use serde::{Deserialize, Serialize};

/// A moment, in milliseconds since 1970.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Millis(pub u64);

impl Millis {
    pub fn plus(self, duration: Duration) -> Self {
        Self(self.0.saturating_add(u64::try_from(duration.as_millis()).unwrap_or(u64::MAX)))
    }

    /// Zero if `earlier` is in fact later.
    pub fn since(self, earlier: Self) -> Duration {
        Duration::from_millis(self.0.saturating_sub(earlier.0))
    }
}

pub trait Host {
    fn now(&self) -> Millis;
    /// A value that no other call, in any process, returns. Fit for an AWS client token.
    fn unique(&self) -> String;
    /// A number from 0 up to 1.
    fn chance(&self) -> f64;
}

pub struct SystemHost;

impl Host for SystemHost {
    fn now(&self) -> Millis {
        Millis(0).plus(SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default())
    }

    fn unique(&self) -> String {
        uuid::Uuid::new_v4().simple().to_string()
    }

    fn chance(&self) -> f64 {
        fastrand::f64()
    }
}

/// `first` doubled for each earlier try, up to `longest`, less up to half of it by `chance`.
pub fn backoff(first: Duration, longest: Duration, earlier_tries: u32, chance: f64) -> Duration {
    first.saturating_mul(2u32.saturating_pow(earlier_tries)).min(longest).mul_f64(1.0 - chance / 2.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn backoff_doubles_up_to_its_limit_and_jitters_downwards() {
        let seconds = |tries, chance| backoff(Duration::from_secs(2), Duration::from_mins(1), tries, chance).as_secs();
        assert_eq!([seconds(0, 0.0), seconds(2, 0.0), seconds(u32::MAX, 0.0)], [2, 8, 60]);
        assert_eq!(seconds(2, 1.0), 4);
    }
}
