//! `solve --proof`, `solve --checkpoint` and `check`.

use std::fs::{self, File};

use serde_json::{Value, json};

use crate::hex_desk::Desk;

const MANUAL: &str = include_str!("../../../../docs/proofs.md");

/// The certificate that the manual shows.
fn example() -> String {
    let lines = MANUAL.lines().map(str::trim).skip_while(|line| !line.starts_with("parlor-hex-proof"));
    lines.take_while(|line| !line.is_empty()).map(|line| format!("{line}\n")).collect()
}

fn solved(desk: &Desk, arguments: &str) -> Value {
    let answer = desk.run(&format!("solve {arguments} --threads 1 --json"), "");
    assert_eq!(answer.status, 0, "{}", answer.err);
    serde_json::from_str(&answer.out).unwrap()
}

#[test]
fn a_certificate_checks_and_names_its_position() {
    let desk = Desk::new();
    assert_eq!(solved(&desk, "a1 --size 5x4 --proof p")["winner"], "black");
    let (checked, shown) = (desk.output("check p --json"), desk.position("a1 --size 5x4"));
    let checked: Value = serde_json::from_str(&checked).unwrap();
    for key in ["columns", "rows", "black", "white", "to_move"] {
        assert_eq!(checked[key], shown[key]);
    }
    assert_eq!(checked["winner"], "black");
    assert_eq!(desk.run("solve a1 --size 5x4 --threads 1 --proof -", "").out, desk.read("p"));
}

#[test]
fn the_manuals_example_checks_however_it_is_saved() {
    let plain = example();
    for text in [plain.clone(), format!("\u{feff}# A note\n{plain}\n\n").replace('\n', "\r\n")] {
        let said = Desk::new().answered("check -", &text);
        assert!(
            said.ends_with("to move on 2x2: Black (O) wins, without the swap.\nSteps checked: 3.\n"),
            "{said}"
        );
    }
}

#[test]
fn a_bad_certificate_is_refused_at_its_step() {
    let desk = Desk::new();
    for (right, wrong, reason) in [
        ("or 1 2", "or 1", "line 9, step 3: there is no answer to a2"),
        ("or 1 2", "or 1 3", "step 3: it rests on step 3, which does not come before it"),
        ("or 1 2", "or 0 99999999999999999999999", "step 3: expected the end of the line"),
        ("move b2 joined", "joined", "step 2: the path does not reach T"),
        ("2 first", "3 first", "step 2: it is missing"),
        ("b1ST b2", "b1ST c2", "step 2: c2 of the carrier cannot be empty"),
        ("end\n", "", "step 4: the certificate is cut off"),
        ("end\n", "end\nend", "expected nothing after `end`"),
        ("white -", "white a2", "the last step does not show that black wins the position: step 3 needs a2"),
        ("white -", "white b1", "line 4: b1 is not a free cell"),
        ("winner black", "winner white", "step 2: the path does not reach T"),
        ("size 2x2", "size 20x20", "at most 19x19"),
        ("proof 1", "proof 2", "version 2"),
        ("parlor-hex-proof 1", "(;GM[11])", "not a certificate"),
    ] {
        desk.write("p", example().replace(right, wrong));
        desk.assert_refused("check p", 1, reason);
    }
    File::create(desk.path("p")).unwrap().set_len(3 << 30).unwrap();
    desk.assert_refused("check p", 1, "larger than the limit");
}

#[test]
fn no_certificate_takes_the_place_of_something_else() {
    let desk = Desk::new();
    desk.write("game.sgf", "(;GM[11]SZ[3];B[a1])");
    desk.assert_refused("solve game.sgf --proof game.sgf", 2, "name another --proof");
    desk.assert_refused("solve game.sgf --proof nowhere/p", 1, "cannot write");
    desk.assert_refused("solve game.sgf --proof p --checkpoint ./p", 2, "two different files");
    desk.write("p", "old");
    let stopped = desk.run("solve a3 --size 13 --time 0.01 --proof p", "");
    assert!(stopped.status == 1 && stopped.err.contains("no certificate was written"), "{}", stopped.err);
    assert_eq!(desk.read("p"), "old");
}

#[test]
fn the_same_command_goes_on_from_its_checkpoint_and_no_other_does() {
    let desk = Desk::new();
    let [first, again] = [(); 2].map(|()| solved(&desk, "b2 --size 6 --checkpoint c"));
    assert!(first["positions"].as_u64() > Some(10));
    assert_eq!(json!([again["winner"], again["positions"]]), json!([first["winner"], 0]));

    let saved = fs::read(desk.path("c")).unwrap();
    desk.assert_refused("solve b3 --size 6 --checkpoint c", 1, "checkpoint of another position");
    assert_eq!(fs::read(desk.path("c")).unwrap(), saved);
    desk.write("c", &saved[..saved.len() / 2]);
    desk.assert_refused("solve b2 --size 6 --checkpoint c", 1, "damaged or cut off");
    desk.write("notes", "Mine");
    desk.assert_refused("solve b2 --size 6 --checkpoint notes", 1, "not a checkpoint");
    assert_eq!(desk.read("notes"), "Mine");
    desk.assert_refused("solve b2 --size 6 --checkpoint .", 2, "needs a plain file");
}
