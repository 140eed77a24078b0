use parlor_hex::{Color, Move, Position, Size, Symmetry};
use parlor_hex_engine::{Engine, Goal, Level, Limit, Manner, Solver};

use crate::{
    minimax,
    positions::{game, threads},
};

fn after(position: &Position, cell: parlor_hex::Cell) -> Position {
    let mut next = position.clone();
    next.play(next.to_move, Move::Place(cell)).unwrap();
    next
}

#[test]
fn every_opening_and_reply_is_what_a_search_finds_in_every_layout() {
    let (mut engine, mut solver) = (Engine::new(threads(1)), Solver::new(threads(1)));
    let mut winner = |position: &Position| match position.board.size().area() {
        ..=9 => minimax::winner(position),
        _ => solver.solve(position, Goal::Winner, Limit::visits(u64::MAX)).unwrap().winner.unwrap(),
    };
    for (side, symmetry) in (2..=6).flat_map(|side| Symmetry::ALL.map(|symmetry| (side, symmetry))) {
        let empty = symmetry.position(&Position::new(Size::square(side).unwrap(), Color::Black));
        let map = engine.solve(&empty, Goal::Winner, Limit::visits(1)).unwrap();
        for cell in empty.board.empty_cells() {
            let next = after(&empty, cell);
            let known = engine.solve(&next, Goal::Winner, Limit::visits(1)).unwrap();
            assert_eq!((known.winner, known.positions), (Some(winner(&next)), 0), "{cell} on {side}");
            assert_eq!(map.winning_moves.contains(&cell), known.winner == Some(empty.to_move));
            if known.winner == Some(next.to_move) {
                assert_eq!(winner(&after(&next, known.line[0])), next.to_move, "{cell} on {side}");
            }
        }
    }
}

#[test]
fn analysis_swaps_and_the_top_levels_use_the_book_and_the_solver_does_not() {
    let (mut engine, limit) = (Engine::new(threads(1)), Limit::visits(64));
    let map = engine.analyze(game("8", "").position(), limit).unwrap();
    let b4 = map.moves.iter().find(|next| next.cell.to_string() == "b4").unwrap();
    assert_eq!((b4.win_chance, map.moves.iter().filter(|next| next.proved).count()), (1.0, 64));

    let mut manner = Manner::default();
    (manner.level, manner.swap) = (Some(Level::new(8).unwrap()), true);
    assert_eq!(engine.choose(&game("8", "b4"), Color::White, manner, limit), Ok(Move::SwapPieces));
    let lost = game("8", "a6");
    let reply = engine.analyze(lost.position(), limit).unwrap().best().clone();
    assert_eq!((reply.win_chance, reply.proved), (1.0, true));
    assert_eq!(engine.choose(&lost, Color::White, manner, limit), Ok(Move::Place(reply.cell)));

    assert_eq!(Solver::new(threads(1)).solve(lost.position(), Goal::Winner, limit).unwrap().winner, None);
}

#[test]
fn a_board_with_only_some_openings_proved_leaves_the_others_open() {
    let mut engine = Engine::new(threads(1));
    let mut known =
        |moves| engine.solve(game("9", moves).position(), Goal::Winner, Limit::visits(1)).unwrap();
    let winners = ["e6", "f9", "a2"].map(|opening| known(opening).winner);
    assert_eq!(winners, [Some(Color::Black), Some(Color::White), None]);
    assert_eq!(known("f9").line[0].to_string(), "e5");
}
