//! `parlor hex analyze`: the engine's view of a position.

use std::{
    io::{self, Write},
    time::Duration,
};

use anyhow::Result;
use parlor_app::hex::prospect;
use parlor_hex::{
    Game,
    diagram::{Diagram, Letters},
};
use parlor_hex_engine::{Analysis, Limit, MoveAnalysis, Prospect};
use serde_json::{Value, json};

use super::{
    paint,
    source::PositionSource,
    spelling::{names, spaced},
    thinking::{self, Resources},
};
use crate::{interrupt, progress};

const DEFAULT_TIME: Duration = Duration::from_secs(3);
/// The moves that the table lists.
const LISTED: usize = 8;
/// The moves shown of each expected line.
const LINE_MOVES: usize = 10;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  parlor hex analyze game.sgf --move 20 --time 10
  parlor hex analyze --size 11    # the map of first moves")]
pub struct Arguments {
    #[command(flatten)]
    position: PositionSource,
    /// Seconds to think [default: 3, unless --visits sets the effort]
    #[arg(long, value_name = "S", value_parser = thinking::seconds)]
    time: Option<Duration>,
    /// Positions to search
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    visits: Option<u64>,
    #[command(flatten)]
    resources: Resources,
    /// Print the analysis as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let game = arguments.position.load()?.game;
    let time = arguments.time.or(arguments.visits.is_none().then_some(DEFAULT_TIME));
    let spinner = progress::spinner().with_message("thinking; Ctrl-C shows what it has so far");
    let clock = thinking::clock(time, interrupt::requested);
    let limit = Limit::clock(&clock).with_visits(arguments.visits.unwrap_or(u64::MAX));
    let analysis = arguments.resources.engine(None).analyze(game.position(), limit)?;
    drop(spinner);
    if arguments.json {
        return Ok(writeln!(io::stdout(), "{}", as_json(&game, &analysis))?);
    }
    Ok(write_text(&mut io::stdout().lock(), &game, &analysis)?)
}

fn as_json(game: &Game, analysis: &Analysis) -> Value {
    let rounded = |share: f32| (f64::from(share) * 1e4).round() / 1e4;
    let describe = |next: &MoveAnalysis| {
        json!({
            "move": next.cell.to_string(),
            "win_chance": rounded(next.win_chance),
            "proved": next.proved,
            "visits": next.visits,
            "prior": rounded(next.prior),
            "line": names(&next.line),
        })
    };
    json!({
        "to_move": game.to_move().to_string(),
        "best": analysis.best().cell.to_string(),
        "win_chance": rounded(analysis.best().win_chance),
        "proved": analysis.best().proved,
        "visits": analysis.visits,
        "moves": analysis.moves.iter().map(describe).collect::<Vec<_>>(),
    })
}

fn chance(next: &MoveAnalysis) -> String {
    match prospect(next) {
        Prospect::Won => "wins".into(),
        Prospect::Lost => "loses".into(),
        open => open.to_string(),
    }
}

fn write_text(out: &mut impl Write, game: &Game, analysis: &Analysis) -> io::Result<()> {
    let (board, best) = (game.board(), analysis.best());
    let listed = &analysis.moves[..analysis.moves.len().min(LISTED)];
    let label = |next: &MoveAnalysis| match prospect(next) {
        Prospect::Won => "++".into(),
        Prospect::Lost => "--".into(),
        open => format!("{open:>3}").replace('%', ""),
    };
    let drawn = if board.is_empty() { &analysis.moves } else { listed };
    let diagram =
        drawn.iter().fold(Diagram::new(board), |diagram, next| diagram.label(next.cell, &label(next)));
    writeln!(out, "{}", paint::printed(&diagram.art(), board))?;

    let mover = Letters::NoughtsAndCrosses.name(game.to_move());
    let outlook = match best.proved {
        true if best.win_chance > 0.5 => "which is proved to win".into(),
        true => "though every move is proved to lose".into(),
        false => format!("with a {} chance of winning", chance(best)),
    };
    writeln!(out, "{mover} to move. Best is {}, {outlook}.", best.cell)?;
    if board.is_empty() {
        let lead = |next: &&MoveAnalysis| (next.win_chance - 0.5).abs();
        let fairest = analysis.moves.iter().min_by(|a, b| lead(a).total_cmp(&lead(b))).unwrap_or(best);
        writeln!(
            out,
            "With the swap rule, take over any stone above 50. The fairest opening is {}.",
            fairest.cell
        )?;
    } else if game.may_swap(game.to_move()) {
        let advice = if best.win_chance < 0.5 { "swap" } else { "do not swap" };
        writeln!(out, "With the swap rule: {advice}.")?;
    }
    writeln!(out, "\nMove  Chance    Visits  Expected line")?;
    for next in listed {
        let line = spaced(next.line.iter().take(LINE_MOVES));
        writeln!(out, "{:<4} {:>7} {:>9}  {line}", next.cell, chance(next), next.visits)?;
    }
    Ok(())
}
