//! A simulated board to try `parlor roly-poly control` or a serial monitor on.
//!
//!     cargo run --example virtual_board /tmp/uno
//!     parlor roly-poly control --port /tmp/uno

use std::{env, path::PathBuf};

use roly_poly_simulator::{Board, Cable, Parts};

fn main() {
    let port = PathBuf::from(env::args_os().nth(1).expect("give a path for the board's port"));
    // Ctrl-C leaves the last run's link behind.
    if port.is_symlink() && !port.exists() {
        std::fs::remove_file(&port).expect("the dead link can be removed");
    }
    let mut cable = Cable::plug_in(Board::new(Parts::new(fastrand::u64(..))), &port, 0);
    let mut shown = String::new();
    loop {
        cable.carry();
        let now = cable.board.now_ms();
        let picture = cable.board.matrix.picture(&(now - 5.0..now)).to_string();
        if picture != shown {
            println!("\x1b[H\x1b[J{}\n\nOn {}. Ctrl-C ends.", picture.replace(' ', "\n"), port.display());
            shown = picture;
        }
    }
}
