//! An endless stream of shuffled training batches, which `training/batches.py` reads from a pipe.
//!
//! A batch has one board size. All numbers are little-endian:
//!
//! | Field | Type | Meaning |
//! |---|---|---|
//! | header | 4 `u32` | positions, rows, columns, planes |
//! | planes | `u8` a position, cell and plane | the input |
//! | moves | 2 `f32` a position and cell | its share of the policy, and the mover's chance after it or -1 |
//! | owners | `u8` a position and cell | 0 stays empty, 1 the mover takes it, 2 the opponent, 3 occupied, 4 unknown |
//! | scalars | 4 `f32` a position | the mover's chance, its weight, the policy's weight, the reply's cell or -1 |

use std::{
    collections::BTreeMap,
    hash::{DefaultHasher, Hash, Hasher},
    io::{self, Write},
    iter::repeat_n,
    path::PathBuf,
};

use anyhow::{Result, ensure};
use parlor_hex::{Board, Cell, Position, Size};
use parlor_hex_engine::training::{Encoder, PLANES};
use rand::{Rng, SeedableRng, distr::weighted::WeightedIndex, seq::SliceRandom};
use rand_pcg::Pcg64Mcg;

use crate::{
    record::{self, Record},
    targets::{self, Targets},
};

/// One game in this many is held out from training.
const HELD_OUT: u64 = 40;
/// Games that start with the same few moves are held out together, so that none gives another away.
const TELLING_MOVES: usize = 5;
/// With fewer games than this, none can be spared, and both streams have them all.
const FEWEST_TO_SPLIT: usize = 500;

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

/// The positions of one size of board, dealt without replacement.
struct Deck<'a> {
    /// The size as the mover sees it.
    view: Size,
    encoder: Encoder,
    cards: Vec<(&'a Record, usize)>,
    dealt: usize,
}

#[derive(Default)]
struct Batch {
    planes: Vec<u8>,
    moves: Vec<[f32; 2]>,
    owners: Vec<u8>,
    scalars: Vec<[f32; 4]>,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let records = split(record::read_all(&arguments.files)?, arguments.held_out);
    let mut decks = decks(&records)?;
    ensure!(!decks.is_empty(), "the files hold no move to learn from");
    let sizes = WeightedIndex::new(decks.iter().map(|deck| deck.cards.len()))?;
    let mut random = Pcg64Mcg::seed_from_u64(arguments.seed);
    let mut output = io::stdout().lock();
    loop {
        let deck = &mut decks[random.sample(&sizes)];
        let mut batch = Batch::default();
        for _ in 0..arguments.positions {
            let (record, number) = deck.deal(&mut random);
            batch.add(&deck.encoder, record, number, random.random())?;
        }
        match output.write_all(&batch.into_bytes(deck.view)) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => return Ok(()),
            outcome => outcome?,
        }
    }
}

/// The held-out games, or the others. Where the split would leave one side empty, both have them all.
fn split(mut records: Vec<Record>, held_out: bool) -> Vec<Record> {
    let spared = records.iter().filter(|game| is_held_out(game)).count();
    if records.len() >= FEWEST_TO_SPLIT && (1..records.len()).contains(&spared) {
        records.retain(|game| is_held_out(game) == held_out);
    }
    records
}

fn is_held_out(record: &Record) -> bool {
    let mut hasher = DefaultHasher::new();
    record.moves.iter().take(TELLING_MOVES).for_each(|(action, _)| action.hash(&mut hasher));
    hasher.finish().is_multiple_of(HELD_OUT)
}

/// Sorts the positions by the size that their mover sees.
fn decks(records: &[Record]) -> Result<Vec<Deck<'_>>> {
    let mut cards = BTreeMap::<_, Vec<_>>::new();
    for record in records {
        for number in
            (0..record.moves.len()).flat_map(|number| repeat_n(number, targets::repeats(record, number)))
        {
            let white_on_rectangle = number % 2 == 1 && record.size != record.size.transposed();
            let key = (record.size.columns(), record.size.rows(), white_on_rectangle);
            cards.entry(key).or_default().push((record, number));
        }
    }
    let deck = |((_, _, turned), cards): ((u8, u8, bool), Vec<_>)| {
        let (&Record { size, .. }, _) = cards[0];
        let view = if turned { size.transposed() } else { size };
        Ok(Deck { view, encoder: Encoder::new(size)?, cards, dealt: 0 })
    };
    cards.into_iter().map(deck).collect()
}

impl<'a> Deck<'a> {
    fn deal(&mut self, random: &mut Pcg64Mcg) -> (&'a Record, usize) {
        let next = self.dealt % self.cards.len();
        if next == 0 {
            self.cards.shuffle(random);
        }
        self.dealt += 1;
        self.cards[next]
    }
}

