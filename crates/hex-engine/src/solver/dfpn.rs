//! Focused depth-first proof-number search (Arneson, Hayward and Henderson, "Solving Hex: beyond
//! humans"), with the 1 + ε trick of Pawlewicz and Lew.
//!
//! Threads share the table, and let go of its lock only to expand a position, which takes nearly all
//! of the time. They follow each other where one good move is enough, and part where the mover is
//! losing, since there every move has to be refuted anyway.

use std::sync::{Condvar, Mutex, MutexGuard};

use super::{
    expand::Expander,
    history::Context,
    node::{Node, Open, ProofNumbers, ProvedWin},
    select::{self, Step},
    table::{Entry, Table},
};
use crate::{
    cell_set::CellSet,
    connections::{Lemmas, Win},
    grid::Stones,
    inferior::{Filling, Surveyed, Surveyor},
};

/// What the threads of one search share.
pub(super) struct Shared<'a, const W: usize> {
    pub surveyor: &'a Surveyor<W>,
    pub table: Mutex<&'a mut Table<W>>,
    /// Signalled when a node has been expanded.
    pub expanded: Condvar,
    /// Counts an expansion, and says whether to stop.
    pub count: &'a (dyn Fn() -> bool + Sync),
    pub lemmas: &'a Lemmas<W>,
    pub is_parallel: bool,
}

type Lock<'s, 'a, const W: usize> = MutexGuard<'s, &'a mut Table<W>>;

const POISONED: &str = "another solver thread has panicked";

/// The positions after the moves of one node, made as they are needed.
type Children<const W: usize> = Vec<(u16, Stones<W>, Filling<W>)>;

pub(super) struct Worker<'s, 'a, const W: usize> {
    shared: &'s Shared<'a, W>,
    expander: &'s mut Expander<W>,
    /// The positions above the current one, each with the move taken.
    path: Vec<(Stones<W>, u16)>,
    /// The length to which the path has to shrink, because another thread has settled the move there.
    retreat: usize,
    /// The wins that are still to become lemmas, which is done outside the table's lock.
    wins: Vec<Win<W>>,
    /// Likewise, the winning moves that are still to enter the history.
    winning_moves: Vec<(Context<W>, u16)>,
    is_stopped: bool,
    expansions: u32,
}

impl<'s, 'a, const W: usize> Worker<'s, 'a, W> {
    /// Works on a position until it is solved or the search is stopped.
    pub fn run(
        shared: &'s Shared<'a, W>,
        expander: &'s mut Expander<W>,
        root: &Surveyed<W>,
    ) -> Option<ProvedWin<W>> {
        let mut worker = Self {
            shared,
            expander,
            path: Vec::new(),
            retreat: usize::MAX,
            wins: Vec::new(),
            winning_moves: Vec::new(),
            is_stopped: false,
            expansions: 0,
        };
        let mut table = worker.mid(worker.lock(), root, ProofNumbers::INFINITE, ProofNumbers::INFINITE);
        match table.visited(&root.stones).node {
            Node::Solved(proved) => Some(proved),
            _ => None,
        }
    }

    fn lock(&self) -> Lock<'s, 'a, W> {
        self.shared.table.lock().expect(POISONED)
    }

    /// Multiple iterative deepening: searches below a position until it is solved, or one of its
    /// numbers reaches its threshold.
    fn mid(
        &mut self,
        mut table: Lock<'s, 'a, W>,
        position: &Surveyed<W>,
        initial: ProofNumbers,
        thresholds: ProofNumbers,
    ) -> Lock<'s, 'a, W> {
        let (before, depth) = (self.expansions, self.path.len());
        let unseen = Entry { node: Node::Unexpanded(None), numbers: initial, work: 0, visitors: 0 };
        table.entries.entry(position.stones).or_insert(unseen).visitors += 1;
        let mut children = Children::new();
        loop {
            // 1. Expand the position if it is new, or its trial has failed.
            table = self.expand(table, position, initial);
            // 2. Bring it up to date with its children, and choose one.
            let step = self.update(&mut table, position, &mut children, thresholds);
            if self.is_stopped || self.retreat < depth {
                break;
            }
            let Some(step) = step else {
                match table.visited(&position.stones).node {
                    Node::Unexpanded(_) => continue,
                    _ => break,
                }
            };
            // 3. Stay with that child while its proof number is within 1 + ε of the second best.
            self.retreat = usize::MAX;
            self.path.push((position.stones, step.cell));
            let (child, _) = self.shared.surveyor.after(position, step.cell.into());
            table = self.mid(table, &child, step.initial, step.thresholds);
            self.path.pop();
        }
        let entry = table.visited(&position.stones);
        entry.visitors -= 1;
        entry.work = entry.work.saturating_add(self.expansions.wrapping_sub(before));
        table
    }

