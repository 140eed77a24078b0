//! Progress and cancelling.

use std::{fmt, ops::ControlFlow};

use crate::Error;

/// About a millisecond of work, in the steps of [`crate::cost`].
const STEPS_BETWEEN_REPORTS: f64 = 1e6;

/// Hears about every millisecond how far a computation is, and can cancel it.
///
/// ```
/// use std::ops::ControlFlow;
/// use parlor_dice::{Error, Search, Watch};
/// let impatient = Watch::new(|_done| ControlFlow::Break(()));
/// assert_eq!(Search::new(3, 6, 30).count(impatient), Err(Error::Cancelled));
/// ```
pub struct Watch<'a> {
    report: Box<dyn FnMut(f64) -> ControlFlow<()> + 'a>,
    expected: f64,
    reported: f64,
    unreported: f64,
}

impl fmt::Debug for Watch<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Watch").finish_non_exhaustive()
    }
}

impl<'a> Watch<'a> {
    /// Calls `report` with the share of the estimated work that is done, from 0 to 1.
    /// When it breaks, the computation ends with [`Error::Cancelled`].
    pub fn new(report: impl FnMut(f64) -> ControlFlow<()> + 'a) -> Self {
        Self { report: Box::new(report), expected: 1.0, reported: 0.0, unreported: 0.0 }
    }

    /// Lets the computation run to its end.
    pub fn none() -> Self {
        Self::new(|_| ControlFlow::Continue(()))
    }

    pub(crate) fn expect(&mut self, steps: f64) {
        self.expected = steps.max(1.0);
    }

    pub(crate) fn spend(&mut self, steps: f64) -> Result<(), Error> {
        self.unreported += steps;
        if self.unreported < STEPS_BETWEEN_REPORTS {
            return Ok(());
        }
        self.reported += std::mem::take(&mut self.unreported);
        match (self.report)((self.reported / self.expected).min(1.0)) {
            ControlFlow::Continue(()) => Ok(()),
            ControlFlow::Break(()) => Err(Error::Cancelled),
        }
    }
}
