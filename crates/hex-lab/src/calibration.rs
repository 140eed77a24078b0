//! Whether the engine's chances come true: of the positions that it gives 70%, about 70% should be won.

use std::{
    io::{self, Write},
    path::PathBuf,
};

use anyhow::Result;
use parlor_hex::{Move, Size};
use parlor_hex_engine::Limit;
use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;

use crate::{openings, player};

#[derive(clap::Args)]
pub struct Arguments {
    /// The network that plays and judges [default: the embedded one]
    #[arg(long)]
    network: Option<PathBuf>,
    #[arg(long, default_value = "11")]
    size: Size,
    #[arg(long, default_value_t = 200)]
    games: u32,
    /// Visits a move
    #[arg(long, default_value_t = 100)]
    visits: u64,
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

/// The positions whose favourite's chance lies in one tenth.
#[derive(Clone, Copy, Default)]
struct Bin {
    positions: u32,
    chances: f32,
    wins: u32,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let mut engine = player::engine(arguments.network.as_deref(), arguments.seed)?;
    let (mut random, mut bins) = (Pcg64Mcg::seed_from_u64(arguments.seed), [Bin::default(); 10]);
    for _ in 0..arguments.games {
        let mut game = openings::random_stones(&mut engine, arguments.size, false, &mut random)?;
        let mut forecasts = Vec::new();
        let winner = loop {
            let (mover, analysis) =
                (game.to_move(), engine.analyze(game.position(), Limit::visits(arguments.visits))?);
            let best = analysis.best();
            let favourite = if best.win_chance >= 0.5 { mover } else { mover.opponent() };
            if best.proved {
                break favourite;
            }
            forecasts.push((favourite, best.win_chance.max(1.0 - best.win_chance)));
            game.play(Move::Place(best.cell))?;
        };
        for (favourite, chance) in forecasts {
            let bin = &mut bins[((chance * 10.0) as usize).min(9)];
            bin.positions += 1;
            bin.chances += chance;
            bin.wins += u32::from(favourite == winner);
        }
    }

    let mut output = io::stdout().lock();
    writeln!(output, "| The favourite's chance | Positions | Mean chance | Won |\n|---|---|---|---|")?;
    for (tenth, Bin { positions, chances, wins }) in
        bins.into_iter().enumerate().filter(|(_, bin)| bin.positions > 0)
    {
        let [mean, won] = [chances, wins as f32].map(|total| 100.0 * total / positions as f32);
        writeln!(output, "| {tenth}0% to {}0% | {positions} | {mean:.0}% | {won:.0}% |", tenth + 1)?;
    }
    Ok(())
}
