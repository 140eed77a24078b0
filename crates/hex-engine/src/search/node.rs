//! A position in the search graph, and the choice of which move to look at next.

use super::{
    bias::Witness,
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
/// The priors are the network's policy at this temperature, which is too narrow for a search as it is.
const POLICY_TEMPERATURE: f32 = 1.3;

/// A move and its prior, packed: most nodes are leaves that hold little else.
#[derive(Clone, Copy)]
pub(crate) struct Candidate {
    cell: u16,
    /// The upper half of an `f32`.
    prior: u16,
}

impl Candidate {
    fn new(cell: usize, prior: f32) -> Self {
        Self { cell: cell as u16, prior: (prior.to_bits() >> 16) as u16 }
    }

    pub fn cell(self) -> usize {
        self.cell.into()
    }

    pub fn prior(self) -> f32 {
        f32::from_bits(u32::from(self.prior) << 16)
    }

    /// The network's own logit, but for a constant.
    pub fn logit(self) -> f32 {
        POLICY_TEMPERATURE * libm::logf(self.prior())
    }
}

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
        // The hyperbolic tangent of half a logit is twice the probability, less one.
        let score = Score::estimated(libm::tanhf(evaluation.value / 2.0), evaluation.needed);
        Self::leaf(score, Vec::new(), candidates(moves, &evaluation.policy))
    }

    fn leaf(score: Score, edges: Vec<Edge>, untried: Vec<Candidate>) -> Self {
        Self { first_score: score, correction: 0.0, witness: None, score, visits: 1, edges, untried }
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
        let (mut best, mut tried_share) = ((0, f32::MIN), 0.0);
        for (index, edge) in self.edges.iter().enumerate().filter(|(_, edge)| !edge.score.is_lost()) {
            let (visits, in_flight) = (edge.visits as f32, f32::from(edge.in_flight));
            let utility = (edge.score.utility * visits - in_flight) / (visits + in_flight);
            let bound = utility + reach * edge.candidate.prior() / (1.0 + visits + in_flight);
            tried_share += edge.candidate.prior();
            if bound > best.1 {
                best = (index, bound);
            }
        }
        let assumed = self.score.utility - FIRST_PLAY_REDUCTION * tried_share.sqrt();
        match self.untried.last() {
            Some(next) if assumed + reach * next.prior() > best.1 => self.start_edge(self.untried.len() - 1),
            _ => best.0,
        }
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
            let (own, weight) = (self.first_score.corrected(self.correction), weight + 1.0);
            Score {
                value: (own.value + value) / weight,
                utility: (own.utility + utility) / weight,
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
        contenders.max_by(|a, b| a.assured_utility().total_cmp(&b.assured_utility()))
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

/// The softmax of the moves' logits, least likely first.
fn candidates(moves: CellSet, logits: &[f32]) -> Vec<Candidate> {
    let top = moves.into_iter().map(|cell| logits[cell]).fold(f32::MIN, f32::max);
    let weights: Vec<f32> = moves
        .into_iter()
        .map(|cell| libm::expf((logits[cell] - top).max(-30.0) / POLICY_TEMPERATURE))
        .collect();
    let total: f32 = weights.iter().sum();
    let mut candidates = Vec::with_capacity(weights.len());
    candidates
        .extend(moves.into_iter().zip(weights).map(|(cell, weight)| Candidate::new(cell, weight / total)));
    candidates.sort_unstable_by_key(|candidate| u32::from(candidate.prior) << 16 | u32::from(candidate.cell));
    candidates
}

#[cfg(test)]
mod tests {
    use super::*;

    /// An even position whose moves, on cells 0, 1 and so on, have these visits and values.
    fn searched(moves: &[(u32, f32)]) -> Node {
        let score = |value| Score::estimated(value, [0; 2]);
        let edge = |(cell, &(visits, value))| Edge {
            candidate: Candidate::new(cell, 0.1),
            child: None,
            visits,
            in_flight: 0,
            score: score(value),
        };
        let edges = moves.iter().enumerate().map(edge).collect();
        let mut node = Node::leaf(score(0.0), edges, Vec::new());
        node.rescore();
        node
    }

    fn order(node: &Node) -> Vec<usize> {
        node.ranking().iter().map(|edge| edge.candidate.cell()).collect()
    }

    #[test]
    fn a_move_found_late_is_chosen_once_it_is_surely_better() {
        assert_eq!(order(&searched(&[(900, 0.1), (300, 0.3), (400, 0.0)])), [1, 0, 2]);
        assert_eq!(order(&searched(&[(900, 0.1), (300, 0.11)])), [0, 1]);
        assert_eq!(order(&searched(&[(900, 0.1), (20, 0.9)])), [0, 1]);
    }

    #[test]
    fn a_proof_overrules_the_choice() {
        let mut node = searched(&[(900, 0.1), (300, 0.3), (2, 0.0)]);
        node.settle(1, Proof::Loss(4));
        assert_eq!(order(&node), [0, 2, 1]);
        node.settle(2, Proof::Win(9));
        assert_eq!(order(&node), [2, 0, 1]);
    }

    #[test]
    fn a_refuted_move_hardly_lowers_the_score_and_a_better_one_counts_in_full() {
        assert!((0.4..0.5).contains(&searched(&[(600, 0.5), (400, -0.5)]).score.value));
        assert!((searched(&[(600, -0.5), (400, 0.5)]).score.value + 0.1).abs() < 0.001);
    }
}
