//! Where the two figures stand.

use crate::{COLUMNS, Direction, Dot, Frame, ROWS, Role, random::Random};

/// The places of the predator and the prey.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Field {
    /// The top left of the predator's four dots.
    pub predator: Dot,
    /// The prey's dot.
    pub prey: Dot,
}

impl Field {
    /// Where each figure stands to be shown as the winner.
    pub(crate) const PODIUM: Self =
        Self { predator: Dot { column: 1, row: 2 }, prey: Dot { column: 2, row: 3 } };

    /// One of the starts with a dark dot between the figures, each as likely as any other.
    pub(crate) fn random(random: &mut Random) -> Self {
        let mut place = |role: Role| {
            let mut within = |length: u8| random.below((length - role.size() + 1).into()) as u8;
            Dot { column: within(COLUMNS), row: within(ROWS) }
        };
        loop {
            let field = Self { predator: place(Role::Predator), prey: place(Role::Prey) };
            if field.separation() > 1 {
                return field;
            }
        }
    }

    /// The predator's dot that is nearest to the prey.
    pub(crate) fn nearest_to_prey(self) -> Dot {
        let nearest = |prey: u8, predator: u8| prey.max(predator).min(predator + Role::Predator.size() - 1);
        Dot {
            column: nearest(self.prey.column, self.predator.column),
            row: nearest(self.prey.row, self.predator.row),
        }
    }

    /// 0 when the prey is caught, 1 when the two touch, if only at a corner.
    pub(crate) fn separation(self) -> u8 {
        self.nearest_to_prey().distance(self.prey)
    }

    /// The field after one step, unless that would leave the display.
    pub(crate) fn after_step(mut self, role: Role, direction: Direction) -> Option<Self> {
        let dot = self.place(role);
        match direction {
            Direction::Up => dot.row = dot.row.checked_sub(1)?,
            Direction::Down => dot.row += 1,
            Direction::Left => dot.column = dot.column.checked_sub(1)?,
            Direction::Right => dot.column += 1,
        }
        fits(role, *dot).then_some(self)
    }

    pub(crate) fn draw(mut self, role: Role, frame: &mut Frame) {
        let corner = *self.place(role);
        for row in corner.row..corner.row + role.size() {
            for column in corner.column..corner.column + role.size() {
                frame.light(Dot { column, row });
            }
        }
    }

    fn place(&mut self, role: Role) -> &mut Dot {
        match role {
            Role::Predator => &mut self.predator,
            Role::Prey => &mut self.prey,
        }
    }
}

/// Whether a figure with its top left at `corner` is wholly on the display.
pub(crate) fn fits(role: Role, corner: Dot) -> bool {
    corner.column + role.size() <= COLUMNS && corner.row + role.size() <= ROWS
}
