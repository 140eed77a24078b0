//! The board as a graph. Each of the winner's edges is one more point, next to all the cells along it.

use parlor_hex::{Color, Size};

use crate::set::{Point, Set};

/// Which points are next to each other.
pub struct Graph {
    size: Size,
    pub(crate) cells: Set,
    neighbors: Vec<Set>,
}

impl Graph {
    /// The graph in which `winner` has to join its edges.
    pub fn new(size: Size, winner: Color) -> Self {
        let mut neighbors = vec![Set::EMPTY; Point::COUNT];
        for cell in size.cells() {
            let edges = Point::EDGES.into_iter().zip(size.on_edges(cell, winner));
            let edges = edges.filter_map(|(edge, is_on_it)| is_on_it.then_some(edge));
            for other in size.neighbors(cell).map(Point::of).chain(edges) {
                for (a, b) in [(Point::of(cell), other), (other, Point::of(cell))] {
                    neighbors[a.index()] = neighbors[a.index()].with(b);
                }
            }
        }
        Self { size, cells: size.cells().map(Point::of).collect(), neighbors }
    }

    pub(crate) fn neighbors(&self, point: Point) -> Set {
        self.neighbors[point.index()]
    }

    /// All that is next to one of the `points`.
    pub(crate) fn around(&self, points: Set) -> Set {
        points.points().fold(Set::EMPTY, |all, point| all | self.neighbors(point))
    }

    /// `start`, and all that a path from it through `stones` reaches.
    pub(crate) fn group(&self, start: Point, stones: Set) -> Set {
        let (mut group, mut newest) = (Set::EMPTY, Set::EMPTY.with(start));
        while newest != Set::EMPTY {
            group = group | newest;
            newest = (self.around(newest) & stones) - group;
        }
        group
    }

    /// The groups into which the `stones` fall.
    pub(crate) fn groups(&self, mut stones: Set) -> impl Iterator<Item = Set> {
        std::iter::from_fn(move || {
            let group = self.group(stones.points().next()?, stones);
            stones = stones - group;
            Some(group)
        })
    }

    /// Where a half turn of the board takes a point. Neighbours stay neighbours.
    pub(crate) fn half_turn(&self, point: Point) -> Point {
        let other_edge = Point::EDGES[usize::from(point == Point::EDGES[0])];
        point.cell().map_or(other_edge, |cell| Point::of(self.size.half_turn(cell)))
    }
}
