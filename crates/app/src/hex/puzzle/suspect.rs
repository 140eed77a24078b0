//! A move that looks like a clear error, and the deeper searches that confirm it or clear it.

use parlor_hex_engine::{Engine, Prospect};

use super::{
    timeline::{Timeline, Turn},
    weighing::{DEEP_VISITS, Weighed, Weighing, loss},
};

/// How hard errors are looked for.
pub struct Scrutiny {
    /// The engine's visits for a first estimate of each position.
    pub glance: u64,
    /// The least loss of chance by those estimates that is worth a look.
    suspected: f32,
    /// The visits of each search, and the loss that it must find.
    trials: &'static [(u64, f32)],
}

impl Scrutiny {
    /// For a player who is waiting. Its last search is the one that judges an exercise.
    pub const QUICK: Self =
        Self { glance: 32, suspected: 0.12, trials: &[(96, 0.15), (DEEP_VISITS, CLEAR_LOSS)] };
    /// For puzzles, which are kept and passed on.
    pub const THOROUGH: Self = Self {
        glance: 192,
        suspected: 0.1,
        trials: &[(128, 0.12), (DEEP_VISITS, 0.17), (3 * DEEP_VISITS, CLEAR_LOSS)],
    };
}

/// It is a little over the loss of a review's mistake, since a loss that was picked for being large tends to shrink
/// under a longer search.
const CLEAR_LOSS: f32 = 0.23;
/// An error is not clear if both moves leave less than this chance, or both leave the opponent less. The same side
/// probably wins after either, and a deeper search tends to close the gap.
const OUTSIDE_CHANCE: f32 = 0.3;

pub struct Suspect {
    pub turn: Turn,
    /// The search that is under way, and those after it.
    trials: &'static [(u64, f32)],
    weighing: Weighing,
}

/// How a step of the searches ends.
pub enum Outcome {
    /// There is more to do.
    Open,
    Cleared,
    Confirmed(Weighed),
}

impl Suspect {
    /// `None` unless the move looks like an error.
    pub fn new(timeline: &Timeline, turn: Turn, scrutiny: &Scrutiny) -> Option<Self> {
        let [before, after] = timeline.prospects(turn).map(Prospect::chance);
        (loss(before, after) >= scrutiny.suspected).then(|| Self::facing(turn, scrutiny.trials))
    }

    /// Goes straight to the search that judges an exercise.
    pub fn deep(turn: Turn) -> Self {
        Self::facing(turn, &[(DEEP_VISITS, CLEAR_LOSS)])
    }

    fn facing(turn: Turn, trials: &'static [(u64, f32)]) -> Self {
        Self { turn, trials, weighing: Weighing::new(turn.played, trials[0].0) }
    }

    /// Does one step. The move is cleared as soon as a search finds something that `is_of_use` rejects.
    pub fn step(
        &mut self,
        timeline: &mut Timeline,
        engine: &mut Engine,
        is_of_use: impl Fn(&Weighed) -> bool,
    ) -> Outcome {
        let weighed = self.weighing.step(engine, timeline.position(self.turn));
        let Some(weighed) = weighed.expect("the move was played in the game") else { return Outcome::Open };
        timeline.positions[self.turn.before].learn(weighed.best, weighed.best_line.first().copied());
        timeline.positions[self.turn.before + 1]
            .learn(weighed.own.reversed(), weighed.own_line.get(1).copied());
        if weighed.loss() < self.trials[0].1 || !is_of_use(&weighed) {
            return Outcome::Cleared;
        }
        if self.trials.len() == 1 {
            let is_clear = weighed.best.chance().min(1.0 - weighed.own.chance()) >= OUTSIDE_CHANCE;
            return if is_clear { Outcome::Confirmed(weighed) } else { Outcome::Cleared };
        }
        *self = Self::facing(self.turn, &self.trials[1..]);
        Outcome::Open
    }
}
