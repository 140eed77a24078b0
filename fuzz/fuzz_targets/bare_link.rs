//! Links without an address, and files of trmph games.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    parlor_fuzz::check(text);
    parlor_fuzz::check(&format!("#{text}"));
});
