//! Dealing out the values from the lowest up, and remembering how each position can be finished.
//!
//! When some faces get the next value, their pairs with all faces still blank are settled. So the rest
//! of the deal depends only on how many faces of each die are blank, and how much penalty each link
//! can still take. Gaps between values change no odds: they are left out, and put back by a binomial.
//! Turning the cycle changes none either, so a position is remembered once for all its turns.

use std::ops::ControlFlow;

use dashu_int::UBig;
use rustc_hash::FxHashMap;

use super::{Cycle, Goal, Method, Numbering, Search};
use crate::{
    Error, Watch,
    cost::{Cost, Estimate, multisets},
};

const DICE: usize = Search::MAX_DICE as usize;
const POSITION_STEPS: f64 = 400.0;
const DEAL_STEPS: f64 = 25.0;

/// How many faces of each die get the next value.
type Deal = [u16; DICE];

#[derive(Clone, Copy)]
struct Position {
    blank: [u16; DICE],
    /// The penalty that each die can still take against the next.
    slack: [u16; DICE],
}

impl Position {
    /// The least of the position's turns. Five bits hold the most faces, and eleven the highest penalty.
    fn key(&self, dice: u32) -> [u64; 2] {
        let pack = |key: u128, die: usize| key << 16 | u128::from(self.slack[die] << 5 | self.blank[die]);
        let turn = |key: &u128| Some(key >> 16 | (key & 0xffff) << (16 * (dice - 1)));
        let turns = std::iter::successors(Some((0..dice as usize).fold(0, pack)), turn);
        let least = turns.take(dice as usize).min().unwrap_or(0);
        [(least >> 64) as u64, least as u64]
    }

    fn is_finished(&self) -> bool {
        self.blank == [0; DICE]
    }
}

/// Where a position's numbers of endings are kept: those with `fewest` more values, then one more, and so on.
#[derive(Clone, Copy)]
struct Endings {
    start: u32,
    fewest: u8,
    length: u8,
}

pub struct Sweep {
    search: Search,
    known: FxHashMap<[u64; 2], Endings>,
    counts: Vec<u128>,
}

/// The most faces that can get one value from one die.
fn widest_deal(search: Search) -> u32 {
    match search.numbering {
        // Every value needs a face.
        Numbering::Unshared => (search.dice * search.faces + 1).saturating_sub(search.max).min(search.faces),
        _ => search.faces,
    }
}

pub fn estimate(search: Search, goal: Goal) -> Estimate {
    let most = cost(search, search.most_penalty());
    // A listing may end at the first bound.
    let least = if goal == Goal::Best { cost(search, *search.bounds().start()) } else { most };
    Estimate { least: Cost::new(least.steps / 4.0, least.bytes / 4.0), most }
}

fn cost(search: Search, bound: u16) -> Cost {
    let Search { dice, faces, max, numbering, .. } = search;
    let values = f64::from(max.min(dice * faces));
    // Six dice that may share values could be a cycle of three twice over.
    let is_suited = numbering == Numbering::Unshared || (numbering == Numbering::Any && dice < 6);
    if !is_suited || multisets(values, faces.into()).powi(dice as i32) >= u128::MAX as f64 {
        return Cost::new(f64::INFINITY, 0.0);
    }
    let [loss, bound] = [search.loss(), bound].map(i64::from);
    let faces = i64::from(faces);
    // The number of slacks that a link can have, by the blank faces of its two dice.
    let slacks = |blank: i64, next: i64| {
        let [low, high] =
            [faces, next].map(|above| (bound - loss * (faces - blank) * above).min(loss * blank * next));
        (high - low.max(0) + 1).max(0) as f64
    };
    // The sum over all blank counts of the product around the cycle.
    let around = |weight: &dyn Fn(i64) -> f64| -> f64 {
        let from = |first: i64| {
            let mut paths: Vec<_> = (0..=faces).map(|blank| f64::from(blank == first)).collect();
            for _ in 0..dice {
                let into =
                    |next| (0..).zip(&paths).map(|(blank, ways)| ways * slacks(blank, next)).sum::<f64>();
                paths = (0..=faces).map(|next| weight(next) * into(next)).collect();
            }
            paths[first as usize]
        };
        (0..=faces).map(from).sum::<f64>() / f64::from(dice)
    };
    let positions = around(&|_| 1.0);
    let deals = match numbering {
        Numbering::Unshared => positions * f64::from(dice * widest_deal(search)),
        // Most deals cost some link too much, and are cut off early.
        _ => around(&|blank| blank as f64 + 1.0) / 4.0,
    };
    let counts = if widest_deal(search) == 1 { 1.0 } else { values / 4.0 };
    Cost { steps: positions * POSITION_STEPS + deals * DEAL_STEPS, bytes: positions * (50.0 + 16.0 * counts) }
}

