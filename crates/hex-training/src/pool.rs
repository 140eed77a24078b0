//! Many games at once, whose questions are evaluated together.
//!
//! Each game is an `async` function that waits for the network. A round lets every game run up to its next question.
//! Each has its own random numbers, so the samples depend on the seed, and not on the threads.

use std::{
    future::poll_fn,
    mem,
    pin::Pin,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    task::{Context, Poll, Waker},
};

use parlor_hex::{Color, Game, Size};
use parlor_hex_engine::training::Ask;
use parlor_hex_grid::{
    grid::{BoardTooLarge, Grid, MAX_AREA, Stones},
    view::View,
};
use parlor_hex_net::{Evaluate, Evaluation, PLANES, Planes};
use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;
use rayon::prelude::*;

use crate::{SampleSet, boards, rollouts, self_play, targets::Targets};

/// Fewer games than this are not worth another thread.
const FEWEST_A_THREAD: usize = 8;

/// What the games of a pool make.
#[derive(Clone, Copy, Debug)]
pub enum Job {
    /// Games with a search for every move.
    SelfPlay {
        /// Those of a full search.
        visits: u64,
    },
    /// Openings with stray stones, judged by rollouts.
    Rollouts,
}

/// What a network makes of some [`boards`]: the logit of each cell, and for each board that of the mover's win.
#[derive(Debug)]
pub struct Outputs {
    /// By board and cell.
    pub policy: Vec<f32>,
    /// By board.
    pub value: Vec<f32>,
    /// By board and cell, as [`Evaluation::move_value`].
    pub move_value: Vec<f32>,
}

/// Arrays with a fixed place for each game of a pool. Cells are in the order of the mover's [`View`].
pub struct Places<'a> {
    /// The answers, as in [`Outputs`].
    pub policy: &'a [f32],
    /// As in [`Outputs`].
    pub value: &'a [f32],
    /// As in [`Outputs`].
    pub move_value: &'a [f32],
    /// The questions, as the inputs of Parlor's own network.
    pub planes: &'a mut [u8],
    /// The columns that each mover sees.
    pub columns: &'a mut [u8],
}

/// From logits in the order of the mover's view.
fn evaluation(view: View, policy: &[f32], value: f32, move_value: &[f32]) -> Evaluation {
    let mut found = Evaluation { policy: [0.0; MAX_AREA], value, move_value: [0.0; MAX_AREA] };
    for ((cell, &logit), &after) in view.cells().zip(policy).zip(move_value) {
        (found.policy[cell], found.move_value[cell]) = (logit, after);
    }
    found
}

#[derive(Default)]
struct Mail {
    question: Option<Stones>,
    answer: Option<Evaluation>,
    finished: Vec<Targets>,
}

/// Where one game leaves its question, and finds the answer.
#[derive(Clone, Default)]
struct Mailbox(Arc<Mutex<Mail>>);

impl Mailbox {
    fn open(&self) -> MutexGuard<'_, Mail> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn answer(&self, evaluation: Evaluation) {
        let mut mail = self.open();
        (mail.question, mail.answer) = (None, Some(evaluation));
    }

    /// Hands in a game's samples, and ends its round: on a tiny board, a game may never ask.
    async fn deliver(&self, finished: impl IntoIterator<Item = Targets>) {
        self.open().finished.extend(finished);
        let mut has_waited = false;
        poll_fn(|_| if mem::replace(&mut has_waited, true) { Poll::Ready(()) } else { Poll::Pending }).await;
    }
}

impl Ask for Mailbox {
    async fn ask(&mut self, _: &Grid, stones: Stones) -> Evaluation {
        self.open().question = Some(stones);
        poll_fn(|_| self.open().answer.take().map_or(Poll::Pending, Poll::Ready)).await
    }
}

/// One game after another, for ever.
struct Seat {
    games: Pin<Box<dyn Future<Output = ()> + Send>>,
    mailbox: Mailbox,
}

impl Seat {
    fn new(job: Job, grid: Grid, openings: Arc<[Game]>, mut random: Pcg64Mcg) -> Self {
        let mailbox = Mailbox::default();
        let mut asked = mailbox.clone();
        let games = async move {
            let mut branch = None;
            loop {
                let finished = match job {
                    Job::SelfPlay { visits } => {
                        self_play::play(&grid, &openings, visits, &mut branch, &mut random, &mut asked).await
                    }
                    Job::Rollouts => {
                        Vec::from_iter(rollouts::make(&grid, &openings, &mut random, &mut asked).await)
                    }
                };
                asked.deliver(finished).await;
            }
        };
        Self { games: Box::pin(games), mailbox }
    }

    fn question(&mut self) -> Option<Stones> {
        let _ = self.games.as_mut().poll(&mut Context::from_waker(Waker::noop()));
        self.mailbox.open().question
    }
}

