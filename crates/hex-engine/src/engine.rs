//! The player: it turns searches into moves, swaps and analyses.

use std::fmt;

use parlor_hex::{Cell, Color, Game, Move, Position};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::{
    Analysis, BoardTooLarge, Level, Limit, MoveAnalysis, Network, Solver,
    grid::Grid,
    level::Style,
    network::Evaluator,
    opening,
    rollout::sample_policy,
    search::{Search, gumbel},
    thought::{Purpose, Thought},
};

/// The moves among which a level of [`Style::Gumbel`] searches.
const GUMBEL_WIDTH: usize = 4;
/// The least search behind a swap or an opening, at any level.
const OPENING_VISITS: u64 = 200;
/// The least memory that a search gets.
const LEAST_MEMORY: usize = 1 << 20;

/// How an [`Engine`] is set up.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Settings {
    /// The threads that search; 1 by default.
    pub threads: usize,
    /// The most bytes that searched positions may take; 256 MB by default, and at least 2 MB.
    pub memory: usize,
    /// Seeds the choices of the weaker levels and of openings.
    pub seed: u64,
    /// The embedded network by default.
    pub network: Network,
    /// The network that orders the solver's moves; the embedded one by default.
    pub guide: Network,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            threads: 1,
            memory: 256 << 20,
            seed: 0,
            network: Network::embedded(),
            guide: Network::embedded_guide(),
        }
    }
}

impl Settings {
    /// One for each thread.
    pub(crate) fn evaluators(&self, network: &Network) -> impl Iterator<Item = Evaluator> {
        (0..self.threads.max(1)).map(|_| Evaluator::new(network.clone()))
    }

    pub(crate) fn usable_memory(&self) -> usize {
        self.memory.max(LEAST_MEMORY)
    }
}

/// How [`Engine::choose`] plays. The default is full strength with no swap.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Manner {
    /// With `None`, only the limit bounds the engine's strength.
    pub level: Option<Level>,
    /// Whether the game has the swap rule. The engine then opens fairly, and swaps when it should.
    pub swap: bool,
}

/// Why the engine has no move to give.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum EngineError {
    /// The board is too large.
    #[error(transparent)]
    BoardTooLarge(#[from] BoardTooLarge),
    /// One side has won already.
    #[error("the game is over: {0} has won")]
    GameOver(Color),
}

/// A Hex player. It remembers what it has searched and proved, so keep one for a whole game.
///
/// ```
/// use parlor_hex::{Color, Game, Size};
/// use parlor_hex_engine::{Engine, Level, Limit, Manner, Settings};
///
/// let mut engine = Engine::new(Settings::default());
/// let mut manner = Manner::default();
/// manner.level = Some(Level::new(7)?);
/// let mut game = Game::new(Size::square(5)?, Color::Black);
/// while game.winner().is_none() {
///     game.play(engine.choose(&game, game.to_move(), manner, Limit::visits(1000))?)?;
/// }
/// assert_eq!(game.winner(), Some(Color::Black));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Engine {
    settings: Settings,
    random: Pcg64Mcg,
    search: Option<Search>,
    solver: Solver,
}

/// An engine's parts, with the search pointed at a position.
pub(crate) struct Mind<'a> {
    pub search: &'a mut Search,
    pub solver: &'a mut Solver,
    pub random: &'a mut Pcg64Mcg,
}

impl fmt::Debug for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Engine").field("settings", &self.settings).finish_non_exhaustive()
    }
}

impl Engine {
    /// An engine that has searched nothing yet.
    pub fn new(mut settings: Settings) -> Self {
        // The search and the solver get half each.
        settings.memory /= 2;
        let solver = Solver::new(settings.clone());
        Self { random: Pcg64Mcg::seed_from_u64(settings.seed), settings, search: None, solver }
    }

    /// Drops all that it has searched and proved.
    pub fn forget(&mut self) {
        self.search = None;
        self.solver.forget();
    }

    /// The engine's own solver. What it proves, the engine knows too.
    pub fn solver(&mut self) -> &mut Solver {
        &mut self.solver
    }

    /// Searches a position, and proves it if it can. On an empty board every move gets the same
    /// effort, which maps the openings.
    ///
    /// # Errors
    /// If the board is too large, or a side is connected.
    pub fn analyze(&mut self, position: &Position, limit: Limit<'_>) -> Result<Analysis, EngineError> {
        if position.board.is_empty() {
            return self.estimate(position, limit);
        }
        let Mind { search, solver, .. } = self.prepare(position)?;
        let Thought { visits, is_lost, .. } =
            Thought::new(search, solver, position, limit).run(Purpose::Analysis);
        let mut analysis = Analysis::new(search, &search.root().ranking(), visits);
        if is_lost {
            analysis.moves.iter_mut().for_each(|next| (next.win_chance, next.proved) = (0.0, true));
        }
        Ok(analysis)
    }

