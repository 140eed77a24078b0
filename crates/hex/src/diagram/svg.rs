//! A diagram for print. Edges and stones differ in lightness as well as in hue, so greyscale loses nothing.

use std::fmt;

use parlor_svg::{self as svg, Element, Point};

use crate::{Cell, Color, Game, Size};

/// From a hexagon's centre to a corner.
const RADIUS: f64 = 20.0;
/// From one centre to the next.
const STEP: f64 = RADIUS * 1.732_050_807_568_877_2;
const EDGE_WIDTH: f64 = 7.0;
const MARGIN: f64 = 54.0;
const CAPTION_HEIGHT: f64 = 20.0;
/// Wide enough for the legend under the smallest board.
const MIN_WIDTH: f64 = 320.0;
/// A generous guess at the width of a caption's characters.
const CHARACTER_WIDTH: f64 = 7.6;

const INK: &str = "#1b1b1b";
const CHAIN: &str = "#e8590c";
/// For Black and for White.
const STONES: [&str; 2] = [INK, "#ffffff"];
const EDGES: [&str; 2] = ["#1d2d50", "#cfe6fb"];

/// A game's position as SVG, which it displays as.
///
/// ```
/// use parlor_hex::{Color, Game, Size, diagram::Svg};
///
/// let game = Game::new(Size::STANDARD, Color::Black);
/// let svg = Svg::new(&game).caption("Ann & Bob").to_string();
/// assert!(svg.contains(">Ann &amp; Bob<"));
/// ```
#[derive(Clone, Debug)]
pub struct Svg<'a> {
    game: &'a Game,
    first_number: Option<usize>,
    captions: Vec<String>,
}

/// The centre of a cell, or of a place beside the board.
fn place(column: f64, row: f64) -> Point {
    ((column + row / 2.0) * STEP, row * 1.5 * RADIUS)
}

fn center(cell: Cell) -> Point {
    place(cell.column().into(), cell.row().into())
}

/// A hexagon's corner, counted clockwise from the top.
fn corner(cell: Cell, index: u8) -> Point {
    let ((x, y), angle) = (center(cell), (f64::from(index) * 60.0).to_radians());
    (x + RADIUS * angle.sin(), y - RADIUS * angle.cos())
}

/// Breaks a caption between words, or inside one that is longer than a line.
fn wrapped(caption: &str, width: usize) -> Vec<String> {
    let mut lines: Vec<Vec<char>> = Vec::new();
    for word in caption.split_whitespace() {
        for piece in word.chars().collect::<Vec<_>>().chunks(width) {
            match lines.last_mut() {
                Some(line) if line.len() + piece.len() < width => line.extend([' '].iter().chain(piece)),
                _ => lines.push(piece.to_vec()),
            }
        }
    }
    lines.into_iter().map(String::from_iter).collect()
}

/// The four edges as lines along the outer walls. Two that meet at an obtuse corner share a wall.
fn edges(size: Size) -> [(Color, Vec<Point>); 4] {
    let (right, bottom) = (size.columns() - 1, size.rows() - 1);
    let halfway = |cell, index| {
        let (a, b) = (corner(cell, index), corner(cell, index + 1));
        (a.0.midpoint(b.0), a.1.midpoint(b.1))
    };
    let (top_right, bottom_left) = (halfway(Cell::new(right, 0), 0), halfway(Cell::new(0, bottom), 3));
    let along = |cells: &mut dyn Iterator<Item = Cell>, corners: [u8; 2], end: Point| {
        cells.flat_map(|cell| corners.map(|index| corner(cell, index))).chain([end]).collect()
    };
    [
        (Color::White, along(&mut (0..=bottom).map(|row| Cell::new(0, row)), [5, 4], bottom_left)),
        (Color::White, along(&mut (0..=bottom).rev().map(|row| Cell::new(right, row)), [2, 1], top_right)),
        (Color::Black, along(&mut (0..=right).map(|column| Cell::new(column, 0)), [5, 0], top_right)),
        (
            Color::Black,
            along(&mut (0..=right).rev().map(|column| Cell::new(column, bottom)), [2, 3], bottom_left),
        ),
    ]
}

impl<'a> Svg<'a> {
    /// The current position, with coordinates, the last move and any winning chain.
    pub fn new(game: &'a Game) -> Self {
        Self { game, first_number: None, captions: Vec::new() }
    }

