//! A position in the search graph, and the choice of which move to look at next.

use parlor_hex_net::Evaluation;

use super::{
    anchor::{self, Anchor},
    ask::{self, Ask},
    bias::BiasEntry,
    candidate::{Candidate, candidates},
    score::{MOST_NEEDED, Proof, Score},
};
use crate::{
    cell_set::CellSet,
    grid::{Grid, Stones},
};

/// How strongly the policy draws visits to a move, against the values found so far. It grows, so that a long search
/// also widens: `c_puct = C_PUCT + C_PUCT_LOG * ln(1 + visits / C_PUCT_BASE)`.
const C_PUCT: f32 = 0.75;
const C_PUCT_LOG: f32 = 0.12;
const C_PUCT_BASE: f32 = 100.0;
/// The side that is behind explores more: `c_puct` is multiplied by `1 - UNREST * value`.
const UNREST: f32 = 0.5;
/// A move's upper confidence bound includes this many standard errors of its utility.
const STANDARD_ERRORS: f32 = 0.6;
/// How quickly a move that trails the most visited one loses its weight in the position's score.
const DISCOUNT: f32 = 1.7;
/// A move's lower confidence bound is `utility - LCB_STDEV / sqrt(visits)`.
const LCB_STDEV: f32 = 1.0;
/// A move needs this share of the most visits to be chosen for its utility.
const CONTENDER_SHARE: f32 = 1.0 / 6.0;
/// A move may still overtake the choice if it has so many visits, and trails by less than this share of its bound's width.
const RIVAL_VISITS: u32 = 4;
const RIVAL_REACH: f32 = 0.5;
/// An untried move is expected to have its position's utility, of which this share is the network's first opinion;
/// less a reduction that grows as likelier moves are tried; plus so much for each logit of its advantage.
const FIRST_PLAY_OPINION: f32 = 0.3;
const FIRST_PLAY_REDUCTION: f32 = 0.29;
const FIRST_PLAY_ADVANTAGE: f32 = 0.65;
/// The prior of a move that the rules of the search had ruled out.
const LEAST_PRIOR: f32 = 1e-9;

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
    /// The value, in 127ths, at the last two numbers of visits that were powers of two.
    history: [i8; 2],
}

impl Edge {
    fn new(candidate: Candidate, visits: u32, score: Score) -> Self {
        Self { candidate, child: None, visits, in_flight: 0, score, history: [0; 2] }
    }

    /// Is called after each visit.
    pub(super) fn remember_value(&mut self) {
        if self.visits.is_power_of_two() {
            self.history = [self.history[1], (127.0 * self.score.value).round() as i8];
        }
    }

    /// The value at two earlier times, the first of them when the move had at most half its visits.
    pub fn earlier_values(&self) -> [f32; 2] {
        self.history.map(|value| f32::from(value) / 127.0)
    }

    /// The move's weight in its position's score. Most visits to a move that clearly trails `favourite`, the
    /// utility of the most visited one, were made only to rule it out.
    fn weight(&self, favourite: f32) -> f32 {
        // Nobody plays a move that is known to lose, so it counts once however often it was tried.
        let visits = if self.score.is_lost() { self.visits.min(1) } else { self.visits } as f32;
        let lag = (favourite - self.score.utility).max(0.0);
        visits / (1.0 + DISCOUNT * lag * visits.sqrt())
    }

    /// A lower confidence bound on the utility.
    fn lcb(&self) -> f32 {
        self.score.utility - LCB_STDEV / (self.visits as f32).sqrt()
    }
}

/// The fewest stones that would connect the mover, and the opponent.
fn needed(grid: &Grid, stones: &Stones) -> [u8; 2] {
    let sides = [stones.to_move, stones.to_move.opponent()];
    sides.map(|color| grid.stones_needed(stones, color, MOST_NEEDED).unwrap_or(MOST_NEEDED))
}

pub(crate) struct Node {
    /// The network's own opinion.
    pub first_score: Score,
    /// What positions like this one add to that opinion's value.
    pub(super) correction: f32,
    /// A position that no move of the search led to has none.
    pub(super) bias_entry: Option<BiasEntry>,
    anchor: Anchor,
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
    pub async fn new(grid: &Grid, stones: &Stones, asked: &mut (impl Ask + ?Sized)) -> Self {
        if let Some(cell) = grid.connecting_cells(stones, stones.to_move).first() {
            return Self::decided(cell, Proof::Win(1));
        }
        let threats = grid.connecting_cells(stones, stones.to_move.opponent());
        if let Some(cell) = threats.first().filter(|_| threats.len() > 1) {
            return Self::decided(cell, Proof::Loss(2));
        }

        let moves = if threats.is_empty() { grid.empty(stones) } else { threats };
        let forks = |&cell: &usize| grid.connecting_cells(&stones.after(cell), stones.to_move).len() > 1;
        let needed = needed(grid, stones);
        if needed[0] == 2
            && let Some(cell) = moves.into_iter().find(forks)
        {
            return Self::decided(cell, Proof::Win(3));
        }
        let evaluation = ask::evaluate(grid, stones, ask::is_shown_turned(grid, stones), asked).await;
        let score = Score::estimated(evaluation.expected_result(), needed);
        let anchor = Anchor::new(anchor::earliness(grid.size, stones.occupied().len()), score.value);
        Self { anchor, ..Self::leaf(score, Vec::new(), candidates(moves, &evaluation)) }
    }

