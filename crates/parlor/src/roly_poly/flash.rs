//! `parlor roly-poly flash`: the firmware, written to a board through avrdude.

use std::{
    ffi::OsString,
    io::{self, Write},
    path::PathBuf,
    process::{Command, Stdio},
    thread,
    time::Duration,
};

use anyhow::{Context, Result, bail};
use parlor_roly_poly::Settings;

use super::{image, port};
use crate::{failure, file, interrupt, text::printable};

const NO_AVRDUDE: &str = "avrdude is needed for flashing, and is not on the PATH. Install it:
  Debian, Ubuntu   sudo apt install avrdude
  macOS            brew install avrdude
  Windows          winget install avrdude
Or save the firmware for another tool: parlor roly-poly flash --write-hex roly-poly.hex";

#[derive(clap::Args)]
#[command(after_help = "As it comes, the firmware expects the sensor face up, with its X arrow pointing left
and its Y arrow at the player.

Examples:
  parlor roly-poly flash
  parlor roly-poly flash --port COM3 --rows low --reverse-vertical
  parlor roly-poly flash --write-hex roly-poly.hex")]
pub struct Arguments {
    /// The board's serial port [default: the one that looks like an Arduino]
    #[arg(long, value_name = "PORT")]
    port: Option<String>,
    /// The bootloader's speed: 57600 for a Duemilanove or an old Nano
    #[arg(long, value_name = "N", default_value_t = 115_200, value_parser = clap::value_parser!(u32).range(1..))]
    baud: u32,
    /// Save the firmware as Intel HEX instead of flashing it; - is standard output
    #[arg(long, value_name = "FILE", conflicts_with_all = ["port", "baud"])]
    write_hex: Option<PathBuf>,
    /// The level of a row's pin that lights its dots
    #[arg(long, value_name = "LEVEL", default_value = "high", ignore_case = true)]
    rows: Polarity,
    /// Use this if tilting sideways moves the prey up and down
    #[arg(long)]
    swap_axes: bool,
    /// Use this if tilting left moves the prey right
    #[arg(long)]
    reverse_horizontal: bool,
    /// Use this if tilting forward moves the prey down
    #[arg(long)]
    reverse_vertical: bool,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Polarity {
    /// The rows are the LEDs' anodes
    High,
    /// The rows are the LEDs' cathodes
    Low,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let mut settings = Settings::USUAL;
        settings.rows_low = self.rows == Polarity::Low;
        settings.swap_axes = self.swap_axes;
        settings.reverse_horizontal = self.reverse_horizontal;
        settings.reverse_vertical = self.reverse_vertical;
        let image = image::with(settings)?;
        if let Some(path) = &self.write_hex {
            return file::replace(path, image);
        }
        let name = port::find(self.port.as_deref())?;
        upload(&image, &name, self.baud)?;
        let option = self.port.map(|name| format!(" --port {}", printable(&name))).unwrap_or_default();
        Ok(writeln!(io::stdout(), "The game is on the board. To play: parlor roly-poly control{option}")?)
    }
}

fn upload(image: &str, port: &str, baud: u32) -> Result<()> {
    // From here on a signal must leave time to stop avrdude and remove the file.
    interrupt::requested();
    let folder = tempfile::tempdir().context("cannot make a temporary folder for the firmware")?;
    let path = folder.path().join("roly-poly.hex");
    file::replace(&path, image)?;
    let operation = OsString::from_iter(["flash:w:".as_ref(), path.as_os_str(), ":i".as_ref()]);

    let mut command = Command::new("avrdude");
    // The bootloader erases each page itself, hence -D.
    command.args(["-p", "atmega328p", "-c", "arduino", "-D", "-b", &baud.to_string(), "-P", port, "-U"]);
    let mut avrdude = match command.arg(operation).stdin(Stdio::null()).stdout(io::stderr()).spawn() {
        Err(error) if error.kind() == io::ErrorKind::NotFound => bail!(NO_AVRDUDE),
        other => other.context("cannot run avrdude")?,
    };
    failure::notify(format_args!("Flashing the board on {port}"));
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
    if !status.success() {
        // avrdude's own words for a busy, forbidden or missing port give no remedy.
        port::open(port)?;
        bail!(
            "avrdude could not flash the board on {port}. Check that it is an Uno or another ATmega328P \
             board, with nothing wired to D0 and D1. An older bootloader needs --baud 57600"
        );
    }
    Ok(())
}
