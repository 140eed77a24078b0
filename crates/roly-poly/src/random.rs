//! A generator small enough for an 8-bit chip.

/// A Weyl sequence through MurmurHash3's finaliser, so that every seed is good, 0 and neighbours too.
#[derive(Clone, Debug)]
pub(crate) struct Random(pub u32);

impl Random {
    /// A number from 0 to `limit - 1`.
    pub fn below(&mut self, limit: u16) -> u16 {
        self.0 = self.0.wrapping_add(0x9e37_79b9);
        let mut mixed = self.0;
        mixed = (mixed ^ (mixed >> 16)).wrapping_mul(0x85eb_ca6b);
        mixed = (mixed ^ (mixed >> 13)).wrapping_mul(0xc2b2_ae35);
        (((mixed >> 16) * u32::from(limit)) >> 16) as u16
    }
}
