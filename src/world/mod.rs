//! The world: its capacities, and everything that a game can ask of it.

pub(crate) mod bodies;
pub(crate) mod body;
pub(crate) mod events;
#[cfg(feature = "defmt")]
mod format;
mod grip;
mod handles;
mod hash;
pub(crate) mod index;
mod init;
pub(crate) mod inspect;
pub(crate) mod joint;
pub(crate) mod joints;
mod motion;
pub(crate) mod report;
pub(crate) mod settings;
pub(crate) mod shape;
pub(crate) mod shapes;
pub(crate) mod snapshot;
pub(crate) mod storage;
pub(crate) mod terrain;
pub(crate) mod tiles;

use core::fmt;
use core::ops::{Deref, DerefMut};

use events::{Impact, Response};
pub use handles::{BodyId, JointId, ShapeId};
use report::Report;
use settings::Settings;
use storage::{Arrays, Core, State, Storage, View};

use crate::dynamics::body::{BodyFlags, BodyRecord};
use crate::dynamics::joint::{JointFlags, JointRecord};
use crate::dynamics::shape::{ShapeFlags, ShapeRecord};
use crate::error::{Error, Quantity};
use crate::step::{Hook, Step};
use crate::table::indices;
use crate::tuning::{MAX_STEP, MIN_STEP};

/// A world with room for a fixed number of things. It dereferences to [`AnyWorld`], which has all the methods.
///
/// | capacity | room for |
/// | --- | --- |
/// | `BODIES` | bodies, static ones included |
/// | `SHAPES` | shapes; a [chain](crate::Shape::chain) takes one for each segment |
/// | `CONTACTS` | pairs of shapes that touch while awake: about three for each body in a pile |
/// | `JOINTS` | joints |
/// | `EVENTS` | events that wait, plus one for each touch that is watched or sensed |
/// | `TERRAINS` | tile maps and chains that are read in place |
/// | `EDITS` | tiles that have been changed |
/// | `CORNERS` | corners for each shape, in a shared pool: a circle takes 1, a capsule 2 and a box 4 |
/// | `PAIRS` | pairs of shapes that are near each other, for each contact |
///
/// None may exceed 32,000. Where one of `JOINTS`, `EVENTS` and `TERRAINS` is 0, its code is not linked.
/// [`AnyWorld::usage`] tells how much a game has needed.
///
/// A new world is all zeros, so in a `static` it takes no flash, and it is never built on the stack:
///
/// ```
/// use backstop::World;
/// use static_cell::ConstStaticCell;
///
/// static WORLD: ConstStaticCell<World<64, 96, 192>> = ConstStaticCell::new(World::new());
/// let world = WORLD.take();
/// assert_eq!(world.bodies().count(), 0);
/// ```
pub struct World<
    const BODIES: usize,
    const SHAPES: usize,
    const CONTACTS: usize,
    const JOINTS: usize = 0,
    const EVENTS: usize = 0,
    const TERRAINS: usize = 0,
    const EDITS: usize = 0,
    const CORNERS: usize = 4,
    const PAIRS: usize = 3,
>(pub(crate) AnyWorld<Arrays<BODIES, SHAPES, CONTACTS, JOINTS, EVENTS, TERRAINS, EDITS, CORNERS, PAIRS>>);

/// A [`World`] of any capacity. A game's functions take `&mut AnyWorld`, and are given `&mut world`.
///
/// Besides the errors that it lists, every method that takes a handle gives [`Error::StaleHandle`] for a stale one.
/// The type parameter is not for games to name.
pub struct AnyWorld<S: ?Sized = dyn Storage>(pub(crate) S);

/// Writes an `impl` for every choice of capacities.
macro_rules! for_any_capacity {
    (impl $($trait:path)?, $type:ident { $($body:tt)* }) => {
        impl<
            const BODIES: usize,
            const SHAPES: usize,
            const CONTACTS: usize,
            const JOINTS: usize,
            const EVENTS: usize,
            const TERRAINS: usize,
            const EDITS: usize,
            const CORNERS: usize,
            const PAIRS: usize,
        > $($trait for)? $type<BODIES, SHAPES, CONTACTS, JOINTS, EVENTS, TERRAINS, EDITS, CORNERS, PAIRS> { $($body)* }
    };
}
pub(crate) use for_any_capacity;

for_any_capacity! {
    impl, World {
        /// An empty world with the default [`Settings`].
        pub const fn new() -> Self {
            Self(AnyWorld(Arrays::new()))
        }
    }
}

for_any_capacity! {
    impl Default, World {
        fn default() -> Self {
            Self::new()
        }
    }
}

for_any_capacity! {
    impl Deref, World {
        type Target = AnyWorld;

        #[inline]
        fn deref(&self) -> &AnyWorld {
            &self.0
        }
    }
}

