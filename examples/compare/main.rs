//! Plays five classic cases with no strategy, with each alone and with all. Prints what it measures, and draws it.
//!
//! `cargo run --release --example compare -- [PICTURE.svg]`

mod cases;
mod picture;
mod remarks;
mod table;
mod trial;

use std::error::Error;
use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use backstop::Strategies;
use cases::Case;
use clap::Parser;
use trial::Cell;

const COLUMNS: [(&str, Strategies); 6] = [
    ("none", Strategies::NONE),
    ("substep", Strategies::SUBSTEP),
    ("sweep", Strategies::SWEEP),
    ("speculative", Strategies::SPECULATIVE),
    ("depenetration", Strategies::DEPENETRATION),
    ("all", Strategies::ALL),
];

/// Plays five classic cases with no strategy, with each alone and with all.
#[derive(Parser)]
struct Arguments {
    /// Where to write the SVG picture
    #[arg(default_value = "target/compare.svg")]
    picture: PathBuf,
}

/// A case, with a cell for each column that this build can play. The first has no strategy.
struct Row {
    case: Case,
    cells: Vec<Cell>,
}

fn main() -> ExitCode {
    let Err(error) = run(&Arguments::parse()) else { return ExitCode::SUCCESS };
    eprintln!("error: {error}");
    ExitCode::FAILURE
}

fn run(Arguments { picture }: &Arguments) -> Result<(), Box<dyn Error>> {
    let rows = cases::all().into_iter().map(play).collect::<Result<Vec<_>, _>>()?;
    let out = &mut io::stdout().lock();
    table::write(out, &rows)?;
    if Strategies::COMPILED != Strategies::ALL {
        writeln!(out, "Whatever needs a strategy that this build lacks is left out.")?;
    }
    let folder = picture.parent().map_or(Ok(()), fs::create_dir_all);
    let written = folder.and_then(|()| fs::write(picture, picture::draw(&rows)));
    written.map_err(|error| format!("{}: {error}", picture.display()))?;
    writeln!(out, "The paths are drawn in {}.", picture.display())?;
    Ok(())
}

fn play(case: Case) -> Result<Row, backstop::Error> {
    let columns = COLUMNS.into_iter().filter(|&(_, strategies)| Strategies::COMPILED.contains(strategies));
    let cells = columns.map(|(name, strategies)| Cell::play(&case, name, strategies)).collect::<Result<_, _>>()?;
    Ok(Row { case, cells })
}

#[cfg(test)]
mod tests {
    use super::*;
    use trial::{SUNK, TRIALS, Trial};

    fn row(name: &str) -> Row {
        play(cases::all().into_iter().find(|case| case.name.contains(name)).unwrap()).unwrap()
    }

    #[test]
    fn a_round_is_seen_to_tunnel_with_no_strategy_and_to_bounce_with_sweep() {
        let row = row("Projectile");
        // The steps are 13 m, so 20 evenly spread trials can end at most one of them in a 0.2 m wall.
        assert!(row.cells[0].through() >= TRIALS - 1);
        for cell in row.cells.iter().filter(|cell| cell.strategies.contains(Strategies::SWEEP)) {
            assert_eq!(cell.through(), 0);
            assert!((cell.most(Trial::bounce).unwrap() - 0.5 * 800.0 * 0.2_f32.cos()).abs() < 1.0);
        }
    }

    #[test]
    fn a_car_sinks_by_up_to_one_step_and_the_missing_fault_is_remarked_on() {
        let row = row("Car");
        let (deepest, stride) = (row.cells[0].most(Trial::deepest).unwrap(), 70.0 / 60.0 * 0.9_f32.sin());
        assert!(deepest > 0.9 * stride && deepest < stride + SUNK, "{deepest}");
        assert!(remarks::remarks(&row).iter().any(|remark| remark.contains("does not appear")));
    }

    #[test]
    fn a_fault_that_appears_is_not_explained_away() {
        assert!(!remarks::remarks(&row("Pinball")).iter().any(|remark| remark.contains("does not appear")));
    }
}
