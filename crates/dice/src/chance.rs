//! An exact probability, and how to show it.

use std::fmt;

use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;

use crate::{fraction::two_decimals, wording::grouped};

/// The most digits that [`Chance::short`] shows of a numerator or denominator.
const SHOWN_DIGITS: usize = 24;

/// An exact probability. It is displayed and serialized as a whole reduced fraction: `7/12`, `0/1`.
///
/// ```
/// use parlor_dice::{Duel, Pool, Rules, Set, Watch};
/// let [many, zero] = ["20d{0,1}", "0"].map(|text| Pool::parse(text, &Set::classic()).unwrap());
/// let win = Duel::new([&many, &zero], Rules::default(), Watch::none())?.odds.win;
/// assert_eq!(win.to_string(), "1048575/1048576");
/// assert_eq!(win.percent(), ">99.99%");
/// # Ok::<(), parlor_dice::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Chance(pub(crate) RBig);

impl Chance {
    pub(crate) fn new(ways: impl Into<IBig>, total: UBig) -> Self {
        Self(RBig::from_parts(ways.into(), total))
    }

    pub(crate) fn bits(&self) -> f64 {
        crate::cost::length(self.0.denominator())
    }

    /// Whether it never happens.
    pub fn is_zero(&self) -> bool {
        self.0.is_zero()
    }

    /// The nearest float, which is 0 or 1 only for what is certain.
    pub fn to_f64(&self) -> f64 {
        let nearest = self.0.to_f64().value();
        // Spreadsheets keep 15 digits, and would round anything closer to 1.
        if self.0.is_int() { nearest } else { nearest.clamp(f64::MIN_POSITIVE, 0.999_999_999_999_999) }
    }

    /// A percentage with two decimals. Only what is certain shows as `0%` or `100%`.
    pub fn percent(&self) -> String {
        if self.0.is_int() {
            return format!("{}%", self.0.numerator() * 100);
        }
        match self.times(100).as_str() {
            "0.00" => "<0.01%".to_owned(),
            "100.00" => ">99.99%".to_owned(),
            rounded => format!("{rounded}%"),
        }
    }

    /// How often it is expected in so many trials, exactly and to two decimals: `175/6 (29.17)`.
    pub fn expected(&self, trials: u32) -> String {
        let mean = &self.0 * UBig::from(trials);
        match mean.is_int() {
            true => mean.to_string(),
            false => format!("{} ({})", cut_short(&mean), self.times(trials)),
        }
    }

    fn times(&self, trials: u32) -> String {
        two_decimals(&(&self.0 * UBig::from(trials)))
    }

    /// The fraction, with a long numerator or denominator cut down to its start and its length.
    pub fn short(&self) -> String {
        cut_short(&self.0)
    }

    /// The percentage, after the fraction if that is [simple](Chance::simple): `7/12 (58.33%)`.
    pub fn in_words(&self) -> String {
        self.simple().map_or_else(|| self.percent(), |fraction| format!("{fraction} ({})", self.percent()))
    }

    /// The fraction, if it is small enough to take in at a glance.
    pub fn simple(&self) -> Option<String> {
        (*self.0.denominator() < UBig::from(100_000u32)).then(|| self.to_string())
    }
}

fn cut_short(fraction: &RBig) -> String {
    let cut = |digits: String| match digits.len() {
        ..=SHOWN_DIGITS => digits,
        length => format!("{}…({} digits)", &digits[..8], grouped(length)),
    };
    format!("{}/{}", cut(fraction.numerator().to_string()), cut(fraction.denominator().to_string()))
}

impl fmt::Display for Chance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.0.numerator(), self.0.denominator())
    }
}

impl serde::Serialize for Chance {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_certainty_shows_as_certain() {
        let percent = |ways: u32, total: u32| Chance::new(ways, total.into()).percent();
        assert_eq!([percent(0, 1), percent(1, 1), percent(7, 12)], ["0%", "100%", "58.33%"]);
        assert_eq!([percent(1, 20_001), percent(1, 20_000)], ["<0.01%", "0.01%"]);
        assert_eq!([percent(19_999, 20_000), percent(4095, 4096)], [">99.99%", "99.98%"]);
        let huge = UBig::from(10u8).pow(400);
        assert!(Chance::new(1, huge.clone()).to_f64() > 0.0);
        assert!(Chance::new(&huge - 1u8, huge).to_f64() < 1.0);
    }

    #[test]
    fn long_fractions_are_cut() {
        assert_eq!(Chance::new(7, UBig::from(10u8).pow(1200)).short(), "7/10000000…(1,201 digits)");
    }
}
