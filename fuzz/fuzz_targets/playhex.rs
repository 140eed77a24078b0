//! PlayHex's export.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| parlor_fuzz::check(&format!("[{{\"boardsize\":{text}")));
