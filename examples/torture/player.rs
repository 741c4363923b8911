//! Plays a scene, and keeps what the judge needs.

use backstop::{AnyWorld, EventKind, World};

use crate::judge::{Arrays, Case, Fault, FaultKind, Run, StepReport};
use crate::scene::maps::Maps;
use crate::scene::options::EngineOptions;
use crate::scene::read::Refusal;
use crate::scene::stage::Stage;
use crate::scene::units::Units;

/// Room for the bodies of the largest scene that the generator makes, with eight corners to every shape.
type Small<const CONTACTS: usize, const PAIRS: usize> = World<32, 64, CONTACTS, 8, 4096, 1, 20, 8, PAIRS>;

#[derive(Default)]
pub struct Player {
    ample: Box<Small<256, 3>>,
    least: Box<Small<1, 1>>,
    few: Box<Small<4, 3>>,
    maps: Maps,
}

impl Player {
    pub fn play(&mut self, case: &Case, options: &EngineOptions) -> Result<Run, Fault> {
        let world: &mut AnyWorld = match case.arrays {
            Arrays::Ample => &mut self.ample,
            Arrays::Least => &mut self.least,
            Arrays::Few => &mut self.few,
        };
        play(world, &mut self.maps, case, options)
    }
}

pub fn play(world: &mut AnyWorld, maps: &mut Maps, case: &Case, options: &EngineOptions) -> Result<Run, Fault> {
    let refused = |refusal: Refusal| Fault { kind: FaultKind::Refused, detail: refusal.to_string() };
    let mut stage = Stage::load(world, maps, &case.scene, options, Units::METRES).map_err(refused)?;
    let mut run = Run::default();
    for step in 0..case.scene.steps {
        let (report, _) = stage.step().map_err(refused)?;
        if case.arrays == Arrays::Ample && !report.overflow.is_empty() {
            return Err(Fault { kind: FaultKind::Overflowed, detail: format!("step {step}: {:?}", report.overflow) });
        }
        let mut told = StepReport {
            impacts: report.impacts,
            out_of_work: report.out_of_work,
            asked: stage.asked.clone(),
            ..StepReport::default()
        };
        if !report.held.is_empty() {
            told.held = stage.bodies_that(|body| body.was_held());
        }
        if !report.squeezed.is_empty() {
            told.squeezed = stage.bodies_that(|body| body.was_squeezed());
        }
        while let Some(event) = stage.world().next_event() {
            let pair = [event.a.tag as usize, event.b.tag as usize];
            match event.kind {
                EventKind::Entered => told.entered.push(pair),
                EventKind::Left => told.left.push(pair),
                _ => {}
            }
        }
        run.frames.push(stage.frame());
        run.reports.push(told);
    }
    Ok(run)
}
