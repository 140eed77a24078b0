//! What is known about one position of a proof.
//!
//! Every proof has a **carrier**: the winner still wins if all other empty cells go to the loser.
//! So a refuted move refutes every move outside the carrier of its refutation as well.

use parlor_hex::Color;

use super::guide::Estimate;
use crate::cell_set::CellSet;

/// The proof and the disproof number: estimates of the work to prove that one side wins, and that it loses.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct ProofNumbers {
    pub proof: f32,
    pub disproof: f32,
}

impl ProofNumbers {
    pub const INFINITE: Self = Self { proof: f32::INFINITY, disproof: f32::INFINITY };
    /// Those of a side that is as good as proved to lose.
    pub const LOST: Self = Self { proof: f32::INFINITY, disproof: f32::MIN_POSITIVE };

    /// Whether a win looks easier to prove than a loss.
    pub fn is_ahead(self) -> bool {
        self.proof < self.disproof
    }

    pub fn with_proof_scaled(self, factor: f32) -> Self {
        Self { proof: self.proof * factor, ..self }
    }

    /// The same estimates, as the other side sees them.
    pub fn flipped(self) -> Self {
        Self { proof: self.disproof, disproof: self.proof }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct ProvedWin<const W: usize> {
    pub winner: Color,
    /// A winning move, or the loser's toughest. With none, the choice makes no difference.
    pub cell: Option<u16>,
    pub carrier: CellSet<W>,
}

/// A move that is not refuted yet.
#[derive(Clone, Copy)]
pub(super) struct LiveMove {
    pub cell: u16,
    /// The factor on its proof number: 1 for the guide's first choice, and more for less likely moves.
    pub penalty: f32,
    /// As last seen, for the side that makes the move.
    pub numbers: ProofNumbers,
    /// The positions expanded below it, as last seen.
    pub work: u32,
    /// The factor on its proof number when it is compared with other moves. It falls as work is done on it.
    pub discount: f32,
}

impl LiveMove {
    /// The search takes the move for which this is least.
    pub fn cost(&self) -> f32 {
        self.numbers.proof * self.discount
    }
}

pub(super) struct Open<const W: usize> {
    /// The most promising move is first.
    pub live: Vec<LiveMove>,
    /// The carriers of the opponent's wins, if it were its turn. A move must lie in all of them.
    pub threats: Vec<CellSet<W>>,
    /// The moves that need no refutation, because a better one gets it.
    pub dominated: CellSet<W>,
    /// The moves that need none because a reply kills them, each with the cells which that takes.
    pub vulnerable: Vec<(u16, CellSet<W>)>,
    /// The work of the longest refutation so far, and the move that it refuted.
    pub toughest: (u32, Option<u16>),
    /// In a **trial**, what the guide said. Only its first two choices are then live, and the others are not refuted.
    pub trial: Option<Box<Estimate>>,
}

impl<const W: usize> Open<W> {
    pub fn trial(estimate: Box<Estimate>, moves: CellSet<W>) -> Self {
        let first = estimate.favourite(moves);
        Self {
            live: estimate.rank(first | estimate.favourite(moves - first)),
            threats: Vec::new(),
            dominated: CellSet::EMPTY,
            vulnerable: Vec::new(),
            toughest: (0, None),
            trial: Some(estimate),
        }
    }

    /// Whether both moves of a trial stand, and the first is still the more promising.
    pub fn trial_holds(&self) -> bool {
        matches!(self.live[..], [first, second] if first.cost() <= second.cost())
    }

    pub fn add_threat(&mut self, carrier: CellSet<W>) {
        self.live.retain(|next| carrier.contains(next.cell.into()));
        self.threats.push(carrier);
    }

    /// The proof that `winner` wins once no live move is left. It uses as few of the threats as it can.
    pub fn refutation(&mut self, winner: Color, empty: CellSet<W>) -> ProvedWin<W> {
        let vulnerable: CellSet<W> = self.vulnerable.iter().map(|&(cell, _)| cell.into()).collect();
        let excused = self.dominated | vulnerable;
        let common = |threats: &[CellSet<W>]| threats.iter().fold(empty, |common, &threat| common & threat);
        self.threats.sort_by_key(|threat| threat.len());
        for index in (0..self.threats.len()).rev() {
            let (before, after) = (&self.threats[..index], &self.threats[index + 1..]);
            if (common(before) & common(after)).is_within(excused) && self.threats.len() > 1 {
                self.threats.remove(index);
            }
        }
        let unanswered = common(&self.threats);
        let replies = self.vulnerable.iter().filter(|(cell, _)| unanswered.contains((*cell).into()));
        let parts = self.threats.iter().chain(replies.map(|(_, reply)| reply));
        ProvedWin { winner, cell: self.toughest.1, carrier: parts.fold(unanswered, |all, &part| all | part) }
    }

    pub fn heap_bytes(&self) -> usize {
        // Each live move may yet become a threat.
        size_of::<Self>()
            + self.live.capacity() * (size_of::<LiveMove>() + size_of::<CellSet<W>>())
            + self.trial.as_ref().map_or(0, |estimate| size_of::<Estimate>() + size_of_val(&*estimate.policy))
            + self.threats.capacity() * size_of::<CellSet<W>>()
            + self.vulnerable.capacity() * size_of::<(u16, CellSet<W>)>()
    }
}

pub(super) enum Node<const W: usize> {
    /// Only its numbers are known, as after a checkpoint; and after a trial that failed, what the guide said.
    Unexpanded(Option<Box<Estimate>>),
    /// A thread is expanding it.
    Expanding,
    Open(Box<Open<W>>),
    Solved(ProvedWin<W>),
}
