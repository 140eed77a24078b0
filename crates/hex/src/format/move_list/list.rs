//! Tokens into the moves of one game.

use super::token::{Token, tokens};
use crate::{
    Color, Move, Size,
    format::{
        Problem,
        text::{excerpt, skip_space},
    },
};

/// The moves of one game as they are read.
#[derive(Default)]
pub(in crate::format) struct List {
    pub moves: Vec<(Option<Color>, Move)>,
    label: Option<Color>,
    pub size: Option<Size>,
    /// The side of the smallest square board that holds the moves.
    pub reach: usize,
    /// The brackets that are open.
    depth: usize,
    /// How many are open around each cell. One that has more or fewer belongs to a variation.
    depth_of_cells: Option<usize>,
}

impl List {
    pub fn add_line(&mut self, line: &str) -> Result<(), Problem> {
        let mut tokens = tokens(line);
        tokens.depth = self.depth;
        // The bracket of `B[c3]` is the move's own.
        let mut own_brackets = 0;
        while let Some(token) = tokens.next() {
            if let Token::Move(Move::Place(cell)) = token {
                let depth = tokens.depth.saturating_sub(own_brackets);
                if *self.depth_of_cells.get_or_insert(depth) != depth {
                    return Err(Problem::Variation(cell.to_string()));
                }
            }
            let is_label = matches!(token, Token::Label(_));
            own_brackets = usize::from(is_label && skip_space(tokens.rest).starts_with(['[', '(']));
            self.add(token)?;
        }
        self.depth = tokens.depth;
        Ok(())
    }

    fn add(&mut self, token: Token<'_>) -> Result<(), Problem> {
        let played = self.moves.len();
        match token {
            Token::Move(action) => self.play(action),
            Token::Label(color) => self.label = Some(color),
            Token::Size(size) if played == 0 => self.size = Some(size.parse()?),
            // Numbers count moves, or pairs of them.
            Token::Number { value, .. } if value == played + 1 || value == played / 2 + 1 => {}
            Token::Number { value, bare: true } if played == 0 => self.size = Some(Size::square(value)?),
            Token::Number { value, .. } => {
                return Err(Problem::Misnumbered { written: value, actual: played + 1 });
            }
            Token::Size(word) | Token::Other(word) => return Err(Problem::NotAMove(excerpt(word))),
        }
        Ok(())
    }

    fn play(&mut self, action: Move) {
        let color = self.label.take();
        // As in SGF, a swapper who moves again has traded sides.
        if let Some((swapper @ Some(_), swap @ Move::SwapPieces)) = self.moves.last_mut()
            && *swapper == color
            && !action.concedes()
        {
            *swap = Move::SwapSides;
        }
        if let Some(cell) = action.cell() {
            self.reach = self.reach.max(usize::from(cell.column().max(cell.row())) + 1);
        }
        self.moves.push((color, action));
    }
}