impl Sweep {
    pub fn new(search: Search) -> Self {
        Self { search, known: FxHashMap::default(), counts: Vec::new() }
    }

    /// The first position. Few of the positions under another bound come up again, so they are dropped.
    fn restart(&mut self, bound: u16) -> Position {
        self.known.clear();
        self.counts.clear();
        let each =
            |number| std::array::from_fn(|die| if die < self.search.dice as usize { number } else { 0 });
        Position { blank: each(self.search.faces as u16), slack: each(bound) }
    }

    /// Every way to give the next value to some faces that keeps each link within its slack.
    fn deals(&self, from: &Position) -> Vec<(Deal, Position)> {
        let mut deals = Vec::new();
        self.deal_from(0, from, [0; DICE], *from, &mut deals);
        deals
    }

    fn deal_from(
        &self,
        die: usize,
        from: &Position,
        mut deal: Deal,
        mut to: Position,
        deals: &mut Vec<(Deal, Position)>,
    ) {
        let (last, loss) = (self.search.dice as usize - 1, self.search.loss());
        let is_taken = self.search.numbering == Numbering::Unshared && deal != [0; DICE];
        let most = if is_taken { 0 } else { from.blank[die].min(widest_deal(self.search) as u16) };
        for faces in 0..=most {
            deal[die] = faces;
            to.blank[die] = from.blank[die] - faces;
            let mut settle = |winner: usize, loser: usize| {
                let penalty = deal[winner] * (deal[loser] + loss * to.blank[loser]);
                // Slack beyond what the blank faces could lose makes no difference.
                let useful = loss * to.blank[winner] * to.blank[loser];
                to.slack[winner] = from.slack[winner].saturating_sub(penalty).min(useful);
                penalty <= from.slack[winner]
            };
            if die > 0 && !settle(die - 1, die) {
                continue;
            }
            if die < last {
                self.deal_from(die + 1, from, deal, to, deals);
            } else if settle(last, 0) && deal != [0; DICE] {
                deals.push((deal, to));
            }
        }
    }

    fn endings(&mut self, position: &Position, watch: &mut Watch) -> Result<Endings, Error> {
        let key = position.key(self.search.dice);
        if let Some(&endings) = self.known.get(&key) {
            return Ok(endings);
        }
        let blank: u16 = position.blank.iter().sum();
        let mut counts = vec![0; usize::from(blank).min(self.search.max as usize) + 1];
        counts[0] = position.is_finished().into();
        let deals = self.deals(position);
        watch.spend(POSITION_STEPS + DEAL_STEPS * deals.len() as f64)?;
        for (_, next) in &deals {
            let endings = self.endings(next, watch)?;
            let longer = counts.iter_mut().skip(usize::from(endings.fewest) + 1);
            longer.zip(self.counts(endings)).for_each(|(count, more)| *count += more);
        }
        let fewest = counts.iter().position(|&count| count > 0).unwrap_or(0);
        let end = counts.iter().rposition(|&count| count > 0).map_or(0, |most| most + 1);
        let endings =
            Endings { start: self.counts.len() as u32, fewest: fewest as u8, length: (end - fewest) as u8 };
        self.counts.extend(&counts[fewest..end]);
        self.known.insert(key, endings);
        // While the map grows, the old one stands beside one of twice its size.
        let maps = if self.known.len() == self.known.capacity() { 3 } else { 1 };
        watch.hold((maps * 29 * self.known.capacity() + 16 * self.counts.len()) as f64)?;
        Ok(endings)
    }

