//! Tests of the `parlor` program as its users call it.

mod dice;
mod dice_files;
mod dice_odds;
mod dice_play;
mod dice_search;
mod dice_show;
mod dice_table;
mod files;
mod hex_desk;
mod hex_draw;
mod hex_htp;
mod hex_many;
mod hex_match;
mod hex_play;
mod hex_practice;
mod hex_proofs;
mod hex_records;
mod hex_review;
mod hex_thinking;
mod manual;
mod misuse;
mod roly_poly;
mod web;
