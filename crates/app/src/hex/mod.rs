//! A game of Hex: who sits where, what each may do, the engine's moves, and the Hex page's questions.

pub mod archive;
mod chance;
pub mod coach;
pub(crate) mod edit;
mod engine_pool;
pub(crate) mod files;
pub(crate) mod insight;
pub(crate) mod list;
mod merge;
mod opponent;
mod place;
pub mod player;
pub mod puzzle;
pub mod review;
mod seating;
pub(crate) mod think;
mod view;

pub use chance::prospect;
pub use engine_pool::EnginePool;
pub use opponent::Strength;
pub use seating::{Refusal, Seating};
