//! The checker of certificates. On a small board, the winner that it accepts is the true one.

#![no_main]

use parlor_hex::{Color, Move, Position};

const MOST_EMPTY_CELLS: usize = 7;

fn winner(position: &Position) -> Color {
    let mover = position.to_move;
    let wins = |cell| {
        let mut next = position.clone();
        next.play(mover, Move::Place(cell)).unwrap();
        winner(&next) == mover
    };
    let searched = || if position.board.empty_cells().any(wins) { mover } else { mover.opponent() };
    position.board.winner().unwrap_or_else(searched)
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(theorem) = parlor_hex_proof::check(text)
        && theorem.position.board.empty_cells().count() <= MOST_EMPTY_CELLS
    {
        assert_eq!(theorem.winner, winner(&theorem.position));
    }
});
