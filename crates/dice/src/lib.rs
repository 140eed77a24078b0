//! Nontransitive dice: the classic game, and exact answers for any integer dice.
//!
//! ```
//! use parlor_dice::{Duel, Pool, Rules, Set, Watch};
//! let set = Set::classic();
//! let [red, green] = [Pool::parse("2 red", &set)?, Pool::parse("2d{2,5}", &set)?];
//! let duel = Duel::new([&red, &green], Rules::default(), Watch::none())?;
//! assert_eq!(duel.odds.win.to_string(), "85/144");
//! # Ok::<(), parlor_dice::Error>(())
//! ```
//!
//! | Question | Start from |
//! |---|---|
//! | Who wins, and why? | [`Duel`], [`Grid`] |
//! | Which die of a [`Set`] should I take? | [`Table`], [`best_reply`] |
//! | What changes with more dice each? | [`Flips`] |
//! | Which nontransitive sets are there? | [`Search`] |
//! | Can I play? | [`Game`] |
//!
//! Every long computation first estimates its cost and refuses what is past the limits
//! ([`Error::TooLarge`]). It then reports to a [`Watch`], which can cancel it.

mod chance;
mod cost;
mod die;
mod duel;
mod error;
mod export;
mod flips;
mod game;
mod generator;
mod graph;
mod grid;
mod matrix;
mod mix;
mod notation;
mod odds;
mod pool;
mod read;
mod rules;
mod search;
mod set;
mod sums;
mod table;
mod watch;
mod wording;

pub use chance::Chance;
pub use die::Die;
pub use duel::Duel;
pub use error::Error;
pub use flips::Flips;
pub use game::{Choice, Game, Throw};
pub use generator::Generator;
pub use grid::Grid;
pub use matrix::{Matrix, Reply, best_reply};
pub use odds::Odds;
pub use pool::Pool;
pub use read::Reading;
pub use rules::{Beats, Length, Rules, Ties};
pub use search::{Count, Numbering, Ring, Search};
pub use set::Set;
pub use table::Table;
pub use watch::Watch;
