//! The options of `flash` that say which display the board has, and on which pins.

use anyhow::Result;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use parlor_roly_poly::firmware::{Matrix, Max7219, Pin, Wiring};

use crate::failure::wrong_call;

const MATRIX: &str = "With a bare matrix";
const MODULE: &str = "With --display max7219";
const FREE_PINS: &str = "The display can use D2 to D13 and A0 to A3";

#[derive(clap::Args)]
#[group(skip)]
pub struct Options {
    /// The kind of display
    #[arg(long, value_name = "KIND", default_value = "matrix", ignore_case = true)]
    display: Display,
    /// The level of a row's pin that lights its dots [default: high]
    #[arg(long, value_name = "LEVEL", ignore_case = true, help_heading = MATRIX)]
    rows: Option<Polarity>,
    /// The rows' pins, from the top [default: 2,3,4,5,6,7,8]
    #[arg(long, value_name = "PINS", value_parser = pins::<7>, help_heading = MATRIX)]
    row_pins: Option<[Pin; 7]>,
    /// The columns' pins, from the left [default: 9,10,11,12,13]
    #[arg(long, value_name = "PINS", value_parser = pins::<5>, help_heading = MATRIX)]
    column_pins: Option<[Pin; 5]>,
    /// The pin that goes to DIN [default: 11]
    #[arg(long, value_name = "PIN", value_parser = pin, help_heading = MODULE)]
    din_pin: Option<Pin>,
    /// The pin that goes to CS, also called LOAD [default: 10]
    #[arg(long, value_name = "PIN", value_parser = pin, help_heading = MODULE)]
    cs_pin: Option<Pin>,
    /// The pin that goes to CLK [default: 13]
    #[arg(long, value_name = "PIN", value_parser = pin, help_heading = MODULE)]
    clk_pin: Option<Pin>,
    /// Swap the picture's left and right, before any turn
    #[arg(long, help_heading = MODULE)]
    mirror: bool,
    /// Turn the picture clockwise
    #[arg(long, value_name = "DEGREES", value_parser = angles(), help_heading = MODULE)]
    rotate: Option<u16>,
    /// From 0 to 15 [default: 4]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(0..=15), help_heading = MODULE)]
    brightness: Option<u8>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Display {
    /// A bare 5x7 matrix on twelve pins
    Matrix,
    /// An 8x8 module on three pins
    Max7219,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Polarity {
    /// The rows are the LEDs' anodes
    High,
    /// The rows are the LEDs' cathodes
    Low,
}

impl Options {
    pub fn rows_low(&self) -> bool {
        self.rows == Some(Polarity::Low)
    }

    pub fn wiring(&self) -> Result<Wiring> {
        let matrix_options = [
            ("--rows", self.rows.is_some()),
            ("--row-pins", self.row_pins.is_some()),
            ("--column-pins", self.column_pins.is_some()),
        ];
        let module_options = [
            ("--din-pin", self.din_pin.is_some()),
            ("--cs-pin", self.cs_pin.is_some()),
            ("--clk-pin", self.clk_pin.is_some()),
            ("--mirror", self.mirror),
            ("--rotate", self.rotate.is_some()),
            ("--brightness", self.brightness.is_some()),
        ];
        match self.display {
            Display::Matrix => {
                refuse_any(&module_options, "needs --display max7219")?;
                self.matrix().map(Wiring::Matrix)
            }
            Display::Max7219 => {
                refuse_any(&matrix_options, "is for a bare matrix, not for --display max7219")?;
                self.module().map(Wiring::Max7219)
            }
        }
    }

    fn matrix(&self) -> Result<Matrix> {
        let rows = self.row_pins.unwrap_or(Matrix::DEFAULT.rows);
        let columns = self.column_pins.unwrap_or(Matrix::DEFAULT.columns);
        let mut signals = Vec::new();
        signals.extend((1..).zip(rows).map(|(row, pin)| (pin, format!("row {row} (--row-pins)"))));
        signals.extend(
            (1..).zip(columns).map(|(column, pin)| (pin, format!("column {column} (--column-pins)"))),
        );
        ensure_distinct(&signals)?;
        Ok(Matrix { rows, columns })
    }

    fn module(&self) -> Result<Max7219> {
        let default = Max7219::DEFAULT;
        let din = self.din_pin.unwrap_or(default.din);
        let cs = self.cs_pin.unwrap_or(default.cs);
        let clk = self.clk_pin.unwrap_or(default.clk);
        ensure_distinct(&[(din, "DIN (--din-pin)"), (cs, "CS (--cs-pin)"), (clk, "CLK (--clk-pin)")])?;
        let quarter_turns = self.rotate.map_or(default.quarter_turns, |degrees| (degrees / 90) as u8);
        let intensity = self.brightness.unwrap_or(default.intensity);
        Ok(Max7219 { din, cs, clk, mirror: self.mirror, quarter_turns, intensity })
    }
}

fn refuse_any(options: &[(&str, bool)], reason: &str) -> Result<()> {
    match options.iter().find(|(_, is_given)| *is_given) {
        Some((option, _)) => Err(wrong_call(format_args!("{option} {reason}"))),
        None => Ok(()),
    }
}

fn ensure_distinct(signals: &[(Pin, impl std::fmt::Display)]) -> Result<()> {
    for (index, (pin, second)) in signals.iter().enumerate() {
        if let Some((_, first)) = signals[..index].iter().find(|(other, _)| other == pin) {
            return Err(wrong_call(format_args!(
                "{pin} is used twice: for {first} and for {second}. {FREE_PINS}"
            )));
        }
    }
    Ok(())
}

fn angles() -> impl TypedValueParser<Value = u16> {
    PossibleValuesParser::new(["0", "90", "180", "270"]).try_map(|degrees| degrees.parse())
}

/// A pin as it is printed on the board, or by its number in a sketch: `D7`, `7`, `A0`, `14`.
fn pin(text: &str) -> Result<Pin, String> {
    let name = text.to_ascii_uppercase();
    let is_named = |pin: &Pin| [pin.to_string(), pin.0.to_string()].contains(&name);
    let reason = match (Pin::RX.0..=Pin::SCL.0).map(Pin).find(is_named) {
        Some(pin @ (Pin::RX | Pin::TX)) => format!("{pin} belongs to the serial line"),
        Some(pin @ (Pin::SDA | Pin::SCL)) => format!("{pin} belongs to the sensor's I2C bus"),
        Some(pin) => return Ok(pin),
        None if matches!(&*name, "A6" | "A7") => format!("{name} is only an input, even on a Nano"),
        None => format!("there is no pin {text:?}"),
    };
    Err(format!("{reason}. {FREE_PINS}"))
}

fn pins<const N: usize>(text: &str) -> Result<[Pin; N], String> {
    let names = text.split([',', ' ']).filter(|name| !name.is_empty());
    let pins = names.map(pin).collect::<Result<Vec<_>, _>>()?;
    pins.try_into()
        .map_err(|pins: Vec<_>| format!("{N} pins are needed, with commas between, not {}", pins.len()))
}
