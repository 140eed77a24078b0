use std::{iter, ops::Range};

use super::{Entry, Property, Record, property};
use crate::{Cell, Color, Move};

/// A node of a [`Record`]. Its setup stones come first, then its move, then its turn.
#[derive(Clone, Copy, Debug)]
pub struct Node<'a> {
    pub(crate) record: &'a Record,
    pub(crate) index: usize,
}

/// Names a [`Node`] without borrowing its record. It stays valid as the record is edited.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NodeId(pub(super) usize);

/// Stones put on the board or taken off it outside the play: one cell, or a block of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Setup {
    /// The top left cell.
    pub first: Cell,
    /// The bottom right cell.
    pub last: Cell,
    /// What the cells get; `None` clears them.
    pub stone: Option<Color>,
}

impl Setup {
    /// The cells of the block, row by row.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        let columns = self.first.column()..=self.last.column();
        let row_of = move |row| columns.clone().map(move |column| Cell::new(column, row));
        (self.first.row()..=self.last.row()).flat_map(row_of)
    }

    /// The block with two opposite corners.
    pub(crate) fn between(a: Cell, b: Cell, stone: Option<Color>) -> Self {
        let corner = |pick: fn(u8, u8) -> u8| Cell::new(pick(a.column(), b.column()), pick(a.row(), b.row()));
        Self { first: corner(u8::min), last: corner(u8::max), stone }
    }
}

impl<'a> Node<'a> {
    fn entry(self) -> &'a Entry {
        &self.record.entries[self.index]
    }

    pub(super) fn share(self, end: fn(&Entry) -> u32) -> Range<usize> {
        let start = self.index.checked_sub(1).map_or(0, |previous| end(&self.record.entries[previous]));
        start as usize..end(self.entry()) as usize
    }

    /// The node's identity, for editing the record.
    pub fn id(self) -> NodeId {
        NodeId(self.index)
    }

    /// The move, and the side that makes it.
    pub fn play(self) -> Option<(Color, Move)> {
        self.entry().play
    }

    /// The side that moves next, if the node says so.
    pub fn turn(self) -> Option<Color> {
        self.entry().turn
    }

    /// The setup stones, in the order in which they apply.
    pub fn setups(self) -> &'a [Setup] {
        &self.record.setups[self.share(|entry| entry.setups_end)]
    }

    /// The SGF properties other than the move, the setup stones, the turn and the size.
    pub fn properties(self) -> impl Iterator<Item = Property<'a>> {
        property::all(&self.record.properties[self.share(|entry| entry.properties_end)])
    }

    /// The text of the property `name`, unless it is missing or blank.
    pub fn text(self, name: &str) -> Option<String> {
        let text = self.properties().find(|property| property.is(name))?.values().next()?;
        Some(text).filter(|text| !text.trim().is_empty())
    }

    /// The comment.
    pub fn comment(self) -> Option<String> {
        self.text("C")
    }

    /// The continuations, the main one first.
    pub fn children(self) -> impl Iterator<Item = Self> {
        iter::successors(self.first_child(), |child| child.next_sibling())
    }

    /// The node that this one continues; `None` for the root.
    pub fn parent(self) -> Option<Self> {
        (self.index != 0).then_some(Self { index: self.entry().parent as usize, ..self })
    }

    /// This node, its first child, and so on.
    pub fn line(self) -> impl Iterator<Item = Self> {
        iter::successors(Some(self), |node| node.first_child())
    }

    pub(crate) fn first_child(self) -> Option<Self> {
        self.linked(self.entry().first_child)
    }

    pub(crate) fn next_sibling(self) -> Option<Self> {
        self.linked(self.entry().next_sibling)
    }

    fn linked(self, link: u32) -> Option<Self> {
        let index = link as usize;
        (index != 0).then_some(Self { index, ..self })
    }
}
