//! Lists a position's positive inputs, with no branch that depends on them.

use crate::lanes::Instructions;

/// For each byte, the numbers of its set bits.
static SET_BITS: [[u16; 8]; 256] = {
    let mut table = [[0; 8]; 256];
    let mut byte = 1;
    while byte < 256 {
        // The bits of the byte without its highest one, and then that one.
        let highest = (byte as u8).ilog2();
        table[byte] = table[byte - (1 << highest)];
        table[byte][byte.count_ones() as usize - 1] = highest as u16;
        byte += 1;
    }
    table
};

#[derive(Default)]
pub struct Positives {
    channels: Vec<u16>,
    /// Where each cell's channels start, and where the last one's end.
    starts: Vec<usize>,
}

impl Positives {
    /// `x` has `inputs` values for each cell.
    #[inline(always)]
    pub fn list(&mut self, cpu: impl Instructions, x: &[f32], inputs: usize) {
        self.channels.resize(x.len() + 8, 0);
        self.starts.resize(x.len() / inputs + 1, 0);
        let (channels, mut count) = (&mut self.channels[..], 0);
        for (cell, end) in x.chunks_exact(inputs).zip(&mut self.starts[1..]) {
            for (first, values) in (0..).step_by(8).zip(cell.as_chunks().0) {
                let mask = cpu.positive_mask(*values) % 256;
                channels[count..count + 8].copy_from_slice(&SET_BITS[mask].map(|bit| first + bit));
                count += mask.count_ones() as usize;
            }
            *end = count;
        }
    }

    /// The channels that are positive in a cell.
    #[inline(always)]
    pub fn of(&self, cell: usize) -> &[u16] {
        &self.channels[self.starts[cell]..self.starts[cell + 1]]
    }
}
