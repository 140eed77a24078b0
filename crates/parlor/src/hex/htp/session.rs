//! The commands, and the game that they act on. A command that fails changes nothing.

use std::{path::Path, time::Instant};

use anyhow::{Context, Result, bail, ensure};
use parlor_hex::{
    Color, Game, Move, Position, Size,
    diagram::Diagram,
    format::{self, Options},
};
use parlor_hex_engine::{Engine, Goal, Insight, Limit, MoveAnalysis, Prospect, Solution, Solver, check_size};

use super::{
    parameters::{Parameters, number},
    request::Request,
};
use crate::hex::{
    source::Origin,
    spelling::{score, spaced},
    thinking,
};

/// A command with its arguments.
struct Call<'a> {
    request: &'a Request,
    name: &'a str,
    text: &'a str,
    words: Vec<&'a str>,
}

impl Call<'_> {
    /// Exactly the arguments that `usage` names.
    fn exactly<const N: usize>(&self, usage: [&str; N]) -> Result<[&str; N]> {
        self.words[..].try_into().ok().with_context(|| format!("write {} {}", self.name, usage.join(" ")))
    }

    fn color(&self) -> Result<Color> {
        Ok(self.exactly(["COLOR"])?[0].parse()?)
    }
}

type Handler = fn(&mut Session, &Call<'_>) -> Result<String>;

const COMMANDS: [(&str, Handler); 28] = [
    ("all_legal_moves", Session::all_legal_moves),
    ("boardsize", Session::boardsize),
    ("clear_board", |session, _| session.start(Game::new(session.game.board().size(), Color::Black))),
    ("dfpn-clear-tt", |session, _| {
        session.solver.forget();
        done()
    }),
    ("dfpn-solve-state", Session::solve_state),
    ("dfpn-solver-find-winning", Session::find_winning),
    ("final_score", Session::final_score),
    ("genmove", Session::genmove),
    ("hexgui-analyze_commands", |_, _| Ok(ANALYZE_COMMANDS.into())),
    ("known_command", |_, call| Ok(handler(call.exactly(["NAME"])?[0]).is_some().to_string())),
    ("list_commands", |_, _| Ok(COMMANDS.map(|(name, _)| name).join("\n"))),
    ("loadsgf", Session::loadsgf),
    ("name", |_, _| Ok("Parlor".into())),
    ("param_dfpn", Session::parameter),
    ("param_game", Session::parameter),
    ("param_mohex", Session::parameter),
    ("parlor-analyze", Session::analyze),
    ("parlor-dead", |session, _| Ok(spaced(&Insight::new(session.game.position())?.dead))),
    ("parlor-must-play", Session::must_play),
    ("play", Session::play),
    ("play-game", Session::play_game),
    ("protocol_version", |_, _| Ok("2".into())),
    ("quit", |session, _| {
        session.has_quit = true;
        done()
    }),
    ("reg_genmove", |session, call| Ok(session.choose(call)?.to_string())),
    ("showboard", |session, _| {
        Ok(format!("\n{}", Diagram::new(session.game.board()).mark_winning_chain().art()))
    }),
    ("time_left", |session, call| session.parameters.time_left(&call.words)),
    ("undo", |session, _| session.game.undo().context("there is no move to undo").and_then(|_| done())),
    ("version", |_, _| Ok(env!("CARGO_PKG_VERSION").into())),
];

/// The entries of HexGui's analysis window, in which `%m` is the side to move.
const ANALYZE_COMMANDS: &str = "\
pspairs/Chances of winning/parlor-analyze %m
plist/Must-play region/parlor-must-play %m
plist/Dead cells/parlor-dead
string/Solve/dfpn-solve-state %m
plist/Every winning move/dfpn-solver-find-winning %m
none/Forget proofs/dfpn-clear-tt
param/Game settings/param_game
param/Engine settings/param_mohex
param/Solver settings/param_dfpn";

fn handler(name: &str) -> Option<Handler> {
    COMMANDS.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, handler)| *handler)
}

fn done() -> Result<String> {
    Ok(String::new())
}

