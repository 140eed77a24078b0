//! What the two drawings share.

use unicode_width::UnicodeWidthStr;

pub const INK: &str = "#222";
pub const FAINT: &str = "#666";
/// Okabe and Ito's colours, which stay apart for colour-blind readers.
pub const PALETTE: [&str; 7] = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#555555"];

pub type Point = (f64, f64);

/// A drawing with a title and a subtitle in its top 60 units.
pub fn document((width, height): Point, [title, subtitle]: [&str; 2], body: &str) -> String {
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width:.0}\" height=\"{height:.0}\" \
         viewBox=\"0 0 {width:.0} {height:.0}\" role=\"img\" font-family=\"sans-serif\">\n\
         <title>{}</title>\n<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n{}{}{body}</svg>\n",
        escaped(title),
        text((width / 2.0, 24.0), 17.0, "middle", INK, title),
        text((width / 2.0, 46.0), 12.0, "middle", FAINT, subtitle),
    )
}

/// One line of text, centred on the height of the point.
pub fn text((x, y): Point, size: f64, anchor: &str, color: &str, words: &str) -> String {
    let baseline = y + 0.35 * size;
    format!(
        "<text x=\"{x:.1}\" y=\"{baseline:.1}\" font-size=\"{size}\" text-anchor=\"{anchor}\" fill=\"{color}\">{}</text>\n",
        escaped(words)
    )
}

/// A generous guess, since the reader's font is unknown.
pub fn text_width(words: &str, size: f64) -> f64 {
    0.62 * size * words.width() as f64
}

/// A rounded rectangle around a centre.
pub fn plate((x, y): Point, (width, height): Point, style: &str) -> String {
    let (left, top) = (x - width / 2.0, y - height / 2.0);
    format!(
        "<rect x=\"{left:.1}\" y=\"{top:.1}\" width=\"{width:.1}\" height=\"{height:.1}\" rx=\"8\" {style}/>\n"
    )
}

pub fn line(points: &[Point], color: &str, style: &str) -> String {
    format!("<polyline points=\"{}\" fill=\"none\" stroke=\"{color}\" {style}/>\n", listed(points))
}

pub fn polygon(points: &[Point], color: &str) -> String {
    format!("<polygon points=\"{}\" fill=\"{color}\"/>\n", listed(points))
}

/// Shapes that show a text when the pointer rests on them.
pub fn with_tip(tip: &str, shapes: &str) -> String {
    format!("<g><title>{}</title>\n{shapes}</g>\n", escaped(tip))
}

fn listed(points: &[Point]) -> String {
    points.iter().map(|(x, y)| format!("{x:.1},{y:.1}")).collect::<Vec<_>>().join(" ")
}

fn escaped(words: &str) -> String {
    words.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
