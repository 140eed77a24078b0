//! Six's saved games.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    parlor_fuzz::check(&format!("BoardSize:{text}"));
    parlor_fuzz::check(&format!("InitialBoard:\n{text}"));
});
