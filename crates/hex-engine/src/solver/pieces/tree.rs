//! The divided top of a proof, settled as far as the results reach.
//!
//! A position that is settled gets its piece of the certificate at once. So what its parent relies on is the
//! carrier that the checker will see.

use parlor_hex::{Cell, Color};
use parlor_hex_proof::parts::Point;
use rustc_hash::FxHashSet;

use super::{
    Part, UnitResult,
    hints::{Hints, Outlook},
};
use crate::{
    cell_set::CellSet,
    connections::{Lemmas, template::Template},
    grid::Stones,
    inferior::Surveyed,
    solver::{
        certificate::{Piece, Pieces, Strategy, Templates},
        node::{self, Open, ProofNumbers, ProvedWin},
        prover::{Budget, Prover},
        select,
        table::Entry,
    },
};

pub(super) enum Node<const W: usize> {
    Proved(Piece<W>),
    /// A position that may become a unit.
    Leaf(Stones<W>),
    Divided {
        stones: Stones<W>,
        /// For the side to move.
        numbers: ProofNumbers,
        /// The cells that lie in the carrier of every refutation so far.
        must_play: CellSet<W>,
        /// The moves that are still open, the most promising first. There is at least one.
        moves: Vec<(usize, Node<W>)>,
    },
}

impl<const W: usize> Node<W> {
    /// The position, unless it is proved.
    pub fn open_stones(&self) -> Option<&Stones<W>> {
        match self {
            Self::Leaf(stones) | Self::Divided { stones, .. } => Some(stones),
            Self::Proved(_) => None,
        }
    }

    /// Those of the `cells` that are proved to lose.
    pub fn refuted(&self, cells: CellSet<W>) -> CellSet<W> {
        if let Self::Divided { must_play, .. } = self { cells - *must_play } else { CellSet::EMPTY }
    }
}

/// Each method gives `None` if the budget or the memory ends first.
pub(super) struct Tree<'a, const W: usize> {
    pub prover: &'a mut Prover<W>,
    pub hints: &'a Hints,
    pub divided: &'a mut FxHashSet<Vec<Cell>>,
    pub has_results: bool,
    /// Only the templates, since the steps could not use what the prover has learned.
    lemmas: Lemmas<W>,
    templates: Templates<'a>,
    pieces: Pieces<W>,
    parts: Vec<Part>,
}

impl<'a, const W: usize> Tree<'a, W> {
    pub fn new(
        prover: &'a mut Prover<W>,
        templates: &'a [Template],
        budget: Budget<'a>,
        results: &[UnitResult],
        divided: &'a mut FxHashSet<Vec<Cell>>,
        hints: &'a Hints,
    ) -> Self {
        let grid = &prover.surveyor.grid;
        let piece = |(number, result): (usize, &UnitResult)| {
            let carrier = grid.set(result.carrier.iter().copied());
            (grid.stones(&result.position), Piece { number, winner: result.winner, carrier })
        };
        Self {
            pieces: (1..).zip(results).map(piece).collect(),
            parts: (0..results.len()).map(Part::Result).collect(),
            lemmas: Lemmas::new(grid, templates),
            templates: Templates::new(templates, budget),
            has_results: !results.is_empty(),
            prover,
            hints,
            divided,
        }
    }

    /// All the parts, of which the last proves the root as it was given, with no cell filled in.
    pub fn conclude(mut self, root: Stones<W>, winner: Color) -> Option<Vec<Part>> {
        self.prove(root, winner)?;
        Some(self.parts)
    }

    /// Adds the piece for a position that `winner` wins by the pieces so far, or at a glance.
    fn prove(&mut self, stones: Stones<W>, winner: Color) -> Option<Piece<W>> {
        let steps = Strategy::prove(self.prover, stones, winner, &mut self.templates, None, &self.pieces)?;
        let grid = &self.prover.surveyor.grid;
        let carrier =
            grid.set(steps.last()?.claim.carrier.points().filter_map(Point::cell)) & grid.empty(&stones);
        self.parts.push(Part::Steps(steps));
        Some(Piece { number: self.parts.len(), winner, carrier })
    }

