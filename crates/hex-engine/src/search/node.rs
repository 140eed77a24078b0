//! A position in the search graph, and the choice of which move to look at next.

use super::{
    anchor::{self, Anchor},
    bias::Witness,
    candidate::{Candidate, candidates},
    score::{Proof, Score},
};
use crate::{
    cell_set::CellSet,
    grid::{Grid, Stones},
    network::Evaluator,
};

/// How strongly the policy draws visits to a move, against the values found so far.
const EXPLORATION: f32 = 0.6;
/// It grows by this much with the logarithm of the visits, so that a long search also widens.
const EXPLORATION_GROWTH: f32 = 0.12;
/// The visits at which that growth sets in.
const GROWTH_VISITS: f32 = 100.0;
/// How quickly a move that trails the most visited one loses its say in the position's score.
const DISCOUNT: f32 = 1.2;
/// The doubt about a move's utility after one visit. It shrinks with the root of the visits.
const DOUBT: f32 = 0.8;
/// A move needs this share of the most visits to be chosen for its utility.
const CONTENDER_SHARE: f32 = 1.0 / 6.0;
/// How much worse than its position an untried move is assumed to be.
const FIRST_PLAY_REDUCTION: f32 = 0.28;

/// A move that has been tried.
#[derive(Clone, Copy)]
pub(crate) struct Edge {
    pub candidate: Candidate,
    /// `None` while the position is being evaluated, or after it was dropped to save memory.
    pub child: Option<u32>,
    pub visits: u32,
    /// Visits that other threads have begun. They count as losses, to spread the threads out.
    pub in_flight: u16,
    /// The child's score as last seen, for the side that makes this move.
    pub score: Score,
}

impl Edge {
    /// The move's say in its position's score. Most visits to a move that clearly trails `favourite`, the
    /// utility of the most visited one, were made only to rule it out.
    fn weight(&self, favourite: f32) -> f32 {
        // Nobody plays a move that is known to lose, so it counts once however often it was tried.
        let visits = if self.score.is_lost() { self.visits.min(1) } else { self.visits } as f32;
        let lag = (favourite - self.score.utility).max(0.0);
        visits / (1.0 + DISCOUNT * lag * visits.sqrt())
    }

    /// A lower confidence bound on the utility.
    fn assured_utility(&self) -> f32 {
        self.score.utility - DOUBT / (self.visits as f32).sqrt()
    }
}

pub(crate) struct Node {
    /// The network's own opinion.
    pub first_score: Score,
    /// What positions like this one add to that opinion's value.
    pub(super) correction: f32,
    /// A position that no move of the search led to has none.
    pub(super) witness: Option<Witness>,
    pub(super) anchor: Anchor,
    /// Whether the opinion and the priors are means over the board as it is and after a half-turn.
    is_symmetrized: bool,
    pub score: Score,
    pub visits: u32,
    pub edges: Vec<Edge>,
    /// The most likely move is last.
    pub untried: Vec<Candidate>,
}

impl Node {
    /// Evaluates a position in which nobody is connected.
    pub fn new(grid: &Grid, stones: &Stones, evaluator: &mut Evaluator) -> Self {
        if let Some(cell) = grid.connecting_cells(stones, stones.to_move).first() {
            return Self::decided(cell, Proof::Win(1));
        }
        let threats = grid.connecting_cells(stones, stones.to_move.opponent());
        if let Some(cell) = threats.first().filter(|_| threats.len() > 1) {
            return Self::decided(cell, Proof::Loss(2));
        }

        let evaluation = evaluator.evaluate(grid, stones);
        let moves = if threats.is_empty() { grid.empty(stones) } else { threats };
        let forks = |&cell: &usize| grid.connecting_cells(&stones.after(cell), stones.to_move).len() > 1;
        if evaluation.needed[0] == 2
            && let Some(cell) = moves.into_iter().find(forks)
        {
            return Self::decided(cell, Proof::Win(3));
        }
        let score = Score::estimated(evaluation.expected_result(), evaluation.needed);
        let anchor = Anchor::new(anchor::earliness(grid.size, stones.occupied().len()), score.value);
        Self { anchor, ..Self::leaf(score, Vec::new(), candidates(moves, &evaluation.policy)) }
    }

