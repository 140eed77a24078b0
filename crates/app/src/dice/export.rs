//! Files to take away, as the command line writes them.

use anyhow::Result;
use parlor_dice::{Choice, Distribution, Duel, Experiment, Pool, Rules};
use serde::{Deserialize, Serialize};

use super::{LONGEST_WORK, explain, play::PlayQuestion, pools, watch};
use crate::job::Context;

#[derive(Deserialize)]
pub struct ExportQuestion {
    #[serde(flatten)]
    game: PlayQuestion,
    #[serde(default)]
    seed: u32,
    file: File,
}

#[derive(Clone, Copy, Deserialize)]
enum File {
    #[serde(rename = "nets.svg")]
    Nets,
    #[serde(rename = "sums.svg")]
    SumsSvg,
    #[serde(rename = "sums.csv")]
    SumsCsv,
    #[serde(rename = "sums.json")]
    SumsJson,
    #[serde(rename = "throws.csv")]
    ThrowsCsv,
    #[serde(rename = "throws.json")]
    ThrowsJson,
}

#[derive(Serialize)]
struct Export {
    text: String,
}

pub async fn export(context: &Context, ExportQuestion { game, seed, file }: ExportQuestion) -> Result<()> {
    let (set, each, time) = (game.dice.set()?, game.dice.each, context.clock(LONGEST_WORK));
    let sums = || Distribution::of_copies(&set.pools(), each, watch(&time)).map_err(explain);
    let experiment = || -> Result<_> {
        let pair @ [first, second] = game.dice.pair(&set, &time)?;
        let duel =
            Duel::new(pools(&set, pair).each_ref(), Rules::each(each), watch(&time)).map_err(explain)?;
        Ok(Experiment::new(set.clone(), Choice::Two(first, second), each, game.throws()?, seed)
            .with_odds(Some(duel.throw)))
    };
    let text = match file {
        File::Nets => Pool::to_nets(&set.pools())?,
        File::SumsSvg => Distribution::to_svg(&sums()?),
        File::SumsCsv => Distribution::to_csv(&sums()?),
        File::SumsJson => Distribution::to_json(&sums()?),
        File::ThrowsCsv => experiment()?.to_csv(),
        File::ThrowsJson => serde_json::to_string_pretty(&experiment()?)?,
    };
    context.send(Export { text });
    Ok(())
}
