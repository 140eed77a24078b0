//! Certificates of who wins a Hex position, and their checker. It searches nothing and trusts no table.
//!
//! A certificate is a list of claims, each of which follows from earlier ones by a rule. The last one says
//! that the winner joins its edges. `docs/proofs.md` gives the format. To audit the checker, read `step`
//! for what a claim means and `rules` for why each rule is sound; the other modules are plumbing.
//!
//! ```
//! let text = "parlor-hex-proof 1
//!     size 2x2
//!     black b1
//!     white -
//!     to-move white
//!     winner black
//!     1 first S T STb1 a2 move a2 joined
//!     2 first S T STb1 b2 move b2 joined
//!     3 second S T STb1 a2b2 or 1 2
//!     end";
//! let theorem = parlor_hex_proof::check(text)?;
//! assert_eq!((theorem.winner, theorem.steps), (parlor_hex::Color::Black, 3));
//! # Ok::<(), parlor_hex_proof::Refusal>(())
//! ```

mod graph;
mod read;
mod rules;
mod set;
mod step;
mod write;

use graph::Graph;
use parlor_hex::{Color, Position};
pub use write::Certificate;

/// What a program that writes certificates builds them from, and what tests the rules. It follows the format, and is not supported.
#[doc(hidden)]
pub mod parts {
    pub use crate::{
        graph::Graph,
        rules::verify,
        set::{Point, Set},
        step::{Claim, Excuse, ExcuseKind, Fill, Rule, Step, Turn},
    };
}

/// What a certificate proves.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Theorem {
    /// The position that was checked.
    pub position: Position,
    /// Who wins it with best play, without the swap.
    pub winner: Color,
    /// How many steps the proof has.
    pub steps: usize,
}

/// Why a certificate proves nothing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}{}: {reason}", step.map(|step| format!(", step {step}")).unwrap_or_default())]
#[non_exhaustive]
pub struct Refusal {
    /// The first line that is wrong, from 1.
    pub line: usize,
    /// The step that stands there, or should.
    pub step: Option<usize>,
    /// What is wrong with it.
    pub reason: String,
}

/// Checks a certificate, in time and memory in proportion to its length.
///
/// # Errors
/// At the first line that cannot be read, or does not follow from those before it.
pub fn check(text: &str) -> Result<Theorem, Refusal> {
    let mut lines = read::Lines::new(text);
    let (position, winner) = read::header(&mut lines).map_err(|reason| lines.refusal(None, reason))?;
    let graph = Graph::new(position.board.size(), winner);
    let mut proved = Vec::new();
    loop {
        let number = proved.len() + 1;
        let step = read::step(&mut lines, number).and_then(|step| {
            step.map(|step| rules::verify(&graph, &proved, &step).map(|()| step.claim)).transpose()
        });
        match step.map_err(|reason| lines.refusal(Some(number), reason))? {
            Some(claim) => proved.push(claim),
            None => break,
        }
    }
    rules::conclude(&graph, &proved, &position, winner)
        .and_then(|()| read::nothing_more(&mut lines))
        .map_err(|reason| lines.refusal(None, reason))?;
    Ok(Theorem { position, winner, steps: proved.len() })
}
