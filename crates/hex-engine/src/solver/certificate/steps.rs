//! A certificate's steps as they pile up. Each claim is kept once, and each names only the stones that it needs.

use std::hash::BuildHasher;

use parlor_hex_proof::parts::{self, Claim, Point, Rule, Set, Step, Turn};
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::{cell_set::CellSet, grid::Grid, inferior::Fill, solver::table::hashed_bytes};

/// The lists of a step's fills, premises and excuses, on average.
const LISTS_BYTES: usize = 64;

/// A step that has been made. Its claim needs no more than these cells, and the edges.
#[derive(Clone, Copy)]
pub(super) struct Premise<const W: usize> {
    pub number: usize,
    pub stones: CellSet<W>,
    pub carrier: CellSet<W>,
}

/// A step that is being put together.
pub(super) struct Draft<const W: usize> {
    pub turn: Turn,
    pub ends: [Point; 2],
    /// The stones that the owner has.
    pub own: CellSet<W>,
    /// The cells that the reason needs to be the owner's. Those outside `own` come from the key and the fills.
    pub needed: CellSet<W>,
    pub carrier: CellSet<W>,
    pub key: Option<usize>,
    pub fills: Vec<Fill>,
}

impl<const W: usize> Draft<W> {
    pub fn new(turn: Turn, ends: [Point; 2], own: CellSet<W>, carrier: CellSet<W>) -> Self {
        Self { turn, ends, own, needed: CellSet::EMPTY, carrier, key: None, fills: Vec::new() }
    }

    /// The number of a premise, whose stones it then needs too.
    pub fn cite(&mut self, premise: Premise<W>) -> usize {
        self.needed |= premise.stones;
        premise.number
    }

    /// Those of the `fills` that it takes to get to the `wanted` cells. A fill rests on its neighbours alone.
    pub fn select(&mut self, grid: &Grid<W>, mut fills: Vec<Fill>, mut wanted: CellSet<W>) -> Vec<Fill> {
        fills.reverse();
        fills.retain(|fill| {
            let is_needed = fill.cells().meets(wanted);
            if is_needed {
                wanted |= grid.spread(fill.cells());
                self.needed |= grid.spread(fill.cells());
            }
            is_needed
        });
        fills.reverse();
        fills
    }

    /// Gives the owner what it takes of the `fills` to get the `wanted` cells, unless it has that already.
    pub fn fill(&mut self, grid: &Grid<W>, fills: Vec<Fill>, wanted: CellSet<W>) {
        let has =
            self.fills.iter().fold(self.own | self.key.into_iter().collect(), |has, fill| has | fill.cells());
        let selected = self.select(grid, fills, wanted);
        self.fills.extend(selected.into_iter().filter(|fill| !fill.cells().is_within(has)));
    }
}

pub(super) struct Steps<const W: usize> {
    points: Vec<Point>,
    list: Vec<Step>,
    /// By the hash of a claim, since the claim itself is over half of a step.
    numbers: FxHashMap<u64, u32>,
}

impl<const W: usize> Steps<W> {
    pub fn new(grid: &Grid<W>) -> Self {
        Self {
            points: grid.size.cells().map(Point::of).collect(),
            list: Vec::new(),
            numbers: FxHashMap::default(),
        }
    }

    pub fn bytes(&self) -> usize {
        self.list.len() * (size_of::<Step>() + LISTS_BYTES + hashed_bytes::<(u64, u32)>())
    }

    pub fn point(&self, cell: usize) -> Point {
        self.points[cell]
    }

    pub fn fills(&self, fills: &[Fill]) -> Vec<parts::Fill> {
        let written = |&fill: &Fill| match fill {
            Fill::Dead(cell) => parts::Fill::Dead(self.point(cell)),
            Fill::Captured(pair) => parts::Fill::Captured(pair.map(|cell| self.point(cell))),
        };
        fills.iter().map(written).collect()
    }

