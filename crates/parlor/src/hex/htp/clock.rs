//! A side's game clock, as GTP has it: main time, then periods of Canadian byo-yomi.

use std::time::Duration;

/// On main time, a move gets one part in this many of what is left, or less on a wide open board.
const FEWEST_MOVES_LEFT: u32 = 10;

/// Time for so many moves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Period {
    pub time: Duration,
    pub moves: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Clock {
    /// It has no moves while the main time runs.
    pub left: Period,
    pub byo_yomi: Option<Period>,
}

impl Period {
    /// One share is kept in hand.
    fn share(self) -> Duration {
        self.time / self.moves.saturating_add(1)
    }
}

impl Clock {
    /// The clock of `time_settings`; `None` if the settings mean no limit.
    pub fn new(main: Duration, period: Period) -> Option<Self> {
        let byo_yomi = Some(period).filter(|period| !period.time.is_zero());
        let is_limited = byo_yomi.map_or(!main.is_zero(), |period| period.moves > 0);
        is_limited.then_some(Self { left: Period { time: main, moves: 0 }, byo_yomi })
    }

    pub fn time_for_move(self, empty_cells: usize) -> Duration {
        if self.left.moves > 0 {
            return self.left.share();
        }
        let expected = (empty_cells as u32 / 5).max(FEWEST_MOVES_LEFT);
        (self.left.time / expected).max(self.byo_yomi.map_or(Duration::ZERO, Period::share))
    }

    pub fn charge(&mut self, mut used: Duration) {
        if let Some(period) = self.byo_yomi.filter(|_| self.left.moves == 0 && used >= self.left.time) {
            used -= self.left.time;
            self.left = period;
        }
        let Period { time, moves } = self.left;
        let rest = Period { time: time.saturating_sub(used), moves: moves.saturating_sub(1) };
        self.left = self.byo_yomi.filter(|_| moves == 1).unwrap_or(rest);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn period(seconds: u64, moves: u32) -> Period {
        Period { time: Duration::from_secs(seconds), moves }
    }

    #[test]
    fn main_time_runs_into_periods_that_start_again() {
        let mut clock = Clock::new(Duration::from_secs(10), period(30, 2)).unwrap();
        for (used, left) in [(4, period(6, 0)), (8, period(28, 1)), (20, period(30, 2)), (5, period(25, 1))] {
            assert!(clock.time_for_move(121) >= Duration::from_secs(10));
            clock.charge(Duration::from_secs(used));
            assert_eq!(clock.left, left);
        }
    }

    #[test]
    fn a_period_without_moves_is_no_limit() {
        assert_eq!(Clock::new(Duration::from_secs(10), period(1, 0)), None);
        let sudden_death = Clock::new(Duration::from_secs(10), period(0, 0)).unwrap();
        assert_eq!(sudden_death.time_for_move(100), Duration::from_millis(500));
    }
}
