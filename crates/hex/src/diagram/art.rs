//! The board as hexagons. Each column stands three characters right of the last, and one line lower:
//!
//! ```text
//!  __
//! /  \__
//! \__/  \
//!    \__/
//! ```

use super::{Diagram, Drawing, Letters, Part};
use crate::{Cell, Color};

/// Where the top left corner of a hexagon's box is, relative to a1's.
fn corner(column: usize, row: usize) -> (usize, usize) {
    (3 * column, 2 * row + column)
}

fn outline(columns: usize, rows: usize, left: usize, top: usize) -> Drawing {
    let mut drawing = Drawing::default();
    for (column, row) in (0..columns).flat_map(|column| (0..rows).map(move |row| (column, row))) {
        let (x, y) = corner(column, row);
        let edge = |color, applies: bool| applies.then_some(Part::Edge(color));
        let (above, below) = (edge(Color::Black, row == 0), edge(Color::Black, row == rows - 1));
        let (before, after) = (edge(Color::White, column == 0), edge(Color::White, column == columns - 1));
        for (right, down, wall, edge) in [
            (1, 0, "__", above),
            (0, 1, "/", before),
            (3, 1, "\\", after.or(above)),
            (0, 2, "\\", before.or(below)),
            (1, 2, "__", below),
            (3, 2, "/", after),
        ] {
            drawing.put(left + x + right, top + y + down, wall, edge.unwrap_or(Part::Wall));
        }
    }
    drawing
}

/// An empty square board without coordinates, `indent` spaces from the margin.
///
/// Unlike a [`Board`](crate::Board), it may have any size.
///
/// ```
/// assert_eq!(parlor_hex::diagram::empty_art(1, 2), "   __\n  /  \\\n  \\__/\n");
/// ```
pub fn empty_art(side: usize, indent: usize) -> String {
    outline(side, side, indent, 0).to_string()
}

impl Diagram<'_> {
    /// The ASCII art, with `O` for Black, `X` for White, and coordinates on all four sides.
    pub fn art(&self) -> Drawing {
        let size = self.board.size();
        let (columns, rows) = (usize::from(size.columns()), usize::from(size.rows()));
        let digits = rows.to_string().len();
        let (left, top) = (digits + 1, 1);
        let mut drawing = outline(columns, rows, left, top);
        let inside = |column, row| {
            let (x, y) = corner(column, row);
            (left + x + 1, top + y + 1)
        };
        for cell in size.cells() {
            let (x, y) = inside(cell.column().into(), cell.row().into());
            drawing.put(x, y, &self.inside(cell, Letters::NoughtsAndCrosses, ""), Part::Cell(cell));
        }
        for column in 0..size.columns() {
            let letters = Cell::new(column, 0).column_letters();
            let (x, y) = inside(column.into(), 0);
            // The letters stand where the stones of one more row at each end would.
            for y in [y - 2, y + 2 * rows] {
                drawing.put(x, y, &letters, Part::Edge(Color::Black));
            }
        }
        for row in 0..rows {
            let (number, part) = (row + 1, Part::Edge(Color::White));
            drawing.put(0, inside(0, row).1, &format!("{number:digits$}"), part);
            let (x, y) = inside(columns - 1, row);
            drawing.put(x + 4, y, &number.to_string(), part);
        }
        drawing
    }
}