for_any_capacity! {
    impl DerefMut, World {
        #[inline]
        fn deref_mut(&mut self) -> &mut AnyWorld {
            &mut self.0
        }
    }
}

for_any_capacity! {
    impl fmt::Debug, World {
        fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            AnyWorld::fmt(self, f)
        }
    }
}

impl fmt::Debug for AnyWorld {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("World").field("usage", &self.usage()).finish_non_exhaustive()
    }
}

impl AnyWorld {
    /// Advances the world by `dt` seconds. A step of 0 does nothing.
    ///
    /// # Errors
    /// If `dt` is neither 0 nor from 0.001 to 0.25. Whatever runs out during a step is in the report, and no error.
    pub fn step(&mut self, dt: f32) -> Result<Report, Error> {
        self.run(dt, None)
    }

    /// A [step](Self::step) in which `hook` decides what happens whenever a [hooked](crate::Shape::hooked) shape meets
    /// another.
    ///
    /// ```
    /// use backstop::{Body, Response, Shape, World};
    ///
    /// let mut world = World::<4, 4, 4, 0, 8>::new();
    /// let brick = world.add_body(Body::fixed().at([1.0, 0.0]))?;
    /// let brick = world.add_shape(brick, Shape::rect(0.2, 1.0)?)?;
    /// let ball = world.add(Body::dynamic().velocity([90.0, 0.0]), Shape::circle(0.1)?.restitution(1.0).hooked())?;
    /// world.step_with(1.0 / 60.0, |_| Response::Break)?;
    /// assert!(!world.shape(brick)?.is_enabled() && world.body(ball)?.velocity().x < -89.0);
    /// # Ok::<(), backstop::Error>(())
    /// ```
    ///
    /// # Errors
    /// Those of [`step`](Self::step).
    pub fn step_with(&mut self, dt: f32, mut hook: impl FnMut(&Impact) -> Response) -> Result<Report, Error> {
        self.run(dt, Some(&mut hook))
    }

    fn run<'a>(&'a mut self, dt: f32, hook: Option<Hook<'a>>) -> Result<Report, Error> {
        if dt == 0.0 {
            return Ok(Report::default());
        }
        Quantity::Time.within(dt, MIN_STEP, MAX_STEP)?;
        let mut step = Step::new(self.core(), dt, hook);
        step.run();
        #[cfg(feature = "defmt")]
        if !step.report.overflow.is_empty() {
            defmt::warn!("backstop: out of room; raise {}", step.report.overflow);
        }
        Ok(step.report)
    }

    /// The settings in force.
    pub fn settings(&self) -> Settings {
        self.view().settings()
    }

    /// Changes the settings, and wakes every body if they differ.
    ///
    /// # Errors
    /// If a value is not finite, or is outside the range that its builder gives.
    pub fn set_settings(&mut self, settings: Settings) -> Result<(), Error> {
        settings.check()?;
        let mut core = self.core();
        if settings != core.state.settings {
            core.state.configure(settings);
            for body in indices(core.state.bodies.high) {
                core.jolt(body);
            }
        }
        Ok(())
    }

    /// Gives the world a counter to time its stages by, such as a cycle counter. It may wrap.
    pub fn set_clock(&mut self, clock: Option<fn() -> u32>) {
        self.core().state.clock = clock;
    }

    /// Empties the world in place and restores the default settings. Every handle goes stale.
    pub fn clear(&mut self) {
        let core = self.core();
        for index in indices(core.state.bodies.high) {
            let body = &mut core.bodies[index];
            *body = BodyRecord {
                generation: body.generation.wrapping_add(body.flags.has(BodyFlags::LIVE).into()),
                ..BodyRecord::ZERO
            };
        }
        for index in indices(core.state.shapes.high) {
            let shape = &mut core.shapes[index];
            *shape = ShapeRecord {
                generation: shape.generation.wrapping_add(shape.flags.has(ShapeFlags::LIVE).into()),
                ..ShapeRecord::ZERO
            };
        }
        for joint in core.joints.iter_mut().take(core.state.joints.high.into()) {
            *joint = JointRecord {
                generation: joint.generation.wrapping_add(joint.flags.has(JointFlags::LIVE).into()),
                ..JointRecord::ZERO
            };
        }
        *core.state = State::ZERO;
    }

    #[inline]
    pub(crate) fn view(&self) -> View<'_> {
        self.0.view()
    }

    #[inline(never)]
    pub(crate) fn core(&mut self) -> Core<'_> {
        let core = self.0.core();
        if !core.state.configured {
            core.state.configure(Settings::new());
        }
        core
    }
}

impl View<'_> {
    pub(crate) fn settings(&self) -> Settings {
        if self.state.configured { self.state.settings } else { Settings::new() }
    }
}
