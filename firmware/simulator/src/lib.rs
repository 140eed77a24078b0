//! An Arduino Uno with Roly Poly's parts, simulated down to the machine code.
//!
//! Nothing here shares code with the firmware. The matrix is worked out from the levels of the
//! pins, and the accelerometer follows its datasheet, so a test sees what a maker would see.

mod board;
mod cable;
mod chip;
mod matrix;
mod picture;
mod sensor;

pub use board::{Board, Line, Parts, image_under_test};
pub use cable::{Cable, pseudo_terminal};
pub use matrix::{Matrix, Span};
pub use picture::{Dot, Figures, Picture};
pub use sensor::{Condition, Sensor};
