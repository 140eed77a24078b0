//! An accelerometer on the I2C bus, with the faults that real ones have.

mod mma8452;
mod mpu6050;

use self::{mma8452::Mma8452, mpu6050::Mpu6050};

/// What is wrong with the sensor, if anything.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Condition {
    /// Nothing.
    Working,
    /// It does not answer.
    Unplugged,
    /// SCL is low, as when the sensor and its pull-ups have no power.
    ClockStuck,
    /// Cut off in mid-byte, it holds SDA low for this many more clock pulses.
    DataStuck(u8),
}

/// A kind of chip, as its datasheet has it.
trait Registers {
    fn power_cycle(&mut self);
    fn misconfigure(&mut self);
    /// The data registers hold still while `is_selected`.
    fn run_until(&mut self, now_ms: f64, gravity: [f64; 3], is_selected: bool);
    fn has_started(&self) -> bool;
    fn point_at(&mut self, register: u8);
    fn write(&mut self, byte: u8);
    fn read(&mut self) -> u8;
    fn stop(&mut self);
}

/// The accelerometer.
pub struct Sensor {
    /// Its I2C address.
    pub address: u8,
    /// Acceleration along X, Y and Z, in g.
    pub gravity: [f64; 3],
    /// Its health.
    pub condition: Condition,
    /// How many bytes were written to its registers.
    pub writes: usize,
    chip: Box<dyn Registers>,
    is_selected: bool,
    awaits_pointer: bool,
}

impl Sensor {
    /// A level MMA8452Q, or a chip like it whose `WHO_AM_I` holds `identity`. Its noise follows from `seed`.
    pub fn mma8452(address: u8, identity: u8, seed: u64) -> Self {
        Self::new(address, Box::new(Mma8452::new(identity, seed)))
    }

    /// The same for an MPU-6050.
    pub fn mpu6050(address: u8, identity: u8, seed: u64) -> Self {
        Self::new(address, Box::new(Mpu6050::new(identity, seed)))
    }

    fn new(address: u8, chip: Box<dyn Registers>) -> Self {
        let (gravity, condition) = ([0.0, 0.0, 1.0], Condition::Working);
        Self { address, gravity, condition, writes: 0, chip, is_selected: false, awaits_pointer: false }
    }

    /// An instant without power, which resets every register.
    pub fn power_cycle(&mut self) {
        self.chip.power_cycle();
    }

    /// As another sketch might leave it: running slowly, at ±8 g.
    pub fn misconfigure(&mut self) {
        self.chip.misconfigure();
    }

    pub(crate) fn run_until(&mut self, now_ms: f64) {
        self.chip.run_until(now_ms, self.gravity, self.is_selected);
    }

    fn answers(&self) -> bool {
        self.is_selected && self.condition == Condition::Working && self.chip.has_started()
    }

    /// A START, first or repeated, and an address. Returns the acknowledgement.
    pub(crate) fn start(&mut self, address: u8) -> bool {
        (self.is_selected, self.awaits_pointer) = (address == self.address, true);
        self.answers()
    }

    pub(crate) fn stop(&mut self) {
        self.is_selected = false;
        self.chip.stop();
    }

    pub(crate) fn write(&mut self, byte: u8) -> bool {
        if !self.answers() {
            return false;
        }
        if std::mem::take(&mut self.awaits_pointer) {
            self.chip.point_at(byte);
        } else {
            self.writes += 1;
            self.chip.write(byte);
        }
        true
    }

    pub(crate) fn read(&mut self) -> u8 {
        if self.answers() { self.chip.read() } else { 0xff }
    }

    /// A pulse on SCL made by hand, outside any transfer.
    pub(crate) fn pulse_clock(&mut self) {
        match self.condition {
            Condition::DataStuck(0 | 1) => self.condition = Condition::Working,
            Condition::DataStuck(pulses) => self.condition = Condition::DataStuck(pulses - 1),
            _ => {}
        }
    }
}
