//! What the last few steps have left to be seen: contacts, impacts, swept paths and rays.
//!
//! Recording contacts changes a world's bits, so the world in play never does. A copy of it takes each step again, and
//! records that.

use alloc::boxed::Box;
use alloc::collections::{BTreeMap, VecDeque};
use alloc::vec;
use alloc::vec::Vec;

use backstop::{AnyWorld, BodyKind, BodyRef, Contact, Error, Vec2, world_type};
use serde::Deserialize;

use crate::scene::stage::{Checkpoint, Ray, Stage};

/// The steps that are kept.
pub const LENGTH: usize = 12;
/// The most bodies and the most joints that are watched. Copying a larger world would take several frames.
const MAX_WATCHED: usize = 2_000;
/// A slower body leaves no path, in metres a second.
const LEAST_SPEED: f32 = 4.0;
/// A path that is worked out from impulses may miss its start by this many metres, and by this share of its length.
const PATH_ERROR: [f32; 2] = [0.02, 0.05];

type Copy = world_type! {
    bodies: MAX_WATCHED, shapes: 8_000, contacts: 8_000, joints: MAX_WATCHED, events: 4_000, terrains: 64, edits: 4_096,
    records: 16_000,
};

/// Which steps the copy takes again.
#[derive(Clone, Copy, PartialEq, PartialOrd, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Watch {
    Nothing,
    /// Those that have an impact.
    Impacts,
    /// All.
    Contacts,
}

/// The places that a body's centre passed in a step, each with its share of the step.
pub type Path = Vec<(f32, Vec2)>;

#[derive(Default)]
pub struct Trace {
    /// `None` if the step was not watched.
    pub contacts: Option<Vec<Contact>>,
    /// Those of the fast bodies, by their index in the scene.
    pub paths: BTreeMap<usize, Path>,
    pub rays: Vec<Ray>,
}

pub struct Traces {
    copy: &'static mut AnyWorld,
    /// Each with the length of its step, and the latest first.
    pub steps: VecDeque<(f32, Trace)>,
}

impl Traces {
    pub fn new() -> Self {
        Self { copy: &mut **Copy::init(Box::leak(Box::new_uninit())), steps: VecDeque::new() }
    }

    pub fn can_watch(world: &AnyWorld) -> bool {
        let usage = world.usage();
        usage.bodies.max(usage.joints) <= MAX_WATCHED
    }

    /// Looks at the step that a stage has just taken. `before` is the moment at which it had been prepared.
    pub fn add(&mut self, stage: &mut Stage, before: Option<&Checkpoint>) {
        let contacts = before.and_then(|before| self.repeat(stage, before).ok());
        let (dt, watched) = (stage.dt(), contacts.is_some());
        let fast = |body: &BodyRef| {
            let speed = body.velocity().length().max((body.center() - start(body)).length() / dt);
            body.kind() == BodyKind::Dynamic && body.is_awake() && speed > LEAST_SPEED
        };
        let mut paths = BTreeMap::new();
        for (index, body) in stage.bodies_that(fast).into_iter().filter_map(|index| Some((index, stage.body(index)?))) {
            let bent = self.copy.contacts_of(body.id()).ok().filter(|_| watched).and_then(|own| bend(&body, own, dt));
            paths.insert(index, bent.unwrap_or_else(|| vec![(0.0, start(&body)), (1.0, body.center())]));
        }
        self.steps.truncate(LENGTH - 1);
        self.steps.push_front((dt, Trace { contacts, paths, rays: core::mem::take(&mut stage.rays) }));
    }

    fn repeat(&mut self, stage: &Stage, before: &Checkpoint) -> Result<Vec<Contact>, Error> {
        stage.copy_to(before, self.copy)?;
        self.copy.record_contacts(true)?;
        stage.advance_copy(self.copy)?;
        Ok(self.copy.contacts()?.collect())
    }
}

fn start(body: &BodyRef) -> Vec2 {
    body.pose_at(0.0).to_world(body.local_center())
}

/// Follows a body back from the end of the step, taking away the impulse of each impact. That fails if a joint or the
/// hook has also turned it, or if it was held.
fn bend(body: &BodyRef, contacts: impl Iterator<Item = Contact>, dt: f32) -> Option<Path> {
    let mut impacts: Vec<_> = contacts.filter(|contact| contact.time > 0.0).map(|c| (c.time, c.impulse())).collect();
    impacts.sort_unstable_by(|a, b| b.0.total_cmp(&a.0));
    let (mut place, mut velocity, mut now, mut length) = (body.center(), body.velocity(), dt, 0.0);
    let mut path = vec![(1.0, place)];
    for (time, impulse) in impacts.into_iter().chain([(0.0, Vec2::ZERO)]) {
        place -= velocity * (now - time);
        length += velocity.length() * (now - time);
        path.push((time / dt, place));
        (velocity, now) = (velocity - impulse / body.mass(), time);
    }
    path.reverse();
    let miss = (core::mem::replace(&mut path[0].1, start(body)) - start(body)).length();
    (miss <= PATH_ERROR[0] + PATH_ERROR[1] * length).then_some(path)
}

/// The part of a path up to a share of its step.
pub fn up_to(path: &Path, share: f32) -> impl Iterator<Item = Vec2> {
    let legs = path.windows(2).filter(move |leg| leg[0].0 < share).map(move |leg| {
        let [(from, a), (to, b)] = [leg[0], leg[1]];
        if to <= share { b } else { a.lerp(b, (share - from) / (to - from)) }
    });
    path.first().map(|&(_, place)| place).into_iter().chain(legs)
}
