//! Move lists, with their titles and mail headers.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| parlor_fuzz::check(&format!("{text} a1")));
