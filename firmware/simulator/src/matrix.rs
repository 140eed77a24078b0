//! The LED matrix: a record of every pulse of light, however short.

use crate::{Dot, Picture, chip::Pins};

const TOP_ROW_PIN: u8 = 2;
const LEFT_COLUMN_PIN: u8 = 9;
/// A dot that is dark for longer than this is seen to go out.
const PERSISTENCE_MS: f64 = 10.0;

/// A stretch of time, in milliseconds since power-on.
pub type Span = std::ops::Range<f64>;

/// A 5x7 matrix with its rows on D2 to D8 and its columns on D9 to D13.
pub struct Matrix {
    rows_low: bool,
    /// By row and column. A pulse that is still going on ends at infinity.
    pulses: [[Vec<Span>; 5]; 7],
    /// The most columns that were ever outputs at once.
    pub most_columns_driven: u32,
    /// The most dots that were ever lit at once, which sets the current through a column's pin.
    pub most_dots_lit: usize,
}

impl Matrix {
    pub(crate) fn new(rows_low: bool) -> Self {
        Self { rows_low, pulses: Default::default(), most_columns_driven: 0, most_dots_lit: 0 }
    }

    pub(crate) fn connect(&mut self, pins: Pins, now_ms: f64) {
        let (high, low) = (pins.output & pins.high, pins.output & !pins.high);
        let (rows, columns) = if self.rows_low { (low, high) } else { (high, low) };
        let mut lit = 0;
        for (row, dots) in (TOP_ROW_PIN..).zip(&mut self.pulses) {
            for (column, pulses) in (LEFT_COLUMN_PIN..).zip(dots) {
                let is_lit = rows >> row & columns >> column & 1 == 1;
                lit += usize::from(is_lit);
                match pulses.last_mut().filter(|pulse| pulse.end.is_infinite()) {
                    Some(pulse) if !is_lit => pulse.end = now_ms,
                    None if is_lit => pulses.push(now_ms..f64::INFINITY),
                    _ => {}
                }
            }
        }
        let driven = (pins.output >> LEFT_COLUMN_PIN & 0x1f).count_ones();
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
