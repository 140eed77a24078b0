//! A game as people keep it: a tree of moves with setup stones, comments and names.

mod edit;
mod node;
pub(crate) mod property;
mod replay;

pub use node::{Node, NodeId, Setup};
pub use property::Property;
pub use replay::{Outcome, ReplayError, Victory};

use std::mem;

use crate::{Color, Game, Move, Position, Size};

/// A game tree. The first child of each node continues the main line.
///
/// [`format::read`](crate::format::read) gets records from text, and a [`Game`] converts into one:
///
/// ```
/// use parlor_hex::{Color, Game, Record, Size};
///
/// let mut game = Game::new(Size::square(1)?, Color::Black);
/// game.play("a1".parse()?)?;
/// let mut record = Record::from(&game);
/// record.set_player(Color::Black, "Ann");
/// assert!(record.to_sgf().contains("RE[B+]PB[Ann]"));
/// assert_eq!(record.game()?, game);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Record {
    pub(crate) size: Size,
    /// The nodes in the order in which they were made. Flat lists keep a node small, and no tree is
    /// too deep to clone or drop.
    entries: Vec<Entry>,
    setups: Vec<Setup>,
    /// Every other property of every node, in SGF's notation, so that unknown ones lose nothing.
    properties: String,
    /// The node that a viewer should open at.
    pub(crate) cursor: Option<usize>,
}

/// A node. Its share of the record's lists starts where the previous node's ends.
#[derive(Clone, Copy, Debug, Default)]
struct Entry {
    parent: u32,
    /// 0 for none, since the root is nobody's child or sibling.
    first_child: u32,
    next_sibling: u32,
    setups_end: u32,
    properties_end: u32,
    play: Option<(Color, Move)>,
    turn: Option<Color>,
}

fn narrow(index: usize) -> u32 {
    index.try_into().expect("a record is smaller than 4 GB")
}

impl Record {
    /// The board at the start.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The first node, which holds what is known of the whole game.
    pub fn root(&self) -> Node<'_> {
        Node { record: self, index: 0 }
    }

    /// The node with this identity.
    ///
    /// # Panics
    /// If it is from another, larger record.
    pub fn node(&self, id: NodeId) -> Node<'_> {
        assert!(id.0 < self.entries.len(), "the node is from another record");
        Node { record: self, index: id.0 }
    }

    /// The root, its first child, and so on.
    pub fn main_line(&self) -> impl Iterator<Item = Node<'_>> {
        self.root().line()
    }

    /// Every node, each before its children.
    pub fn nodes(&self) -> impl Iterator<Item = Node<'_>> {
        (0..self.entries.len()).map(|index| Node { record: self, index })
    }

    /// The node that a viewer should open at, if the record names one: by SGF's `IP[]`, or by the cursor of
    /// a HexWorld link. It may lie in a variation.
    pub fn initial_node(&self) -> Option<Node<'_>> {
        self.cursor.map(|index| Node { record: self, index })
    }

    /// After how many moves the [initial node](Record::initial_node) comes, if it lies on the main line and
    /// more moves follow.
    pub fn cursor(&self) -> Option<usize> {
        let index = self.cursor?;
        let nodes = 1 + self.main_line().position(|node| node.index == index)?;
        let played = self.main_line().take(nodes).filter_map(Node::play).count();
        (played < self.moves().count()).then_some(played)
    }

    /// The name of the player who began with `color`.
    pub fn player(&self, color: Color) -> Option<String> {
        self.root().text(Self::player_property(color))
    }

    fn player_property(color: Color) -> &'static str {
        match color {
            Color::Black => "PB",
            Color::White => "PW",
        }
    }
}

/// Readers build a record in SGF's order, and add only to its newest node.
impl Record {
    pub(crate) fn new(size: Size) -> Self {
        let entries = vec![Entry::default()];
        Self { size, entries, setups: Vec::new(), properties: String::new(), cursor: None }
    }

    /// Moves without a colour alternate from Black.
    pub(crate) fn from_moves(size: Size, moves: impl IntoIterator<Item = (Option<Color>, Move)>) -> Self {
        Self::from_start(&Position::new(size, Color::Black), moves)
    }

    /// Moves without a colour alternate from the side to move.
    pub(crate) fn from_start(
        start: &Position,
        moves: impl IntoIterator<Item = (Option<Color>, Move)>,
    ) -> Self {
        let mut record = Self::from(start);
        let mut turn = start.to_move;
        for (color, action) in moves {
            let color = color.unwrap_or(turn);
            record.add_move(color, action);
            turn = action.next_turn(color, turn);
        }
        record
    }

    pub(crate) fn newest(&self) -> Node<'_> {
        Node { record: self, index: self.entries.len() - 1 }
    }

    fn newest_entry(&mut self) -> &mut Entry {
        self.entries.last_mut().expect("a record has a root")
    }

    /// Adds the sibling that follows the node `elder`, or else the newest node's first child.
    pub(crate) fn add_node(&mut self, elder: Option<usize>) {
        let parent = elder.map_or(self.entries.len() - 1, |elder| self.entries[elder].parent as usize);
        self.insert_child(parent, elder);
    }

    /// Adds a child after its sibling `elder`, or else before all others.
    fn insert_child(&mut self, parent: usize, elder: Option<usize>) -> usize {
        let index = self.entries.len();
        let Entry { setups_end, properties_end, .. } = *self.newest_entry();
        let next_sibling = mem::replace(self.link_after(parent, elder), narrow(index));
        let parent = narrow(parent);
        self.entries.push(Entry { parent, next_sibling, setups_end, properties_end, ..Entry::default() });
        index
    }

    /// The link to the child of `parent` that follows `elder`, or else to its first.
    fn link_after(&mut self, parent: usize, elder: Option<usize>) -> &mut u32 {
        match elder {
            Some(elder) => &mut self.entries[elder].next_sibling,
            None => &mut self.entries[parent].first_child,
        }
    }

    fn add_move(&mut self, color: Color, action: Move) {
        self.add_node(None);
        self.newest_entry().play = Some((color, action));
    }

    pub(crate) fn set_play(&mut self, node: usize, color: Color, action: Move) {
        self.entries[node].play = Some((color, action));
    }

    pub(crate) fn remove_play(&mut self, node: usize) {
        self.entries[node].play = None;
    }

    pub(crate) fn set_turn(&mut self, color: Color) {
        self.newest_entry().turn = Some(color);
    }

    pub(crate) fn add_setup(&mut self, setup: Setup) {
        self.setups.push(setup);
        self.newest_entry().setups_end = narrow(self.setups.len());
    }

    pub(crate) fn add_property(&mut self, property: Property<'_>) {
        property.write(&mut self.properties);
        self.newest_entry().properties_end = narrow(self.properties.len());
    }
}

/// Setup stones and the turn.
impl From<&Position> for Record {
    fn from(position: &Position) -> Self {
        let mut record = Self::new(position.board.size());
        for color in Color::BOTH {
            for cell in position.board.stones(color) {
                record.add_setup(Setup { first: cell, last: cell, stone: Some(color) });
            }
        }
        if !position.board.is_empty() || position.to_move == Color::White {
            record.set_turn(position.to_move);
        }
        record
    }
}

/// The start, the moves and, if the game is over, its result.
impl From<&Game> for Record {
    fn from(game: &Game) -> Self {
        let mut record = Self::from(game.start());
        game.moves().iter().for_each(|&(color, action)| record.add_move(color, action));
        record.close_as(game);
        record
    }
}
