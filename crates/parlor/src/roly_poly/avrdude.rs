//! Writing an image to a board through avrdude.

use std::{
    ffi::OsString,
    io::{self, Read, Write},
    path::Path,
    process::{Command, Stdio},
    thread,
    time::Duration,
};

use anyhow::{Context, Result, bail};

use super::port;
use crate::{failure, file, interrupt};

/// The speeds of Optiboot, and of the older bootloader of a Duemilanove and many Nanos.
const BOOTLOADER_BAUDS: [u32; 2] = [115_200, 57_600];

const NO_AVRDUDE: &str = "avrdude is needed for flashing, and is not on the PATH. Install it:
  Debian, Ubuntu   sudo apt install avrdude
  macOS            brew install avrdude
  Windows          winget install avrdude
Or save the firmware for another tool: parlor roly-poly flash --write-hex roly-poly.hex";

enum Outcome {
    Written,
    NoAnswer,
    /// The bootloader answered, but the chip is another, or the image did not arrive whole.
    Failed,
}

/// Without a `baud`, each bootloader's is tried until one answers.
pub fn upload(image: &str, port: &str, baud: Option<u32>) -> Result<()> {
    // From here on a signal must leave time to stop avrdude and remove the file.
    interrupt::requested();
    let folder = tempfile::tempdir().context("cannot make a temporary folder for the firmware")?;
    let path = folder.path().join("roly-poly.hex");
    file::replace(&path, image)?;

    let bauds = baud.as_ref().map_or(&BOOTLOADER_BAUDS[..], std::slice::from_ref);
    let mut tried = Vec::new();
    for speed in bauds {
        let mut command = command(&path, port, *speed);
        if baud.is_none() {
            // Each unanswered attempt takes five seconds, and the default is ten of them.
            command.args(["-x", "attempts=2"]);
        }
        failure::notify(match tried.last() {
            None => format!("Flashing the board on {port} at {speed} baud"),
            Some(last) => format!("No answer at {last} baud. Trying {speed}, for an older bootloader"),
        });
        match run(command)? {
            Outcome::Written => return Ok(()),
            Outcome::Failed => bail!(
                "avrdude could not flash the board on {port}, though it answered. Check that its chip is an \
                 ATmega328P, and try another cable"
            ),
            // avrdude's own words for a busy, forbidden or missing port give no remedy.
            Outcome::NoAnswer => drop(port::open(port)?),
        }
        tried.push(speed.to_string());
    }
    let advice = if baud.is_some() {
        "Leave out --baud to have it found"
    } else {
        "--baud 57600 or --baud 115200 tries for longer"
    };
    bail!(
        "avrdude could not flash the board on {port}: no answer at {} baud. Check that it is an Uno R3, a Nano \
         or another ATmega328P board, with nothing wired to D0 and D1. {advice}",
        tried.join(" or ")
    )
}

fn command(image: &Path, port: &str, baud: u32) -> Command {
    let operation = OsString::from_iter(["flash:w:".as_ref(), image.as_os_str(), ":i".as_ref()]);
    let mut command = Command::new("avrdude");
    // The bootloader erases each page itself, hence -D.
    command.args(["-p", "atmega328p", "-c", "arduino", "-D", "-b", &baud.to_string(), "-P", port, "-U"]);
    command.arg(operation).stdin(Stdio::null()).stdout(io::stderr()).stderr(Stdio::piped());
    command
}

fn run(mut command: Command) -> Result<Outcome> {
    let mut avrdude = match command.spawn() {
        Err(error) if error.kind() == io::ErrorKind::NotFound => bail!(NO_AVRDUDE),
        other => other.context("cannot run avrdude")?,
    };
    let output = avrdude.stderr.take().context("cannot read avrdude's messages")?;
    let log = thread::spawn(move || tee(output));
    let status = loop {
        let status = avrdude.try_wait()?;
        if interrupt::requested() {
            avrdude.kill()?;
            avrdude.wait()?;
            bail!("stopped before the end. The board is unharmed: flash it again");
        }
        match status {
            Some(status) => break status,
            None => thread::sleep(Duration::from_millis(50)),
        }
    };
    // Every failure has the same exit status, but these words come only once the bootloader has answered.
    let log = log.join().unwrap_or_default().to_lowercase();
    Ok(match status.success() {
        true => Outcome::Written,
        false if log.contains("signature") || log.contains("writing") => Outcome::Failed,
        false => Outcome::NoAnswer,
    })
}

/// Passes avrdude's messages on as they come, and returns them all.
fn tee(mut output: impl Read) -> String {
    let (mut log, mut buffer) = (Vec::new(), [0; 256]);
    while let Ok(length @ 1..) = output.read(&mut buffer) {
        // Flashing goes on though nobody is reading.
        let _ = io::stderr().write_all(&buffer[..length]);
        log.extend(&buffer[..length]);
    }
    String::from_utf8_lossy(&log).into_owned()
}
