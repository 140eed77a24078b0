//! Tests of the `parlor` program as its users call it.

mod dice;
mod dice_play;
mod roly_poly;
