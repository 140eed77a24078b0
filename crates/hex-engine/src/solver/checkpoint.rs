//! A search's knowledge as bytes. It holds facts and estimates about positions, and nothing of how the solver
//! keeps them, so that any later solver can go on from it.
//!
//! After the magic `PHEXCHK1` come little-endian 64-bit words. A set of cells has the bit `row * columns + column`,
//! and takes 1 word up to 64 cells, 2 up to 128, and else 6. A colour is 0 for Black and 1 for White.
//!
//! | Part | Words |
//! |---|---|
//! | A position | Black's stones, White's, the colour to move |
//! | The file | columns, rows, its position; a count and the entries; for each colour a count and the lemmas; the CRC-32 of all before |
//! | An entry | a position, its work, then 0, the proof and the disproof number as `f32` bits; or 1 + the winner, the carrier, 1 + the best move or 0 |
//! | A lemma | its stones, those with its carrier, the stones of each end, its work |

use std::{
    io::{self, BufRead},
    mem,
};

use parlor_hex::{Color, Position};

use super::{
    node::{Node, ProofNumbers, ProvedWin},
    prover::Prover,
    table::{Entry, Table},
};
use crate::{
    BoardTooLarge,
    cell_set::{CellSet, WIDE},
    connections::{Lemma, Source},
    grid::{Grid, Stones},
};

const MAGIC: &[u8; 8] = b"PHEXCHK1";

/// Why a checkpoint cannot be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CheckpointError {
    /// The bytes are something else.
    #[error("it is not a checkpoint of the solver")]
    NotACheckpoint,
    /// Its checksum or its contents are wrong.
    #[error("the checkpoint is damaged or cut off")]
    Damaged,
    /// It was made for another board, other stones or the other side to move.
    #[error("it is the checkpoint of another position")]
    OtherPosition,
    /// It has a lemma that cannot be true, so none of its proofs can be trusted.
    #[error("the checkpoint holds a false proof, as a rare fault of 0.1.0 could make; start without it")]
    FalseProof,
    /// Reading it failed.
    #[error("it cannot be read: {0}")]
    Unreadable(io::ErrorKind),
    /// The solver does not take the position.
    #[error(transparent)]
    BoardTooLarge(#[from] BoardTooLarge),
}

/// What a solver has taken from a checkpoint.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Resumed {
    /// The positions in the checkpoint.
    pub saved: usize,
    /// Those that fit in the solver's memory. They are the ones that took the most work.
    pub kept: usize,
    /// The [memory](crate::Settings::memory) in which all of them fit, with room to go on.
    pub memory_for_all: usize,
}

/// The words that the file gives to a set which the solver holds in so many.
const fn saved_words(held: usize) -> usize {
    if held <= 2 { held } else { WIDE }
}

struct Writer(Vec<u8>);

impl Writer {
    fn words<T: Into<u64>>(&mut self, words: impl IntoIterator<Item = T>) {
        self.0.extend(words.into_iter().flat_map(|word| word.into().to_le_bytes()));
    }

    fn set<const W: usize>(&mut self, set: CellSet<W>) {
        self.words(set.resized::<WIDE>().0.into_iter().take(saved_words(W)));
    }

    fn stones<const W: usize>(&mut self, stones: &Stones<W>) {
        Color::BOTH.into_iter().for_each(|color| self.set(stones.of(color)));
        self.words([stones.to_move as u64]);
    }
}

pub(super) fn write<const W: usize>(prover: &Prover<W>, position: &Position) -> Vec<u8> {
    let (grid, mut out) = (&prover.surveyor.grid, Writer(MAGIC.to_vec()));
    out.words([grid.size.columns(), grid.size.rows()]);
    out.stones(&grid.stones(position));
    out.words([prover.table.entries.len() as u64]);
    for (stones, entry) in &prover.table.entries {
        out.stones(stones);
        if let Node::Solved(ProvedWin { winner, cell, carrier }) = entry.node {
            out.words([entry.work, 1 + winner as u32]);
            out.set(carrier);
            out.words([cell.map_or(0, |cell| cell + 1)]);
        } else {
            out.words([entry.work, 0, entry.numbers.proof.to_bits(), entry.numbers.disproof.to_bits()]);
        }
    }
    for lemmas in Color::BOTH.map(|color| prover.lemmas.learned(color)) {
        out.words([lemmas.len() as u64]);
        for Lemma { stones, area, ends: [first, second], work, .. } in lemmas {
            [stones, area, first, second].into_iter().for_each(|set| out.set(set));
            out.words([work]);
        }
    }
    out.words([crc32fast::hash(&out.0)]);
    out.0
}

/// Gives all words but the last, which is the checksum. A checkpoint may be larger than the memory.
struct Reader<'a> {
    input: &'a mut dyn BufRead,
    ahead: [u8; 8],
    sum: crc32fast::Hasher,
    /// Why no more words come. The end of the input is one reason.
    end: Option<io::ErrorKind>,
}

