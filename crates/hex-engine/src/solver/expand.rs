//! The first look at a position: a proof from its connections, or else the moves worth trying.

use parlor_hex::Color;
use parlor_hex_net::Evaluator;

use super::{
    guide::{self, Estimate, Recall},
    history::{Context, History},
    node::{Node, Open, ProofNumbers, ProvedWin},
};
use crate::{
    cell_set::CellSet,
    connections::{Connections, Crossing, Lemmas},
    grid::Grid,
    inferior::{Gain, Surveyed, Surveyor},
};

/// For a mover that is likely to lose and has no more moves than this, the guide is not asked.
const FEW_TO_REFUTE: usize = 4;
/// Where the guide is not asked, `disproof number = WORK_LEFT * the one that the parent gave`.
const WORK_LEFT: f32 = 0.35;
/// The guide's value above which the mover's own connections are searched. Below it they seldom win,
/// since the last move was chosen to stop them.
const NEARLY_WON: f32 = 3.3;
/// The guide's value above which its first choice gets a trial, before the opponent's connections are searched.
const WORTH_A_TRIAL: f32 = 1.7;
/// The part of its stack that a thread uses, and the activations of its network.
const STACK_AND_NETWORK_BYTES: usize = 512 << 10;

/// One thread's working memory.
pub(super) struct Expander<const W: usize> {
    pub evaluator: Evaluator,
    /// The board in the width that the network takes.
    pub wide: Grid,
    pub connections: Connections<W>,
    /// What a stone on each cell would capture and kill, for Black and for White.
    pub gains: [Vec<Gain<W>>; 2],
    history: History,
    recall: Recall<W>,
}

impl<const W: usize> Expander<W> {
    pub fn new(evaluator: Evaluator, wide: Grid) -> Self {
        let history = History::new(wide.size.area());
        Self {
            evaluator,
            wide,
            connections: Connections::default(),
            gains: Default::default(),
            history,
            recall: Recall::new(),
        }
    }

    /// What a thread takes on a board of so many cells.
    pub fn bytes(area: usize) -> usize {
        History::bytes(area)
            + Recall::<W>::bytes(area)
            + Connections::<W>::usual_bytes(area)
            + STACK_AND_NETWORK_BYTES
    }

    /// `initial` are the numbers that the parent gave this position, for the side now to move. There
    /// is an `estimate` if the position has had a trial.
    pub fn expand(
        &mut self,
        surveyor: &Surveyor<W>,
        lemmas: &Lemmas<W>,
        position: &Surveyed<W>,
        recent: [Option<u16>; 2],
        initial: ProofNumbers,
        mut estimate: Option<Box<Estimate>>,
    ) -> Node<W> {
        let (grid, stones) = (&surveyor.grid, &position.stones);
        let (mover, opponent) = (stones.to_move, stones.to_move.opponent());
        let context = &Context { stones: *stones, recent };
        let won = |winner, key: Option<usize>, carrier| {
            Node::Solved(ProvedWin { winner, cell: key.map(|key| key as u16), carrier })
        };
        if grid.is_connected(stones, mover) {
            return won(mover, None, CellSet::EMPTY);
        }
        // 1. A likely winner needs only one good move, and no must-play region.
        if estimate.is_none() && initial.proof <= initial.disproof {
            let first = self.estimate(context);
            if first.value > NEARLY_WON
                && let Crossing::Won { key, carrier } = self.crossing(surveyor, lemmas, position, mover)
            {
                return won(mover, key, carrier);
            }
            if first.value > WORTH_A_TRIAL && initial != ProofNumbers::INFINITE {
                return Node::Open(Box::new(Open::trial(first, grid.empty(stones))));
            }
            estimate = Some(first);
        }

        // 2. The opponent's connections win, or leave the moves that stop them all.
        let threats = match self.crossing(surveyor, lemmas, position, opponent) {
            Crossing::Won { key, carrier } => return won(opponent, key, carrier),
            Crossing::Threats(threats) => threats,
        };

        // 3. Drop the inferior moves.
        let (moves, open) = self.defences(surveyor, position, threats);

        // 4. Put the rest in order.
        let live = if estimate.is_none() && moves.len() <= FEW_TO_REFUTE {
            guide::rank(moves, |_| 0.0, ProofNumbers { disproof: initial.disproof * WORK_LEFT, ..initial })
        } else {
            estimate.unwrap_or_else(|| self.estimate(context)).rank(moves)
        };
        Node::Open(Box::new(Open { live, ..open }))
    }

