//! The walk through the winner's strategy: one move where the winner is to move, and all defences where it is not.

use parlor_hex::Color;
use parlor_hex_proof::parts::{Excuse, ExcuseKind, Point, Rule, Step, Turn};
use rustc_hash::FxHashMap;

use super::{
    Pieces,
    derive::Derivation,
    steps::{Draft, Premise, Steps},
    template::Templates,
};
use crate::{
    cell_set::CellSet,
    connections::{Crossing, Lemmas, Win, template::Placement, trace::Trace},
    grid::Stones,
    inferior::{Fill, Surveyed},
    solver::{node::Open, prover::Prover, table::hashed_bytes},
};

/// For the small solver that proves a template on the side.
const TEMPLATE_BYTES: usize = 2 << 20;

/// Each method that proves something gives `None` if the budget or the memory ends first.
pub(in crate::solver) struct Strategy<'a, 't, const W: usize> {
    prover: &'a mut Prover<W>,
    winner: Color,
    lemmas: Lemmas<W>,
    templates: &'a mut Templates<'t>,
    placed: FxHashMap<Placement, usize>,
    /// A template's proof goes to other boards, where a half turn would take it elsewhere.
    may_turn: bool,
    steps: Steps<W>,
    proved: FxHashMap<Stones<W>, Premise<W>>,
    pieces: &'a Pieces<W>,
}

impl<'a, 't, const W: usize> Strategy<'a, 't, W> {
    /// The steps of a position that `winner` wins. If it is the puzzle of a `template`, only earlier ones help.
    pub fn prove(
        prover: &'a mut Prover<W>,
        stones: Stones<W>,
        winner: Color,
        templates: &'a mut Templates<'t>,
        template: Option<usize>,
        pieces: &'a Pieces<W>,
    ) -> Option<Vec<Step>> {
        let (grid, root) = (&prover.surveyor.grid, prover.surveyor.survey(stones));
        let lemmas = Lemmas::new(grid, &templates.list[..template.unwrap_or(templates.list.len())]);
        let (steps, may_turn) = (Steps::new(grid), template.is_none());
        let (placed, proved) = Default::default();
        let mut strategy =
            Self { prover, winner, lemmas, templates, placed, may_turn, steps, proved, pieces };
        let last = strategy.after(&root, None)?;
        Some(strategy.steps.leading_to(last))
    }

    fn bytes(&self) -> usize {
        let growing = self.steps.bytes() + self.proved.len() * hashed_bytes::<(Stones<W>, Premise<W>)>();
        // The allocator keeps some of what the table gives up.
        growing + growing / 8 + self.lemmas.most_bytes() + TEMPLATE_BYTES
    }

    fn draft(&self, to_move: Color, own: CellSet<W>, carrier: CellSet<W>) -> Draft<W> {
        Draft::new(
            if to_move == self.winner { Turn::First } else { Turn::Second },
            Point::EDGES,
            own,
            carrier,
        )
    }

    /// Proves the position after a `stone` of the side to move, or as it is, by way of its filled form.
    fn after(&mut self, position: &Surveyed<W>, stone: Option<usize>) -> Option<Premise<W>> {
        let surveyor = &self.prover.surveyor;
        let (filled, stones) = match stone {
            Some(cell) => (surveyor.after(position, cell).0, position.stones.after(cell)),
            None => (surveyor.filled(position.stones).0, position.stones),
        };
        let premise = self.filled(&filled)?;
        let surveyor = &self.prover.surveyor;
        let mut draft = self.draft(stones.to_move, stones.of(self.winner), premise.carrier);
        draft.fill(&surveyor.grid, surveyor.fills(position, stone, self.winner), premise.stones);
        for fill in draft.fills.iter().filter(|fill| matches!(fill, Fill::Captured(_))) {
            draft.carrier |= fill.cells();
        }
        let rule = Rule::By(draft.cite(premise));
        Some(self.steps.finish(draft, rule))
    }