impl Reader<'_> {
    fn bytes(&mut self) -> Option<[u8; 8]> {
        let mut next = [0; 8];
        self.end = self.end.or_else(|| self.input.read_exact(&mut next).err().map(|error| error.kind()));
        self.end.is_none().then(|| mem::replace(&mut self.ahead, next)).inspect(|word| self.sum.update(word))
    }

    /// Reads what is left, and compares the checksum.
    fn finish(mut self) -> Result<(), CheckpointError> {
        while self.bytes().is_some() {}
        match self.end {
            Some(kind) if kind != io::ErrorKind::UnexpectedEof => Err(CheckpointError::Unreadable(kind)),
            _ if u64::from(self.sum.finalize()) == u64::from_le_bytes(self.ahead) => Ok(()),
            _ => Err(CheckpointError::Damaged),
        }
    }

    fn word<T: TryFrom<u64>>(&mut self) -> Option<T> {
        u64::from_le_bytes(self.bytes()?).try_into().ok()
    }

    fn set<const W: usize>(&mut self, within: CellSet<W>) -> Option<CellSet<W>> {
        let mut set = CellSet::<WIDE>::EMPTY;
        for word in &mut set.0[..saved_words(W)] {
            *word = self.word()?;
        }
        set.is_within(within.resized()).then(|| set.resized())
    }

    fn estimate(&mut self) -> Option<f32> {
        self.word().map(f32::from_bits).filter(|&number| number > 0.0)
    }

    fn stones<const W: usize>(&mut self, all: CellSet<W>) -> Option<Stones<W>> {
        let black = self.set(all)?;
        Some(Stones::new([black, self.set(all - black)?], *Color::BOTH.get(self.word::<usize>()?)?))
    }

    fn entry<const W: usize>(&mut self, all: CellSet<W>) -> Option<(Stones<W>, Entry<W>)> {
        let stones = self.stones(all)?;
        let (empty, work) = (all - stones.occupied(), self.word()?);
        let (node, numbers) = match self.word::<usize>()?.checked_sub(1) {
            None => {
                (Node::Unexpanded(None), ProofNumbers { proof: self.estimate()?, disproof: self.estimate()? })
            }
            Some(winner) => {
                let (winner, carrier) = (*Color::BOTH.get(winner)?, self.set(empty)?);
                let cell = self.word::<u16>()?.checked_sub(1);
                cell.is_none_or(|cell| empty.into_iter().any(|free| free == usize::from(cell)))
                    .then_some(())?;
                (Node::Solved(ProvedWin { winner, cell, carrier }), ProofNumbers::INFINITE)
            }
        };
        Some((stones, Entry { node, numbers, work, visitors: 0 }))
    }

    fn lemma<const W: usize>(&mut self, all: CellSet<W>) -> Option<Lemma<W>> {
        let (stones, area) = (self.set(all)?, self.set(all)?);
        let (ends, work) = ([self.set(stones & area)?, self.set(stones & area)?], self.word()?);
        Some(Lemma { stones, area, ends, work, source: Source::Win(None) })
    }

    /// Hands over the entries, and returns their number and the lemmas.
    fn contents<const W: usize>(
        &mut self,
        all: CellSet<W>,
        mut take: impl FnMut(Stones<W>, Entry<W>),
    ) -> Option<Contents<W>> {
        let (entries, mut lemmas) = (self.word()?, Vec::new());
        for _ in 0..entries {
            let (stones, entry) = self.entry(all)?;
            take(stones, entry);
        }
        for color in Color::BOTH {
            for _ in 0..self.word::<usize>()? {
                lemmas.push((color, self.lemma(all)?));
            }
        }
        Some(Contents { entries, lemmas })
    }
}

pub(super) struct Contents<const W: usize> {
    entries: usize,
    lemmas: Vec<(Color, Lemma<W>)>,
}

/// Reads a checkpoint whose position `is_wanted`. What it hands to `take` is void if it then fails.
pub(super) fn scan<const W: usize>(
    grid: &Grid<W>,
    input: &mut dyn BufRead,
    is_wanted: impl FnOnce(Stones<W>) -> bool,
    take: impl FnMut(Stones<W>, Entry<W>),
) -> Result<Contents<W>, CheckpointError> {
    let mut ahead = [0; 8];
    match input.read_exact(&mut ahead).map_err(|error| error.kind()) {
        Ok(()) if ahead == *MAGIC => {}
        Ok(()) | Err(io::ErrorKind::UnexpectedEof) => return Err(CheckpointError::NotACheckpoint),
        Err(kind) => return Err(CheckpointError::Unreadable(kind)),
    }
    let mut reader = Reader { input, ahead, sum: crc32fast::Hasher::new(), end: None };
    let start = [u64::from_le_bytes(*MAGIC), grid.size.columns().into(), grid.size.rows().into()];
    let is_own = start.into_iter().all(|word| reader.word() == Some(word))
        && reader.stones(grid.all).is_some_and(is_wanted);
    let contents = is_own.then(|| reader.contents(grid.all, take));
    reader.finish()?;
    contents.ok_or(CheckpointError::OtherPosition)?.ok_or(CheckpointError::Damaged)
}

/// Whose checkpoint a search goes on from.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Origin {
    SamePosition,
    /// Only the entries that can follow the new position are of use.
    EarlierPosition,
}

pub(super) fn read<const W: usize>(
    prover: &mut Prover<W>,
    position: &Position,
    origin: Origin,
    input: &mut dyn BufRead,
) -> Result<Resumed, CheckpointError> {
    let (grid, table) = (&prover.surveyor.grid, &mut prover.table);
    let (root, is_own) = (grid.stones(position), origin == Origin::SamePosition);
    let is_wanted = |saved| if is_own { saved == root } else { root.includes(&saved) };
    let Contents { entries: saved, lemmas } = scan(grid, input, is_wanted, |stones, entry| {
        if is_own || stones.includes(&root) {
            table.insert(stones, entry);
        }
    })?;
    if !lemmas.iter().all(|(color, lemma)| lemma.is_possible(grid, *color)) {
        return Err(CheckpointError::FalseProof);
    }
    lemmas.into_iter().for_each(|(color, lemma)| prover.lemmas.add(color, lemma));
    let memory_for_all = prover.overhead.saturating_add(Table::<W>::memory_for(saved));
    Ok(Resumed { saved, kept: prover.table.entries.len().min(saved), memory_for_all })
}
