//! Annotating a record, and playing on in it. Nodes are only ever added, so their identities last.

use std::mem;

use super::{Node, NodeId, Outcome, Record, ReplayError, narrow, property};
use crate::{Color, Game, Move};

/// What the tree itself holds, or the writer gives.
const NOT_TEXT: [&str; 10] = ["B", "W", "AB", "AW", "AE", "PL", "SZ", "GM", "FF", "CA"];

impl Record {
    /// Names the player who began with `color`.
    pub fn set_player(&mut self, color: Color, name: &str) {
        self.set_property(Self::player_property(color), name);
    }

    /// Sets an SGF property of the whole game, such as the result `RE` or the date `DT`.
    ///
    /// # Panics
    /// As for [`Record::set_text`].
    pub fn set_property(&mut self, name: &str, text: &str) {
        self.set_text(NodeId(0), name, text);
    }

    /// Sets an SGF property of a node, such as the comment `C`. An empty text removes it.
    ///
    /// # Panics
    /// If `name` is not made of capital letters, or stands for a move, stones, the turn or the header.
    pub fn set_text(&mut self, node: NodeId, name: &str, text: &str) {
        let is_name = !name.is_empty() && name.bytes().all(|b| b.is_ascii_uppercase());
        assert!(is_name && !NOT_TEXT.contains(&name), "{name:?} is not a property that holds text");
        let mut updated = String::new();
        for other in self.node(node).properties().filter(|other| !other.is(name)) {
            other.write(&mut updated);
        }
        if !text.is_empty() {
            updated += name;
            property::write_text(&mut updated, text);
        }
        let old = self.node(node).share(|entry| entry.properties_end);
        for entry in &mut self.entries[node.0..] {
            entry.properties_end = narrow(entry.properties_end as usize - old.len() + updated.len());
        }
        self.properties.replace_range(old, &updated);
    }

    /// Adds a paragraph to a node's comment.
    pub fn add_comment(&mut self, node: NodeId, text: &str) {
        let earlier = self.node(node).comment().map(|comment| comment + "\n\n");
        self.set_text(node, "C", &(earlier.unwrap_or_default() + text));
    }

    /// Plays `moves` from a node, the sides taking turns, and returns the node of the last.
    /// Moves that the tree has already are followed, and the others become its last variation.
    ///
    /// ```
    /// use parlor_hex::format::{self, Options};
    ///
    /// let mut record = format::read("3x3 a1", Options::default()).next().unwrap()?.record;
    /// let better = record.add_variation(record.root().id(), ["b2".parse()?])?;
    /// record.add_comment(better, "The centre wins.");
    /// assert!(record.to_sgf().ends_with("(;B[a1])\n(;B[b2]C[The centre wins.]))\n"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If a move is illegal; the record is then unchanged.
    pub fn add_variation(
        &mut self,
        from: NodeId,
        moves: impl IntoIterator<Item = Move>,
    ) -> Result<NodeId, ReplayError> {
        let mut game = self.node(from).game()?;
        let earlier = game.moves().len();
        for action in moves {
            let number = game.moves().len() + 1;
            game.play(action).map_err(|reason| ReplayError { number, in_setup: false, reason })?;
        }
        Ok(NodeId(game.moves()[earlier..].iter().fold(from.0, |node, &play| self.child_with(node, play))))
    }

    /// Makes `game` the main line and gives the record its result. A main line that went another way
    /// stays as a variation, with its comments. A game from other setup stones replaces the record.
    pub fn set_main_line(&mut self, game: &Game) {
        let Some(mut node) = self.start_of(game) else {
            *self = Self::from(game);
            return;
        };
        for &play in game.moves() {
            // Nodes that hold only a comment stay on the line.
            node = self.node(NodeId(node)).before_next_move().index;
            node = self.child_with(node, play);
            self.promote(node);
        }
        let last = self.node(NodeId(node)).before_next_move();
        if last.first_child().is_some() {
            // SGF can end a line before its variations only with an empty node.
            self.insert_child(last.index, None);
        }
        self.cursor = None;
        self.close_as(game);
    }