/// Games on one board. They go on from call to call, with whatever evaluates them then.
pub struct Pool {
    grid: Grid,
    seats: Vec<Seat>,
}

impl Pool {
    /// So many `games` at once. Half of them start somewhere in one of those `openings` that have this size.
    ///
    /// # Errors
    /// If the board is too large.
    pub fn new(
        job: Job,
        size: Size,
        games: usize,
        openings: Vec<Game>,
        seed: u64,
    ) -> Result<Self, BoardTooLarge> {
        let (grid, mut seeds) = (Grid::new(size)?, Pcg64Mcg::seed_from_u64(seed));
        let fits = |game: &Game| game.start().board.size() == size && game.board().size() == size;
        let openings: Arc<[Game]> = openings.into_iter().filter(fits).collect();
        let seat = |_| Seat::new(job, grid.clone(), openings.clone(), Pcg64Mcg::from_rng(&mut seeds));
        Ok(Self { seats: (0..games).map(seat).collect(), grid })
    }

    /// One round, on all threads. `evaluate` gets the waiting positions as [`boards`] of one size: once, or twice on a
    /// board that is no square.
    ///
    /// # Errors
    /// Those of `evaluate`. The games then ask again in the next round.
    pub fn round<E>(
        &mut self,
        mut evaluate: impl FnMut(Size, Vec<i8>) -> Result<Outputs, E>,
    ) -> Result<(), E> {
        let (size, area) = (self.grid.size, self.grid.size.area());
        let questions: Vec<_> = self.seats.par_iter_mut().map(Seat::question).collect();
        let mut seen = Color::BOTH.map(|color| View::new(size, color).size).to_vec();
        seen.dedup();
        for view_size in seen {
            let waiting = self
                .seats
                .iter()
                .zip(&questions)
                .filter_map(|(seat, stones)| Some((&seat.mailbox, stones.as_ref()?)));
            let batch: Vec<_> =
                waiting.filter(|(_, stones)| View::new(size, stones.to_move).size == view_size).collect();
            if batch.is_empty() {
                continue;
            }
            let boards = batch.par_iter().flat_map_iter(|(_, stones)| boards::cells(size, stones)).collect();
            let outputs = evaluate(view_size, boards)?;
            batch.par_iter().enumerate().for_each(|(board, (mailbox, stones))| {
                let [policy, move_value] =
                    [&outputs.policy, &outputs.move_value].map(|all| &all[board * area..]);
                mailbox.answer(evaluation(
                    View::new(size, stones.to_move),
                    policy,
                    outputs.value[board],
                    move_value,
                ));
            });
        }
        Ok(())
    }

    /// One round of several pools, on all threads. Each game takes the answer from its place, and leaves its next question
    /// there. The place of a game that asks nothing stays as it is.
    pub fn exchange(pools: Vec<(&mut Self, Places<'_>)>) {
        pools.into_par_iter().for_each(|(pool, places)| pool.exchange_at(places));
    }

    fn exchange_at(&mut self, Places { policy, value, move_value, planes, columns }: Places<'_>) {
        let (grid, size, area) = (&self.grid, self.grid.size, self.grid.size.area());
        let places = (&mut self.seats, planes.par_chunks_mut(area * PLANES), columns).into_par_iter();
        places.enumerate().with_min_len(FEWEST_A_THREAD).for_each_init(
            Planes::default,
            |input, (game, (seat, planes, columns))| {
                let asked = seat.mailbox.open().question;
                if let Some(stones) = asked {
                    let (view, first) = (View::new(size, stones.to_move), game * area);
                    seat.mailbox.answer(evaluation(
                        view,
                        &policy[first..],
                        value[game],
                        &move_value[first..],
                    ));
                }
                if let Some(stones) = seat.question() {
                    boards::write_planes(input, grid, &stones, planes);
                    *columns = View::new(size, stones.to_move).size.columns();
                }
            },
        );
    }

    /// How many games it plays at once, and how many cells they have in all.
    pub fn extent(&self) -> (usize, usize) {
        (self.seats.len(), self.seats.len() * self.grid.size.area())
    }

    /// So many `rounds`, in which each thread has some of the games and an `evaluator` of its own.
    pub fn rounds_with<E: Evaluate>(&mut self, rounds: usize, evaluator: impl Fn() -> E + Sync) {
        let (grid, share) = (&self.grid, self.seats.len().div_ceil(rayon::current_num_threads()).max(1));
        self.seats.par_chunks_mut(share).for_each(|seats| {
            let mut evaluator = evaluator();
            for _ in 0..rounds {
                let (waiting, batch): (Vec<_>, Vec<_>) = seats
                    .iter_mut()
                    .filter_map(|seat| seat.question().map(|stones| (&seat.mailbox, stones)))
                    .unzip();
                waiting
                    .iter()
                    .zip(evaluator.evaluate_batch(grid, &batch))
                    .for_each(|(mailbox, found)| mailbox.answer(found));
            }
        });
    }

    /// How many samples of finished games are waiting.
    pub fn waiting_samples(&self) -> usize {
        self.seats.iter().map(|seat| seat.mailbox.open().finished.len()).sum()
    }

    /// Takes those samples, game by game.
    pub fn take_samples(&mut self) -> SampleSet {
        let mut set = SampleSet::default();
        for seat in &self.seats {
            mem::take(&mut seat.mailbox.open().finished)
                .iter()
                .for_each(|targets| set.add(&self.grid, targets));
        }
        set
    }
}

#[cfg(test)]
mod tests {
    use parlor_hex_net::{Evaluator, Network};

