//! Walking a record's tree, annotating it and playing on in it.

use parlor_hex::{Color, Move, Record};
use proptest::prelude::*;

use crate::examples::{game, games, record, seeded};

fn moves(list: &str) -> Vec<Move> {
    list.split(' ').map(|action| action.parse().unwrap()).collect()
}

/// The SGF after the root, on one line.
fn tree(record: &Record) -> String {
    record.to_sgf().lines().skip(1).collect()
}

#[test]
fn a_variation_branches_where_it_first_differs() {
    let mut record = record("3x3 a1 b2 c3");
    let last = record.main_line().last().unwrap().id();
    let end = record.add_variation(record.root().id(), moves("a1 c1 b2")).unwrap();
    record.add_comment(last, "First.");
    record.add_comment(last, "Second.");
    assert_eq!(tree(&record), ";B[a1](;W[b2];B[c3]C[First.Second.])(;W[c1];B[b2]))");
    assert_eq!(record.node(last).comment().unwrap(), "First.\n\nSecond.");
    assert_eq!(record.node(end).game().unwrap(), game("3x3 a1 c1 b2"));
    assert_eq!(record.node(end).parent().unwrap().play(), Some((Color::White, moves("c1")[0])));
}

#[test]
fn an_illegal_variation_adds_nothing() {
    let mut record = record("3x3 a1");
    let error = record.add_variation(record.root().id(), moves("b2 c3 b2")).unwrap_err();
    assert_eq!(error.to_string(), "move 3: b2 is occupied");
    assert_eq!(tree(&record), ";B[a1])");
}

#[test]
fn playing_on_keeps_the_old_line_and_its_comments() {
    let annotated = record("(;SZ[3]RE[W+];B[a1]C[x];C[y];W[b2]C[z])");
    for (played, expected) in [
        ("a1 b2 c3", ";B[a1]C[x];C[y];W[b2]C[z];B[c3])"),
        ("a1 c3", ";B[a1]C[x];C[y](;W[c3])(;W[b2]C[z]))"),
        ("a1", ";B[a1]C[x];C[y](;)(;W[b2]C[z]))"),
    ] {
        let mut record = annotated.clone();
        record.set_main_line(&game(&format!("3x3 {played}")));
        assert_eq!((tree(&record).as_str(), record.stated_outcome()), (expected, None));
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn the_main_line_is_the_game_that_was_set_last(first in games(), other in games(), undone in 0..5) {
        let mut record = Record::from(&first);
        let mut shorter = first.clone();
        for _ in 0..undone {
            shorter.undo();
        }
        for played in [shorter, first, other] {
            record.set_main_line(&played);
            prop_assert_eq!(game(&record.to_sgf()), played);
        }
    }
}
