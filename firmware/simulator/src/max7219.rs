//! An 8x8 module with a MAX7219, after the chip's datasheet.

use crate::{Matrix, chip::Pins};

const DECODE_MODE: usize = 0x9;
const INTENSITY: usize = 0xa;
const SCAN_LIMIT: usize = 0xb;
const SHUTDOWN: usize = 0xc;
const DISPLAY_TEST: usize = 0xf;

/// Eight digits are scanned 800 times a second.
const DIGIT_MS: f64 = 1000.0 / 800.0 / 8.0;
/// The segments of 0 to 9, -, E, H, L, P and a blank.
const CODE_B: [u8; 16] =
    [0x7e, 0x30, 0x6d, 0x79, 0x33, 0x5b, 0x5f, 0x70, 0x7f, 0x7b, 0x01, 0x4f, 0x37, 0x0e, 0x67, 0x00];

/// How a module's LEDs lie before the player. Places are (right, down), from 0 to 7.
#[derive(Clone, Copy, Debug)]
pub struct Layout {
    /// The corner of digit 0's bit 7.
    pub corner: (i8, i8),
    /// The way from there to digit 0's bit 6.
    pub along: (i8, i8),
}

impl Layout {
    /// An upright FC-16 module.
    pub const FC16: Self = Self { corner: (0, 0), along: (1, 0) };

    fn place(self, digit: i8, bit: i8) -> (i8, i8) {
        // The digits follow each other inward from the corner.
        let coordinate = |corner: i8, along: i8| match along {
            0 => (corner - digit).abs(),
            _ => corner + along * (7 - bit),
        };
        (coordinate(self.corner.0, self.along.0), coordinate(self.corner.1, self.along.1))
    }
}

/// The module.
pub struct Max7219 {
    /// The Arduino's pins on DIN, CS and CLK.
    pub pins: [u8; 3],
    layout: Layout,
    levels: [bool; 3],
    shift_register: u16,
    registers: [u8; 16],
    digit: usize,
    next_digit_ms: f64,
}

impl Max7219 {
    /// A module at power-on, with DIN, CS and CLK on these pins.
    pub fn new(pins: [u8; 3], layout: Layout) -> Self {
        let (levels, registers) = ([false; 3], [0; 16]);
        let mut module =
            Self { pins, layout, levels, shift_register: 0, registers, digit: 0, next_digit_ms: 0.0 };
        module.power_cycle();
        module
    }

    /// An instant without power: it is shut down and scans one digit, and the digits hold anything.
    pub fn power_cycle(&mut self) {
        self.registers = [0; 16];
        self.registers[1..=8].fill(0xa5);
    }

    /// As another sketch or a garbled write might leave it: in its lamp test, and decoding numerals.
    pub fn misconfigure(&mut self) {
        for register in [DISPLAY_TEST, DECODE_MODE, SHUTDOWN] {
            self.registers[register] = 0xff;
        }
    }

    pub(crate) fn connect(&mut self, pins: Pins) {
        let levels = self.pins.map(|pin| (pins.output & pins.high) >> pin & 1 == 1);
        let ([din, cs, clk], [old_din, old_cs, old_clk]) = (levels, self.levels);
        if clk && !old_clk {
            assert_eq!(din, old_din, "DIN changed with the clock's edge");
            self.shift_register = self.shift_register << 1 | u16::from(din);
        }
        if cs && !old_cs {
            let [register, value] = self.shift_register.to_be_bytes();
            self.registers[usize::from(register & 0xf)] = value;
        }
        self.levels = levels;
    }

    /// Scans the digits. The game's field is the 5x7 that starts at the second LED of the top row.
    pub(crate) fn run_until(&mut self, now_ms: f64, matrix: &mut Matrix) {
        while self.next_digit_ms <= now_ms {
            let is_testing = self.registers[DISPLAY_TEST] & 1 == 1;
            let (scan_limit, intensity) = if is_testing {
                (7, 15)
            } else {
                (self.registers[SCAN_LIMIT] & 7, self.registers[INTENSITY] & 15)
            };
            self.digit = (self.digit + 1) % (usize::from(scan_limit) + 1);
            let segments = if is_testing { 0xff } else { self.segments() };
            let start = self.next_digit_ms;
            for bit in (0..8).filter(|bit| segments >> bit & 1 == 1) {
                let (x, y) = self.layout.place(self.digit as i8, bit);
                matrix.pulse((x - 1, y), start..start + DIGIT_MS * f64::from(2 * intensity + 1) / 32.0);
            }
            self.next_digit_ms += DIGIT_MS;
        }
    }

    fn segments(&self) -> u8 {
        let data = self.registers[1 + self.digit];
        match (self.registers[SHUTDOWN] & 1, self.registers[DECODE_MODE] >> self.digit & 1) {
            (0, _) => 0,
            (_, 0) => data,
            _ => data & 0x80 | CODE_B[usize::from(data & 0xf)],
        }
    }
}
