//! The MMA8452Q accelerometer, with the habits that trip up drivers.

use super::Registers;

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

pub struct Mma8452 {
    identity: u8,
    noise: fastrand::Rng,
    registers: [u8; REGISTERS],
    pointer: usize,
    next_reading_ms: Option<f64>,
}

impl Mma8452 {
    pub fn new(identity: u8, seed: u64) -> Self {
        let noise = fastrand::Rng::with_seed(seed);
        Self { identity, noise, registers: [0; REGISTERS], pointer: 0, next_reading_ms: None }
    }

    fn measure(&mut self, gravity: [f64; 3]) {
        let counts_per_g = f64::from(1024 >> (self.registers[XYZ_DATA_CFG] & 3));
        for (bytes, g) in self.registers[1..].chunks_mut(2).zip(gravity) {
            let counts = ((g * counts_per_g) as i16 + self.noise.i16(-2..=2)).clamp(-2048, 2047);
            bytes.copy_from_slice(&(counts << 4).to_be_bytes());
        }
        self.registers[STATUS] = DATA_READY;
    }

    fn is_active(&self) -> bool {
        self.registers[CTRL_REG1] & ACTIVE != 0
    }
}

impl Registers for Mma8452 {
    fn power_cycle(&mut self) {
        self.registers.fill(0);
    }

    fn misconfigure(&mut self) {
        self.registers[XYZ_DATA_CFG] = 2;
        self.registers[CTRL_REG1] = 7 << 3 | FAST_READ | ACTIVE;
    }

    fn run_until(&mut self, now_ms: f64, gravity: [f64; 3], is_selected: bool) {
        if !self.is_active() {
            self.next_reading_ms = None;
            return;
        }
        let period = PERIODS_MS[usize::from(self.registers[CTRL_REG1] >> 3 & 7)];
        let due = *self.next_reading_ms.get_or_insert(now_ms + 2.0 * period + 1.0);
        if now_ms >= due && !is_selected {
            self.next_reading_ms = Some(due + period);
            self.measure(gravity);
        }
    }

    fn has_started(&self) -> bool {
        true
    }

    fn point_at(&mut self, register: u8) {
        self.pointer = usize::from(register) % REGISTERS;
    }

    fn write(&mut self, byte: u8) {
        // Outside standby, nothing can be changed but the way back to it.
        if !self.is_active() {
            self.registers[self.pointer] = byte;
        } else if self.pointer == CTRL_REG1 {
            self.registers[CTRL_REG1] &= byte | !ACTIVE;
        }
        self.pointer = (self.pointer + 1) % REGISTERS;
    }

    fn read(&mut self) -> u8 {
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

    /// A STOP loses the register's number, which is why a read needs a repeated START.
    fn stop(&mut self) {
        self.pointer = 0;
    }
}
