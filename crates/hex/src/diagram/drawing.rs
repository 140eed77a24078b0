use std::fmt::{self, Write};

use crate::{Cell, Color};

/// Lines of characters that each know what they depict, so that a screen can colour them and find
/// the cell under the mouse. It displays as plain text.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Drawing {
    lines: Vec<Vec<Glyph>>,
}

/// One character of a [`Drawing`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Glyph {
    /// The character, which is ASCII.
    pub symbol: char,
    /// What it depicts.
    pub part: Part,
}

/// What a character depicts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Part {
    /// Nothing.
    Margin,
    /// A line between two cells.
    Wall,
    /// One of the edges that this side joins, or a coordinate along it.
    Edge(Color),
    /// The inside of a cell.
    Cell(Cell),
}

impl Drawing {
    /// The lines from the top. Each ends with its last glyph that depicts something.
    pub fn lines(&self) -> impl Iterator<Item = &[Glyph]> {
        self.lines.iter().map(Vec::as_slice)
    }

    /// The length of the longest line.
    pub fn width(&self) -> usize {
        self.lines.iter().map(Vec::len).max().unwrap_or(0)
    }

    /// The number of lines.
    pub fn height(&self) -> usize {
        self.lines.len()
    }

    /// The cell at `x` characters from the left of line `y`, both counted from 0.
    pub fn cell_at(&self, x: usize, y: usize) -> Option<Cell> {
        let glyph = |x: usize, y: usize| self.lines.get(y)?.get(x).copied();
        let inside = |x: Option<usize>, y: Option<usize>| match glyph(x?, y?)?.part {
            Part::Cell(cell) => Some(cell),
            _ => None,
        };
        // A hexagon's floor is its lower half, and a slanting wall counts for the cell beside it.
        match glyph(x, y)?.symbol {
            '_' => inside(Some(x), y.checked_sub(1)),
            '/' => inside(Some(x + 1), Some(y)),
            '\\' => inside(x.checked_sub(1), Some(y)),
            _ => inside(Some(x), Some(y)),
        }
    }

    /// Where a cell's first character is, as `(x, y)`.
    pub fn locate(&self, cell: Cell) -> Option<(usize, usize)> {
        let find = |line: &[Glyph]| line.iter().position(|glyph| glyph.part == Part::Cell(cell));
        self.lines().enumerate().find_map(|(y, line)| Some((find(line)?, y)))
    }

    pub(super) fn put(&mut self, x: usize, y: usize, text: &str, part: Part) {
        if self.lines.len() <= y {
            self.lines.resize(y + 1, Vec::new());
        }
        let line = &mut self.lines[y];
        line.resize(line.len().max(x + text.len()), Glyph { symbol: ' ', part: Part::Margin });
        for (glyph, symbol) in line[x..].iter_mut().zip(text.chars()) {
            *glyph = Glyph { symbol, part };
        }
    }
}

impl fmt::Display for Drawing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for line in &self.lines {
            let end = line.iter().rposition(|glyph| glyph.symbol != ' ').map_or(0, |last| last + 1);
            line[..end].iter().try_for_each(|glyph| f.write_char(glyph.symbol))?;
            f.write_char('\n')?;
        }
        Ok(())
    }
}