    /// Asks the network again with the board turned, which changes only its errors, and keeps the mean.
    pub fn symmetrize(&mut self, grid: &Grid, stones: &Stones, evaluator: &mut Evaluator) {
        if self.score.proof.is_some() || std::mem::replace(&mut self.is_symmetrized, true) {
            return;
        }
        let mut second = evaluator.evaluate(grid, &grid.turned(stones));
        let value = f32::midpoint(self.first_score.value, second.expected_result());
        self.first_score = Score::estimated(value, second.needed);

        let (logits, mut moves) = (&mut second.policy[..grid.size.area()], CellSet::EMPTY);
        logits.reverse();
        for next in self.candidates() {
            logits[next.cell()] = f32::midpoint(logits[next.cell()], next.logit());
            moves.insert(next.cell());
        }
        self.untried.clear();
        for next in candidates(moves, logits) {
            match self.edges.iter_mut().find(|edge| edge.candidate.cell() == next.cell()) {
                Some(edge) => edge.candidate = next,
                None => self.untried.push(next),
            }
        }
        self.rescore();
    }

    fn leaf(score: Score, edges: Vec<Edge>, untried: Vec<Candidate>) -> Self {
        Self {
            first_score: score,
            correction: 0.0,
            witness: None,
            anchor: Anchor::default(),
            is_symmetrized: false,
            score,
            visits: 1,
            edges,
            untried,
        }
    }

    fn decided(cell: usize, proof: Proof) -> Self {
        let score = Score::proved(proof);
        let edge = Edge { candidate: Candidate::new(cell, 1.0), child: None, visits: 1, in_flight: 0, score };
        Self::leaf(score, vec![edge], Vec::new())
    }

    /// Every move that is still considered, tried or not.
    pub fn candidates(&self) -> impl Iterator<Item = Candidate> {
        self.edges.iter().map(|edge| edge.candidate).chain(self.untried.iter().rev().copied())
    }

    /// Whether there is a move to show that is not known to lose.
    pub fn has_move(&self) -> bool {
        self.edges.iter().any(|edge| edge.visits > 0 && !edge.score.is_lost())
    }

    /// Takes a proof of one move from outside the search. No visit may be under way.
    pub fn settle(&mut self, cell: usize, proof: Proof) {
        if matches!(proof, Proof::Loss(_)) {
            self.untried.retain(|candidate| candidate.cell() != cell);
        }
        if let Some(index) = self.edge_to(cell) {
            // Without its child, the edge keeps this score.
            let edge = &mut self.edges[index];
            (edge.child, edge.visits, edge.score) = (None, edge.visits.max(1), Score::proved(proof));
        }
        self.rescore();
    }

    /// The edge with the highest upper confidence bound (PUCT). The node must be unproved.
    pub fn select(&mut self) -> usize {
        let total = self.visits as f32;
        let reach =
            (EXPLORATION + EXPLORATION_GROWTH * libm::logf(1.0 + total / GROWTH_VISITS)) * total.sqrt();
        let pull = self.pull();
        let (mut best, mut tried_share) = ((0, f32::MIN), 0.0);
        for (index, edge) in self.edges.iter().enumerate().filter(|(_, edge)| !edge.score.is_lost()) {
            let (visits, in_flight) = (edge.visits as f32, f32::from(edge.in_flight));
            let utility = (edge.score.utility * visits - in_flight) / (visits + in_flight);
            let bound =
                utility + pull(edge.candidate) + reach * edge.candidate.prior() / (1.0 + visits + in_flight);
            tried_share += edge.candidate.prior();
            if bound > best.1 {
                best = (index, bound);
            }
        }
        let assumed = self.score.utility - FIRST_PLAY_REDUCTION * tried_share.sqrt();
        match self.untried.last() {
            Some(next) if assumed + pull(*next) + reach * next.prior() > best.1 => {
                self.start_edge(self.untried.len() - 1)
            }
            _ => best.0,
        }
    }