    use super::*;

    fn pool(job: Job, size: &str) -> Pool {
        Pool::new(job, size.parse().unwrap(), 5, Vec::new(), 7).unwrap()
    }

    /// The second way sees only the arrays, so this also holds their order to the engine's.
    #[test]
    fn a_function_of_the_boards_plays_the_same_games_as_the_network_itself() {
        for job in [Job::SelfPlay { visits: 10 }, Job::Rollouts] {
            let (mut native, mut batched) = (pool(job, "6x5"), pool(job, "6x5"));
            native.rounds_with(150, || Evaluator::new(Network::embedded_guide()));
            let evaluate = |size, boards: Vec<i8>| boards::outputs(&Network::embedded_guide(), size, &boards);
            (0..150).for_each(|_| batched.round(evaluate).unwrap());
            let samples = native.take_samples();
            assert!(samples.len() > 20 && samples.0.len() == 2);
            assert_eq!(batched.take_samples(), samples);
        }
    }

    #[test]
    fn an_exchange_plays_the_same_games_as_rounds_do() {
        let [mut in_rounds, mut exchanged] = [(); 2].map(|()| pool(Job::SelfPlay { visits: 10 }, "6x5"));
        // The answers depend on each cell's place, on one of its planes, and on the columns.
        let answer = |planes: &[u8], columns: &[u8]| {
            let logit =
                |(cell, planes): (usize, &[u8])| f32::from(planes[5]) / 20.0 + (cell % 30) as f32 / 30.0;
            let policy: Vec<_> = planes.chunks(PLANES).enumerate().map(logit).collect();
            let value = policy
                .chunks(30)
                .zip(columns)
                .map(|(board, &seen)| board[7] - f32::from(seen) / 2.0)
                .collect();
            Outputs { value, move_value: policy.iter().map(|logit| logit.sin()).collect(), policy }
        };
        let (mut planes, mut columns) = (vec![0; 5 * 30 * PLANES], vec![0; 5]);
        for _ in 0..150 {
            let evaluate = |size: Size, boards: Vec<i8>| {
                boards::planes(size, &boards).map(|planes| answer(&planes, &[size.columns(); 5]))
            };
            in_rounds.round(evaluate).unwrap();
            let Outputs { policy, value, move_value } = &answer(&planes, &columns);
            Pool::exchange(vec![(
                &mut exchanged,
                Places { policy, value, move_value, planes: &mut planes, columns: &mut columns },
            )]);
        }
        let samples = in_rounds.take_samples();
        assert!(samples.len() > 20);
        assert_eq!(exchanged.take_samples(), samples);
    }

    #[test]
    fn a_failed_evaluation_is_asked_for_again() {
        let mut pool = pool(Job::SelfPlay { visits: 4 }, "7");
        let asked = [(); 2].map(|()| pool.round(|_, boards| Err::<Outputs, _>(boards)).unwrap_err());
        assert_eq!((asked[0].len(), &asked[0]), (5 * 49, &asked[1]));
    }

    #[test]
    fn a_game_that_never_asks_still_ends_its_round() {
        let mut pool = pool(Job::SelfPlay { visits: 4 }, "1");
        pool.round(|_, _| Err(())).unwrap();
        assert_eq!(pool.take_samples().0[0].1.value, [1.0; 5]);
    }

    #[test]
    fn games_start_in_the_given_openings() {
        let mut opening = Game::new("6".parse().unwrap(), Color::Black);
        ["a1", "f6", "a6", "f1"].into_iter().for_each(|cell| opening.play(cell.parse().unwrap()).unwrap());
        let mut pool = Pool::new(Job::Rollouts, opening.board().size(), 40, vec![opening], 1).unwrap();
        pool.rounds_with(60, || Evaluator::new(Network::embedded_guide()));
        let boards = pool.take_samples().0.remove(0).1.boards;
        assert!(
            boards.chunks(36).filter(|board| [0, 5, 30, 35].iter().all(|&corner| board[corner] != 0)).count()
                >= 3
        );
    }
}
