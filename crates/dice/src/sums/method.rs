//! The choice between the two ways to multiply dice.

use super::{Factor, Tail, convolution::Convolution, polynomial::Polynomial, recurrence::Recurrence};
use crate::{
    Error, Limits, Watch,
    cost::{Cost, Estimate},
};

pub enum Method {
    Recurrence(Recurrence),
    Convolution(Convolution),
}

impl Method {
    /// The cheaper way to find the coefficients up to `last`, which have up to `length` bits.
    /// The recurrence keeps only a window of them, unless the caller needs `kept` bytes more.
    pub fn choose(
        sides: [Vec<Factor>; 2],
        last: u128,
        length: f64,
        kept: f64,
        limits: Limits,
    ) -> (Estimate, Self) {
        let recurrence = Recurrence::new(sides.iter().flatten(), last, length);
        let convolution = Convolution::new(sides, last);
        let sure = Cost { bytes: recurrence.cost.bytes + kept, ..recurrence.cost };
        let Estimate { least, most } = convolution.estimate;
        if !limits.prefer(sure, most) {
            (convolution.estimate, Self::Convolution(convolution))
        } else if !limits.allow(sure) && limits.allow(least) {
            // Many sums may coincide, which only trying shows.
            (Estimate { least, most: sure }, Self::Convolution(convolution))
        } else {
            (Estimate::sure(sure), Self::Recurrence(recurrence))
        }
    }

    pub fn tail(&self, watch: &mut Watch) -> Result<Tail, Error> {
        match self {
            Self::Recurrence(recurrence) => recurrence.run(watch, |_, _| {}),
            Self::Convolution(convolution) => convolution.run(watch),
        }
    }

    /// The whole product, when all the dice are on the first side.
    pub fn product(&self, watch: &mut Watch) -> Result<Polynomial, Error> {
        let mut terms = Vec::new();
        match self {
            Self::Convolution(convolution) => return convolution.expand(0, watch),
            Self::Recurrence(recurrence) => recurrence.run(watch, |exponent, coefficient| {
                terms.extend((!coefficient.is_zero()).then(|| (exponent, coefficient.clone())));
            })?,
        };
        Ok(Polynomial(terms))
    }
}