    /// As [`Self::analyze`], but without the solver.
    pub(crate) fn estimate(
        &mut self,
        position: &Position,
        limit: Limit<'_>,
    ) -> Result<Analysis, EngineError> {
        let search = self.prepare(position)?.search;
        if !position.board.is_empty() {
            let visits = search.run(None, &|made, root| root.has_move() && limit.spent(made) >= 1.0);
            return Ok(Analysis::new(search, &search.root().ranking(), visits));
        }
        let (ranking, visits) = opening::survey(search, limit);
        let mut analysis = Analysis::new(search, &ranking, visits);
        let turn = |cell| position.board.size().half_turn(cell);
        let with_twin = |one: MoveAnalysis| {
            let line = one.line.iter().copied().map(turn).collect();
            let twin =
                (turn(one.cell) != one.cell).then_some(MoveAnalysis { cell: turn(one.cell), line, ..one });
            [Some(one), twin]
        };
        analysis.moves = analysis.moves.into_iter().flat_map(with_twin).flatten().collect();
        Ok(analysis)
    }

    /// The move that `color` should make next, whether or not it is that side's turn.
    ///
    /// # Errors
    /// If the board is too large, or the game is over.
    pub fn choose(
        &mut self,
        game: &Game,
        color: Color,
        manner: Manner,
        limit: Limit<'_>,
    ) -> Result<Move, EngineError> {
        if let Some(winner) = game.winner() {
            return Err(EngineError::GameOver(winner));
        }
        let position = Position { board: game.board().clone(), to_move: color };
        let style = manner.level.map_or(Style::Search { visits: u64::MAX }, Level::style);
        let opening_limit = match style {
            Style::Search { visits } => limit.with_visits(visits.max(OPENING_VISITS)),
            _ => limit.with_visits(OPENING_VISITS),
        };
        if manner.swap && game.moves().is_empty() && position.board.is_empty() {
            return self.open_fairly(&position, opening_limit).map(Move::Place);
        }
        if manner.swap && game.may_swap(color) {
            let analysis = self.analyze(&position, opening_limit)?;
            if analysis.best().win_chance < 0.5 {
                return Ok(Move::SwapPieces);
            } else if matches!(style, Style::Search { .. }) {
                return Ok(Move::Place(analysis.best().cell));
            }
        }

        if let Style::Policy { temperature, oversight } = style
            && self.random.random_bool(oversight)
            && let Some(cell) = self.overlook(&position, game.last_stone(), temperature)?
        {
            return Ok(Move::Place(cell));
        }
        let Mind { search, solver, random } = self.prepare(&position)?;
        let cell = match style {
            Style::Policy { temperature, .. } => sample_policy(search.root(), temperature, random),
            Style::Gumbel { visits } => gumbel::choose(search, visits, GUMBEL_WIDTH, 1.0, random),
            Style::Search { visits } => {
                Thought::new(search, solver, &position, limit.with_visits(visits)).run(Purpose::Move);
                search.root().ranking()[0].candidate.cell()
            }
        };
        Ok(Move::Place(search.grid.cell(cell)))
    }

    /// A move for the position without the opponent's `last` stone, unless it falls on that very cell.
    fn overlook(
        &mut self,
        position: &Position,
        last: Option<Cell>,
        temperature: f32,
    ) -> Result<Option<Cell>, EngineError> {
        let Some(last) = last.filter(|&cell| position.board.get(cell) != Some(position.to_move)) else {
            return Ok(None);
        };
        let mut seen = position.clone();
        seen.board.set(last, None);
        let Mind { search, random, .. } = self.prepare(&seen)?;
        Ok(Some(search.grid.cell(sample_policy(search.root(), temperature, random)))
            .filter(|&cell| cell != last))
    }

    fn open_fairly(&mut self, position: &Position, limit: Limit<'_>) -> Result<Cell, EngineError> {
        let Mind { search, random, .. } = self.prepare(position)?;
        let moves = opening::fair_moves(search, limit);
        let cell = search.grid.cell(moves[random.random_range(0..moves.len())]);
        Ok(if random.random() { cell } else { position.board.size().half_turn(cell) })
    }

    /// Points the search at a position.
    pub(crate) fn prepare(&mut self, position: &Position) -> Result<Mind<'_>, EngineError> {
        if let Some(winner) = position.board.winner() {
            return Err(EngineError::GameOver(winner));
        }
        let search = match self.search.take().filter(|search| search.grid.size == position.board.size()) {
            Some(mut search) => {
                search.set_root(search.grid.stones(position));
                search
            }
            None => {
                let grid = Grid::new(position.board.size())?;
                let stones = grid.stones(position);
                Search::new(
                    grid,
                    stones,
                    self.settings.evaluators(&self.settings.network).collect(),
                    self.settings.usable_memory(),
                )
            }
        };
        Ok(Mind { search: self.search.insert(search), solver: &mut self.solver, random: &mut self.random })
    }
}