    /// What the anchor adds to a move's utility.
    fn pull(&self) -> impl Fn(Candidate) -> f32 + use<> {
        let worth = self.anchor.logit_worth(self.visits);
        move |next| if worth > 0.0 { worth * next.logit() } else { 0.0 }
    }

    /// The edge of one of the candidates.
    pub fn edge_to(&mut self, cell: usize) -> Option<usize> {
        let untried = self.untried.iter().position(|candidate| candidate.cell() == cell);
        let started = untried.map(|index| self.start_edge(index));
        started.or_else(|| self.edges.iter().position(|edge| edge.candidate.cell() == cell))
    }

    fn start_edge(&mut self, untried: usize) -> usize {
        let candidate = self.untried.remove(untried);
        self.edges.push(Edge { candidate, child: None, visits: 0, in_flight: 0, score: self.first_score });
        self.edges.len() - 1
    }

    /// Of the tried moves that are not known to lose.
    pub fn most_visited(&self) -> Option<&Edge> {
        self.edges.iter().filter(|edge| !edge.score.is_lost()).max_by_key(|edge| edge.visits)
    }

    /// Recomputes the score from the edges: a proof if they give one, otherwise their weighted mean.
    /// Returns how far the edges alone put the value above the network's.
    pub fn rescore(&mut self) -> f32 {
        let favourite = self.most_visited().map_or(0.0, |edge| edge.score.utility);
        let (mut weight, mut value, mut utility) = (0.0, 0.0, 0.0);
        let (mut quickest_win, mut slowest_loss, mut open) = (u16::MAX, 0, !self.untried.is_empty());
        for edge in &self.edges {
            match edge.score.proof {
                Some(Proof::Win(moves)) => quickest_win = quickest_win.min(moves),
                Some(Proof::Loss(moves)) => slowest_loss = slowest_loss.max(moves),
                None => open = true,
            }
            let say = edge.weight(favourite);
            weight += say;
            value += say * edge.score.value;
            utility += say * edge.score.utility;
        }
        self.score = if quickest_win < u16::MAX {
            Score::proved(Proof::Win(quickest_win))
        } else if open {
            let (own, say) =
                (self.first_score.corrected(self.correction), self.anchor.own_weight(self.visits, weight));
            Score {
                value: (say * own.value + value) / (say + weight),
                utility: (say * own.utility + utility) / (say + weight),
                proof: None,
            }
        } else {
            Score::proved(Proof::Loss(slowest_loss))
        };
        if weight > 0.0 { value / weight - self.first_score.value } else { 0.0 }
    }

    /// The unproved move to play: of those with a fair share of the visits, the one most surely good.
    pub fn choice(&self) -> Option<&Edge> {
        let fewest = (self.most_visited()?.visits as f32 * CONTENDER_SHARE).max(1.0);
        let contenders =
            self.edges.iter().filter(|edge| edge.score.proof.is_none() && edge.visits as f32 >= fewest);
        let pull = self.pull();
        let merit = |edge: &Edge| edge.assured_utility() + pull(edge.candidate);
        contenders.max_by(|a, b| merit(a).total_cmp(&merit(b)))
    }

    /// The tried moves, best first: quick wins, the choice, the others by their visits, then slow losses.
    pub fn ranking(&self) -> Vec<Edge> {
        let chosen = self.choice().map(|edge| edge.candidate.cell());
        let rank = |edge: &Edge| match edge.score.proof {
            Some(Proof::Win(moves)) => (3, -i64::from(moves)),
            None if Some(edge.candidate.cell()) == chosen => (2, 0),
            None => (1, i64::from(edge.visits)),
            Some(Proof::Loss(moves)) => (0, i64::from(moves)),
        };
        let mut edges: Vec<_> = self.edges.iter().filter(|edge| edge.visits > 0).copied().collect();
        edges.sort_by(|a, b| rank(b).cmp(&rank(a)).then(b.score.utility.total_cmp(&a.score.utility)));
        edges
    }

    /// The memory that the node holds beyond its own size.
    pub fn heap_bytes(&self) -> usize {
        self.edges.capacity() * size_of::<Edge>() + self.untried.capacity() * size_of::<Candidate>()
    }
}

#[cfg(test)]
mod tests;
