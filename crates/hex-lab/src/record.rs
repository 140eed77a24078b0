//! Games to learn from, one a line: the size, the winning colour, and the moves from Black on.
//!
//! A bare move is an example to imitate, and `~c3` is a move not to learn from. A searched move is
//! `c3/0.62/c3:0.7,d4:0.3`: the move played, the mover's chance of winning, and the improved policy.
//! A position of a proof ends with `pass/0.91/c3:1/c3,c4,d3`: the value, the policy and the carrier.

use std::{
    fmt, fs,
    path::{Path, PathBuf},
    str::FromStr,
};

use anyhow::{Context, Result};
use parlor_hex::{Cell, Color, Move, Position, Size};

/// What a move teaches.
#[derive(Clone, Debug, PartialEq)]
pub enum Lesson {
    Nothing,
    Imitate,
    Searched { win_chance: f32, policy: Vec<(Cell, f32)> },
    Proved { value: f32, policy: Vec<(Cell, f32)>, carrier: Vec<Cell> },
}

#[derive(Clone, Debug, PartialEq)]
pub struct Record {
    pub size: Size,
    pub winner: Color,
    pub moves: Vec<(Move, Lesson)>,
}

impl Record {
    /// The position after `count` moves.
    pub fn position(&self, count: usize) -> Result<Position> {
        let mut position = Position::new(self.size, Color::Black);
        for &(action, _) in &self.moves[..count] {
            position.play(position.to_move, action)?;
        }
        Ok(position)
    }
}

pub fn read_all(paths: &[PathBuf]) -> Result<Vec<Record>> {
    paths.iter().try_fold(Vec::new(), |mut records, path| {
        records.extend(read(path)?);
        Ok(records)
    })
}

fn read(path: &Path) -> Result<Vec<Record>> {
    let text = fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))?;
    let lines =
        text.trim_start_matches('\u{feff}').lines().enumerate().filter(|(_, line)| !line.trim().is_empty());
    lines
        .map(|(index, line)| {
            line.parse::<Record>().with_context(|| format!("{}:{}", path.display(), index + 1))
        })
        .collect()
}

fn parse_move(word: &str) -> Result<(Move, Lesson)> {
    if let Some(action) = word.strip_prefix('~') {
        return Ok((action.parse()?, Lesson::Nothing));
    }
    let Some((action, search)) = word.split_once('/') else {
        return Ok((word.parse()?, Lesson::Imitate));
    };
    let (win_chance, policy) = search.split_once('/').context("a searched move needs a policy")?;
    let share = |entry: &str| {
        let (cell, share) = entry.split_once(':').context("a policy entry is cell:share")?;
        Ok((cell.parse()?, share.parse()?))
    };
    let (policy, carrier) =
        policy.split_once('/').map_or((policy, None), |(policy, carrier)| (policy, Some(carrier)));
    let policy = policy.split_terminator(',').map(share).collect::<Result<_>>()?;
    let lesson = match carrier {
        Some(cells) => {
            let carrier = cells.split_terminator(',').map(str::parse).collect::<Result<_, _>>()?;
            Lesson::Proved { value: win_chance.parse()?, policy, carrier }
        }
        None => Lesson::Searched { win_chance: win_chance.parse()?, policy },
    };
    Ok((action.parse()?, lesson))
}

impl FromStr for Record {
    type Err = anyhow::Error;

    fn from_str(line: &str) -> Result<Self> {
        let mut words = line.split_whitespace();
        let size = words.next().context("the size is missing")?.parse()?;
        parlor_hex_engine::check_size(size)?;
        let winner = words.next().context("the winner is missing")?.parse()?;
        let record = Self { size, winner, moves: words.map(parse_move).collect::<Result<_>>()? };
        record.position(record.moves.len())?;
        Ok(record)
    }
}

fn shares(policy: &[(Cell, f32)]) -> String {
    policy.iter().map(|(cell, share)| format!("{cell}:{share:.3}")).collect::<Vec<_>>().join(",")
}

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.size, self.winner)?;
        for (action, lesson) in &self.moves {
            match lesson {
                Lesson::Nothing => write!(f, " ~{action}")?,
                Lesson::Imitate => write!(f, " {action}")?,
                Lesson::Searched { win_chance, policy } => {
                    write!(f, " {action}/{win_chance:.3}/{}", shares(policy))?
                }
                Lesson::Proved { value, policy, carrier } => {
                    let carrier: Vec<_> = carrier.iter().map(Cell::to_string).collect();
                    write!(f, " {action}/{value:.3}/{}/{}", shares(policy), carrier.join(","))?;
                }
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kind_of_move_survives_a_round_trip() {
        let line = "4x3 white ~a1 b2 ~pass c3/0.620/c3:0.700,d1:0.300 pass/0.910/a3:1.000/a3,b3 pass/0.500//";
        assert_eq!(line.parse::<Record>().unwrap().to_string(), line);
    }

    #[test]
    fn an_illegal_move_is_refused() {
        assert_eq!("3 black a1 a1".parse::<Record>().unwrap_err().to_string(), "a1 is occupied");
    }
}
