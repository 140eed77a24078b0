//! The Uno's pins by the numbers printed on the board, driven several at a time.

use avr_device::{
    atmega328p::{PORTB, PORTC, PORTD, portb, portc, portd},
    interrupt::CriticalSection,
};
use parlor_roly_poly::firmware::Pin;

const A0: u8 = Pin::A0.0;

/// Some pins, as a mask for each of the chip's ports.
#[derive(Clone, Copy)]
pub struct PinSet {
    b: u8,
    c: u8,
    d: u8,
}

impl PinSet {
    pub const NONE: Self = Self { b: 0, c: 0, d: 0 };
    pub const ALL: Self = Self { b: !0, c: !0, d: !0 };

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

    /// Sets the level of pins that are outputs.
    #[inline(never)]
    pub fn set(self, is_high: bool, _: CriticalSection) {
        let (b, c, d) = ports();
        let level = |old: u8, pins: u8| if is_high { old | pins } else { old & !pins };
        // SAFETY: every bit pattern is valid in a port's registers.
        unsafe {
            b.portb.modify(|old, new| new.bits(level(old.bits(), self.b)));
            c.portc.modify(|old, new| new.bits(level(old.bits(), self.c)));
            d.portd.modify(|old, new| new.bits(level(old.bits(), self.d)));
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
