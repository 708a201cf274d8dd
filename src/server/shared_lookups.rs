//! One lookup for all the requests that wait for it, as a provider sends ten at once with one token.
//!
//! It is no cache: a request only takes the answer of a lookup that began after it had arrived.

use std::time::Instant;

use super::named_locks::NamedLocks;

pub struct SharedLookups<T>(NamedLocks<Option<FinishedLookup<T>>>);

struct FinishedLookup<T> {
    began: Instant,
    answer: T,
}

impl<T: Clone> SharedLookups<T> {
    pub fn new() -> Self {
        Self(NamedLocks::default())
    }

    pub async fn answer(&self, key: String, look_up: impl Future<Output = T>) -> T {
        let arrived = Instant::now();
        let mut latest = self.0.get(key).lock_owned().await;
        if let Some(latest) = latest.as_ref().filter(|it| it.began > arrived) {
            return latest.answer.clone();
        }
        let began = Instant::now();
        let answer = look_up.await;
        *latest = Some(FinishedLookup { began, answer: answer.clone() });
        answer
    }
}

#[cfg(test)]
mod tests {
    use std::future::{pending, ready};

    use futures_util::FutureExt;
    use tokio::task::yield_now;

    use super::*;

    #[tokio::test]
    async fn those_who_arrive_during_a_lookup_share_the_next() {
        let lookups = SharedLookups::new();
        let ask = |key: &str, answer| lookups.answer(key.into(), yield_now().map(move |()| answer));
        let answers = tokio::join!(biased; ask("a", 1), ask("a", 2), ask("b", 3), ask("a", 4));
        assert_eq!(answers, (1, 2, 3, 2));
        assert_eq!(ask("a", 5).await, 5);
    }

    #[tokio::test]
    async fn a_client_that_leaves_holds_up_nobody() {
        let lookups = SharedLookups::new();
        let mut leaving = Box::pin(lookups.answer("a".into(), pending()));
        let mut staying = Box::pin(lookups.answer("a".into(), ready(2)));
        assert_eq!((&mut leaving).now_or_never(), None);
        assert_eq!((&mut staying).now_or_never(), None);
        drop(leaving);
        assert_eq!(staying.await, 2);
    }
}
