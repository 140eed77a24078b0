//! `parlor hex solve`: a proof of who wins.

use std::{
    io::{self, Write},
    time::{Duration, Instant},
};

use anyhow::Result;
use parlor_hex::{
    Cell, Position,
    diagram::{Diagram, Letters},
};
use parlor_hex_engine::{Goal, Limit, Solution, Solver};
use serde_json::{Value, json};

use super::{
    paint,
    source::PositionSource,
    spelling::{names, spaced},
    thinking::{self, Resources},
};
use crate::{interrupt, progress};

/// The positions between two updates of the progress line.
const REPORT_EVERY: u64 = 256;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  parlor hex solve \"d4 c5\" --size 7
  parlor hex solve --size 6 --all-moves
  parlor hex solve game.sgf --move 30 --time 60")]
pub struct Arguments {
    #[command(flatten)]
    position: PositionSource,
    /// Find every winning move
    #[arg(long)]
    all_moves: bool,
    /// Seconds after which to give up [default: no limit]
    #[arg(long, value_name = "S", value_parser = thinking::seconds)]
    time: Option<Duration>,
    #[command(flatten)]
    resources: Resources,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let game = arguments.position.load()?.game;
    let mut solver = Solver::new(arguments.resources.settings());
    let (spinner, seen, start) = (progress::spinner(), solver.progress(), Instant::now());
    let clock = thinking::clock(arguments.time, || {
        if seen.positions().is_multiple_of(REPORT_EVERY) {
            let moves = seen.open_moves().map(|moves| format!(", {moves} moves to go")).unwrap_or_default();
            spinner
                .set_message(format!("{} positions{moves}; Ctrl-C shows what is proved", seen.positions()));
        }
        interrupt::requested()
    });
    let goal = if arguments.all_moves { Goal::AllMoves } else { Goal::Line };
    let solution = solver.solve(game.position(), goal, Limit::clock(&clock))?;
    spinner.finish_and_clear();

    let report =
        Report { position: game.position(), solution, all_moves: arguments.all_moves, time: start.elapsed() };
    if arguments.json {
        return Ok(writeln!(io::stdout(), "{}", report.as_json())?);
    }
    Ok(report.write_text(&mut io::stdout().lock())?)
}

struct Report<'a> {
    position: &'a Position,
    solution: Solution,
    all_moves: bool,
    time: Duration,
}

impl Report<'_> {
    fn winning_move(&self) -> Option<Cell> {
        self.solution.line.first().copied().filter(|_| self.solution.winner == Some(self.position.to_move))
    }

    fn as_json(&self) -> Value {
        let solution = &self.solution;
        let mut result = json!({
            "to_move": self.position.to_move.to_string(),
            "winner": solution.winner.map(|winner| winner.to_string()),
            "move": self.winning_move().map(|cell| cell.to_string()),
            "line": names(&solution.line),
            "proved_winning": names(&solution.winning_moves),
            "proved_losing": names(&solution.losing_moves),
            "unknown": names(&solution.open_moves),
            "positions": solution.positions,
            "seconds": self.time.as_secs_f64(),
        });
        if self.all_moves {
            result["winning_moves"] =
                json!(solution.open_moves.is_empty().then(|| names(&solution.winning_moves)));
        }
        result
    }

    fn write_text(&self, out: &mut impl Write) -> io::Result<()> {
        let (Position { board, to_move }, solution) = (self.position, &self.solution);
        let name = |color| Letters::NoughtsAndCrosses.name(color);
        let is_cut_short = !solution.open_moves.is_empty() && (self.all_moves || solution.winner.is_none());
        let marked = solution.winning_moves.iter().map(|&cell| (cell, "++"));
        let marked =
            marked.chain(solution.open_moves.iter().filter(|_| is_cut_short).map(|&cell| (cell, "?")));
        let diagram = marked.fold(Diagram::new(board).mark_winning_chain(), |diagram, (cell, mark)| {
            diagram.label(cell, mark)
        });
        writeln!(out, "{}", paint::printed(&diagram.art(), board))?;

        let mover = name(*to_move);
        match (solution.winner, self.winning_move()) {
            (Some(winner), _) if board.winner().is_some() => {
                return writeln!(out, "{} is connected.", name(winner));
            }
            (_, Some(cell)) => writeln!(out, "{mover} to move wins, with {cell}.")?,
            (Some(winner), None) => {
                writeln!(out, "{mover} to move loses: {} wins against every move.", name(winner))?
            }
            (None, None) => writeln!(out, "{mover} to move. The winner is unknown: the search was stopped.")?,
        }
        if self.all_moves && !solution.winning_moves.is_empty() {
            let heading = if is_cut_short { "Winning moves so far" } else { "Every winning move" };
            writeln!(out, "{heading} (++): {}", spaced(&solution.winning_moves))?;
        }
        if is_cut_short {
            let (losing, open) = (solution.losing_moves.len(), solution.open_moves.len());
            writeln!(out, "Moves proved to lose (blank): {losing}. Still unknown (?): {open}.")?;
        }
        if !solution.line.is_empty() {
            writeln!(out, "Main line: {}", spaced(&solution.line))?;
        }
        writeln!(out, "Positions searched: {}, in {:.2} s.", solution.positions, self.time.as_secs_f64())
    }
}
