//! Every face against every face: why the odds are what they are.

use std::cmp::Ordering;

use crate::{Error, Pool};

/// The faces of two dice in rising order. Each pair of them is equally likely.
///
/// ```
/// use parlor_dice::{Grid, Pool, Set};
/// let [green, red] = ["green", "red"].map(|name| Pool::parse(name, &Set::classic()).unwrap());
/// let grid = Grid::new([&green, &red])?;
/// assert_eq!(grid.count(std::cmp::Ordering::Greater), 21);
/// # Ok::<(), parlor_dice::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Grid {
    /// The faces of the first die.
    pub rows: Vec<i64>,
    /// The faces of the second die.
    pub columns: Vec<i64>,
}

impl Grid {
    /// The most rows or columns.
    pub const MAX_FACES: usize = 100;

    /// The grid of two dice. A small pool counts as one die with a face for each way it can fall.
    ///
    /// # Errors
    /// If either has more than [`Grid::MAX_FACES`] faces.
    pub fn new(pools: [&Pool; 2]) -> Result<Self, Error> {
        let [rows, columns] = pools.map(|pool| match pool.to_die() {
            Ok(die) if die.faces().len() <= Self::MAX_FACES => {
                let mut faces = die.faces().to_vec();
                faces.sort_unstable();
                Ok(faces)
            }
            Ok(_) | Err(Error::TooManyFaces) => Err(Error::TooLarge {
                reason: format!("{} can fall in too many ways for a grid", pool.name()),
                advice: format!("the most that would do is {}", Self::MAX_FACES),
            }),
            Err(error) => Err(error),
        });
        Ok(Self { rows: rows?, columns: columns? })
    }

    /// For each row, how its face compares with that of each column.
    pub fn outcomes(&self) -> impl Iterator<Item = Vec<Ordering>> {
        self.rows.iter().map(|row| self.columns.iter().map(|column| row.cmp(column)).collect())
    }

    /// The number of pairs with this outcome for the first die.
    pub fn count(&self, outcome: Ordering) -> usize {
        self.outcomes().flatten().filter(|&other| other == outcome).count()
    }
}
