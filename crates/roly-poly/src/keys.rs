//! Which of four direction keys are held, on keyboards that report releases and on those that do not.

use crate::{Direction, Tilt};

/// Longer than the gap between a keyboard's own repeats (30 to 90 ms), shorter than between taps.
const REPEAT_MS: u16 = 110;

/// One player's direction keys. A fresh press is one step, and a held key is a full tilt.
///
/// ```
/// use parlor_roly_poly::{Direction, Keys, Tilt};
///
/// let mut keys = Keys::new(false);
/// assert!(keys.press(Direction::Up));
/// assert_eq!(keys.tilt(), Tilt::LEVEL);
/// keys.pass(30);
/// assert!(!keys.press(Direction::Up), "so fast a repeat is a held key");
/// assert_eq!(keys.tilt().up, Tilt::FULL);
/// keys.pass(200);
/// assert_eq!(keys.tilt(), Tilt::LEVEL);
/// ```
#[derive(Clone, Debug)]
pub struct Keys {
    reports_releases: bool,
    keys: [Key; 4],
}

#[derive(Clone, Copy, Debug)]
struct Key {
    held: bool,
    since_press_ms: u16,
}

impl Keys {
    /// No key down. Without `reports_releases`, a key counts as held while it repeats fast, until the
    /// first [release](Self::release) shows that the keyboard reports them after all.
    pub const fn new(reports_releases: bool) -> Self {
        Self { reports_releases, keys: [Key { held: false, since_press_ms: u16::MAX }; 4] }
    }

    /// Notes a press or a repeat, and says whether it is a fresh press, which is worth a step.
    #[must_use]
    pub fn press(&mut self, direction: Direction) -> bool {
        let key = &mut self.keys[direction as usize];
        let repeats = if self.reports_releases { key.held } else { key.since_press_ms < REPEAT_MS };
        *key = Key { held: repeats || self.reports_releases, since_press_ms: 0 };
        !repeats
    }

    /// Notes a release. From then on, a key is held from its press to its release.
    pub fn release(&mut self, direction: Direction) {
        self.reports_releases = true;
        self.keys[direction as usize].held = false;
    }

    /// Lets go of every key, for when the window loses the keyboard and releases would go unseen.
    pub fn release_all(&mut self) {
        *self = Self::new(self.reports_releases);
    }

    /// Lets time pass.
    pub fn pass(&mut self, milliseconds: u16) {
        for key in &mut self.keys {
            key.since_press_ms = key.since_press_ms.saturating_add(milliseconds);
            key.held &= self.reports_releases || key.since_press_ms < REPEAT_MS;
        }
    }

    /// The pull of the held keys. Of two opposite keys the later one counts.
    pub fn tilt(&self) -> Tilt {
        let freshness = |direction: Direction| {
            let key = self.keys[direction as usize];
            key.held.then_some(u16::MAX - key.since_press_ms)
        };
        let pull = |positive, negative| freshness(positive).cmp(&freshness(negative)) as i16;
        Tilt::full(pull(Direction::Right, Direction::Left), pull(Direction::Up, Direction::Down))
    }
}
