//! The player: it turns searches into moves, swaps and analyses.

use std::fmt;

use parlor_hex::{Cell, Color, Game, IllegalMove, Move, Position};
use parlor_hex_net::{Evaluate, Evaluator};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::{
    Analysis, BoardTooLarge, Goal, Level, Limit, MoveAnalysis, Network, Solution, Solver, book,
    cell_set::CellSet,
    check_size,
    frame::{Frame, Framer},
    grid::Grid,
    level::Style,
    opening,
    rollout::sample_policy,
    search::{Search, focus::Focus},
    turns::{Purpose, Turns},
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
    /// A move that was named cannot be played.
    #[error(transparent)]
    Illegal(#[from] IllegalMove),
    /// No move was named, or all are to be avoided.
    #[error("no move is left to search")]
    NoMove,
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
    framer: Framer,
}

/// An engine's parts, with the search pointed at a position.
struct Prepared<'a> {
    search: &'a mut Search,
    solver: &'a mut Solver,
    random: &'a mut Pcg64Mcg,
    /// As the engine sees it.
    position: Position,
    frame: Frame,
}

impl Prepared<'_> {
    /// The caller's name for a cell of the search.
    fn cell(&self, index: usize) -> Cell {
        self.frame.outward(self.search.tree.grid.cell(index))
    }

    fn analyze(self, focus: Focus, limit: Limit<'_>) -> Analysis {
        let Self { search, solver, position, frame, .. } = self;
        let Turns { visits, is_lost, .. } =
            Turns::new(search, solver, &position, limit).run(Purpose::Analysis(focus));
        let mut analysis = Analysis::new(search, &focus.ranking(search.tree.root()), visits, frame);
        if is_lost {
            analysis
                .moves
                .iter_mut()
                .for_each(|next| (next.win_chance, next.proved, next.settled) = (0.0, true, true));
        }
        analysis
    }

    /// The caller's `cells` as a set, after a check that each can be played in the caller's `position`.
    fn set(&self, position: &Position, cells: &[Cell]) -> Result<CellSet, IllegalMove> {
        cells.iter().try_for_each(|&cell| position.clone().play(position.to_move, Move::Place(cell)))?;
        Ok(self.search.tree.grid.set(cells.iter().map(|&cell| self.frame.inward(cell))))
    }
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
        Self {
            random: Pcg64Mcg::seed_from_u64(settings.seed),
            settings,
            search: None,
            solver,
            framer: Framer::default(),
        }
    }

    /// Drops all that it has searched and proved.
    pub fn forget(&mut self) {
        (self.search, self.framer) = (None, Framer::default());
        self.solver.forget();
    }

    /// The network that it thinks with.
    pub fn network(&self) -> &Network {
        &self.settings.network
    }

    /// As [`Solver::solve`], with the engine's own solver. What that proves, the engine knows too. Where the winner
    /// is all that is asked for, or a line is out of reach, the book of proved openings may answer.
    ///
    /// # Errors
    /// If the board is too large.
    pub fn solve(
        &mut self,
        position: &Position,
        goal: Goal,
        limit: Limit<'_>,
    ) -> Result<Solution, BoardTooLarge> {
        check_size(position.board.size())?;
        let known = book::solution(position).filter(|_| goal != Goal::AllMoves);
        if let Some(known) = known.as_ref().filter(|_| goal == Goal::Winner) {
            return Ok(known.clone());
        }
        let (position, frame) = self.framer.frame(position);
        let mut found = self.solver.solve(&position, goal, limit)?;
        if let Some(known) = known.filter(|_| found.winner.is_none()) {
            return Ok(Solution { positions: found.positions, ..known });
        }
        found.winner = found.winner.map(|winner| frame.color(winner));
        found.line.iter_mut().for_each(|cell| *cell = frame.outward(*cell));
        for cells in
            [&mut found.carrier, &mut found.winning_moves, &mut found.losing_moves, &mut found.open_moves]
        {
            cells.iter_mut().for_each(|cell| *cell = frame.outward(*cell));
            cells.sort_by_key(|cell| (cell.row(), cell.column()));
        }
        Ok(found)
    }

    /// The engine's own solver.
    pub fn solver(&mut self) -> &mut Solver {
        &mut self.solver
    }

    /// Searches a position, and proves it if it can. On an empty board every move gets the same
    /// effort, which maps the openings.
    ///
    /// With one thread and a limit of visits, a new engine gives a position, its half turn and its colour exchange
    /// the same analysis.
    ///
    /// # Errors
    /// If the board is too large, or a side is connected.
    pub fn analyze(&mut self, position: &Position, limit: Limit<'_>) -> Result<Analysis, EngineError> {
        if position.board.is_empty() {
            return self.estimate(position, limit);
        }
        Ok(self.prepare(position)?.analyze(Focus::FREE, limit))
    }

    /// As [`Self::analyze`], but of these `moves` alone. Each gets the same effort, however unlikely it is.
    ///
    /// # Errors
    /// Also if there is no move, or one cannot be played.
    pub fn analyze_moves(
        &mut self,
        position: &Position,
        moves: &[Cell],
        limit: Limit<'_>,
    ) -> Result<Analysis, EngineError> {
        let prepared = self.prepare(position)?;
        let moves = Some(prepared.set(position, moves)?)
            .filter(|moves| !moves.is_empty())
            .ok_or(EngineError::NoMove)?;
        prepared.search.tree.admit(moves);
        Ok(prepared.analyze(Focus::Each(moves), limit))
    }

    /// As [`Self::analyze`], but of the best moves other than the `avoided` ones.
    ///
    /// # Errors
    /// Also if one of those cannot be played, or no other is left.
    pub fn analyze_avoiding(
        &mut self,
        position: &Position,
        avoided: &[Cell],
        limit: Limit<'_>,
    ) -> Result<Analysis, EngineError> {
        if avoided.is_empty() {
            return self.analyze(position, limit);
        }
        let prepared = self.prepare(position)?;
        let avoided = prepared.set(position, avoided)?;
        let tree = &mut prepared.search.tree;
        let others = Some(tree.grid.empty(&tree.stones()) - avoided).filter(|moves| !moves.is_empty());
        tree.admit(others.ok_or(EngineError::NoMove)?);
        Ok(prepared.analyze(Focus::Avoiding(avoided), limit))
    }

    /// As [`Self::analyze`], but without the solver.
    pub(crate) fn estimate(
        &mut self,
        position: &Position,
        limit: Limit<'_>,
    ) -> Result<Analysis, EngineError> {
        let Prepared { search, frame, .. } = self.prepare(position)?;
        if !position.board.is_empty() {
            let focus = Focus::FREE;
            let visits = search.run(focus, &|made, root| focus.has_result(root) && limit.spent(made) >= 1.0);
            return Ok(Analysis::new(search, &focus.ranking(search.tree.root()), visits, frame));
        }
        let (ranking, visits) = opening::survey(search, limit);
        let mut analysis = Analysis::new(search, &ranking, visits, frame);
        let turn = |cell| position.board.size().half_turn(cell);
        let with_twin = |one: MoveAnalysis| {
            let line = one.line.iter().copied().map(turn).collect();
            let twin =
                (turn(one.cell) != one.cell).then_some(MoveAnalysis { cell: turn(one.cell), line, ..one });
            [Some(one), twin]
        };
        analysis.moves = analysis.moves.into_iter().flat_map(with_twin).flatten().collect();
        book::correct(position, &mut analysis);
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
        let prepared = self.prepare(&position)?;
        let cell = match style {
            Style::Policy { temperature, .. } => {
                sample_policy(prepared.search.tree.root(), temperature, prepared.random)
            }
            Style::Gumbel { visits } => prepared.search.sample(visits, GUMBEL_WIDTH, prepared.random),
            Style::Search { visits } => {
                Turns::new(prepared.search, prepared.solver, &prepared.position, limit.with_visits(visits))
                    .run(Purpose::Move);
                prepared.search.tree.root().best_move().expect("a search visits some move")
            }
        };
        Ok(Move::Place(prepared.cell(cell)))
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
        let prepared = self.prepare(&seen)?;
        let cell = sample_policy(prepared.search.tree.root(), temperature, prepared.random);
        Ok(Some(prepared.cell(cell)).filter(|&cell| cell != last))
    }

    fn open_fairly(&mut self, position: &Position, limit: Limit<'_>) -> Result<Cell, EngineError> {
        let prepared = self.prepare(position)?;
        let moves = opening::fair_moves(prepared.search, limit);
        let drawn = moves[prepared.random.random_range(0..moves.len())];
        let cell = prepared.cell(drawn);
        Ok(if prepared.random.random() { cell } else { position.board.size().half_turn(cell) })
    }

    /// Points the search at a position.
    fn prepare(&mut self, position: &Position) -> Result<Prepared<'_>, EngineError> {
        if let Some(winner) = position.board.winner() {
            return Err(EngineError::GameOver(winner));
        }
        check_size(position.board.size())?;
        let (position, frame) = self.framer.frame(position);
        let search = match self.search.take().filter(|search| search.tree.grid.size == position.board.size())
        {
            Some(mut search) => {
                search.set_root(search.tree.grid.stones(&position));
                search
            }
            None => {
                let (grid, network) = (Grid::new(position.board.size())?, &self.settings.network);
                let evaluators =
                    self.settings.evaluators(network).map(|each| Box::new(each) as Box<dyn Evaluate>);
                let stones = grid.stones(&position);
                Search::new(
                    grid,
                    stones,
                    evaluators.collect(),
                    network.calibration(),
                    self.settings.usable_memory(),
                )
            }
        };
        let (search, solver, random) = (self.search.insert(search), &mut self.solver, &mut self.random);
        Ok(Prepared { search, solver, random, position, frame })
    }
}
