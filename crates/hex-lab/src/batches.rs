//! An endless stream of shuffled training batches, which `training/batches.py` reads from a pipe.
//!
//! A batch has one board size. All numbers are little-endian:
//!
//! | Field | Type | Meaning |
//! |---|---|---|
//! | header | 4 `u32` | positions, rows, columns, planes |
//! | planes | `u8` a plane, cell and position | the input |
//! | policy | `f32` a cell and position | the moves to learn; sums to the position's weight |
//! | owner | `u8` a cell and position | 0 stays empty, 1 the mover takes it, 2 the opponent, 3 occupied |
//! | value | 2 `f32` a position | the mover's chance of winning, and its weight |

use std::{
    collections::BTreeMap,
    hash::{DefaultHasher, Hash, Hasher},
    io::{self, Write},
    path::PathBuf,
};

use anyhow::{Result, ensure};
use parlor_hex::{Board, Cell, Move, Position, Size};
use parlor_hex_engine::training::{Encoder, PLANES};
use rand::{Rng, SeedableRng, distr::weighted::WeightedIndex, seq::SliceRandom};
use rand_pcg::Pcg64Mcg;

use crate::record::{self, Lesson, Record};

/// One game in this many is held out from training.
const HELD_OUT: u64 = 50;
/// With fewer games than this, none can be spared, and both streams have them all.
const FEWEST_TO_SPLIT: usize = 1000;
/// The share of the search's estimate in a value target; the rest is the game's result.
const SEARCH_SHARE: f32 = 0.6;
/// The loser's moves are worse examples than the winner's.
const LOSER_WEIGHT: f32 = 0.6;
/// Results of imitated games are noisy, and soon learned by heart.
const IMITATED_VALUE_WEIGHT: f32 = 0.4;
/// The size of a proof moves its value only a little, and yet steers the solver.
const PROVED_VALUE_WEIGHT: f32 = 4.0;

#[derive(clap::Args)]
pub struct Arguments {
    /// Files of games; a file named twice counts twice
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// Positions in a batch
    #[arg(long, default_value_t = 128)]
    positions: usize,
    /// Stream the held-out games instead of the others
    #[arg(long)]
    held_out: bool,
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

/// The moves to learn from on one size of board, dealt without replacement.
struct Deck<'a> {
    encoder: Encoder,
    cards: Vec<(&'a Record, usize)>,
    dealt: usize,
}

#[derive(Default)]
struct Batch {
    planes: Vec<u8>,
    policy: Vec<u8>,
    owner: Vec<u8>,
    value: Vec<u8>,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let mut records = record::read_all(&arguments.files)?;
    if records.len() >= FEWEST_TO_SPLIT {
        records.retain(|game| is_held_out(game) == arguments.held_out);
    }
    let mut decks = decks(&records)?;
    ensure!(!decks.is_empty(), "the files hold no move to learn from");
    let sizes = WeightedIndex::new(decks.iter().map(|(_, deck)| deck.cards.len()))?;
    let mut random = Pcg64Mcg::seed_from_u64(arguments.seed);
    let mut output = io::stdout().lock();
    loop {
        let (view, deck) = &mut decks[random.sample(&sizes)];
        let mut batch = Batch::default();
        for _ in 0..arguments.positions {
            if deck.dealt % deck.cards.len() == 0 {
                deck.cards.shuffle(&mut random);
            }
            let (record, number) = deck.cards[deck.dealt % deck.cards.len()];
            deck.dealt += 1;
            batch.add(&deck.encoder, record, number, random.random())?;
        }
        let header = [arguments.positions, view.rows().into(), view.columns().into(), PLANES];
        let header = header.map(|field| (field as u32).to_le_bytes()).concat();
        match output.write_all(&[header, batch.planes, batch.policy, batch.owner, batch.value].concat()) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => return Ok(()),
            outcome => outcome?,
        }
    }
}

fn is_held_out(record: &Record) -> bool {
    let mut hasher = DefaultHasher::new();
    record.moves.iter().for_each(|(action, _)| action.hash(&mut hasher));
    hasher.finish().is_multiple_of(HELD_OUT)
}

/// Sorts the moves by the size that their mover sees.
fn decks(records: &[Record]) -> Result<Vec<(Size, Deck<'_>)>> {
    let mut cards = BTreeMap::<_, Vec<_>>::new();
    for record in records {
        for (number, (action, lesson)) in record.moves.iter().enumerate() {
            // People choose their first stone with the swap in mind, not for its strength.
            let skipped = *lesson == Lesson::Nothing || (*lesson == Lesson::Imitate && number == 0);
            if !skipped && (matches!(action, Move::Place(_)) || *lesson != Lesson::Imitate) {
                let white_on_rectangle = number % 2 == 1 && record.size != record.size.transposed();
                let key = (record.size.columns(), record.size.rows(), white_on_rectangle);
                cards.entry(key).or_default().push((record, number));
            }
        }
    }
    let deck = |((_, _, turned), cards): ((u8, u8, bool), Vec<_>)| {
        let (&Record { size, .. }, _) = cards[0];
        Ok((
            if turned { size.transposed() } else { size },
            Deck { encoder: Encoder::new(size)?, cards, dealt: 0 },
        ))
    };
    cards.into_iter().map(deck).collect()
}

impl Batch {
    fn add(&mut self, encoder: &Encoder, record: &Record, number: usize, rotate: bool) -> Result<()> {
        let Position { board, to_move } = record.position(number)?;
        let mut end = record.position(record.moves.len())?.board;
        let size = board.size();
        let turn = |cell: Cell| if rotate { size.half_turn(cell) } else { cell };
        let mut turned = Board::new(size);
        size.cells().for_each(|cell| turned.set(turn(cell), board.get(cell)));

        let result = f32::from(record.winner == to_move);
        let (policy, value) = match &record.moves[number] {
            (_, Lesson::Searched { win_chance, policy }) => {
                (policy.clone(), [SEARCH_SHARE * win_chance + (1.0 - SEARCH_SHARE) * result, 1.0])
            }
            (_, Lesson::Proved { value, policy, carrier }) => {
                carrier.iter().for_each(|&cell| end.set(cell, Some(record.winner)));
                (policy.clone(), [*value, PROVED_VALUE_WEIGHT])
            }
            (Move::Place(cell), _) => {
                (vec![(*cell, result.max(LOSER_WEIGHT))], [result, IMITATED_VALUE_WEIGHT])
            }
            _ => unreachable!("decks hold only stones"),
        };
        self.value.extend(value.into_iter().flat_map(f32::to_le_bytes));
        for (cell, planes) in encoder.input(&Position { board: turned, to_move }).cells {
            let cell = turn(cell);
            let share = policy.iter().find(|entry| entry.0 == cell).map_or(0.0, |entry| entry.1);
            self.planes.extend(planes);
            self.policy.extend(share.to_le_bytes());
            self.owner.push(match (board.get(cell), end.get(cell)) {
                (Some(_), _) => 3,
                (None, None) => 0,
                (None, Some(color)) => 1 + u8::from(color != to_move),
            });
        }
        Ok(())
    }
}
