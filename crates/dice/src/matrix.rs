//! Every die of a set against every other.

use std::ops::ControlFlow;

use crate::{
    Beats, Duel, Error, Odds, Pool, Rules, Set, Watch,
    cost::{Cost, largest},
    duel::{most_dice_each, shorter_match, whole_cost},
    graph::{Graph, least_first},
    sums::Plan,
};

/// The odds of every pairing in a set under one set of rules. Dice are indices into the set.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Matrix {
    rules: Rules,
    meaning: Beats,
    odds: Vec<Vec<Odds>>,
    beaten: Vec<Vec<bool>>,
}

/// The best of the other dice to take against a die.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reply {
    /// The dice with the widest margin, of which there is at least one. It may be a losing margin.
    pub dice: Vec<usize>,
    /// The odds of the first of them.
    pub odds: Odds,
}

impl Matrix {
    /// The cost of [`Matrix::new`], and the memory to keep and print it. Counting stops past the limits.
    pub(crate) fn cost(set: &Set, rules: Rules) -> (Cost, f64) {
        let size = set.dice().len();
        pairings_cost(set, (0..size).flat_map(|row| (row..size).map(move |column| [row, column])), rules)
    }

    pub(crate) fn new(set: &Set, rules: Rules, meaning: Beats, watch: &mut Watch) -> Result<Self, Error> {
        let size = set.dice().len();
        let mut odds: Vec<Vec<Odds>> = Vec::new();
        for row in 0..size {
            let cells = (0..size).map(|column| match odds.get(column) {
                Some(earlier) => Ok(earlier[row].clone().reversed()),
                None => pairing(set, [row, column], rules, watch),
            });
            odds.push(cells.collect::<Result<_, _>>()?);
        }
        let beaten = odds.iter().map(|row| row.iter().map(|odds| meaning.holds(odds)).collect()).collect();
        Ok(Self { rules, meaning, odds, beaten })
    }

    /// The rules of each pairing.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// What [`Matrix::beats`] means.
    pub fn meaning(&self) -> Beats {
        self.meaning
    }

    /// The odds of a die against another, or against a copy of itself.
    pub fn odds(&self, die: usize, other: usize) -> &Odds {
        &self.odds[die][other]
    }

    /// Whether a die beats another.
    pub fn beats(&self, die: usize, other: usize) -> bool {
        self.beaten[die][other]
    }

    /// Every two different dice, once.
    pub fn pairs(&self) -> impl Iterator<Item = [usize; 2]> + use<> {
        let size = self.size();
        (0..size).flat_map(move |die| (die + 1..size).map(move |other| [die, other]))
    }

    /// The pair with its winner first, unless neither beats the other.
    pub fn ranked(&self, [die, other]: [usize; 2]) -> Option<[usize; 2]> {
        [[die, other], [other, die]].into_iter().find(|&[winner, loser]| self.beats(winner, loser))
    }

    /// The best die to take against this one.
    pub fn best_reply(&self, die: usize) -> Reply {
        let others = (0..self.size()).filter(|&other| other != die);
        Reply::among(
            &others.map(|other| (other, self.odds(other, die).clone())).collect::<Vec<_>>(),
            self.meaning,
        )
    }

    pub(crate) fn size(&self) -> usize {
        self.odds.len()
    }

