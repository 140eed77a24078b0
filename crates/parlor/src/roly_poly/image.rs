//! The firmware that `flash` carries, and how settings get into it.

use anyhow::{Result, bail};
use ihex::Record;
use parlor_roly_poly::{Settings, firmware::Wiring};

/// Made by `firmware/build`.
const UNO: &str = include_str!("uno.hex");

/// The firmware as Intel HEX, with its records of settings and wiring overwritten.
pub fn with(settings: Settings, wiring: Wiring) -> Result<String> {
    let mut records = ihex::Reader::new(UNO).collect::<Result<Vec<_>, _>>()?;
    // A record of ours may straddle lines of the file.
    let mut bytes = Vec::new();
    for record in &mut records {
        if let Record::Data { value, .. } = record {
            bytes.extend(value);
        }
    }
    patch(&mut bytes, &Settings::USUAL.record(), &settings.record())?;
    patch(&mut bytes, &Wiring::DEFAULT.record(), &wiring.record())?;
    Ok(ihex::create_object_file_representation(&records)?)
}

fn patch(bytes: &mut [&mut u8], old: &[u8], new: &[u8]) -> Result<()> {
    let is_old = |window: &[&mut u8]| window.iter().map(|byte| &**byte).eq(old);
    let places: Vec<_> = (0..).zip(bytes.windows(old.len())).filter(|(_, window)| is_old(window)).collect();
    let [(place, _)] = places[..] else {
        bail!("the firmware image has a record {} times; rebuild it with firmware/build", places.len());
    };
    for (byte, wanted) in bytes.iter_mut().skip(place).zip(new) {
        **byte = *wanted;
    }
    Ok(())
}
