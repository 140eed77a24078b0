//! A bare LED matrix, lit one column at a time from the timer's interrupt.
//!
//! Every column has the same time whatever the main loop does, so dots are equally bright.

use core::cell::RefCell;

use avr_device::interrupt::{self, CriticalSection, Mutex};
use parlor_roly_poly::{COLUMNS, Dot, Frame, firmware::Matrix};

use crate::pins::PinSet;

/// For each column, its own pin and those of its lit rows.
type Picture = [PinSet; COLUMNS as usize];
const DARK: Picture = [PinSet::NONE; COLUMNS as usize];

/// On a board with another display it has no pins, and so does nothing.
struct Scan {
    showing: Picture,
    next: Picture,
    all: PinSet,
    high: PinSet,
    column: u8,
}

static SCAN: Mutex<RefCell<Scan>> = Mutex::new(RefCell::new(Scan {
    showing: DARK,
    next: DARK,
    all: PinSet::NONE,
    high: PinSet::NONE,
    column: 0,
}));

/// The main loop's end of the matrix.
pub struct MatrixDriver(Matrix);

impl MatrixDriver {
    pub fn new(pins: Matrix, rows_low: bool) -> Self {
        let all = PinSet::of(&pins.rows).with(&pins.columns);
        let high = PinSet::of(if rows_low { &pins.columns } else { &pins.rows });
        interrupt::free(|lock| {
            let scan = &mut *SCAN.borrow(lock).borrow_mut();
            (scan.all, scan.high) = (all, high);
        });
        Self(pins)
    }

    /// Shows `frame` from the next sweep on.
    pub fn show(&self, frame: Frame) {
        let mut picture = DARK;
        for ((column, column_pin), pins) in (0..).zip(&self.0.columns).zip(&mut picture) {
            for (row, row_pin) in (0..).zip(&self.0.rows) {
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
    scan.all.release(lock);
    scan.showing[usize::from(scan.column)].drive(scan.high, lock);
    scan.column += 1;
    if scan.column == COLUMNS {
        // Changing pictures only between sweeps keeps a moving figure in one piece.
        (scan.column, scan.showing) = (0, scan.next);
    }
}
