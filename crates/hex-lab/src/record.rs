//! Games to learn from, one a line: the size, the winning colour, and the moves from Black on.
//!
//! | A move | What it teaches |
//! |---|---|
//! | `~c3` | Nothing. |
//! | `c3` | The move, as an example to imitate. |
//! | `c3/0.62/c3:0.7:0.65,d4:0.3` | A full search: the mover's chance, then each candidate's share of the policy and its chance, if known. |
//! | `?c3/0.62/c3:1:0.62` | A fast search. |
//! | `=pass/0.62/c3:0.5` | A teacher's opinion. The rest of its policy lies on moves that it does not list. |
//! | `*pass/0.62/` | The chance that rollouts give, and no policy. |
//! | `pass/0.91/c3:1/c3,c4,d3` | A position of a proof: the value, the policy and the carrier. |

use std::{
    fmt, fs,
    path::{Path, PathBuf},
    str::FromStr,
};

use anyhow::{Context, Result};
use parlor_hex::{Cell, Color, Move, Position, Size};
use parlor_hex_engine::training::Candidate;

/// What a move teaches.
#[derive(Clone, Debug, PartialEq)]
pub enum Label {
    Nothing,
    Imitate,
    Judged { by: Judge, win_chance: f32, policy: Vec<Candidate> },
    Proved { value: f32, policy: Vec<Candidate>, carrier: Vec<Cell> },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Judge {
    FullSearch,
    FastSearch,
    Teacher,
    Rollouts,
}

impl Judge {
    fn mark(self) -> &'static str {
        match self {
            Self::FullSearch => "",
            Self::FastSearch => "?",
            Self::Teacher => "=",
            Self::Rollouts => "*",
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Record {
    pub size: Size,
    pub winner: Color,
    pub moves: Vec<(Move, Label)>,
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

fn parse_share(text: &str) -> Result<f32> {
    text.parse()
        .ok()
        .filter(|share| (0.0..=1.0).contains(share))
        .with_context(|| format!("{text:?} is not a number from 0 to 1"))
}

fn parse_candidate(entry: &str) -> Result<Candidate> {
    let (cell, numbers) =
        entry.split_once(':').context("a policy entry is cell:share or cell:share:chance")?;
    let (share, chance) =
        numbers.split_once(':').map_or((numbers, None), |(share, chance)| (share, Some(chance)));
    Ok(Candidate {
        cell: cell.parse()?,
        share: parse_share(share)?,
        win_chance: chance.map(parse_share).transpose()?,
    })
}

fn parse_move(word: &str) -> Result<(Move, Label)> {
    if let Some(action) = word.strip_prefix('~') {
        return Ok((action.parse()?, Label::Nothing));
    }
    let Some((action, search)) = word.split_once('/') else {
        return Ok((word.parse()?, Label::Imitate));
    };
    let marked = [Judge::FastSearch, Judge::Teacher, Judge::Rollouts]
        .into_iter()
        .find(|by| action.starts_with(by.mark()));
    let by = marked.unwrap_or(Judge::FullSearch);
    let (value, policy) = search.split_once('/').context("a searched move needs a policy")?;
    let (policy, carrier) =
        policy.split_once('/').map_or((policy, None), |(policy, carrier)| (policy, Some(carrier)));
    let (value, policy) =
        (parse_share(value)?, policy.split_terminator(',').map(parse_candidate).collect::<Result<_>>()?);
    let label = match carrier {
        Some(cells) => {
            let carrier = cells.split_terminator(',').map(str::parse).collect::<Result<_, _>>()?;
            Label::Proved { value, policy, carrier }
        }
        None => Label::Judged { by, win_chance: value, policy },
    };
    Ok((action[by.mark().len()..].parse()?, label))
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

fn shares(policy: &[Candidate]) -> String {
    let entry = |Candidate { cell, share, win_chance }: &Candidate| match win_chance {
        Some(chance) => format!("{cell}:{share:.3}:{chance:.3}"),
        None => format!("{cell}:{share:.3}"),
    };
    policy.iter().map(entry).collect::<Vec<_>>().join(",")
}

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.size, self.winner)?;
        for (action, label) in &self.moves {
            match label {
                Label::Nothing => write!(f, " ~{action}")?,
                Label::Imitate => write!(f, " {action}")?,
                Label::Judged { by, win_chance, policy } => {
                    write!(f, " {}{action}/{win_chance:.3}/{}", by.mark(), shares(policy))?
                }
                Label::Proved { value, policy, carrier } => {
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
        let line = "4x3 white ~a1 b2 ~pass c3/0.620/c3:0.700:0.650,d1:0.300 ?d1/0.400/d1:1.000 \
            =pass/0.100/a2:0.500 *pass/0.300/ pass/0.910/a3:1.000/a3,b3 pass/0.500//";
        assert_eq!(line.parse::<Record>().unwrap().to_string(), line);
    }

    #[test]
    fn an_illegal_move_is_refused() {
        assert_eq!("3 black a1 a1".parse::<Record>().unwrap_err().to_string(), "a1 is occupied");
    }

    #[test]
    fn a_chance_that_would_spoil_the_training_is_refused() {
        for line in ["3 black a1/NaN/a1:1", "3 black a1/0.5/a1:2", "3 black a1/0.5/a1:1:-1"] {
            assert!(line.parse::<Record>().unwrap_err().to_string().ends_with("is not a number from 0 to 1"));
        }
    }
}
