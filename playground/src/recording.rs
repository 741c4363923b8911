//! What the player has done to a scene, and the scene that does the same again.

use alloc::vec::Vec;

use crate::scene::format::{Act, Action, Body, Scene, Settings};
use crate::scene::limits::{self, MAX_STATES, MAX_STEPS};

#[derive(Clone)]
pub enum Entry {
    Act(Act),
    Shot(Body),
    /// A new length of step. What the scene has yet to do comes `stretch` times as many steps later, at the same time.
    Rate {
        dt: f32,
        stretch: f64,
    },
}

#[derive(Clone)]
pub struct Recording {
    pub original: Scene,
    /// Each with its step, in order.
    entries: Vec<(u32, Entry)>,
}

impl Recording {
    pub fn new(original: Scene) -> Self {
        Self { original, entries: Vec::new() }
    }

    /// Adds an entry, and forgets those of later steps.
    pub fn add(&mut self, step: u32, entry: Entry) {
        if self.entries.last().is_some_and(|&(last, _)| last > step) {
            self.entries.retain(|&(other, _)| other <= step);
            // The hand that held it is among what is forgotten.
            if self.is_holding(step) {
                self.entries.push((step, Entry::Act(Act::Release)));
            }
        }
        let is_drag = |entry: &Entry| matches!(entry, Entry::Act(Act::Drag(_)));
        self.entries.pop_if(|(last, old)| *last == step && is_drag(old) && is_drag(&entry));
        self.entries.push((step, entry));
    }

    pub fn is_holding(&self, step: u32) -> bool {
        let holds = self.entries.iter().rev().filter(|&&(other, _)| other <= step).find_map(|(_, entry)| match entry {
            Entry::Act(Act::Grab { .. } | Act::Drag(_)) => Some(true),
            Entry::Act(Act::Release) => Some(false),
            _ => None,
        });
        holds.unwrap_or(false)
    }

    pub fn changes_settings(&self) -> bool {
        self.entries.iter().any(|(_, entry)| matches!(entry, Entry::Act(Act::Settings(_)) | Entry::Rate { .. }))
    }

    pub fn clear(&mut self) {
        self.entries.clear();
    }

    /// The original with all the entries, made longer if it has fewer steps than `least_steps`.
    pub fn scene(&self, least_steps: u32) -> Scene {
        let mut scene = self.original.clone();
        self.retime(&mut scene);
        for (step, entry) in self.entries.iter().cloned() {
            match entry {
                // The first settings go where a reader looks for them.
                Entry::Act(Act::Settings(settings)) if step == 0 => {
                    scene.actions.retain(|action| !matches!(action, Action { step: 0, act: Act::Settings(_) }));
                    scene.settings = settings;
                }
                Entry::Rate { dt, .. } if step == 0 => {
                    scene.actions.retain(|action| !matches!(action, Action { step: 0, act: Act::Dt(_) }));
                    scene.dt = dt;
                }
                Entry::Rate { dt, .. } => scene.actions.push(Action { step, act: Act::Dt(dt) }),
                Entry::Act(act) => scene.actions.push(Action { step, act }),
                Entry::Shot(body) => scene.bodies.push(Body { from_step: step, ..body }),
            }
        }
        scene.steps = scene.steps.max(least_steps).min(MAX_STEPS);
        if !scene.steps.is_multiple_of(scene.record_every) {
            scene.record_every = 1;
        }
        if limits::states(&scene) > MAX_STATES {
            scene.record_every = scene.steps;
        }
        scene
    }

    /// Moves the scene's own script, so that each thing happens at its old time whatever the rate.
    fn retime(&self, scene: &mut Scene) {
        let rate = |(step, entry): &(u32, Entry)| match *entry {
            Entry::Rate { stretch, .. } => Some((f64::from(*step), stretch)),
            _ => None,
        };
        let rates: Vec<_> = self.entries.iter().filter_map(rate).collect();
        let stretch = |step: f64, &(from, by): &(f64, f64)| if step > from { from + (step - from) * by } else { step };
        let steps = (scene.bodies.iter_mut().map(|body| &mut body.from_step))
            .chain(scene.changes.iter_mut().map(|change| &mut change.step))
            .chain(scene.commands.iter_mut().map(|command| &mut command.step))
            .chain(scene.actions.iter_mut().map(|action| &mut action.step))
            .chain([&mut scene.steps]);
        // Nothing moves to step 0, whose bodies have been added already.
        for step in steps.filter(|step| **step > 0) {
            *step = ((rates.iter().fold(f64::from(*step), stretch) + 0.5) as u32).max(1);
        }
    }
}

/// The settings and the length of a step, as a scene's actions have left them by then.
pub fn in_force(scene: &Scene, step: u32) -> (&Settings, f32) {
    let (mut settings, mut dt) = ((0, &scene.settings), (0, scene.dt));
    for action in scene.actions.iter().filter(|action| action.step <= step) {
        match &action.act {
            Act::Settings(new) if action.step >= settings.0 => settings = (action.step, new),
            &Act::Dt(new) if action.step >= dt.0 => dt = (action.step, new),
            _ => {}
        }
    }
    (settings.1, dt.1)
}

/// The seconds that all of a scene's steps take on the page's clock.
pub fn duration(scene: &Scene) -> f64 {
    let rate = |action: &Action| if let Act::Dt(dt) = action.act { Some((action.step, dt)) } else { None };
    let mut rates: Vec<_> = scene.actions.iter().filter_map(rate).filter(|&(step, _)| step < scene.steps).collect();
    rates.sort_by_key(|&(step, _)| step);
    let (mut seconds, mut since) = (0.0, (0, scene.dt));
    for next in rates.into_iter().chain([(scene.steps, 0.0)]) {
        seconds += f64::from(next.0 - since.0) * crate::pane::tick(since.1);
        since = next;
    }
    seconds
}