/// Only a proved move gets 100 or 0.
fn percent(next: &MoveAnalysis) -> String {
    match next.proved {
        true => format!("{:.0}", 100.0 * next.win_chance),
        false => Prospect::Open(next.win_chance).to_string().replace('%', ""),
    }
}

#[test]
fn an_estimate_is_never_certain() {
    let position = Position::new(Size::STANDARD, Color::Black);
    let analysis = Engine::new(Default::default()).analyze(&position, Limit::visits(1)).unwrap();
    let mut next = analysis.best().clone();
    for (chance, proved, shown) in
        [(1.0, false, "99"), (0.001, false, "1"), (1.0, true, "100"), (0.0, true, "0")]
    {
        (next.win_chance, next.proved) = (chance, proved);
        assert_eq!(percent(&next), shown);
    }
}

pub struct Session {
    game: Game,
    parameters: Parameters,
    engine: Engine,
    solver: Solver,
    has_quit: bool,
}

impl Session {
    pub fn new(parameters: Parameters) -> Self {
        let (engine, solver) =
            (Engine::new(parameters.engine.clone()), Solver::new(parameters.solver.clone()));
        Self { game: Game::new(Size::STANDARD, Color::Black), parameters, engine, solver, has_quit: false }
    }

    pub fn answer(&mut self, request: &Request) -> Result<String> {
        let (name, text) = request.command()?;
        let handler = handler(name).context("unknown command")?;
        let name = &name.to_ascii_lowercase();
        handler(self, &Call { request, name, text, words: text.split_whitespace().collect() })
    }

    pub fn has_quit(&self) -> bool {
        self.has_quit
    }

    fn start(&mut self, game: Game) -> Result<String> {
        check_size(game.board().size())?;
        self.game = game;
        self.engine.forget();
        self.parameters.stop_clocks();
        done()
    }

    fn boardsize(&mut self, call: &Call<'_>) -> Result<String> {
        let size = match call.words[..] {
            [size] => size.parse()?,
            [columns, rows] => Size::new(number(columns)?, number(rows)?)?,
            _ => bail!("write boardsize COLUMNS [ROWS]"),
        };
        self.start(Game::new(size, Color::Black))
    }

    fn play(&mut self, call: &Call<'_>) -> Result<String> {
        let [color, action] = call.exactly(["COLOR", "MOVE"])?;
        self.game.play_as(color.parse()?, action.parse()?).context("illegal move")?;
        done()
    }

    fn play_game(&mut self, call: &Call<'_>) -> Result<String> {
        let mut game = Game::new(self.game.board().size(), Color::Black);
        for (number, word) in (1..).zip(&call.words) {
            game.play(word.parse()?).with_context(|| format!("illegal move {number}"))?;
        }
        self.start(game)
    }

    /// As in GTP, a number after the file asks for the position before that move.
    fn loadsgf(&mut self, call: &Call<'_>) -> Result<String> {
        let numbered = call.text.rsplit_once(char::is_whitespace).filter(|_| !Path::new(call.text).exists());
        let (path, before) = match numbered.map(|(path, last)| (path, last.parse::<usize>())) {
            Some((path, Ok(before))) => (path.trim(), before),
            _ => (call.text, usize::MAX),
        };
        let path = path.trim_matches('"');
        ensure!(!matches!(path, "" | "-"), "write loadsgf FILE [MOVE]");
        let origin = Origin::File(path.into());
        let text = origin.text()?;
        let mut games = format::read(&text, Options::default());
        let found = games.next().context("there is no game")?.map_err(|error| origin.blame(error.into()))?;
        ensure!(
            games.next().is_none(),
            "{origin} holds several games; `parlor hex convert --game N` takes one out"
        );
        let mut game = found.record.game_after(before.saturating_sub(1).min(found.record.moves().count()))?;
        // The board stays open to play and analysis.
        if matches!(game.moves().last(), Some((_, Move::Resign | Move::Forfeit))) {
            game.undo();
        }
        self.start(game)
    }

