//! The `parlor dice` commands.

mod play;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Play the dice game
    Play(play::Arguments),
}

impl Command {
    pub fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Play(arguments) => arguments.run(),
        }
    }
}
