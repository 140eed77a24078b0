//! What a reader has to tell its user.

use std::fmt;

use super::MAX_DEPTH;
use crate::{ReplayError, Size, SizeError};

/// Text that cannot be read as a game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {problem}")]
#[non_exhaustive]
pub struct ReadError {
    /// Counted from 1.
    pub line: usize,
    /// What is wrong there.
    pub problem: Problem,
}

/// What is wrong with a text.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message is its documentation")]
pub enum Problem {
    #[error("found no game: no SGF, HexWorld or trmph link, move list, letter grid or ASCII art")]
    NoGame,
    #[error("the text is longer than 1 GB")]
    TooLong,
    #[error(transparent)]
    Size(#[from] SizeError),
    #[error("a board has 1 to {} columns and rows, and this drawing has more", Size::MAX)]
    HugeFigure,
    #[error("{0:?} is not a move; write a cell like c3, or swap, pass or resign")]
    NotAMove(String),
    #[error("{0:?} is not a cell; write a column letter and a row number, like c3")]
    NotACell(String),
    #[error("{0:?} is not a colour; write B or W")]
    NotAColor(String),
    #[error("expected a property like B[c3], or one of ; ( ), but found {0:?}")]
    NotSgf(String),
    #[error("a value starts here and has no closing ]")]
    UnclosedValue,
    #[error("the game that starts here has no closing ); is the file cut short?")]
    UnclosedGame,
    #[error("the moves go on after a ) that ends their game or variation")]
    StrayNode,
    #[error("a node has two moves; put a ; between them")]
    TwoMoves,
    #[error("variations are nested more than {MAX_DEPTH} deep")]
    TooDeep,
    #[error("this is a game of Go (GM[1]), not of Hex (GM[11])")]
    Go,
    #[error("this looks like a game of Go: it has Go's cells and no GM; if it is Hex, add GM[11]")]
    LikeGo,
    #[error("GM[{0}] is another game than Hex, which is GM[11]")]
    OtherGame(String),
    #[error("links are never fetched, and only HexWorld's and trmph's hold their game; save it as SGF")]
    OtherLink,
    #[error("{0:?} is not one of HexWorld's display options, and moves need a comma before them")]
    NotAnOption(String),
    #[error("the number {written} stands before move {actual}; is a move missing?")]
    #[non_exhaustive]
    Misnumbered { written: usize, actual: usize },
    #[error("these lines may be one game with a mistake ({0}), or a game each")]
    AmbiguousLines(ReplayError),
    #[error("{0:?} is not a stone; write V, B or O for black, H, W or X for white, and - or . for none")]
    NotAStone(char),
    #[error("row {row} has {found} cells, where the board has {columns} columns")]
    #[non_exhaustive]
    RaggedRow { row: usize, found: usize, columns: usize },
    #[error("row {actual} is numbered {written}; is a row missing?")]
    #[non_exhaustive]
    MisnumberedRow { written: usize, actual: usize },
    #[error("the hexagons do not make a whole board; is a line missing or cut short?")]
    BrokenArt,
}

impl Problem {
    pub(super) fn at(self, line: usize) -> ReadError {
        ReadError { line, problem: self }
    }
}

/// Something that a text left open, and how it was read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Assumption {
    /// A move list gave no size.
    GuessedSize(Size),
    /// The size of a move list came from its title.
    SizeFromTitle(Size),
    /// Several lines of moves were read as one game.
    OneGame,
    /// Lines of moves were read as several games.
    ManyGames,
    /// The line with this number was taken for a title, though it could be meant as moves.
    SkippedLine(usize),
    /// What follows a link on the line with this number looks like more of its moves.
    MovesAfterLink(usize),
    /// The text also holds a game in this other format.
    PassedOver(&'static str),
}

impl fmt::Display for Assumption {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::GuessedSize(size) => write!(f, "the moves come with no board size; guessed {size}"),
            Self::SizeFromTitle(size) => write!(f, "took the board size {size} from the title"),
            Self::OneGame => write!(f, "read the lines of moves as one game"),
            Self::ManyGames => write!(f, "read the lines of moves as several games"),
            Self::SkippedLine(line) => write!(f, "skipped line {line}, which is not a list of moves"),
            Self::MovesAfterLink(line) => {
                write!(f, "the link on line {line} ends at a space; the moves after it were not read")
            }
            Self::PassedOver(format) => write!(f, "the text also holds {format}, which was not read"),
        }
    }
}
