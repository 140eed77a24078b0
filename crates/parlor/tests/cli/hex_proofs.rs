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
        ("proof 1", "proof 3", "version 3"),
        ("parlor-hex-proof 1", "(;GM[11])", "not a certificate"),
    ] {
        desk.write("p", example().replace(right, wrong));
        desk.assert_refused("check p", 1, reason);
    }
    File::create(desk.path("p")).unwrap().set_len(3 << 30).unwrap();
    desk.assert_refused("check p", 1, "longer than the limit");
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

#[cfg(target_os = "linux")]
#[test]
fn what_a_kill_leaves_while_saving_goes_with_the_next_run_and_a_live_draft_stays() {
    let desk = Desk::new();
    let files = || Vec::from_iter(fs::read_dir(desk.path("")).unwrap().map(|entry| entry.unwrap().path()));
    // The system kills a process that writes past this limit on a file's size.
    let script = "ulimit -c 0; ulimit -f 1; exec \"$0\" hex solve b2 --size 6 --checkpoint c";
    let killed = desk.program("sh").args(["-c", script, env!("CARGO_BIN_EXE_parlor")]).output().unwrap();
    let [draft] = &files()[..] else { panic!("{killed:?}") };
    assert!(killed.status.code().is_none() && *draft != desk.path("c"), "{killed:?}");

    let held = File::open(draft).unwrap();
    held.lock().unwrap();
    solved(&desk, "b2 --size 6 --checkpoint c");
    assert!(draft.exists());
    held.unlock().unwrap();
    solved(&desk, "b2 --size 6 --checkpoint c");
    assert_eq!(files(), [desk.path("c")]);
}

#[test]
fn less_memory_shrinks_a_checkpoint_only_if_asked() {
    let (desk, solve) = (Desk::new(), "solve d4 --size 8 --threads 1 --checkpoint c");
    assert_eq!(desk.run(solve, "").status, 0);
    let saved = fs::read(desk.path("c")).unwrap();
    let refusal = desk.run(&format!("{solve} --memory 1"), "");
    assert_eq!((refusal.status, &fs::read(desk.path("c")).unwrap()), (1, &saved), "{}", refusal.err);

    let advised = refusal.err.split_once("give --memory ").unwrap().1.split(' ').next().unwrap();
    assert_eq!(solved(&desk, &format!("d4 --size 8 --checkpoint c --memory {advised}"))["positions"], 0);
    assert_eq!(fs::read(desk.path("c")).unwrap().len(), saved.len());

    let shrunk = desk.run(&format!("{solve} --memory 1 --shrink"), "");
    assert!(shrunk.status == 0 && shrunk.err.contains("are kept"), "{}", shrunk.err);
    assert!(fs::read(desk.path("c")).unwrap().len() < saved.len());
}

#[test]
fn a_certificate_that_needs_more_memory_says_so() {
    let desk = Desk::new();
    let answer = desk.run("solve d4 --size 8 --threads 1 --memory 10 --proof p", "");
    assert!(answer.status == 1 && answer.err.contains("needs a larger --memory"), "{}", answer.err);
    assert!(answer.out.contains("Black (O) wins") && !desk.path("p").exists(), "{}", answer.out);
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs GNU time"]
fn the_whole_of_solve_keeps_within_its_memory() {
    let desk = Desk::new();
    let megabytes = |arguments: &str| {
        let mut timed = desk.program("time");
        timed.args(["-f", "%M", "-o", "peak", env!("CARGO_BIN_EXE_parlor"), "hex", "solve"]);
        assert!(timed.args(arguments.split(' ')).output().unwrap().status.success(), "{arguments}");
        desk.read("peak").trim().parse::<u32>().unwrap() / 1024
    };
    let program = megabytes("a1 --size 2 --threads 1");
    for (arguments, limit) in [
        ("d4 --size 8 --threads 1 --proof p --checkpoint c", 48),
        ("j10 k8 f12 g6 --size 19 --threads 8 --time 2", 32),
    ] {
        let used = megabytes(&format!("{arguments} --memory {limit}")) - program;
        assert!(used <= limit, "{arguments}: {used} MB");
    }
}
