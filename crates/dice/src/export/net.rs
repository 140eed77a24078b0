//! Nets of six-sided dice, to print, cut out and fold.

use super::svg::{self, Element, FAINT, INK, Point};
use crate::{Error, Pool};

/// 22 mm, at which four nets fit a page of A4 or US Letter.
const EDGE: f64 = 84.0;
const TAB: f64 = 0.22;
const NET: Point = (3.8 * EDGE, 4.9 * EDGE);
const TOP: f64 = 64.0;
const ACROSS: usize = 2;

/// The squares of a Latin cross, by column and row. The first and the last are opposite, and so on inwards.
const SQUARES: [Point; 6] = [(1.0, 0.0), (0.0, 1.0), (1.0, 1.0), (1.0, 3.0), (2.0, 1.0), (1.0, 2.0)];
/// The corners of the cross, clockwise, and whether the edge to the next has a tab. Of two edges that meet, one has.
const OUTLINE: [(Point, bool); 14] = [
    ((1.0, 0.0), true),
    ((2.0, 0.0), true),
    ((2.0, 1.0), false),
    ((3.0, 1.0), false),
    ((3.0, 2.0), false),
    ((2.0, 2.0), true),
    ((2.0, 3.0), true),
    ((2.0, 4.0), false),
    ((1.0, 4.0), true),
    ((1.0, 3.0), true),
    ((1.0, 2.0), false),
    ((0.0, 2.0), false),
    ((0.0, 1.0), false),
    ((1.0, 1.0), true),
];

impl Pool {
    /// A sheet with a net for each die, on which the lowest face is opposite the highest, and so on.
    ///
    /// ```
    /// use parlor_dice::{Pool, Set};
    /// assert_eq!(Pool::to_nets(&Set::classic().pools())?.matches(">4</text>").count(), 5);
    /// # Ok::<(), parlor_dice::Error>(())
    /// ```
    ///
    /// # Errors
    /// If a pool is not one die of six faces. Two or three faces are repeated to make six.
    pub fn to_nets(pools: &[Self]) -> Result<String, Error> {
        let nets = pools.iter().enumerate().map(|(index, pool)| {
            let die = pool.to_die().ok().filter(|die| 6 % die.faces().len() == 0);
            let die = die.ok_or_else(|| Error::NotACube(pool.name().to_owned()))?;
            let mut faces = die.faces().repeat(6 / die.faces().len());
            faces.sort_unstable();
            let corner = (NET.0 * (index % ACROSS) as f64, TOP + NET.1 * (index / ACROSS) as f64);
            Ok(net(corner, pool.name(), &faces, svg::color(pool.name(), index)))
        });
        let size = (NET.0 * ACROSS as f64, TOP + NET.1 * pools.len().div_ceil(ACROSS) as f64);
        let titles = [
            "Dice to cut out",
            "Cut along the solid lines, fold along the dashed ones, and glue the grey tabs inside.",
        ];
        Ok(svg::chart(size, titles, nets.collect::<Result<_, Error>>()?))
    }
}

fn net(corner: Point, name: &str, faces: &[i64], color: &str) -> Element {
    let at = |(column, row): Point| (corner.0 + (column + 0.4) * EDGE, corner.1 + (row + 0.45) * EDGE);
    let fold = |ends: [Point; 2]| svg::polyline(ends.map(at), FAINT).with("stroke-dasharray", "4 3");
    let fitted =
        |words: &str, size: f64| (size * (0.9 * EDGE / svg::text_width(words, size)).min(1.0)).floor();
    let mut net = svg::group().tip(name);
    for (&(column, row), face) in SQUARES.iter().zip(faces) {
        let square = svg::rect(at((column, row)), (EDGE, EDGE));
        net.push(square.with("fill", color).with("fill-opacity", 0.18));
        let (number, middle) = (face.to_string(), at((column + 0.5, row + 0.46)));
        let text =
            svg::text(middle, fitted(&number, 40.0), "middle", INK, &number).with("font-weight", "bold");
        // Upside down, these read as other numbers.
        let can_turn = number.contains(['6', '9']) && number.chars().all(|digit| "0689".contains(digit));
        net.push(if can_turn { text.with("text-decoration", "underline") } else { text });
        net.push(svg::text(at((column + 0.5, row + 0.87)), fitted(name, 10.0), "middle", INK, name));
    }
    let inner = [1.0, 2.0, 3.0].map(|row| [(1.0, row), (2.0, row)]);
    net = net
        .children(inner.into_iter().chain([1.0, 2.0].map(|column| [(column, 1.0), (column, 2.0)])).map(fold));
    let mut cut = Vec::new();
    for (&(from, has_tab), &(to, _)) in OUTLINE.iter().zip(OUTLINE.iter().cycle().skip(1)) {
        cut.push(from);
        if has_tab {
            let (dx, dy) = (to.0 - from.0, to.1 - from.1);
            let tips = [TAB, 1.0 - TAB]
                .map(|along| (from.0 + along * dx + TAB * dy, from.1 + along * dy - TAB * dx));
            net.push(svg::polygon([from, tips[0], tips[1], to].map(at)).with("fill", "#e4e4e4"));
            net.push(fold([from, to]));
            cut.extend(tips);
        }
    }
    net.child(svg::polygon(cut.into_iter().map(at)).with("fill", "none").with("stroke", INK))
}
