//! Sets as people save them: one die a line, a spreadsheet's CSV, or JSON.

mod json;
mod layout;
mod sheet;

use crate::{Error, Set};

/// A set that was read from a file, and what was left out on the way.
///
/// ```
/// use parlor_dice::Reading;
/// let reading = Reading::new("My dice;;\nRed;Green;\n1;2;\n4;5;\n4;;\n")?;
/// assert_eq!(reading.set.names(), ["Red", "Green"]);
/// assert_eq!(reading.set.dice()[0].faces(), [1, 4, 4]);
/// assert_eq!(reading.titles, [1]);
/// # Ok::<(), parlor_dice::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reading {
    /// The dice.
    pub set: Set,
    /// The numbers of the lines above the dice that were taken for titles. A name without faces looks
    /// the same, so the user should be told.
    pub titles: Vec<usize>,
}

impl Reading {
    /// Reads the text of a file, whose format shows in the text itself.
    ///
    /// # Errors
    /// If it holds no set, or could be read in two ways. The message names the line or the die.
    pub fn new(text: &str) -> Result<Self, Error> {
        let text = text.replace("\r\n", "\n").replace('\r', "\n").replace(['\u{feff}', '\u{200b}'], "");
        // DOS ends a file with Ctrl-Z.
        let text = text.trim_end_matches('\u{1a}');
        // Comments and Markdown fences are blanked, so that JSON's errors keep their line numbers.
        let is_aside = |line: &str| line.trim_start().starts_with(['#', '/', '`']);
        let bare: Vec<_> = text.lines().map(|line| if is_aside(line) { "" } else { line }).collect();
        let bare = bare.join("\n");
        if json::is_json(&bare) {
            return Ok(Self { set: json::read(&bare)?, titles: Vec::new() });
        }
        layout::read(sheet::rows(text)?)
    }
}
