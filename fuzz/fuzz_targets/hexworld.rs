//! HexWorld's links.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| parlor_fuzz::check(&format!("hexworld.org/board/#{text}")));
