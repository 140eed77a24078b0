//! The timer that scans the matrix and paces the game.

use core::cell::Cell;

use avr_device::{
    atmega328p::{CPU, TC0},
    interrupt::{self, Mutex},
};

use crate::display::matrix;

pub const CPU_HZ: u32 = 16_000_000;
/// A tick lights one column, so two a millisecond refresh the five columns at 400 Hz.
const TICKS_PER_MS: u8 = 2;
const PRESCALER: u32 = 64;

static TICKS: Mutex<Cell<u8>> = Mutex::new(Cell::new(0));

/// Counts off milliseconds.
///
/// The count of ticks wraps every 128 ms, so the wrap is no rare event that could hide a fault.
pub struct Clock {
    counted: u8,
}

impl Clock {
    pub fn start(timer: TC0, cpu: CPU) -> Self {
        let period = CPU_HZ / PRESCALER / 1000 / u32::from(TICKS_PER_MS);
        timer.tccr0a.write(|w| w.wgm0().ctc());
        timer.tccr0b.write(|w| w.cs0().prescale_64());
        timer.ocr0a.write(|w| w.bits(period as u8 - 1));
        timer.timsk0.write(|w| w.ocie0a().set_bit());
        cpu.smcr.write(|w| w.sm().idle().se().set_bit());
        Self { counted: 0 }
    }

    /// Sleeps until the next millisecond. A caller that has fallen behind catches up at once.
    pub fn next_millisecond(&mut self) {
        while interrupt::free(|lock| TICKS.borrow(lock).get()).wrapping_sub(self.counted) < TICKS_PER_MS {
            // A tick that slips in just before this is noticed at the next one, and is not lost.
            avr_device::asm::sleep();
        }
        self.counted = self.counted.wrapping_add(TICKS_PER_MS);
    }
}

#[avr_device::interrupt(atmega328p)]
fn TIMER0_COMPA() {
    interrupt::free(|lock| {
        matrix::scan(lock);
        TICKS.borrow(lock).update(|ticks| ticks.wrapping_add(1));
    });
}
