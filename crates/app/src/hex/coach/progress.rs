//! What a player has practised, and which puzzle comes next. Missed puzzles return by Leitner's system.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Attempt;

const DAY: u64 = 24 * 60 * 60;
/// The seconds until a missed puzzle returns: after the miss, and after each clean solution since.
const INTERVALS: [u64; 3] = [5 * 60, DAY, 7 * DAY];

/// A card for each puzzle that was tried, under the puzzle's link. Times are seconds since 1970.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
pub struct Progress(BTreeMap<String, Card>);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
struct Card {
    first_tried: u64,
    last_tried: u64,
    /// Which of the intervals is running. Past the last, the puzzle is learned.
    stage: usize,
}

/// How a player stands with one puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Standing {
    /// Never tried.
    New,
    /// The last try had a wrong move or a hint.
    Missed,
    /// The last try had neither.
    Solved,
}

impl Card {
    fn due(self) -> Option<u64> {
        INTERVALS.get(self.stage).map(|interval| self.last_tried.saturating_add(*interval))
    }
}

impl Progress {
    /// Takes in an attempt's latest turn, and says whether that changed anything. Its first miss counts at
    /// once, so that leaving does not hide it.
    pub fn note(&mut self, link: &str, attempt: &Attempt, was_missed: bool, now: u64) -> bool {
        let is_news = !was_missed && (attempt.is_missed || attempt.is_done());
        if is_news {
            self.record(link, attempt.is_missed, now);
        }
        is_news
    }

    /// Records a miss, or a solution without one.
    pub fn record(&mut self, link: &str, is_missed: bool, now: u64) {
        let earlier = self.0.get(link);
        let stage = match earlier {
            _ if is_missed => 0,
            None => INTERVALS.len(),
            // Solving it early mends the miss, but does not show that it has been learned.
            Some(card) if !self.is_due(link, now) => card.stage.max(1),
            Some(card) => card.stage + 1,
        };
        let first_tried = earlier.map_or(now, |card| card.first_tried);
        self.0.insert(link.to_owned(), Card { first_tried, last_tried: now, stage });
    }

    /// Takes in the cards of another copy, where they are the later ones.
    pub fn merge(&mut self, other: Self) {
        for (link, card) in other.0 {
            let own = self.0.entry(link).or_insert(card);
            if own.last_tried < card.last_tried {
                *own = card;
            }
        }
    }

    /// How the last try at a puzzle went.
    pub fn standing(&self, link: &str) -> Standing {
        match self.0.get(link) {
            None => Standing::New,
            Some(Card { stage: 0, .. }) => Standing::Missed,
            Some(_) => Standing::Solved,
        }
    }

    /// Whether a missed puzzle's time to return has come.
    pub fn is_due(&self, link: &str, now: u64) -> bool {
        self.0.get(link).and_then(|card| card.due()).is_some_and(|due| due <= now)
    }

    /// The puzzles that have been tried.
    pub fn links(&self) -> impl Iterator<Item = &String> {
        self.0.keys()
    }

    /// Which of `links` to practise after `current`: one that is due, or else the next new one. New ones
    /// go on from the latest that was tried, so a player can skip ahead for good.
    pub fn next(&self, links: &[String], current: Option<usize>, now: u64) -> Option<usize> {
        let first_try = |index: usize| self.0.get(&links[index]).map(|card| card.first_tried);
        let latest = (0..links.len())
            .filter(|&index| first_try(index).is_some())
            .max_by_key(|&index| first_try(index));
        let is_new = |index: &usize| first_try(*index).is_none();
        // A puzzle that has come back is a detour, which does not move the player's place.
        let start = current.filter(is_new).or(latest).unwrap_or(0);
        let mut others = (start..links.len()).chain(0..start).filter(|&index| Some(index) != current);
        others.clone().find(|&index| self.is_due(&links[index], now)).or_else(|| others.find(is_new))
    }
}