impl Batch {
    fn add(&mut self, encoder: &Encoder, record: &Record, number: usize, rotate: bool) -> Result<()> {
        let (Position { board, to_move }, targets) =
            (record.position(number)?, Targets::new(record, number)?);
        let size = board.size();
        let turn = |cell: Cell| if rotate { size.half_turn(cell) } else { cell };
        let mut turned = Board::new(size);
        size.cells().for_each(|cell| turned.set(turn(cell), board.get(cell)));

        let mut reply = -1.0;
        for (index, (cell, planes)) in
            encoder.input(&Position { board: turned, to_move }).cells.into_iter().enumerate()
        {
            let cell = turn(cell);
            let candidate = targets.policy.iter().find(|next| next.cell == cell);
            self.planes.extend(planes);
            self.moves
                .push(candidate.map_or([0.0, -1.0], |next| [next.share, next.win_chance.unwrap_or(-1.0)]));
            self.owners.push(match (board.get(cell), targets.end.as_ref().map(|end| end.get(cell))) {
                (None, Some(None)) => 0,
                (None, Some(Some(color))) => 1 + u8::from(color != to_move),
                (Some(_), _) => 3,
                (None, None) => 4,
            });
            if targets.reply == Some(cell) {
                reply = index as f32;
            }
        }
        self.scalars.push([targets.value, targets.value_weight, targets.policy_weight, reply]);
        Ok(())
    }

    fn into_bytes(self, view: Size) -> Vec<u8> {
        let header = [self.scalars.len(), view.rows().into(), view.columns().into(), PLANES];
        let header = header.map(|field| (field as u32).to_le_bytes()).concat();
        let bytes = |numbers: &[f32]| numbers.iter().flat_map(|number| number.to_le_bytes()).collect();
        [
            header,
            self.planes,
            bytes(self.moves.as_flattened()),
            self.owners,
            bytes(self.scalars.as_flattened()),
        ]
        .concat()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The batch of one position, with the cells that hold the mover's stones and the opponent's.
    fn batch(line: &str, number: usize, rotate: bool) -> (Batch, [Vec<usize>; 2]) {
        let (record, mut batch): (Record, _) = (line.parse().unwrap(), Batch::default());
        batch.add(&Encoder::new(record.size).unwrap(), &record, number, rotate).unwrap();
        let cells = 0..record.size.area();
        let stones = [0, 11]
            .map(|plane| cells.clone().filter(|cell| batch.planes[cell * PLANES + plane] > 0).collect());
        (batch, stones)
    }

    /// White sees 3x2 transposed: `a1 a2` are cells 0 and 1, `b1 b2` 2 and 3, `c1 c2` 4 and 5.
    #[test]
    fn the_targets_turn_with_the_board() {
        let line = "3x2 black ~b1 c1/0.25/c1:0.3:0.25,a2:0.1 b2/1/b2:1:1";
        for rotate in [false, true] {
            let (batch, stones) = batch(line, 1, rotate);
            let at = |cell: usize| if rotate { 5 - cell } else { cell };
            assert_eq!(stones, [vec![], vec![at(2)]]);
            assert_eq!(
                [0, 1, 4].map(|cell| batch.moves[at(cell)]),
                [[0.0, -1.0], [0.25, -1.0], [0.75, 0.25]]
            );
            assert_eq!([0, 2, 3, 4].map(|cell| batch.owners[at(cell)]), [0, 3, 2, 1]);
            assert_eq!(batch.scalars[0][1..], [1.0, 1.0, at(3) as f32]);
            assert_eq!(batch.into_bytes(Size::new(2, 3).unwrap()).len(), 16 + 6 * (PLANES + 8 + 1) + 16);
        }
    }

    #[test]
    fn games_are_split_only_if_both_sides_get_some() {
        let sides = |records: Vec<Record>| [false, true].map(|side| split(records.clone(), side).len());
        let game = |row: usize| format!("19 black a{} b{}", 1 + row % 19, 1 + row / 19 % 19).parse().unwrap();
        assert_eq!(sides(vec![game(0); FEWEST_TO_SPLIT]), [FEWEST_TO_SPLIT; 2]);
        let [trained, spared] = sides((0..FEWEST_TO_SPLIT).map(game).collect());
        assert!(trained + spared == FEWEST_TO_SPLIT && (1..trained).contains(&spared));
    }

    #[test]
    fn a_teacher_gives_a_partial_policy_and_no_owners() {
        let (batch, _) = batch("2 black ~a1 ~b2 =pass/0.75/a2:0.5", 2, false);
        assert_eq!(batch.moves.iter().map(|cell| cell[0]).collect::<Vec<_>>(), [0.0, 0.0, 0.5, 0.0]);
        assert_eq!((batch.owners, batch.scalars[0]), (vec![3, 4, 4, 3], [0.75, 1.0, 1.0, -1.0]));
    }

    #[test]
    fn rollouts_teach_only_the_value() {
        let (batch, _) = batch("2 black ~a1 *pass/0.75/", 1, false);
        assert_eq!((batch.owners, batch.scalars[0]), (vec![3, 4, 4, 4], [0.75, 2.0, 0.0, -1.0]));
    }

    #[test]
    fn a_round_deals_each_position_from_the_deck_of_its_view_and_a_full_search_twice() {
        let records = ["3x2 black a1 b1 c1 ~a2 b2", "2 black ~a1 b1/0.5/b1:1 ?a2/1/a2:1"]
            .map(|line| line.parse().unwrap());
        let mut random = Pcg64Mcg::seed_from_u64(0);
        let round = |mut deck: Deck<'_>| {
            let mut numbers: Vec<_> = (0..deck.cards.len()).map(|_| deck.deal(&mut random).1).collect();
            numbers.sort();
            format!("{} {numbers:?}", deck.view)
        };
        let rounds: Vec<_> = decks(&records).unwrap().into_iter().map(round).collect();
        assert_eq!(rounds, ["2x2 [1, 1, 2]", "3x2 [2, 4]", "2x3 [1]"]);
    }
}
