//! Games for the tests: read from text, or drawn at random.

use parlor_hex::{
    Board, Cell, Color, Game, Move, Record, Size,
    format::{self, Assumption, Found, Options},
};
use proptest::{collection::vec, prelude::*, sample::Index, test_runner::RngSeed};

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(1942), failure_persistence: None, ..Default::default() }
}

/// The only game of a text.
pub fn found(text: &str) -> Found {
    let mut games: Vec<_> = format::read(text, Options::default()).collect();
    assert_eq!(games.len(), 1, "{text}");
    games.remove(0).unwrap_or_else(|error| panic!("{error} in {text}"))
}

/// What the reader took for granted in the only game of a text.
pub fn notes(text: &str) -> Vec<Assumption> {
    found(text).assumptions
}

pub fn record(text: &str) -> Record {
    found(text).record
}

pub fn game(text: &str) -> Game {
    record(text).game().unwrap_or_else(|error| panic!("{error} in {text}"))
}

pub fn stones(board: &Board, color: Color) -> String {
    let mut cells: Vec<_> = board.stones(color).collect();
    cells.sort();
    cells.iter().map(Cell::to_string).collect::<Vec<_>>().join(" ")
}

/// Such as `3x3 black: a1 c3, white: b2, white to move`.
fn describe(game: &Game) -> String {
    let [black, white] = Color::BOTH.map(|color| stones(game.board(), color));
    format!("{} black: {black}, white: {white}, {} to move", game.board().size(), game.to_move())
}

/// Each game of a text as a position, or as its error.
pub fn positions(text: &str) -> Vec<String> {
    let replayed = |found: Found| found.record.game().map_or_else(|e| e.to_string(), |game| describe(&game));
    format::read(text, Options::default()).map(|game| game.map_or_else(|e| e.to_string(), replayed)).collect()
}

#[track_caller]
pub fn assert_reads(expected: &str, texts: &[&str]) {
    for text in texts {
        assert_eq!(positions(text), [expected], "{text:?}");
    }
}

/// Each text is one game whose error starts with the words beside it.
#[track_caller]
pub fn assert_refused(cases: &[(&str, &str)]) {
    for (text, start) in cases {
        let answers = positions(text);
        assert!(answers.len() == 1 && answers[0].starts_with(start), "{text:?} gave {answers:?}");
    }
}

/// Mostly small, where edges and corners matter, and sometimes up to the largest.
pub fn sizes() -> impl Strategy<Value = Size> {
    let side = || prop_oneof![6 => 1..8_usize, 1 => 1..=63_usize, 1 => Just(63)];
    (side(), side()).prop_map(|(columns, rows)| Size::new(columns, rows).unwrap())
}

/// Boards on which a cell is empty with the weight `gaps` against 10 for each colour.
pub fn boards(gaps: u8) -> impl Strategy<Value = Board> {
    sizes().prop_flat_map(move |size| {
        vec(0..20 + gaps, size.area()).prop_map(move |draws| {
            let mut board = Board::new(size);
            for (cell, draw) in size.cells().zip(draws) {
                board.set(cell, Color::BOTH.get(usize::from(draw / 10)).copied());
            }
            board
        })
    })
}

/// Legal games in which either side opens, with both swaps, passes and both ways to give up.
pub fn games() -> impl Strategy<Value = Game> {
    (sizes(), any::<bool>(), vec((0..40_u8, any::<Index>()), 0..40)).prop_map(|(size, white, draws)| {
        let mut game = Game::new(size, Color::BOTH[usize::from(white)]);
        for (kind, index) in draws {
            if game.winner().is_some() {
                break;
            }
            let empty: Vec<_> = game.board().empty_cells().collect();
            let action = match kind {
                0..10 if game.may_swap(game.to_move()) => Move::SwapPieces,
                10..20 if game.may_swap(game.to_move()) => Move::SwapSides,
                37 => Move::Pass,
                38 => Move::Resign,
                39 => Move::Forfeit,
                _ => Move::Place(*index.get(&empty)),
            };
            game.play(action).unwrap();
        }
        game
    })
}
