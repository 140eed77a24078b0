//! Sets as other programs and people write them. `dice_files/index.jsonl` gives each one's right answer.

use std::{fs, path::Path};

use assert_cmd::Command;
use serde_json::Value;

use crate::dice::{answered, refusal};

#[test]
fn each_sample_is_read_rightly_or_refused_with_its_line() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cli/dice_files");
    let index = fs::read_to_string(folder.join("index.jsonl")).unwrap();
    assert_eq!(index.lines().count() + 1, fs::read_dir(&folder).unwrap().count());
    for line in index.lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let flags = case["flags"].as_array().unwrap().iter().map(|flag| flag.as_str().unwrap());
        let mut command = Command::new(env!("CARGO_BIN_EXE_parlor"));
        command
            .args(["dice", "table", "--json"])
            .arg(folder.join(case["file"].as_str().unwrap()))
            .args(flags);
        let output = command.output().unwrap();
        let said = String::from_utf8(output.stderr).unwrap();
        if output.status.success() {
            let table: Value = serde_json::from_slice(&output.stdout).unwrap();
            let faces: Value =
                table["dice"].as_array().unwrap().iter().map(|die| die["faces"].clone()).collect();
            assert_eq!(faces, case["faces"], "{line}");
        } else {
            assert!(case["must"] != "read" && said.contains(": line "), "{line}: {said}");
        }
    }
}

#[test]
fn every_command_that_takes_a_set_takes_its_layout() {
    let said = refusal("table tests/cli/dice_files/bare-rows-1.txt", 1);
    assert!(said.contains("--layout rows or --layout columns"), "{said}");
    let square = "7 1\n7 1\n";
    assert!(answered("table - --layout columns", square).starts_with("  A: 7 7\n"));
    assert!(answered("odds a b --set - --layout columns", square).contains("win      100%"));
    assert_eq!(answered("play b --set - --layout columns --seed 1", square), "Value: 1\n");
}
