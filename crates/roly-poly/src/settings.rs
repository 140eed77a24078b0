//! How one maker's hardware differs from the next, as a record inside the firmware image.

use crate::Tilt;

/// The matrix's polarity and the sensor's mounting.
///
/// The firmware holds a [record](Self::record) of [`Self::USUAL`]. Overwriting that in the built image
/// changes the settings without a compiler.
///
/// ```
/// use parlor_roly_poly::{Settings, Tilt};
///
/// let mut turned = Settings::USUAL;
/// (turned.swap_axes, turned.reverse_vertical) = (true, true);
/// assert_eq!(Settings::from_record(turned.record()), turned);
/// assert_eq!(turned.tilt(300, 50), Tilt { right: 50, up: -300 });
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Settings {
    /// A dot lights with its row low and its column high, instead of the reverse.
    pub rows_low: bool,
    /// The sensor's Y moves the prey sideways, and its X up and down.
    pub swap_axes: bool,
    /// Left and right change places, after any swap.
    pub reverse_horizontal: bool,
    /// Up and down change places, after any swap.
    pub reverse_vertical: bool,
}

impl Settings {
    /// Rows high, with the sensor's X arrow pointing left and its Y arrow at the player.
    pub const USUAL: Self =
        Self { rows_low: false, swap_axes: false, reverse_horizontal: false, reverse_vertical: false };

    /// A marker that occurs nowhere else in the image, then a byte of flags.
    pub const fn record(self) -> [u8; 6] {
        let flags = self.rows_low as u8
            | (self.swap_axes as u8) << 1
            | (self.reverse_horizontal as u8) << 2
            | (self.reverse_vertical as u8) << 3;
        [b'W', b'I', b'R', b'E', b'=', flags]
    }

    /// The settings that a record holds.
    pub fn from_record([.., flags]: [u8; 6]) -> Self {
        let flag = |bit: u8| flags & (1 << bit) != 0;
        Self { rows_low: flag(0), swap_axes: flag(1), reverse_horizontal: flag(2), reverse_vertical: flag(3) }
    }

    /// The pull on the prey for a reading of the sensor's X and Y.
    pub fn tilt(self, x: i16, y: i16) -> Tilt {
        let (right, up) = if self.swap_axes { (y, x) } else { (x, y) };
        let signed = |value: i16, reverse| if reverse { value.saturating_neg() } else { value };
        Tilt { right: signed(right, self.reverse_horizontal), up: signed(up, self.reverse_vertical) }
    }
}