    fn all_legal_moves(&mut self, _: &Call<'_>) -> Result<String> {
        let mut moves = vec![Move::Resign];
        if self.parameters.manner.swap && self.game.may_swap(self.game.to_move()) {
            moves.push(Move::SwapPieces);
        }
        if self.game.winner().is_none() {
            moves.extend(self.game.board().empty_cells().map(Move::Place));
        }
        Ok(spaced(moves))
    }

    fn final_score(&mut self, _: &Call<'_>) -> Result<String> {
        Ok(self.game.winner().map_or("cannot score", score).into())
    }

    fn parameter(&mut self, call: &Call<'_>) -> Result<String> {
        if call.words.is_empty() {
            return Ok(self.parameters.list(call.name));
        }
        let [name, value] = call.exactly(["NAME", "VALUE"])?;
        let resources = |now: &Parameters| [&now.engine, &now.solver].map(|one| (one.threads, one.memory));
        let before = resources(&self.parameters);
        self.parameters.set(call.name, name, value)?;
        if resources(&self.parameters) != before {
            self.engine = Engine::new(self.parameters.engine.clone());
            self.solver = Solver::new(self.parameters.solver.clone());
        }
        done()
    }

    fn choose(&mut self, call: &Call<'_>) -> Result<Move> {
        let color = call.color()?;
        if self.game.winner() == Some(color.opponent()) {
            return Ok(Move::Resign);
        }
        let time = self.parameters.time_for_move(color, self.game.board());
        let clock = thinking::clock(time, || call.request.is_interrupted());
        let limit = Limit::clock(&clock).with_visits(self.parameters.visits);
        Ok(self.engine.choose(&self.game, color, self.parameters.manner, limit)?)
    }

    fn genmove(&mut self, call: &Call<'_>) -> Result<String> {
        let (color, start) = (call.color()?, Instant::now());
        let action = self.choose(call)?;
        // Clients do not undo a resignation, so it is not recorded.
        if action != Move::Resign {
            self.game.play_as(color, action)?;
        }
        self.parameters.charge(color, start.elapsed());
        Ok(action.to_string())
    }

    /// The position with the call's colour to move, if it names one.
    fn position(&self, call: &Call<'_>) -> Result<Position> {
        let to_move = if call.words.is_empty() { self.game.to_move() } else { call.color()? };
        Ok(Position { board: self.game.board().clone(), to_move })
    }

    fn analyze(&mut self, call: &Call<'_>) -> Result<String> {
        let position = self.position(call)?;
        let clock =
            thinking::clock(Some(self.parameters.time_for_analysis()), || call.request.is_interrupted());
        let analysis =
            self.engine.analyze(&position, Limit::clock(&clock).with_visits(self.parameters.visits))?;
        let pairs = analysis.moves.iter().map(|next| format!("{} {}", next.cell, percent(next)));
        Ok(spaced(pairs))
    }

    fn must_play(&mut self, call: &Call<'_>) -> Result<String> {
        let position = self.position(call)?;
        Ok(spaced(
            Insight::new(&position)?.must_play.unwrap_or_else(|| position.board.empty_cells().collect()),
        ))
    }

    fn solve(&mut self, call: &Call<'_>, goal: Goal) -> Result<Solution> {
        let clock = thinking::clock(self.parameters.solver_time, || call.request.is_interrupted());
        Ok(self.solver.solve(&self.position(call)?, goal, Limit::clock(&clock))?)
    }

    fn solve_state(&mut self, call: &Call<'_>) -> Result<String> {
        Ok(self.solve(call, Goal::Winner)?.winner.map_or("unknown".into(), |winner| winner.to_string()))
    }

    fn find_winning(&mut self, call: &Call<'_>) -> Result<String> {
        let Solution { winning_moves, open_moves, .. } = self.solve(call, Goal::AllMoves)?;
        let found = spaced(&winning_moves);
        ensure!(
            open_moves.is_empty(),
            "stopped with {} moves unknown; proved to win: {found}",
            open_moves.len()
        );
        Ok(found)
    }
}
