//! Who beats whom, for Graphviz.

use super::label;
use crate::{Flips, Matrix, Set, Table};

impl Table {
    /// A graph with an arrow from each die to those it beats.
    pub fn to_dot(&self) -> String {
        format!("digraph dice {{\n{}}}\n", statements(&self.set, &self.matrix, "  ", |_| false))
    }
}

impl Flips {
    /// A graph with a cluster for each number of dice, in which flipped arrows are bold and red.
    pub fn to_dot(&self) -> String {
        let clusters = self.matrices.iter().enumerate().map(|(index, matrix)| {
            let statements = statements(&self.set, matrix, "    ", |pair| self.is_flip(index, pair));
            format!("  subgraph cluster_{} {{\n{statements}  }}\n", matrix.rules().dice)
        });
        format!("digraph dice {{\n{}}}\n", clusters.collect::<String>())
    }
}

fn statements(set: &Set, matrix: &Matrix, indent: &str, is_flip: impl Fn([usize; 2]) -> bool) -> String {
    let node = |die: usize| format!("die_{}_{die}", matrix.rules().dice);
    let mut lines = vec![format!("label=\"{}\\nAn arrow's die {}\"", matrix.rules(), matrix.meaning())];
    for (index, (name, die)) in set.names().iter().zip(set.dice()).enumerate() {
        lines.push(format!("{} [label=\"{}\\n{}\"]", node(index), escaped(name), die.summary()));
    }
    for [winner, loser] in matrix.pairs().filter_map(|pair| matrix.ranked(pair)) {
        let style = if is_flip([winner, loser]) { ", style=bold, color=red" } else { "" };
        let win = label(&matrix.odds(winner, loser).win);
        lines.push(format!("{} -> {} [label=\"{win}\"{style}]", node(winner), node(loser)));
    }
    lines.iter().map(|line| format!("{indent}{line};\n")).collect()
}

/// Graphviz reads both backslash escapes and HTML entities in a label.
fn escaped(name: &str) -> String {
    name.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;")
}
