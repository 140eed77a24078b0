//! Certificates, made in a second pass so that the search pays nothing for them.
//!
//! The pass walks the winner's strategy. It takes the moves from the solver's table, and from a search where
//! the table has none. It trusts none of the table's verdicts: it runs H-search again with a trace, and learns
//! lemmas of its own, each of which has its step.

mod derive;
mod steps;
mod strategy;
mod template;

use parlor_hex::{Color, Position};
use parlor_hex_proof::Certificate;
use rustc_hash::FxHashMap;
pub(super) use steps::needed_by_last;
pub(super) use strategy::Strategy;
pub(super) use template::Templates;

use super::prover::{Budget, Prover};
use crate::{BoardTooLarge, cell_set::CellSet, connections::template::Template, grid::Stones};

/// The positions that earlier pieces of a certificate prove.
pub(super) type Pieces<const W: usize> = FxHashMap<Stones<W>, Piece<W>>;

#[derive(Clone, Copy)]
pub(super) struct Piece<const W: usize> {
    /// Counted from 1.
    pub number: usize,
    pub winner: Color,
    pub carrier: CellSet<W>,
}

/// Why no certificate can be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CertificateError {
    /// Its steps do not fit in the solver's [memory](crate::Settings::memory).
    #[error("the certificate needs more memory than the solver was given")]
    OutOfMemory,
    /// The solver does not take the position.
    #[error(transparent)]
    BoardTooLarge(#[from] BoardTooLarge),
}

pub(super) fn make<const W: usize>(
    prover: &mut Prover<W>,
    position: &Position,
    templates: &[Template],
    budget: Budget<'_>,
) -> Result<Option<Certificate>, CertificateError> {
    let (stones, mut templates) = (prover.surveyor.grid.stones(position), Templates::new(templates, budget));
    let Some(winner) = prover.prove(stones, budget).map(|proved| proved.winner) else { return Ok(None) };
    let steps = Strategy::prove(prover, stones, winner, &mut templates, None, &Pieces::default());
    prover.table.end_loan();
    match steps {
        None if !budget.is_spent() => Err(CertificateError::OutOfMemory),
        _ => Ok(steps.map(|steps| Certificate { position: position.clone(), winner, steps })),
    }
}
