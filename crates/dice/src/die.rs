//! One die.

use std::{fmt, sync::Arc};

use crate::Error;

/// A die whose faces are equally likely integers, in the order given.
///
/// ```
/// let red = parlor_dice::Die::new([1, 4, 4, 4, 4, 4])?;
/// assert_eq!(red.to_string(), "1 4 4 4 4 4");
/// # Ok::<(), parlor_dice::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Die {
    faces: Arc<[i64]>,
}

impl Die {
    /// The most faces that a die can have.
    pub const MAX_FACES: usize = 1_000_000;

    /// A die with these faces.
    ///
    /// # Errors
    /// If there are none, or more than [`Die::MAX_FACES`].
    pub fn new(faces: impl IntoIterator<Item = i64>) -> Result<Self, Error> {
        let faces: Arc<[i64]> = faces.into_iter().take(Self::MAX_FACES + 1).collect();
        match faces.len() {
            0 => Err(Error::EmptyDie),
            1..=Self::MAX_FACES => Ok(Self { faces }),
            _ => Err(Error::TooManyFaces),
        }
    }

    /// The faces, of which there is at least one.
    pub fn faces(&self) -> &[i64] {
        &self.faces
    }
}

impl fmt::Display for Die {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.faces[0])?;
        self.faces[1..].iter().try_for_each(|face| write!(f, " {face}"))
    }
}
