//! The sums of a convolution, for any vector instructions.
//!
//! About two inputs in three are zero. So an output cell does not gather from its neighbours: each
//! input that is not zero is scattered to the seven cells around it, whose sums are held in registers.
//! The additions wrap, so only the final sum has to fit in 16 bits, and [`super::checksum`] sees that it does.

use std::{hint::black_box, marker::PhantomData};

use bytemuck::cast_slice;

use super::{
    Arranged, Convolve, Input, Packing, Sums, TAPS, Weights,
    checksum::{MULTIPLIERS, Totals, dot},
    weights::Words,
};
use crate::{
    input::input,
    lanes::{GROUP, Group, each},
};

/// What a scattering kernel keeps from call to call.
#[derive(Default)]
pub(super) struct Scratch {
    /// For each cell and group of the input, as [`Vector::nonzero`].
    nonzero: Vec<u32>,
    totals: Totals,
    /// The sums, with a spare place before each row and a spare row above and below.
    board: Vec<Words>,
}

/// The kernel that scatters with the instructions of `V`.
pub(super) struct Scattering<const LANES: usize, V>(pub PhantomData<V>);

impl<const LANES: usize, V: Vector<LANES>> Convolve for Scattering<LANES, V> {
    #[inline(always)]
    fn arrange(&self, input: Input<'_>, arranged: &mut Arranged) {
        let Scratch { nonzero, totals, board } = &mut arranged.scattering;
        board.resize((input.area() / input.columns + 2) * (input.columns + 1) + 1, Words::default());
        nonzero.resize(input.cells.len(), 0);
        V::outlined(
            #[inline(always)]
            || {
                for (bits, inputs) in nonzero.iter_mut().zip(input.cells) {
                    *bits = V::nonzero(inputs);
                }
                totals.fill(input);
            },
        );
    }

    #[inline(always)]
    fn convolve(
        &self,
        input: Input<'_>,
        arranged: &mut Arranged,
        weights: &Weights,
        mut finish: impl FnMut(usize, Sums),
    ) {
        let (Scratch { nonzero, totals, board }, columns) = (&mut arranged.scattering, input.columns);
        let terms: u32 = nonzero.iter().map(|bits| bits.count_ones()).sum();
        arranged.products += u64::from(terms) * (V::INPUTS * weights.taps * GROUP) as u64;
        match (weights.taps, input.groups) {
            // Most layers are of this kind, and gain from a loop that is compiled for one group.
            (TAPS, 1) => V::outlined(
                #[inline(always)]
                || V::scatter(Input { cells: input.cells, groups: 1, columns }, nonzero, weights, board),
            ),
            (TAPS, _) => V::outlined(
                #[inline(always)]
                || V::scatter(input, nonzero, weights, board),
            ),
            _ => V::outlined(
                #[inline(always)]
                || V::pointwise(input, nonzero, weights, board),
            ),
        }
        let stride = columns + 1;
        let places = &mut board[stride..][..input.area() / columns * stride];
        places.iter_mut().step_by(stride).for_each(|spare| *spare = Words::default());
        if !weights.check.holds(totals, V::weighted_total(places)) {
            let cells = places.chunks_exact(stride).flat_map(|places| &places[1..]);
            let mut sums: Vec<Sums> = cells.map(|sums| each(|c| sums.0[c].into())).collect();
            V::outlined(
                #[inline(always)]
                || weights.check.repair(input, totals, &mut sums),
            );
            for (cell, sums) in sums.into_iter().enumerate() {
                finish(cell, sums);
            }
            return;
        }
        for (row, places) in places.chunks_exact(stride).enumerate() {
            for (column, sums) in places[1..].iter().enumerate() {
                finish(row * columns + column, each(|c| sums.0[c].into()));
            }
        }
    }

    #[inline(always)]
    fn activate(values: &Group, scale: f32) -> [u8; GROUP] {
        V::activate(values, scale)
    }
}

/// `LANES` sums in vector registers, and the instructions for them.
pub(super) trait Vector<const LANES: usize>: Copy {
    /// The input channels that make a term.
    const INPUTS: usize;
    const PACKING: Packing = Packing::Scattering { lanes: LANES, term: Self::INPUTS };

    fn load(words: &[i16; LANES]) -> Self;
    fn store(self) -> [i16; LANES];
    /// Adds a term's inputs times their weights.
    fn multiply_add(self, inputs: u16, weights: Self) -> Self;
    /// A bit for each term of these inputs that is not zero.
    fn nonzero(inputs: &[u8; GROUP]) -> u32;

    /// Runs `work` as a function of its own, which then has all the registers to itself.
    #[inline(never)]
    fn outlined<T>(work: impl FnOnce() -> T) -> T {
        work()
    }

    /// Multiplies and adds with no memory in the way, which gives the processor's peak. Returns the products.
    #[inline(always)]
    fn spin(rounds: usize) -> usize {
        let (inputs, mut sums) = black_box((3, [Self::load(&[1; LANES]); TAPS]));
        for _ in 0..rounds {
            for sum in &mut sums {
                *sum = sum.multiply_add(inputs, *sum);
            }
        }
        black_box(sums);
        rounds * TAPS * LANES * Self::INPUTS
    }

