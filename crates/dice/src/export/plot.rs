//! The plot of each pairing's margin over the number of dice.

use super::svg::{self, Element, FAINT, INK, PALETTE, Point, tick_step};
use crate::{Beats, Flips};

const LEFT: f64 = 80.0;
const TOP: f64 = 75.0;
const WIDTH: f64 = 640.0;
const HEIGHT: f64 = 360.0;
const LEGEND_ROW: f64 = 20.0;
const DASHES: [&str; 4] = ["none", "7 4", "2 3", "9 3 2 3"];

impl Flips {
    /// The plot as a picture that needs nothing else: a line for each pair, with a ring at each flip.
    pub fn to_svg(&self) -> String {
        let (first, names) = (&self.matrices[0], self.set.names());
        let lead = |index: usize, [die, other]: [usize; 2]| {
            100.0 * self.matrices[index].odds(die, other).edge().to_f64().value()
        };
        let indices = || 0..self.matrices.len();
        let reach = first
            .pairs()
            .flat_map(|pair| indices().map(move |index| lead(index, pair).abs()))
            .fold(1.0, f64::max);
        let step = tick_step(reach / 5.0);
        let reach = (reach / step).ceil() * step;
        let x = |index: usize| LEFT + WIDTH * (index as f64 + 0.5) / self.matrices.len() as f64;
        let y = |lead: f64| TOP + HEIGHT / 2.0 * (1.0 - lead / reach);

        let mut body = self.axes(x, y, step, reach);
        let (legend, mut legend_width, mut bottom) = (LEFT + WIDTH + 20.0, 0.0_f64, TOP + HEIGHT + 55.0);
        for (number, pair) in first.pairs().enumerate() {
            let color = PALETTE[number % PALETTE.len()];
            // Dashes keep two lines in sight where they coincide.
            let line = |points: Vec<Point>| {
                let line = svg::polyline(points, color).with("stroke-width", 1.8);
                line.with("stroke-dasharray", DASHES[number % DASHES.len()])
            };
            let name = format!("{} against {}", names[pair[0]], names[pair[1]]);
            let points: Vec<Point> = indices().map(|index| (x(index), y(lead(index, pair)))).collect();
            let mut shapes = svg::group().tip(&name).child(line(points.clone()));
            let ring = (WIDTH / points.len() as f64).clamp(1.5, 4.0);
            for (index, &point) in points.iter().enumerate() {
                let (radius, fill) =
                    if self.is_flip(index, pair) { (ring, "#fff") } else { (ring / 3.0, color) };
                shapes.push(svg::circle(point, radius).with("fill", fill).with("stroke", color));
            }
            let row = TOP + LEGEND_ROW * (number as f64 + 0.5);
            shapes.push(line(vec![(legend, row), (legend + 30.0, row)]));
            body.push(shapes.child(svg::text((legend + 38.0, row), 12.0, "start", INK, &name)));
            legend_width = legend_width.max(svg::text_width(&name, 12.0));
            bottom = bottom.max(row + LEGEND_ROW);
        }
        let title = format!("Who leads with more dice each: {}", first.rules().contest());
        let subtitle = match first.meaning() {
            Beats::More => "Above zero the first die wins more often than it loses. A ring marks a flip.",
            Beats::Half => "A ring marks a change in which die, if any, wins more than half the time.",
        };
        svg::chart((legend + legend_width + 50.0, bottom), [&title, subtitle], body)
    }

    fn axes(&self, x: impl Fn(usize) -> f64, y: impl Fn(f64) -> f64, step: f64, reach: f64) -> Vec<Element> {
        let mut axes = Vec::new();
        let ticks = (reach / step).round() as i32;
        for tick in -ticks..=ticks {
            let lead = f64::from(tick) * step;
            let stroke = if tick == 0 { INK } else { "#e4e4e4" };
            axes.push(svg::polyline([(LEFT, y(lead)), (LEFT + WIDTH, y(lead))], stroke));
            axes.push(svg::text((LEFT - 8.0, y(lead)), 12.0, "end", FAINT, &lead.to_string()));
        }
        let every = tick_step(self.matrices.len() as f64 / 12.0) as u32;
        for (index, dice) in self.matrices.iter().map(|matrix| matrix.rules().dice).enumerate() {
            if dice % every == 0 {
                axes.push(svg::text(
                    (x(index), TOP + HEIGHT + 14.0),
                    12.0,
                    "middle",
                    FAINT,
                    &dice.to_string(),
                ));
            }
        }
        axes.push(svg::text((LEFT + WIDTH / 2.0, TOP + HEIGHT + 36.0), 13.0, "middle", INK, "Dice each"));
        let words = "Wins less losses, in percentage points";
        let side = svg::text((-TOP - HEIGHT / 2.0, 26.0), 13.0, "middle", INK, words);
        axes.push(side.with("transform", "rotate(-90)"));
        axes
    }
}
