//! Examples for the guide to learn from, taken from the table after a search.

use parlor_hex::{Cell, Color, Position};
use rand::{Rng, seq::IndexedRandom};
use rand_pcg::Pcg64Mcg;

use super::{
    guide,
    node::{Node, ProvedWin},
    prover::{Budget, Prover},
};
use crate::{Limit, grid::Stones};

/// An abandoned position gets a search of its own, of this many times its work so far. Without such
/// positions the guide would never hear of those that it wrongly thought easy.
const RETRY_FACTOR: u64 = 10;
/// A position counts in proportion to its work, up to this much. Easy ones are far more common.
const FULL_WEIGHT: u32 = 24;
/// A harder one is drawn `(work / FULL_WEIGHT)^HARD_EXPONENT` times as often, since a mistake there costs more.
const HARD_EXPONENT: f32 = 0.35;

/// A position of a proof.
pub struct ProofLesson {
    /// The stones, with dead and captured cells filled in.
    pub position: Position,
    /// `None` if the position was out of reach.
    pub winner: Option<Color>,
    /// The value to learn, as a probability.
    pub value: f32,
    /// How often it should be drawn, beside the others.
    pub frequency: f32,
    /// The policy to learn: each move's share.
    pub policy: Vec<(Cell, f32)>,
    /// The empty cells that the proof needs.
    pub carrier: Vec<Cell>,
}

impl<const W: usize> Prover<W> {
    pub(super) fn examples(
        &mut self,
        visits: u64,
        budget: Budget<'_>,
        random: &mut Pcg64Mcg,
    ) -> Vec<ProofLesson> {
        let weight = |work: u32| f64::from(work.min(FULL_WEIGHT)) / f64::from(FULL_WEIGHT);
        let open = self.table.entries.iter().filter(|(_, entry)| matches!(entry.node, Node::Open(_)));
        let open: Vec<_> = open.map(|(stones, entry)| (*stones, entry.work)).collect();
        let (mut examples, limit) = (Vec::new(), budget.progress.positions() + visits);
        let order = open.choose_multiple_weighted(random, open.len() / 8, |&(_, work)| weight(work));
        for &(stones, work) in order.into_iter().flatten() {
            let spent = budget.progress.positions();
            if spent >= limit {
                break;
            }
            let limit = Limit::visits(limit.min(spent + RETRY_FACTOR * u64::from(work + FULL_WEIGHT)));
            if self.prove(stones, Budget { limit, ..budget }).is_none() {
                let Some(entry) = self.table.entries.get(&stones) else { continue };
                // Its true work is unknown, and is taken to be 4 times the work so far.
                examples.push(self.example(&stones, entry.numbers.is_ahead(), entry.work.saturating_mul(4)));
            }
        }
        for (stones, entry) in &self.table.entries {
            if let Node::Solved(proved) = entry.node
                && proved.cell.is_some()
                && random.random_bool(weight(entry.work))
            {
                examples.push(ProofLesson {
                    winner: Some(proved.winner),
                    policy: self.policy_target(stones, &proved),
                    carrier: self.surveyor.grid.cells(proved.carrier),
                    ..self.example(stones, proved.winner == stones.to_move, entry.work)
                });
            }
        }
        examples
    }

    fn example(&self, stones: &Stones<W>, mover_wins: bool, work: u32) -> ProofLesson {
        ProofLesson {
            position: self.surveyor.grid.position(stones),
            winner: None,
            value: 1.0 / (1.0 + libm::expf(-guide::value_target(mover_wins, work))),
            frequency: libm::powf((work as f32 / FULL_WEIGHT as f32).max(1.0), HARD_EXPONENT),
            policy: Vec::new(),
            carrier: Vec::new(),
        }
    }

    fn policy_target(&self, stones: &Stones<W>, proved: &ProvedWin<W>) -> Vec<(Cell, f32)> {
        let (grid, position) = (&self.surveyor.grid, self.surveyor.survey(*stones));
        if proved.winner == stones.to_move {
            return proved.cell.iter().map(|&cell| (grid.cell(cell.into()), 1.0)).collect();
        }
        let work = |cell| {
            let entry = self.table.entries.get(&self.surveyor.after(&position, cell).0.stones)?;
            Some((grid.cell(cell), entry.work as f32))
        };
        let works: Vec<_> = proved.carrier.into_iter().filter_map(work).collect();
        let total: f32 = works.iter().map(|(_, work)| work).sum();
        works.into_iter().map(|(cell, work)| (cell, work / total)).collect()
    }
}
