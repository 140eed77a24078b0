//! Focused depth-first proof-number search (Arneson, Hayward and Henderson, "Solving Hex: beyond
//! humans"), with the 1 + ε trick of Pawlewicz and Lew.
//!
//! Threads share the table, and let go of its lock only to expand a position, which takes nearly all
//! of the time. They follow each other where one good move is enough, and part where the mover is
//! losing, since there every move has to be refuted anyway.

use std::sync::{Condvar, Mutex, MutexGuard};

use super::{
    expand::Expander,
    node::{Node, Numbers, Open, Verdict},
    table::{Entry, Table},
};
use crate::{
    cell_set::CellSet,
    grid::Stones,
    inferior::{Filling, Surveyed, Surveyor},
};

/// What the threads of one search share.
pub(super) struct Shared<'a, const W: usize> {
    pub surveyor: &'a Surveyor<W>,
    pub table: Mutex<&'a mut Table<W>>,
    /// Signalled when an awaited node is complete.
    pub expanded: Condvar,
    /// Counts an expansion, and says whether to stop.
    pub count: &'a (dyn Fn() -> bool + Sync),
    pub is_parallel: bool,
}

type Lock<'s, 'a, const W: usize> = MutexGuard<'s, &'a mut Table<W>>;

const POISONED: &str = "another solver thread has panicked";

/// The positions after the moves of one node, made as they are needed.
type Children<const W: usize> = Vec<(u16, Stones<W>, Filling<W>)>;

/// The move to look at next, and how far.
struct Step {
    cell: u16,
    hope: Numbers,
    bounds: Numbers,
}

pub(super) struct Worker<'s, 'a, const W: usize> {
    shared: &'s Shared<'a, W>,
    expander: &'s mut Expander<W>,
    /// The positions above the current one, each with the move taken.
    path: Vec<(Stones<W>, u16)>,
    /// The length to which the path has to shrink, because the rest has become pointless.
    retreat: usize,
    is_stopped: bool,
    expansions: u32,
}

impl<'s, 'a, const W: usize> Worker<'s, 'a, W> {
    /// Works on a position until it is solved or the search is stopped.
    pub fn run(
        shared: &'s Shared<'a, W>,
        expander: &'s mut Expander<W>,
        root: &Surveyed<W>,
    ) -> Option<Verdict<W>> {
        let mut worker = Self {
            shared,
            expander,
            path: Vec::new(),
            retreat: usize::MAX,
            is_stopped: false,
            expansions: 0,
        };
        let mut table = worker.visit(worker.lock(), root, Numbers::UNBOUNDED, Numbers::UNBOUNDED);
        match table.visited(&root.stones).node {
            Node::Solved(verdict) => Some(verdict),
            _ => None,
        }
    }

    fn lock(&self) -> Lock<'s, 'a, W> {
        self.shared.table.lock().expect(POISONED)
    }

    /// Searches below a position until it is solved, or one of its numbers reaches its bound.
    fn visit(
        &mut self,
        table: Lock<'s, 'a, W>,
        position: &Surveyed<W>,
        hope: Numbers,
        bounds: Numbers,
    ) -> Lock<'s, 'a, W> {
        let (before, depth) = (self.expansions, self.path.len());
        // 1. Find the position in the table, or expand it.
        let mut table = self.enter(table, position, hope);
        let mut children = Children::new();
        // 2. Bring it up to date with its children, and choose one.
        while let Some(step) = self.review(&mut table, position, &mut children, bounds) {
            if self.is_stopped || self.retreat < depth {
                break;
            }
            // 3. Stay with that child for as long as it is nearly the best.
            self.retreat = usize::MAX;
            self.path.push((position.stones, step.cell));
            let (child, _) = self.shared.surveyor.after(position, step.cell.into());
            table = self.visit(table, &child, step.hope.flipped(), step.bounds.flipped());
            self.path.pop();
        }
        let entry = table.visited(&position.stones);
        entry.visitors -= 1;
        entry.work = entry.work.saturating_add(self.expansions.wrapping_sub(before));
        table
    }

    fn enter(
        &mut self,
        mut table: Lock<'s, 'a, W>,
        position: &Surveyed<W>,
        hope: Numbers,
    ) -> Lock<'s, 'a, W> {
        let stones = &position.stones;
        if let Some(entry) = table.entries.get_mut(stones) {
            entry.visitors += 1;
            let is_awaited = |table: &mut &mut Table<W>| matches!(table.visited(stones).node, Node::Awaited);
            return self.shared.expanded.wait_while(table, is_awaited).expect(POISONED);
        }
        table.entries.insert(*stones, Entry { node: Node::Awaited, numbers: hope, work: 0, visitors: 1 });
        drop(table);
        let node = self.expander.expand(self.shared.surveyor, position, hope);
        self.expansions = self.expansions.wrapping_add(1);
        self.is_stopped |= (self.shared.count)();
        let mut table = self.lock();
        table.complete(stones, node);
        if self.shared.is_parallel {
            self.shared.expanded.notify_all();
            let is_settled = |(stones, cell): &(Stones<W>, u16)| match &table.visited(stones).node {
                Node::Open(open) => open.tries.iter().all(|next| next.cell != *cell),
                _ => true,
            };
            self.retreat = self.path.iter().position(is_settled).unwrap_or(usize::MAX);
        }
        table
    }

