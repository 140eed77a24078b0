use parlor_hex::{Color, Position};
use parlor_hex_engine::{End, Insight};

use crate::{
    minimax::{self, Minimax, bits},
    positions::{game, scattered},
};

#[test]
fn no_winning_move_lies_outside_the_must_play_region() {
    for position in scattered(5, 11).take(500) {
        if let Some(region) = Insight::new(&position).unwrap().must_play {
            assert!(
                minimax::winning_moves(&position).iter().all(|cell| region.contains(cell)),
                "{position:?}"
            );
        }
    }
}

#[test]
fn filling_in_captured_and_dead_cells_changes_no_winner() {
    for position in scattered(6, 11).take(500) {
        let insight = Insight::new(&position).unwrap();
        for dead in Color::BOTH {
            let mut board = position.board.clone();
            for (cells, color) in insight.captured.iter().zip(Color::BOTH).chain([(&insight.dead, dead)]) {
                cells.iter().for_each(|&cell| board.set(cell, Some(color)));
            }
            let filled = Position { board, ..position };
            assert_eq!(minimax::winner(&filled), minimax::winner(&position), "{position:?}");
        }
    }
}

#[test]
fn every_connection_holds_within_its_carrier() {
    let mut checked = 0;
    for position in scattered(7, 16).take(400) {
        let size = position.board.size();
        for connection in Insight::new(&position).unwrap().connections {
            let [first, second] = minimax::edges(size, connection.color);
            let ends = connection.ends.map(|end| match end {
                End::FirstEdge(_) => first,
                End::SecondEdge(_) => second,
                End::Group(stones) => bits(size, stones),
            });
            let own = bits(size, position.board.stones(connection.color));
            assert!(
                Minimax::new(size, ends).can_join(own, bits(size, connection.carrier), false),
                "{position:?}"
            );
            checked += 1;
        }
    }
    assert!(checked > 200, "{checked}");
}

#[test]
fn a_stone_on_the_third_row_reaches_its_edge_by_eight_cells() {
    let connections = Insight::new(game("9", "e3").position()).unwrap().connections;
    let [ziggurat] = &connections[..] else { panic!("{connections:?}") };
    assert!(ziggurat.ends.contains(&End::FirstEdge(vec![])));
    assert_eq!(ziggurat.carrier.len(), 8);
}
