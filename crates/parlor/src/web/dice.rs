//! The dice page's questions: the well-known sets, the odds of any set, and a game.
//!
//! Faces and sums travel as text, since they may be too large for a number in JavaScript.

use std::{ops::ControlFlow, time::Duration};

use anyhow::{Context, Result, anyhow, ensure};
use axum::{Json, Router, extract::State, response::Response, routing::post};
use parlor_dice::{
    Beats, Chance, Duel, Error, Flips, Game, Generator, Grid, Length, Matrix, Odds, Pool, Rules, Set, Table,
    Watch, best_reply,
};
use serde::Deserialize;
use serde_json::{Value, json};

use super::job::{Job, Places};

/// The page has room for no more. `parlor dice table` goes much further.
const MAX_DICE: usize = 9;
const MAX_EACH: u32 = 12;
const THROWS: u32 = 50;
const LONGEST_WORK: Duration = Duration::from_secs(5);
const JOBS_AT_ONCE: usize = 2;

pub fn routes() -> Router {
    Router::new()
        .route("/sets", post(sets))
        .route("/study", post(study))
        .route("/play", post(play))
        .with_state(Places::new(JOBS_AT_ONCE))
}

/// A die as it was typed.
#[derive(Deserialize)]
struct Typed {
    name: String,
    faces: String,
}

#[derive(Deserialize)]
struct Question {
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

fn chance(chance: &Chance) -> Value {
    json!({ "fraction": chance.simple(), "percent": chance.percent(), "value": chance.to_f64() })
}

fn odds(odds: &Odds) -> Value {
    json!({ "win": chance(&odds.win), "tie": chance(&odds.tie), "lose": chance(&odds.lose) })
}

fn pairs(matrix: &Matrix) -> Value {
    let describe = |pair: [usize; 2]| {
        let ranked = matrix.ranked(pair);
        let dice = ranked.unwrap_or(pair);
        json!({ "dice": dice, "even": ranked.is_none(), "win": chance(&matrix.odds(dice[0], dice[1]).win) })
    };
    matrix.pairs().map(describe).collect()
}

async fn sets(State(places): State<Places>) -> Response {
    let listed = |name| {
        let set = Set::built_in(name)?;
        let dice = set.names().iter().zip(set.dice());
        let dice: Value = dice.map(|(name, die)| json!({ "name": name, "faces": die.to_string() })).collect();
        Some(json!({ "name": name, "dice": dice }))
    };
    places.answer(move || {
        let sets: Value = Set::built_in_names().filter_map(listed).collect();
        Ok(json!({ "sets": sets, "max_dice": MAX_DICE, "max_each": MAX_EACH }))
    })
}

async fn study(State(places): State<Places>, Json(question): Json<Question>) -> Response {
    places.run(move |job| send_study(job, &question))
}

/// The flips cost the most, so the rest is sent ahead of them.
fn send_study(job: &Job, question: &Question) -> Result<()> {
    let (set, rules, time) = (question.set()?, Rules::each(question.each), job.clock(LONGEST_WORK));
    let pair = question.pair(&set, &time)?;
    let table = Table::new(set.clone(), rules, Beats::More, watch(&time)).map_err(explain)?;
    let grid = Grid::new(pools(&set, pair).each_ref())?;
    let mut answer = json!({
        "names": set.names(),
        "tags": set.tags(),
        "pairs": pairs(&table.matrix),
        "cycle": table.cycles.iter().rev().max_by_key(|cycle| cycle.len()),
        "pair": pair,
        "odds": odds(table.matrix.odds(pair[0], pair[1])),
        "grid": grid,
    });
    for (side, faces) in [("rows", grid.rows), ("columns", grid.columns)] {
        answer["grid"][side] = faces.iter().map(i64::to_string).collect();
    }
    job.send(answer.clone());
    let flips = Flips::new(set, 1..=MAX_EACH, rules, Beats::More, watch(&time)).map_err(explain)?;
    let column = |(index, matrix): (usize, &Matrix)| {
        let flipped: Vec<_> = matrix.pairs().map(|pair| flips.is_flip(index, pair)).collect();
        json!({ "pairs": pairs(matrix), "flipped": flipped, "has_cycle": flips.cycles[index].is_some() })
    };
    answer["flips"] = flips.matrices.iter().enumerate().map(column).collect();
    job.send(answer);
    Ok(())
}

async fn play(State(places): State<Places>, Json(question): Json<Question>) -> Response {
    places.run(move |job| {
        let (set, time) = (question.set()?, job.clock(LONGEST_WORK));
        let pair = question.pair(&set, &time)?;
        let rules = Rules::each(question.each).playing(Length::Throws(THROWS));
        let duel = Duel::new(pools(&set, pair).each_ref(), rules, watch(&time)).map_err(explain)?;
        let game = Game::new(pair.map(|die| &set.dice()[die]), question.each, Generator::new(rand::random()));
        let throws = game.take(THROWS as usize).map(|throw| {
            let [first, second] = throw.values;
            let values = throw.values.map(|value| value.to_string());
            json!({ "values": values, "outcome": first.cmp(&second) as i8, "score": throw.score })
        });
        job.send(json!({ "pair": pair, "throws": throws.collect::<Value>(), "odds": odds(&duel.odds) }));
        Ok(())
    })
}
