//! What work will cost, known before it starts, and the limits on it.
//!
//! Time is counted in steps, not by a clock, so that the same question is refused on every machine.
//! A step is about a nanosecond on one desktop core.

use std::f64::consts::LOG10_2;

use crate::{Error, wording::grouped};

const STEPS_A_SECOND: f64 = 1e9;
const MAX_SECONDS: f64 = 30.0;
const MAX_MEGABYTES: f64 = 500.0;
/// Reducing a fraction cannot be cancelled, and at this length takes a few tenths of a second.
const MAX_DIGITS: f64 = 200_000.0;

#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Cost {
    pub steps: f64,
    pub bytes: f64,
    /// The length of the denominator of the answer.
    pub bits: f64,
}

impl Cost {
    /// This work followed by `next`, which reuses its memory.
    pub fn then(self, next: Self) -> Self {
        Self {
            steps: self.steps + next.steps,
            bytes: self.bytes.max(next.bytes),
            bits: self.bits.max(next.bits),
        }
    }

    pub fn fits(self) -> bool {
        self.excess().is_none()
    }

    /// Whether this way of working is to be taken over another.
    pub fn is_better_than(self, other: Self) -> bool {
        (!self.fits(), self.steps) < (!other.fits(), other.steps)
    }

    /// Refuses work that is past a limit. The advice names the largest size that would do.
    pub fn check(self, advice: impl FnOnce() -> String) -> Result<(), Error> {
        let Some(excess) = self.excess() else { return Ok(()) };
        let reason = match excess {
            Excess::Time(seconds) => {
                format!("this could take {}, and the limit is {MAX_SECONDS} seconds", duration(seconds))
            }
            Excess::Memory(megabytes) => format!(
                "this could take {} MB of memory, and the limit is {MAX_MEGABYTES} MB",
                grouped(megabytes.ceil())
            ),
            Excess::Length(digits) => format!(
                "the fractions could have {} digits, and the limit is {}",
                grouped(digits.ceil()),
                grouped(MAX_DIGITS)
            ),
        };
        Err(Error::TooLarge { reason, advice: advice() })
    }

    fn excess(self) -> Option<Excess> {
        let (seconds, megabytes, digits) =
            (self.steps / STEPS_A_SECOND, self.bytes / 1e6, self.bits * LOG10_2);
        if seconds > MAX_SECONDS || seconds.is_nan() {
            Some(Excess::Time(seconds))
        } else if megabytes > MAX_MEGABYTES {
            Some(Excess::Memory(megabytes))
        } else {
            (digits > MAX_DIGITS).then_some(Excess::Length(digits))
        }
    }
}

enum Excess {
    Time(f64),
    Memory(f64),
    Length(f64),
}

fn duration(seconds: f64) -> String {
    let units = [
        (1.0, 120.0, "seconds"),
        (60.0, 120.0, "minutes"),
        (3600.0, 48.0, "hours"),
        (86400.0, 730.0, "days"),
    ];
    match units.into_iter().find(|(unit, most, _)| seconds / unit <= *most) {
        Some((unit, _, name)) => format!("about {} {name}", (seconds / unit).ceil()),
        None => "years".to_owned(),
    }
}

/// The largest size below `refused` that fits, by bisection.
pub(crate) fn largest(mut refused: u32, fits: impl Fn(u32) -> bool) -> Option<u32> {
    let mut best = 0;
    while refused - best > 1 {
        let middle = best + (refused - best) / 2;
        if fits(middle) { best = middle } else { refused = middle }
    }
    (best > 0).then_some(best)
}

/// The machine words in a number of this many bits.
pub(crate) fn words(bits: f64) -> f64 {
    (bits / 64.0).ceil().max(1.0)
}

/// The steps to multiply two numbers and add the product to a third.
pub(crate) fn product_steps(bits: f64, other_bits: f64) -> f64 {
    let (short, long) = (words(bits.min(other_bits)), words(bits.max(other_bits)));
    // Past 32 words, multiplication is less than quadratic.
    let passes = short.min(32.0 * (short / 32.0).powf(0.6));
    60.0 + long * (1.0 + passes)
}

/// The steps to bring a fraction to its lowest terms and print it.
pub(crate) fn fraction_steps(bits: f64) -> f64 {
    500.0 + 3.0 * words(bits).powi(2)
}

/// The number of ways to choose `size` things of `kinds` kinds, with repeats and without order.
pub(crate) fn multisets(kinds: f64, size: f64) -> f64 {
    let (few, many) = (size.min(kinds - 1.0), size.max(kinds - 1.0));
    // After 200 factors the product is far beyond any limit.
    (1..=few.min(200.0) as u32).map(|i| (many + f64::from(i)) / f64::from(i)).product()
}