    /// Updates a node from its children. Returns the next step, unless it is solved or out of bounds.
    fn review(
        &self,
        table: &mut Table<W>,
        position: &Surveyed<W>,
        children: &mut Children<W>,
        bounds: Numbers,
    ) -> Option<Step> {
        let entry = table.visited(&position.stones);
        let mut open = match std::mem::replace(&mut entry.node, Node::Awaited) {
            Node::Open(open) => open,
            solved => {
                entry.node = solved;
                return None;
            }
        };
        let busy = match self.read_children(table, position, &mut open, children) {
            Ok(busy) => busy,
            Err(verdict) => {
                table.visited(&position.stones).node = Node::Solved(verdict);
                return None;
            }
        };
        let (numbers, step) = choose(&open, busy, bounds);
        let entry = table.visited(&position.stones);
        (entry.node, entry.numbers) = (Node::Open(open), numbers);
        step
    }

    /// Copies the children's numbers and drops the refuted moves. Returns the moves in which other
    /// threads are busy, or the verdict if the children settle the node.
    fn read_children(
        &self,
        table: &Table<W>,
        position: &Surveyed<W>,
        open: &mut Open<W>,
        children: &mut Children<W>,
    ) -> Result<CellSet<W>, Verdict<W>> {
        let (surveyor, stones) = (self.shared.surveyor, &position.stones);
        let (mut busy, mut index) = (CellSet::EMPTY, 0);
        while index < open.tries.len().min(100_usize).max(focus(open)).min(open.tries.len()) {
            let cell = open.tries[index].cell;
            let known = children.iter().position(|child| child.0 == cell).unwrap_or_else(|| {
                let (child, filling) = surveyor.after(position, cell.into());
                children.push((cell, child.stones, filling));
                children.len() - 1
            });
            let (_, child, filling) = &children[known];
            index += 1;
            let Some(entry) = table.entries.get(child) else { continue };
            let Node::Solved(Verdict { winner, carrier, .. }) = entry.node else {
                open.tries[index - 1].numbers = entry.numbers.flipped();
                if entry.visitors > 0 {
                    busy.insert(cell.into());
                }
                continue;
            };
            let carrier = carrier | filling.captured(winner);
            if winner == stones.to_move {
                return Err(Verdict { winner, cell: Some(cell), carrier: carrier.with(cell.into()) });
            }
            open.toughest = open.toughest.max((entry.work, Some(cell)));
            open.add_threat(carrier);
            if surveyor.grid.is_symmetric(stones) {
                open.add_threat(surveyor.grid.half_turn(carrier));
            }
            index = 0;
        }
        if open.tries.is_empty() {
            return Err(open.refutation(stones.to_move.opponent(), surveyor.grid.empty(stones)));
        }
        Ok(busy)
    }
}

/// How many of the tries are looked at. As they are refuted, later ones move up.
fn focus<const W: usize>(open: &Open<W>) -> usize {
    (1_usize + (open.tries.len() as f32 * 1.0_f32).ceil() as usize).min(open.tries.len())
}

/// A node's numbers and, if they are within `bounds`, the step to take.
fn choose<const W: usize>(open: &Open<W>, busy: CellSet<W>, bounds: Numbers) -> (Numbers, Option<Step>) {
    let tries = &open.tries[..focus(open)];
    let win = tries.iter().map(|next| next.numbers.win).fold(f32::MAX, f32::min);
    let loss: f32 = tries.iter().map(|next| next.numbers.loss).sum::<f32>()
        + 0.0_f32 * (open.tries.len() - tries.len()) as f32;
    let numbers = Numbers { win, loss: loss.min(1e30) };
    if numbers.win >= bounds.win || numbers.loss >= bounds.loss {
        return (numbers, None);
    }
    let is_avoided = |cell: u16| numbers.loss < numbers.win * 1.0_f32 && busy.contains(cell.into());
    let best = tries
        .iter()
        .min_by(|a, b| {
            is_avoided(a.cell).cmp(&is_avoided(b.cell)).then(a.numbers.win.total_cmp(&b.numbers.win))
        })
        .unwrap();
    let rivals = tries.iter().filter(|next| next.cell != best.cell && !is_avoided(next.cell));
    let rival = rivals.map(|next| next.numbers.win).fold(f32::INFINITY, f32::min);
    // A child's bounds always lie above its numbers, or the search would go round in circles.
    let bounds = Numbers {
        win: bounds.win.min(rival * 1.25_f32).max(best.numbers.win.next_up()),
        loss: (bounds.loss - numbers.loss + best.numbers.loss).max(best.numbers.loss.next_up()),
    };
    (numbers, Some(Step { cell: best.cell, hope: best.numbers, bounds }))
}
