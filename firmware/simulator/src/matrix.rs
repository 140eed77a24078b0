//! The game's 5x7 LEDs: a record of every pulse of light, however short.

use crate::{Dot, Picture, chip::Pins};

/// A dot that is dark for longer than this is seen to go out.
const PERSISTENCE_MS: f64 = 10.0;

/// A stretch of time, in milliseconds since power-on.
pub type Span = std::ops::Range<f64>;

/// How a bare matrix is wired, by the Arduino's numbers for the pins: A0 is 14.
#[derive(Clone, Copy)]
pub struct MatrixPins {
    /// From the top.
    pub rows: [u8; 7],
    /// From the left.
    pub columns: [u8; 5],
    /// Whether a dot lights with its row low and its column high.
    pub rows_low: bool,
}

impl MatrixPins {
    /// The wiring that needs no options.
    pub const DEFAULT: Self =
        Self { rows: [2, 3, 4, 5, 6, 7, 8], columns: [9, 10, 11, 12, 13], rows_low: false };
}

/// What the LEDs have shown.
#[derive(Default)]
pub struct Matrix {
    /// By row and column. A pulse that is still going on ends at infinity.
    pulses: [[Vec<Span>; 5]; 7],
    /// The most columns of a bare matrix that were ever outputs at once.
    pub most_columns_driven: u32,
    /// The most dots of a bare matrix that were ever lit at once, which sets the current through a pin.
    pub most_dots_lit: usize,
    /// When an LED of a module last lit outside the game's field.
    pub last_stray_ms: Option<f64>,
}

impl Matrix {
    pub(crate) fn pulse(&mut self, (column, row): (i8, i8), pulse: Span) {
        match (column, row) {
            (0..5, 0..7) => self.pulses[row as usize][column as usize].push(pulse),
            _ => self.last_stray_ms = Some(pulse.start),
        }
    }

    pub(crate) fn connect(&mut self, wiring: &MatrixPins, pins: Pins, now_ms: f64) {
        let (high, low) = (pins.output & pins.high, pins.output & !pins.high);
        let (rows, columns) = if wiring.rows_low { (low, high) } else { (high, low) };
        let mut lit = 0;
        for (row, dots) in wiring.rows.iter().zip(&mut self.pulses) {
            for (column, pulses) in wiring.columns.iter().zip(dots) {
                let is_lit = rows >> row & columns >> column & 1 == 1;
                lit += usize::from(is_lit);
                match pulses.last_mut().filter(|pulse| pulse.end.is_infinite()) {
                    Some(pulse) if !is_lit => pulse.end = now_ms,
                    None if is_lit => pulses.push(now_ms..f64::INFINITY),
                    _ => {}
                }
            }
        }
        let driven = wiring.columns.iter().map(|column| pins.output >> column & 1).sum();
        self.most_columns_driven = self.most_columns_driven.max(driven);
        self.most_dots_lit = self.most_dots_lit.max(lit);
    }

    /// A dot's pulses that begin within `span`.
    pub fn pulses(&self, (column, row): Dot, span: &Span) -> &[Span] {
        let pulses = &self.pulses[usize::from(row)][usize::from(column)];
        let first_from = |time: f64| pulses.partition_point(|pulse| pulse.start < time);
        &pulses[first_from(span.start)..first_from(span.end)]
    }

    /// The stretches within `span` in which a dot is seen to be on.
    pub fn glows(&self, dot: Dot, span: &Span) -> Vec<Span> {
        let runs = self.pulses(dot, span).chunk_by(|one, next| next.start - one.end <= PERSISTENCE_MS);
        runs.map(|run| run[0].start..run[run.len() - 1].end.min(span.end)).collect()
    }

    /// A photograph with the shutter open for `span`.
    pub fn picture(&self, span: &Span) -> Picture {
        Picture(Picture::all_dots().filter(|&dot| !self.pulses(dot, span).is_empty()).collect())
    }
}
