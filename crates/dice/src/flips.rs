//! How a set changes as the players throw more dice each.

use std::ops::RangeInclusive;

use crate::{Beats, Error, Matrix, Rules, Set, Watch, cost::Cost, error::check_range, matrix::admit};

/// The odds of a set for each number of dice in a range.
///
/// ```
/// use parlor_dice::{Beats, Flips, Rules, Set, Watch};
/// let flips = Flips::new(Set::classic(), 1..=4, Rules::default(), Beats::More, Watch::none())?;
/// let (red, green) = (0, 1);
/// assert_eq!(flips.counts([red, green]), [2, 4]);
/// assert_eq!(flips.cycles[2], None);
/// # Ok::<(), parlor_dice::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Flips {
    /// The dice, to which the other fields refer by index.
    pub set: Set,
    /// A matrix for each number of dice, of which there is at least one.
    pub matrices: Vec<Matrix>,
    /// For each matrix, a shortest cycle if it has any.
    pub cycles: Vec<Option<Vec<usize>>>,
}

impl Flips {
    /// The most numbers of dice in a range.
    pub const MAX_COUNTS: u32 = 10_000;

    /// Works out the odds with each of `counts` in place of [`Rules::dice`].
    ///
    /// # Errors
    /// If the range is empty or too long, and as [`Duel::new`](crate::Duel::new).
    pub fn new(
        set: Set,
        counts: RangeInclusive<u32>,
        rules: Rules,
        meaning: Beats,
        mut watch: Watch,
    ) -> Result<Self, Error> {
        let (first, last) = (*counts.start(), *counts.end());
        admit(Rules { dice: first, ..rules }, &mut watch, |rules| Matrix::cost(&set, rules).0)?;
        Rules { dice: last, ..rules }.check()?;
        check_range("the end of the range", last, first..=first + Self::MAX_COUNTS - 1)?;
        let (mut cost, mut kept) = (Cost::default(), 0.0);
        for dice in counts.clone() {
            let (more, more_kept) = Matrix::cost(&set, Rules { dice, ..rules });
            (cost, kept) = (cost.then(more), kept + more_kept);
            let so_far = Cost { bytes: cost.bytes + kept, ..cost };
            if !so_far.fits() && dice > first {
                // The counts that are left cost at least as much as this one.
                let left = f64::from(last - dice);
                let steps = so_far.steps + left * more.steps;
                let whole = Cost { steps, bytes: so_far.bytes + left * more_kept, ..so_far };
                whole.check(|| format!("the most that would do is {first}..{}", dice - 1))?;
            }
        }
        watch.expect(cost.steps);
        let (mut matrices, mut cycles) = (Vec::new(), Vec::new());
        for dice in counts {
            let matrix = Matrix::new(&set, Rules { dice, ..rules }, meaning, &mut watch)?;
            cycles.push(matrix.cycles(1, &mut watch)?.pop());
            matrices.push(matrix);
        }
        Ok(Self { set, matrices, cycles })
    }

    /// Whether the pair's winner in this matrix, or its lack of one, differs from that in the one before.
    pub fn is_flip(&self, index: usize, pair: [usize; 2]) -> bool {
        index > 0 && self.matrices[index].ranked(pair) != self.matrices[index - 1].ranked(pair)
    }

    /// The numbers of dice at which a pair [flips](Flips::is_flip).
    pub fn counts(&self, pair: [usize; 2]) -> Vec<u32> {
        let flipped = self.matrices.iter().enumerate().filter(|&(index, _)| self.is_flip(index, pair));
        flipped.map(|(_, matrix)| matrix.rules().dice).collect()
    }
}
