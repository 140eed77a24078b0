//! Roly Poly without hardware: the game with its two players, and a page's game.

mod session;
mod table;

pub use session::{BadOrder, Session};
pub use table::{Light, Table, light};
