//! `parlor completions` and `parlor man`: the command line, described for shells and for `man`.

use std::{
    fs,
    io::{self, Write},
    path::PathBuf,
};

use anyhow::{Context, Result};
use clap::Command;
use clap_complete::Shell;
use clap_mangen::{
    Man,
    roff::{Roff, roman},
};

use crate::file;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  parlor completions bash > ~/.local/share/bash-completion/completions/parlor
  parlor completions zsh > ~/.zfunc/_parlor
  parlor completions fish > ~/.config/fish/completions/parlor.fish
  parlor completions powershell >> $PROFILE")]
pub struct Completions {
    /// The shell that will read the script
    #[arg(ignore_case = true)]
    shell: Shell,
}

#[derive(clap::Args)]
#[command(after_help = "Examples:
  parlor man | man -l -
  parlor man ~/.local/share/man/man1")]
pub struct Pages {
    /// The folder to fill with a page for each command [default: print the first page]
    folder: Option<PathBuf>,
}

impl Completions {
    pub fn run(&self, mut program: Command) -> Result<()> {
        // The generator panics if a write fails, so it writes to memory.
        let (name, mut script) = (program.get_name().to_owned(), Vec::new());
        clap_complete::generate(self.shell, &mut program, name, &mut script);
        Ok(io::stdout().write_all(&script)?)
    }
}

impl Pages {
    pub fn run(&self, program: Command) -> Result<()> {
        let mut program = program.disable_help_subcommand(true);
        program.build();
        let Some(folder) = &self.folder else {
            return Ok(io::stdout().write_all(&page(&program)?)?);
        };
        fs::create_dir_all(folder).with_context(|| format!("cannot make the folder {}", folder.display()))?;
        family(&program).into_iter().try_for_each(|command| {
            file::replace(&folder.join(Man::new(command.clone()).get_filename()), page(command)?)
        })
    }
}

/// A command and all those under it.
fn family(command: &Command) -> Vec<&Command> {
    [command].into_iter().chain(command.get_subcommands().flat_map(family)).collect()
}

fn page(command: &Command) -> io::Result<Vec<u8>> {
    let help = command.get_after_help().map(ToString::to_string).unwrap_or_default();
    let (remarks, calls) = help.split_once("Example").unwrap_or((&help, ""));
    let about = format!("{}.\n\n{remarks}", command.get_about().cloned().unwrap_or_default());
    // The generator would run the lines of the examples together.
    let described = command.clone().long_about(about.trim_end().to_owned()).after_help(None::<&str>);
    let mut page = Vec::new();
    Man::new(described).source(concat!("Parlor ", env!("CARGO_PKG_VERSION"))).render(&mut page)?;
    let mut examples = Roff::new();
    examples.control("SH", ["EXAMPLES"]).control("nf", []);
    for call in calls.lines().skip(1) {
        examples.text([roman(call.trim_start())]);
    }
    page.extend(examples.control("fi", []).to_roff().bytes());
    Ok(page)
}

#[cfg(test)]
mod tests {
    use clap::{CommandFactory, Parser};

    use super::family;
    use crate::Arguments;

    #[test]
    fn every_help_has_examples_that_are_valid_calls() {
        let mut program = Arguments::command().disable_help_subcommand(true);
        program.build();
        for command in family(&program) {
            let name = command.get_bin_name().unwrap_or("parlor");
            let help = command.get_after_help().map(ToString::to_string).unwrap_or_default();
            let calls: Vec<_> = help
                .lines()
                .filter(|line| line.starts_with("  "))
                .flat_map(|line| line.split(['|', '>']))
                .filter(|call| call.trim_start().starts_with(name))
                .collect();
            assert!(!calls.is_empty(), "{name} has no example");
            for call in calls {
                let outcome = Arguments::try_parse_from(shlex::split(call).unwrap());
                assert!(outcome.is_ok(), "{call}: {}", outcome.err().unwrap());
            }
        }
    }
}
