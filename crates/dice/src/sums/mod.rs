//! The exact odds that a sum of independent dice is above, at or below zero.
//!
//! Each die is a polynomial, and the sum is their product. Every duel and every match comes down to
//! the coefficients of that product up to the one that means a tie. Two methods find them:
//! a [`recurrence`] for many dice with close faces, and [`convolution`] for faces far apart.

mod convolution;
mod expansion;
mod method;
mod polynomial;
mod recurrence;

use dashu_int::{
    IBig, UBig,
    ops::{Gcd, UnsignedAbs},
};

use crate::{
    Error, Limits, Odds, Pool, Watch,
    cost::{Cost, Estimate, fraction_steps, lopsided_fraction_steps},
};
pub(crate) use expansion::Expansion;
use method::Method;
use polynomial::{Polynomial, bits};
use recurrence::Recurrence;

/// The steps to prepare one value of a die.
const VALUE_STEPS: f64 = 200.0;

/// So many copies of a die whose values, in rising order, come up in so many ways.
struct Addend {
    ways: Vec<(i128, UBig)>,
    count: u32,
}

/// A power of a polynomial that starts at x⁰.
#[derive(Debug)]
struct Factor {
    base: Polynomial,
    count: u32,
}

/// What a method finds: the last coefficient, and the sum of all up to and including it.
#[derive(Default)]
struct Tail {
    last: IBig,
    sum: IBig,
}

/// How the odds of a sum will be found, and at what cost.
pub(crate) struct Plan {
    pub estimate: Estimate,
    /// The length of the denominators of the odds, before they are reduced.
    pub bits: f64,
    outcome: Outcome,
}

enum Outcome {
    Certain(Odds),
    Open {
        method: Method,
        /// For each die, its number of ways and its count.
        totals: Vec<(UBig, u32)>,
        /// Whether the sum can be zero at all.
        can_tie: bool,
        /// Whether the dice were negated, so that zero is nearer the low end.
        is_mirrored: bool,
        reducing_steps: f64,
    },
}

impl Plan {
    /// One throw of a pool against another.
    pub fn throw(pools: [&Pool; 2], limits: Limits) -> Self {
        let mut sides = pools.map(Addend::all_of);
        sides[1].iter_mut().for_each(Addend::negate);
        Self::new(sides, limits)
    }

    /// A match, as the sum of dice that show 1 for a win, 0 for a tie and −1 for a loss.
    pub fn series(throw: &Odds, throws: u32, limits: Limits) -> Self {
        let [lose, tie, win] = [&throw.lose.0, &throw.tie.0, &throw.win.0];
        let total = lose.denominator() / lose.denominator().gcd(win.denominator()) * win.denominator();
        let ways = (-1..).zip([lose, tie, win]).filter(|(_, chance)| !chance.is_zero());
        let ways =
            ways.map(|(v, chance)| (v, chance.numerator().unsigned_abs() * (&total / chance.denominator())));
        Self::new([vec![Addend { ways: ways.collect(), count: throws }], Vec::new()], limits)
    }

    /// The most that [`Plan::series`] can cost, when only the length of the odds of a throw is known.
    pub fn series_cost(throw_bits: f64, throws: u32) -> Cost {
        if throw_bits == 0.0 || throws == 1 {
            return Cost::default();
        }
        let bits = throw_bits * f64::from(throws);
        let cost = Recurrence::run_cost(throws.into(), 2.0, 2.0, throw_bits, bits);
        Cost { steps: cost.steps + 3.0 * fraction_steps(bits), ..cost }
    }

    fn new(mut sides: [Vec<Addend>; 2], limits: Limits) -> Self {
        let addends = || sides.iter().flatten();
        let preparation = VALUE_STEPS * addends().map(|addend| addend.ways.len() as f64 + 2.0).sum::<f64>();
        let steps = |steps| Estimate::sure(Cost::new(steps, 0.0));
        let [lowest, highest] = Addend::range(addends());
        if lowest.signum() == highest.signum() {
            let [win, tie, lose] = [1, 0, -1].map(|sign| UBig::from(lowest.signum() == sign));
            let outcome = Outcome::Certain(Odds::from_ways(win, tie, lose));
            return Self { estimate: steps(preparation), bits: 0.0, outcome };
        }
        let spacing = spacing(addends());
        let is_mirrored = highest < -lowest;
        if is_mirrored {
            sides.iter_mut().flatten().for_each(Addend::negate);
        }
        let distance = highest.unsigned_abs().min(lowest.unsigned_abs());
        let last = distance / spacing;

        let mut sides =
            sides.map(|side| side.into_iter().filter_map(|a| a.into_factor(spacing)).collect::<Vec<_>>());
        let factors = || sides.iter().flatten();
        let totals = factors().map(|f| (f.base.total().unsigned_abs(), f.count)).collect();
        let length = factors().map(Factor::bits).sum();
        // No coefficient is 2³² times the one before it.
        let tail_bits =
            factors().map(|f| bits(&f.base.0[0].1) * f64::from(f.count)).sum::<f64>() + 32.0 * last as f64;
        let reducing_steps = 3.0 * lopsided_fraction_steps(length, tail_bits);
        // Faces that alone pass a tie count in the totals, and in no coefficient of the tail.
        sides.iter_mut().flatten().for_each(|factor| factor.base.0.retain(|(exponent, _)| *exponent <= last));
        let coefficient_bits = sides.iter().flatten().map(Factor::bits).sum();
        let (estimate, method) = Method::choose(sides, last, coefficient_bits, 0.0, limits);
        let can_tie = distance.is_multiple_of(spacing);
        let outcome = Outcome::Open { method, totals, can_tie, is_mirrored, reducing_steps };
        Self { estimate: estimate.then(steps(preparation + reducing_steps)), bits: length, outcome }
    }

