//! HexWiki's diagrams.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| parlor_fuzz::check(&format!("<hex{text}>")));
