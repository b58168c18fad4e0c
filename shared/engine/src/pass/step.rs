//! Chooses the next step for a resource that exists. No I/O.

use std::{collections::BTreeMap, time::Duration};

use kloudformation_protocol::Millis;

use crate::{State, diff::Difference, record::Tries, spec::Leaves};

/// After this many writes of one field in a row, the status says that they are backing off.
pub const INSISTENT: u32 = 3;
/// A field that has needed no write for this long starts afresh.
const FORGIVEN_AFTER: Duration = Duration::from_hours(2);

/// The pause after the `count`th write of one field: 2 s, for reads to catch up, then four times as long each time.
pub fn rest_after(count: u32) -> Duration {
    Duration::from_secs(2).saturating_mul(4u32.saturating_pow(count.saturating_sub(1))).min(Duration::from_hours(1))
}

pub fn one_more(tries: Option<&Tries>, now: Millis) -> Tries {
    let earlier = tries.filter(|tries| now.since(tries.last) < FORGIVEN_AFTER).map_or(0, |tries| tries.count);
    Tries { count: earlier + 1, last: now }
}

#[derive(Debug, PartialEq)]
pub enum Step<'a> {
    Tag(Vec<&'a Difference>),
    Update(&'a Difference),
    Chore(&'static str),
    /// AWS is at work.
    Wait(&'a str),
    /// All that is left to write was written a moment ago, or too often.
    Rest {
        field: &'a str,
        until: Millis,
        is_drift: bool,
    },
    Nothing,
}

pub struct Facts<'a> {
    /// The differences that we may and can remove.
    pub differences: Vec<&'a Difference>,
    pub state: &'a State,
    pub chores: &'a [&'static str],
    pub applied: &'a Leaves,
    pub writes: &'a BTreeMap<String, Tries>,
    pub now: Millis,
}

impl<'a> Facts<'a> {
    fn rests_until(&self, field: &str) -> Option<Millis> {
        let tries = self.writes.get(field)?;
        Some(tries.last.plus(rest_after(tries.count))).filter(|until| *until > self.now)
    }

    fn held_back(&self, difference: &Difference) -> Option<Millis> {
        let is_new_edit =
            !difference.is_drift && self.applied.get(&difference.field).is_none_or(|value| !value.is_null());
        self.rests_until(&difference.field).filter(|_| !is_new_edit)
    }

    pub fn next_step(&self) -> Step<'a> {
        let due = self.differences.iter().copied().filter(|difference| self.held_back(difference).is_none());
        let (tags, fields): (Vec<_>, Vec<_>) = due.partition(|difference| difference.tag_key().is_some());
        // Tags first: they say whose the resource is, and AWS takes them in any state.
        if !tags.is_empty() {
            return Step::Tag(tags);
        }
        if let State::Pending(state) = self.state {
            return Step::Wait(state);
        }
        if let Some(difference) = fields.first() {
            return Step::Update(difference);
        }
        let resting = |is_drift| {
            let same_sort = self.differences.iter().copied().filter(|difference| difference.is_drift == is_drift);
            let (until, field) = same_sort.filter_map(|one| Some((self.held_back(one)?, one.field.as_str()))).min()?;
            Some(Step::Rest { field, until, is_drift })
        };
        let chore = self.chores.first().map(|chore| match self.rests_until(chore) {
            Some(until) => Step::Rest { field: chore, until, is_drift: false },
            None => Step::Chore(chore),
        });
        resting(false).or(chore).or(resting(true)).unwrap_or(Step::Nothing)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn difference(field: &str, is_drift: bool) -> Difference {
        Difference { field: field.into(), wanted: Some(1.into()), found: Some(2.into()), is_drift }
    }

    fn step(differences: &[Difference], state: &State, written: u32) -> String {
        let writes = [("size".to_owned(), Tries { count: written, last: Millis(0) })].into();
        let applied = [("size".to_owned(), 1.into())].into();
        let differences = differences.iter().collect();
        let facts = Facts { differences, state, chores: &[], applied: &applied, writes: &writes, now: Millis(10_000) };
        format!("{:?}", facts.next_step())
    }

    #[test]
    fn tags_are_written_while_aws_is_at_work_and_fields_are_not() {
        let pending = State::Pending("creating".into());
        assert!(step(&[difference("size", false), difference("tags.a", false)], &pending, 1).starts_with("Tag"));
        assert!(step(&[difference("size", false)], &pending, 1).starts_with("Wait"));
    }

    #[test]
    fn repeated_repair_backs_off_but_an_edit_goes_at_once() {
        assert!(step(&[difference("size", true)], &State::Ready, 1).starts_with("Update"));
        assert!(step(&[difference("size", true)], &State::Ready, 3).contains("until: Millis(32000)"));
        assert!(step(&[difference("size", false)], &State::Ready, 3).starts_with("Update"));
    }

    #[test]
    fn no_difference_is_no_step() {
        assert_eq!(step(&[], &State::Ready, 3), "Nothing");
    }
}