    pub fn run(self, watch: &mut Watch) -> Result<Odds, Error> {
        match self.outcome {
            Outcome::Certain(odds) => watch.spend(self.estimate.most.steps).map(|()| odds),
            Outcome::Open { method, totals, can_tie, is_mirrored, reducing_steps } => {
                let tail = method.tail(watch)?;
                watch.spend(reducing_steps)?;
                let total: UBig = totals.iter().map(|(total, count)| total.pow(*count as usize)).product();
                let tie = if can_tie { tail.last.unsigned_abs() } else { UBig::ZERO };
                let not_won = tail.sum.unsigned_abs();
                let odds = Odds::from_ways(total - &not_won, tie.clone(), not_won - tie);
                Ok(if is_mirrored { odds.reversed() } else { odds })
            }
        }
    }
}

/// The greatest common divisor, quick for a million faces in a row.
pub(crate) fn common_spacing(so_far: u128, gap: u128) -> u128 {
    if so_far == 1 { 1 } else { so_far.gcd(gap) }
}

/// The largest step by which all the sums differ.
fn spacing<'a>(addends: impl Iterator<Item = &'a Addend>) -> u128 {
    let gaps = addends.flat_map(|addend| addend.ways.windows(2).map(|pair| pair[1].0.abs_diff(pair[0].0)));
    gaps.reduce(common_spacing).unwrap_or(1)
}

impl Factor {
    /// The length of its number of ways.
    fn bits(&self) -> f64 {
        bits(&self.base.total()) * f64::from(self.count)
    }
}

impl Addend {
    fn all_of(pool: &Pool) -> Vec<Self> {
        let ways =
            |tally: &[(i64, usize)]| tally.iter().map(|&(v, faces)| (v.into(), faces.into())).collect();
        pool.terms.iter().map(|term| Self { ways: ways(term.die.tally()), count: term.count }).collect()
    }

    /// The lowest sum and the highest.
    fn range<'a>(addends: impl Iterator<Item = &'a Self>) -> [i128; 2] {
        addends.fold([0, 0], |[lowest, highest], Self { ways, count }| {
            [lowest + ways[0].0 * i128::from(*count), highest + ways[ways.len() - 1].0 * i128::from(*count)]
        })
    }

    fn negate(&mut self) {
        self.ways.reverse();
        self.ways.iter_mut().for_each(|(value, _)| *value = -*value);
    }

    /// The smallest polynomial with the same chances, unless the die is a constant.
    fn into_factor(self, spacing: u128) -> Option<Factor> {
        let [(lowest, first), _, ..] = &self.ways[..] else { return None };
        let (lowest, mut common) = (*lowest, first.clone());
        for (_, ways) in &self.ways {
            if !common.is_one() {
                common = common.gcd(ways);
            }
        }
        let reduced = |ways: UBig| if common.is_one() { ways } else { ways / &common };
        let term = |(value, ways): (i128, UBig)| (value.abs_diff(lowest) / spacing, reduced(ways).into());
        Some(Factor { base: Polynomial(self.ways.into_iter().map(term).collect()), count: self.count })
    }
}

#[cfg(test)]
mod tests {
    use proptest::{collection::vec, prelude::*, test_runner::RngSeed};

    use super::*;

    fn factor() -> impl Strategy<Value = Factor> {
        let rough = vec((1..9u128, 1..5u8), 1..4);
        let even = (5..12u128).prop_map(|sides| (1..sides).map(|exponent| (exponent, 1)).collect());
        (prop_oneof![rough, even], 1..7u32).prop_map(|(terms, count)| {
            let terms = terms.into_iter().chain([(0, 1)]).map(|(exponent, ways)| (exponent, ways.into()));
            Factor { base: Polynomial::sum(terms), count }
        })
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn both_methods_find_the_same_tail(first in vec(factor(), 0..3), second in vec(factor(), 1..3), last in 0..60u128) {
            let by_recurrence = Recurrence::new(first.iter().chain(&second), last, 1.0).run(&mut Watch::none(), |_, _| {})?;
            let by_convolution = convolution::Convolution::new([first, second], last).run(&mut Watch::none())?;
            prop_assert_eq!((by_recurrence.sum, by_recurrence.last), (by_convolution.sum, by_convolution.last));
        }
    }
}
