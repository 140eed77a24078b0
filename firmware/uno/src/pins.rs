//! The Uno's pins by the numbers printed on the board, driven several at a time.

use avr_device::{
    atmega328p::{PORTB, PORTC, PORTD, portb, portc, portd},
    interrupt::CriticalSection,
};

/// A pin by its Arduino number: D0 to D13, then A0 to A5 as 14 to 19.
#[derive(Clone, Copy)]
pub struct Pin(u8);

const A0: u8 = 14;

impl Pin {
    pub const fn d(number: u8) -> Self {
        assert!(number < A0, "the digital pins are D0 to D13");
        Self(number)
    }

    pub const fn a(number: u8) -> Self {
        assert!(number < 6, "the analog pins are A0 to A5");
        Self(A0 + number)
    }

    pub const fn number(self) -> u8 {
        self.0
    }

    pub const fn analog_channel(self) -> u8 {
        self.0.checked_sub(A0).expect("not an analog pin")
    }
}

/// Some pins, as a mask for each of the chip's ports.
#[derive(Clone, Copy)]
pub struct PinSet {
    b: u8,
    c: u8,
    d: u8,
}

impl PinSet {
    pub const NONE: Self = Self { b: 0, c: 0, d: 0 };

    pub const fn of(pins: &[Pin]) -> Self {
        Self::NONE.with(pins)
    }

    pub const fn with(mut self, mut pins: &[Pin]) -> Self {
        while let [Pin(number), rest @ ..] = pins {
            match *number {
                0..8 => self.d |= 1 << *number,
                8..A0 => self.b |= 1 << (*number - 8),
                A0.. => self.c |= 1 << (*number - A0),
            }
            pins = rest;
        }
        self
    }

    pub const fn count(self) -> usize {
        (self.b.count_ones() + self.c.count_ones() + self.d.count_ones()) as usize
    }

    /// Leaves the pins at high impedance, without pull-ups.
    #[inline(always)]
    pub fn release(self, _: CriticalSection) {
        let (b, c, d) = ports();
        // SAFETY: every bit pattern is valid in a port's registers.
        unsafe {
            b.ddrb.modify(|old, new| new.bits(old.bits() & !self.b));
            c.ddrc.modify(|old, new| new.bits(old.bits() & !self.c));
            d.ddrd.modify(|old, new| new.bits(old.bits() & !self.d));
            b.portb.modify(|old, new| new.bits(old.bits() & !self.b));
            c.portc.modify(|old, new| new.bits(old.bits() & !self.c));
            d.portd.modify(|old, new| new.bits(old.bits() & !self.d));
        }
    }

    /// Makes released pins outputs: those also in `high` go high, and the rest low.
    #[inline(always)]
    pub fn drive(self, high: Self, _: CriticalSection) {
        let (b, c, d) = ports();
        // SAFETY: every bit pattern is valid in a port's registers.
        unsafe {
            b.portb.modify(|old, new| new.bits(old.bits() | self.b & high.b));
            c.portc.modify(|old, new| new.bits(old.bits() | self.c & high.c));
            d.portd.modify(|old, new| new.bits(old.bits() | self.d & high.d));
            b.ddrb.modify(|old, new| new.bits(old.bits() | self.b));
            c.ddrc.modify(|old, new| new.bits(old.bits() | self.c));
            d.ddrd.modify(|old, new| new.bits(old.bits() | self.d));
        }
    }

    pub fn any_high(self) -> bool {
        let (b, c, d) = ports();
        (b.pinb.read().bits() & self.b) | (c.pinc.read().bits() & self.c) | (d.pind.read().bits() & self.d)
            != 0
    }
}

/// The scan's interrupt and the main loop share the ports, so writers must hold a critical section.
fn ports() -> (&'static portb::RegisterBlock, &'static portc::RegisterBlock, &'static portd::RegisterBlock) {
    // SAFETY: these are the registers' fixed addresses, and no other module touches them.
    unsafe { (&*PORTB::ptr(), &*PORTC::ptr(), &*PORTD::ptr()) }
}
