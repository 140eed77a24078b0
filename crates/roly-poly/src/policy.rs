//! The computer prey's policy, found by value iteration.
//!
//! Running straight away from the predator ends in a corner, and a flawless predator wins from
//! anywhere, so neither distance nor minimax is a guide. Instead the chase is taken as turns, in
//! which the prey has two steps to the one of a predator that mostly, but not always, goes straight
//! for it. A field's value is the prey's chance of lasting `HORIZON` turns from it.

use core::cmp::Reverse;

use crate::{COLUMNS, Dot, Field, ROWS, Role, field::fits};

/// Turns looked ahead: two seconds.
const HORIZON: u8 = 8;
/// How many times likelier the predator's step straight for the prey is than any other.
const GREEDY_WEIGHT: u32 = 40;
const DOTS: usize = (COLUMNS * ROWS) as usize;

/// The value of every field with the predator to move, in 65,535ths.
#[derive(Clone, Debug)]
pub struct PreyPolicy([[u16; DOTS]; DOTS]);

impl PreyPolicy {
    /// Runs the value iteration.
    pub fn solve() -> Self {
        (0..HORIZON).fold(Self::tabulate(|_| u16::MAX), |later, _| {
            later.before_prey_step().before_prey_step().before_predator_step()
        })
    }

    /// The first step toward the best dot within two steps. It may be to stay.
    pub fn next_step(&self, field: Field) -> Dot {
        // The predator may strike between the two steps, so the dot on the way counts as much.
        let merit = |first: &Field| {
            let value = u32::from(self.best_step(*first)) + u32::from(self.value(*first));
            (value, Reverse(field.prey.distance(first.prey)))
        };
        steps(field).max_by_key(merit).map_or(field.prey, |first| first.prey)
    }

    /// A caught prey has the value 0, whatever `value` would say.
    fn tabulate(value: impl Fn(Field) -> u16) -> Self {
        let mut table = [[0; DOTS]; DOTS];
        for predator in Dot::all().filter(|&corner| fits(Role::Predator, corner)) {
            for field in
                Dot::all().map(|prey| Field { predator, prey }).filter(|field| field.separation() > 0)
            {
                table[index(predator)][index(field.prey)] = value(field);
            }
        }
        Self(table)
    }

    fn value(&self, field: Field) -> u16 {
        self.0[index(field.predator)][index(field.prey)]
    }

    fn best_step(&self, field: Field) -> u16 {
        steps(field).map(|next| self.value(next)).max().unwrap_or(0)
    }

    fn before_prey_step(&self) -> Self {
        Self::tabulate(|field| self.best_step(field))
    }

    fn before_predator_step(&self) -> Self {
        Self::tabulate(|field| {
            let (mut sum, mut weights) = (0, 0);
            for predator in around(field.predator, Role::Predator) {
                let is_straight =
                    field.predator.toward(predator) == field.nearest_to_prey().toward(field.prey);
                let weight = if is_straight { GREEDY_WEIGHT } else { 1 };
                sum += weight * u32::from(self.value(Field { predator, ..field }));
                weights += weight;
            }
            (sum / weights) as u16
        })
    }
}

fn index(dot: Dot) -> usize {
    usize::from(dot.row * COLUMNS + dot.column)
}

/// A figure's own place and those next to it.
fn around(dot: Dot, role: Role) -> impl Iterator<Item = Dot> {
    let near = |middle: u8| middle.saturating_sub(1)..middle + 2;
    near(dot.row)
        .flat_map(move |row| near(dot.column).map(move |column| Dot { column, row }))
        .filter(move |&corner| fits(role, corner))
}

/// The prey's steps. Either half of a diagonal may come first, so both must miss the predator.
fn steps(field: Field) -> impl Iterator<Item = Field> {
    let Dot { column, row } = field.prey;
    let is_free = move |prey| Field { prey, ..field }.separation() > 0;
    around(field.prey, Role::Prey)
        .filter(move |&prey| is_free(prey) && is_free(Dot { row, ..prey }) && is_free(Dot { column, ..prey }))
        .map(move |prey| Field { prey, ..field })
}
