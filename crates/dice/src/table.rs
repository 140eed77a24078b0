//! All there is to know about a set under one set of rules.

use crate::{Beats, Chance, Error, Matrix, Rules, Set, Watch, matrix::admit, mix};

/// The odds, the cycles and the safe mix of a set.
///
/// ```
/// use parlor_dice::{Beats, Rules, Set, Table, Watch};
/// let table = Table::new(Set::classic(), Rules::default(), Beats::More, Watch::none())?;
/// assert_eq!(table.set.chain(&table.cycles[0]), "Red > Blue > Green > Red");
/// assert_eq!(table.safe_mix[1].to_string(), "7/13");
/// assert!(table.to_svg().contains("25/36"));
/// # Ok::<(), parlor_dice::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Table {
    /// The dice, to which the other fields refer by index.
    pub set: Set,
    /// Every pairing.
    pub matrix: Matrix,
    /// Up to [`Table::MAX_CYCLES`] cycles, the shortest first. In each, a die beats the next and the
    /// last beats the first.
    pub cycles: Vec<Vec<usize>>,
    /// Whether there are more cycles than those.
    pub has_more_cycles: bool,
    /// How often to take each die when both players choose at once, so that no choice of the other
    /// wins more often than it loses. This is a Nash equilibrium; there may be others.
    pub safe_mix: Vec<Chance>,
    /// The dice against which none wins more often than it loses. Any mix of these is safe, and if there
    /// are any, [`Table::safe_mix`] takes them equally often.
    pub unbeaten: Vec<usize>,
}

impl Table {
    /// The most cycles that are listed.
    pub const MAX_CYCLES: usize = 1000;

    /// Works out the table.
    ///
    /// # Errors
    /// As [`Duel::new`](crate::Duel::new).
    pub fn new(set: Set, rules: Rules, meaning: Beats, mut watch: Watch) -> Result<Self, Error> {
        let limits = watch.limits();
        let cost = |rules| Matrix::estimate(&set, rules, limits);
        let matrix = admit(rules, &mut watch, cost, |watch| Matrix::new(&set, rules, meaning, watch))?;
        let mut cycles = matrix.cycles(Self::MAX_CYCLES + 1, &mut watch)?;
        let has_more_cycles = cycles.len() > Self::MAX_CYCLES;
        cycles.truncate(Self::MAX_CYCLES);
        let unbeaten = mix::unbeaten(&matrix);
        let safe_mix = mix::safe_mix(&matrix, &unbeaten, &mut watch)?;
        Ok(Self { set, matrix, cycles, has_more_cycles, safe_mix, unbeaten })
    }
}
