//! The MMA8452Q accelerometer, which may be absent, drop out and come back.

use crate::i2c::{Fault, I2c};

/// With SA0 high, and with it low.
const ADDRESSES: [u8; 2] = [0x1d, 0x1c];
/// The MMA8452Q, and the MMA8451, whose two further bits are dropped.
const IDENTITIES: [u8; 2] = [0x2a, 0x1a];

const STATUS: u8 = 0x00;
const WHO_AM_I: u8 = 0x0d;
const XYZ_DATA_CFG: u8 = 0x0e;
const CTRL_REG1: u8 = 0x2a;
const CTRL_REG2: u8 = 0x2b;

const DATA_READY: u8 = 1 << 3;
const STANDBY: u8 = 0;
const ACTIVE_AT_200_HZ: u8 = 0b010 << 3 | 1;
const RANGE_2_G_UNFILTERED: u8 = 0;
const NEVER_SLEEP: u8 = 0;

const POLL_MS: u8 = 10;
const SEARCH_MS: u8 = 250;
/// Polls in a row without a reading before the sensor counts as lost. It needs 11 ms to wake.
const MOST_MISSES: u8 = 5;

/// Acceleration along X, Y and Z, in 1,024ths of gravity.
pub type Reading = [i16; 3];

pub struct Sensor {
    bus: I2c,
    address: Option<u8>,
    reading: Option<Reading>,
    misses: u8,
    wait_ms: u8,
}

impl Sensor {
    pub fn new(bus: I2c) -> Self {
        Self { bus, address: None, reading: None, misses: 0, wait_ms: 1 }
    }

    /// The latest reading, unless the sensor is lost.
    pub fn reading(&self) -> Option<Reading> {
        self.reading
    }

    /// Polls the sensor, or looks for one, when that is due. Call it every millisecond.
    pub fn tick(&mut self) {
        self.wait_ms -= 1;
        if self.wait_ms > 0 {
            return;
        }
        match self.address {
            Some(address) => self.poll(address),
            None => {
                self.address = ADDRESSES.into_iter().find(|&address| self.set_up(address).is_ok());
                self.misses = 0;
            }
        }
        self.wait_ms = if self.address.is_some() { POLL_MS } else { SEARCH_MS };
    }

    /// Sets every register that matters, since the sensor keeps its state while the Arduino resets.
    fn set_up(&mut self, address: u8) -> Result<(), Fault> {
        let [identity] = self.bus.read(address, WHO_AM_I)?;
        if !IDENTITIES.contains(&identity) {
            return Err(Fault);
        }
        self.bus.write(address, CTRL_REG1, STANDBY)?;
        self.bus.write(address, XYZ_DATA_CFG, RANGE_2_G_UNFILTERED)?;
        self.bus.write(address, CTRL_REG2, NEVER_SLEEP)?;
        self.bus.write(address, CTRL_REG1, ACTIVE_AT_200_HZ)
    }

    fn poll(&mut self, address: u8) {
        match self.bus.read(address, STATUS) {
            Ok([status, x1, x0, y1, y0, z1, z0]) if status & DATA_READY != 0 => {
                let counts = |high, low| i16::from_be_bytes([high, low]) >> 4;
                self.reading = Some([counts(x1, x0), counts(y1, y0), counts(z1, z0)]);
                self.misses = 0;
            }
            // A sensor that lost power for an instant still answers, but from standby, with no data.
            _ => self.misses += 1,
        }
        if self.misses == MOST_MISSES {
            (self.address, self.reading) = (None, None);
        }
    }
}
