//! How long a search may go on.

use std::fmt;

/// A budget of visits, of the caller's own clock, or both. The engine reads no clock itself.
///
/// ```
/// use std::time::Instant;
/// use parlor_hex_engine::Limit;
///
/// let start = Instant::now();
/// let half_a_second = || start.elapsed().as_secs_f64() / 0.5;
/// let limit = Limit::clock(&half_a_second).with_visits(10_000);
/// ```
#[derive(Clone, Copy)]
pub struct Limit<'a> {
    visits: u64,
    clock: &'a (dyn Fn() -> f64 + Sync),
}

impl fmt::Debug for Limit<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Limit").field("visits", &self.visits).finish_non_exhaustive()
    }
}

impl<'a> Limit<'a> {
    /// A fixed amount of work. With one thread, the same calls then give the same answers.
    pub fn visits(visits: u64) -> Self {
        Self { visits, clock: &|| 0.0 }
    }

    /// Work until `spent` reaches 1. It gives the share of the time that is used, and is called
    /// thousands of times a second. To stop at once, return 1; to go on for ever, 0.
    pub fn clock(spent: &'a (dyn Fn() -> f64 + Sync)) -> Self {
        Self { visits: u64::MAX, clock: spent }
    }

    /// The same limit, but ending after `visits` at the latest.
    #[must_use]
    pub fn with_visits(self, visits: u64) -> Self {
        Self { visits: self.visits.min(visits), ..self }
    }

    /// The same clock, with a fresh budget of visits.
    pub(crate) fn for_visits(self, visits: u64) -> Self {
        Self { visits, ..self }
    }

    pub(crate) fn is_out_of_time(&self) -> bool {
        (self.clock)() >= 1.0
    }

    /// The share of the budget that is used after `visits`.
    pub(crate) fn spent(&self, visits: u64) -> f64 {
        (self.clock)().max(visits as f64 / self.visits.max(1) as f64)
    }
}
