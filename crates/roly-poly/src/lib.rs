//! Roly Poly: a predator chases its prey around a 5x7 LED display.
//!
//! The same code runs on an Arduino and in the terminal, so it has no clock, no allocation and no
//! floats. The caller hands in a seed and the players' input, calls [`Game::tick`] once a
//! millisecond, and shows [`Game::frame`].
//!
//! ```
//! use parlor_roly_poly::{Computer, Game, Level, Role};
//!
//! let mut game = Game::new(7);
//! let mut predator = Computer::new(Role::Predator, Level::Hard, 7);
//! while game.standing().winner.is_none() {
//!     predator.play(&mut game);
//!     game.tick();
//! }
//! // A prey that never moves is soon caught.
//! assert_eq!(game.standing().winner, Some(Role::Predator));
//! ```

#![no_std]

mod computer;
mod direction;
mod display;
mod field;
mod game;
mod keys;
mod pace;
mod policy;
pub mod protocol;
mod random;
mod role;
mod score;
mod settings;
mod wiring;

pub use computer::{Computer, Level};
pub use direction::{Direction, Tilt};
pub use display::{COLUMNS, Dot, Frame, ROWS};
pub use field::Field;
pub use game::{Game, PAUSE_MS, ROUND_MS};
pub use keys::Keys;
pub use pace::Pace;
pub use role::Role;
pub use score::{Score, Standing};
pub use settings::Settings;

/// What the firmware shares with the program that flashes it. It is not part of the API.
#[doc(hidden)]
pub mod firmware {
    pub use crate::{
        computer::Agent,
        policy::PreyPolicy,
        wiring::{Matrix, Max7219, Pin, Wiring},
    };
}
