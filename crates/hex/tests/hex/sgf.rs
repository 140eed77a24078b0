//! SGF and its dialects.

use parlor_hex::{
    Color, Move,
    format::{self, Assumption, MAX_DEPTH, Omission, Options, Target},
};

use crate::examples::{assert_reads, assert_refused, found, game, notes, positions, record, stones};

#[test]
fn stones_and_winners_are_read() {
    for (text, position, winner) in [
        ("(;GM[11]SZ[1];B[a1])", "1x1 black: a1, white: , white", Some(Color::Black)),
        ("(;GM[11]SZ[2];B[b1];W[a1];B[a2])", "2x2 black: a2 b1, white: a1, white", Some(Color::Black)),
        ("(;GM[11]SZ[2];B[a1];W[b1];B[b2])", "2x2 black: a1 b2, white: b1, white", None),
        ("(;GM[11]SZ[3];B[c1];W[swap-pieces];B[c1])", "3x3 black: c1, white: a3, white", None),
        ("(;GM[11]SZ[4:2]AB[a1][a2]AW[b2];AE[a2])", "4x2 black: a1, white: b2, black", None),
        ("(;SZ[3]AB[b2:a1]PL[W])", "3x3 black: a1 a2 b1 b2, white: , white", None),
        ("(;;W[A1];W[b1](;B[c1])(;B[d1]))", "11x11 black: c1, white: a1 b1, white", None),
        ("(;GM[11]SZ[3];B[ca];W[bb])", "3x3 black: c1, white: b2, black", None),
    ] {
        assert_reads(&format!("{position} to move"), &[text]);
        assert_eq!(game(text).board().winner(), winner, "{text}");
    }
}

#[test]
fn a_swapper_who_moves_again_has_traded_sides() {
    assert_reads(
        "3x3 black: c1, white: b2, black to move",
        &[
            "(;GM[11]SZ[3];B[c1];W[swap-sides];W[b2])",
            "(;AP[HexGui:1.0.]GM[11]SZ[3];B[c1];W[swap-pieces];W[b2])",
            "(;SZ[3];B[c1];W[SWAP];W[b2])",
        ],
    );
}

#[test]
fn the_writing_program_decides_a_swap_that_ends_the_game() {
    for (program, swap) in [("HexGui:0.9.GIT", Move::SwapSides), ("HexGui:0.10.GIT", Move::SwapPieces)] {
        assert_eq!(game(&format!("(;AP[{program}];B[c1];W[swap-pieces])")).moves()[1].1, swap);
    }
}

#[test]
fn little_golem_labels_its_moves_the_other_way_round() {
    assert_reads(
        "3x3 black: b2, white: a3, white to move",
        &[
            "(;FF[4]SZ[3]SO[http://www.littlegolem.com];W[ca];B[swap];W[bb])",
            "(;FF[4]SZ[3];W[ca];B[swap];W[bb])",
        ],
    );
}

