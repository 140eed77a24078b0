//! The self-test as it should look, to hold beside the real display.

use parlor_roly_poly::{COLUMNS, Dot, ROWS};
use ratatui::{style::Stylize, text::Line};

/// What the board has said since its self-test began.
#[derive(Default)]
pub struct SelfTest {
    dot: Option<Dot>,
    row_pins: [String; ROWS as usize],
    column_pins: [String; COLUMNS as usize],
    /// The line that names a module's pins.
    module_pins: String,
    latest: String,
}

impl SelfTest {
    /// How each of its lines begins.
    pub const PREFIX: &str = "Test: ";

    pub fn follow(&mut self, line: &str) {
        let mut parts = line.trim_start_matches(Self::PREFIX).split(", ");
        let mut place = |word: &str, count: u8| {
            let part = parts.next()?.strip_prefix(word)?;
            let (number, pin) = part.split_once(" (").unwrap_or((part, ""));
            let index = number.parse::<u8>().ok()?.checked_sub(1).filter(|&index| index < count)?;
            Some((index, pin.trim_end_matches(')').to_owned()))
        };
        match place("row ", ROWS).zip(place("column ", COLUMNS)) {
            Some(((row, row_pin), (column, column_pin))) => {
                self.dot = Some(Dot { column, row });
                self.row_pins[usize::from(row)] = row_pin;
                self.column_pins[usize::from(column)] = column_pin;
                self.latest = line.into();
            }
            None if line.contains("DIN") => self.module_pins = line.replace(Self::PREFIX, "MAX7219: "),
            None => {}
        }
    }

    pub fn page(&self) -> Vec<Line<'static>> {
        let cells = |label: &str, cell: &dyn Fn(u8) -> String| {
            let cells: String = (0..COLUMNS).map(|column| format!("{:^4}", cell(column))).collect();
            Line::from(format!("{label:>3} {cells}    "))
        };
        let mut lines = vec!["Self-test: only this dot should be lit".bold().into(), Line::default()];
        lines.push(cells("", &|column| self.column_pins[usize::from(column)].clone()));
        for (row, pin) in (0..).zip(&self.row_pins) {
            lines.push(cells(pin, &|column| {
                if self.dot == Some(Dot { column, row }) { "●" } else { "·" }.into()
            }));
        }
        lines.extend([self.module_pins.clone().into(), self.latest.clone().into(), Line::default()]);
        lines
    }
}

#[cfg(test)]
mod tests {
    use parlor_roly_poly::protocol::Report;

    use super::*;

    fn page_after(reports: &[Report]) -> Vec<String> {
        let mut test = SelfTest::default();
        for report in reports {
            let mut line = String::new();
            report.write(&mut |byte| line.push(byte.into()));
            test.follow(line.trim());
        }
        test.page()
            .iter()
            .map(|line| line.to_string().split_whitespace().collect::<Vec<_>>().join(" "))
            .collect()
    }

    #[test]
    fn the_grid_shows_the_latest_dot_and_every_pin_named_so_far() {
        let report = |column, row, row_pin, column_pin| Report::SelfTest {
            dot: Dot { column, row },
            row_pin,
            column_pin,
            tilt: None,
        };
        let page = page_after(&[report(0, 0, 7, 15), report(1, 1, 14, 12)]);
        assert_eq!(page[2..6], ["A1 D12", "D7 · · · · ·", "A0 · ● · · ·", "· · · · ·"]);
    }

    #[test]
    fn a_modules_pins_stay_in_view() {
        let dot = Report::ModuleSelfTest { dot: Dot { column: 4, row: 6 }, tilt: None };
        let page = page_after(&[Report::ModulePins { din: 11, cs: 10, clk: 13 }, dot]);
        assert_eq!(page[9..11], ["· · · · ●", "MAX7219: DIN D11, CS D10, CLK D13"]);
    }

    #[test]
    fn a_damaged_line_lights_nothing() {
        let mut test = SelfTest::default();
        for line in ["Test: row 0, column 1", "Test: row 8 (D2), column 1", "Test: row 1, column 6", "Test: "]
        {
            test.follow(line);
            assert_eq!(test.dot, None, "{line}");
        }
    }
}