    /// Asks the network again with the board turned, which changes only its errors. It does so only once.
    pub async fn second_opinion(
        &self,
        grid: &Grid,
        stones: &Stones,
        asked: &mut (impl Ask + ?Sized),
    ) -> Option<Evaluation> {
        if self.score.proof.is_some() || self.is_symmetrized {
            return None;
        }
        Some(ask::evaluate(grid, stones, !ask::is_shown_turned(grid, stones), asked).await)
    }

    /// Keeps the mean of the first opinion and the `second`.
    pub fn symmetrize(&mut self, grid: &Grid, stones: &Stones, mut second: Evaluation) {
        self.is_symmetrized = true;
        let value = f32::midpoint(self.first_score.value, second.expected_result());
        self.first_score = Score::estimated(value, needed(grid, stones));

        let moves: CellSet = self.candidates().map(Candidate::cell).collect();
        for next in self.candidates() {
            let (logit, move_value) = (&mut second.policy[next.cell()], &mut second.move_value[next.cell()]);
            *logit = f32::midpoint(*logit, next.logit());
            *move_value = f32::midpoint(*move_value, next.advantage());
        }
        self.untried.clear();
        for next in candidates(moves, &second) {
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
            bias_entry: None,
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
        Self::leaf(score, vec![Edge::new(Candidate::new(cell, 1.0, 0.0), 1, score)], Vec::new())
    }

    /// Every move that is still considered, tried or not.
    pub fn candidates(&self) -> impl Iterator<Item = Candidate> {
        self.edges.iter().map(|edge| edge.candidate).chain(self.untried.iter().rev().copied())
    }

    /// The edge of a move, if it has been tried.
    pub fn edge(&self, cell: usize) -> Option<&Edge> {
        self.edges.iter().find(|edge| edge.candidate.cell() == cell)
    }

    pub fn tried(&self, avoided: CellSet) -> impl Iterator<Item = &Edge> {
        self.edges.iter().filter(move |edge| !avoided.contains(edge.candidate.cell()))
    }

    /// The place of the likeliest move among the untried ones.
    pub fn next_untried(&self, avoided: CellSet) -> Option<usize> {
        self.untried.iter().rposition(|next| !avoided.contains(next.cell()))
    }

    /// Makes a candidate of an empty cell, if it is none.
    pub fn admit(&mut self, cell: usize) {
        if self.candidates().all(|next| next.cell() != cell) {
            self.untried.insert(0, Candidate::new(cell, LEAST_PRIOR, 0.0));
        }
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

    /// The edge with the highest upper confidence bound (PUCT), with `width` times the usual exploration. Some move
    /// that is not `avoided` must be open.
    pub fn select(&mut self, avoided: CellSet, width: f32) -> usize {
        let total = self.visits as f32;
        let c_puct = C_PUCT + C_PUCT_LOG * libm::logf(1.0 + total / C_PUCT_BASE);
        let exploration = width * c_puct * (1.0 - UNREST * self.score.value) * total.sqrt();
        let (mut best, mut tried_share) = ((0, f32::MIN), 0.0);
        let is_open = |edge: &Edge| !edge.score.is_lost() && !avoided.contains(edge.candidate.cell());
        for (index, edge) in self.edges.iter().enumerate().filter(|(_, edge)| is_open(edge)) {
            let (visits, in_flight) = (edge.visits as f32, f32::from(edge.in_flight));
            let utility = (edge.score.utility * visits - in_flight) / (visits + in_flight);
            let bound = utility
                + STANDARD_ERRORS * (edge.score.variance / (1.0 + visits)).sqrt()
                + exploration * edge.candidate.prior() / (1.0 + visits + in_flight);
            tried_share += edge.candidate.prior();
            if bound > best.1 {
                best = (index, bound);
            }
        }
        let first_play = self.score.utility
            + FIRST_PLAY_OPINION * (self.first_score.utility - self.score.utility)
            - FIRST_PLAY_REDUCTION * tried_share.sqrt();
        let is_better = |next: Candidate| {
            first_play + FIRST_PLAY_ADVANTAGE * next.advantage() + exploration * next.prior() > best.1
        };
        match self.next_untried(avoided) {
            Some(next) if is_better(self.untried[next]) => self.start_edge(next),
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
        self.edges.push(Edge::new(candidate, 0, self.first_score));
        self.edges.len() - 1
    }

    /// Of the tried moves that are not known to lose.
    fn most_visited(&self, avoided: CellSet) -> Option<&Edge> {
        self.tried(avoided).filter(|edge| !edge.score.is_lost()).max_by_key(|edge| edge.visits)
    }

    /// Recomputes the score from the edges: a proof if they give one, otherwise their weighted mean.
    /// Returns how far the edges alone put the value above the network's.
    pub fn rescore(&mut self) -> f32 {
        let favourite = self.most_visited(CellSet::EMPTY).map_or(0.0, |edge| edge.score.utility);
        let (mut total, mut value, mut utility, mut square) = (0.0, 0.0, 0.0, 0.0);
        let (mut quickest_win, mut slowest_loss, mut open) = (u16::MAX, 0, !self.untried.is_empty());
        for edge in &self.edges {
            match edge.score.proof {
                Some(Proof::Win(moves)) => quickest_win = quickest_win.min(moves),
                Some(Proof::Loss(moves)) => slowest_loss = slowest_loss.max(moves),
                None => open = true,
            }
            let weight = edge.weight(favourite);
            total += weight;
            value += weight * edge.score.value;
            utility += weight * edge.score.utility;
            square += weight * (edge.score.variance + edge.score.utility * edge.score.utility);
        }
        self.score = if quickest_win < u16::MAX {
            Score::proved(Proof::Win(quickest_win))
        } else if open {
            let (own, weight) =
                (self.first_score.corrected(self.correction), self.anchor.own_weight(self.visits, total));
            let mean = |own: f32, sum: f32| (weight * own + sum) / (weight + total);
            let utility = mean(own.utility, utility);
            let variance = (mean(own.utility * own.utility, square) - utility * utility).max(0.0);
            Score { value: mean(own.value, value), utility, variance, proof: None }
        } else {
            Score::proved(Proof::Loss(slowest_loss))
        };
        if total > 0.0 { value / total - self.first_score.value } else { 0.0 }
    }

    /// The unproved move to play: of those with a fair share of the visits, the one most surely good.
    pub fn choice(&self, avoided: CellSet) -> Option<&Edge> {
        let fewest = (self.most_visited(avoided)?.visits as f32 * CONTENDER_SHARE).max(1.0);
        let contenders =
            self.tried(avoided).filter(|edge| edge.score.proof.is_none() && edge.visits as f32 >= fewest);
        contenders.max_by(|a, b| a.lcb().total_cmp(&b.lcb()))
    }

    /// Whether all moves but one are known to lose.
    pub fn is_forced(&self) -> bool {
        self.untried.is_empty() && self.edges.iter().filter(|edge| !edge.score.is_lost()).count() == 1
    }

    /// Whether so many `more` visits could not give another move the most, and none looks nearly as good as the choice.
    pub fn is_choice_clear(&self, more: f64) -> bool {
        self.choice(CellSet::EMPTY).is_some_and(|choice| {
            let is_behind = |edge: &Edge| {
                let reach = edge.score.utility + RIVAL_REACH * (edge.score.utility - edge.lcb());
                f64::from(edge.visits) + more < f64::from(choice.visits)
                    && (edge.visits < RIVAL_VISITS || reach < choice.score.utility)
            };
            let others = self.tried([choice.candidate.cell()].into_iter().collect());
            more < f64::from(choice.visits) && others.filter(|edge| !edge.score.is_lost()).all(is_behind)
        })
    }

    /// The tried moves, best first: quick wins, the choice, the others by their visits, then slow losses.
    pub fn ranking(&self, avoided: CellSet) -> Vec<Edge> {
        let chosen = self.choice(avoided).map(|edge| edge.candidate.cell());
        let rank = |edge: &Edge| match edge.score.proof {
            Some(Proof::Win(moves)) => (3, -i64::from(moves)),
            None if Some(edge.candidate.cell()) == chosen => (2, 0),
            None => (1, i64::from(edge.visits)),
            Some(Proof::Loss(moves)) => (0, i64::from(moves)),
        };
        let mut edges: Vec<_> = self.tried(avoided).filter(|edge| edge.visits > 0).copied().collect();
        edges.sort_by(|a, b| rank(b).cmp(&rank(a)).then(b.score.utility.total_cmp(&a.score.utility)));
        edges
    }

    /// The first of the ranking.
    pub fn best_move(&self) -> Option<usize> {
        self.ranking(CellSet::EMPTY).first().map(|edge| edge.candidate.cell())
    }

    /// The memory that the node holds beyond its own size.
    pub fn heap_bytes(&self) -> usize {
        self.edges.capacity() * size_of::<Edge>() + self.untried.capacity() * size_of::<Candidate>()
    }
}

#[cfg(test)]
pub(super) mod tests;
