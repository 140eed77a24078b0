//! Arithmetic on a group of channels, written so that compilers turn it into vector code.

/// Channels come in groups of this many.
pub(crate) const GROUP: usize = 32;

/// One float for each channel of a group.
pub(crate) type Group = [f32; GROUP];

/// For each input channel, its weight in each group of output channels.
pub(crate) type Matrix = Vec<Vec<Group>>;

/// As `array::from_fn`, but certain to be inlined, and so to use the caller's vector instructions.
#[inline(always)]
pub(crate) fn each<T: Copy + Default>(value: impl Fn(usize) -> T) -> [T; GROUP] {
    let mut values = [T::default(); GROUP];
    for (channel, slot) in values.iter_mut().enumerate() {
        *slot = value(channel);
    }
    values
}

/// One instruction, where `f32::max` needs three to handle NaN.
#[inline(always)]
pub(crate) fn relu(value: f32) -> f32 {
    if 0.0 < value { value } else { 0.0 }
}

/// Adds `matrix` times `input` times `factor`.
#[inline(always)]
pub(crate) fn add_product(totals: &mut [Group], matrix: &[Vec<Group>], input: &[Group], factor: f32) {
    for (group, total) in totals.iter_mut().enumerate() {
        let mut sum = *total;
        for (weights, value) in matrix.iter().zip(input.as_flattened()) {
            let (weights, value) = (&weights[group], value * factor);
            sum = each(|c| sum[c] + weights[c] * value);
        }
        *total = sum;
    }
}

/// Summed half upon half, since a compiler may not reorder float additions itself.
#[inline(always)]
pub(crate) fn dot(a: &Group, b: &Group) -> f32 {
    let mut products: Group = each(|c| a[c] * b[c]);
    for half in [16, 8, 4, 2, 1] {
        for lane in 0..half {
            products[lane] += products[half + lane];
        }
    }
    products[0]
}
