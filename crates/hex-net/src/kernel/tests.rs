use std::marker::PhantomData;

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::{
    portable::Portable,
    scatter::{Scattering, Vector},
    *,
};

/// Columns, rows, input channels and taps.
const SHAPES: [[usize; 4]; 8] = [
    [1, 1, 32, 7],
    [1, 3, 64, 7],
    [4, 1, 96, 7],
    [5, 4, 36, 7],
    [19, 19, 32, 7],
    [7, 9, 64, 1],
    [3, 2, 32, 1],
    [6, 6, 96, 1],
];

struct Case {
    cells: Vec<u8>,
    columns: usize,
    weights: Vec<i8>,
    taps: usize,
    channels: usize,
}

impl Case {
    fn random([columns, rows, channels, taps]: [usize; 4], largest: i8, random: &mut Pcg64Mcg) -> Self {
        let depth = channels.next_multiple_of(GROUP);
        let mut byte =
            |index| if index % depth < channels { random.random_range(-200..128).max(0) as u8 } else { 0 };
        let cells = (0..columns * rows * depth).map(&mut byte).collect();
        let weights = (0..GROUP * taps * channels).map(|_| random.random_range(-largest..=largest)).collect();
        Self { cells, columns, weights, taps, channels }
    }

    fn input(&self) -> Input<'_> {
        Input {
            cells: self.cells.as_chunks().0,
            groups: self.channels.div_ceil(GROUP),
            columns: self.columns,
        }
    }

    /// From the definition of a convolution, with a cell's neighbours taken from the rules of the game.
    fn expected(&self) -> Vec<Sums> {
        let size = parlor_hex::Size::new(self.columns, self.input().area() / self.columns).unwrap();
        let at = |cell: parlor_hex::Cell| (cell.row() as isize, cell.column() as isize);
        let sum = |cell, output: usize| {
            let near = size.neighbors(cell).filter(|_| self.taps > 1).chain([cell]);
            let terms = near.flat_map(|other| {
                let offset = (at(other).0 - at(cell).0, at(other).1 - at(cell).1);
                let tap = offsets(self.taps).iter().position(|&each| each == offset).unwrap();
                let index = other.row() as usize * self.columns + other.column() as usize;
                let weights = &self.weights[(output * self.taps + tap) * self.channels..][..self.channels];
                weights.iter().zip(&self.cells[index * self.input().groups * GROUP..])
            });
            terms.map(|(&weight, &input)| i32::from(weight) * i32::from(input)).sum()
        };
        size.cells().map(|cell| each(|output| sum(cell, output))).collect()
    }

    fn found(&self, kernel: &impl Convolve, packing: Packing, arranged: &mut Arranged) -> Vec<Sums> {
        let mut found = Vec::new();
        kernel.arrange(self.input(), arranged);
        kernel.convolve(
            self.input(),
            arranged,
            &Weights::new(&self.weights, self.taps, self.input().groups * GROUP, packing),
            |cell, sums| {
                assert_eq!(cell, found.len());
                found.push(sums);
            },
        );
        found
    }
}

fn assert_sums_are_exact(kernel: &impl Convolve, packing: Packing) {
    let (mut random, mut arranged, mut too_large) =
        (Pcg64Mcg::seed_from_u64(1), Arranged::default(), Vec::new());
    for largest in [5, 30, 45, 60, 127] {
        for shape in SHAPES {
            let case = Case::random(shape, largest, &mut random);
            let expected = case.expected();
            too_large
                .push(expected.as_flattened().iter().filter(|&&sum| i16::try_from(sum).is_err()).count());
            assert_eq!(case.found(kernel, packing, &mut arranged), expected, "{shape:?}");
        }
    }
    assert!(
        too_large.iter().any(|count| (1..4).contains(count)) && too_large.iter().any(|&count| count > 1000)
    );
}

#[test]
fn scattering_gives_the_exact_sums_even_beyond_16_bits() {
    assert_sums_are_exact(&Scattering::<_, Portable>(PhantomData), Portable::PACKING);
}

/// A check that always failed would give the right sums too, but slowly.
#[test]
fn the_checksum_passes_sums_that_fit_and_no_single_wrap() {
    let mut random = Pcg64Mcg::seed_from_u64(2);
    for shape in SHAPES {
        let (case, mut totals) = (Case::random(shape, 5, &mut random), checksum::Totals::default());
        totals.fill(case.input());
        let sums: Vec<_> =
            case.expected().iter().map(|sums| weights::Words(sums.map(|sum| sum as i16))).collect();
        let check = checksum::Check::new(&case.weights, case.taps, case.input().groups * GROUP);
        assert!(check.holds(&totals, Portable::weighted_total(&sums)), "{shape:?}");
        for channel in 0..GROUP {
            // Two more cells that add up to -2^16.
            let wrap = [weights::Words(each(|c| if c == channel { i16::MIN } else { 0 })); 2];
            assert!(!check.holds(&totals, Portable::weighted_total(&[&sums[..], &wrap].concat())));
        }
    }
}

/// Two cells are exchanged, which no checksum sees. They would be put back if they were summed again.
#[test]
fn a_repair_leaves_the_other_cells_alone_if_only_a_suspect_one_is_wrong() {
    let case = Case::random([5, 4, 36, 7], 5, &mut Pcg64Mcg::seed_from_u64(3));
    let (mut totals, mut exchanged) = (checksum::Totals::default(), case.expected());
    totals.fill(case.input());
    exchanged.swap(0, 1);
    for (wrong, repaired) in [(-30_000, &exchanged), (-20_000, &case.expected())] {
        let mut sums = exchanged.clone();
        sums[7][3] = wrong;
        checksum::Check::new(&case.weights, case.taps, 2 * GROUP).repair(case.input(), &totals, &mut sums);
        assert_eq!(&sums, repaired);
    }
}

/// Few machines have AMX, so its two instructions are also done in plain code, as Intel's manual defines them.
#[cfg(all(target_arch = "x86_64", target_os = "linux"))]
#[test]
fn the_amx_kernel_gives_the_exact_sums_on_a_model_of_its_tiles() {
    use std::cell::RefCell;

    use amx::{Amx, ROW_BYTES, ROWS, TilePair, TileUnit};
    use bytemuck::cast;
    use weights::QUAD;

    struct Model(RefCell<[Sums; 2 * ROWS]>);

    impl TileUnit for Model {
        fn multiply_add(&self, inputs: &[u8], depth: usize, weights: &TilePair) {
            let weights: [[[i8; QUAD]; GROUP]; ROWS] = cast(*weights);
            for (row, sums) in self.0.borrow_mut().iter_mut().enumerate() {
                for (index, &input) in inputs[row * depth..][..ROW_BYTES].iter().enumerate() {
                    *sums = each(|c| {
                        sums[c] + i32::from(input) * i32::from(weights[index / QUAD][c][index % QUAD])
                    });
                }
            }
        }

        fn take(&self, sums: &mut [TilePair; 2]) {
            *sums = cast(self.0.take());
        }

        fn activate(values: &Group, scale: f32) -> [u8; GROUP] {
            Portable::activate(values, scale)
        }
    }

    assert_sums_are_exact(&Amx(Model(RefCell::default())), Packing::Gathering);
}