    /// Up to `most` cycles, the shortest first. In each, a die beats the next and the last beats the first.
    pub(crate) fn cycles(&self, most: usize, watch: &mut Watch) -> Result<Vec<Vec<usize>>, Error> {
        let row = |beaten: &Vec<bool>| {
            let mut row = fixedbitset::FixedBitSet::with_capacity(self.size());
            row.extend((0..self.size()).filter(|&other| beaten[other]));
            row
        };
        let graph = Graph(self.beaten.iter().map(row).collect());
        let mut cycles = Vec::new();
        for length in 3..=self.size() {
            if cycles.len() < most {
                graph.each_cycle(length, watch, |mut cycle| {
                    least_first(&mut cycle);
                    cycles.push(cycle);
                    if cycles.len() < most { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
                })?;
            }
        }
        cycles.sort_by(|a, b| (a.len(), a).cmp(&(b.len(), b)));
        Ok(cycles)
    }
}

impl Reply {
    fn among(candidates: &[(usize, Odds)], meaning: Beats) -> Self {
        let margins: Vec<_> = candidates.iter().map(|(_, odds)| meaning.margin(odds)).collect();
        let widest = margins.iter().max();
        let best: Vec<_> =
            candidates.iter().zip(&margins).filter(|(_, margin)| Some(*margin) == widest).collect();
        Self { dice: best.iter().map(|((die, _), _)| *die).collect(), odds: best[0].0.1.clone() }
    }
}

/// The other die of the set that gains most on this one, without working out the whole table.
///
/// ```
/// use parlor_dice::{Rules, Set, Watch, best_reply};
/// let (red, green) = (0, 1);
/// assert_eq!(best_reply(&Set::classic(), red, Rules::default(), Watch::none())?.dice, [green]);
/// # Ok::<(), parlor_dice::Error>(())
/// ```
///
/// # Errors
/// As [`Duel::new`].
///
/// # Panics
/// If the set has no such die.
pub fn best_reply(set: &Set, die: usize, rules: Rules, mut watch: Watch) -> Result<Reply, Error> {
    let others = || (0..set.dice().len()).filter(|&other| other != die);
    admit(rules, &mut watch, |rules| pairings_cost(set, others().map(|other| [other, die]), rules).0)?;
    let candidates = others().map(|other| Ok((other, pairing(set, [other, die], rules, &mut watch)?)));
    Ok(Reply::among(&candidates.collect::<Result<Vec<_>, Error>>()?, Beats::More))
}

/// Refuses rules that cost too much for a set, naming the nearest that do not.
pub(crate) fn admit(rules: Rules, watch: &mut Watch, cost: impl Fn(Rules) -> Cost) -> Result<(), Error> {
    rules.check()?;
    let estimate = cost(rules);
    watch.expect(estimate.steps);
    estimate.check(|| {
        let fits = |rules| cost(rules).fits();
        let fewer_dice =
            || largest(rules.dice, |dice| fits(Rules { dice, ..rules })).map(u64::from).map(most_dice_each);
        let smaller_set = || "take a set with fewer dice or fewer faces".to_owned();
        shorter_match(rules, fits).or_else(fewer_dice).unwrap_or_else(smaller_set)
    })
}

fn pairings_cost(set: &Set, pairs: impl Iterator<Item = [usize; 2]>, rules: Rules) -> (Cost, f64) {
    let pairs: Vec<_> = pairs.collect();
    let (mut cost, mut kept) = (Cost::default(), 0.0);
    for (index, &pair) in pairs.iter().enumerate() {
        let duel = whole_cost(plan(set, pair, rules).cost, rules);
        // Six fractions, as numbers and again as text.
        kept += 4000.0 + 12.0 * duel.bits;
        cost = cost.then(duel);
        if !cost.fits() {
            // Planning the rest would delay the refusal, so they are taken to be like these.
            cost.steps *= pairs.len() as f64 / (index + 1) as f64;
            break;
        }
    }
    (cost, kept)
}

fn plan(set: &Set, pair: [usize; 2], rules: Rules) -> Plan {
    let pools = pair.map(|die| {
        let mut pool = Pool::new("", set.dice()[die].clone());
        pool.terms[0].count = rules.dice;
        pool
    });
    Plan::throw(pools.each_ref())
}

fn pairing(set: &Set, [die, other]: [usize; 2], rules: Rules, watch: &mut Watch) -> Result<Odds, Error> {
    match Duel::run(plan(set, [die, other], rules), rules, watch) {
        Ok(duel) => Ok(duel.odds),
        // A constant die cannot beat its own copy, which is no reason to refuse the whole set.
        Err(Error::AlwaysTied) if die == other => Ok(Odds::always_tied()),
        Err(error @ Error::AlwaysTied) => {
            Err(error.at(format!("{} against {}", set.names()[die], set.names()[other])))
        }
        Err(error) => Err(error),
    }
}
