//! The SVG builder behind Parlor's diagrams and charts. Text and attribute values never become markup.
//!
//! It serves Parlor's other crates, and is not supported for use outside them.
//!
//! ```
//! use parlor_svg as svg;
//!
//! let dot = svg::circle((20.0, 20.0), 5.0).with("fill", "red").tip("Ann & Bob");
//! let picture = svg::document((40.0, 40.0), "A dot").child(dot).to_string();
//! assert!(picture.contains("<title>Ann &amp; Bob</title>"));
//! ```

use std::fmt::{self, Display, Write};

use unicode_width::UnicodeWidthStr;

/// `(x, y)`, or `(width, height)`. Both are written with one decimal.
pub type Point = (f64, f64);

/// An element with all that is inside it, which displays as SVG.
#[derive(Clone, Debug)]
#[must_use]
pub struct Element {
    name: &'static str,
    attributes: String,
    content: String,
}

impl Element {
    /// An element with no attribute and no content.
    pub fn new(name: &'static str) -> Self {
        Self { name, attributes: String::new(), content: String::new() }
    }

    /// Adds an attribute.
    pub fn with(mut self, name: &'static str, value: impl Display) -> Self {
        let value = escaped(&value.to_string()).replace('"', "&quot;");
        write!(self.attributes, " {name}=\"{value}\"").expect("a string takes any text");
        self
    }

    /// Adds an element, drawn over those before it.
    pub fn push(&mut self, child: Self) {
        if self.content.is_empty() {
            self.content.push('\n');
        }
        self.content += &child.to_string();
    }

    /// As [`Self::push`], in a chain of calls.
    pub fn child(self, child: Self) -> Self {
        self.children([child])
    }

    /// Adds several elements.
    pub fn children(mut self, children: impl IntoIterator<Item = Self>) -> Self {
        children.into_iter().for_each(|child| self.push(child));
        self
    }

    /// Adds a text that shows when the pointer rests on the element.
    pub fn tip(self, words: &str) -> Self {
        self.child(Self::new("title").words(words))
    }

    fn words(mut self, words: &str) -> Self {
        self.content += &escaped(words);
        self
    }

    fn with_pair(self, [first, second]: [&'static str; 2], (x, y): Point) -> Self {
        self.with(first, format_args!("{x:.1}")).with(second, format_args!("{y:.1}"))
    }

    fn with_points(self, points: impl IntoIterator<Item = Point>) -> Self {
        let pairs: Vec<_> = points.into_iter().map(|(x, y)| format!("{x:.1},{y:.1}")).collect();
        self.with("points", pairs.join(" "))
    }
}

impl Display for Element {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { name, attributes, content } = self;
        if content.is_empty() {
            writeln!(f, "<{name}{attributes}/>")
        } else {
            writeln!(f, "<{name}{attributes}>{content}</{name}>")
        }
    }
}

/// A white sheet of this size, which needs nothing outside itself.
pub fn document((width, height): Point, title: &str) -> Element {
    let (width, height) = (width.ceil(), height.ceil());
    Element::new("svg")
        .with("xmlns", "http://www.w3.org/2000/svg")
        .with("width", width)
        .with("height", height)
        .with("viewBox", format_args!("0 0 {width} {height}"))
        .with("role", "img")
        .with("font-family", "Helvetica, Arial, sans-serif")
        .tip(title)
        .child(rect((0.0, 0.0), (width, height)).with("fill", "#fff"))
}

/// Elements that share attributes or a tip.
pub fn group() -> Element {
    Element::new("g")
}

/// A rectangle.
pub fn rect(top_left: Point, size: Point) -> Element {
    Element::new("rect").with_pair(["x", "y"], top_left).with_pair(["width", "height"], size)
}

/// A rectangle around a centre.
pub fn centered_rect((x, y): Point, (width, height): Point) -> Element {
    rect((x - width / 2.0, y - height / 2.0), (width, height))
}

/// A circle.
pub fn circle(center: Point, radius: f64) -> Element {
    Element::new("circle").with_pair(["cx", "cy"], center).with("r", format_args!("{radius:.1}"))
}

/// An open line through the points.
pub fn polyline(points: impl IntoIterator<Item = Point>, stroke: &str) -> Element {
    Element::new("polyline").with_points(points).with("fill", "none").with("stroke", stroke)
}

/// A closed shape.
pub fn polygon(points: impl IntoIterator<Item = Point>) -> Element {
    Element::new("polygon").with_points(points)
}

/// One line of text, centred on the height of the point. `anchor` is `start`, `middle` or `end`.
pub fn text((x, y): Point, size: f64, anchor: &str, fill: &str, words: &str) -> Element {
    // Not every renderer knows `dominant-baseline`.
    let baseline = y + 0.35 * size;
    let element = Element::new("text").with_pair(["x", "y"], (x, baseline));
    element.with("font-size", size).with("text-anchor", anchor).with("fill", fill).words(words)
}

/// A generous guess at the width of a line, since the reader's font is unknown.
pub fn text_width(words: &str, size: f64) -> f64 {
    0.62 * size * words.width() as f64
}

/// Text with no markup, and only the characters that XML allows.
fn escaped(text: &str) -> String {
    let mut safe = String::new();
    for c in text.chars() {
        match c {
            '&' => safe += "&amp;",
            '<' => safe += "&lt;",
            '>' => safe += "&gt;",
            _ if c.is_whitespace() => safe.push(' '),
            _ if c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}') => {
                safe.push(char::REPLACEMENT_CHARACTER);
            }
            _ => safe.push(c),
        }
    }
    safe
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn neither_words_nor_values_become_markup() {
        let element = group().with("class", "\"><b>").tip("</title>&\x1b\n");
        let expected =
            "<g class=\"&quot;&gt;&lt;b&gt;\">\n<title>&lt;/title&gt;&amp;\u{fffd} </title>\n</g>\n";
        assert_eq!(element.to_string(), expected);
    }
}