    fn counts(&self, endings: Endings) -> &[u128] {
        &self.counts[endings.start as usize..][..endings.length.into()]
    }

    /// Whether a position can be finished so that the last of `values` more values is used.
    fn can_finish(&mut self, position: &Position, values: u16, watch: &mut Watch) -> Result<bool, Error> {
        let endings = self.endings(position, watch)?;
        let Some(spare) = values.checked_sub(endings.fewest.into()) else { return Ok(false) };
        let may_leave_gaps = self.search.numbering == Numbering::Any && !position.is_finished();
        let index = if may_leave_gaps { 0 } else { spare.into() };
        Ok(self.counts(endings).get(index).is_some_and(|&count| count > 0))
    }

    /// Visits the cycles that go on from `dice` with values in a range, and use the last of them.
    fn finish(
        &mut self,
        position: &Position,
        dice: &Cycle,
        [first, last]: [u16; 2],
        watch: &mut Watch,
        visit: &mut dyn FnMut(Cycle) -> ControlFlow<()>,
    ) -> Result<ControlFlow<()>, Error> {
        // Only the turn that starts with the least die is visited. A blank face will be above all others.
        let padded = |die: usize| dice[die].iter().chain([&u16::MAX]);
        if (1..dice.len()).any(|die| padded(die).lt(padded(0))) {
            return Ok(ControlFlow::Continue(()));
        }
        if position.is_finished() {
            return Ok(visit(dice.clone()));
        }
        let deals = self.deals(position);
        for value in first..=if self.search.numbering == Numbering::Any { last } else { first } {
            watch.spend(POSITION_STEPS + DEAL_STEPS * deals.len() as f64)?;
            for (deal, next) in &deals {
                if self.can_finish(next, last - value, watch)? {
                    let mut dice = dice.clone();
                    dice.iter_mut()
                        .zip(deal)
                        .for_each(|(die, &faces)| die.resize(die.len() + usize::from(faces), value));
                    if self.finish(next, &dice, [value + 1, last], watch, visit)?.is_break() {
                        return Ok(ControlFlow::Break(()));
                    }
                }
            }
        }
        Ok(ControlFlow::Continue(()))
    }
}

impl Method for Sweep {
    fn count(&mut self, bound: u16, watch: &mut Watch) -> Result<UBig, Error> {
        let first = self.restart(bound);
        let endings = self.endings(&first, watch)?;
        let max = self.search.max;
        let spreads = |values: u32| match self.search.numbering {
            Numbering::Any => (0..values).fold(UBig::ONE, |ways, used| ways * (max - used) / (used + 1)),
            _ => UBig::from(values == max),
        };
        let counts = (endings.fewest.into()..).zip(self.counts(endings));
        // Each cycle was dealt once from each of its dice.
        Ok(counts.map(|(values, &count)| spreads(values) * count).sum::<UBig>() / self.search.dice)
    }

    fn each(
        &mut self,
        bound: u16,
        watch: &mut Watch,
        visit: &mut dyn FnMut(Cycle) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        let first = self.restart(bound);
        let (blank_dice, max) = (vec![Vec::new(); self.search.dice as usize], self.search.max as u16);
        for last in if self.search.numbering == Numbering::Any { 1 } else { max }..=max {
            if self.can_finish(&first, last, watch)?
                && self.finish(&first, &blank_dice, [1, last], watch, visit)?.is_break()
            {
                break;
            }
        }
        Ok(())
    }
}
