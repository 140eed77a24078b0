//! The firmware that `flash` carries, and how settings get into it.

use anyhow::{Result, bail};
use ihex::Record;
use parlor_roly_poly::Settings;

/// Made by `firmware/build`.
const UNO: &str = include_str!("uno.hex");

/// The firmware as Intel HEX, with its record of settings overwritten.
pub fn with(settings: Settings) -> Result<String> {
    let mut records = ihex::Reader::new(UNO).collect::<Result<Vec<_>, _>>()?;
    // The settings may straddle two lines of the file.
    let mut bytes = Vec::new();
    for record in &mut records {
        if let Record::Data { value, .. } = record {
            bytes.extend(value);
        }
    }
    let usual = Settings::USUAL.record();
    let is_usual = |window: &[&mut u8]| window.iter().map(|byte| **byte).eq(usual);
    let places: Vec<_> =
        (0..).zip(bytes.windows(usual.len())).filter(|(_, window)| is_usual(window)).collect();
    let [(place, _)] = places[..] else {
        bail!("the firmware image has {} records of settings; rebuild it with firmware/build", places.len());
    };
    for (byte, wanted) in bytes.into_iter().skip(place).zip(settings.record()) {
        *byte = wanted;
    }
    Ok(ihex::create_object_file_representation(&records)?)
}
