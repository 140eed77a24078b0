//! Rounds and pauses.

use crate::{Direction, Field, Frame, Pace, Role, Standing, Tilt, random::Random};

/// How long the prey must last, in milliseconds.
pub const ROUND_MS: u16 = 15_000;
/// The pause between rounds, in milliseconds.
pub const PAUSE_MS: u16 = 4_000;
/// The predator is lit for the first half of this: 4 Hz.
const BLINK_MS: u16 = 250;
/// Input held over from the pause waits this long, so that the start itself reaches the display.
const START_MS: u16 = 20;

/// An endless series of rounds.
///
/// It counts ticks since the round or pause began and never reads a clock, so none can wrap.
#[derive(Clone, Debug)]
pub struct Game {
    field: Field,
    standing: Standing,
    elapsed_ms: u16,
    paces: [Pace; 2],
    random: Random,
}

impl Game {
    /// The start of round 1. The seed decides where every round starts.
    pub fn new(seed: u32) -> Self {
        let mut random = Random(seed);
        Self {
            field: Field::random(&mut random),
            standing: Standing::default(),
            elapsed_ms: 0,
            paces: Role::ALL.map(Pace::new),
            random,
        }
    }

    /// The game with these rounds won before it.
    #[must_use]
    pub fn with_score(mut self, score: crate::Score) -> Self {
        self.standing.score = score;
        self
    }

    /// Asks for one step, as [`Pace::push`] does. Steps asked for in the pause are dropped.
    pub fn push(&mut self, role: Role, direction: Direction) {
        self.paces[role as usize].push(direction);
    }

    /// Sets a side's tilt, as [`Pace::lean`] does.
    pub fn lean(&mut self, role: Role, tilt: Tilt) {
        self.paces[role as usize].lean(tilt);
    }

    /// Plays one millisecond. Returns the new standing if a round began or ended in it.
    pub fn tick(&mut self) -> Option<Standing> {
        self.elapsed_ms += 1;
        if self.standing.winner.is_some() {
            if self.elapsed_ms < PAUSE_MS {
                return None;
            }
            self.standing.winner = None;
            self.field = Field::random(&mut self.random);
            self.paces.iter_mut().for_each(Pace::settle);
        } else {
            let winner = self.chase()?;
            self.standing.score.award(winner);
            self.standing.winner = Some(winner);
        }
        self.elapsed_ms = 0;
        Some(self.standing)
    }

    /// Takes the steps that are due, and returns the winner if the round is over.
    fn chase(&mut self) -> Option<Role> {
        if self.elapsed_ms < START_MS {
            return None;
        }
        for role in Role::ALL {
            let pace = &mut self.paces[role as usize];
            pace.pass(1);
            while let Some(field) = pace.step_with(|direction| self.field.after_step(role, direction)) {
                self.field = field;
                // Looking after every single step keeps the two from passing through each other.
                if field.separation() == 0 {
                    return Some(Role::Predator);
                }
            }
        }
        (self.elapsed_ms >= ROUND_MS).then_some(Role::Prey)
    }

    /// What the display shows now.
    pub fn frame(&self) -> Frame {
        let mut frame = Frame::default();
        let mut draw = |field: Field, role| {
            if role == Role::Prey || self.elapsed_ms % BLINK_MS < BLINK_MS / 2 {
                field.draw(role, &mut frame);
            }
        };
        match self.standing.winner {
            None => Role::ALL.into_iter().for_each(|role| draw(self.field, role)),
            Some(winner) => {
                draw(Field::PODIUM, winner);
                self.standing.score.draw(winner, &mut frame);
            }
        }
        frame
    }

    /// Where the figures are; in the pause, where the round left them.
    pub fn field(&self) -> Field {
        self.field
    }

    /// The score, and whether a round is being played.
    pub fn standing(&self) -> Standing {
        self.standing
    }

    /// Milliseconds until this round runs out, or this pause ends.
    pub fn remaining_ms(&self) -> u16 {
        (if self.standing.winner.is_some() { PAUSE_MS } else { ROUND_MS }) - self.elapsed_ms
    }
}
