//! What the network should answer in a position of a record.

use anyhow::Result;
use parlor_hex::{Board, Cell, Color, Move};
use parlor_hex_engine::training::{Candidate, earliness};

use crate::record::{Judge, Label, Record};

/// A fast search improves the policy only a little.
const FAST_POLICY_WEIGHT: f32 = 0.5;
/// A search of the opening mostly repeats the network. On an empty board, it loses this share of its weight.
const OPENING_DISCOUNT: f32 = 0.8;
/// The loser's moves are worse examples than the winner's.
const LOSER_WEIGHT: f32 = 0.6;
/// Results of imitated games are noisy, and soon learned by heart.
const IMITATED_VALUE_WEIGHT: f32 = 0.4;
/// Rollouts teach nothing but the value, and have few of the batches.
const ROLLOUT_VALUE_WEIGHT: f32 = 2.0;
/// The size of a proof moves its value only a little, and yet steers the solver.
const PROVED_VALUE_WEIGHT: f32 = 4.0;

pub struct Targets {
    /// Its shares add up to 1, or less if the rest lies on other moves.
    pub policy: Vec<Candidate>,
    pub policy_weight: f32,
    /// The opponent's next move.
    pub reply: Option<Cell>,
    /// The mover's chance of winning.
    pub value: f32,
    pub value_weight: f32,
    /// The board when the game ended, if one was played.
    pub end: Option<Board>,
}

/// How often the position before move `number`, counted from 0, is learned from in one round of all positions.
pub fn repeats(record: &Record, number: usize) -> usize {
    match record.moves[number] {
        (_, Label::Nothing) => 0,
        // People choose their first stone with the swap in mind, not for its strength.
        (action, Label::Imitate) => usize::from(number > 0 && matches!(action, Move::Place(_))),
        // The network was in doubt there, and the search has most to tell it.
        (_, Label::Judged { by: Judge::FullSearch, .. }) if earliness(record.size, number) < 0.5 => 2,
        _ => 1,
    }
}

fn result(record: &Record, number: usize) -> f32 {
    f32::from(record.winner == Color::BOTH[number % 2])
}

fn normalized(policy: &[Candidate]) -> Vec<Candidate> {
    let total = policy.iter().map(|next| next.share).sum::<f32>().max(1e-6);
    policy.iter().map(|next| Candidate { share: next.share / total, ..*next }).collect()
}

fn stone(action: Move) -> Option<Cell> {
    if let Move::Place(cell) = action { Some(cell) } else { None }
}

impl Targets {
    /// For a position that has [`repeats`].
    pub fn new(record: &Record, number: usize) -> Result<Self> {
        let (action, label) = &record.moves[number];
        let mut end = record.position(record.moves.len())?.board;
        let (policy, policy_weight, value, value_weight) = match label {
            Label::Judged { by: by @ (Judge::Teacher | Judge::Rollouts), win_chance, policy } => {
                let (policy, value) = (policy.clone(), *win_chance);
                let (policy_weight, value_weight) =
                    if *by == Judge::Teacher { (1.0, 1.0) } else { (0.0, ROLLOUT_VALUE_WEIGHT) };
                return Ok(Self { policy, policy_weight, reply: None, value, value_weight, end: None });
            }
            Label::Judged { by, policy, .. } => {
                let weight = if *by == Judge::FullSearch { 1.0 } else { FAST_POLICY_WEIGHT };
                let trust = 1.0 - OPENING_DISCOUNT * earliness(record.size, number);
                (normalized(policy), weight * trust, lambda_return(record, number), trust)
            }
            Label::Proved { value, policy, carrier } => {
                carrier.iter().for_each(|&cell| end.set(cell, Some(record.winner)));
                (normalized(policy), 1.0, *value, PROVED_VALUE_WEIGHT)
            }
            Label::Imitate | Label::Nothing => {
                let policy = stone(*action).map(|cell| Candidate { cell, share: 1.0, win_chance: None });
                let result = result(record, number);
                (policy.into_iter().collect(), result.max(LOSER_WEIGHT), result, IMITATED_VALUE_WEIGHT)
            }
        };
        let reply = record.moves.get(number + 1).and_then(|(action, _)| stone(*action));
        Ok(Self { policy, policy_weight, reply, value, value_weight, end: Some(end) })
    }
}

/// The search's chance, corrected by what the following searches found (TD(λ) with a control variate):
///
/// `G[t] = v[t] + λ (1 - G[t + 1] - q[t])`
///
/// where `v` is the position's chance and `q` that of the move played. So a move that was known to be
/// poor, and played only to explore, is not held against the position. After the last move, `1 - G` is the result.
///
/// λ grows from 0 during the opening. How a quick game went says almost nothing of its first moves, and
/// would only flatten what a teacher and the rollouts say of them.
fn lambda_return(record: &Record, number: usize) -> f32 {
    // News counts for about `1 / (1 - λ)` moves, a sixth of a game.
    let full_lambda = 1.0 - 1.0 / (2.0 + record.size.area() as f32 / 14.0);
    let mut later = result(record, record.moves.len());
    for (made, (action, label)) in record.moves.iter().enumerate().skip(number).rev() {
        let lambda = full_lambda * (1.0 - earliness(record.size, made));
        later = match label {
            Label::Judged { win_chance, policy, .. } => {
                let played = policy.iter().find(|next| Some(next.cell) == stone(*action));
                let news = played.and_then(|next| next.win_chance).map_or(0.0, |chance| 1.0 - later - chance);
                (win_chance + lambda * news).clamp(0.0, 1.0)
            }
            _ => 1.0 - later,
        };
    }
    later
}

#[cfg(test)]
mod tests {
    use super::*;

    const OPENING: &str = "~g1 ~g2 ~g3 ~g4 ~f1 ~f2";

    fn value(line: &str, number: usize) -> f32 {
        Targets::new(&line.parse().unwrap(), number).unwrap().value
    }

    #[test]
    fn later_searches_and_the_result_correct_a_chance() {
        // On 7x4, λ is 3/4.
        let line = format!("7x4 black {OPENING} a1/0.5/a1:1:0.5 b1/0.5/b1:1:0.5");
        assert_eq!(value(&line, 7), 0.5 - 0.75 * 0.5);
        assert_eq!(value(&line, 6), 0.5 + 0.75 * 0.75 * 0.5);
    }

    #[test]
    fn a_result_counts_for_less_the_earlier_in_the_opening() {
        let after =
            |moves: usize| value(&format!("7x4 black {} a1/0.5/a1:1:0.5", &OPENING[..4 * moves]), moves);
        assert_eq!(after(0), 0.5);
        assert!(after(0) < after(2) && after(2) < after(4) && after(4) < 0.5 + 0.75 * 0.5);
    }

    #[test]
    fn a_move_that_was_known_to_lose_is_not_held_against_its_position() {
        assert_eq!(value(&format!("7x4 white {OPENING} a1/0.9/c2:1:0.9,a1:0:0 b1/1/b1:1:1"), 6), 0.9);
        assert_eq!(value(&format!("7x4 white {OPENING} a1/0.9/c2:1:0.9 b1/1/b1:1:1"), 6), 0.9);
    }
}
