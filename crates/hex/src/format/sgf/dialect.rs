//! Where the programs that write SGF disagree: cells, colours, escapes and the swap.

use crate::{
    Cell, Color, Move, Node, Property, Record, Size,
    format::{
        Assumption, Options, Problem,
        text::{excerpt, start},
    },
    record::property::{self, Quoting},
};

/// Little Golem's header is about a third of this, and a bound keeps looking for it cheap.
const HEADER_BYTES: usize = 512;

/// What a game has shown so far of the program that wrote it.
pub(super) struct Dialect {
    pub quoting: Quoting,
    says_hex: bool,
    says_go: bool,
    /// Whether the user says that it is Hex.
    as_hex: bool,
    /// Whether capitals in a cell were read as small letters, and whether as the columns and rows past `z`.
    capitals: [bool; 2],
    /// What `CA` names, unless that is UTF-8.
    encoding: Option<String>,
    /// Whether a `]` is escaped right after a character that could not be decoded.
    has_doubtful_escape: bool,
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

/// Whether the program that `AP` names writes swap-pieces for swap-sides, as HexGui up to 0.9 and benzene do.
pub(super) fn misnames_swaps(program: &str) -> bool {
    let one_digit = |minor: &str| minor.bytes().take_while(u8::is_ascii_digit).count() == 1;
    program.strip_prefix("HexGui:0.").is_some_and(one_digit)
        || program.starts_with("HexGui:1.0.")
        || program.contains("benzene")
}

/// The letters run out at `z`. A larger board goes on with capitals, and a smaller one has no use for them.
fn needs_capitals(size: Size) -> bool {
    size.columns().max(size.rows()) > 26
}

fn lettered_cell(name: &str, size: Size) -> Option<Cell> {
    let index = |letter: u8| match letter {
        b'a'..=b'z' => Some(letter - b'a'),
        b'A'..=b'Z' => Some(letter - b'A' + if needs_capitals(size) { 26 } else { 0 }),
        _ => None,
    };
    match *name.as_bytes() {
        [column, row] => Some(Cell::new(index(column)?, index(row)?)),
        _ => None,
    }
}

/// Whether the record has what Go has and Little Golem's Hex has not: komi, rules, a handicap, a score or a pass.
fn has_signs_of_go(record: &Record) -> bool {
    let root = record.root();
    ["KM", "RU", "HA"].iter().any(|name| root.text(name).is_some())
        || root.text("RE").is_some_and(|result| result.contains(|c: char| c.is_ascii_digit()))
        || record.nodes().any(|node| !node.setups().is_empty())
        || record.moves().any(|(_, action)| action == Move::Pass)
}

/// ggpzero writes a swap as the mirrored opening, `swap`, and the swapper's stone on the same cell.
/// Rewrites that as swap-pieces, and says whether it did.
fn undo_repeated_swap(record: &mut Record) -> bool {
    let is_only_line = |node: &Node<'_>| node.next_sibling().is_none();
    let line =
        record.main_line().take_while(is_only_line).filter_map(|node| Some((node.index, node.play()?)));
    if let [(first, (opener, Move::Place(cell))), (_, (swapper, Move::SwapPieces)), (third, repeat)] =
        line.take(3).collect::<Vec<_>>()[..]
        && repeat == (swapper, Move::Place(cell))
    {
        record.set_play(first, opener, Move::Place(cell.transposed()));
        record.remove_play(third);
        record.size = record.size.transposed();
        return true;
    }
    false
}

impl Dialect {
    /// Looks at the header of the game that starts `text`, since escapes matter from the first value on.
    pub fn of(text: &str, options: Options) -> Self {
        let header = start(text, HEADER_BYTES);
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
        Self {
            quoting,
            says_hex: false,
            says_go: false,
            as_hex: options.as_hex,
            capitals: [false; 2],
            encoding: None,
            has_doubtful_escape: false,
            has_lettered_cell: false,
            opening: None,
            bare_swaps: Vec::new(),
        }
    }

