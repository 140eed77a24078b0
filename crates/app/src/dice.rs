//! The dice page's questions: the well-known sets, the odds of any set, and a game.
//!
//! Faces and sums travel as text, since they may be too large for a number in JavaScript.

use std::{ops::ControlFlow, time::Duration};

use anyhow::{Context as _, Result, anyhow, ensure};
use parlor_dice::{
    Beats, Chance, Duel, Error, Flips, Game, Generator, Grid, Length, Matrix, Odds, Pool, Rules, Set, Table,
    Watch, best_reply,
};
use serde::{Deserialize, Serialize};

use crate::{job::Context, names};

/// The page has room for no more. `parlor dice table` goes much further.
const MAX_DICE: usize = 9;
const MAX_EACH: u32 = 12;
const THROWS: u32 = 50;
const LONGEST_WORK: Duration = Duration::from_secs(5);

/// A die as it was typed.
#[derive(Deserialize, Serialize)]
struct Typed {
    faces: String,
    name: String,
}

#[derive(Deserialize)]
pub struct Question {
    dice: Vec<Typed>,
    /// How many dice each player throws.
    each: u32,
    first: usize,
    /// `None` takes the best reply to the first.
    second: Option<usize>,
}

impl Question {
    fn set(&self) -> Result<Set> {
        ensure!(self.dice.len() <= MAX_DICE, "the page takes at most {MAX_DICE} dice");
        ensure!((1..=MAX_EACH).contains(&self.each), "each player throws 1 to {MAX_EACH} dice");
        let read = |Typed { name, faces }: &Typed| {
            let die = Pool::parse(faces, &Set::classic()).and_then(|pool| pool.to_die());
            let die = die.with_context(|| format!("{name:.60}"))?;
            let most = Grid::MAX_FACES;
            ensure!(die.faces().len() <= most, "{name:.60}: the page takes at most {most} faces");
            Ok((name.clone(), die))
        };
        Ok(Set::new(self.dice.iter().map(read).collect::<Result<Vec<_>>>()?)?)
    }

    fn pair(&self, set: &Set, time: &impl Fn() -> f64) -> Result<[usize; 2]> {
        ensure!(self.first.max(self.second.unwrap_or(0)) < set.dice().len(), "there is no such die");
        let reply =
            || best_reply(set, self.first, Rules::each(self.each), watch(time)).map(|reply| reply.dice[0]);
        Ok([self.first, self.second.map_or_else(reply, Ok).map_err(explain)?])
    }
}

fn watch(time: &impl Fn() -> f64) -> Watch<'_> {
    Watch::new(move |_| if time() < 1.0 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) })
}

fn explain(error: Error) -> anyhow::Error {
    match error {
        Error::Cancelled => anyhow!("this takes too long for the page; `parlor dice table` waits longer"),
        other => other.into(),
    }
}

fn pools(set: &Set, pair: [usize; 2]) -> [Pool; 2] {
    pair.map(|die| Pool::new(&set.names()[die], set.dice()[die].clone()))
}

#[derive(Serialize)]
struct ShownChance {
    fraction: Option<String>,
    percent: String,
    value: f64,
}

impl From<&Chance> for ShownChance {
    fn from(chance: &Chance) -> Self {
        Self { fraction: chance.simple(), percent: chance.percent(), value: chance.to_f64() }
    }
}

#[derive(Serialize)]
struct ShownOdds {
    win: ShownChance,
    tie: ShownChance,
    lose: ShownChance,
}

impl From<&Odds> for ShownOdds {
    fn from(Odds { win, tie, lose, .. }: &Odds) -> Self {
        Self { win: win.into(), tie: tie.into(), lose: lose.into() }
    }
}

#[derive(Serialize)]
struct Pairing {
    /// The winner comes first.
    dice: [usize; 2],
    even: bool,
    win: ShownChance,
}

fn pairings(matrix: &Matrix) -> Vec<Pairing> {
    let describe = |pair: [usize; 2]| {
        let ranked = matrix.ranked(pair);
        let dice = ranked.unwrap_or(pair);
        Pairing { dice, even: ranked.is_none(), win: (&matrix.odds(dice[0], dice[1]).win).into() }
    };
    matrix.pairs().map(describe).collect()
}

#[derive(Serialize)]
pub struct Catalogue {
    sets: Vec<NamedSet>,
    max_dice: usize,
    max_each: u32,
}