    /// Numbers the stones by their moves, the game's first move being `first`.
    #[must_use]
    pub fn number_moves(mut self, first: usize) -> Self {
        self.first_number = Some(first);
        self
    }

    /// Adds a paragraph under the board.
    #[must_use]
    pub fn caption(mut self, text: &str) -> Self {
        self.captions.push(text.to_owned());
        self
    }

    fn board(&self) -> Element {
        let size = self.game.board().size();
        // The cells, drawn next, cover the inner half of these lines.
        let mut walls = svg::group().with("stroke-linejoin", "round");
        for (color, points) in edges(size) {
            for (paint, width) in [(INK, 2.0 * EDGE_WIDTH + 2.0), (EDGES[color as usize], 2.0 * EDGE_WIDTH)] {
                walls.push(svg::polyline(points.iter().copied(), paint).with("stroke-width", width));
            }
        }
        let hexagons = size.cells().map(|cell| svg::polygon((0..6).map(|index| corner(cell, index))));
        let cells = svg::group().with("fill", "#f1dfb4").with("stroke", "#6b5b3a").children(hexagons);
        let mut board = svg::group().children([walls, cells]);
        for column in 0..size.columns() {
            let letters = Cell::new(column, 0).column_letters();
            // Straight along the slant, a letter would stand nearer to the next column than to its own.
            for (shift, row) in [(0.3, -1.25), (-0.3, f64::from(size.rows()) + 0.25)] {
                board.push(label(place(f64::from(column) + shift, row), &letters));
            }
        }
        for row in 0..size.rows() {
            for column in [-1.12, f64::from(size.columns()) + 0.12] {
                board.push(label(place(column, row.into()), &(row + 1).to_string()));
            }
        }
        board
    }

    fn stones(&self) -> Vec<Element> {
        let (board, mut shapes) = (self.game.board(), Vec::new());
        let chain = board.winning_chain();
        if !chain.is_empty() {
            // A band under the stones rings each of them and hides no number.
            let band = svg::polyline(chain.iter().chain(chain.last()).map(|&cell| center(cell)), CHAIN);
            let band = band.with("class", "chain").with("stroke-width", 33);
            shapes.push(band.with("stroke-linecap", "round").with("stroke-linejoin", "round"));
        }
        for color in Color::BOTH {
            let side = svg::group().with("class", color).with("fill", STONES[color as usize]);
            let stones = board.stones(color).map(|cell| svg::circle(center(cell), 13.0));
            shapes.push(side.with("stroke", INK).with("stroke-width", 1.2).children(stones));
        }
        let contrast = |cell| STONES[usize::from(board.get(cell) == Some(Color::Black))];
        if let Some(first) = self.first_number {
            for (number, cell) in self.game.numbered_stones() {
                let number = (first + number - 1).to_string();
                let size = [13.0, 13.0, 11.0].get(number.len() - 1).map_or(9.0, |&size| size);
                shapes.push(svg::text(center(cell), size, "middle", contrast(cell), &number));
            }
        } else if let Some(cell) = self.game.last_stone() {
            shapes.push(svg::centered_rect(center(cell), (7.0, 7.0)).with("fill", contrast(cell)));
        }
        shapes
    }
}

fn label(point: Point, words: &str) -> Element {
    svg::text(point, 13.0, "middle", INK, words)
}

impl fmt::Display for Svg<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let size = self.game.board().size();
        let (right, bottom) = center(Cell::new(size.columns() - 1, size.rows() - 1));
        let width = (right + 2.0 * MARGIN).max(MIN_WIDTH).ceil();
        let line_width = (width / CHARACTER_WIDTH) as usize;
        let lines: Vec<_> = self.captions.iter().flat_map(|caption| wrapped(caption, line_width)).collect();
        let board_height = bottom + 2.0 * MARGIN;
        let height = board_height + CAPTION_HEIGHT * lines.len() as f64 + 8.0;
        let shift = format!("translate({:.1},{MARGIN})", (width - right) / 2.0);
        let captions = lines.iter().enumerate().map(|(index, line)| {
            label((width / 2.0, board_height + CAPTION_HEIGHT * (index as f64 + 0.5)), line)
        });
        svg::document((width, height), &format!("Hex, {size}"))
            .child(self.board().with("transform", shift).children(self.stones()))
            .children(captions)
            .fmt(f)
    }
}
