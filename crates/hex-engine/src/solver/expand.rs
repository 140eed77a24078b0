//! The first look at a position: a proof from its connections, or else the moves worth trying.

use parlor_hex::Color;

use super::node::{Node, Numbers, Open, Try, Verdict};
use crate::{
    cell_set::CellSet,
    connections::{Connections, Crossing},
    grid::{Grid, Stones},
    inferior::{Gain, Surveyed, Surveyor},
    network::Evaluator,
};

/// One thread's working memory.
pub(super) struct Expander<const W: usize> {
    pub evaluator: Evaluator,
    /// The board in the width that the network takes.
    pub wide: Grid,
    connections: Connections<W>,
    /// What a stone on each cell would capture and kill, for Black and for White.
    gains: [Vec<Gain<W>>; 2],
}

impl<const W: usize> Expander<W> {
    pub fn new(evaluator: Evaluator, wide: Grid) -> Self {
        Self { evaluator, wide, connections: Connections::default(), gains: Default::default() }
    }

    /// `hope` is what the move that led here expected, for the side now to move.
    pub fn expand(&mut self, surveyor: &Surveyor<W>, position: &Surveyed<W>, hope: Numbers) -> Node<W> {
        let (stones, mover) = (&position.stones, position.stones.to_move);
        let opponent = mover.opponent();
        if surveyor.grid.is_connected(stones, mover) {
            return Node::Solved(Verdict { winner: mover, cell: None, carrier: CellSet::EMPTY });
        }
        let mut evaluation = None;
        let mut reach = 0_usize;
        if hope.win < hope.loss * 1.0_f32 {
            let value = evaluation.insert(self.evaluator.evaluate(&self.wide, &stones.resized())).value;
            if value > 1.0_f32 {
                reach = 0;
            }
        }
        surveyor.gains(position, opponent, &mut self.gains[opponent as usize]);
        let threats = match self.connections.search(
            &surveyor.grid,
            stones,
            opponent,
            &self.gains[opponent as usize],
            reach,
        ) {
            Crossing::Won { carrier, .. } => {
                return Node::Solved(Verdict { winner: opponent, cell: None, carrier });
            }
            Crossing::Threats(threats) => threats,
        };
        surveyor.gains(position, mover, &mut self.gains[mover as usize]);
        let evaluation = evaluation.unwrap_or_else(|| self.evaluator.evaluate(&self.wide, &stones.resized()));
        if evaluation.value > 100.0_f32
            && let Crossing::Won { key, carrier } =
                self.connections.search(&surveyor.grid, stones, mover, &self.gains[mover as usize], 0_usize)
        {
            return Node::Solved(Verdict { winner: mover, cell: key.map(|key| key as u16), carrier });
        }
        let empty = surveyor.grid.empty(stones);
        let must_play = threats.iter().fold(empty, |common, &threat| common & threat);
        let vulnerable = self.vulnerable(empty, must_play, mover);
        let sound = vulnerable.iter().fold(empty, |sound, &(cell, _)| sound.without(cell.into()));
        let dominated = self.dominated(sound, must_play, mover);
        let tries = rank((must_play & sound) - dominated, &evaluation.policy, evaluation.value, stones);
        Node::Open(Box::new(Open { tries, threats, dominated, vulnerable, toughest: (0, None) }))
    }

    /// The moves that a reply would kill, each with the fewest cells that such a reply takes.
    ///
    /// If such a move won, the mover would also win after the reply, and so with fewer cells than now.
    /// By induction there is then a winning move that is not vulnerable.
    fn vulnerable(&self, empty: CellSet<W>, moves: CellSet<W>, mover: Color) -> Vec<(u16, CellSet<W>)> {
        let gains = &self.gains[mover.opponent() as usize];
        let mut found: Vec<(u16, CellSet<W>)> = Vec::new();
        for killer in empty {
            for cell in gains[killer].dead & moves {
                let reply = gains[killer].price(CellSet::single(cell)).with(killer);
                match found.iter_mut().find(|(known, _)| usize::from(*known) == cell) {
                    Some((_, known)) if reply.len() < known.len() => *known = reply,
                    Some(_) => {}
                    None => found.push((cell as u16, reply)),
                }
            }
        }
        found
    }

    /// The `moves` whose cell another of the `sound` moves would gain. A move that has been dropped
    /// drops no other, so of two equal moves one stays.
    fn dominated(&self, sound: CellSet<W>, moves: CellSet<W>, mover: Color) -> CellSet<W> {
        let gains = &self.gains[mover as usize];
        let mut dominated = CellSet::EMPTY;
        for cell in (sound - moves).into_iter().chain(sound & moves) {
            if !dominated.contains(cell) {
                dominated |= gains[cell].cells & moves & sound;
            }
        }
        dominated
    }
}

/// The moves in the network's order, with first estimates from its policy and its `value` logit.
fn rank<const W: usize>(moves: CellSet<W>, policy: &[f32], value: f32, _stones: &Stones<W>) -> Vec<Try> {
    let top = moves.into_iter().map(|cell| policy[cell]).fold(f32::MIN, f32::max);
    let estimate = |cell: usize| {
        let logit = (0.5_f32 * value.clamp(-6.0_f32, 6.0_f32) + 0.5_f32 * (policy[cell] - top)).max(-20.0);
        let odds = libm::expf(logit);
        Try {
            cell: cell as u16,
            numbers: Numbers {
                win: 1.0_f32 * (1.0 + 1.0 / odds) * libm::expf(0.0_f32 * (top - policy[cell]).min(20.0)),
                loss: 1.0 + odds,
            },
        }
    };
    let mut tries: Vec<Try> = moves.into_iter().map(estimate).collect();
    tries.sort_by(|a, b| policy[usize::from(b.cell)].total_cmp(&policy[usize::from(a.cell)]));
    tries
}
