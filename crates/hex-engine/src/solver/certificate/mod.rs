//! Certificates, made in a second pass so that the search pays nothing for them.
//!
//! The pass walks the winner's strategy. It takes the moves from the solver's table, and from a search where
//! the table has none. It trusts none of the table's verdicts: it runs H-search again with a trace, and learns
//! lemmas of its own, each of which has its step.

mod derive;
mod steps;
mod strategy;
mod template;

use parlor_hex::Position;
use parlor_hex_proof::Certificate;
use strategy::Strategy;
use template::Templates;

use super::prover::{Budget, Prover};
use crate::connections::template::Template;

pub(super) fn make<const W: usize>(
    prover: &mut Prover<W>,
    position: &Position,
    templates: &[Template],
    budget: Budget<'_>,
) -> Option<Certificate> {
    let (stones, mut templates) = (prover.surveyor.grid.stones(position), Templates::new(templates, budget));
    let winner = prover.prove(stones, budget)?.winner;
    let steps = Strategy::prove(prover, stones, winner, &mut templates, None)?;
    Some(Certificate { position: position.clone(), winner, steps })
}
