//! Winning, swapping and undoing.

use std::collections::HashSet;

use parlor_hex::{Board, Cell, Color, Game, IllegalMove, Move, Size};
use proptest::prelude::*;

use crate::examples::{boards, games, seeded, stones};

/// The definition of adjacency, written without the library's own.
fn touch(a: Cell, b: Cell) -> bool {
    let step = (i32::from(a.column()) - i32::from(b.column()), i32::from(a.row()) - i32::from(b.row()));
    matches!(step, (1 | -1, 0) | (0, 1 | -1) | (1, -1) | (-1, 1))
}

/// How far a cell is from a side's first edge, and how far the second edge is.
fn depth(cell: Cell, color: Color, size: Size) -> (u8, u8) {
    match color {
        Color::Black => (cell.row(), size.rows() - 1),
        Color::White => (cell.column(), size.columns() - 1),
    }
}

/// The stones in a side's shortest chain, by a plain breadth-first search.
fn shortest_chain(board: &Board, color: Color) -> Option<usize> {
    let size = board.size();
    let (mut layer, rest): (Vec<_>, Vec<_>) =
        board.stones(color).partition(|&cell| depth(cell, color, size).0 == 0);
    let mut unseen: HashSet<_> = rest.into_iter().collect();
    for length in 1.. {
        if layer.is_empty() {
            break;
        } else if layer.iter().map(|&cell| depth(cell, color, size)).any(|(depth, goal)| depth == goal) {
            return Some(length);
        }
        let near = |n: u8| n.saturating_sub(1)..=n + 1;
        let around = |cell: Cell| {
            let block = near(cell.column()).flat_map(move |c| near(cell.row()).map(move |r| Cell::new(c, r)));
            block.filter(move |&next| touch(cell, next))
        };
        layer = layer.into_iter().flat_map(around).filter(|next| unseen.remove(next)).collect();
    }
    None
}

fn played(size: &str, moves: &str) -> Game {
    let mut game = Game::new(size.parse().unwrap(), Color::Black);
    moves.split_whitespace().for_each(|action| game.play(action.parse().unwrap()).unwrap());
    game
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_winner_is_who_a_graph_search_finds(board in prop_oneof![boards(1), boards(6)]) {
        let connected = Color::BOTH.into_iter().find(|&color| shortest_chain(&board, color).is_some());
        prop_assert_eq!(board.winner(), connected);
    }

    #[test]
    fn a_full_board_has_exactly_one_winner(board in boards(0)) {
        let connected: Vec<_> = Color::BOTH.into_iter().filter(|&c| shortest_chain(&board, c).is_some()).collect();
        prop_assert_eq!(connected, [board.winner().unwrap()]);
    }

    #[test]
    fn the_winning_chain_is_a_shortest_path_between_the_edges(board in boards(0)) {
        let (winner, chain) = (board.winner().unwrap(), board.winning_chain());
        let [first, last] = [chain[0], chain[chain.len() - 1]].map(|cell| depth(cell, winner, board.size()));
        prop_assert_eq!((first.0, last.0), (0, last.1));
        prop_assert!(chain.iter().all(|&cell| board.get(cell) == Some(winner)));
        prop_assert!(chain.windows(2).all(|pair| touch(pair[0], pair[1])));
        prop_assert_eq!(Some(chain.len()), shortest_chain(&board, winner));
    }

    #[test]
    fn mirroring_exchanges_the_winner(board in boards(2)) {
        prop_assert_eq!(board.mirrored().winner(), board.winner().map(Color::opponent));
        prop_assert_eq!(board.mirrored().mirrored(), board);
    }

    #[test]
    fn undo_restores_every_earlier_game(mut game in games()) {
        let mut replayed = Game::from_position(game.start().clone());
        let mut earlier = Vec::new();
        for &(_, action) in game.moves() {
            earlier.push(replayed.clone());
            replayed.play(action).unwrap();
        }
        while game.undo().is_some() {
            prop_assert_eq!(Some(game.clone()), earlier.pop());
        }
        prop_assert!(earlier.is_empty());
    }
}

#[test]
fn a_chain_may_wind_back_and_forth_across_the_largest_board() {
    let size = Size::square(63).unwrap();
    // Every second column, joined at alternate ends; only the first and the last reach an edge.
    let is_on_snake = |cell: Cell| match (cell.column(), cell.row()) {
        (column, 0) => column == 0,
        (column, 62) => column == 60,
        (61.., _) => false,
        (column, row) => column % 2 == 0 || row == if column % 4 == 1 { 61 } else { 1 },
    };
    let mut board = Board::new(size);
    size.cells().filter(|&cell| is_on_snake(cell)).for_each(|cell| board.set(cell, Some(Color::Black)));
    assert_eq!((board.winner(), board.mirrored().winner()), (Some(Color::Black), Some(Color::White)));
    board.set(Cell::new(30, 30), None);
    assert_eq!((board.winner(), board.mirrored().winner()), (None, None));
}

#[test]
fn a_rectangle_is_won_only_across_its_whole_length() {
    assert_eq!(played("3x4", "b1 c1 b2 c2 b3 c3").winner(), None);
    assert_eq!(played("3x4", "b1 c1 b2 c2 b3 c3 b4").winner(), Some(Color::Black));
}

#[test]
fn tiny_boards_follow_the_same_rules() {
    assert_eq!(played("2", "b1 a1 a2").winner(), Some(Color::Black));
    assert_eq!(played("2", "a1 b1 b2").winner(), None);
    assert_eq!(played("1", "a1").winner(), Some(Color::Black));
    assert_eq!(played("3x1", "a1").winner(), Some(Color::Black));
}

#[test]
fn an_illegal_move_changes_nothing() {
    let cell = |name: &str| name.parse().unwrap();
    for (moves, action, reason) in [
        ("b1", "b1", IllegalMove::Occupied(cell("b1"))),
        ("b1", "d1", IllegalMove::OffBoard(cell("d1"), Size::square(3).unwrap())),
        ("", "swap", IllegalMove::SwapNotOffered),
        ("b1 swap", "swap", IllegalMove::SwapNotOffered),
        ("b1 pass pass", "swap-sides", IllegalMove::SwapNotOffered),
        ("b1 resign", "a1", IllegalMove::GameOver(Color::Black)),
        ("a1 b1 a2 b2 a3", "c3", IllegalMove::GameOver(Color::Black)),
    ] {
        let mut game = played("3", moves);
        assert_eq!(game.play(action.parse().unwrap()), Err(reason));
        assert_eq!(game, played("3", moves));
    }
}

#[test]
fn undo_takes_back_one_move() {
    let mut game = played("3", "b1 c3");
    game.undo();
    assert_eq!(Color::BOTH.map(|color| stones(game.board(), color)), ["b1", ""]);
    assert_eq!(game.to_move(), Color::White);
}

#[test]
fn undoing_a_swap_offers_it_again() {
    for swap in [Move::SwapPieces, Move::SwapSides] {
        let mut game = played("11", &format!("f6 {swap}"));
        assert_eq!(game.undo(), Some((Color::White, swap)));
        assert_eq!(Color::BOTH.map(|color| stones(game.board(), color)), ["f6", ""]);
        assert!(game.to_move() == Color::White && game.may_swap(Color::White));
    }
}

#[test]
fn columns_go_on_past_z_and_keep_i() {
    for (name, column) in [("i1", 8), ("z1", 25), ("aa1", 26), ("az1", 51), ("bk1", 62)] {
        assert_eq!(name.parse(), Ok(Cell::new(column, 0)));
        assert_eq!(Cell::new(column, 0).to_string(), name);
    }
}
