//! The display: a bare matrix, or a module with a MAX7219.

pub mod matrix;
mod max7219;

use parlor_roly_poly::{Frame, firmware::Wiring};

use self::{matrix::MatrixDriver, max7219::Max7219Driver};

pub struct Display {
    driver: Driver,
    frame: Frame,
}

enum Driver {
    Matrix(MatrixDriver),
    Max7219(Max7219Driver),
}

impl Display {
    /// A dark display.
    pub fn new(wiring: Wiring, rows_low: bool) -> Self {
        let driver = match wiring {
            Wiring::Matrix(pins) => Driver::Matrix(MatrixDriver::new(pins, rows_low)),
            Wiring::Max7219(module) => Driver::Max7219(Max7219Driver::new(module)),
        };
        Self { driver, frame: Frame::default() }
    }

    /// Call it every millisecond.
    pub fn show(&mut self, frame: Frame) {
        if frame != self.frame {
            self.frame = frame;
            match &mut self.driver {
                Driver::Matrix(matrix) => matrix.show(frame),
                Driver::Max7219(module) => module.show(frame),
            }
        }
        if let Driver::Max7219(module) = &mut self.driver {
            module.refresh();
        }
    }
}
