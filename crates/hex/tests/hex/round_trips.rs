//! What is written reads back the same, or says how it differs.

use parlor_hex::{
    Color, Position, Record,
    diagram::Diagram,
    format::{self, Change, Omission, Options, Target},
};
use proptest::{collection::vec, prelude::*, sample::Index};

use crate::examples::{boards, game, games, record, seeded};

/// Every node in the order of the tree, with its depth, move and comment.
fn outline(record: &Record) -> Vec<String> {
    let mut lines = Vec::new();
    let mut pending = vec![(0, record.root())];
    while let Some((depth, node)) = pending.pop() {
        lines.push(format!("{depth} {:?} {:?}", node.play(), node.comment()));
        pending.extend(node.children().map(|child| (depth + 1, child)));
    }
    lines
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn sgf_keeps_a_game(played in games()) {
        prop_assert_eq!(game(&Record::from(&played).to_sgf()), played);
    }

    #[test]
    fn sgf_keeps_variations_and_comments(
        played in games(),
        edits in vec((any::<Index>(), any::<Index>(), r"x[a-c\[\]\\();:é\n ]{0,12}"), 0..12),
    ) {
        let mut tree = Record::from(&played);
        for (node, cell, comment) in edits {
            let node = tree.nodes().nth(node.index(tree.nodes().count())).unwrap();
            let (id, there) = (node.id(), node.game().unwrap());
            let empty: Vec<_> = there.board().empty_cells().collect();
            let next = there.winner().is_none().then(|| parlor_hex::Move::Place(*cell.get(&empty)));
            let added = tree.add_variation(id, next).unwrap();
            tree.set_text(added, "C", &comment);
            prop_assert_eq!(tree.node(added).comment(), Some(comment));
        }
        prop_assert_eq!(outline(&record(&tree.to_sgf())), outline(&tree));
    }

    #[test]
    fn links_and_move_lists_keep_a_game_or_its_mirror_image(played in games()) {
        let is_mirrored = played.start().to_move == Color::White;
        let board = if is_mirrored { played.board().mirrored() } else { played.board().clone() };
        for target in [Target::HexWorld, Target::MoveList] {
            let written = format::write(&Record::from(&played), target).unwrap();
            prop_assert_eq!(written.changes.contains(&Change::Mirrored), is_mirrored);
            let size = played.start().board.size();
            let mut options = Options::default();
            options.size = Some(if is_mirrored { size.transposed() } else { size });
            let read = format::read(&written.text, options).next().unwrap().unwrap().record.game().unwrap();
            prop_assert_eq!(read.board(), &board);
            prop_assert_eq!(read.moves().len(), played.moves().len());
            prop_assert!(is_mirrored || read == played);
        }
    }

    #[test]
    fn every_format_keeps_a_position(board in boards(20), white: bool) {
        let position = Position { board, to_move: Color::BOTH[usize::from(white)] };
        for target in [Target::Sgf, Target::Grid, Target::HexWorld] {
            let written = format::write(&Record::from(&position), target).unwrap();
            if !written.changes.contains(&Change::Mirrored) {
                prop_assert_eq!(game(&written.text).position().clone(), position.clone());
            }
        }
        let art = Diagram::new(&position.board).mark_winning_chain().art().to_string();
        prop_assert_eq!(game(&art).board().clone(), position.board);
    }
}

#[test]
fn what_a_format_cannot_hold_is_named() {
    use Omission::{Comments, MoveOrder, Names, Property, Size, Variations};
    let rich = record("(;SZ[3]PB[Ann]DT[2024];B[a1]C[hm](;W[b2])(;W[c3]))");
    let date = || Property("DT".into());
    for (target, omissions) in [
        (Target::Sgf, vec![]),
        (Target::HexWorld, vec![Variations, Comments, Names, date()]),
        (Target::MoveList, vec![Size, Variations, Comments, Names, date()]),
        (Target::Grid, vec![MoveOrder, Variations, Comments, Names, date()]),
    ] {
        assert_eq!(format::write(&rich, target).unwrap().omissions, omissions);
    }
}

#[test]
fn setup_stones_become_moves_and_passes() {
    let written = format::write(&record("(;SZ[3]AB[a1][b1]PL[W])"), Target::HexWorld).unwrap();
    assert_eq!(written.text, "https://hexworld.org/board/#3,a1:pb1\n");
    assert_eq!(written.changes, [Change::Passes]);
}
