//! A Hex engine.