    /// Makes the line through `node` the main one, and gives the record that line's result.
    ///
    /// # Errors
    /// If a move of that line is illegal; the record is then unchanged.
    pub fn promote_variation(&mut self, node: NodeId) -> Result<(), ReplayError> {
        if self.main_line().any(|own| own.id() == node) {
            return Ok(());
        }
        let game = self.node(node).line().last().unwrap_or(self.node(node)).game()?;
        let mut index = node.0;
        while index != 0 {
            self.promote(index);
            index = self.entries[index].parent as usize;
        }
        self.close_as(&game);
        Ok(())
    }

    /// A copy without the node `removed` and all that follows it. Its nodes have new identities, and if
    /// its main line is another, so is its result. The root cannot be removed.
    ///
    /// ```
    /// use parlor_hex::format::{self, Options};
    ///
    /// let text = "(;GM[11]SZ[3](;B[a1];W[b2])(;B[b2]C[Better.]))";
    /// let record = format::read(text, Options::default()).next().unwrap()?.record;
    /// let a1 = record.root().children().next().unwrap().id();
    /// assert!(record.without(a1)?.to_sgf().ends_with("\n;B[b2]C[Better.])\n"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If a line with an illegal move would become the main one.
    pub fn without(&self, removed: NodeId) -> Result<Self, ReplayError> {
        let mut copy = Self::new(self.size);
        let mut waiting = vec![(self.root(), None)];
        // The last child is copied first, and each goes in front of those before it.
        while let Some((node, parent)) = waiting.pop() {
            let index = parent.map_or(0, |parent| copy.insert_child(parent, None));
            copy.entries[index].play = node.play();
            copy.entries[index].turn = node.turn();
            node.setups().iter().for_each(|&setup| copy.add_setup(setup));
            node.properties().for_each(|property| copy.add_property(property));
            let kept = node.children().filter(|child| child.id() != removed);
            waiting.extend(kept.map(|child| (child, Some(index))));
        }
        if self.main_line().skip(1).any(|node| node.id() == removed) {
            let game = copy.game()?;
            copy.close_as(&game);
        }
        Ok(copy)
    }

    /// Says who moves at the end of the main line.
    pub fn set_to_move(&mut self, color: Color) {
        let last = self.main_line().last().map_or(0, |node| node.index);
        self.entries[last].turn = Some(color);
    }

    /// Gives a main line that has the moves of `game` its turn and its result too.
    pub(super) fn close_as(&mut self, game: &Game) {
        if self.game().is_ok_and(|own| own.to_move() != game.to_move()) {
            self.set_to_move(game.to_move());
        }
        self.set_property("RE", &Outcome::of(game).map(Outcome::to_sgf).unwrap_or_default());
    }

    /// The node of the main line that the moves of `game` follow.
    fn start_of(&self, game: &Game) -> Option<usize> {
        let node = self.main_line().filter(|node| !node.setups().is_empty()).last().unwrap_or(self.root());
        node.game().is_ok_and(|start| *start.board() == game.start().board).then_some(node.index)
    }

    /// The child that makes this move and sets nothing up, which is added if there is none.
    fn child_with(&mut self, parent: usize, play: (Color, Move)) -> usize {
        let children = || self.node(NodeId(parent)).children();
        if let Some(known) = children().find(|child| child.play() == Some(play) && child.setups().is_empty())
        {
            return known.index;
        }
        let child = self.insert_child(parent, children().last().map(|elder| elder.index));
        self.entries[child].play = Some(play);
        child
    }

    /// Moves a node in front of its siblings.
    fn promote(&mut self, node: usize) {
        let parent = self.entries[node].parent as usize;
        let elder = self.node(NodeId(parent)).children().take_while(|child| child.index != node).last();
        let elder = elder.map(|elder| elder.index);
        *self.link_after(parent, elder) = self.entries[node].next_sibling;
        self.entries[node].next_sibling = mem::replace(self.link_after(parent, None), narrow(node));
    }
}

impl Node<'_> {
    /// The last node of this line that comes before another move or more setup stones.
    fn before_next_move(self) -> Self {
        let is_quiet = |node: &Self| node.play().is_none() && node.setups().is_empty();
        self.line().skip(1).take_while(is_quiet).last().unwrap_or(self)
    }
}