    fn filled(&mut self, position: &Surveyed<W>) -> Option<Premise<W>> {
        let (grid, stones) = (&self.prover.surveyor.grid, &position.stones);
        if let Some(&known) = self.proved.get(stones) {
            return Some(known);
        }
        self.templates.budget.progress.count_position();
        let own = stones.of(self.winner);
        let premise = if self.templates.budget.is_spent() || !self.prover.table.lend(self.bytes()) {
            return None;
        } else if let Some(piece) = self.pieces.get(stones) {
            let draft = Draft { needed: own, ..self.draft(stones.to_move, own, piece.carrier) };
            self.steps.finish(draft, Rule::From(piece.number))
        } else if grid.is_connected(stones, self.winner) {
            let needed = grid.flood(grid.edges(self.winner)[0], own);
            let draft = Draft { needed, ..self.draft(stones.to_move, own, CellSet::EMPTY) };
            self.steps.finish(draft, Rule::Joined)
        } else if stones.to_move == self.winner {
            self.winning_move(position)?
        } else {
            self.all_defences(position)?
        };
        self.proved.insert(*stones, premise);
        Some(premise)
    }

    /// H-search for the winner.
    fn crossing(&mut self, position: &Surveyed<W>) -> (Crossing<W>, Trace<W>) {
        let expander = &mut self.prover.expanders[0];
        expander.connections.start_trace();
        let crossing = expander.crossing(&self.prover.surveyor, &self.lemmas, position, self.winner);
        (crossing, expander.connections.take_trace())
    }

