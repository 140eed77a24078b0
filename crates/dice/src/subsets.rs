//! The ways to choose some dice of a set.

/// Every choice of `size` indices below `count`, each in rising order, as a dictionary would list them.
pub(crate) fn subsets(count: usize, size: usize) -> impl Iterator<Item = Vec<usize>> {
    std::iter::successors((size <= count).then(|| (0..size).collect::<Vec<_>>()), move |subset| {
        let moved = (0..size).rfind(|&place| subset[place] + size - place < count)?;
        Some(subset[..moved].iter().copied().chain(subset[moved] + 1..).take(size).collect())
    })
}
