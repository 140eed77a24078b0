//! The accelerometer, which may be of either kind, be absent, drop out and come back.

mod mma8452;
mod mpu6050;

use crate::i2c::I2c;

const POLL_MS: u8 = 10;
const PROBE_MS: u8 = 250;
/// An MPU-6050 may not answer for 100 ms after power-on, so the first probes follow at every poll.
const QUICK_PROBES: u8 = 10;
/// Polls in a row without a reading before the sensor counts as lost. It needs up to 30 ms to wake.
const MOST_MISSES: u8 = 5;

/// Acceleration along X, Y and Z, in 1,024ths of gravity.
pub type Reading = [i16; 3];

/// A sensor's kind, with its address.
#[derive(Clone, Copy)]
enum Device {
    Mma8452(u8),
    Mpu6050(u8),
}

pub struct Sensor {
    bus: I2c,
    device: Option<Device>,
    reading: Option<Reading>,
    misses: u8,
    quick_probes: u8,
    wait_ms: u8,
}

impl Sensor {
    pub fn new(bus: I2c) -> Self {
        Self { bus, device: None, reading: None, misses: 0, quick_probes: QUICK_PROBES, wait_ms: 1 }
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
        match self.device {
            Some(device) => self.poll(device),
            None => (self.device, self.misses) = (self.probe(), 0),
        }
        self.wait_ms = if self.device.is_some() || self.quick_probes > 0 { POLL_MS } else { PROBE_MS };
        self.quick_probes = self.quick_probes.saturating_sub(1);
    }

    /// Finds a sensor and sets every register that matters, since it keeps its state while the Arduino
    /// resets. No register of any other chip is written.
    fn probe(&mut self) -> Option<Device> {
        let bus = &mut self.bus;
        let mma = mma8452::ADDRESSES.into_iter().find(|&address| mma8452::set_up(bus, address).is_ok());
        let mut mpu =
            || mpu6050::ADDRESSES.into_iter().find(|&address| mpu6050::set_up(bus, address).is_ok());
        mma.map(Device::Mma8452).or_else(|| mpu().map(Device::Mpu6050))
    }

    fn poll(&mut self, device: Device) {
        let reading = match device {
            Device::Mma8452(address) => mma8452::read(&mut self.bus, address),
            Device::Mpu6050(address) => mpu6050::read(&mut self.bus, address),
        };
        if reading.is_some() {
            (self.reading, self.misses) = (reading, 0);
        } else {
            self.misses += 1;
        }
        if self.misses == MOST_MISSES {
            (self.device, self.reading) = (None, None);
        }
    }
}

/// Both kinds give big-endian words in which 16,384 is 1 g.
fn decode([x1, x0, y1, y0, z1, z0]: [u8; 6]) -> Reading {
    let counts = |high, low| i16::from_be_bytes([high, low]) >> 4;
    [counts(x1, x0), counts(y1, y0), counts(z1, z0)]
}
