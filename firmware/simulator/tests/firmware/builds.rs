//! The boards that the game's rules are checked on: both sensors, both displays, and shuffled pins.

use std::sync::OnceLock;

use roly_poly_simulator::{Display, Layout, MatrixPins, Max7219, Parts, Sensor};

use crate::roly_poly;

/// Makes a test for each [`Build`] from a function that takes one.
macro_rules! on_every_build {
    ($check:ident) => {
        mod $check {
            use crate::builds::Build;

            #[test]
            fn default() {
                super::$check(Build::Default);
            }

            #[test]
            fn flashed_starter_kit() {
                super::$check(Build::StarterKit);
            }

            #[test]
            fn flashed_shuffled_matrix() {
                super::$check(Build::ShuffledMatrix);
            }

            #[test]
            fn flashed_shuffled_module() {
                super::$check(Build::ShuffledModule);
            }
        }
    };
}

/// All but the first get their image from `parlor roly-poly flash`.
#[derive(Clone, Copy)]
pub enum Build {
    /// An MMA8452Q and a bare matrix.
    Default,
    /// An MPU-6050 and a MAX7219.
    StarterKit,
    /// An MPU-6500 at the second address, and a bare matrix of the other polarity across all three ports.
    ShuffledMatrix,
    /// An MMA8452Q at the second address, and a mirrored, turned MAX7219 across all three ports.
    ShuffledModule,
}

impl Build {
    pub fn parts(self, seed: u64) -> Parts {
        let (options, display, sensor) = match self {
            Self::Default => return Parts::new(seed),
            Self::StarterKit => (
                "--display max7219",
                Display::Max7219(Max7219::new([11, 10, 13], Layout::FC16)),
                Sensor::mpu6050(0x68, 0x68, seed),
            ),
            Self::ShuffledMatrix => (
                "--rows low --row-pins A1,13,4,A0,9,2,7 --column-pins 5,A3,12,3,8",
                Display::Matrix(MatrixPins {
                    rows: [15, 13, 4, 14, 9, 2, 7],
                    columns: [5, 17, 12, 3, 8],
                    rows_low: true,
                }),
                Sensor::mpu6050(0x69, 0x70, seed),
            ),
            Self::ShuffledModule => (
                "--display max7219 --din-pin A0 --cs-pin 3 --clk-pin 8 --mirror --rotate 90",
                Display::Max7219(Max7219::new([14, 3, 8], Layout { corner: (7, 7), along: (0, -1) })),
                Sensor::mma8452(0x1c, 0x2a, seed),
            ),
        };
        static IMAGES: [OnceLock<String>; 4] = [const { OnceLock::new() }; 4];
        let image = IMAGES[self as usize].get_or_init(|| image(&Vec::from_iter(options.split(' ')))).clone();
        Parts { image, display, sensor, clock: None, floating_pin: None }
    }
}

/// What `flash` writes with these options.
pub fn image(options: &[&str]) -> String {
    let output = roly_poly().args(["flash", "--write-hex", "-"]).args(options).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}
