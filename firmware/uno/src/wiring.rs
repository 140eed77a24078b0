//! Which wire goes to which pin. To move one, change it here and run `firmware/build`.

use crate::pins::Pin;

/// The matrix's rows, from the top.
pub const ROWS: [Pin; 7] = [Pin::d(2), Pin::d(3), Pin::d(4), Pin::d(5), Pin::d(6), Pin::d(7), Pin::d(8)];
/// The matrix's columns, from the left.
pub const COLUMNS: [Pin; 5] = [Pin::d(9), Pin::d(10), Pin::d(11), Pin::d(12), Pin::d(13)];
/// An analog pin with nothing on it, whose noise helps to seed the game.
pub const FLOATING: Pin = Pin::a(0);

// The chip's I2C and serial units are tied to these.
pub const SDA: Pin = Pin::a(4);
pub const SCL: Pin = Pin::a(5);
const SERIAL: [Pin; 2] = [Pin::d(0), Pin::d(1)];

const _: () = {
    use crate::pins::PinSet;
    let others = [FLOATING, SDA, SCL];
    let used = PinSet::of(&ROWS).with(&COLUMNS).with(&SERIAL).with(&others);
    assert!(used.count() == ROWS.len() + COLUMNS.len() + SERIAL.len() + others.len(), "a pin has two uses");
};