    fn expand(
        &mut self,
        table: Lock<'s, 'a, W>,
        position: &Surveyed<W>,
        initial: ProofNumbers,
    ) -> Lock<'s, 'a, W> {
        let stones = &position.stones;
        let is_expanding = |table: &mut &mut Table<W>| matches!(table.visited(stones).node, Node::Expanding);
        let mut table = self.shared.expanded.wait_while(table, is_expanding).expect(POISONED);
        let entry = table.visited(stones);
        let Node::Unexpanded(estimate) = &mut entry.node else { return table };
        let estimate = estimate.take();
        entry.node = Node::Expanding;
        drop(table);
        let Shared { surveyor, lemmas, .. } = self.shared;
        self.wins.drain(..).for_each(|win| lemmas.learn(&surveyor.grid, win));
        for (context, cell) in self.winning_moves.drain(..) {
            self.expander.remember(&surveyor.grid, &context, cell);
        }
        let node = self.expander.expand(surveyor, lemmas, position, self.recent(), initial, estimate);
        if let Node::Solved(ProvedWin { cell: Some(key), carrier, .. }) = node {
            self.note_win(stones, key, carrier, 1);
        }
        self.expansions = self.expansions.wrapping_add(1);
        self.is_stopped |= (self.shared.count)();
        let mut table = self.lock();
        table.complete(stones, node);
        if self.shared.is_parallel {
            self.shared.expanded.notify_all();
            let is_settled = |(stones, cell): &(Stones<W>, u16)| match &table.visited(stones).node {
                Node::Open(open) => open.live.iter().all(|next| next.cell != *cell),
                _ => true,
            };
            self.retreat = self.path.iter().position(is_settled).unwrap_or(usize::MAX);
        }
        table
    }

    /// The last move of the path, and the one before it.
    fn recent(&self) -> [Option<u16>; 2] {
        [0, 1].map(|age| self.path.iter().nth_back(age).map(|&(_, cell)| cell))
    }

    /// Notes that the mover wins by `cell`, with no other empty cells than those of `carrier`.
    fn note_win(&mut self, stones: &Stones<W>, cell: u16, carrier: CellSet<W>, work: u32) {
        let (color, cell) = (stones.to_move, cell.into());
        self.wins.push(Win {
            color,
            own: stones.of(color).with(cell),
            carrier: carrier.without(cell),
            work,
            step: None,
        });
    }

    /// Updates a node from its children. Returns the next step, unless it is solved, has reached a threshold,
    /// or has to be expanded.
    fn update(
        &mut self,
        table: &mut Table<W>,
        position: &Surveyed<W>,
        children: &mut Children<W>,
        thresholds: ProofNumbers,
    ) -> Option<Step> {
        let entry = table.visited(&position.stones);
        let mut open = match std::mem::replace(&mut entry.node, Node::Expanding) {
            Node::Open(open) => open,
            solved => {
                entry.node = solved;
                return None;
            }
        };
        let busy = match self.read_children(table, position, &mut open, children) {
            Ok(busy) => busy,
            Err(proved) => {
                table.visited(&position.stones).node = Node::Solved(proved);
                return None;
            }
        };
        select::discount(&mut open);
        let entry = table.visited(&position.stones);
        // The root has no trial, since the caller wants to hear which moves are refuted.
        if open.trial.is_some() && (self.path.is_empty() || !open.trial_holds()) {
            entry.node = Node::Unexpanded(open.trial);
            return None;
        }
        let (numbers, step) = select::most_proving(&open, busy, thresholds);
        (entry.node, entry.numbers) = (Node::Open(open), numbers);
        step
    }

    /// Copies the children's numbers and drops the refuted moves. Returns the moves in which other
    /// threads are busy, or the proof if the children settle the node.
    fn read_children(
        &mut self,
        table: &Table<W>,
        position: &Surveyed<W>,
        open: &mut Open<W>,
        children: &mut Children<W>,
    ) -> Result<CellSet<W>, ProvedWin<W>> {
        let (surveyor, stones) = (self.shared.surveyor, &position.stones);
        let (mut busy, mut index) = (CellSet::EMPTY, 0);
        while index < open.live.len() {
            let cell = open.live[index].cell;
            let known = children.iter().position(|child| child.0 == cell).unwrap_or_else(|| {
                let (child, filling) = surveyor.after(position, cell.into());
                children.push((cell, child.stones, filling));
                children.len() - 1
            });
            let (_, child, filling) = &children[known];
            index += 1;
            let Some(entry) = table.entries.get(child) else { continue };
            let Node::Solved(ProvedWin { winner, carrier, .. }) = entry.node else {
                let next = &mut open.live[index - 1];
                next.numbers = entry.numbers.flipped().with_proof_scaled(next.penalty);
                next.work = entry.work;
                if entry.visitors > 0 {
                    busy.insert(cell.into());
                }
                continue;
            };
            let carrier = carrier | filling.captured(winner);
            if winner == stones.to_move {
                self.note_win(stones, cell, carrier, entry.work);
                self.winning_moves.push((Context { stones: *stones, recent: self.recent() }, cell));
                return Err(ProvedWin { winner, cell: Some(cell), carrier: carrier.with(cell.into()) });
            }
            open.toughest = open.toughest.max((entry.work, Some(cell)));
            open.add_threat(carrier);
            if surveyor.grid.is_symmetric(stones) {
                open.add_threat(surveyor.grid.half_turn(carrier));
            }
            index = 0;
        }
        if open.live.is_empty() && open.trial.is_none() {
            return Err(open.refutation(stones.to_move.opponent(), surveyor.grid.empty(stones)));
        }
        Ok(busy)
    }
}
