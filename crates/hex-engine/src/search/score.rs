//! How good a position is: an estimate, or a proof.

/// What each stone still needed costs a side that is sure to win. It makes the winner hurry.
const HASTE: f32 = 0.014;
/// Stones beyond this many cost no more.
pub(super) const MOST_NEEDED: u8 = 20;
/// An estimate stays within this, however it is corrected.
const SUREST: f32 = 0.9999;

/// A proved result for the side to move, with the number of moves that the game still lasts.
/// For a proof by the solver, that number is an estimate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Proof {
    Win(u16),
    Loss(u16),
}

/// How good a position is for one side.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Score {
    /// The expected result, from -1 to 1.
    pub value: f32,
    /// What the search maximises: the value, less a little for a slow win.
    pub utility: f32,
    /// That of the utilities of which this one is the mean.
    pub variance: f32,
    pub proof: Option<Proof>,
}

impl Score {
    /// `needed` are the fewest stones that would connect the mover, and the opponent.
    pub fn estimated(value: f32, needed: [u8; 2]) -> Self {
        let leader_needs = f32::from(needed[usize::from(value < 0.0)]);
        Self {
            value,
            utility: value - HASTE * value * value * value * leader_needs,
            variance: 0.0,
            proof: None,
        }
    }

    pub fn proved(proof: Proof) -> Self {
        let value = if matches!(proof, Proof::Win(_)) { 1.0 } else { -1.0 };
        Self { value, utility: value, variance: 0.0, proof: Some(proof) }
    }

    /// The score of the move that led here, for the side that made it.
    pub fn one_move_earlier(self) -> Self {
        let proof = self.proof.map(|proof| match proof {
            Proof::Win(moves) => Proof::Loss(moves + 1),
            Proof::Loss(moves) => Proof::Win(moves + 1),
        });
        Self { value: -self.value, utility: -self.utility, proof, ..self }
    }

    pub fn is_won(self) -> bool {
        matches!(self.proof, Some(Proof::Win(_)))
    }

    pub fn is_lost(self) -> bool {
        matches!(self.proof, Some(Proof::Loss(_)))
    }

    /// The same estimate, raised by `amount`.
    pub fn corrected(self, amount: f32) -> Self {
        let value = (self.value + amount).clamp(-SUREST, SUREST);
        Self { value, utility: self.utility + (value - self.value), ..self }
    }

    /// The chance of winning a game of self-play.
    pub fn win_chance(self) -> f32 {
        (self.value + 1.0) / 2.0
    }
}

/// The chance of winning that people are shown for a `value`, by a network with this `calibration`.
pub(crate) fn forecast(value: f32, calibration: f32) -> f32 {
    sharpened((value + 1.0) / 2.0, calibration)
}

/// The chance whose logit is `factor` times this one's.
pub fn sharpened(chance: f32, factor: f32) -> f32 {
    let [win, loss] = [chance, 1.0 - chance].map(|odds| libm::powf(odds.max(0.0), factor));
    win / (win + loss)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_forecast_keeps_the_order_and_the_ends_and_is_the_opponents_reversed() {
        let forecast = |tenths: i8| forecast(f32::from(tenths) / 10.0, 1.6);
        assert_eq!([-10, 0, 10].map(forecast), [0.0, 0.5, 1.0]);
        for tenths in -9..=10 {
            assert!(forecast(tenths - 1) < forecast(tenths));
            assert!((forecast(tenths) + forecast(-tenths) - 1.0).abs() < 1e-6);
        }
    }
}
