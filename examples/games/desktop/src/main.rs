//! Plays a game in a window, or records the scripted players.

mod record;
mod window;

use std::path::PathBuf;

use clap::Parser;
use games::{Console, Game, Pinball, Platformer, Racer, Screen};

type Outcome = Result<(), Box<dyn std::error::Error>>;

/// Three games on Backstop.
#[derive(Parser)]
#[command(after_help = window::KEYS)]
enum Command {
    /// Left and Right flip; hold Down to draw the plunger
    Pinball,
    /// Left and Right run, Up jumps, Down drops through a platform, Space fires
    Platformer,
    /// Left and Right steer, Up accelerates, Down brakes and reverses
    Racer,
    /// Write a GIF of each game into a folder
    Record { folder: PathBuf },
    /// Print the hash of each scripted game, to compare with the firmware's
    Hash { seconds: u16 },
}

fn main() -> std::process::ExitCode {
    let outcome = match Command::parse() {
        Command::Pinball => window::play::<Pinball>(),
        Command::Platformer => window::play::<Platformer>(),
        Command::Racer => window::play::<Racer>(),
        Command::Record { folder } => record::all(&folder),
        Command::Hash { seconds } => {
            [hash::<Pinball>, hash::<Platformer>, hash::<Racer>].iter().try_for_each(|hash| hash(seconds))
        }
    };
    outcome.inspect_err(|error| eprintln!("error: {error}")).map_or(1, |()| 0).into()
}

fn hash<G: Game>(seconds: u16) -> Outcome {
    let (mut world, mut screen) = (G::WORLD, Box::new(Screen::BLACK));
    let hash = Console::<G>::new(&mut world)?.rehearse(&mut screen, seconds.into(), |frame| frame())?;
    println!("{} {hash:016x}", G::NAME);
    Ok(())
}
