//! The MAX7219, which scans an 8x8 matrix by itself. SPI is bit-banged, so that any three pins will do.

use avr_device::interrupt;
use parlor_roly_poly::{Frame, firmware::Max7219};

use crate::pins::PinSet;

const DIGIT_0: u8 = 0x01;
const DECODE_MODE: u8 = 0x09;
const INTENSITY: u8 = 0x0a;
const SCAN_LIMIT: u8 = 0x0b;
const SHUTDOWN: u8 = 0x0c;
const DISPLAY_TEST: u8 = 0x0f;

/// Every register. The display comes on last, since the digits hold anything at power-on.
const REGISTERS: [u8; 13] =
    [DISPLAY_TEST, DECODE_MODE, INTENSITY, SCAN_LIMIT, 1, 2, 3, 4, 5, 6, 7, 8, SHUTDOWN];
/// One register is written again this often, and so all of them in about a tenth of a second.
const REFRESH_MS: u8 = 8;

pub struct Max7219Driver {
    module: Max7219,
    digits: [u8; 8],
    cycle_ms: u8,
}

impl Max7219Driver {
    pub fn new(module: Max7219) -> Self {
        let pins = PinSet::of(&[module.din, module.cs, module.clk]);
        interrupt::free(|lock| pins.drive(PinSet::NONE, lock));
        let driver = Self { module, digits: [0; 8], cycle_ms: 0 };
        REGISTERS.iter().for_each(|&register| driver.write(register));
        driver
    }

    pub fn show(&mut self, frame: Frame) {
        let old = core::mem::replace(&mut self.digits, self.module.digits(frame));
        for (register, (old, new)) in (DIGIT_0..).zip(old.iter().zip(&self.digits)) {
            if old != new {
                self.write(register);
            }
        }
    }

    /// The chip cannot be read, so this is the only way to mend a loss of power or a garbled write.
    /// Call it every millisecond.
    pub fn refresh(&mut self) {
        if self.cycle_ms.is_multiple_of(REFRESH_MS) {
            self.write(REGISTERS[usize::from(self.cycle_ms / REFRESH_MS)]);
        }
        self.cycle_ms = (self.cycle_ms + 1) % (REFRESH_MS * REGISTERS.len() as u8);
    }

    /// Sends a register the value that it should have.
    fn write(&self, register: u8) {
        let value = match register {
            DISPLAY_TEST | DECODE_MODE => 0,
            INTENSITY => self.module.intensity,
            SCAN_LIMIT => 7,
            SHUTDOWN => 1,
            digit => self.digits[usize::from(digit - DIGIT_0)],
        };
        let [din, cs, clk] = [self.module.din, self.module.cs, self.module.clk].map(|pin| PinSet::of(&[pin]));
        let mut word = u16::from_be_bytes([register, value]);
        interrupt::free(|lock| {
            cs.set(false, lock);
            for _ in 0..16 {
                din.set(word & 0x8000 != 0, lock);
                clk.set(true, lock);
                clk.set(false, lock);
                word <<= 1;
            }
            cs.set(true, lock);
        });
    }
}
