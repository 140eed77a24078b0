//! Sets of dice in any layout, and the notation.

#![no_main]

use parlor_dice::{Layout, Pool, Reading, Set};

/// What was read comes back the same from JSON.
fn check(set: &Set) {
    let entry = |(name, die): (&String, &parlor_dice::Die)| {
        let name = name.replace('\\', "\\\\").replace('"', "\\\"");
        format!(r#"{{"name": "{name}", "faces": {:?}}}"#, die.faces())
    };
    let entries: Vec<_> = set.names().iter().zip(set.dice()).map(entry).collect();
    assert_eq!(Reading::new(&format!("[{}]", entries.join(", "))).unwrap().set, *set);
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let _ = Pool::parse(text, &Set::classic());
    let laid_out = [Layout::Rows, Layout::Columns].map(|layout| Reading::with_layout(text, layout));
    laid_out.into_iter().chain([Reading::new(text)]).flatten().for_each(|reading| check(&reading.set));
});
