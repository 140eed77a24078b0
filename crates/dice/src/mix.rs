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
    Chance, Error, Matrix, Rules, Set, Ties, Watch,
    cost::{Cost, fraction_steps, product_steps},
};

/// The cost of [`safe_mix`], when the odds of a pairing have up to `bits` bits.
pub(crate) fn cost(set: &Set, rules: Rules, bits: f64) -> Cost {
    let size = set.dice().len() as f64;
    let mut face_counts: Vec<_> = set.dice().iter().map(|die| die.faces().len()).collect();
    face_counts.sort_unstable();
    face_counts.dedup();
    let common_bits = match rules.as_throws() {
        // Rerolling gives each pairing a denominator of its own, but all numbers up to n divide one of 1.5 n bits.
        (throws, Ties::Reroll) => {
            let throws = f64::from(throws);
            (bits * size * (size - 1.0) / 2.0).min(1.5 * (bits / throws).exp2() * throws)
        }
        _ => bits * face_counts.len() as f64,
    };
    // Entries grow by one denominator for each die in the mix, which is about every second die.
    let entry_bits = (common_bits + 4.0) * (size / 2.0 + 1.0);
    let pivots = 2.0 * size;
    let steps = pivots * size * size * entry_steps(entry_bits / 2.0) + size * fraction_steps(entry_bits);
    Cost { steps, bytes: size * size * (32.0 + entry_bits / 8.0), bits: entry_bits }
}

fn entry_steps(bits: f64) -> f64 {
    4.0 * product_steps(bits, bits)
}

/// How often to take each die. Where several mixes are safe, this is one of them.
pub(crate) fn safe_mix(matrix: &Matrix, watch: &mut Watch) -> Result<Vec<Chance>, Error> {
    let size = matrix.size();
    let mut tableau = Tableau::new(matrix);
    let mut is_stalled = false;
    while let Some(column) = tableau.entering(is_stalled) {
        let row = tableau.leaving(column);
        is_stalled = tableau.rows[row][size].is_zero();
        tableau.pivot(row, column, watch)?;
    }
    let total = (&tableau.rows[size][size]).unsigned_abs();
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
    fn new(matrix: &Matrix) -> Self {
        let size = matrix.size();
        let edges: Vec<Vec<_>> =
            (0..size).map(|die| (0..size).map(|other| matrix.odds(die, other).edge()).collect()).collect();
        let denominators = edges.iter().flatten().map(|edge| edge.denominator());
        let scale = denominators.fold(UBig::ONE, |scale, next| next / (&scale).gcd(next) * scale);
        let payoff =
            |edge: &dashu_ratio::RBig| edge.numerator() * (&scale / edge.denominator()) + &scale * 2u8;
        let mut rows: Vec<Vec<_>> =
            edges.iter().map(|row| row.iter().map(payoff).chain([IBig::ONE]).collect()).collect();
        rows.push(vec![IBig::NEG_ONE; size].into_iter().chain([IBig::ZERO]).collect());
        Self { rows, basic: (size..2 * size).collect(), free: (0..size).collect(), divisor: IBig::ONE }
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
