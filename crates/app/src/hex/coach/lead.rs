//! An attempt where no proof is in reach. The engine's opinion judges each move, and the player keeps the lead for a few.

use anyhow::Result;
use parlor_hex::{Cell, Move};
use parlor_hex_engine::{Engine, Prospect};

use super::{Attempt, Feedback, attempt::after};
use crate::hex::{
    Palette,
    puzzle::{
        LEAD_MOVES,
        weighing::{DEEP_VISITS, TOLERANCE, Weighed, Weighing, search},
    },
};

/// After the first move, any that leaves this chance keeps the lead.
const SAFE_LEAD: f32 = 0.65;
/// Further on, an unproved refutation is a guess.
const LONGEST_REFUTATION: usize = 5;
/// The search for a reply that the weighing has not found already.
const REPLY_VISITS: u64 = 64;

impl Attempt {
    /// One step of judging a move. The last gives the feedback.
    pub(super) fn weigh(&mut self, cell: Cell, engine: &mut Engine) -> Result<Option<Feedback>> {
        let (action, position) = (Move::Place(cell), self.position().clone());
        let next = after(&position, [action])?;
        let kept = self.weighing.take().filter(|weighing| weighing.cell == cell);
        let weighing = self.weighing.insert(kept.unwrap_or_else(|| Weighing::new(cell, DEEP_VISITS)));
        let Some(weighed) = weighing.step(engine, &position)? else { return Ok(None) };
        let Weighed { best, own, ref own_line, .. } = weighed;
        (self.weighing, self.prospects) = (None, Some([best, own]));

        let is_good = weighed.loss() < TOLERANCE
            || (self.answers().contains(&action) && own != Prospect::Lost)
            || (!self.moves().is_empty() && own.chance() >= SAFE_LEAD);
        // A move that is proved to lose is never right while another may win.
        let is_good = is_good && (own != Prospect::Lost || best == Prospect::Lost);
        if is_good && (own.is_proved() || self.moves().len() / 2 + 1 >= LEAD_MOVES) {
            self.advance(&[action])?;
            return Ok(Some(Feedback::Done));
        }
        let mut line = own_line[1..].to_vec();
        while line.is_empty() {
            line.extend(
                search(engine, &next, REPLY_VISITS)?.iter().flat_map(|analysis| &analysis.best().line),
            );
        }
        if is_good {
            self.advance(&[action, Move::Place(line[0])])?;
            return Ok(Some(Feedback::Reply(line[0])));
        }
        // It ends with a move of the opponent's.
        line.truncate((line.len().min(LONGEST_REFUTATION) - 1) / 2 * 2 + 1);
        self.is_missed = true;
        Ok(Some(Feedback::Refuted(action, line)))
    }

    /// One step of finding a hint: a patch of the board that holds the engine's move, and when asked again that move.
    pub(super) fn suggest(&mut self, engine: &mut Engine) -> Result<Option<Feedback>> {
        let best = match self.hinted.or(self.answers().first().and_then(|action| action.cell())) {
            Some(known) => known,
            None => match search(engine, self.position(), DEEP_VISITS)? {
                Some(analysis) => analysis.best().cell,
                None => return Ok(None),
            },
        };
        (self.is_missed, self.is_helped, self.hinted) = (true, true, Some(best));
        if std::mem::replace(&mut self.has_region, true) {
            return Ok(Some(Feedback::Answer(Move::Place(best))));
        }
        // The patch lies around a neighbour of the move, so that its middle does not give the move away.
        let board = &self.position().board;
        let patch = |middle| {
            let cells = board.size().neighbors(middle).chain([middle]);
            Vec::from_iter(cells.filter(|&cell| board.get(cell).is_none()))
        };
        let mut middles = Vec::from_iter(board.size().neighbors(best));
        let turn = board.empty_cells().count() % middles.len().max(1);
        middles.rotate_left(turn);
        Ok(Some(Feedback::Region(middles.into_iter().map(patch).max_by_key(Vec::len).unwrap_or(vec![best]))))
    }

    /// The words for feedback that rests on the engine's opinion, where they differ from those for a proof.
    pub(super) fn opinion(&self, feedback: &Feedback, palette: Palette) -> Option<String> {
        let opponent = palette.title(self.side().opponent());
        if let Feedback::Region(_) = feedback {
            return Some("The engine's move is among the marked cells.".into());
        }
        let [best, own] = self.prospects?;
        Some(match (feedback, own) {
            (Feedback::Reply(cell), _) => format!("Good: about {own}. {opponent} answers {cell}."),
            (Feedback::Done, Prospect::Won) => "Right. From here your win is proved.".into(),
            (Feedback::Done, Prospect::Lost) => {
                "A deeper search proves that no move wins here, so yours is as good as any.".into()
            }
            (Feedback::Done, _) if own.chance() >= 0.5 => {
                format!("You kept the lead: the engine gives you about {own}.")
            }
            (Feedback::Done, _) => {
                format!("Your moves were as good as the engine's. It gives you about {own}.")
            }
            (Feedback::Refuted(action, line), Prospect::Open(_)) => {
                let best = if best.is_proved() { "wins".into() } else { format!("about {best}") };
                format!("{action} leaves about {own} after {}, and the best move {best}.", line[0])
            }
            _ => return None,
        })
    }
}
