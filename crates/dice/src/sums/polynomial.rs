//! Sparse polynomials: the coefficient of xⁿ is the number of ways to throw n.

use std::collections::BTreeMap;

use dashu_int::IBig;

use crate::{Error, Watch, cost::product_steps};

/// The steps to find a term in a map, apart from the arithmetic.
pub const LOOKUP_STEPS: f64 = 60.0;

/// Exponents in rising order, each with a coefficient that is not zero.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Polynomial(pub Vec<(u128, IBig)>);

impl Polynomial {
    pub fn one() -> Self {
        Self(vec![(0, IBig::ONE)])
    }

    pub fn one_minus_x() -> Self {
        Self(vec![(0, IBig::ONE), (1, IBig::NEG_ONE)])
    }

    /// The sum of terms in any order. It is quickest when they come in a few rising runs.
    pub fn sum(terms: impl IntoIterator<Item = (u128, IBig)>) -> Self {
        let mut terms: Vec<_> = terms.into_iter().collect();
        terms.sort_by_key(|(exponent, _)| *exponent);
        terms.dedup_by(|later, earlier| {
            let is_alike = later.0 == earlier.0;
            if is_alike {
                earlier.1 += &later.1;
            }
            is_alike
        });
        terms.retain(|(_, coefficient)| !coefficient.is_zero());
        Self(terms)
    }

    pub fn degree(&self) -> u128 {
        self.0.last().map_or(0, |(exponent, _)| *exponent)
    }

    /// The value at x = 1.
    pub fn total(&self) -> IBig {
        self.0.iter().map(|(_, coefficient)| coefficient).sum()
    }

    /// The terms of the product with 1 − x, in which a run of equal coefficients leaves only its ends.
    pub fn differences(&self) -> impl Iterator<Item = (u128, IBig)> {
        self.0.chunk_by(|low, high| low.0 + 1 == high.0).flat_map(|run| {
            let (first, (last, top)) = (run[0].clone(), &run[run.len() - 1]);
            let steps = run.windows(2).filter(|pair| pair[0].1 != pair[1].1);
            let steps = steps.map(|pair| (pair[1].0, &pair[1].1 - &pair[0].1));
            [first].into_iter().chain(steps).chain([(last + 1, -top)])
        })
    }

    /// The derivative, times `scale` · x.
    pub fn slope(&self, scale: i64) -> Self {
        Self::sum(self.0.iter().map(|(exponent, coefficient)| (*exponent, coefficient * *exponent * scale)))
    }

    /// The product, without the terms above x to the `last`.
    pub fn times(&self, other: &Self, last: u128, watch: &mut Watch) -> Result<Self, Error> {
        let mut product = BTreeMap::<u128, IBig>::new();
        for (exponent, coefficient) in &self.0 {
            let steps = LOOKUP_STEPS + product_steps(bits(coefficient), 1.0);
            for (more, factor) in other.0.iter().take_while(|(more, _)| exponent + more <= last) {
                *product.entry(exponent + more).or_default() += coefficient * factor;
                watch.spend(steps)?;
            }
        }
        Ok(Self(product.into_iter().filter(|(_, coefficient)| !coefficient.is_zero()).collect()))
    }
}

/// The logarithm to base two of a number that is not zero, and so about its length.
pub fn bits(number: &IBig) -> f64 {
    dashu_int::ops::EstimatedLog2::log2_est(number).into()
}
