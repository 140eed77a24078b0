//! The safe mix: a Nash equilibrium of the game in which both players choose a die at once.
//!
//! The payoff is the chance to win less the chance to lose. The game is zero-sum and symmetric, so a
//! mix is safe when no die gains on it. With a constant added to make the payoffs M positive, such a
//! mix is the y that maximises Σy under My ≤ 1, scaled to add up to one. The simplex method finds it,
//! in integers throughout: each pivot divides exactly by the one before (Edmonds, Bareiss).

use dashu_int::{
    IBig, UBig,
    ops::{BitTest, Gcd, UnsignedAbs},
};

use crate::{
    Chance, Error, Matrix, Odds, Watch,
    cost::{fraction_steps, length, number_bytes, product_steps},
};

pub(crate) fn unbeaten(matrix: &Matrix) -> Vec<usize> {
    let dice = || 0..matrix.size();
    dice()
        .filter(|&die| dice().all(|other| matrix.odds(die, other).win >= matrix.odds(die, other).lose))
        .collect()
}

fn entry_steps(bits: f64) -> f64 {
    4.0 * product_steps(bits, bits)
}

/// How often to take each die. Where several mixes are safe, this is one of them.
///
/// What it costs depends on how many dice are in the mix, so the work can only be counted as it is done.
pub(crate) fn safe_mix(matrix: &Matrix, unbeaten: &[usize], watch: &mut Watch) -> Result<Vec<Chance>, Error> {
    let size = matrix.size();
    if !unbeaten.is_empty() {
        return Ok((0..size)
            .map(|die| Chance::new(unbeaten.contains(&die), unbeaten.len().into()))
            .collect());
    }
    let mut tableau = Tableau::new(matrix, watch)?;
    let mut is_stalled = false;
    while let Some(column) = tableau.entering(is_stalled) {
        let row = tableau.leaving(column);
        is_stalled = tableau.rows[row][size].is_zero();
        tableau.pivot(row, column, watch)?;
    }
    let total = (&tableau.rows[size][size]).unsigned_abs();
    watch.spend(size as f64 * fraction_steps(length(&total)))?;
    let weight = |die| match tableau.basic.iter().position(|&variable| variable == die) {
        Some(row) => tableau.rows[row][size].clone(),
        None => IBig::ZERO,
    };
    Ok((0..size).map(|die| Chance::new(weight(die), total.clone())).collect())
}

/// A row for each constraint and then the objective; a column for each free variable and then the bounds.
/// Variables below the number of dice are their weights, and the others are slack.
struct Tableau {
    rows: Vec<Vec<IBig>>,
    basic: Vec<usize>,
    free: Vec<usize>,
    divisor: IBig,
}

impl Tableau {
    fn new(matrix: &Matrix, watch: &mut Watch) -> Result<Self, Error> {
        let size = matrix.size();
        let mut scale = UBig::ONE;
        for odds in matrix.pairs().map(|[die, other]| matrix.odds(die, other)) {
            for next in [&odds.win, &odds.lose].map(|chance| chance.0.denominator()) {
                watch.spend(
                    2.0 * product_steps(length(&scale), length(next)) + fraction_steps(length(next)),
                )?;
                scale *= next / (&scale).gcd(next);
            }
        }
        watch.hold(size.pow(2) as f64 * number_bytes(length(&scale)))?;
        let scaled = |chance: &Chance| chance.0.numerator() * (&scale / chance.0.denominator());
        let mut rows = Vec::new();
        for die in 0..size {
            watch.spend(size as f64 * 4.0 * product_steps(length(&scale), matrix.odds(die, 0).bits()))?;
            let payoff = |odds: &Odds| scaled(&odds.win) - scaled(&odds.lose) + &scale * 2u8;
            rows.push((0..size).map(|other| payoff(matrix.odds(die, other))).chain([IBig::ONE]).collect());
        }
        rows.push(vec![IBig::NEG_ONE; size].into_iter().chain([IBig::ZERO]).collect());
        Ok(Self { rows, basic: (size..2 * size).collect(), free: (0..size).collect(), divisor: IBig::ONE })
    }

    /// The steepest column, or after a pivot that gained nothing the one by Bland's rule, which cannot cycle.
    fn entering(&self, is_stalled: bool) -> Option<usize> {
        let objective = &self.rows[self.basic.len()];
        let gaining = (0..self.free.len()).filter(|&column| objective[column] < IBig::ZERO);
        match is_stalled {
            true => gaining.min_by_key(|&column| self.free[column]),
            false => gaining.min_by_key(|&column| &objective[column]),
        }
    }

    /// The row whose bound is reached first.
    fn leaving(&self, column: usize) -> usize {
        let bound = self.free.len();
        let cross = |a: usize, b: usize| (&self.rows[a][bound] * &self.rows[b][column], self.basic[a]);
        let limiting = (0..self.basic.len()).filter(|&row| self.rows[row][column] > IBig::ZERO);
        limiting.min_by(|&a, &b| cross(a, b).cmp(&cross(b, a))).expect("positive payoffs bound every weight")
    }

    fn pivot(&mut self, pivot_row: usize, column: usize, watch: &mut Watch) -> Result<(), Error> {
        let mut kept = std::mem::take(&mut self.rows[pivot_row]);
        let pivot = kept[column].clone();
        let steps = entry_steps(pivot.bit_len() as f64);
        watch.hold(kept.len().pow(2) as f64 * number_bytes(pivot.bit_len() as f64))?;
        for row in self.rows.iter_mut().filter(|row| !row.is_empty()) {
            let factor = row[column].clone();
            for (entry, across) in row.iter_mut().zip(&kept) {
                *entry = (&*entry * &pivot - &factor * across) / &self.divisor;
                watch.spend(steps)?;
            }
            row[column] = -factor;
        }
        kept[column] = std::mem::replace(&mut self.divisor, pivot);
        self.rows[pivot_row] = kept;
        std::mem::swap(&mut self.basic[pivot_row], &mut self.free[column]);
        Ok(())
    }
}
