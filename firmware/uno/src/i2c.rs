//! An I2C master in which every wait has a limit.
//!
//! The chip's pull-ups stay off: they go to 5 V, and the sensors are 3.3 V parts.

use avr_device::{asm::delay_cycles, atmega328p::TWI, interrupt};
use parlor_roly_poly::firmware::Pin;

use crate::{clock::CPU_HZ, pins::PinSet};

const BUS_HZ: u32 = 100_000;
/// Over half a millisecond, where a byte takes 90 µs.
const TIMEOUT_POLLS: u16 = 1500;

// The status after each step that went well, from the datasheet's tables for a master.
const STARTED: u8 = 0x08;
const RESTARTED: u8 = 0x10;
const ADDRESSED_TO_WRITE: u8 = 0x18;
const WRITTEN: u8 = 0x28;
const ADDRESSED_TO_READ: u8 = 0x40;
const READ: u8 = 0x50;
const READ_LAST: u8 = 0x58;

/// The device did not answer, or the bus is stuck.
pub struct Fault;

pub struct I2c(TWI);

impl I2c {
    pub fn new(unit: TWI) -> Self {
        unit.twbr.write(|w| w.bits(((CPU_HZ / BUS_HZ - 16) / 2) as u8));
        Self(unit)
    }

    pub fn write(&mut self, device: u8, register: u8, value: u8) -> Result<(), Fault> {
        let outcome = self.select(device, register).and_then(|()| self.send(value, WRITTEN));
        self.finish(outcome)
    }

    /// Reads `N` registers in a row.
    pub fn read<const N: usize>(&mut self, device: u8, register: u8) -> Result<[u8; N], Fault> {
        let mut values = [0; N];
        let outcome = self.select(device, register).and_then(|()| self.receive(device, &mut values));
        self.finish(outcome).map(|()| values)
    }

    fn select(&mut self, device: u8, register: u8) -> Result<(), Fault> {
        self.step(STARTED)?;
        self.send(device << 1, ADDRESSED_TO_WRITE)?;
        self.send(register, WRITTEN)
    }

    fn receive(&mut self, device: u8, values: &mut [u8]) -> Result<(), Fault> {
        self.step(RESTARTED)?;
        self.send(device << 1 | 1, ADDRESSED_TO_READ)?;
        let count = values.len();
        for (index, value) in values.iter_mut().enumerate() {
            self.step(if index + 1 < count { READ } else { READ_LAST })?;
            *value = self.0.twdr.read().bits();
        }
        Ok(())
    }

    fn send(&mut self, byte: u8, wanted: u8) -> Result<(), Fault> {
        self.0.twdr.write(|w| w.bits(byte));
        self.step(wanted)
    }

    /// Has the unit take the step that should end in the status `wanted`.
    fn step(&mut self, wanted: u8) -> Result<(), Fault> {
        let (start, acknowledge) = (matches!(wanted, STARTED | RESTARTED), wanted == READ);
        self.0
            .twcr
            .write(|w| w.twen().set_bit().twint().set_bit().twsta().bit(start).twea().bit(acknowledge));
        wait(|| self.0.twcr.read().twint().bit_is_set())?;
        if self.0.twsr.read().bits() & 0xf8 == wanted { Ok(()) } else { Err(Fault) }
    }

    fn finish(&mut self, outcome: Result<(), Fault>) -> Result<(), Fault> {
        self.0.twcr.write(|w| w.twen().set_bit().twint().set_bit().twsto().set_bit());
        let stopped = wait(|| self.0.twcr.read().twsto().bit_is_clear());
        outcome.and(stopped).inspect_err(|_| self.clear_bus())
    }

    /// A device cut off in mid-byte holds SDA low until it has had its clock pulses, nine at most.
    /// See "Bus clear" in the I2C specification.
    fn clear_bus(&mut self) {
        const DATA: PinSet = PinSet::of(&[Pin::SDA]);
        const CLOCK: PinSet = PinSet::of(&[Pin::SCL]);
        // Switching the unit off resets it and frees its pins.
        self.0.twcr.reset();
        for _ in 0..9 {
            if DATA.any_high() {
                break;
            }
            pulse_low(CLOCK);
        }
        // With SCL high this is a START and a STOP.
        pulse_low(DATA);
    }
}

fn wait(is_done: impl Fn() -> bool) -> Result<(), Fault> {
    if (0..TIMEOUT_POLLS).any(|_| is_done()) { Ok(()) } else { Err(Fault) }
}

fn pulse_low(line: PinSet) {
    const HALF_A_BIT: u32 = CPU_HZ / BUS_HZ / 2;
    interrupt::free(|lock| line.drive(PinSet::NONE, lock));
    delay_cycles(HALF_A_BIT);
    interrupt::free(|lock| line.release(lock));
    delay_cycles(HALF_A_BIT);
}
