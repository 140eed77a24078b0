//! Sleator's letter grid, slanted so that cells which touch are drawn next to each other.

use super::{Diagram, Drawing, Letters, Part};
use crate::{Cell, Color};

impl Diagram<'_> {
    /// The letter grid: column letters, then one numbered line a row, with `-` for an empty cell.
    pub fn grid(&self, letters: Letters) -> Drawing {
        let size = self.board.size();
        let digits = size.rows().to_string().len();
        // Past z a column has two letters, and needs more room.
        let half_step = Cell::new(size.columns() - 1, 0).column_letters().len();
        let x_of =
            |cell: Cell| digits + 1 + half_step * (2 * usize::from(cell.column()) + usize::from(cell.row()));
        let mut drawing = Drawing::default();
        for cell in size.cells() {
            let (x, y) = (x_of(cell), usize::from(cell.row()) + 1);
            if cell.row() == 0 {
                drawing.put(x, 0, &cell.column_letters().to_ascii_uppercase(), Part::Edge(Color::Black));
            }
            if cell.column() == 0 {
                drawing.put(x - digits - 1, y, &format!("{y:digits$}"), Part::Edge(Color::White));
            }
            drawing.put(x, y, &self.inside(cell, letters, "-"), Part::Cell(cell));
        }
        drawing
    }
}
