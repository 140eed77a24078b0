//! KataGo's extensions of GTP, as far as the clients of KataHex use them.

use std::{thread, time::Duration};

use anyhow::{Context, Result, bail, ensure};
use parlor_hex::{Color, Game, Move, Position};
use parlor_hex_engine::{Analysis, Limit, Opinion};

use super::{
    parameters::number,
    session::{Call, Session, done},
};
use crate::{
    failure::notify,
    hex::{spelling::spaced, thinking},
};

/// How near an estimate may come to 0 or 1, so that no board rounds it to a certainty at one decimal.
const LEAST_DOUBT: f32 = 0.001;
/// The least share of an empty cell. PlayHex's worker reads a stone's cell as 0, and must not pick it.
const LEAST_PRIOR: f32 = 0.000_001;
const SYMMETRIES: u8 = 8;
/// How often a search that has proved its position looks for the next command.
const POLL: Duration = Duration::from_millis(5);

fn shown(chance: f32, proved: bool) -> f32 {
    if proved { chance } else { chance.clamp(LEAST_DOUBT, 1.0 - LEAST_DOUBT) }
}

/// The arguments of `kata-analyze`.
struct Reporting {
    color: Option<Color>,
    interval: Duration,
    most_moves: usize,
}

impl Reporting {
    fn read(mut words: &[&str]) -> Result<Self> {
        let color = words.first().and_then(|word| word.parse().ok());
        words = &words[usize::from(color.is_some())..];
        let (mut centiseconds, mut most_moves) = (100.0, usize::MAX);
        loop {
            words = match *words {
                [] => break,
                [value, ref rest @ ..] | ["interval", value, ref rest @ ..]
                    if value.parse::<f64>().is_ok() =>
                {
                    centiseconds = number::<f64>(value)?;
                    rest
                }
                ["maxmoves", value, ref rest @ ..] => {
                    most_moves = number::<usize>(value)?.max(1);
                    rest
                }
                // These only ask for more detail.
                [key, _, ref rest @ ..] if DETAILS.contains(&key) => rest,
                [key, ..] => {
                    bail!("cannot follow {key:.20}; write kata-analyze [COLOR] [CENTISECONDS] [maxmoves N]")
                }
            };
        }
        ensure!(centiseconds >= 0.0, "an interval is a number of centiseconds from 0 up");
        Ok(Self { color, interval: Duration::try_from_secs_f64(centiseconds.max(1.0) / 100.0)?, most_moves })
    }
}

const DETAILS: [&str; 8] = [
    "minmoves",
    "movesOwnership",
    "movesOwnershipStdev",
    "ownership",
    "ownershipStdev",
    "pvEdgeVisits",
    "pvVisits",
    "rootInfo",
];

impl Session {
    /// Stones without a history, with Black to move.
    pub(super) fn set_position(&mut self, call: &Call<'_>) -> Result<String> {
        let (pairs, []) = call.words.as_chunks() else {
            bail!("write set_position COLOR CELL COLOR CELL ...");
        };
        let mut position = Position::new(self.size(), Color::Black);
        let coordinates = self.coordinates.as_shown_by(&call.words);
        for [color, word] in pairs {
            let cell =
                coordinates.read(word, self.size())?.cell().with_context(|| format!("{word} is no cell"))?;
            position.play(color.parse()?, Move::Place(cell))?;
        }
        self.coordinates = coordinates;
        self.start(Game::from_position(Position { to_move: Color::Black, ..position }))
    }

    pub(super) fn set_kata_parameter(&mut self, call: &Call<'_>) -> Result<String> {
        match call.exactly(["NAME", "VALUE"])? {
            ["maxVisits" | "maxPlayouts", value] => self.parameters.set("param_mohex", "max_games", value)?,
            ["maxTime", value] => self.parameters.set("param_mohex", "max_time", value)?,
            [name, _] => notify(format_args!("note: kata-set-param {name:.40} has no effect")),
        }
        done()
    }

    /// The network's chances and policy. It has no other view to give for another symmetry.
    pub(super) fn raw_network(&mut self, call: &Call<'_>) -> Result<String> {
        let symmetry = match call.exactly(["SYMMETRY"])? {
            ["all"] => 0,
            [word] => number(word)?,
        };
        ensure!(symmetry < SYMMETRIES, "a symmetry is from 0 to 7, or all");
        let Position { board, to_move } = self.game.position();
        let (chance, policy) = match board.winner() {
            // A review asks about the final position too.
            Some(winner) => (f32::from(winner == *to_move), Vec::new()),
            None => {
                let opinion = Opinion::new(self.game.position(), &self.parameters.engine)?;
                (shown(opinion.win_chance, opinion.proved), opinion.policy)
            }
        };
        let white = if *to_move == Color::White { chance } else { 1.0 - chance };
        let mut text = format!(
            "symmetry {symmetry}\nwhiteWin {white:.6}\nwhiteLoss {:.6}\nnoResult 0.000000\npolicy",
            1.0 - white
        );
        for cell in board.size().cells() {
            text.push(if cell.column() == 0 { '\n' } else { ' ' });
            let prior = policy.iter().find(|(next, _)| *next == cell).map_or(0.0, |&(_, prior)| prior);
            text += &board.get(cell).map_or(format!("{:.6}", prior.max(LEAST_PRIOR)), |_| "     NAN".into());
        }
        Ok(text + "\npolicyPass 0.000000")
    }

    /// Searches and reports until the client sends another line, and reports at least once.
    pub(super) fn stream_analysis(&mut self, call: &Call<'_>) -> Result<String> {
        let Reporting { color, interval, most_moves } = Reporting::read(&call.words)?;
        let position =
            Position { board: self.game.board().clone(), to_move: color.unwrap_or(self.game.to_move()) };
        let is_over = || call.request.is_followed();
        loop {
            let clock = thinking::clock(Some(interval), is_over);
            let analysis = self.engine.analyze(&position, Limit::clock(&clock))?;
            call.reply.stream(&self.info_line(&analysis, most_moves))?;
            while clock() < 1.0 {
                thread::sleep(POLL);
            }
            if is_over() {
                return done();
            }
        }
    }

    fn info_line(&self, analysis: &Analysis, most_moves: usize) -> String {
        let name = |cell| self.coordinates.name(Move::Place(cell), self.size());
        let entries = analysis.moves.iter().take(most_moves).enumerate().map(|(order, next)| {
            let chance = shown(next.win_chance, next.proved);
            format!(
                "info move {} visits {} utility {:.6} winrate {chance:.6} scoreMean 0 scoreStdev 0 scoreLead 0 \
                 prior {:.6} order {order} pv {}",
                name(next.cell),
                next.visits,
                2.0 * chance - 1.0,
                next.prior,
                spaced(next.line.iter().copied().map(name))
            )
        });
        spaced(entries)
    }
}
