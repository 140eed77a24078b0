//! trmph's links.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| parlor_fuzz::check(&format!("trmph.com/hex/board#{text}")));
