//! How tasks and findings spell cells and positions for serde.

/// A list of cells, or an optional one, as `"c3 d2"`.
pub mod cells {
    use parlor_hex::Cell;
    use serde::{Deserialize, Deserializer, Serializer, de::Error};

    pub trait Cells {
        fn as_slice(&self) -> &[Cell];
        fn from_vec(cells: Vec<Cell>) -> Self;
    }

    impl Cells for Vec<Cell> {
        fn as_slice(&self) -> &[Cell] {
            self
        }

        fn from_vec(cells: Vec<Cell>) -> Self {
            cells
        }
    }

    impl Cells for Option<Cell> {
        fn as_slice(&self) -> &[Cell] {
            self.as_slice()
        }

        fn from_vec(cells: Vec<Cell>) -> Self {
            cells.first().copied()
        }
    }

    pub fn serialize<S: Serializer>(cells: &impl Cells, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&cells.as_slice().iter().map(Cell::to_string).collect::<Vec<_>>().join(" "))
    }

    pub fn deserialize<'de, D: Deserializer<'de>, T: Cells>(deserializer: D) -> Result<T, D::Error> {
        let text = String::deserialize(deserializer)?;
        let cells = text.split_whitespace().map(str::parse).collect::<Result<_, _>>();
        cells.map(T::from_vec).map_err(D::Error::custom)
    }
}

/// The size, the side to move and the cells row by row, as `"3x2 black .B..W."`.
pub mod position {
    use parlor_hex::{Color, Position, Size};
    use serde::{Deserialize, Deserializer, Serializer, de::Error};

    use crate::check_size;

    fn letter(stone: Option<Color>) -> char {
        match stone {
            Some(Color::Black) => 'B',
            Some(Color::White) => 'W',
            None => '.',
        }
    }

    pub fn serialize<S: Serializer>(position: &Position, serializer: S) -> Result<S::Ok, S::Error> {
        let Position { board, to_move } = position;
        let stones: String = board.size().cells().map(|cell| letter(board.get(cell))).collect();
        serializer.collect_str(&format_args!("{} {to_move} {stones}", board.size()))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Position, D::Error> {
        parse(&String::deserialize(deserializer)?).ok_or_else(|| {
            D::Error::custom(
                "a position is a size, a colour and a letter for each cell, like `2x2 white .B..`",
            )
        })
    }

    fn parse(text: &str) -> Option<Position> {
        let [size, to_move, stones] = text.split(' ').collect::<Vec<_>>().try_into().ok()?;
        let size = size.parse().ok().filter(|&size: &Size| check_size(size).is_ok())?;
        let mut position = Position::new(size, to_move.parse().ok()?);
        for (cell, given) in size.cells().zip(stones.chars()) {
            let stones = [None, Some(Color::Black), Some(Color::White)];
            position.board.set(cell, stones.into_iter().find(|&stone| letter(stone) == given)?);
        }
        (stones.len() == size.area()).then_some(position)
    }
}