    pub fn finish(&mut self, draft: Draft<W>, rule: Rule) -> Premise<W> {
        let Draft { turn, ends, own, needed, carrier, key, fills } = draft;
        let set = |cells: CellSet<W>| Set::from_iter(cells.into_iter().map(|cell| self.point(cell)));
        let claim = Claim {
            turn,
            ends,
            stones: set(own & needed) | Set::from_iter(Point::EDGES),
            carrier: set(carrier),
        };
        let step = Step { claim, key: key.map(|key| self.point(key)), fills: self.fills(&fills), rule };
        Premise { number: self.add(step), stones: own & needed, carrier }
    }

    /// The number of the first step with this claim.
    fn add(&mut self, step: Step) -> usize {
        let sorted = |mut claim: Claim| {
            claim.ends.sort();
            claim
        };
        let claim = sorted(step.claim);
        let number =
            *self.numbers.entry(FxBuildHasher.hash_one(claim)).or_insert(self.list.len() as u32 + 1) as usize;
        // Where two hashes clash, a claim is only kept twice.
        if self.list.get(number - 1).is_some_and(|known| sorted(known.claim) == claim) {
            return number;
        }
        self.list.push(step);
        self.list.len()
    }

    /// Adds a proof from another board, with its points moved. Returns the number of its last step.
    pub fn add_image(&mut self, proof: &[Step], moved: impl Fn(Point) -> Point) -> usize {
        let mut numbers = Vec::with_capacity(proof.len());
        for mut step in proof.iter().cloned() {
            let Claim { ends, stones, carrier, .. } = &mut step.claim;
            [*stones, *carrier] = [*stones, *carrier].map(|set| set.points().map(&moved).collect());
            let excuses = if let Rule::Or(_, excuses) = &mut step.rule { &mut excuses[..] } else { &mut [] };
            let (mut points, mut fills) = (Vec::from_iter(ends), Vec::from_iter(&mut step.fills));
            for excuse in excuses {
                points.extend([&mut excuse.cell, &mut excuse.other]);
                fills.extend(&mut excuse.fills);
            }
            let filled = fills.into_iter().flat_map(|fill| match fill {
                parts::Fill::Dead(cell) => std::slice::from_mut(cell),
                parts::Fill::Captured(pair) => pair,
            });
            points.into_iter().chain(&mut step.key).chain(filled).for_each(|point| *point = moved(*point));
            premises(&mut step.rule).iter_mut().for_each(|number| *number = numbers[*number - 1]);
            numbers.push(self.add(step));
        }
        numbers[proof.len() - 1]
    }

    /// The steps on which `last` rests, and then that one, numbered afresh.
    pub fn leading_to(self, last: Premise<W>) -> Vec<Step> {
        let mut list = self.list;
        list.truncate(last.number);
        needed_by_last(list, |step| premises(&mut step.rule).iter_mut().collect())
    }
}

/// The items on which the last one rests, and then that one, numbered afresh. `cited` gives an item's numbers of
/// earlier ones, which count from 1.
pub(in crate::solver) fn needed_by_last<T>(
    mut list: Vec<T>,
    cited: impl Fn(&mut T) -> Vec<&mut usize>,
) -> Vec<T> {
    let mut is_used = vec![false; list.len() + 1];
    is_used[list.len()] = true;
    for (index, item) in list.iter_mut().enumerate().rev() {
        if is_used[index + 1] {
            cited(item).into_iter().for_each(|number| is_used[*number] = true);
        }
    }
    // For each item so far, how many are used up to there.
    let mut numbers = vec![0];
    list.retain_mut(|item| {
        let (is_used, before) = (is_used[numbers.len()], numbers[numbers.len() - 1]);
        if is_used {
            cited(item).into_iter().for_each(|number| *number = numbers[*number]);
        }
        numbers.push(before + usize::from(is_used));
        is_used
    });
    list
}

fn premises(rule: &mut Rule) -> &mut [usize] {
    match rule {
        Rule::Joined | Rule::From(_) => &mut [],
        Rule::By(number) | Rule::Turned(number) | Rule::Part(number) => std::slice::from_mut(number),
        Rule::And(numbers) => numbers,
        Rule::Or(numbers, _) => numbers,
    }
}
