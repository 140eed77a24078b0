//! What a network learns from: batched self-play, rollouts of openings, a teacher's opinions and the solver's proofs.
//!
//! All of them become [`Samples`]. The Python package presents this crate, and `training/` does the learning.

pub mod boards;
mod openings;
mod pool;
mod proofs;
mod rollouts;
mod samples;
mod self_play;
mod targets;

pub use pool::{Job, Outputs, Places, Pool};
pub use proofs::prove;
pub use samples::{SampleSet, Samples};
