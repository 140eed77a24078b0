//! What a cell's six neighbours say about it, worked out from the definition of a dead cell.
//!
//! A cell is dead if its colour decides no game, however the board is filled. The ring shows this
//! when every path of one side through the cell could go round it instead. A full board has exactly
//! one winner, so a cell that is useless to one side is useless to the other too.

use std::sync::LazyLock;

use parlor_hex::Color;

/// The steps to a cell's neighbours as (right, down), in order round it.
pub(super) const STEPS: [(i8, i8); 6] = [(1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1)];

/// One bit for each neighbour that is black, then one for each that is white. Beyond an edge lie
/// stones of its owner. The point beyond an obtuse corner has both bits, since either would be true.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Ring(pub u16);

#[derive(Clone, Copy, Default)]
pub(super) struct Pattern {
    /// If the cell is dead, the colour that it has more of around it.
    pub dead: Option<Color>,
    /// For each side, one bit for each empty neighbour on which its stone would kill the cell.
    pub killers: [u8; 2],
}

pub(super) const RINGS: usize = 1 << 12;

pub(super) static PATTERNS: LazyLock<[Pattern; RINGS]> = LazyLock::new(|| {
    let is_dead: Vec<bool> = (0..RINGS).map(|code| Ring(code as u16).is_dead()).collect();
    std::array::from_fn(|code| {
        let ring = Ring(code as u16);
        let majority = Color::BOTH.into_iter().max_by_key(|&color| ring.stones(color).count_ones());
        let killers = Color::BOTH.map(|color| {
            let kills = |&at: &usize| ring.is_empty(at) && is_dead[usize::from(ring.with(at, color).0)];
            (0..6).filter(kills).map(|at| 1 << at).sum()
        });
        Pattern { dead: majority.filter(|_| is_dead[code]), killers }
    })
});

/// The direction that leads back.
pub(super) fn opposite(direction: usize) -> usize {
    (direction + 3) % 6
}

impl Ring {
    #[inline]
    pub fn with(self, direction: usize, color: Color) -> Self {
        Self(self.0 | 1 << (direction + 6 * color as usize))
    }

    fn stones(self, color: Color) -> u16 {
        self.0 >> (6 * color as usize) & 0b11_1111
    }

    fn is_empty(self, direction: usize) -> bool {
        (self.stones(Color::Black) | self.stones(Color::White)) >> direction & 1 == 0
    }

    fn is_dead(self) -> bool {
        let (black, white) = (self.stones(Color::Black), self.stones(Color::White));
        has_detours(black, white & !black) || has_detours(black & !white, white)
    }
}

/// Whether own stones along the ring join every two neighbours that are not the opponent's.
fn has_detours(own: u16, opposing: u16) -> bool {
    let is_open = |at: &usize| opposing >> at & 1 == 0;
    let joins = |from: usize, to: usize| (from + 1..to).all(|at| own >> (at % 6) & 1 == 1);
    (0..6).filter(is_open).all(|a| (a + 1..6).filter(is_open).all(|b| joins(a, b) || joins(b, a + 6)))
}

#[cfg(test)]
mod tests {
    use parlor_hex::{Cell, Size};

    use super::*;

    /// Which neighbours of the middle of a 3x3 board are joined, given all seven colours.
    fn joined(black: u16, middle_is_black: bool) -> Vec<Vec<bool>> {
        let at = |(right, down): (i8, i8)| Cell::new((1 + right) as u8, (1 + down) as u8);
        let cells: Vec<Cell> = STEPS.into_iter().chain([(0, 0)]).map(at).collect();
        let color = |index: usize| if index == 6 { middle_is_black } else { black >> index & 1 == 1 };
        let touch =
            |a: usize, b: usize| Size::square(3).unwrap().neighbors(cells[a]).any(|cell| cell == cells[b]);
        let mut linked: Vec<Vec<bool>> = (0..7)
            .map(|a| (0..7).map(|b| a == b || (touch(a, b) && color(a) == color(b))).collect())
            .collect();
        for (via, a, b) in (0..343).map(|n| (n / 49, n / 7 % 7, n % 7)) {
            linked[a][b] |= linked[a][via] && linked[via][b];
        }
        linked[..6].iter().map(|row| row[..6].to_vec()).collect()
    }

    #[test]
    fn a_cell_is_dead_exactly_if_its_colour_changes_no_filling_of_its_ring() {
        let is_idle: Vec<bool> = (0..64).map(|black| joined(black, true) == joined(black, false)).collect();
        let is_dead = |black: usize, white: usize| {
            (0..64)
                .filter(|filled| filled & black == black && filled & white == 0)
                .all(|filled| is_idle[filled])
        };
        let rings = (0..RINGS)
            .map(|code| (code, code % 64, code / 64))
            .filter(|(_, black, white)| black & white == 0);
        for (code, black, white) in rings {
            assert_eq!(PATTERNS[code].dead.is_some(), is_dead(black, white), "{code:012b}");
            for bit in (0..6).map(|direction| 1 << direction) {
                let expected = [is_dead(black | bit, white), is_dead(black, white | bit)];
                let killers = PATTERNS[code].killers.map(|killers| usize::from(killers) & bit != 0);
                assert_eq!(killers, expected.map(|kills| kills && (black | white) & bit == 0), "{code:012b}");
            }
        }
    }
}
