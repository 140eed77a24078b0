//! A Hex engine that needs no GPU: a small neural network in a graph search.
//!
//! It plays every board from 1x1 to 19x19, rectangles too. It touches no file and no clock: the
//! caller hands in a [`Limit`].
//!
//! ```
//! use parlor_hex::{Color, Position, Size};
//! use parlor_hex_engine::{Engine, Limit, Settings};
//!
//! let mut position = Position::new(Size::square(3)?, Color::Black);
//! position.play(Color::Black, "a1".parse()?)?;
//! let analysis = Engine::new(Settings::default()).analyze(&position, Limit::visits(1000))?;
//! assert_eq!(analysis.best().cell.to_string(), "b2");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod analysis;
mod atlas;
#[doc(hidden)]
pub mod bench;
mod book;
mod connections;
mod engine;
mod frame;
mod inferior;
mod insight;
mod level;
mod limit;
mod opening;
mod opinion;
mod reason;
mod review;
mod rollout;
mod search;
mod solver;
#[doc(hidden)]
pub mod training;
mod turns;

pub use analysis::{Analysis, MoveAnalysis};
pub use atlas::{AtlasEntry, Outcome, Region, RegionError, Sighting, Trial, atlas};
pub use engine::{Engine, EngineError, Manner, Settings};
pub use grid::{BoardTooLarge, MAX_SIDE, check_size};
pub use insight::{Connection, End, Insight};
pub use level::{Level, LevelError};
pub use limit::Limit;
pub use opinion::Opinion;
use parlor_hex_grid::{cell_set, distance, grid};
pub use parlor_hex_net::{Network, NetworkError};
pub use reason::{Comparison, Ladder, Link, Reason};
pub use review::{
    Finding, Prospect, Review, ReviewError, ReviewTask, ReviewedMove, Reviewer, SwapAdvice, Verdict,
};
pub use solver::{
    CertificateError, CheckpointError, Goal, Part, Plan, Progress, Resumed, Solution, Solver, Split, Unit,
    UnitResult,
};
