//! Nontransitive dice.

mod die;
mod error;
mod game;
mod generator;
mod set;

pub use die::Die;
pub use error::Error;
pub use game::{Choice, Game, Throw};
pub use generator::Generator;
pub use set::Set;
