//! An exact number that need not be a probability.

use std::fmt;

use dashu_int::ops::UnsignedAbs;
use dashu_ratio::RBig;

/// A rational number. It is displayed and serialized as a whole reduced fraction: `7/2`, `-3/1`.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fraction(pub(crate) RBig);

impl Fraction {
    /// The nearest float.
    pub fn to_f64(&self) -> f64 {
        self.0.to_f64().value()
    }

    /// A whole number as it is, and any other also to two decimals: `7`, `35/12 (2.92)`.
    pub fn in_words(&self) -> String {
        if self.0.is_int() { self.0.to_string() } else { format!("{self} ({})", two_decimals(&self.0)) }
    }
}

pub(crate) fn two_decimals(number: &RBig) -> String {
    let hundredths = (number * RBig::from(100u8)).round().unsigned_abs();
    let sign = if *number < RBig::ZERO { "-" } else { "" };
    format!("{sign}{}.{:02}", &hundredths / 100u8, &hundredths % 100u8)
}

impl fmt::Display for Fraction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.0.numerator(), self.0.denominator())
    }
}

impl serde::Serialize for Fraction {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
