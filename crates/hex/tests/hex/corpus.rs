//! Real records, from the folder that `PARLOR_CORPUS` names.

use std::{fs, path::PathBuf};

use parlor_hex::{Color, Move};
use serde_json::Value;

use crate::examples::{record, stones};

#[test]
#[ignore = "needs PARLOR_CORPUS"]
fn real_records_agree_with_their_index_before_and_after_saving() {
    let folder = PathBuf::from(std::env::var_os("PARLOR_CORPUS").unwrap()).join("hex/records");
    let index = fs::read_to_string(folder.join("index.jsonl")).unwrap();
    assert!(index.lines().count() >= 48);
    for entry in index.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()) {
        let name = entry["file"].as_str().unwrap();
        let read = record(&fs::read_to_string(folder.join(name)).unwrap());
        for record in [&read, &record(&read.to_sgf())] {
            let game = record.game().unwrap();
            for color in Color::BOTH {
                let cells = entry[color.to_string()].as_array().unwrap().iter().filter_map(Value::as_str);
                assert_eq!(stones(game.board(), color), cells.collect::<Vec<_>>().join(" "), "{name}");
            }
            let winner = game.board().winner().map_or("none".into(), |color| color.to_string());
            let swap =
                record.moves().find(|(_, action)| matches!(action, Move::SwapPieces | Move::SwapSides));
            let ending = record.moves().find(|(_, action)| action.concedes());
            let facts = serde_json::json!({
                "size": game.board().size().to_string(),
                "connected_winner": winner,
                "moves": record.length(),
                "swap": swap.map(|(_, action)| action.to_string()),
                "ending": ending.map(|(color, action)| format!("{color} {action}")),
            });
            for (key, value) in facts.as_object().unwrap() {
                assert_eq!(*value, entry[key], "{key} of {name}");
            }
        }
    }
}
