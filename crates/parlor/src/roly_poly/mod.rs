//! The `parlor roly-poly` commands.

mod console;
mod leds;
mod lobby;
mod play;
mod scoreboard;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Play in the terminal, with no hardware
    Play(play::Arguments),
}

impl Command {
    pub fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Play(arguments) => arguments.run(),
        }
    }
}
