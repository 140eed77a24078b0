//! Progress, cancelling, and keeping work within its limits.

use std::{fmt, ops::ControlFlow};

use crate::{
    Error, Limits,
    cost::{Cost, Estimate},
};

/// About a millisecond of work, in the steps of [`crate::cost`].
const STEPS_BETWEEN_REPORTS: f64 = 1e6;

/// The largest size that fits the limits, in words, or else what to change.
pub(crate) type Advice = Result<String, &'static str>;

/// Hears about every millisecond how far a computation is, can cancel it, and holds it to [`Limits`].
///
/// Work that is sure to pass a limit is refused before it starts. All other work is counted as it is
/// done, in steps and not by a clock, so it ends at the same point on every machine.
///
/// ```
/// use std::ops::ControlFlow;
/// use parlor_dice::{Error, Limits, Search, Watch};
/// let impatient = Watch::new(|_done| ControlFlow::Break(()));
/// assert_eq!(Search::new(3, 6, 30).count(impatient), Err(Error::Cancelled));
/// let thrifty = Watch::none().limited(Limits::new(0.001, 500.0));
/// assert!(matches!(Search::new(4, 6, 30).count(thrifty), Err(Error::TooLarge { .. })));
/// ```
pub struct Watch<'a> {
    report: Box<dyn FnMut(f64) -> ControlFlow<()> + 'a>,
    limits: Limits,
    is_counting: bool,
    expected: f64,
    reported: f64,
    unreported: f64,
    /// The bytes of results that stay to the end.
    kept: f64,
}

impl fmt::Debug for Watch<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Watch").field("limits", &self.limits).finish_non_exhaustive()
    }
}

impl<'a> Watch<'a> {
    /// Calls `report` with the share of the estimated work that is done, from 0 to 1.
    /// When it breaks, the computation ends with [`Error::Cancelled`].
    pub fn new(report: impl FnMut(f64) -> ControlFlow<()> + 'a) -> Self {
        let (report, limits) = (Box::new(report), Limits::default());
        Self { report, limits, is_counting: true, expected: 1.0, reported: 0.0, unreported: 0.0, kept: 0.0 }
    }

    /// Lets the computation run to its end, or to the default limits.
    pub fn none() -> Self {
        Self::new(|_| ControlFlow::Continue(()))
    }

    /// The watch with other limits.
    pub fn limited(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// The watch for a caller who measures real time and memory, and cancels at the limits. Only work
    /// that is sure to pass them is then refused.
    pub fn measured(self) -> Self {
        Self { is_counting: false, ..self }
    }

    pub(crate) fn limits(&self) -> Limits {
        self.limits
    }

    /// Does work unless it is sure to pass a limit, and adds advice to a refusal that comes on the way.
    pub(crate) fn within<T>(
        &mut self,
        estimate: Estimate,
        advice: impl FnOnce() -> Advice,
        work: impl FnOnce(&mut Self) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let limits = self.limits;
        self.expected += estimate.most.steps;
        let reason = match limits.excess(estimate.least) {
            Some(excess) => limits.foreseen(limits.excess(estimate.most).unwrap_or(excess)),
            None => match (work(self), limits.excess(estimate.most)) {
                (Err(Error::TooLarge { .. }), Some(excess)) => limits.foreseen(excess),
                (outcome, _) => return outcome,
            },
        };
        let is_sure = estimate.least.steps == estimate.most.steps;
        let caution = if is_sure { "" } else { ", by a cautious estimate" };
        let advice =
            advice().map_or_else(str::to_owned, |size| format!("the most that would do is {size}{caution}"));
        Err(Error::TooLarge { reason, advice })
    }

    /// Refuses to go on if the work that is left costs at least this, and that alone is past a limit.
    pub(crate) fn foresee(&self, least: Cost) -> Result<(), Error> {
        self.limits.excess(least).map_or(Ok(()), |excess| {
            Err(Error::TooLarge { reason: self.limits.passed(excess), advice: "ask for less".to_owned() })
        })
    }

    /// Counts the memory that the work has in use now.
    pub(crate) fn hold(&self, bytes: f64) -> Result<(), Error> {
        if self.is_counting { self.foresee(Cost::new(self.reported, self.kept + bytes)) } else { Ok(()) }
    }

    /// Counts the memory of a result.
    pub(crate) fn keep(&mut self, bytes: f64) -> Result<(), Error> {
        self.kept += bytes;
        self.hold(0.0)
    }

    pub(crate) fn spend(&mut self, steps: f64) -> Result<(), Error> {
        self.unreported += steps;
        if self.unreported < STEPS_BETWEEN_REPORTS {
            return Ok(());
        }
        self.reported += std::mem::take(&mut self.unreported);
        match (self.report)((self.reported / self.expected).min(1.0)) {
            ControlFlow::Continue(()) => self.hold(0.0),
            ControlFlow::Break(()) => Err(Error::Cancelled),
        }
    }
}
