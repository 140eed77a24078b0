//! `solve --split`, its units, and `solve --join`.

use std::fs;

use serde_json::Value;

use crate::hex_desk::Desk;

const GAME: &str = "b2 --size 6";

fn files(desk: &Desk, kind: &str) -> Vec<String> {
    let names = fs::read_dir(desk.path("work")).unwrap().map(|entry| entry.unwrap().file_name());
    let mut names: Vec<_> = names.map(|name| format!("work/{}", name.display())).collect();
    names.retain(|name| name.ends_with(kind));
    names.sort();
    names
}

/// The result, and the remarks.
fn solve(desk: &Desk, arguments: &str) -> (Value, String) {
    let answer = desk.run(&format!("solve {arguments} --json"), "");
    assert_eq!(answer.status, 0, "{}", answer.err);
    (serde_json::from_str(&answer.out).unwrap(), answer.err)
}

/// Proves the units and joins them, until a certificate of the game checks.
fn finish(desk: &Desk) {
    while solve(desk, &format!("{GAME} --join work --proof whole")).0["open_units"] != 0 {
        assert!(!desk.path("whole").exists());
        files(desk, ".job").iter().for_each(|job| drop(solve(desk, job)));
    }
    let checked: Value = serde_json::from_str(&desk.output("check whole --json")).unwrap();
    assert_eq!((&checked["black"], &checked["winner"]), (&desk.position(GAME)["black"], &"black".into()));
    assert_eq!(files(desk, ".job"), [""; 0]);
}

#[test]
fn a_unit_that_is_lost_repeated_damaged_or_foreign_costs_only_its_own_work() {
    let desk = Desk::new();
    let (split, _) = solve(&desk, &format!("{GAME} --split 5 --into work"));
    let jobs = files(&desk, ".job");
    assert_eq!((&split["winner"], &split["open_units"], jobs.len()), (&Value::Null, &5.into(), 5));
    jobs.iter().for_each(|job| drop(solve(&desk, job)));
    assert!(desk.output(&format!("solve {}", jobs[0])).contains("has proved it already"));

    let proofs = files(&desk, ".proof");
    fs::remove_file(desk.path(&proofs[0])).unwrap();
    desk.write(&proofs[1], desk.read(&proofs[1]).replace("winner black", "winner white"));
    solve(&desk, &format!("a1 --size 6 --proof {}", proofs[2]));
    desk.write("work/copy.proof", desk.read(&proofs[3]));
    desk.write(&jobs[0], "(;GM[11]SZ[6");
    assert_eq!(desk.run(&format!("solve {}", jobs[0]), "").status, 1);
    let (joined, notes) = solve(&desk, &format!("{GAME} --join work"));
    assert_eq!(joined["winner"], Value::Null);
    assert!(notes.contains(&format!("{} is refused: line", proofs[1])), "{notes}");
    assert!(notes.contains(&format!("{} is of another problem", proofs[2])), "{notes}");
    assert!(jobs[3..].iter().all(|done| !desk.path(done).exists()));
    finish(&desk);
}

#[test]
fn a_certificate_is_checked_again_only_if_it_or_its_receipt_has_changed() {
    let desk = Desk::new();
    solve(&desk, &format!("{GAME} --split 3 --into work"));
    files(&desk, ".job").iter().for_each(|job| drop(solve(&desk, job)));
    let join = || {
        let (joined, notes) = solve(&desk, &format!("{GAME} --join work"));
        (joined["losing_moves"].clone(), files(&desk, ".job"), notes)
    };
    let (first, receipts, proofs) = (join(), files(&desk, ".receipt"), files(&desk, ".proof"));
    let written = |name: &str| fs::metadata(desk.path(name)).unwrap().modified().unwrap();
    let (untouched, true_text) = (written(&receipts[0]), desk.read(&receipts[1]));
    desk.write(&receipts[1], true_text.replacen("black", "white", 1));
    assert_ne!(desk.read(&receipts[1]), true_text);
    assert_eq!((join(), written(&receipts[0]), desk.read(&receipts[1])), (first, untouched, true_text));

    desk.write(&proofs[2], desk.read(&proofs[2]).replace("winner black", "winner white"));
    let (_, jobs, notes) = join();
    assert!(notes.contains(&format!("{} is refused", proofs[2])), "{notes}");
    assert!(jobs.contains(&proofs[2].replace(".proof", ".job")), "{jobs:?}");
    finish(&desk);
}

#[test]
fn a_unit_that_proves_too_hard_is_split() {
    let desk = Desk::new();
    solve(&desk, &format!("{GAME} --split 1 --into work"));
    let job = files(&desk, ".job").remove(0);
    assert_eq!(solve(&desk, &format!("{job} --time 0.000000001")).0["winner"], Value::Null);
    solve(&desk, &format!("{GAME} --join work --split 8"));
    let (next, below) = (files(&desk, ".job"), job.replace(".job", "-"));
    assert!(!next.contains(&job) && next.iter().any(|unit| unit.starts_with(&below)), "{job}: {next:?}");
    finish(&desk);
}

#[test]
fn a_wrong_call_is_refused() {
    let desk = Desk::new();
    desk.assert_refused(&format!("solve {GAME} --split 4"), 2, "--into");
    desk.assert_refused(&format!("solve {GAME} --split 0 --into work"), 2, "--split");
    desk.assert_refused(&format!("solve {GAME} --join work --all-moves"), 2, "--all-moves");
    desk.assert_refused(&format!("solve {GAME} --join work"), 1, "cannot read the folder work");
    solve(&desk, &format!("{GAME} --split 2 --into work"));
    desk.assert_refused("solve b3 --size 6 --join work", 1, "holds no units of this position");
}
