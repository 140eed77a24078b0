//! An Arduino Uno with Roly Poly's parts, simulated down to the machine code.
//!
//! Nothing here shares code with the firmware. The display is worked out from the levels of the
//! pins, and the chips follow their datasheets, so a test sees what a maker would see.

mod board;
mod bus;
mod cable;
mod chip;
mod matrix;
mod max7219;
mod picture;
mod sensor;

pub use board::{Board, Display, Line, Parts, image_under_test};
pub use bus::Ds1307;
pub use cable::{Cable, pseudo_terminal};
pub use matrix::{Matrix, MatrixPins, Span};
pub use max7219::{Layout, Max7219};
pub use picture::{Dot, Figures, Picture};
pub use sensor::{Condition, Sensor};
