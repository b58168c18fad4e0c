//! Reads resources that no object stands for, as the specs that would make them.

use futures::{StreamExt, TryStreamExt, stream};

use crate::{Engine, Entry, Failure, Kind, Lookup, Place, Route, kind::Found, spec::Fields};

/// How many resources one read is for.
const BATCH: usize = 100;
const BATCHES_AT_ONCE: usize = 4;

impl Engine {
    /// One answer for each lookup, from the caller's own account and region.
    pub async fn look_up(&self, kind: &dyn Kind, lookups: &[Lookup<Fields>]) -> Result<Vec<Option<Found>>, Failure> {
        let mut place = self.stack.home.clone();
        if kind.shape().global {
            place.region = Place::GLOBAL.into();
        }
        let access = self.read_access(Route { place, entry: Entry::Own });
        let reads = lookups.chunks(BATCH).map(|batch| kind.read(&access, batch.to_vec()));
        stream::iter(reads).buffered(BATCHES_AT_ONCE).try_concat().await
    }
}
