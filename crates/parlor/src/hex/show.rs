//! `parlor hex show`: a position as ASCII art, a letter grid, SVG or JSON.

use parlor_hex::{
    Color, Game, Move, Outcome, Position, Record,
    diagram::{Diagram, Letters, Svg},
};
use serde_json::{Value, json};

use super::{
    paint,
    source::{Loaded, PositionSource},
    spelling::{names, spaced},
};
use crate::{failure::wrong_call, file, text::printable};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  parlor hex show \"b1 a1 a2\" --size 2
  parlor hex show game.sgf --move 20 --style grid
  parlor hex show game.sgf --style svg --numbers --output game.svg
  parlor hex show --size 11 --output board.svg    # an empty board to print")]
pub struct Arguments {
    #[command(flatten)]
    position: PositionSource,
    /// How to draw the board [default: art, or svg if --output ends in that]
    #[arg(long, value_enum, ignore_case = true)]
    style: Option<Style>,
    /// Number the stones of an SVG diagram by their moves
    #[arg(long)]
    numbers: bool,
    /// Print the position as JSON
    #[arg(long, conflicts_with_all = ["style", "numbers"])]
    json: bool,
    #[command(flatten)]
    output: file::Output,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Style {
    /// Hexagons, with O for Black and X for White
    Art,
    /// Sleator's letter grid, with V for Black and H for White
    Grid,
    /// A diagram for print
    Svg,
}

pub fn run(arguments: &Arguments) -> anyhow::Result<()> {
    let style = arguments.style.or(arguments.output.format()).unwrap_or(Style::Art);
    if arguments.numbers && style != Style::Svg {
        return Err(wrong_call("only a diagram has room for --numbers; add --style svg"));
    }
    let Loaded { record, game, moves, .. } = arguments.position.load()?;
    let view = View { record: &record, game: &game, moves };
    let text = match style {
        _ if arguments.json => view.json(),
        Style::Svg => view.svg(arguments.numbers),
        style => view.text(style, !arguments.output.is_file()),
    };
    arguments.output.write(text)
}

pub fn position_json(Position { board, to_move }: &Position) -> Value {
    let stones = |color| {
        let mut cells: Vec<_> = board.stones(color).collect();
        cells.sort();
        names(cells)
    };
    json!({
        "columns": board.size().columns(),
        "rows": board.size().rows(),
        "black": stones(Color::Black),
        "white": stones(Color::White),
        "to_move": to_move.to_string(),
        "winner": board.winner().map(|color| color.to_string()),
        "chain": names(board.winning_chain()),
    })
}

/// A record after some of its moves.
struct View<'a> {
    record: &'a Record,
    game: &'a Game,
    moves: usize,
}

impl View<'_> {
    /// The moves since the last setup stones.
    fn played(&self) -> impl Iterator<Item = Move> {
        self.game.moves().iter().map(|&(_, action)| action).filter(|action| !action.concedes())
    }

    fn json(&self) -> String {
        let mut position = position_json(self.game.position());
        position["moves"] = json!(self.moves);
        position["last_move"] = json!(self.played().last().map(|action| action.to_string()));
        format!("{position}\n")
    }

    /// The first line under the board gives the turn, and the others start with a word, so that
    /// no name or comment changes what is read back.
    fn text(&self, style: Style, may_color: bool) -> String {
        let board = self.game.board();
        let (letters, drawing) = match style {
            Style::Grid => (Letters::Sleator, Diagram::new(board).grid(Letters::Sleator)),
            _ => (Letters::NoughtsAndCrosses, Diagram::new(board).mark_winning_chain().art()),
        };
        let name = |color| letters.name(color);
        let mut lines = vec![self.turn(name, true)];
        lines.extend(self.progress());
        lines.extend(Color::BOTH.map(|color| self.role(color, &name(color))));
        for comment in self.comments() {
            lines.extend(
                comment.lines().filter(|line| !line.trim().is_empty()).map(|line| format!("Comment: {line}")),
            );
        }
        let picture = if may_color { paint::printed(&drawing, board) } else { drawing.to_string() };
        lines.iter().fold(picture + "\n", |text, line| text + &printable(line) + "\n")
    }

    fn svg(&self, numbers: bool) -> String {
        let name = |color: Color| color.title().to_owned();
        let mut svg = Svg::new(self.game);
        if numbers {
            svg = svg.number_moves(1 + self.moves - self.played().count());
        }
        let state = self.progress().into_iter().fold(self.turn(name, false), |line, more| line + " " + &more);
        let roles = Color::BOTH.map(|color| self.role(color, &name(color)));
        roles.iter().chain([&state]).fold(svg, |svg, caption| svg.caption(caption)).to_string()
    }

    fn turn(&self, name: impl Fn(Color) -> String, with_chain: bool) -> String {
        let board = self.game.board();
        match board.winner() {
            Some(winner) if with_chain => {
                format!("{} is connected: {}.", name(winner), spaced(board.winning_chain()))
            }
            Some(winner) => format!("{} is connected.", name(winner)),
            None => format!("{} to move.", name(self.game.to_move())),
        }
    }

    /// The last move and, at the end of a game that no connection decided, the result.
    fn progress(&self) -> Vec<String> {
        let all = self.record.length();
        let last = self.played().last().map(|action| format!("Move {} of {all}: {action}.", self.moves));
        let is_open = self.moves == all && self.game.board().winner().is_none();
        let outcome = Outcome::of(self.game).or_else(|| self.record.stated_outcome()).filter(|_| is_open);
        last.into_iter().chain(outcome.map(|outcome| format!("Result: {outcome}."))).collect()
    }

    fn role(&self, color: Color, name: &str) -> String {
        let player = match self.record.player(color) {
            Some(player) if self.record.has_side_swap() => format!(", begun by {player},"),
            Some(player) => format!(", {player},"),
            None => String::new(),
        };
        format!("{name}{player} joins {}.", color.edges())
    }

    /// The comments from the last move that is shown up to the next.
    fn comments(&self) -> impl Iterator<Item = String> {
        let counted = self.record.main_line().scan(0, |moves, node| {
            *moves += usize::from(node.play().is_some_and(|(_, action)| !action.concedes()));
            Some((*moves, node))
        });
        counted.filter(|&(moves, _)| moves == self.moves).filter_map(|(_, node)| node.comment())
    }
}