#[derive(Serialize)]
struct NamedSet {
    name: &'static str,
    dice: Vec<Typed>,
}

pub fn sets() -> Catalogue {
    let listed = |name| {
        let set = Set::built_in(name)?;
        let dice = set.names().iter().zip(set.dice());
        let dice = dice.map(|(name, die)| Typed { faces: die.to_string(), name: name.clone() }).collect();
        Some(NamedSet { name, dice })
    };
    Catalogue {
        sets: Set::built_in_names().filter_map(listed).collect(),
        max_dice: MAX_DICE,
        max_each: MAX_EACH,
    }
}

/// Dice are indices into `names`.
#[derive(Serialize)]
struct Study {
    names: Vec<String>,
    tags: Vec<String>,
    pairs: Vec<Pairing>,
    cycle: Option<Vec<usize>>,
    /// The dice of `odds` and `grid`.
    pair: [usize; 2],
    odds: ShownOdds,
    grid: FaceGrid,
    /// For 1 to [`MAX_EACH`] dice each.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    flips: Vec<FlipColumn>,
}

#[derive(Serialize)]
struct FaceGrid {
    rows: Vec<String>,
    columns: Vec<String>,
    /// The sign of row - column.
    outcomes: Vec<Vec<i8>>,
}

#[derive(Serialize)]
struct FlipColumn {
    pairs: Vec<Pairing>,
    flipped: Vec<bool>,
    has_cycle: bool,
}

/// The flips cost the most, so the rest is sent ahead of them.
pub async fn study(context: &Context, question: Question) -> Result<()> {
    let (set, rules, time) = (question.set()?, Rules::each(question.each), context.clock(LONGEST_WORK));
    let pair = question.pair(&set, &time)?;
    let table = Table::new(set.clone(), rules, Beats::More, watch(&time)).map_err(explain)?;
    let grid = Grid::new(pools(&set, pair).each_ref())?;
    let outcomes = grid.outcomes().map(|row| row.into_iter().map(|outcome| outcome as i8).collect());
    let mut study = Study {
        names: set.names().to_vec(),
        tags: set.tags(),
        pairs: pairings(&table.matrix),
        cycle: table.cycles.iter().rev().max_by_key(|cycle| cycle.len()).cloned(),
        pair,
        odds: table.matrix.odds(pair[0], pair[1]).into(),
        grid: FaceGrid {
            rows: names(&grid.rows),
            columns: names(&grid.columns),
            outcomes: outcomes.collect(),
        },
        flips: Vec::new(),
    };
    context.send(&study);
    context.end_step().await;
    let flips = Flips::new(set, 1..=MAX_EACH, rules, Beats::More, watch(&time)).map_err(explain)?;
    let column = |(index, matrix): (usize, &Matrix)| FlipColumn {
        pairs: pairings(matrix),
        flipped: matrix.pairs().map(|pair| flips.is_flip(index, pair)).collect(),
        has_cycle: flips.cycles[index].is_some(),
    };
    study.flips = flips.matrices.iter().enumerate().map(column).collect();
    context.send(&study);
    Ok(())
}

#[derive(Serialize)]
struct Match {
    pair: [usize; 2],
    throws: Vec<ShownThrow>,
    /// Of the whole match.
    odds: ShownOdds,
}

#[derive(Serialize)]
struct ShownThrow {
    values: [String; 2],
    /// The sign of first - second.
    outcome: i8,
    score: [u64; 2],
}

pub async fn play(context: &Context, question: Question) -> Result<()> {
    let (set, time) = (question.set()?, context.clock(LONGEST_WORK));
    let pair = question.pair(&set, &time)?;
    let rules = Rules::each(question.each).playing(Length::Throws(THROWS));
    let duel = Duel::new(pools(&set, pair).each_ref(), rules, watch(&time)).map_err(explain)?;
    let generator = Generator::new(context.host.random() as u32);
    let game = Game::new(pair.map(|die| &set.dice()[die]), question.each, generator);
    let throws = game.take(THROWS as usize).map(|throw| ShownThrow {
        values: throw.values.map(|value| value.to_string()),
        outcome: throw.values[0].cmp(&throw.values[1]) as i8,
        score: throw.score,
    });
    context.send(Match { pair, throws: throws.collect(), odds: (&duel.odds).into() });
    Ok(())
}
