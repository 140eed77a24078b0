//! Tools for developing the Hex engine.

fn main() {}
