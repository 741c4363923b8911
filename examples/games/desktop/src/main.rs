//! Plays a game in a window, or records the scripted players.

mod record;
mod window;

use std::path::PathBuf;

use clap::Parser;
use games::{Card, Catapult, Console, Game, Pinball, Platformer, Racer, Screen};

type Outcome = Result<(), Box<dyn std::error::Error>>;

/// Four games on Backstop.
#[derive(Parser)]
#[command(after_help = window::KEYS)]
enum Command {
    /// Left and Right flip; hold Down to draw the plunger
    Pinball,
    /// Left and Right run, Up jumps, Down drops through a platform, Space fires
    Platformer,
    /// Left and Right steer, Up accelerates, Down brakes and reverses
    Racer,
    /// Up and Down aim; hold Space to wind, and let go to throw; Right saves and Left loads
    Catapult {
        /// The file that keeps the saved game; without one it lasts until the window closes
        file: Option<PathBuf>,
    },
    /// Write a GIF of each game into a folder
    Record { folder: PathBuf },
    /// Print the hash of each scripted game, to compare with the firmware's
    Hash { seconds: u16 },
}

fn main() -> std::process::ExitCode {
    let outcome = match Command::parse() {
        Command::Pinball => window::play::<Pinball>(None),
        Command::Platformer => window::play::<Platformer>(None),
        Command::Racer => window::play::<Racer>(None),
        Command::Catapult { file } => window::play::<Catapult>(file.as_deref()),
        Command::Record { folder } => record::all(&folder),
        Command::Hash { seconds } => [hash::<Pinball>, hash::<Platformer>, hash::<Racer>, hash::<Catapult>]
            .iter()
            .try_for_each(|hash| hash(seconds)),
    };
    outcome.inspect_err(|error| eprintln!("error: {error}")).map_or(1, |()| 0).into()
}

fn hash<G: Game>(seconds: u16) -> Outcome {
    let (mut world, mut card, mut screen) = (G::WORLD, Card::BLANK, Box::new(Screen::BLACK));
    let hash = Console::<G>::new(&mut world, &mut card)?.rehearse(&mut screen, seconds.into(), |frame| frame())?;
    println!("{} {hash:016x}", G::NAME);
    Ok(())
}
