//! Sparse polynomials: the coefficient of xⁿ is the number of ways to throw n.

use std::{
    cmp::Reverse,
    collections::{BinaryHeap, binary_heap::PeekMut},
};

use dashu_int::IBig;

use crate::{
    Error, Watch,
    cost::{number_bytes, product_steps},
};

/// The steps to find the next term of a product, apart from the arithmetic.
pub const LOOKUP_STEPS: f64 = 30.0;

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
    ///
    /// Each term of the shorter factor times the longer is a rising run, and a heap merges those (Johnson).
    pub fn times(&self, other: &Self, last: u128, watch: &mut Watch) -> Result<Self, Error> {
        let (short, long) =
            if self.0.len() < other.0.len() { (&self.0, &other.0) } else { (&other.0, &self.0) };
        let head = |run: usize, place: usize| {
            let exponent = short[run].0 + long.get(place)?.0;
            (exponent <= last).then_some(Reverse((exponent, run, place)))
        };
        let mut heads: BinaryHeap<_> = (0..short.len()).filter_map(|run| head(run, 0)).collect();
        let [own_bits, other_bits] = [self, other].map(Self::typical_bits);
        let steps = LOOKUP_STEPS + product_steps(own_bits, other_bits);
        let mut product: Vec<(u128, IBig)> = Vec::new();
        while let Some(mut lowest) = heads.peek_mut() {
            let Reverse((exponent, run, place)) = *lowest;
            let term = &short[run].1 * &long[place].1;
            match product.last_mut() {
                Some((known, coefficient)) if *known == exponent => *coefficient += term,
                _ => product.push((exponent, term)),
            }
            match head(run, place + 1) {
                Some(next) => *lowest = next,
                None => drop(PeekMut::pop(lowest)),
            }
            watch.spend(steps)?;
            if product.len().is_multiple_of(1024) {
                watch.hold((product.len() + long.len()) as f64 * term_bytes(own_bits + other_bits))?;
            }
        }
        product.retain(|(_, coefficient)| !coefficient.is_zero());
        Ok(Self(product))
    }

    pub fn typical_bits(&self) -> f64 {
        self.0.get(self.0.len() / 2).map_or(0.0, |(_, coefficient)| bits(coefficient))
    }
}

pub fn term_bytes(bits: f64) -> f64 {
    24.0 + number_bytes(bits)
}

/// The logarithm to base two of a number that is not zero, and so about its length.
pub fn bits(number: &IBig) -> f64 {
    dashu_int::ops::EstimatedLog2::log2_est(number).into()
}
