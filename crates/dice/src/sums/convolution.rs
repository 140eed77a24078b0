//! Each side's sums written out one die at a time, and then compared in one pass.
//!
//! The cost depends on how many sums there are, not on how far apart they lie.

use dashu_int::IBig;

use super::{
    Factor, Tail, common_spacing,
    polynomial::{LOOKUP_STEPS, Polynomial, bits},
};
use crate::{
    Error, Watch,
    cost::{Cost, multisets, product_steps, words},
};

/// The number of points at which the growth of a power is sampled for its cost.
const SAMPLES: u32 = 16;

pub struct Convolution {
    pub cost: Cost,
    sides: [Vec<Factor>; 2],
    last: u128,
    steps_each: f64,
}

impl Convolution {
    /// Plans to find the coefficients up to `last`, which have up to `length` bits.
    pub fn new(sides: [Vec<Factor>; 2], last: u128, length: f64) -> Self {
        let [(first, sums), (second, _)] = sides.each_ref().map(|side| side_cost(side, last));
        let steps_each = 2.0 * product_steps(first.bits, second.bits);
        let steps = first.steps + second.steps + sums * steps_each;
        Self {
            cost: Cost { steps, bytes: first.bytes + second.bytes, bits: length },
            sides,
            last,
            steps_each,
        }
    }

    pub fn run(&self, watch: &mut Watch) -> Result<Tail, Error> {
        let first = self.expand(&self.sides[0], watch)?;
        let second = self.expand(&self.sides[1], watch)?;
        let mut partners = second.0.iter().peekable();
        let (mut tail, mut partner_ways) = (Tail::default(), IBig::ZERO);
        for (exponent, ways) in first.0.iter().rev() {
            while let Some((more, partner)) = partners.next_if(|(more, _)| exponent + more <= self.last) {
                partner_ways += partner;
                if exponent + more == self.last {
                    tail.last += ways * partner;
                }
            }
            tail.sum += ways * &partner_ways;
            watch.spend(self.steps_each)?;
        }
        Ok(tail)
    }

    fn expand(&self, side: &[Factor], watch: &mut Watch) -> Result<Polynomial, Error> {
        let mut dice = side.iter().flat_map(|factor| (0..factor.count).map(|_| &factor.base));
        dice.try_fold(Polynomial::one(), |product, die| product.times(die, self.last, watch))
    }
}

/// The cost of writing out one side, and the most sums that it can have.
fn side_cost(side: &[Factor], last: u128) -> (Cost, f64) {
    let spacing =
        side.iter().flat_map(|factor| &factor.base.0[1..]).map(|term| term.0).reduce(common_spacing);
    let spacing = spacing.unwrap_or(1) as f64;
    let (mut cost, mut sums, mut degree) = (Cost::default(), 1.0, 0.0);
    for Factor { base, count } in side {
        let (values, die_bits) = (base.0.len() as f64, bits(&base.total()));
        let sums_after = |dice: f64| {
            let places = (degree + dice * base.degree() as f64).min(last as f64) / spacing + 1.0;
            (sums * multisets(values, dice)).min(places)
        };
        let samples = SAMPLES.min(*count);
        let stride = f64::from(*count) / f64::from(samples);
        for dice in (1..=samples).map(|sample| f64::from(sample) * stride - 1.0) {
            let each = LOOKUP_STEPS + product_steps(cost.bits + dice * die_bits, die_bits);
            cost.steps += stride * sums_after(dice) * values * each;
        }
        sums = sums_after((*count).into());
        degree += f64::from(*count) * base.degree() as f64;
        cost.bits += f64::from(*count) * die_bits;
    }
    // The map of the last product stands beside the list before it and the list made from it.
    cost.bytes = sums * (180.0 + 16.0 * words(cost.bits));
    (cost, sums)
}
