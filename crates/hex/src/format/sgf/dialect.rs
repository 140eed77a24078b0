//! Where the programs that write SGF disagree: cells, colours, escapes and the swap.

use crate::{
    Cell, Color, Move, Node, Record,
    format::{Problem, text::excerpt},
    record::property::{self, Quoting},
};

/// Little Golem's header is about a third of this, and a bound keeps looking for it cheap.
const HEADER_BYTES: usize = 512;

/// What a game has shown so far of the program that wrote it.
pub(super) struct Dialect {
    pub quoting: Quoting,
    says_hex: bool,
    /// Whether a cell was two letters, as in Go.
    has_lettered_cell: bool,
    /// The label of the first move, and whether its cell was two letters.
    opening: Option<(Color, bool)>,
    /// The nodes that say just `swap`, in order.
    bare_swaps: Vec<usize>,
}

fn names_little_golem(source: &str) -> bool {
    source.to_ascii_lowercase().contains("littlegolem")
}

fn lettered_cell(name: &str) -> Option<Cell> {
    let index = |letter: u8| letter.is_ascii_alphabetic().then(|| letter.to_ascii_lowercase() - b'a');
    match *name.as_bytes() {
        [column, row] => Some(Cell::new(index(column)?, index(row)?)),
        _ => None,
    }
}

impl Dialect {
    /// Looks at the header of the game that starts `text`, since escapes matter from the first value on.
    pub fn of(text: &str) -> Self {
        let header = (0..4).find_map(|short| text.get(..HEADER_BYTES - short)).unwrap_or(text);
        let header = header.split_once(';').map_or("", |(_, properties)| properties);
        let mut quoting = Quoting::Escaped;
        for property in property::leading(header, Quoting::Bare) {
            if property.is("GM") {
                quoting = Quoting::Escaped;
                break;
            }
            if property.is("SO") && property.raw_values().any(names_little_golem) {
                quoting = Quoting::Bare;
            }
        }
        Self { quoting, says_hex: false, has_lettered_cell: false, opening: None, bare_swaps: Vec::new() }
    }

    pub fn set_game(&mut self, number: &str) -> Result<(), Problem> {
        match number {
            "11" => self.says_hex = true,
            "1" => return Err(Problem::Go),
            _ => return Err(Problem::OtherGame(excerpt(number))),
        }
        Ok(())
    }

    pub fn read_cell(&mut self, name: &str) -> Option<Cell> {
        let lettered = lettered_cell(name);
        self.has_lettered_cell |= lettered.is_some();
        lettered.or_else(|| name.parse().ok())
    }

    pub fn read_move(&mut self, node: usize, color: Color, value: &str) -> Result<Move, Problem> {
        self.opening.get_or_insert_with(|| (color, lettered_cell(value).is_some()));
        if let Some(cell) = self.read_cell(value) {
            return Ok(Move::Place(cell));
        }
        if value.eq_ignore_ascii_case("swap") {
            self.bare_swaps.push(node);
        }
        match value {
            "" => Ok(Move::Pass),
            _ => value.parse().map_err(|_| Problem::NotAMove(excerpt(value))),
        }
    }

    /// Rewrites the finished record in the standard frame.
    pub fn translate(&self, record: &mut Record) -> Result<(), Problem> {
        let root = record.root();
        let from_the_site = root.text("SO").is_some_and(|source| names_little_golem(&source));
        let little_golem = match self.opening {
            Some((Color::White, true)) => from_the_site || !self.says_hex,
            Some((Color::White, false)) => from_the_site && !self.says_hex,
            _ => false,
        };
        // Without GM, SGF means Go. Only Little Golem leaves it out and writes Hex with Go's cells.
        let has_komi = || root.text("KM").is_some();
        if !self.says_hex && self.has_lettered_cell && (!little_golem || has_komi()) {
            return Err(Problem::LikeGo);
        }
        let corrections: Vec<_> = if little_golem {
            let opposite = |node: Node<'_>| node.play().map(|(c, action)| (node.index, c.opponent(), action));
            record.nodes().filter_map(opposite).collect()
        } else {
            self.side_swaps(record)
        };
        for (node, color, action) in corrections {
            record.set_play(node, color, action);
        }
        Ok(())
    }

    /// The swaps that are written as swap-pieces and mean swap-sides, as in HexGui up to 0.9 and benzene.
    fn side_swaps(&self, record: &Record) -> Vec<(usize, Color, Move)> {
        let program = record.root().text("AP").unwrap_or_default();
        if program.starts_with("Parlor:") {
            return Vec::new();
        }
        let one_digit = |minor: &str| minor.bytes().take_while(u8::is_ascii_digit).count() == 1;
        let old_program = program.strip_prefix("HexGui:0.").is_some_and(one_digit)
            || program.starts_with("HexGui:1.0.")
            || program.contains("benzene");
        let side_swap = |node: Node<'_>| {
            let (swapper, _) = node.play().filter(|&(_, action)| action == Move::SwapPieces)?;
            let is_side_swap = match node.line().skip(1).find_map(Node::play) {
                Some((next, action)) if !action.concedes() => next == swapper,
                _ => old_program || self.bare_swaps.binary_search(&node.index).is_ok(),
            };
            is_side_swap.then_some((node.index, swapper, Move::SwapSides))
        };
        record.nodes().filter_map(side_swap).collect()
    }
}
