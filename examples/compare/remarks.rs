//! Says in words what a row's measurements show.

use backstop::Strategies;

use crate::Row;
use crate::cases::Fault;
use crate::table::millimetres;
use crate::trial::{Cell, SUNK, Trial};

/// Less to and fro than this, in metres, is rounding.
const STILL: f32 = 1e-4;
/// A body that rises slower than this, in metres a second, has not been thrown.
const THROWN: f32 = 0.1;

pub fn remarks(row: &Row) -> Vec<String> {
    let mut remarks = Vec::new();
    let mut list = |what: &str, applies: fn(&Cell) -> bool| {
        let names: Vec<_> = row.cells.iter().filter(|cell| applies(cell)).map(|cell| cell.name).collect();
        if !names.is_empty() {
            remarks.push(format!("{what}: {}.", names.join(", ")));
        }
    };
    list("Passes through", |cell| cell.through() > 0);
    list("Sinks in and stays there", |cell| cell.most(Trial::left) > Some(SUNK));
    list("Sinks in for a moment", |cell| {
        cell.most(Trial::deepest) > Some(SUNK) && cell.most(Trial::left) <= Some(SUNK)
    });
    list("Needs more parts than the cap allows", |cell| cell.total(|report| report.substeps_capped) > 0);
    remarks.extend(textbook(row));
    remarks
}

/// Nothing, if the fault appears or this build cannot tell.
fn textbook(row: &Row) -> Option<String> {
    let pushed = || row.cells.iter().find(|cell| cell.strategies == Strategies::DEPENETRATION);
    let (appears, fault) = match row.case.textbook {
        Fault::Tunnels => (row.cells[0].through() > 0, "tunnelling with no strategy"),
        Fault::Sinks => (row.cells[0].most(Trial::left)? > SUNK, "sinking with no strategy"),
        Fault::Jitters => (pushed()?.most(Trial::jitter)? > STILL, "jitter"),
        Fault::Pops => (pushed()?.most(Trial::bounce)? > THROWN, "being thrown"),
    };
    let mut remark = format!("The textbook fault, {fault}, does not appear:\n    {}.", row.case.otherwise);
    if row.case.textbook == Fault::Pops {
        remark += &format!(" The top crate does jump {} in a step.", millimetres(pushed()?.most(Trial::jump)?));
    }
    (!appears).then_some(remark)
}
