//! The speed limit: input goes in at any rate, and steps come out no faster than the rules allow.

use crate::{Direction, Role, Tilt, direction::Axis};

/// Steps that may wait on one axis.
const MOST_WAITING: i8 = 3;

/// Turns one player's input into steps. The axes are independent, so diagonals are possible.
///
/// The time that counts is the time since the last step, so a figure at rest answers at once.
///
/// ```
/// use parlor_roly_poly::{Direction, Pace, Role};
///
/// let mut pace = Pace::new(Role::Predator);
/// pace.push(Direction::Left);
/// pace.push(Direction::Left);
/// assert_eq!(pace.step(), Some(Direction::Left));
/// pace.pass(249);
/// assert_eq!(pace.step(), None);
/// pace.pass(1);
/// assert_eq!(pace.step(), Some(Direction::Left));
/// ```
#[derive(Clone, Debug)]
pub struct Pace {
    role: Role,
    lanes: [Lane; 2],
}

#[derive(Clone, Copy, Debug)]
struct Lane {
    /// Steps asked for and not yet taken, with the sign of their direction.
    waiting: i8,
    tilt: i16,
    rested_ms: u16,
}

impl Lane {
    const AT_REST: Self = Self { waiting: 0, tilt: 0, rested_ms: u16::MAX };
}

impl Pace {
    /// A figure at rest, with the top speed of `role`.
    pub const fn new(role: Role) -> Self {
        Self { role, lanes: [Lane::AT_REST; 2] }
    }

    /// Asks for one step. Up to three wait on each axis, and the opposite direction replaces them.
    pub fn push(&mut self, direction: Direction) {
        let (axis, sign) = direction.axis_and_sign();
        let waiting = &mut self.lanes[axis as usize].waiting;
        *waiting = sign * ((*waiting * sign).clamp(0, MOST_WAITING - 1) + 1);
    }

    /// Sets the tilt until the next call. Speed is in proportion to it, up to [`Tilt::FULL`].
    pub fn lean(&mut self, tilt: Tilt) {
        self.lanes[Axis::Horizontal as usize].tilt = tilt.right;
        self.lanes[Axis::Vertical as usize].tilt = tilt.up;
    }

    /// Lets time pass. However long, it earns only one step on each axis.
    pub fn pass(&mut self, milliseconds: u16) {
        for lane in &mut self.lanes {
            lane.rested_ms = lane.rested_ms.saturating_add(milliseconds);
        }
    }

    /// Takes a step that is due. Call it until it returns `None`.
    pub fn step(&mut self) -> Option<Direction> {
        self.step_with(Some)
    }

    /// As [`Self::step`], where `take` may refuse. A step into a wall is dropped and costs no time.
    pub(crate) fn step_with<T>(&mut self, take: impl Fn(Direction) -> Option<T>) -> Option<T> {
        let effort = u32::from(self.role.step_ms()) * Tilt::FULL as u32;
        for axis in Axis::ALL {
            let lane = &mut self.lanes[axis as usize];
            let pull = if lane.waiting == 0 { lane.tilt } else { i16::from(lane.waiting) * Tilt::FULL };
            let speed = pull.unsigned_abs().min(Tilt::FULL as u16);
            if speed < Tilt::DEAD_ZONE as u16 || u32::from(lane.rested_ms) * u32::from(speed) < effort {
                continue;
            }
            lane.waiting -= lane.waiting.signum();
            if let Some(taken) = take(axis.direction(pull > 0)) {
                lane.rested_ms = 0;
                return Some(taken);
            }
        }
        None
    }

    /// Forgets the steps that wait. The tilt stays, since the player is still holding it.
    pub(crate) fn settle(&mut self) {
        for lane in &mut self.lanes {
            *lane = Lane { tilt: lane.tilt, ..Lane::AT_REST };
        }
    }
}
