//! Drawing boards.

use parlor_hex::diagram::{Diagram, Letters, Svg};
use proptest::prelude::*;

use crate::examples::{boards, game, seeded};

#[test]
fn the_art_has_coordinates_stones_labels_and_the_chain() {
    let game = game("2x2 b1 a1 a2");
    let art = Diagram::new(game.board()).mark_winning_chain().label("b2".parse().unwrap(), "57%").art();
    let expected = r"
   a
   __ b
1 /X \__
  \__/O*\ 1
2 /O*\__/
  \__/57\ 2
   a \__/
      b
";
    assert_eq!(art.to_string(), expected[1..]);
}

#[test]
fn the_grid_slants() {
    let grid = Diagram::new(game("3x2 b1 c2").board()).grid(Letters::Sleator);
    assert_eq!(grid.to_string(), "  A B C\n1 - V -\n 2 - - H\n");
}

#[test]
fn svg_has_each_cell_stone_and_number() {
    let game = game("3x3 a2 swap b2 c1 c2 a1 a3");
    let svg = Svg::new(&game).number_moves(101).to_string();
    assert_eq!(["<polygon", "<circle"].map(|shape| svg.matches(shape).count()), [9, 6]);
    let numbers: Vec<_> = (101..110).filter(|number| svg.contains(&format!(">{number}<"))).collect();
    assert_eq!(numbers, [102, 103, 104, 105, 106, 107]);
    assert!(svg.contains(r#"class="chain""#));
}

#[test]
fn a_caption_stays_text() {
    let game = game("1x1 a1");
    let svg = Svg::new(&game).caption("<script>&\x1b").to_string();
    assert!(svg.contains(">&lt;script&gt;&amp;\u{fffd}<"), "{svg}");
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn a_drawing_knows_where_its_cells_are(board in boards(10)) {
        let diagram = Diagram::new(&board);
        for drawing in [diagram.art(), diagram.grid(Letters::Sleator)] {
            for cell in board.size().cells().step_by(1 + board.size().area() / 50) {
                let (x, y) = drawing.locate(cell).unwrap();
                prop_assert_eq!([drawing.cell_at(x, y), drawing.cell_at(x + 1, y)], [Some(cell); 2]);
            }
        }
    }
}
