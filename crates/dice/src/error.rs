//! What can go wrong.

use crate::{Die, Set};

/// Why a question about dice has no answer. Each message says what would be right.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A die without faces.
    #[error("a die needs at least one face, as in 2,2,4,4,9,9 or d6")]
    EmptyDie,
    /// A die with more than [`Die::MAX_FACES`] faces.
    #[error("a die has at most {} faces", Die::MAX_FACES)]
    TooManyFaces,
    /// A set with too few or too many dice.
    #[error("a set has 2 to {} dice, and this one has {}", Set::MAX_DICE, .0)]
    SetSize(usize),
    /// A name that is empty or too long.
    #[error("a name has 1 to {} characters, unlike \"{}\"", Set::MAX_NAME, excerpt(.0))]
    NameLength(String),
    /// Two dice of one name.
    #[error("two dice are called \"{0}\"; give each its own name")]
    DuplicateName(String),
    /// An answer that does not pick one or two dice of the set.
    #[error("\"{}\" is not a choice: type one or two of {choices}, as in {example}", excerpt(.typed))]
    Choice {
        /// What the player typed.
        typed: String,
        /// The dice on offer.
        choices: String,
        /// An answer that would do.
        example: String,
    },
}

/// The start of a user's text, short enough for a message.
pub(crate) fn excerpt(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}
