//! The game: choosing dice, throwing them and keeping score.

use std::cmp::Ordering;

use crate::{Die, Error, Generator, Set};

/// The dice that a player named, as indices into the set.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Choice {
    /// One die.
    One(usize),
    /// The first player's die and the second's.
    Two(usize, usize),
}

impl Choice {
    /// Reads one or two names or [tags](Set::tags) in any case, apart or run together.
    ///
    /// ```
    /// use parlor_dice::{Choice, Set};
    /// assert_eq!(Choice::parse("bg", &Set::classic()), Ok(Choice::Two(2, 1)));
    /// assert_eq!(Choice::parse("Red, blue", &Set::classic()), Ok(Choice::Two(0, 2)));
    /// ```
    ///
    /// # Errors
    /// If the text has no such reading, or several.
    pub fn parse(text: &str, set: &Set) -> Result<Self, Error> {
        let is_gap = |c: char| c.is_whitespace() || matches!(c, ',' | '\u{feff}');
        let find = |part: &str| set.find(part).or_else(|| set.find(part.trim_matches(is_gap)));
        if let Some(only) = find(text) {
            return Ok(Self::One(only));
        }
        let text = text.trim_matches(is_gap);
        let cuts = text.char_indices().take(2 * Set::MAX_NAME);
        let mut readings: Vec<_> =
            cuts.filter_map(|(cut, _)| Some(Self::Two(find(&text[..cut])?, find(&text[cut..])?))).collect();
        readings.dedup();
        if let [only] = readings[..] {
            return Ok(only);
        }
        let tags = set.tags();
        let gap = if tags.iter().all(|tag| tag.chars().count() == 1) { "" } else { " " };
        Err(Error::Choice { typed: text.to_owned(), choices: tags.join(", "), example: tags[..2].join(gap) })
    }
}

/// One throw by both players, the first player first.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Throw {
    /// The sum that each rolled.
    pub values: [i128; 2],
    /// The throws that each has won so far. A tie scores for nobody.
    pub score: [u64; 2],
}

/// An endless run of throws between two dice.
///
/// ```
/// use parlor_dice::{Game, Generator, Set};
/// let set = Set::classic();
/// let game = Game::new([&set.dice()[2], &set.dice()[1]], 1, Generator::new(1));
/// assert_eq!(game.take(50).last().unwrap().score, [31, 19]);
/// ```
#[derive(Debug, Clone)]
pub struct Game<'a> {
    dice: [&'a Die; 2],
    count: u32,
    generator: Generator,
    score: [u64; 2],
}

impl<'a> Game<'a> {
    /// A game in which each player throws `count` copies of their die and adds them up.
    pub fn new(dice: [&'a Die; 2], count: u32, generator: Generator) -> Self {
        Self { dice, count, generator, score: [0; 2] }
    }
}

impl Iterator for Game<'_> {
    type Item = Throw;

    fn next(&mut self) -> Option<Throw> {
        let values = self.dice.map(|die| self.generator.roll(die, self.count));
        match values[0].cmp(&values[1]) {
            Ordering::Greater => self.score[0] += 1,
            Ordering::Less => self.score[1] += 1,
            Ordering::Equal => {}
        }
        Some(Throw { values, score: self.score })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_whole_name_comes_before_two_short_ones() {
        let miwin = Set::built_in("miwin").unwrap();
        assert_eq!(Choice::parse("iv", &miwin), Ok(Choice::One(1)));
        assert_eq!(Choice::parse("iii v", &miwin), Ok(Choice::Two(0, 2)));
        for wrong in ["", "i", "iii iv v"] {
            assert!(Choice::parse(wrong, &miwin).is_err(), "{wrong}");
        }
    }

    #[test]
    fn a_tie_scores_for_nobody_and_sums_do_not_overflow() {
        let die = Die::new([i64::MAX]).unwrap();
        let throw = Game::new([&die, &die], 2, Generator::new(1)).next();
        assert_eq!(throw, Some(Throw { values: [2 * i128::from(i64::MAX); 2], score: [0, 0] }));
    }
}
