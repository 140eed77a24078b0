//! The chip with its parts wired up.

use std::{
    cell::{RefCell, RefMut},
    collections::VecDeque,
    env, fs,
    rc::Rc,
};

use crate::{
    Condition, Figures, Matrix, Picture, Sensor, Span,
    chip::{Chip, Pins},
};

const SDA: u32 = 1 << 18;
const SCL: u32 = 1 << 19;
/// A display that refreshes at 200 Hz shows every dot within this.
const GLANCE_MS: f64 = 5.0;

/// The Intel HEX file named by `FIRMWARE`, or else the one that `parlor` carries.
pub fn image_under_test() -> String {
    let shipped = concat!(env!("CARGO_MANIFEST_DIR"), "/../../crates/parlor/src/roly_poly/uno.hex");
    let path = env::var("FIRMWARE").unwrap_or(shipped.into());
    fs::read_to_string(&path).unwrap_or_else(|error| panic!("cannot read {path}: {error}"))
}

/// What a board is built from.
pub struct Parts {
    /// The flash memory, as Intel HEX.
    pub image: String,
    /// Whether a dot lights with its row low and its column high.
    pub rows_low: bool,
    /// The accelerometer.
    pub sensor: Sensor,
    /// The seed of the noise on A0. Without one the pin is steady.
    pub floating_pin: Option<u64>,
}

impl Parts {
    /// The usual parts, with the sensor's noise following from `seed`.
    pub fn new(seed: u64) -> Self {
        Self { image: image_under_test(), rows_low: false, sensor: Sensor::new(seed), floating_pin: None }
    }
}

/// A line of text from the board.
#[derive(Clone, Debug)]
pub struct Line {
    /// When its first byte left.
    pub at_ms: f64,
    /// Without its CR LF.
    pub text: String,
}

/// A simulated board. Its time passes only in the methods that say so.
pub struct Board {
    /// What the matrix has shown.
    pub matrix: Matrix,
    /// Whether SDA or SCL was ever driven or pulled to 5 V, which the sensor does not tolerate.
    pub has_overdriven_sensor: bool,
    chip: Chip,
    pins: Pins,
    sensor: Rc<RefCell<Sensor>>,
    floating_pin: Option<fastrand::Rng>,
    to_send: VecDeque<u8>,
    line_free_ms: f64,
    received: Vec<(f64, u8)>,
}

impl Board {
    /// A board at the instant of power-on.
    pub fn new(parts: Parts) -> Self {
        let sensor = Rc::new(RefCell::new(parts.sensor));
        Self {
            matrix: Matrix::new(parts.rows_low),
            has_overdriven_sensor: false,
            chip: Chip::new(&parts.image, sensor.clone()),
            pins: Pins::default(),
            sensor,
            floating_pin: parts.floating_pin.map(fastrand::Rng::with_seed),
            to_send: VecDeque::new(),
            line_free_ms: 0.0,
            received: Vec::new(),
        }
    }

    /// Milliseconds since power-on.
    pub fn now_ms(&self) -> f64 {
        self.chip.now_ms()
    }

    /// Lets time pass, and returns the time that did.
    pub fn run(&mut self, milliseconds: f64) -> Span {
        let start = self.now_ms();
        let mut next_noise_ms = start;
        while self.now_ms() < start + milliseconds {
            self.chip.step();
            let now = self.now_ms();
            self.follow_pins(now);
            self.follow_sensor(now);
            self.follow_serial(now);
            if let Some(noise) = self.floating_pin.as_mut().filter(|_| now >= next_noise_ms) {
                self.chip.set_a0(noise.u32(1500..1520));
                next_noise_ms = now + 1.0;
            }
        }
        start..self.now_ms()
    }

    fn follow_pins(&mut self, now: f64) {
        let pins = self.chip.pins();
        if pins != self.pins {
            self.matrix.connect(pins, now);
            self.has_overdriven_sensor |= pins.high & (SDA | SCL) != 0;
            if pins.output & !self.pins.output & SCL != 0 {
                self.sensor().pulse_clock();
            }
            self.pins = pins;
        }
    }

    fn follow_sensor(&mut self, now: f64) {
        let mut sensor = self.sensor.borrow_mut();
        sensor.run_until(now);
        let is_data_stuck = matches!(sensor.condition, Condition::DataStuck(_));
        self.chip.set_i2c_lines(!is_data_stuck, sensor.condition != Condition::ClockStuck);
    }

    fn follow_serial(&mut self, now: f64) {
        if let Some(byte) = self.chip.take_sent() {
            self.received.push((now, byte));
        }
        if now >= self.line_free_ms
            && let Some(byte) = self.to_send.pop_front()
        {
            self.line_free_ms += self.chip.receive(byte);
        }
    }

    /// Runs until the display holds still for an instant, and returns what it shows.
    pub fn look(&mut self) -> Picture {
        let mut glance = || {
            let span = self.run(GLANCE_MS);
            self.matrix.picture(&span)
        };
        (0..20).find_map(|_| Some(glance()).filter(|first| *first == glance())).expect("a steady picture")
    }

    /// Runs until both figures are lit, and returns their places.
    pub fn figures(&mut self) -> Figures {
        (0..50).find_map(|_| self.look().figures()).expect("both figures show within half a second")
    }

    /// The accelerometer, to tilt or to break.
    pub fn sensor(&self) -> RefMut<'_, Sensor> {
        self.sensor.borrow_mut()
    }

    /// Queues bytes, which go to the board back to back as time passes.
    pub fn send(&mut self, bytes: impl AsRef<[u8]>) {
        if self.to_send.is_empty() {
            self.line_free_ms = self.line_free_ms.max(self.now_ms());
        }
        self.to_send.extend(bytes.as_ref());
    }

    /// Every byte that the board has sent, with its time.
    pub fn received(&self) -> &[(f64, u8)] {
        &self.received
    }

    /// The whole lines that the board began within `span`.
    pub fn lines(&self, span: &Span) -> Vec<Line> {
        let lines = self.received.split_inclusive(|&(_, byte)| byte == b'\n');
        let read = |bytes: &[(f64, u8)]| {
            let text: String = bytes.iter().map(|&(_, byte)| char::from(byte)).collect();
            Some(Line { at_ms: bytes[0].0, text: text.strip_suffix("\r\n")?.into() })
        };
        lines.filter(|bytes| span.contains(&bytes[0].0)).filter_map(read).collect()
    }

    /// The serial line's speed, if it is set to 8N1.
    pub fn baud_8n1(&self) -> Option<f64> {
        self.chip.baud_8n1()
    }

    /// Bytes of flash, and bytes of RAM so far with the stack at its deepest.
    pub fn memory_used(&self) -> (usize, usize) {
        (self.chip.flash_used(), self.chip.ram_used())
    }
}
