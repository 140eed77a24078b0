//! The LED matrix, lit one column at a time from the timer's interrupt.
//!
//! Every column has the same time whatever the main loop does, so dots are equally bright.

use core::cell::RefCell;

use avr_device::interrupt::{self, CriticalSection, Mutex};
use parlor_roly_poly::{Dot, Frame};

use crate::{
    pins::PinSet,
    wiring::{COLUMNS, ROWS},
};

const ALL_ROWS: PinSet = PinSet::of(&ROWS);
const ALL_COLUMNS: PinSet = PinSet::of(&COLUMNS);
const ALL: PinSet = ALL_ROWS.with(&COLUMNS);

/// For each column, its own pin and those of its lit rows.
type Picture = [PinSet; COLUMNS.len()];
const DARK: Picture = [PinSet::NONE; COLUMNS.len()];

struct Scan {
    showing: Picture,
    next: Picture,
    high: PinSet,
    column: u8,
}

static SCAN: Mutex<RefCell<Scan>> =
    Mutex::new(RefCell::new(Scan { showing: DARK, next: DARK, high: PinSet::NONE, column: 0 }));

/// The main loop's end of the matrix.
pub struct Matrix {
    frame: Frame,
}

impl Matrix {
    pub fn new(rows_low: bool) -> Self {
        let high = if rows_low { ALL_COLUMNS } else { ALL_ROWS };
        interrupt::free(|lock| SCAN.borrow(lock).borrow_mut().high = high);
        Self { frame: Frame::default() }
    }

    /// Shows `frame` from the next sweep on.
    pub fn show(&mut self, frame: Frame) {
        if frame == self.frame {
            return;
        }
        self.frame = frame;
        let mut picture = DARK;
        for ((column, column_pin), pins) in (0..).zip(&COLUMNS).zip(&mut picture) {
            for (row, row_pin) in (0..).zip(&ROWS) {
                if frame.is_lit(Dot { column, row }) {
                    *pins = pins.with(&[*row_pin, *column_pin]);
                }
            }
        }
        interrupt::free(|lock| SCAN.borrow(lock).borrow_mut().next = picture);
    }
}

/// Moves on to the next column.
pub fn scan(lock: CriticalSection) {
    let scan = &mut *SCAN.borrow(lock).borrow_mut();
    // Everything floats first, or the old rows would glow in the new column.
    blank(lock);
    scan.showing[usize::from(scan.column)].drive(scan.high, lock);
    scan.column += 1;
    if usize::from(scan.column) == COLUMNS.len() {
        // Changing pictures only between sweeps keeps a moving figure in one piece.
        (scan.column, scan.showing) = (0, scan.next);
    }
}

pub fn blank(lock: CriticalSection) {
    ALL.release(lock);
}
