//! When a win is plain: nothing but bridges is left between a side's two edges.

use std::collections::{HashSet, VecDeque};

use parlor_hex::{Board, Cell, Color};

/// A chain between `color`'s edges that cannot be cut, whoever moves: its stones, and the two empty cells
/// of each bridge. No two bridges share a cell. Of several chains it is one with few bridges.
pub fn bridged_chain(board: &Board, color: Color) -> Option<Vec<Cell>> {
    if board.winner() == Some(color) {
        return Some(board.winning_chain());
    }
    let size = board.size();
    // The chain with a bridge from `stone` to whatever `touches` two free neighbours of it.
    let with_bridge = |chain: &[Cell], stone: Cell, touches: &dyn Fn(Cell) -> bool| {
        let is_free = |cell: &Cell| board.get(*cell).is_none() && !chain.contains(cell);
        let carrier: Vec<_> = size.neighbors(stone).filter(is_free).filter(|&cell| touches(cell)).collect();
        (carrier.len() == 2).then(|| [chain, &carrier].concat())
    };
    let to_edge = |chain: &[Cell], stone: Cell, edge: usize| {
        let is_on_edge = |cell| size.on_edges(cell, color)[edge];
        if is_on_edge(stone) { Some(chain.to_vec()) } else { with_bridge(chain, stone, &is_on_edge) }
    };

    // A 0-1 breadth-first search, in which a step to a touching stone is free.
    let start = |stone| Some((stone, to_edge(&[], stone, 0)?));
    let mut queue: VecDeque<_> = board.stones(color).filter_map(start).collect();
    let mut reached = HashSet::new();
    while let Some((stone, mut chain)) = queue.pop_front() {
        if !reached.insert(stone) {
            continue;
        }
        chain.push(stone);
        if let Some(whole) = to_edge(&chain, stone, 1) {
            return Some(whole);
        }
        for next in board.stones(color).filter(|next| !reached.contains(next)) {
            let touches = |cell| size.neighbors(next).any(|neighbor| neighbor == cell);
            if touches(stone) {
                queue.push_front((next, chain.clone()));
            } else {
                queue.extend(with_bridge(&chain, stone, &touches).map(|chain| (next, chain)));
            }
        }
    }
    None
}
