//! The connections of one H-search, as steps.

use parlor_hex::Color;
use parlor_hex_proof::parts::{Point, Rule, Turn};
use rustc_hash::FxHashMap;

use super::{
    steps::{Draft, Premise, Steps},
    template::Templates,
};
use crate::{
    cell_set::CellSet,
    connections::{
        EDGES, Lemma, NO_KEY, Source,
        template::Placement,
        trace::{Cause, Trace},
    },
    inferior::{Surveyed, Surveyor},
};

pub(super) struct Derivation<'a, 't, const W: usize> {
    pub surveyor: &'a Surveyor<W>,
    pub position: &'a Surveyed<W>,
    pub color: Color,
    pub trace: &'a Trace<W>,
    pub steps: &'a mut Steps<W>,
    pub templates: &'a mut Templates<'t>,
    /// The step of each template that the certificate has so far.
    pub placed: &'a mut FxHashMap<Placement, usize>,
    pub done: FxHashMap<([u16; 2], bool, CellSet<W>), Premise<W>>,
}

impl<const W: usize> Derivation<'_, '_, W> {
    /// `None` if the budget ends while a template is being proved.
    pub fn connection(&mut self, ends: [u16; 2], is_full: bool, carrier: CellSet<W>) -> Option<Premise<W>> {
        let name = ([ends[0].min(ends[1]), ends[0].max(ends[1])], is_full, carrier);
        if let Some(&premise) = self.done.get(&name) {
            return Some(premise);
        }
        let mut draft = self.draft(ends, is_full, carrier);
        let rule = match self.trace.find(ends, is_full, carrier) {
            Some((_, Cause::Touch)) => Rule::Joined,
            Some((found, Cause::Lemma(lemma))) => {
                draft.key = (found.key != NO_KEY).then_some(found.key.into());
                // Some of its carrier may have been played since.
                draft.needed |= lemma.area;
                Rule::By(draft.cite(self.lemma(lemma)?))
            }
            Some((_, Cause::And([first, second]))) => {
                let ([near, middle], far) = (first.ends, second.ends[0]);
                draft.key = self.trace.cell(middle);
                self.settle(&mut draft, first.carrier & second.carrier, &[middle, near, far]);
                let halves = if near == ends[0] { [first, second] } else { [second, first] };
                let [a, b] = halves.map(|half| self.connection(half.ends, half.key == NO_KEY, half.carrier));
                Rule::And([draft.cite(a?), draft.cite(b?)])
            }
            Some((found, Cause::Or(semis))) => {
                self.settle(
                    &mut draft,
                    semis.iter().fold(CellSet::FULL, |all, &semi| all & semi),
                    &found.ends,
                );
                let cited = semis.iter().map(|&semi| Some(draft.cite(self.connection(ends, false, semi)?)));
                Rule::Or(cited.collect::<Option<_>>()?, Vec::new())
            }
            // Two empty cells that touch, one half of their bridge, or the bridge.
            None if !carrier.has_several() => {
                draft.key = carrier.first();
                Rule::Joined
            }
            None => {
                let half = |cell| Some(self.connection(ends, false, CellSet::single(cell))?.number);
                Rule::Or(carrier.into_iter().map(half).collect::<Option<_>>()?, Vec::new())
            }
        };
        let premise = self.steps.finish(draft, rule);
        self.done.insert(name, premise);
        Some(premise)
    }

    /// An end's stones, or its empty cell.
    fn cells(&self, end: u16) -> CellSet<W> {
        self.trace.cell(end).map_or_else(|| self.trace.groups[usize::from(end)], CellSet::single)
    }

    fn point(&self, end: u16) -> Point {
        match self.cells(end).first() {
            Some(cell) if usize::from(end) >= EDGES => self.steps.point(cell),
            _ => Point::EDGES[usize::from(end)],
        }
    }

    fn draft(&self, ends: [u16; 2], is_full: bool, carrier: CellSet<W>) -> Draft<W> {
        let needed = self.cells(ends[0]) | self.cells(ends[1]);
        let (turn, own) =
            (if is_full { Turn::Second } else { Turn::First }, self.position.stones.of(self.color));
        Draft { needed, ..Draft::new(turn, ends.map(|end| self.point(end)), own | needed, carrier) }
    }

    /// Fills in the `shared` cells, as stones on these ends gain them.
    fn settle(&self, draft: &mut Draft<W>, mut shared: CellSet<W>, ends: &[u16]) {
        for cell in ends.iter().filter_map(|&end| self.trace.cell(end)) {
            if !shared.is_empty() {
                let fills = self.surveyor.gain_fills(self.position, cell, self.color);
                let left = fills.iter().fold(shared, |left, fill| left - fill.cells());
                draft.fill(&self.surveyor.grid, fills, shared - left);
                shared = left;
            }
        }
    }

    fn lemma(&mut self, &Lemma { stones, area, ends, source, .. }: &Lemma<W>) -> Option<Premise<W>> {
        let carrier = area - stones;
        match source {
            Source::Template(placement) => {
                let size = self.surveyor.grid.size;
                let number = match self.placed.get(&placement) {
                    Some(&number) => number,
                    None => self.templates.place(placement, size, self.color, self.steps)?,
                };
                self.placed.insert(placement, number);
                Some(Premise { number, stones, carrier })
            }
            Source::Win(whole) => {
                let point =
                    |end: usize| ends[end].first().map_or(Point::EDGES[end], |cell| self.steps.point(cell));
                let draft =
                    Draft { needed: stones, ..Draft::new(Turn::Second, [0, 1].map(point), stones, carrier) };
                let whole = whole.expect("a certificate's lemmas are its own");
                Some(self.steps.finish(draft, Rule::Part(whole as usize)))
            }
        }
    }
}
