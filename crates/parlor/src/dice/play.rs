//! `parlor dice play`: the game, line by line as the original program prints it.

use std::io::{self, BufWriter, Write};

use anyhow::Result;
use clap::{ValueEnum, value_parser};
use parlor_dice::{Choice, Experiment, Game, Generator, Rules, Set, best_reply};

use super::{
    columns::{self, listed},
    options::{SET_HELP, SetFile, write_json},
    result,
    work::Budget,
};
use crate::{
    failure::{notify, wrong_call},
    file, prompt,
    text::printable,
};

pub const CLASSIC_THROWS: u32 = 50;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  parlor dice play
  parlor dice play BG --seed 1
  parlor dice play RG --dice 2
  parlor dice play --set grime --computer
  parlor dice play BG --throws 1000 --output throws.csv")]
pub struct Arguments {
    /// One color for a single roll, or two for a match, as in RG [default: ask]
    #[arg(num_args = 0..=2)]
    colors: Vec<String>,
    /// Choose one die, and play against the computer's best reply
    #[arg(long)]
    computer: bool,
    #[arg(long, default_value = "classic", help = format!("The dice: {SET_HELP}"))]
    set: String,
    #[command(flatten)]
    file: SetFile,
    /// Replay the game with this number [default: a new game each time]
    #[arg(long, value_name = "N")]
    seed: Option<u32>,
    /// How many throws [default: 50 for two colors, 1 for one]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=1_000_000))]
    throws: Option<u32>,
    /// How many dice each player throws and adds up
    #[arg(long, value_name = "K", default_value_t = 1, value_parser = value_parser!(u32).range(1..=1000))]
    dice: u32,
    /// Write the throws as data [default: what --output ends in, or else the game as text]
    #[arg(long, value_enum, ignore_case = true)]
    format: Option<Format>,
    /// The same as --format json
    #[arg(long, conflicts_with = "format")]
    json: bool,
    #[command(flatten)]
    output: file::Output,
    #[command(flatten)]
    budget: Budget,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    /// A row for each throw, with the running share of wins
    Csv,
    /// The throws, the seed and the exact odds
    Json,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        if self.set == "-" && self.colors.is_empty() {
            return Err(wrong_call("with the set on standard input, name the dice on the command line"));
        }
        let set = self.file.load(&self.set)?;
        let seed = self.seed.unwrap_or_else(|| rand::random_range(1..1_000_000_000));
        match if self.json { Some(Format::Json) } else { self.format.or(self.output.format()) } {
            Some(format) => return self.record(set, seed, format),
            None if self.output.is_file() => {
                return Err(wrong_call("add --format csv or --format json, or end the file's name so"));
            }
            None => {}
        }
        let out = &mut BufWriter::new(io::stdout().lock());
        let choice = if self.colors.is_empty() {
            welcome(out, &set)?;
            let Some(choice) = self.ask(out, &set)? else { return Ok(()) };
            choice
        } else {
            self.choice(&self.colors.join(" "), &set).map_err(wrong_call)?
        };
        let mut generator = Generator::new(seed);
        match choice {
            Choice::One(die) if self.computer => {
                let reply = self.reply(&set, die)?;
                writeln!(out, "You take {}. The computer takes {}.", set.names()[die], set.names()[reply])?;
                self.play_match(out, &set, [die, reply], generator)?;
            }
            Choice::One(die) => {
                for _ in 0..self.throws.unwrap_or(1) {
                    writeln!(out, "Value: {}", generator.roll(&set.dice()[die], self.dice))?;
                }
            }
            Choice::Two(first, second) => self.play_match(out, &set, [first, second], generator)?,
        }
        if self.seed.is_none() {
            writeln!(out, "{}", replay(seed))?;
        }
        Ok(out.flush()?)
    }

    /// Writes the game as data.
    fn record(&self, set: Set, seed: u32, format: Format) -> Result<()> {
        if self.colors.is_empty() {
            return Err(wrong_call("to write the throws as data, name the dice on the command line"));
        }
        let choice = match self.choice(&self.colors.join(" "), &set).map_err(wrong_call)? {
            Choice::One(die) if self.computer => Choice::Two(die, self.reply(&set, die)?),
            choice => choice,
        };
        let (throws, duel) = match choice {
            Choice::One(_) => (1, None),
            Choice::Two(a, b) => (CLASSIC_THROWS, result::odds(&set, [a, b], self.dice, 1, self.budget)?),
        };
        let experiment = Experiment::new(set, choice, self.dice, self.throws.unwrap_or(throws), seed);
        let (experiment, mut data) = (experiment.with_odds(duel.map(|duel| duel.throw)), Vec::new());
        match format {
            Format::Csv => data = experiment.to_csv().into(),
            Format::Json => write_json(&mut data, &experiment)?,
        }
        self.output.write(data)?;
        if self.seed.is_none() {
            notify(replay(seed));
        }
        Ok(())
    }

    fn reply(&self, set: &Set, die: usize) -> Result<usize> {
        let (set, rules) = (set.clone(), Rules::each(self.dice));
        self.budget.run("choosing a die", move |watch| Ok(best_reply(&set, die, rules, watch)?.dice[0]))
    }

    fn choice(&self, text: &str, set: &Set) -> Result<Choice, String> {
        match Choice::parse(text, set) {
            Ok(one @ Choice::One(_)) => Ok(one),
            _ if self.computer => {
                Err(format!("choose one of {}; the computer takes another", listed(set.tags(), "or")))
            }
            choice => choice.map_err(|error| error.to_string()),
        }
    }

    /// Asks until the answer is a choice, or the input ends.
    fn ask(&self, out: &mut impl Write, set: &Set) -> Result<Option<Choice>> {
        let question = match (self.computer, *set == Set::classic()) {
            (true, _) => format!("You choose first. Enter your die ({}): ", listed(set.tags(), "or")),
            (false, true) => "Enter the die colors (R G or B): ".to_owned(),
            (false, false) => format!("Enter two dice ({}): ", listed(set.tags(), "or")),
        };
        loop {
            let Some(answer) = prompt::ask(out, &question)? else { return Ok(None) };
            match self.choice(&answer, set) {
                Ok(choice) => return Ok(Some(choice)),
                Err(_) if answer.is_empty() => {}
                Err(reason) => writeln!(out, "{}.", printable(&reason))?,
            }
        }
    }

    fn play_match(
        &self,
        out: &mut impl Write,
        set: &Set,
        players: [usize; 2],
        generator: Generator,
    ) -> Result<()> {
        let throws = self.throws.unwrap_or(CLASSIC_THROWS);
        let tags = set.tags();
        let [first, second] = players.map(|die| &tags[die]);
        let digits = throws.to_string().len();
        let width = if throws == 1 { 1 } else { digits.max(2) };
        let game = Game::new(players.map(|die| &set.dice()[die]), self.dice, generator);
        let mut score = [0; 2];
        for (number, throw) in (1..=throws).zip(game) {
            if throws > 1 {
                write!(out, "{number:>0$}. ", digits.max(3))?;
            }
            score = throw.score;
            let ([a, b], [won, lost]) = (throw.values, score);
            writeln!(out, "{first}:{a} {second}:{b}, Score: {won:>width$} to {lost:>width$}")?;
        }
        if throws > 1 {
            result::write(out, set, players, self.dice, throws, score, self.budget)?;
        }
        Ok(())
    }
}

fn replay(seed: u32) -> String {
    format!("To replay this game, choose the same dice and add --seed {seed}")
}

fn welcome(out: &mut impl Write, set: &Set) -> io::Result<()> {
    writeln!(out, "Parlor: nontransitive dice\n")?;
    writeln!(out, "Welcome to the dice game, where you and your opponent each")?;
    let colors = if *set == Set::classic() { "the red, green or blue" } else { "these" };
    writeln!(out, "choose one of {colors} dice and roll them.")?;
    writeln!(out, "The dice contain the following sides:")?;
    columns::write_set(out, set)?;
    writeln!(out)
}
