//! `parlor roly-poly flash`, whose image is always the one that it carries.

use std::{env, fs, process::Stdio, time::Duration};

use roly_poly_simulator::{Board, Cable, Parts};

use crate::{prey_is_free, roly_poly, started, started_where, step_for_tilt, texts};

/// The older of Arduino's two bootloaders, which speak one protocol, from Debian's `arduino-core-avr`.
/// That package's build of the newer one overruns the chip's flash.
const BOOTLOADER: &str =
    "/usr/share/arduino/hardware/arduino/avr/bootloaders/atmega/ATmegaBOOT_168_atmega328.hex";

fn image(options: &[&str]) -> String {
    let output = roly_poly().args(["flash", "--write-hex", "-"]).args(options).output().unwrap();
    assert!(output.status.success());
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn the_other_polarity_needs_its_option_and_then_shows_the_same() {
    let (_, usual) = started(Parts { image: image(&[]), ..Parts::new(1) });
    let (_, inverted) = started(Parts { image: image(&["--rows", "low"]), rows_low: true, ..Parts::new(1) });
    assert_eq!(inverted, usual);

    let mut mismatched = Board::new(Parts { image: image(&[]), rows_low: true, ..Parts::new(1) });
    let span = mismatched.run(500.0);
    assert_eq!(mismatched.matrix.picture(&span).0, []);
}

/// The four mountings of `docs/roly-poly.md`, and their mirror images for a sensor face down.
#[test]
fn every_mounting_has_its_options() {
    // Where an arrow points, as (right, toward the player).
    let (left, right, toward, away) = ((-1.0, 0.0), (1.0, 0.0), (0.0, 1.0), (0.0, -1.0));
    let (swap, horizontal, vertical) = ("--swap-axes", "--reverse-horizontal", "--reverse-vertical");
    for (x_arrow, y_arrow, options) in [
        (left, toward, vec![]),
        (right, toward, vec![horizontal]),
        (left, away, vec![vertical]),
        (right, away, vec![horizontal, vertical]),
        (toward, left, vec![swap]),
        (toward, right, vec![swap, horizontal]),
        (away, left, vec![swap, vertical]),
        (away, right, vec![swap, horizontal, vertical]),
    ] {
        let image = image(&options);
        let (mut board, _) =
            started_where(|seed| Parts { image: image.clone(), ..Parts::new(seed) }, prey_is_free);
        for downhill in [right, left, away, toward] {
            // An axis reads positive when it points uphill.
            let reading = |arrow: (f64, f64)| -0.6 * (arrow.0 * downhill.0 + arrow.1 * downhill.1);
            let step = step_for_tilt(&mut board, reading(x_arrow), reading(y_arrow));
            assert_eq!(step, (downhill.0 as i8, downhill.1 as i8), "{options:?}");
        }
    }
}

#[test]
fn avrdude_and_a_real_bootloader_turn_a_blank_board_into_the_game() {
    let path = env::var("BOOTLOADER").unwrap_or(BOOTLOADER.into());
    let image = fs::read_to_string(&path).unwrap_or_else(|error| panic!("cannot read {path}: {error}"));
    let mut board = Board::new(Parts { image, rows_low: true, ..Parts::new(1) });
    // The bootloader blinks before it listens.
    board.run(500.0);
    let folder = tempfile::tempdir().unwrap();
    let port = folder.path().join("uno");
    let mut cable = Cable::plug_in(board, &port, Duration::ZERO);

    let mut flash = roly_poly();
    flash
        .args(["flash", "--rows", "low", "--baud", "57600", "--port"])
        .arg(&port)
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let mut flash = flash.spawn().unwrap();
    while flash.try_wait().unwrap().is_none() {
        cable.carry();
    }
    let output = flash.wait_with_output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));

    let board = &mut cable.board;
    // The bootloader waits for more before it starts the game.
    board.run(3000.0);
    board.figures();
    board.send("?");
    let span = board.run(300.0);
    assert!(texts(board, &span)[0].starts_with("Roly Poly, protocol 1"));
}
