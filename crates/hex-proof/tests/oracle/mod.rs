//! Whether a step's claim is true, by a plain search that shares no code with the checker.

use std::collections::{BTreeSet, HashMap};

use parlor_hex::{Cell, Color, Size};

/// The points of a word like `a1b2S`.
pub fn points(word: &str) -> Vec<&str> {
    let names = word.as_bytes().chunk_by(|_, next| next.is_ascii_digit());
    names.map(|name| str::from_utf8(name).unwrap()).filter(|&name| name != "-").collect()
}

/// A claim's game as the manual defines it, played out in full.
pub struct Claim {
    neighbors: Vec<u64>,
    ends: [u64; 2],
    known: HashMap<(u64, u64, bool), bool>,
}

impl Claim {
    pub fn is_true(size: Size, owner: Color, words: &[String]) -> bool {
        let [stones, carrier] = [&words[4], &words[5]].map(|word| points(word));
        let all: Vec<&str> =
            BTreeSet::from_iter(stones.iter().chain(&carrier).copied()).into_iter().collect();
        let bits =
            |names: &[&str]| (0..all.len()).filter(|&at| names.contains(&all[at])).map(|at| 1 << at).sum();
        let leads_to = |a: &str, b: &str| match (a.parse::<Cell>(), b.parse::<Cell>()) {
            (Ok(a), Ok(b)) => size.neighbors(a).any(|cell| cell == b),
            (Ok(cell), _) => size.on_edges(cell, owner)[usize::from(b == "T")],
            _ => false,
        };
        let around =
            |a| bits(&Vec::from_iter(all.iter().copied().filter(|b| leads_to(a, b) || leads_to(b, a))));
        let (neighbors, ends) =
            (all.iter().map(|a| around(a)).collect(), [2, 3].map(|at| bits(&[&words[at]])));
        Self { neighbors, ends, known: HashMap::new() }.wins(
            bits(&stones),
            bits(&carrier),
            words[1] == "first",
        )
    }

    fn joins(&self, own: u64) -> bool {
        let grow = |reached: u64| {
            let members = self.neighbors.iter().enumerate().filter(|(at, _)| reached >> at & 1 == 1);
            Some(members.fold(reached, |all, (_, next)| all | next & own)).filter(|&grown| grown != reached)
        };
        std::iter::successors(Some(self.ends[0]), |&reached| grow(reached)).any(|set| set & self.ends[1] != 0)
    }

    fn wins(&mut self, own: u64, empty: u64, is_first: bool) -> bool {
        if let Some(&known) = self.known.get(&(own, empty, is_first)) {
            return known;
        }
        let mut moves = (0..64).map(|at| 1 << at).filter(|bit| empty & bit != 0);
        let wins = match is_first {
            _ if self.joins(own) || !self.joins(own | empty) => self.joins(own),
            true => moves.any(|bit| self.wins(own | bit, empty - bit, false)),
            false => moves.all(|bit| self.wins(own, empty - bit, true)),
        };
        self.known.insert((own, empty, is_first), wins);
        wins
    }
}
