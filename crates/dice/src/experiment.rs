//! A game as data, for a class to plot.

use crate::{Choice, Game, Generator, Odds, Set, Throw};

/// The throws of a seeded game, or the rolls of one die. They are those of the [`Game`] with that seed.
///
/// ```
/// use parlor_dice::{Choice, Experiment, Set};
/// let csv = Experiment::new(Set::classic(), Choice::Two(2, 1), 1, 50, 1).to_csv();
/// assert!(csv.lines().last().unwrap().ends_with(",31,19,0.62,"));
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Experiment {
    pub(crate) set: Set,
    pub(crate) choice: Choice,
    pub(crate) dice: u32,
    pub(crate) length: usize,
    pub(crate) seed: u32,
    pub(crate) odds: Option<Odds>,
}

impl Experiment {
    /// So many `throws` of so many `dice` each.
    pub fn new(set: Set, choice: Choice, dice: u32, throws: u32, seed: u32) -> Self {
        Self { set, choice, dice, length: throws as usize, seed, odds: None }
    }

    /// The experiment with the first player's exact odds in a throw, to set beside the results.
    pub fn with_odds(self, odds: Option<Odds>) -> Self {
        Self { odds, ..self }
    }

    pub(crate) fn rolls(&self, die: usize) -> impl Iterator<Item = i128> {
        let mut generator = Generator::new(self.seed);
        (0..self.length).map(move |_| generator.roll(&self.set.dice()[die], self.dice))
    }

    pub(crate) fn throws(&self, players: [usize; 2]) -> impl Iterator<Item = Throw> {
        Game::new(players.map(|die| &self.set.dice()[die]), self.dice, Generator::new(self.seed))
            .take(self.length)
    }
}

impl Throw {
    /// `first`, `second` or `tie`.
    pub(crate) fn winner(&self) -> &'static str {
        match self.values[0].cmp(&self.values[1]) {
            std::cmp::Ordering::Greater => "first",
            std::cmp::Ordering::Less => "second",
            std::cmp::Ordering::Equal => "tie",
        }
    }
}
