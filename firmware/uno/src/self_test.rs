//! Lights each dot in reading order and names its pins, so that a wrong wire shows.

use parlor_roly_poly::{Dot, Frame, Tilt, protocol::Report};

use crate::{matrix::Matrix, serial::Serial, wiring};

const DOT_MS: u16 = 300;

#[derive(Default)]
pub struct SelfTest {
    dots_shown: u8,
    wait_ms: u16,
}

impl SelfTest {
    /// Runs for one millisecond, and returns itself until it is over.
    pub fn tick(mut self, tilt: Option<Tilt>, matrix: &mut Matrix, serial: &mut Serial) -> Option<Self> {
        if self.wait_ms == 0 {
            let columns = wiring::COLUMNS.len() as u8;
            let dot = Dot { column: self.dots_shown % columns, row: self.dots_shown / columns };
            let row_pin = wiring::ROWS.get(usize::from(dot.row))?.number();
            let column_pin = wiring::COLUMNS[usize::from(dot.column)].number();
            let mut frame = Frame::default();
            frame.light(dot);
            matrix.show(frame);
            serial.report(Report::SelfTest { dot, row_pin, column_pin, tilt });
            self = Self { dots_shown: self.dots_shown + 1, wait_ms: DOT_MS };
        }
        self.wait_ms -= 1;
        Some(self)
    }
}