    fn derivation<'d>(&'d mut self, position: &'d Surveyed<W>, trace: &'d Trace<W>) -> Derivation<'d, 't, W> {
        let Self { prover, winner, steps, templates, placed, .. } = self;
        let (surveyor, done) = (&prover.surveyor, FxHashMap::default());
        Derivation { surveyor, position, color: *winner, trace, steps, templates, placed, done }
    }

    fn winning_move(&mut self, position: &Surveyed<W>) -> Option<Premise<W>> {
        let (stones, color) = (&position.stones, self.winner);
        let cell = match self.prover.table.solved(stones).and_then(|(proved, _)| proved.cell) {
            Some(cell) => cell.into(),
            None => match self.crossing(position) {
                (Crossing::Won { key: Some(key), .. }, _) => key,
                (Crossing::Won { key: None, carrier }, trace) => {
                    return self.derivation(position, &trace).connection([0, 1], true, carrier);
                }
                (Crossing::Threats(_), _) => {
                    let proved = self.prover.prove(*stones, self.templates.budget)?;
                    assert_eq!(proved.winner, color, "the strategy has left the positions that it wins");
                    self.prover.best_move(stones, &proved)
                }
            },
        };
        let before = self.proved.len();
        let reply = self.after(position, Some(cell))?;
        let (work, step) = ((self.proved.len() - before) as u32, Some(reply.number as u32));
        let win = Win { color, own: stones.of(color).with(cell), carrier: reply.carrier, work, step };
        self.lemmas.learn(&self.prover.surveyor.grid, win);
        let mut draft =
            Draft { key: Some(cell), ..self.draft(color, stones.of(color), reply.carrier.with(cell)) };
        let rule = Rule::By(draft.cite(reply));
        Some(self.steps.finish(draft, rule))
    }

    fn all_defences(&mut self, position: &Surveyed<W>) -> Option<Premise<W>> {
        let stones = &position.stones;
        let (threats, trace) = match self.crossing(position) {
            (Crossing::Won { carrier, .. }, trace) => {
                return self.derivation(position, &trace).connection([0, 1], true, carrier);
            }
            (Crossing::Threats(threats), trace) => (threats, trace),
        };
        let (mut live, mut open) =
            self.prover.expanders[0].defences(&self.prover.surveyor, position, threats);
        let mut refutations = Vec::new();
        // What other pieces refute costs nothing, and its carriers may answer the rest.
        let mut in_pieces = self.moves_in_pieces(position);
        while let Some(cell) = in_pieces.pop().or_else(|| self.next_defence(position, live)) {
            let refutation = self.after(position, Some(cell))?;
            for premise in [refutation].into_iter().chain(self.turned(position, refutation)) {
                live &= premise.carrier;
                open.add_threat(premise.carrier);
                refutations.push(premise);
            }
        }

        let empty = self.prover.surveyor.grid.empty(stones);
        let carrier = open.refutation(self.winner, empty).carrier;
        let mut draft = self.draft(stones.to_move, stones.of(self.winner), carrier);
        let excuses = self.excuses(position, &open, &mut draft);
        if open.threats.is_empty() {
            draft.needed |= draft.own;
        }
        let mut derivation = self.derivation(position, &trace);
        let cited = open.threats.iter().map(|&threat| {
            let searched = refutations.iter().copied().find(|premise| premise.carrier == threat);
            Some(draft.cite(searched.or_else(|| derivation.connection([0, 1], false, threat))?))
        });
        let rule = Rule::Or(cited.collect::<Option<_>>()?, excuses);
        Some(self.steps.finish(draft, rule))
    }

    fn moves_in_pieces(&self, position: &Surveyed<W>) -> CellSet<W> {
        if self.pieces.is_empty() {
            return CellSet::EMPTY;
        }
        let surveyor = &self.prover.surveyor;
        let has_piece = |&cell: &usize| self.pieces.contains_key(&surveyor.after(position, cell).0.stones);
        surveyor.grid.empty(&position.stones).into_iter().filter(has_piece).collect()
    }

    /// The move that the search refuted most quickly, or else the guide's favourite.
    fn next_defence(&mut self, position: &Surveyed<W>, live: CellSet<W>) -> Option<usize> {
        let work = |cell| {
            let child = self.prover.surveyor.after(position, cell).0;
            Some((self.prover.table.solved(&child.stones)?.1, cell))
        };
        match live.into_iter().filter_map(work).min() {
            Some((_, cell)) => Some(cell),
            None if live.has_several() => {
                let policy = self.prover.policy(&position.stones);
                live.into_iter().max_by(|&a, &b| policy[a].total_cmp(&policy[b]))
            }
            None => live.first(),
        }
    }

    /// The same refutation after a half turn, if that leaves the position as it is.
    fn turned(&mut self, position: &Surveyed<W>, premise: Premise<W>) -> Option<Premise<W>> {
        let grid = &self.prover.surveyor.grid;
        (self.may_turn && grid.is_symmetric(&position.stones)).then(|| {
            let [stones, carrier] = [premise.stones, premise.carrier].map(|cells| grid.half_turn(cells));
            let draft = Draft { needed: stones, ..Draft::new(Turn::First, Point::EDGES, stones, carrier) };
            self.steps.finish(draft, Rule::Turned(premise.number))
        })
    }

    /// The reasons for the inferior moves that none of the node's threats answers.
    fn excuses(&self, position: &Surveyed<W>, open: &Open<W>, draft: &mut Draft<W>) -> Vec<Excuse> {
        let (surveyor, mut excuses) = (&self.prover.surveyor, Vec::new());
        let empty = surveyor.grid.empty(&position.stones);
        let mut excuse = |kind, cell, other, fills| {
            let fills = self.steps.fills(&draft.select(&surveyor.grid, fills, CellSet::single(cell)));
            excuses.push(Excuse {
                kind,
                cell: self.steps.point(cell),
                other: self.steps.point(other),
                fills,
            });
        };
        let mut unanswered = open.threats.iter().fold(empty, |common, &threat| common & threat);
        for &(cell, reply) in open.vulnerable.iter().filter(|(cell, _)| unanswered.contains((*cell).into())) {
            let cell = usize::from(cell);
            let kill = |killer| {
                let fills = surveyor.gain_fills(position, killer, self.winner);
                let last = fills.iter().position(|fill| matches!(fill, Fill::Dead(dead) if *dead == cell))?;
                let is_affordable =
                    |fill: &Fill| matches!(fill, Fill::Dead(_)) || fill.cells().is_within(reply);
                fills[..last].iter().all(is_affordable).then_some((killer, fills))
            };
            let (killer, fills) = reply.into_iter().find_map(kill).expect("a vulnerable move has a killer");
            excuse(ExcuseKind::Vulnerable, cell, killer, fills);
        }
        // A move that is dominated is thereby answered, and may dominate others.
        let mut better = empty - unanswered;
        while unanswered.meets(open.dominated) {
            let other = better.pop().expect("a dominated move has a better one");
            let fills = surveyor.gain_fills(position, other, self.winner.opponent());
            let gained = fills.iter().fold(CellSet::EMPTY, |gained, fill| gained | fill.cells());
            for cell in gained & unanswered & open.dominated {
                excuse(ExcuseKind::Dominated, cell, other, fills.clone());
                (unanswered, better) = (unanswered.without(cell), better.with(cell));
            }
        }
        excuses
    }
}
