//! The accelerometer of the MPU-6050, after revision 4.2 of its register map.

use std::f64::consts::TAU;

use super::Registers;

const SMPLRT_DIV: usize = 0x19;
const CONFIG: usize = 0x1a;
const ACCEL_CONFIG: usize = 0x1c;
/// Only the later chips have it.
const ACCEL_CONFIG_2: usize = 0x1d;
const INT_STATUS: usize = 0x3a;
const ACCEL_XOUT_H: usize = 0x3b;
const PWR_MGMT_1: usize = 0x6b;
const PWR_MGMT_2: usize = 0x6c;
const WHO_AM_I: usize = 0x75;
const REGISTERS: usize = 0x80;

const DEVICE_RESET: u8 = 1 << 7;
const SLEEP: u8 = 1 << 6;
const CYCLE: u8 = 1 << 5;
const STBY_XA: u8 = 1 << 5;
/// By the filter's setting.
const BANDWIDTHS_HZ: [f64; 8] = [260.0, 184.0, 94.0, 44.0, 21.0, 10.0, 5.0, 260.0];
/// Milliseconds between readings in cycle mode, by the top bits of `PWR_MGMT_2`.
const CYCLE_MS: [f64; 4] = [800.0, 200.0, 50.0, 25.0];
/// It may be deaf for 100 ms from power-on, of which an Arduino spends 65 in reset.
const START_UP_MS: f64 = 35.0;
const WAKE_UP_MS: f64 = 20.0;

pub struct Mpu6050 {
    identity: u8,
    noise: fastrand::Rng,
    registers: [u8; REGISTERS],
    pointer: usize,
    /// The output of the low-pass filter, in g.
    filtered: Option<[f64; 3]>,
    now_ms: f64,
    started_ms: f64,
    next_reading_ms: Option<f64>,
}

impl Mpu6050 {
    pub fn new(identity: u8, seed: u64) -> Self {
        let mut chip = Self {
            identity,
            noise: fastrand::Rng::with_seed(seed),
            registers: [0; REGISTERS],
            pointer: 0,
            filtered: None,
            now_ms: 0.0,
            started_ms: 0.0,
            next_reading_ms: None,
        };
        chip.power_cycle();
        chip
    }

    fn period_ms(&self) -> f64 {
        if self.registers[PWR_MGMT_1] & CYCLE != 0 {
            return CYCLE_MS[usize::from(self.registers[PWR_MGMT_2] >> 6)];
        }
        let base_khz = if matches!(self.registers[CONFIG] & 7, 0 | 7) { 8.0 } else { 1.0 };
        // The accelerometer itself gives no more than 1 kHz.
        ((1.0 + f64::from(self.registers[SMPLRT_DIV])) / base_khz).max(1.0)
    }

    fn measure(&mut self, gravity: [f64; 3]) {
        let filter = self.registers[if self.identity == 0x68 { CONFIG } else { ACCEL_CONFIG_2 }] & 7;
        let gain = 1.0 - (-TAU * BANDWIDTHS_HZ[usize::from(filter)] * self.period_ms() / 1000.0).exp();
        let counts_per_g = f64::from(16_384 >> (self.registers[ACCEL_CONFIG] >> 3 & 3));
        for (axis, g) in self.filtered.get_or_insert(gravity).iter_mut().enumerate() {
            *g += gain * (gravity[axis] - *g);
            let counts = (*g * counts_per_g + f64::from(self.noise.i16(-64..=64))) as i16;
            if self.registers[PWR_MGMT_2] & STBY_XA >> axis == 0 {
                self.registers[ACCEL_XOUT_H + 2 * axis..][..2].copy_from_slice(&counts.to_be_bytes());
            }
        }
    }
}

impl Registers for Mpu6050 {
    fn power_cycle(&mut self) {
        self.registers.fill(0);
        (self.registers[PWR_MGMT_1], self.registers[WHO_AM_I]) = (SLEEP, self.identity);
        self.started_ms = self.now_ms + START_UP_MS;
    }

    fn misconfigure(&mut self) {
        self.registers[SMPLRT_DIV..=ACCEL_CONFIG_2].copy_from_slice(&[255, 6, 0, 2 << 3, 6]);
        self.registers[PWR_MGMT_1..=PWR_MGMT_2].copy_from_slice(&[CYCLE, STBY_XA]);
    }

    fn run_until(&mut self, now_ms: f64, gravity: [f64; 3], is_selected: bool) {
        self.now_ms = now_ms;
        if self.registers[PWR_MGMT_1] & SLEEP != 0 {
            self.next_reading_ms = None;
        } else if now_ms >= *self.next_reading_ms.get_or_insert(now_ms + WAKE_UP_MS) && !is_selected {
            self.next_reading_ms = Some(now_ms + self.period_ms());
            self.measure(gravity);
        }
    }

    fn has_started(&self) -> bool {
        self.now_ms >= self.started_ms
    }

    fn point_at(&mut self, register: u8) {
        self.pointer = usize::from(register) % REGISTERS;
    }

    fn write(&mut self, byte: u8) {
        match self.pointer {
            PWR_MGMT_1 if byte & DEVICE_RESET != 0 => self.power_cycle(),
            PWR_MGMT_1 => (self.registers[PWR_MGMT_1], self.next_reading_ms) = (byte, None),
            INT_STATUS..=0x60 | WHO_AM_I => {}
            // Real chips lose what is written to them while they sleep.
            _ if self.registers[PWR_MGMT_1] & SLEEP != 0 => {}
            register => self.registers[register] = byte,
        }
        self.pointer = (self.pointer + 1) % REGISTERS;
    }

    fn read(&mut self) -> u8 {
        let byte = self.registers[self.pointer];
        self.pointer = (self.pointer + 1) % REGISTERS;
        byte
    }

    fn stop(&mut self) {}
}
