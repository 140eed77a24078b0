//! Standard SGF, in the frame that current HexGui reads.

use std::fmt::{self, Write};

use super::dialect::misnames_swaps;
use crate::{Color, Move, Node, Record};

/// A new line starts at the first node past this many bytes.
const LINE_LENGTH: usize = 72;

/// HexGui reads no ranges like `a1:c3`, so they are spelled out unless they cover more cells than this.
const MAX_SPELLED_CELLS: usize = 1 << 16;

impl Record {
    /// The whole tree as SGF in UTF-8, with every property that it was read with.
    pub fn to_sgf(&self) -> String {
        let mut cells = self.nodes().flat_map(Node::setups).flat_map(|setup| setup.cells());
        let keeps_ranges = cells.nth(MAX_SPELLED_CELLS).is_some();
        let mut writer = Writer { out: String::new(), line_start: 0, keeps_ranges };
        writer.tree(self).expect("writing to a string cannot fail");
        writer.out
    }
}

/// A record keeps the name of the program that made it, unless that would change what its swap means.
fn needs_own_name(record: &Record) -> bool {
    let swaps_pieces = |node: Node<'_>| matches!(node.play(), Some((_, Move::SwapPieces)));
    record
        .root()
        .text("AP")
        .is_none_or(|program| misnames_swaps(&program) && record.nodes().any(swaps_pieces))
}

struct Writer {
    out: String,
    line_start: usize,
    keeps_ranges: bool,
}

impl Writer {
    fn tree(&mut self, record: &Record) -> fmt::Result {
        let (columns, rows) = (record.size().columns(), record.size().rows());
        self.out += "(;FF[4]GM[11]CA[UTF-8]";
        if columns == rows {
            write!(self.out, "SZ[{columns}]")?;
        } else {
            write!(self.out, "SZ[{columns}:{rows}]")?;
        }
        // The first node of each variation that is still open.
        let mut open = Vec::new();
        let mut node = record.root();
        loop {
            self.properties(node)?;
            let (next, branches) = match node.first_child() {
                Some(child) => (child, child.next_sibling().is_some()),
                None => match self.close(&mut open) {
                    Some(sibling) => (sibling, true),
                    None => return self.out.write_char('\n'),
                },
            };
            if branches || node.index == 0 || self.out.len() - self.line_start >= LINE_LENGTH {
                self.out.push('\n');
                self.line_start = self.out.len();
            }
            self.out += if branches { "(;" } else { ";" };
            open.extend(branches.then_some(next));
            node = next;
        }
    }

    /// Closes variations until one has a sibling, or the game itself is closed.
    fn close<'a>(&mut self, open: &mut Vec<Node<'a>>) -> Option<Node<'a>> {
        loop {
            self.out.push(')');
            if let Some(sibling) = open.pop()?.next_sibling() {
                return Some(sibling);
            }
        }
    }

    fn properties(&mut self, node: Node<'_>) -> fmt::Result {
        for run in node.setups().chunk_by(|a, b| a.stone == b.stone) {
            write!(self.out, "A{}", run[0].stone.map_or('E', Color::initial))?;
            for setup in run {
                if self.keeps_ranges && setup.first != setup.last {
                    write!(self.out, "[{}:{}]", setup.first, setup.last)?;
                } else {
                    setup.cells().try_for_each(|cell| write!(self.out, "[{cell}]"))?;
                }
            }
        }
        if let Some((color, action)) = node.play() {
            write!(self.out, "{}[{action}]", color.initial())?;
        }
        if let Some(color) = node.turn() {
            write!(self.out, "PL[{}]", color.initial())?;
        }
        if node.record.cursor == Some(node.index) {
            self.out += "IP[]";
        }
        let is_signed = node.parent().is_none() && needs_own_name(node.record);
        let kept = node.properties().filter(|property| !(is_signed && property.is("AP")));
        kept.for_each(|property| property.write(&mut self.out));
        if is_signed {
            write!(self.out, "AP[Parlor:{}]", env!("CARGO_PKG_VERSION"))?;
        }
        Ok(())
    }
}
