//! What work will cost, as far as that is known before it starts.
//!
//! Time is counted in steps, each about a nanosecond on one desktop core.

use dashu_int::{UBig, ops::BitTest};

#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Cost {
    pub steps: f64,
    pub bytes: f64,
}

impl Cost {
    pub fn new(steps: f64, bytes: f64) -> Self {
        Self { steps, bytes }
    }
}

/// What work costs at the least, by which it is refused, and at the most, by which smaller work is advised.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Estimate {
    pub least: Cost,
    pub most: Cost,
}

impl Estimate {
    pub fn sure(cost: Cost) -> Self {
        Self { least: cost, most: cost }
    }

    pub fn at_most(most: Cost) -> Self {
        Self { least: Cost::default(), most }
    }

    /// This work followed by `next`, which reuses its memory.
    pub fn then(self, next: Self) -> Self {
        self.join(next, f64::max)
    }

    /// This work and `other`, which each keep their memory.
    pub fn beside(self, other: Self) -> Self {
        self.join(other, |bytes, more| bytes + more)
    }

    /// So many times the steps and the memory.
    pub fn times(self, count: f64) -> Self {
        let [least, most] =
            [self.least, self.most].map(|cost| Cost::new(cost.steps * count, cost.bytes * count));
        Self { least, most }
    }

    fn join(self, other: Self, bytes: fn(f64, f64) -> f64) -> Self {
        let join = |a: Cost, b: Cost| Cost::new(a.steps + b.steps, bytes(a.bytes, b.bytes));
        Self { least: join(self.least, other.least), most: join(self.most, other.most) }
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

/// The bits in a number.
pub(crate) fn length(number: &UBig) -> f64 {
    number.bit_len() as f64
}

/// The memory of a number of this many bits. Up to two words need no room of their own.
pub(crate) fn number_bytes(bits: f64) -> f64 {
    if bits <= 128.0 { 24.0 } else { 56.0 + 9.0 * words(bits) }
}

/// The steps to bring a fraction to its lowest terms and print it.
pub(crate) fn fraction_steps(bits: f64) -> f64 {
    lopsided_fraction_steps(bits, bits)
}

/// As [`fraction_steps`], when the numerator, or its distance from the denominator, has only `short` bits.
pub(crate) fn lopsided_fraction_steps(bits: f64, short: f64) -> f64 {
    500.0 + 3.0 * words(bits) * words(short.min(bits)) + product_steps(bits, bits)
}

/// The number of ways to choose `size` things of `kinds` kinds, with repeats and without order.
pub(crate) fn multisets(kinds: f64, size: f64) -> f64 {
    let (few, many) = (size.min(kinds - 1.0), size.max(kinds - 1.0));
    // After 200 factors the product is far beyond any limit.
    (1..=few.min(200.0) as u32).map(|i| (many + f64::from(i)) / f64::from(i)).product()
}
