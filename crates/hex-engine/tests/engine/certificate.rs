use std::collections::{BTreeSet, HashMap};

use parlor_hex::{Cell, Color, Position, Size};
use parlor_hex_engine::{Limit, Solver};
use parlor_hex_proof::check;
use rand::{Rng, SeedableRng, seq::IndexedRandom};
use rand_pcg::Pcg64Mcg;

use crate::{
    minimax,
    positions::{contested, game, scattered, threads},
};

const REASONS: [&str; 11] =
    ["move", "dead", "captured", "joined", "by", "turned", "part", "and", "or", "dominated", "vulnerable"];

pub fn text(solver: &mut Solver, position: &Position) -> String {
    solver.certificate(position, Limit::visits(u64::MAX)).unwrap().unwrap().to_string()
}

#[test]
fn a_certificate_checks_and_names_the_winner_that_minimax_finds() {
    let mut solver = Solver::new(threads(1));
    for position in scattered(11, 10).take(400).chain(contested(12, 14).take(100)) {
        let text = text(&mut solver, &position);
        let theorem = check(&text).unwrap_or_else(|refusal| panic!("{refusal}\n{text}"));
        assert_eq!((theorem.winner, &theorem.position), (minimax::winner(&position), &position));
    }
}

/// With little memory the table has lost most of the proof, and the second pass must search again.
#[test]
fn larger_proofs_check_whatever_the_table_has_kept() {
    let openings =
        [("6", ""), ("6", "a1"), ("6x5", ""), ("5x6", ""), ("7", "d4"), ("7", "c3"), ("2", "a1 b1 a2")];
    let positions = openings.map(|(size, moves)| game(size, moves).position().clone());
    for (index, position) in positions.into_iter().chain(contested(13, 30).take(60)).enumerate() {
        let mut settings = threads(1 + index % 2);
        settings.memory = if index % 3 == 1 { 0 } else { settings.memory };
        let text = text(&mut Solver::new(settings), &position);
        assert_eq!(check(&text).unwrap_or_else(|refusal| panic!("{refusal}\n{text}")).position, position);
    }
}

#[test]
fn a_limit_stops_the_second_pass_too() {
    let (mut solver, position) = (Solver::new(threads(1)), game("6", "a1").position().clone());
    text(&mut solver, &position);
    assert_eq!(solver.certificate(&position, Limit::visits(3)), Ok(None));
}

/// The points of a word like `a1b2S`.
fn points(word: &str) -> Vec<&str> {
    let names = word.as_bytes().chunk_by(|_, next| next.is_ascii_digit());
    names.map(|name| str::from_utf8(name).unwrap()).filter(|&name| name != "-").collect()
}

/// A claim's game as the manual defines it, played out in full.
struct Claim {
    neighbors: Vec<u64>,
    ends: [u64; 2],
    known: HashMap<(u64, u64, bool), bool>,
}

impl Claim {
    fn is_true(size: Size, owner: Color, words: &[String]) -> bool {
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

/// Mostly asks more of the claim, and sometimes bends the reason to suit.
fn alter(words: &mut Vec<String>, size: Size, random: &mut Pcg64Mcg) {
    let cell = size.cells().collect::<Vec<_>>().choose(random).unwrap().to_string();
    let at = random.random_range(5..words.len());
    match random.random_range(0..9) {
        0 => words[1] = "second".into(),
        1 => words[random.random_range(2..4)] = points(&words[4]).choose(random).unwrap().to_string(),
        2..=4 => {
            let set = random.random_range(4..6);
            let mut kept = points(&words[set]);
            let dropped = kept.choose(random).copied();
            kept.retain(|&name| Some(name) != dropped);
            words[set] = if kept.is_empty() { "-".into() } else { kept.concat() };
        }
        5 if words.len() > 7 => drop(words.remove(at)),
        6 => words[at] = cell,
        7 => words[at] = random.random_range(0..=words[0].parse::<usize>().unwrap()).to_string(),
        _ => words[at] = REASONS.choose(random).unwrap().to_string(),
    }
}

/// Each altered step is refused, or its new claim is true. So no chain of steps can reach a wrong winner.
#[test]
fn the_checker_accepts_no_false_step() {
    let (mut solver, mut random) = (Solver::new(threads(1)), Pcg64Mcg::seed_from_u64(14));
    let (mut refused, mut accepted, mut reasons) = (0, 0, BTreeSet::new());
    let small = ["4", "4x3", "5x4", "4x5", "5"].map(|size| game(size, "").position().clone());
    for position in small.into_iter().chain(contested(15, 20).take(70)) {
        let (text, size) = (text(&mut solver, &position), position.board.size());
        let (winner, lines) = (check(&text).unwrap().winner, Vec::from_iter(text.lines()));
        for index in 6..(lines.len() - 1).min(150) {
            let original: Vec<_> = lines[index].split(' ').map(String::from).collect();
            if points(&original[5]).len() > 11 {
                continue;
            }
            reasons.extend(REASONS.into_iter().filter(|reason| original.iter().any(|word| word == reason)));
            for _ in 0..original.len() - 6 {
                let mut words = original.clone();
                for _ in 0..random.random_range(1..=2) {
                    alter(&mut words, size, &mut random);
                }
                let altered = format!("{}\n{}\nend", lines[..index].join("\n"), words.join(" "));
                if check(&altered).is_err_and(|refusal| refusal.line == index + 1) {
                    refused += 1;
                } else if words != original {
                    accepted += 1;
                    assert!(Claim::is_true(size, winner, &words), "{altered}");
                }
            }
        }
    }
    assert!(refused > 3000 && accepted > 100, "{refused} refused, {accepted} accepted");
    assert_eq!(reasons, REASONS.into());
}

#[test]
fn a_certificate_proves_nothing_of_a_position_that_the_other_side_wins() {
    let (mut solver, mut refused) = (Solver::new(threads(1)), 0);
    for position in contested(16, 11).take(150) {
        let mut certificate = solver.certificate(&position, Limit::visits(u64::MAX)).unwrap().unwrap();
        let cells = position.board.size().cells();
        for (cell, winner) in cells.flat_map(|cell| Color::BOTH.map(|winner| (cell, winner))) {
            (certificate.position, certificate.winner) = (position.clone(), winner);
            match position.board.get(cell) {
                Some(color) if color == winner => certificate.position.board.set(cell, None),
                Some(_) => certificate.position.to_move = winner.opponent(),
                None => certificate.position.board.set(cell, Some(winner.opponent())),
            }
            match check(&certificate.to_string()) {
                Ok(theorem) => {
                    assert_eq!(theorem.winner, minimax::winner(&theorem.position), "{certificate}")
                }
                Err(_) => refused += 1,
            }
        }
    }
    assert!(refused > 3000, "{refused}");
}