#[test]
fn little_golem_escapes_nothing() {
    let read = record(r"(;FF[4]PB[Ann\]PW[Bob;]]SZ[3]SO[https://www.littlegolem.net];W[ca];B[resign])");
    for record in [&read, &record(&read.to_sgf())] {
        assert_eq!(Color::BOTH.map(|color| record.player(color).unwrap()), [r"Ann\", "Bob;]"]);
        assert_eq!(record.outcome().unwrap().unwrap().to_string(), "black wins by resignation");
    }
}

#[test]
fn the_board_outranks_the_stated_result() {
    for (text, outcome) in [
        ("(;SZ[1]RE[W+];B[a1])", Some("black wins by connection")),
        ("(;RE[W+Time];B[a1])", Some("white wins on time")),
        ("(;RE[B])", Some("black wins by the recorded result")),
        ("(;;B[forfeit])", Some("white wins by forfeit")),
        ("(;RE[Void];B[a1])", None),
    ] {
        assert_eq!(record(text).outcome().unwrap().map(|outcome| outcome.to_string()).as_deref(), outcome);
    }
}

#[test]
fn space_and_text_around_a_game_do_not_matter() {
    assert_reads(
        "3x3 black: a1, white: b2, black to move",
        &[
            "\u{feff}( \r\n;\tSZ [3]\u{a0};\r\nB[ a1 ]\r\n\r\n;W[b2] )\r\n\x1a",
            "From: Ann (home)\nSubject: we won (;-)\n\n(;SZ[3];B[a1];W[b2])\n-- \nAnn (;-)",
            "(;SZ[3]C[https://hexworld.org/board/#5,c3\n- V\nH -];B[a1];W[b2])",
        ],
    );
}

#[test]
fn an_error_says_where_and_why() {
    assert_refused(&[
        ("(;GM[1]SZ[19];B[pd])", "line 1: this is a game of Go"),
        ("(;SZ[19]KM[6.5];B[pd];W[dp])", "line 1: this looks like a game of Go"),
        ("\n(;GM[11]\nSZ[64])", "line 3: a board has 1 to 63 columns and rows, not 64x64"),
        ("(;SZ[3];B[a1];W[a1])", "move 2: a1 is occupied"),
        ("(;SZ[3];B[d1])", "move 1: d1 is off the 3x3 board"),
        ("(;SZ[3]AB[d1])", "setup before move 1: d1 is off the 3x3 board"),
        ("(;SZ[3]\r\n;B[a1]\r\n;W[b-2])", "line 3: \"b-2\" is not a move"),
        ("(;SZ[3]\n;B[a1]", "line 1: the game that starts here has no closing )"),
        ("(;SZ[3]\nC[oh;B", "line 2: a value starts here and has no closing ]"),
        ("(;SZ[3];B[a1]W[b2])", "line 1: a node has two moves"),
        ("(;SZ[3];B[a1]);W[b2])", "line 1: the moves go on after a )"),
    ]);
}

#[test]
fn a_broken_game_does_not_hide_the_next() {
    let games =
        positions("(;SZ[1];B[a1])\n\n(;SZ[2];B[??](;W[a1])(;W[b1]))\r\n(;SZ[2];B[a1]\n oops (;SZ[3])");
    assert_eq!(games.len(), 4, "{games:?}");
    assert!(games[1].starts_with("line 3:") && games[2].starts_with("line 5:"), "{games:?}");
    assert_eq!(games[3], "3x3 black: , white: , black to move");
}

#[test]
fn saving_keeps_the_tree_and_unknown_properties() {
    let text = "(;FF[4]GM[11]CA[UTF-8]SZ[4:2]AP[Other:1]ZZ[x][y\\:z]\n;B[a1]C[a \\] b \\\\\nc]LB[b2:é]\n\
                (;W[b1]XY[]\n(;B[c1])\n(;AE[a1]PL[W]))\n(;W[resign]))\n";
    assert_eq!(record(text).to_sgf(), text);
    assert_eq!(record(text).main_line().nth(1).unwrap().comment().unwrap(), "a ] b \\\nc");
}

#[test]
fn ranges_are_spelled_out_unless_that_would_swell_the_file() {
    assert!(record("(;AB[a1:b2])").to_sgf().contains("AB[a1][b1][a2][b2]"));
    let large = format!("(;SZ[63]{})", ";AB[a1:bk63]".repeat(100));
    assert!(record(&large).to_sgf().len() < 2 * large.len());
}

#[test]
fn the_deepest_tree_needs_no_stack() {
    let nested =
        |depth| format!("(;SZ[3]{}{})", "(;B[pass](;W[a1])".repeat(depth - 1), ")".repeat(depth - 1));
    let within_limit = move || {
        let deep = record(&nested(MAX_DEPTH)).clone();
        assert_eq!(record(&deep.to_sgf()).nodes().count(), 2 * MAX_DEPTH - 1);
        assert_eq!(deep.nodes().last().unwrap().game().unwrap().moves().len(), MAX_DEPTH);
    };
    std::thread::Builder::new().stack_size(128 << 10).spawn(within_limit).unwrap().join().unwrap();
    assert_refused(&[(&nested(MAX_DEPTH + 1), "line 1: variations are nested more than 10000 deep")]);
}

#[test]
fn go_is_read_as_hex_only_when_asked() {
    let kata = "(;GM[1]SZ[3:2]RU[scoreAREAmaxmoves0];B[ca];W[];B[ab])";
    assert_reads("3x2 black: a2 c1, white: , white to move", &[kata]);
    for text in [
        "(;GM[1]SZ[9]RU[TrompTaylor];B[ee];W[cc])",
        "(;SZ[19]AB[dd][pp];W[pd];B[dp])",
        "(;SZ[19]RE[B+3.5];W[pd];B[dp])",
        "(;SZ[19]KM[0.5]SO[littlegolem.net];W[pd])",
        "(;GM[1]SO[littlegolem.net];W[cd])",
    ] {
        assert!(positions(text)[0].contains("a game of Go"), "{text}");
        let mut options = Options::default();
        options.as_hex = true;
        assert!(format::read(text, options).all(|found| found.is_ok()), "{text}");
    }
    assert_eq!(notes("(;SZ[13];W[ca];B[bb])"), [Assumption::LittleGolem]);
}

#[test]
fn capitals_go_on_past_z_on_a_board_that_needs_them() {
    assert_reads(
        "30x30 black: aa1, white: b28, black to move",
        &["(;GM[11]SZ[30];B[Aa];W[bB])", "(;AB[Aa]AW[bB]GM[11]SZ[30])"],
    );
    assert_reads("3x3 black: c1, white: , white to move", &["(;GM[11]SZ[3];B[CA])"]);
}

#[test]
fn ggpzero_repeats_the_swapped_stone() {
    assert_reads(
        "5x5 black: c3, white: a3, white to move",
        &[
            "(;SZ[5];B[a3];W[swap];W[a3];B[c3];)",
            "(;SZ[5];B[ac];W[swap];W[ac];B[cc])",
            "(;SZ[5];B[c1];W[swap];B[c3])",
        ],
    );
}

#[test]
fn a_swap_of_pieces_is_not_saved_under_a_program_that_means_sides() {
    let rewritten = |text: &str| {
        let found = parlor_hex::format::read(text, Default::default()).next().unwrap().unwrap();
        found.record.to_sgf()
    };
    let saved = rewritten("(;GM[11]SZ[5]AP[HexGui:0.9];B[a3];W[swap];W[a3])");
    assert!(saved.contains("swap-pieces") && !saved.contains("HexGui"), "{saved}");
    assert_eq!(rewritten(&saved), saved);
    assert!(rewritten("(;GM[11]SZ[5]AP[HexGui:0.9];B[a3];W[swap-pieces])").contains("AP[HexGui:0.9]"));
}

#[test]
fn sgf_that_would_lose_moves_is_refused() {
    assert_refused(&[
        ("(;GM[11]SU[hex]\n; P1[3 dropb B G 5])", "line 2: this is a record of Boardspace"),
        ("(;CA[Shift_JIS];B[a1]C[\u{fffd}\\];W[b2];B[c3])", "line 1: the SGF is in Shift_JIS"),
    ]);
}

#[test]
fn ip_marks_where_a_viewer_opens() {
    let link = |text| format::write(&record(text), Target::HexWorld).unwrap();
    let on_the_line = "(;SZ[3]AB[c1][c2];W[a1]IP[];B[b2])";
    assert_eq!(record(on_the_line).cursor(), Some(1));
    assert_eq!(link(on_the_line).text, "https://hexworld.org/board/#3,c1:pc2a1,b2\n");
    assert_eq!(record("(;SZ[3]IP[];B[a1])").cursor(), Some(0));
    assert_eq!(record("(;SZ[3];B[a1]IP[])").cursor(), None);
    assert_eq!(record(&record("#3,a1,b2").to_sgf()).cursor(), Some(1));

    let aside = "(;SZ[3];B[a1](;W[b2])(;W[c3]IP[];B[b1]))";
    let saved = record(&record(aside).to_sgf());
    assert_eq!(
        (saved.cursor(), stones(saved.initial_game().unwrap().board(), Color::White)),
        (None, "c3".into())
    );
    assert!(link(aside).omissions.contains(&Omission::Cursor));
}

#[test]
fn a_record_knows_whether_it_holds_all_of_its_text() {
    for (text, holds_all) in [
        ("\u{feff} (;SZ[3]C[hm];B[a1])\r\n", true),
        ("a1 b2\n", true),
        ("Dear Ann\n(;SZ[3];B[a1])", false),
        ("(;SZ[3];B[a1]) and so I won", false),
        ("a1 {too slow} b2", false),
    ] {
        assert_eq!(found(text).holds_all_of(text), holds_all, "{text}");
    }
    let archive = "(;SZ[3])(;SZ[4])";
    assert!(!format::read(archive, Options::default()).flatten().any(|found| found.holds_all_of(archive)));
}
