//! A computer player for either side.
//!
//! It obeys the same speed limit as a person. What makes it beatable is attention: it sees its
//! opponent only in glances, and acts on the last one.

use crate::{Dot, Field, Game, Role, Tilt, policy::PreyPolicy, random::Random};

/// How closely a [`Computer`] watches its opponent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Level {
    /// Often looks away.
    Easy,
    /// Reacts about as fast as a person.
    #[default]
    Normal,
    /// Misses little.
    Hard,
}

impl Level {
    /// From the weakest to the strongest.
    pub const ALL: [Self; 3] = [Self::Easy, Self::Normal, Self::Hard];

    /// The name in lower case.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Normal => "normal",
            Self::Hard => "hard",
        }
    }

    /// The mean time between glances. The prey needs more of them, since one lapse loses the round.
    const fn glance_ms(self, role: Role) -> u16 {
        match (role, self) {
            (Role::Predator, Self::Easy) => 1800,
            (Role::Predator, Self::Normal) => 900,
            (Role::Predator, Self::Hard) => 300,
            (Role::Prey, Self::Easy) => 400,
            (Role::Prey, Self::Normal) => 200,
            (Role::Prey, Self::Hard) => 80,
        }
    }
}

/// A person needs this long to find their dot when a round starts, so the predator waits.
const HEAD_START_MS: u16 = 700;

/// Plays one side of a [`Game`].
#[derive(Clone, Debug)]
pub struct Computer {
    agent: Agent,
    /// Only the prey has one. The predator heads straight for the prey.
    policy: Option<PreyPolicy>,
}

impl Computer {
    /// A player whose moments of attention follow from `seed`.
    pub fn new(role: Role, level: Level, seed: u32) -> Self {
        Self { agent: Agent::new(role, level, seed), policy: (role == Role::Prey).then(PreyPolicy::solve) }
    }

    /// Steers its side. Call it before each [`Game::tick`].
    pub fn play(&mut self, game: &mut Game) {
        let target = |field: Field| self.policy.as_ref().map_or(field.prey, |policy| policy.next_step(field));
        self.agent.play(game, target);
    }
}

/// A [`Computer`] without its policy, which is larger than an Uno's RAM.
#[derive(Clone, Debug)]
pub struct Agent {
    role: Role,
    level: Level,
    random: Random,
    until_glance_ms: u16,
    /// The field as the agent believes it to be, once it has looked in this round.
    belief: Option<Field>,
}

impl Agent {
    /// As [`Computer::new`].
    pub fn new(role: Role, level: Level, seed: u32) -> Self {
        Self { role, level, random: Random(seed), until_glance_ms: first_glance_ms(role), belief: None }
    }

    /// How closely it watches.
    pub fn level(&self) -> Level {
        self.level
    }

    /// Steers toward the dot that `target` picks on the believed field. Call it before each [`Game::tick`].
    pub fn play(&mut self, game: &mut Game, target: impl Fn(Field) -> Dot) {
        if game.standing().winner.is_some() {
            (self.belief, self.until_glance_ms) = (None, first_glance_ms(self.role));
            return game.lean(self.role, Tilt::LEVEL);
        }
        let belief = self.observe(game.field());
        if let Some(field) = belief.filter(|_| belief != self.belief) {
            let own = if self.role == Role::Prey { field.prey } else { field.nearest_to_prey() };
            game.lean(self.role, own.toward(target(field)));
        }
        self.belief = belief;
    }

    /// It always knows its own place, and its opponent's as of the last glance.
    fn observe(&mut self, field: Field) -> Option<Field> {
        if self.until_glance_ms == 0 {
            let mean = self.level.glance_ms(self.role);
            self.until_glance_ms = mean / 2 + self.random.below(mean);
            return Some(field);
        }
        self.until_glance_ms -= 1;
        self.belief.map(|old| match self.role {
            Role::Predator => Field { prey: old.prey, ..field },
            Role::Prey => Field { predator: old.predator, ..field },
        })
    }
}

fn first_glance_ms(role: Role) -> u16 {
    if role == Role::Predator { HEAD_START_MS } else { 0 }
}
