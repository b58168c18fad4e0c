//! Listings that spare a batch some of its reads by name.
//!
//! IAM's listings have no filter, are slow and soon throttled, lag, and may skip an entry that moves between two pages.
//! So a read takes what the first pages offer and asks for the rest by name. Only that answer counts as "gone".

use std::time::Duration;

/// Leaves most of a sweep's time for the reads by name.
const TIME_LIMIT: Duration = Duration::from_secs(15);
/// A page is worth asking for if it may spare this many lookups.
const LOOKUPS_PER_PAGE: usize = 4;

/// As many pages of a listing as pay for these lookups, which may be none. It cannot fail.
macro_rules! first_pages {
    ($lookups:expr, $request:expr) => {{
        let mut pages = $request.into_paginator().page_size(1000).send();
        $crate::shortcut::take($lookups.len(), async move || pages.next().await)
    }};
}
pub(crate) use first_pages;

pub async fn take<P, E>(lookups: usize, mut next: impl AsyncFnMut() -> Option<Result<P, E>>) -> Vec<P> {
    let (mut pages, give_up) = (Vec::new(), tokio::time::Instant::now() + TIME_LIMIT);
    while pages.len() < lookups / LOOKUPS_PER_PAGE
        && let Ok(Some(Ok(page))) = tokio::time::timeout_at(give_up, next()).await
    {
        pages.push(page);
    }
    pages
}

#[cfg(test)]
mod tests {
    use super::*;

    /// How many pages are taken from an endless listing.
    async fn taken(lookups: usize, seconds_a_page: u64, fails_at: usize) -> usize {
        let mut asked = 0;
        let next = async || {
            tokio::time::sleep(Duration::from_secs(seconds_a_page)).await;
            asked += 1;
            Some(if asked == fails_at { Err(()) } else { Ok(()) })
        };
        take(lookups, next).await.len()
    }

    #[tokio::test(start_paused = true)]
    async fn a_listing_ends_when_it_stops_paying_is_slow_or_fails() {
        assert_eq!(taken(1, 0, 0).await, 0);
        assert_eq!(taken(20, 0, 0).await, 5);
        assert_eq!(taken(100, 6, 0).await, 2);
        assert_eq!(taken(100, 0, 4).await, 3);
    }
}
