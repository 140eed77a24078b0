//! Each side's sums written out one die at a time, and then compared in one pass.
//!
//! The cost depends on how many sums there are, not on how far apart they lie.

use dashu_int::IBig;

use super::{
    Factor, Tail, common_spacing,
    polynomial::{LOOKUP_STEPS, Polynomial, bits, term_bytes},
};
use crate::{
    Error, Watch,
    cost::{Cost, Estimate, multisets, product_steps},
};

/// The number of points at which the growth of a power is sampled for its cost.
const SAMPLES: u32 = 16;

pub struct Convolution {
    pub estimate: Estimate,
    sides: [Vec<Factor>; 2],
    last: u128,
    steps_each: f64,
}

impl Convolution {
    /// Plans to find the coefficients up to `last`.
    pub fn new(sides: [Vec<Factor>; 2], last: u128) -> Self {
        let [first_bits, second_bits] = sides.each_ref().map(|side| side.iter().map(Factor::bits).sum());
        let steps_each = 2.0 * product_steps(first_bits, second_bits);
        let [least, most] = [Sums::Fewest, Sums::Most].map(|bound| {
            let [(first, sums), (second, _)] = sides.each_ref().map(|side| side_cost(side, last, bound));
            Cost::new(first.steps + second.steps + sums * steps_each, first.bytes + second.bytes)
        });
        Self { estimate: Estimate { least, most }, sides, last, steps_each }
    }

    pub fn run(&self, watch: &mut Watch) -> Result<Tail, Error> {
        let first = self.expand(0, watch)?;
        let second = self.expand(1, watch)?;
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

    pub fn expand(&self, side: usize, watch: &mut Watch) -> Result<Polynomial, Error> {
        let mut product = Polynomial::one();
        for Factor { base, count } in &self.sides[side] {
            let values = base.0.partition_point(|(exponent, _)| *exponent <= self.last) as f64;
            for left in (1..=*count).rev() {
                // A product never loses a term, so each die that is left costs as much as this one.
                let each = LOOKUP_STEPS + product_steps(product.typical_bits(), 1.0);
                watch.foresee(Cost::new(
                    f64::from(left) * product.0.len() as f64 * (values / 2.0).max(1.0) * each,
                    0.0,
                ))?;
                product = product.times(base, self.last, watch)?;
            }
        }
        Ok(product)
    }
}

/// How many sums there are depends on how many coincide, so it is known only within bounds.
#[derive(Clone, Copy)]
enum Sums {
    Fewest,
    Most,
}

/// The cost of writing out one side, and the number of its sums.
fn side_cost(side: &[Factor], last: u128, bound: Sums) -> (Cost, f64) {
    let spacing =
        side.iter().flat_map(|factor| &factor.base.0[1..]).map(|term| term.0).reduce(common_spacing);
    let spacing = spacing.unwrap_or(1) as f64;
    let (mut steps, mut length, mut sums, mut degree) = (0.0, 0.0, 1.0_f64, 0.0);
    for Factor { base, count } in side {
        let values = base.0.partition_point(|(exponent, _)| *exponent <= last) as f64;
        let (die_degree, die_bits) = (base.0[values as usize - 1].0 as f64, bits(&base.total()));
        let sums_after = |dice: f64| match bound {
            // Turning the dice up one at a time passes through so many sums.
            Sums::Fewest => sums.max(dice.min(last as f64 / die_degree.max(1.0)) * (values - 1.0)),
            Sums::Most => (sums * multisets(values, dice))
                .min((degree + dice * die_degree).min(last as f64) / spacing + 1.0),
        };
        let samples = SAMPLES.min(*count);
        let stride = f64::from(*count) / f64::from(samples);
        for dice in (1..=samples).map(|sample| f64::from(sample) * stride - 1.0) {
            let each = LOOKUP_STEPS + product_steps(length + dice * die_bits, die_bits);
            steps += stride * sums_after(dice) * values * each;
        }
        sums = sums_after((*count).into());
        degree += f64::from(*count) * die_degree;
        length += f64::from(*count) * die_bits;
    }
    // The last product stands beside the one before it.
    (Cost::new(steps, 2.0 * sums * term_bytes(length)), sums)
}