    /// What is known of the position that `line` leads to.
    pub fn settle(&mut self, position: &Surveyed<W>, line: &mut Vec<Cell>) -> Option<Node<W>> {
        let stones = position.stones;
        if let Some(&piece) = self.pieces.get(&stones).filter(|_| !line.is_empty()) {
            return Some(Node::Proved(piece));
        }
        self.templates.budget.progress.count_position();
        let Prover { surveyor, expanders, .. } = &mut *self.prover;
        let found = match expanders[0].expand(
            surveyor,
            &self.lemmas,
            position,
            [None; 2],
            ProofNumbers::INFINITE,
            None,
        ) {
            _ if self.templates.budget.is_spent() => return None,
            node::Node::Solved(proved) => Ok(proved),
            node::Node::Open(open) if open.live.is_empty() || self.divided.contains(line) => {
                self.moves(position, *open, line)?
            }
            _ => Err(Node::Leaf(stones)),
        };
        let proved = match found {
            Ok(proved) => proved,
            Err(open) => return Some(open),
        };
        let entry = Entry {
            node: node::Node::Solved(proved),
            numbers: ProofNumbers::INFINITE,
            work: u32::MAX,
            visitors: 0,
        };
        self.prover.table.insert(stones, entry);
        let piece = self.prove(stones, proved.winner)?;
        self.pieces.insert(stones, piece);
        Some(Node::Proved(piece))
    }

    /// Settles the moves of a divided position. They prove it, or leave it open.
    fn moves(
        &mut self,
        position: &Surveyed<W>,
        mut open: Open<W>,
        line: &mut Vec<Cell>,
    ) -> Option<Result<ProvedWin<W>, Node<W>>> {
        let (stones, grid) = (position.stones, self.prover.surveyor.grid.clone());
        let empty = grid.empty(&stones);
        // Results count even for moves that need none, since their carriers may answer others. Of the rest, only
        // the moves that are still live when their turn comes are looked at.
        let is_begun = |&cell: &usize| {
            self.pieces.contains_key(&self.prover.surveyor.after(position, cell).0.stones)
                || self.divided.contains(&[&line[..], &[grid.cell(cell)]].concat())
        };
        let begun: CellSet<W> = empty.into_iter().filter(is_begun).collect();
        let others: Vec<usize> = open.live.iter().map(|next| next.cell.into()).collect();
        let mut children = Vec::new();
        for cell in begun.into_iter().chain(others.into_iter().filter(|&cell| !begun.contains(cell))) {
            if !begun.contains(cell) && open.live.iter().all(|next| usize::from(next.cell) != cell) {
                continue;
            }
            let (child, filling) = self.prover.surveyor.after(position, cell);
            line.push(grid.cell(cell));
            let node = self.settle(&child, line);
            line.pop();
            let Node::Proved(Piece { winner, carrier, .. }) = node.as_ref()? else {
                children.push((cell, node?));
                continue;
            };
            let (winner, carrier) = (*winner, *carrier | filling.captured(*winner));
            if winner == stones.to_move {
                return Some(Ok(ProvedWin { winner, cell: Some(cell as u16), carrier: carrier.with(cell) }));
            }
            open.add_threat(carrier);
            if grid.is_symmetric(&stones) {
                open.add_threat(grid.half_turn(carrier));
            }
        }
        if open.live.is_empty() {
            return Some(Ok(open.refutation(stones.to_move.opponent(), empty)));
        }
        Some(Err(self.ranked(stones, open, children)))
    }

    /// The open moves in the order in which the solver would take them.
    fn ranked(&self, stones: Stones<W>, mut open: Open<W>, mut children: Vec<(usize, Node<W>)>) -> Node<W> {
        for next in &mut open.live {
            let (_, child) =
                children.iter().find(|child| child.0 == usize::from(next.cell)).expect("it was looked at");
            let Some(after) = child.open_stones() else { continue };
            let hint = self.hints.get(after);
            let numbers = match (child, hint.map(|hint| hint.outlook)) {
                (_, Some(Outlook::Solved(winner, _))) if winner == stones.to_move => ProofNumbers::LOST,
                (_, Some(Outlook::Solved(..))) => ProofNumbers::LOST.flipped(),
                (Node::Divided { numbers, .. }, _) => *numbers,
                (_, Some(Outlook::Open(numbers))) => numbers,
                (_, None) => continue,
            };
            next.numbers = numbers.flipped().with_proof_scaled(next.penalty);
            next.work = hint.map_or(0, |hint| hint.work);
        }
        select::discount(&mut open);
        let (numbers, _) =
            select::most_proving(&open, CellSet::EMPTY, ProofNumbers { proof: 0.0, disproof: 0.0 });
        open.live.sort_by(|a, b| a.cost().total_cmp(&b.cost()));
        let rank = |cell: usize| open.live.iter().position(|next| usize::from(next.cell) == cell);
        children.retain(|child| rank(child.0).is_some());
        children.sort_by_key(|child| rank(child.0));
        let must_play = open.threats.iter().fold(CellSet::FULL, |common, &threat| common & threat);
        Node::Divided { stones, numbers, must_play, moves: children }
    }
}