    fn estimate(&mut self, context: &Context<W>) -> Box<Estimate> {
        let mut estimate = self.recall.get_or(&context.stones, || {
            let evaluation = self.evaluator.evaluate(&self.wide, &context.stones.resized());
            Estimate { value: evaluation.value, policy: evaluation.policy[..self.wide.size.area()].into() }
        });
        self.history.correct(context, &mut estimate.policy);
        Box::new(estimate)
    }

    /// Makes a move that has won likelier in positions like this one.
    pub fn remember(&mut self, grid: &Grid<W>, context: &Context<W>, cell: u16) {
        let logits = self.estimate(context).policy;
        self.history.learn(context, &logits, grid.empty(&context.stones), cell.into());
    }

    /// How the edges of `color` are connected.
    pub fn crossing(
        &mut self,
        surveyor: &Surveyor<W>,
        lemmas: &Lemmas<W>,
        position: &Surveyed<W>,
        color: Color,
    ) -> Crossing<W> {
        let gains = &mut self.gains[color as usize];
        surveyor.gains(position, color, gains);
        self.connections.search(&surveyor.grid, &position.stones, color, gains, lemmas)
    }

    /// The moves worth trying against the `threats` of the opponent's [`Self::crossing`], and a node that
    /// accounts for all the others.
    pub fn defences(
        &mut self,
        surveyor: &Surveyor<W>,
        position: &Surveyed<W>,
        threats: Vec<CellSet<W>>,
    ) -> (CellSet<W>, Open<W>) {
        let (mover, empty) = (position.stones.to_move, surveyor.grid.empty(&position.stones));
        let must_play = threats.iter().fold(empty, |common, &threat| common & threat);
        surveyor.gains(position, mover, &mut self.gains[mover as usize]);
        let vulnerable = self.vulnerable(empty, must_play, mover);
        let sound = vulnerable.iter().fold(empty, |sound, &(cell, _)| sound.without(cell.into()));
        let dominated = self.dominated(sound, must_play, mover);
        let open =
            Open { live: Vec::new(), threats, dominated, vulnerable, toughest: (0, None), trial: None };
        ((must_play & sound) - dominated, open)
    }

    /// The moves that a reply would kill, each with the fewest cells that such a reply takes.
    ///
    /// If such a move won, the mover would also win after the reply, and so with fewer cells than now.
    /// By induction there is then a winning move that is not vulnerable.
    fn vulnerable(&self, empty: CellSet<W>, moves: CellSet<W>, mover: Color) -> Vec<(u16, CellSet<W>)> {
        let gains = &self.gains[mover.opponent() as usize];
        let mut found: Vec<(u16, CellSet<W>)> = Vec::new();
        for killer in empty {
            for cell in gains[killer].dead & moves {
                let reply = gains[killer].price(CellSet::single(cell)).with(killer);
                match found.iter_mut().find(|(known, _)| usize::from(*known) == cell) {
                    Some((_, known)) if reply.len() < known.len() => *known = reply,
                    Some(_) => {}
                    None => found.push((cell as u16, reply)),
                }
            }
        }
        found
    }

    /// The `moves` whose cell another of the `sound` moves would gain. A move that has been dropped
    /// drops no other, so of two equal moves one stays.
    fn dominated(&self, sound: CellSet<W>, moves: CellSet<W>, mover: Color) -> CellSet<W> {
        let gains = &self.gains[mover as usize];
        let mut dominated = CellSet::EMPTY;
        for cell in (sound - moves).into_iter().chain(sound & moves) {
            if !dominated.contains(cell) {
                dominated |= gains[cell].cells & moves & sound;
            }
        }
        dominated
    }
}
