//! The MMA8452Q accelerometer, with the habits that trip up drivers.

const STATUS: usize = 0x00;
const OUT_Z_MSB: usize = 0x05;
const OUT_Z_LSB: usize = 0x06;
const WHO_AM_I: usize = 0x0d;
const XYZ_DATA_CFG: usize = 0x0e;
const CTRL_REG1: usize = 0x2a;
const REGISTERS: usize = 0x32;

const DATA_READY: u8 = 1 << 3;
const ACTIVE: u8 = 1;
const FAST_READ: u8 = 1 << 1;
/// Milliseconds between readings, by the rate bits of `CTRL_REG1`.
const PERIODS_MS: [f64; 8] = [1.25, 2.5, 5.0, 10.0, 20.0, 80.0, 160.0, 640.0];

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

/// The accelerometer.
pub struct Sensor {
    /// 0x1D, or 0x1C with SA0 low.
    pub address: u8,
    /// What `WHO_AM_I` holds.
    pub identity: u8,
    /// Acceleration along X, Y and Z, in g.
    pub gravity: [f64; 3],
    /// Its health.
    pub condition: Condition,
    noise: fastrand::Rng,
    registers: [u8; REGISTERS],
    pointer: usize,
    is_selected: bool,
    awaits_pointer: bool,
    next_reading_ms: Option<f64>,
}

impl Sensor {
    /// A level sensor in standby, whose noise follows from `seed`.
    pub fn new(seed: u64) -> Self {
        Self {
            address: 0x1d,
            identity: 0x2a,
            gravity: [0.0, 0.0, 1.0],
            condition: Condition::Working,
            noise: fastrand::Rng::with_seed(seed),
            registers: [0; REGISTERS],
            pointer: 0,
            is_selected: false,
            awaits_pointer: false,
            next_reading_ms: None,
        }
    }

    /// Goes back to standby with every register cleared, as after an instant without power.
    pub fn forget(&mut self) {
        self.registers.fill(0);
    }

    /// As another sketch might leave it: running slowly, at ±8 g, with 8-bit readings.
    pub fn misconfigure(&mut self) {
        self.registers[XYZ_DATA_CFG] = 2;
        self.registers[CTRL_REG1] = 7 << 3 | FAST_READ | ACTIVE;
    }

    pub(crate) fn run_until(&mut self, now_ms: f64) {
        if !self.is_active() {
            self.next_reading_ms = None;
            return;
        }
        let period = PERIODS_MS[usize::from(self.registers[CTRL_REG1] >> 3 & 7)];
        let due = *self.next_reading_ms.get_or_insert(now_ms + 2.0 * period + 1.0);
        // The registers hold still while they are being read.
        if now_ms >= due && !self.is_selected {
            self.next_reading_ms = Some(due + period);
            self.measure();
        }
    }

    fn measure(&mut self) {
        let counts_per_g = f64::from(1024 >> (self.registers[XYZ_DATA_CFG] & 3));
        for (bytes, g) in self.registers[1..].chunks_mut(2).zip(self.gravity) {
            let counts = ((g * counts_per_g) as i16 + self.noise.i16(-2..=2)).clamp(-2048, 2047);
            bytes.copy_from_slice(&(counts << 4).to_be_bytes());
        }
        self.registers[STATUS] = DATA_READY;
    }

    fn is_active(&self) -> bool {
        self.registers[CTRL_REG1] & ACTIVE != 0
    }

    fn answers(&self) -> bool {
        self.is_selected && self.condition == Condition::Working
    }

    /// A START, first or repeated, and an address. Returns the acknowledgement.
    pub(crate) fn start(&mut self, address: u8) -> bool {
        (self.is_selected, self.awaits_pointer) = (address == self.address, true);
        self.answers()
    }

    /// A STOP loses the register's number, which is why a read needs a repeated START.
    pub(crate) fn stop(&mut self) {
        (self.is_selected, self.pointer) = (false, 0);
    }

    pub(crate) fn write(&mut self, byte: u8) -> bool {
        if !self.answers() {
            return false;
        }
        if std::mem::take(&mut self.awaits_pointer) {
            self.pointer = usize::from(byte) % REGISTERS;
            return true;
        }
        // Outside standby, nothing can be changed but the way back to it.
        if !self.is_active() {
            self.registers[self.pointer] = byte;
        } else if self.pointer == CTRL_REG1 {
            self.registers[CTRL_REG1] &= byte | !ACTIVE;
        }
        self.pointer = (self.pointer + 1) % REGISTERS;
        true
    }

    pub(crate) fn read(&mut self) -> u8 {
        if !self.answers() {
            return 0xff;
        }
        let byte = if self.pointer == WHO_AM_I { self.identity } else { self.registers[self.pointer] };
        if self.pointer == OUT_Z_MSB {
            self.registers[STATUS] = 0;
        }
        self.pointer = match (self.pointer, self.registers[CTRL_REG1] & FAST_READ != 0) {
            (OUT_Z_LSB, _) | (OUT_Z_MSB, true) => STATUS,
            (high_byte @ (1 | 3), true) => high_byte + 2,
            (other, _) => (other + 1) % REGISTERS,
        };
        byte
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