    /// Rounds each value times `scale` to an input.
    #[inline(always)]
    fn activate(values: &Group, scale: f32) -> [u8; GROUP] {
        each(|c| input(values[c] * scale))
    }

    /// Each sum times its channel's multiplier, added up.
    #[inline(always)]
    fn weighted_total(places: &[Words]) -> i32 {
        // A compiler makes the best vector code of a long run.
        static RUN: [[i16; GROUP]; 32] = [MULTIPLIERS; _];
        let runs = places.chunks(RUN.len()).map(|run| dot::<i16, _>(cast_slice(run), RUN.as_flattened()));
        runs.fold(0, i32::wrapping_add)
    }

    /// Hands `add` the number and the inputs of each of a cell's terms that is not zero.
    #[inline(always)]
    fn for_each_term(cell: &[[u8; GROUP]], nonzero: &[u32], mut add: impl FnMut(usize, u16)) {
        for (group, (inputs, mut bits)) in cell.iter().zip(nonzero.iter().copied()).enumerate() {
            while bits != 0 {
                let term = bits.trailing_zeros() as usize % (GROUP / Self::INPUTS);
                let inputs = match Self::INPUTS {
                    1 => inputs[term].into(),
                    _ => u16::from_le_bytes(inputs.as_chunks().0[term]),
                };
                add(group * GROUP / Self::INPUTS + term, inputs);
                bits &= bits - 1;
            }
        }
    }

    /// Fills the board of sums of a convolution that has one tap.
    #[inline(always)]
    fn pointwise(input: Input<'_>, nonzero: &[u32], weights: &Weights, board: &mut [Words]) {
        let runs = cast_slice::<_, i16>(&weights.words).as_chunks::<LANES>().0;
        for (run, weights) in runs.chunks(weights.inputs / Self::INPUTS).enumerate() {
            let places = board.chunks_mut(input.columns + 1).skip(1).flat_map(|places| &mut places[1..]);
            let cells = input.cells.chunks_exact(input.groups).zip(nonzero.chunks_exact(input.groups));
            for (place, (cell, nonzero)) in places.zip(cells) {
                let mut sums = Self::load(&[0; LANES]);
                Self::for_each_term(
                    cell,
                    nonzero,
                    #[inline(always)]
                    |term, inputs| sums = sums.multiply_add(inputs, Self::load(&weights[term])),
                );
                place.0.as_chunks_mut().0[run] = sums.store();
            }
        }
    }

    /// Fills the board of sums of a convolution that has all taps.
    ///
    /// A step to the right leaves three of the seven cells behind, and meets one of the row below for the first time.
    #[inline(always)]
    fn scatter(input: Input<'_>, nonzero: &[u32], weights: &Weights, board: &mut [Words]) {
        let (Input { cells, groups, columns }, zero) = (input, Self::load(&[0; LANES]));
        let stride = columns + 1;
        board[stride..2 * stride].fill(Words::default());
        let terms = cast_slice::<_, i16>(&weights.words).as_chunks::<LANES>().0.as_chunks::<TAPS>().0;
        for (run, weights) in terms.chunks(weights.inputs / Self::INPUTS).enumerate() {
            let load = |sums: &Words| Self::load(&sums.0.as_chunks().0[run]);
            let store = |sums: &mut Words, vector: Self| sums.0.as_chunks_mut().0[run] = vector.store();
            let rows = cells.chunks_exact(columns * groups).zip(nonzero.chunks_exact(columns * groups));
            for (row, (cells, nonzero)) in rows.enumerate() {
                let (above, rest) = board[row * stride..][..=3 * stride].split_at_mut(stride);
                let (level, below) = rest.split_at_mut(stride);
                let mut sums = [zero; TAPS];
                (sums[0], sums[3]) = (load(&above[1]), load(&level[1]));
                let cells = cells.chunks_exact(groups).zip(nonzero.chunks_exact(groups));
                for (column, (cell, nonzero)) in (1..stride).zip(cells) {
                    // Beyond the last column any sums will do, since they are dropped.
                    let next = (column + 1).min(columns);
                    (sums[1], sums[4], sums[6]) = (load(&above[next]), load(&level[next]), zero);
                    Self::for_each_term(
                        cell,
                        nonzero,
                        #[inline(always)]
                        |term, inputs| {
                            let taps = &weights[term];
                            for tap in 0..TAPS {
                                sums[tap] = sums[tap].multiply_add(inputs, Self::load(&taps[tap]));
                            }
                        },
                    );
                    store(&mut above[column], sums[0]);
                    store(&mut level[column - 1], sums[2]);
                    store(&mut below[column - 1], sums[5]);
                    (sums[0], sums[2], sums[3], sums[5]) = (sums[1], sums[3], sums[4], sums[6]);
                }
                store(&mut level[columns], sums[2]);
                store(&mut below[columns], sums[5]);
            }
        }
    }
}
