//! Prints the measurements.

use std::io::{self, Write};

use backstop::Report;

use crate::Row;
use crate::cases::Kind;
use crate::remarks::remarks;
use crate::trial::{Cell, TRIALS, Trial};

const KEY: &str = "\
through   trials in which the body's centre ended beyond the obstacle
overlap   the deepest at the end of any step; `left` is what remains at the end
bounce    the greatest speed away from the obstacle
jump      the most that a landing body rises in one step
jitter    how far a landed body goes to and fro in the last second
cost      the median time for a step, or for the ray
work      in a mean trial: extra parts of a step, pairs swept, contacts across a gap, and contacts pushed apart

Lengths and speeds are the worst of the trials that did not pass through.";

pub fn write(out: &mut impl Write, rows: &[Row]) -> io::Result<()> {
    writeln!(
        out,
        "Each line is {TRIALS} trials at 60 steps a second, with the impact at a different point of a step."
    )?;
    for row in rows {
        writeln!(out, "\n{}: {}", row.case.name, row.case.detail)?;
        line(out, "", ["through", "overlap", "left", "bounce", "jump", "jitter", "cost"], "work")?;
        for cell in &row.cells {
            line(out, cell.name, measures(row.case.kind, cell), &work(cell))?;
        }
        for remark in remarks(row) {
            writeln!(out, "  * {remark}")?;
        }
    }
    writeln!(out, "\n{KEY}")
}

/// A length in metres, as millimetres.
pub fn millimetres(length: f32) -> String {
    format!("{:.*} mm", usize::from(length < 0.01), 1000.0 * length + 0.0)
}

fn line(out: &mut impl Write, name: &str, fields: [impl AsRef<str>; 7], work: &str) -> io::Result<()> {
    let fields = fields.map(|field| format!("{:>10}", field.as_ref())).concat();
    writeln!(out, "{}", format!("  {name:13}{fields}  {work}").trim_end())
}

fn measures(kind: Kind, cell: &Cell) -> [String; 7] {
    let (flies, lands) = (kind != Kind::Hitscan, matches!(kind, Kind::Landing | Kind::Stack));
    let show = |applies: bool, measure: fn(&Trial) -> f32, format: fn(f32) -> String| {
        applies.then(|| cell.most(measure)).flatten().map_or("-".into(), format)
    };
    let mut costs: Vec<f32> = cell.trials.iter().map(|trial| trial.cost).collect();
    costs.sort_by(f32::total_cmp);
    [
        format!("{}/{TRIALS}", cell.through()),
        show(flies, Trial::deepest, millimetres),
        show(flies, Trial::left, millimetres),
        show(flies, Trial::bounce, |speed| format!("{:.1} m/s", speed + 0.0)),
        show(lands, Trial::jump, millimetres),
        show(lands, Trial::jitter, millimetres),
        format!("{:.2} µs", costs[TRIALS / 2]),
    ]
}

fn work(cell: &Cell) -> String {
    let mean = |name, counter: fn(&Report) -> u32| {
        let total = cell.total(counter);
        (total > 0).then(|| format!("{:.1} {name}", total as f32 / TRIALS as f32))
    };
    let counts = [
        mean("parts", |report| report.substeps),
        mean("swept", |report| report.sweeps),
        mean("gaps", |report| report.speculated),
        mean("pushed", |report| report.depenetrated),
    ];
    counts.into_iter().flatten().collect::<Vec<_>>().join(", ")
}
