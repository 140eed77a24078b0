//! What must hold for any text. Each target adds the mark of its format to the fuzzer's text.

use parlor_hex::{
    Game, Record,
    format::{self, Change, Options, Target},
};

/// Reading never panics, and whatever was read comes back the same from every format.
pub fn check(text: &str) {
    let readings: Vec<_> = format::read(text, Options::default()).collect();
    assert!(!readings.is_empty());
    for found in readings.into_iter().flatten().take(3) {
        let record = found.record;
        let sgf = record.to_sgf();
        let again = read_back(&sgf, &record);
        assert_eq!(again.to_sgf(), sgf);
        assert_eq!(again.game().ok(), record.game().ok());
        assert_eq!(again.initial_game().ok(), record.initial_game().ok());
        if let Ok(game) = record.game() {
            check_exports(&record, &game);
        }
    }
}

fn check_exports(record: &Record, game: &Game) {
    for target in [Target::HexWorld, Target::Grid] {
        // The initial node may lie in a variation that breaks the rules.
        let expected = if target == Target::Grid { record.initial_game() } else { Ok(game.clone()) };
        let Ok(expected) = expected else { continue };
        let written = format::write(record, target).unwrap();
        let is_mirrored = written.changes.contains(&Change::Mirrored);
        let expected = if is_mirrored { expected.board().mirrored() } else { expected.board().clone() };
        assert_eq!(*read_back(&written.text, record).game().unwrap().board(), expected, "{}", written.text);
    }
}

fn read_back(text: &str, original: &Record) -> Record {
    let mut games = format::read(text, Options::default());
    let found = games.next().unwrap().unwrap_or_else(|error| panic!("{error} in {text} from {original:?}"));
    assert!(games.next().is_none(), "{text}");
    found.record
}