    pub fn set_game(&mut self, number: &str) -> Result<(), Problem> {
        match number {
            "11" => self.says_hex = true,
            "1" => self.says_go = true,
            _ => return Err(Problem::OtherGame(excerpt(number))),
        }
        Ok(())
    }

    pub fn set_encoding(&mut self, name: &str) {
        self.encoding = (!name.to_ascii_lowercase().starts_with("utf")).then(|| excerpt(name));
    }

    /// In Shift JIS and its like, the second byte of a character may be a backslash. Read as UTF-8, it
    /// would escape the `]` that ends the value, and the next move would become a part of that.
    pub fn check_escapes(&mut self, property: Property<'_>) {
        self.has_doubtful_escape |= property.raw_values().any(|value| value.contains("\u{fffd}\\]"));
    }

    /// Whether cells came before the size that tells what their capitals mean.
    pub fn has_misread_capitals(&self, size: Size) -> bool {
        self.capitals[usize::from(!needs_capitals(size))]
    }

    pub fn read_cell(&mut self, name: &str, size: Size) -> Option<Cell> {
        let lettered = lettered_cell(name, size);
        let has_capital = lettered.is_some() && name.bytes().any(|byte| byte.is_ascii_uppercase());
        self.capitals[usize::from(needs_capitals(size))] |= has_capital;
        self.has_lettered_cell |= lettered.is_some();
        lettered.or_else(|| name.parse().ok())
    }

    pub fn read_move(&mut self, node: usize, color: Color, value: &str, size: Size) -> Result<Move, Problem> {
        self.opening.get_or_insert_with(|| (color, lettered_cell(value, size).is_some()));
        if let Some(cell) = self.read_cell(value, size) {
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
    pub fn translate(&self, record: &mut Record) -> Result<Option<Assumption>, Problem> {
        if let Some(encoding) = self.encoding.as_ref().filter(|_| self.has_doubtful_escape) {
            return Err(Problem::OtherEncoding(encoding.clone()));
        }
        let root = record.root();
        let from_the_site = root.text("SO").is_some_and(|source| names_little_golem(&source));
        let is_unnamed = !self.says_hex && !self.says_go;
        let little_golem = match self.opening {
            Some((Color::White, true)) => {
                from_the_site && self.says_hex || is_unnamed && !has_signs_of_go(record)
            }
            Some((Color::White, false)) => from_the_site && is_unnamed,
            _ => false,
        };
        // KataHex keeps KataGo's GM, and shows itself only by a rule that Go lacks.
        let is_hex = self.as_hex || root.text("RU").is_some_and(|rules| rules.contains("maxmoves"));
        if self.says_go && !is_hex {
            return Err(Problem::Go);
        }
        // Without GM, SGF means Go. Little Golem and ggpzero leave it out all the same.
        let has_swap = record.moves().take(2).any(|(_, action)| action == Move::SwapPieces);
        if is_unnamed && self.has_lettered_cell && !(is_hex || little_golem || has_swap) {
            return Err(Problem::LikeGo);
        }
        let is_ggpzeros = undo_repeated_swap(record);
        let corrections: Vec<_> = if little_golem {
            let opposite = |node: Node<'_>| node.play().map(|(c, action)| (node.index, c.opponent(), action));
            record.nodes().filter_map(opposite).collect()
        } else if is_ggpzeros {
            Vec::new()
        } else {
            self.side_swaps(record)
        };
        for (node, color, action) in corrections {
            record.set_play(node, color, action);
        }
        Ok((little_golem && !from_the_site && !has_swap).then_some(Assumption::LittleGolem))
    }

    /// The swaps that are written as swap-pieces and mean swap-sides.
    fn side_swaps(&self, record: &Record) -> Vec<(usize, Color, Move)> {
        let program = record.root().text("AP").unwrap_or_default();
        if program.starts_with("Parlor:") {
            return Vec::new();
        }
        let old_program = misnames_swaps(&program);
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
