//! Openings that the solver has proved beforehand. `hex-lab book` makes `openings.txt`.
//!
//! A line is a size and a first move that wins, or a first move and the reply that beats it. A half turn is not listed.

use std::sync::LazyLock;

use parlor_hex::{Cell, Color, Move, Position, Size};
use rustc_hash::FxHashMap;

use crate::{Analysis, Solution};

/// The most stones in a position of the book.
const DEPTH: usize = 2;

/// By canonical form.
static BOOK: LazyLock<FxHashMap<Position, Entry>> = LazyLock::new(|| read(include_str!("openings.txt")));

#[derive(Default)]
struct Entry {
    is_lost: bool,
    /// In the order of the file, where the strongest come first.
    winning: Vec<Cell>,
    losing: Vec<Cell>,
}

fn read(text: &str) -> FxHashMap<Position, Entry> {
    let mut book = FxHashMap::<Position, Entry>::default();
    for line in text.lines().filter(|line| !line.starts_with('#')) {
        let mut words = line.split(' ');
        let size: Size = words.next().and_then(|size| size.parse().ok()).expect("a line starts with a size");
        let moves: Vec<Cell> = words.map(|word| word.parse().expect("the rest are cells")).collect();
        for moves in [moves.clone(), moves.iter().map(|&cell| size.half_turn(cell)).collect()] {
            let mut position = Position::new(size, Color::Black);
            for (later, &cell) in (0..moves.len()).rev().zip(&moves) {
                let (canonical, symmetry) = position.canonical();
                let entry = book.entry(canonical).or_default();
                if later == 0 { &mut entry.winning } else { &mut entry.losing }
                    .push(symmetry.cell(size, cell));
                position.play(position.to_move, Move::Place(cell)).expect("a line is legal");
            }
            book.entry(position.canonical().0).or_default().is_lost = true;
        }
    }
    book
}

/// The position's solution, if the book knows its winner.
pub(crate) fn solution(position: &Position) -> Option<Solution> {
    known(position).filter(|known| known.winner.is_some())
}

/// What the book knows of a position. Its line is at most a winning move, and its carrier is every empty cell.
fn known(position: &Position) -> Option<Solution> {
    let (board, mover) = (&position.board, position.to_move);
    if board.count(Color::Black) + board.count(Color::White) > DEPTH || board.winner().is_some() {
        return None;
    }
    let (canonical, symmetry) = position.canonical();
    let Entry { is_lost, winning, losing } = BOOK.get(&canonical)?;
    let image = |cell: Cell| symmetry.cell(board.size(), cell);
    let moves =
        |wanted: &dyn Fn(Cell) -> bool| board.empty_cells().filter(|&cell| wanted(image(cell))).collect();
    let loses = |cell| *is_lost || losing.contains(&cell);
    Some(Solution {
        winner: if *is_lost { Some(mover.opponent()) } else { winning.first().map(|_| mover) },
        line: winning.first().map(|&cell| image(cell)).into_iter().collect(),
        carrier: moves(&|_| true),
        winning_moves: moves(&|cell| winning.contains(&cell)),
        losing_moves: moves(&loses),
        open_moves: moves(&|cell| !winning.contains(&cell) && !loses(cell)),
        positions: 0,
    })
}

/// Puts what the book knows in place of a search's estimates. Moves that are equal then keep the search's order.
pub(crate) fn correct(position: &Position, analysis: &mut Analysis) {
    let Some(Solution { winning_moves, losing_moves, .. }) = known(position) else { return };
    for next in &mut analysis.moves {
        let wins = winning_moves.contains(&next.cell);
        if wins || losing_moves.contains(&next.cell) {
            (next.win_chance, next.proved, next.settled) = (f32::from(u8::from(wins)), true, true);
        }
    }
    analysis.moves.sort_by(|a, b| b.win_chance.total_cmp(&a.win_chance));
}
