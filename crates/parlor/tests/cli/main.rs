//! Tests of the `parlor` program as its users call it.

mod dice;
mod dice_play;
mod hex_desk;
mod hex_draw;
mod hex_play;
mod hex_records;
mod roly_poly;
