//! J. C. P. Miller's recurrence for the powers of a polynomial, extended to a product of powers.
//!
//! Let F be the product of the Pᵢ^kᵢ, let Q be the product of the Pᵢ, and let S = Q · Σ kᵢ x Pᵢ′ / Pᵢ.
//! Then Q · xF′ = S · F, and comparing the coefficients of xⁿ gives
//!
//! ```text
//! n Q₀ Fₙ = Σ (Sⱼ + j Qⱼ − n Qⱼ) Fₙ₋ⱼ    over j ≥ 1.
//! ```
//!
//! So each coefficient follows from a window of earlier ones, however many dice there are.

use std::collections::{BTreeMap, VecDeque};

use dashu_base::{Abs, DivExact};
use dashu_int::IBig;

use super::{
    Factor, Tail,
    polynomial::{LOOKUP_STEPS, Polynomial, bits},
};
use crate::{
    Error, Watch,
    cost::{Cost, product_steps, words},
};

pub struct Recurrence {
    pub cost: Cost,
    /// The Pᵢ, all different, with their kᵢ, which may be negative.
    powers: Vec<(Polynomial, i64)>,
    last: u128,
    steps_each: f64,
}

impl Recurrence {
    /// Plans to find the coefficients up to `last`, which have up to `length` bits.
    pub fn new<'a>(factors: impl Iterator<Item = &'a Factor>, last: u128, length: f64) -> Self {
        let mut powers: Vec<(Polynomial, i64)> = Vec::new();
        let mut include =
            |base: Polynomial, count: i64| match powers.iter_mut().find(|(known, _)| *known == base) {
                Some((_, earlier)) => *earlier += count,
                None => powers.push((base, count)),
            };
        for Factor { base, count } in factors {
            // A d1000 is (1 − x¹⁰⁰⁰) / (1 − x): four terms in place of a thousand.
            if 2 * base.differences().count() < base.0.len() {
                include(Polynomial(base.differences().collect()), i64::from(*count));
                include(Polynomial::one_minus_x(), -i64::from(*count));
            } else {
                include(base.clone(), i64::from(*count));
            }
        }

        let (mut terms, mut degree, mut base_bits, mut setup) = (1.0_f64, 0, 0.0, 0.0);
        for (base, _) in &powers {
            let size = bits(&base.0.iter().map(|(_, coefficient)| coefficient.abs()).sum());
            setup += 3.0 * terms * base.0.len() as f64 * (LOOKUP_STEPS + product_steps(base_bits, size));
            degree = last.min(degree + base.degree());
            terms = (terms * base.0.len() as f64).min(degree as f64 + 1.0);
            base_bits += size;
        }
        let run = Self::run_cost(last as f64, terms - 1.0, degree as f64, base_bits, length);
        let bytes = run.bytes + 6.0 * terms * (64.0 + 8.0 * words(base_bits));
        let cost = Cost::new(run.steps + setup, bytes);
        Self { cost, powers, last, steps_each: run.steps / (last as f64).max(1.0) }
    }

    /// The cost of so many coefficients, each from `terms` earlier ones within a `window`.
    pub fn run_cost(coefficients: f64, terms: f64, window: f64, base_bits: f64, length: f64) -> Cost {
        // The division is worth about two products.
        let each = (terms + 2.0) * product_steps(length, base_bits + 32.0);
        Cost { steps: coefficients * each, bytes: (window + 4.0) * (48.0 + 9.0 * words(length)) }
    }

    /// Visits each coefficient with its exponent.
    pub fn run(&self, watch: &mut Watch, mut visit: impl FnMut(u128, &IBig)) -> Result<Tail, Error> {
        let (mut q, mut s) = (Polynomial::one(), Polynomial(Vec::new()));
        let mut first = IBig::ONE;
        for (base, count) in &self.powers {
            let [kept, added] =
                [s.times(base, self.last, watch)?, q.times(&base.slope(*count), self.last, watch)?];
            s = Polynomial::sum(kept.0.into_iter().chain(added.0));
            q = q.times(base, self.last, watch)?;
            // Only 1 − x has a negative power, and it starts with 1.
            first *= base.0[0].1.pow(usize::try_from(*count).unwrap_or(0));
        }
        let q0 = q.0[0].1.clone();
        // For each j, the multiplier of Fₙ₋ⱼ at n = 0, and by how much it falls as n rises.
        let mut multipliers = BTreeMap::<usize, (IBig, IBig)>::new();
        for (j, coefficient) in q.0.into_iter().skip(1) {
            multipliers.insert(j as usize, (&coefficient * j, coefficient));
        }
        for (j, coefficient) in s.0 {
            multipliers.entry(j as usize).or_default().0 += coefficient;
        }
        let mut multipliers: Vec<_> = multipliers.into_iter().collect();
        let reach = multipliers.last().map_or(1, |(j, _)| *j);

        visit(0, &first);
        let mut sum = first.clone();
        let mut window = VecDeque::from([first]);
        for n in 1..=self.last {
            let mut next = IBig::ZERO;
            for (j, (multiplier, fall)) in &mut multipliers {
                *multiplier -= &*fall;
                if let Some(earlier) = window.get(*j - 1) {
                    // Adding in this order reuses the product's memory, and copies nothing at first.
                    next = earlier * &*multiplier + next;
                }
            }
            let next = next.div_exact(&q0 * n, &()).expect("the coefficients of F are integers");
            visit(n, &next);
            sum += &next;
            window.truncate(reach - 1);
            window.push_front(next);
            watch.spend(self.steps_each)?;
        }
        Ok(Tail { last: window.pop_front().unwrap_or_default(), sum })
    }
}
