//! The lasting part of a saved world, as `docs/save-format.md` describes it.
//!
//! **Users store this.** A number here never changes its meaning. A new field takes the next key, a new option the next
//! bit, and a new record the next kind; and a world that does not use it must leave it out. What is left out reads as
//! zero, so a field whose default is anything else is an `Option`.

use crate::bodies::{BodyFlags, BodyKind};
use crate::codec::{Decoded, Items, Reader, Value, Writer, records};
use crate::error::Error;
use crate::events::{EventKind, TouchKind};
use crate::handles::{BodyId, JointId, ShapeId};
use crate::joints::{JointFlags, JointKind};
use crate::math::Vec2;
use crate::settings::Mix;
use crate::shapes::ShapeFlags;

records! {
    SavedWorld {
        1 gravity: Vec2,
        2 unit: f32,
        3 strategies: u8,
        4 sleep: bool,
        5 impact_budget: u8,
        6 max_substeps: u8,
        7 slop: Option<f32>,
        8 correction: f32,
        9 max_overlap: Option<f32>,
        10 friction_mix: u8,
        11 restitution_mix: u8,
        12 sweep_ordinary_pairs: bool,
        /// The length of the last step, or 0.
        13 step: f32,
        14 records_contacts: bool,
        15 work_budget: Option<u32>,
    }

    SavedBody {
        1 handle: BodyId,
        2 kind: u8,
        3 options: u16,
        4 center: Vec2,
        /// The cosine and the sine.
        5 rotation: Vec2,
        6 velocity: Vec2,
        7 spin: f32,
        8 inverse_mass: f32,
        9 inverse_inertia: f32,
        10 local_center: Vec2,
        11 tag: u32,
        12 gravity_scale: Option<f32>,
        /// Linear and angular damping, ground friction and the speed cap.
        13 drag: [f32; 4],
        14 force: Vec2,
        15 torque: f32,
        /// For a mover's body that yields, the part of its move that comes from its ground.
        16 carry: Option<Vec2>,
    }

    /// A shape of the last body, with its first piece.
    SavedShape<'a> {
        1 handle: ShapeId,
        2 options: u16,
        /// Each is a point, and the outward normal of the edge that leaves it.
        3 corners: Items<'a, [Vec2; 2]>,
        4 radius: f32,
        5 density: f32,
        6 friction: f32,
        7 restitution: f32,
        8 tag: u32,
        /// The category, the mask and the group.
        9 filter: Option<[u16; 3]>,
        10 one_way: Option<Vec2>,
        11 conveyor: Option<f32>,
        12 rolling_resistance: Option<f32>,
        13 terrain: Option<SavedTerrain<'a>>,
    }

    /// It has a name, or points, or cells.
    SavedTerrain<'a> {
        1 name: Option<u32>,
        /// Each is a piece and a value.
        2 edits: Items<'a, [u32; 2]>,
        3 points: &'a [u8],
        4 closed: bool,
        5 cells: &'a [u8],
        6 columns: u16,
        7 legend: &'a [u8],
        8 cell_size: Vec2,
        9 rows_down: bool,
        10 y_down: bool,
        11 blank: u8,
    }

    /// A further piece of the last shape. They come last first.
    SavedPiece<'a> {
        1 handle: ShapeId,
        2 corners: Items<'a, [Vec2; 2]>,
        3 radius: f32,
    }

    SavedJoint {
        1 handle: JointId,
        2 kind: u8,
        3 options: u16,
        4 bodies: [u16; 2],
        5 anchors: [Vec2; 2],
        6 axis: Vec2,
        7 reference: Vec2,
        8 limits: Option<[f32; 2]>,
        9 motor: Option<[f32; 2]>,
        10 winch: Option<[f32; 2]>,
        11 length: Option<f32>,
        12 springiness: Option<[f32; 2]>,
        13 stiffness: Option<[f32; 2]>,
        14 friction: f32,
        15 damping: f32,
        16 strength: Option<[f32; 2]>,
        17 ratio: Option<f32>,
        18 max_force: Option<f32>,
        19 over: Option<[Vec2; 2]>,
        20 coupled: Option<[u16; 2]>,
        /// The travel of each joint that a gear couples, and the phase.
        21 mesh: [f32; 3],
        22 force: Vec2,
        23 torque: f32,
        /// The length that it has reached, if that is not yet the one that was set.
        24 reached: Option<f32>,
    }

    /// Bodies that sleep, and wake together.
    SavedIsland<'a> {
        1 bodies: Items<'a, u16>,
    }

    /// The slots of one table that are not in use.
    SavedVacancies<'a> {
        1 table: u8,
        /// Each is a slot and its generation, in the order in which they will be used.
        2 freed: Items<'a, [u16; 2]>,
        /// The generations of the slots after the last that is in use or freed.
        3 beyond: Items<'a, u16>,
    }

    SavedTouch {
        1 kind: u8,
        2 shapes: [u16; 2],
        3 piece: u32,
        4 speed: f32,
        5 early: bool,
    }

    SavedEvent {
        1 kind: u8,
        2 time: f32,
        3 a: SavedParty,
        4 b: SavedParty,
        5 point: Vec2,
        6 normal: Vec2,
        7 speed: f32,
        8 impulse: f32,
        9 joint: JointId,
    }

    SavedParty {
        1 body: BodyId,
        2 shape: ShapeId,
        3 piece: u32,
        4 tag: u32,
    }

    SavedMover {
        1 body: BodyId,
        2 shape: ShapeId,
        3 position: Vec2,
        /// The bits of each coordinate, which need not be finite.
        4 velocity: [u32; 2],
        5 inherited_velocity: Vec2,
        6 ground: Option<SavedSurface>,
        7 wall: Option<SavedSurface>,
        8 ceiling: Option<SavedSurface>,
        9 crushed: bool,
        10 dropping: bool,
        11 up: Option<Vec2>,
        12 max_slope: f32,
        13 step_height: Option<f32>,
        14 snap_distance: Option<f32>,
        15 gravity_scale: f32,
        16 max_fall_speed: f32,
        17 push_force: f32,
        18 blocked_by: u16,
    }

    SavedSurface {
        1 party: SavedParty,
        2 normal: Vec2,
        3 one_way: bool,
        4 conveyor: f32,
    }

    SavedProjectile {
        1 position: Vec2,
        2 velocity: Vec2,
        3 time_left: f32,
        4 gravity_scale: f32,
        5 shooter: BodyId,
        6 mask: u16,
        7 tag: u16,
        8 piercing: bool,
    }

    /// The game's own bytes.
    SavedData<'a> {
        1 bytes: &'a [u8],
    }

    /// All that follows this is the cache, which only the same engine reads.
    SavedCache<'a> {
        1 engine: &'a [u8],
        2 pairs: u32,
        3 contacts: u32,
        4 records: u32,
    }
}

macro_rules! kinds {
    ($($kind:literal $variant:ident($record:ty),)*) => {
        /// A record, which is written after the number of its kind.
        #[derive(Clone, Copy)]
        pub(super) enum Entry<'a> {
            $($variant($record),)*
        }

        impl<'a> Entry<'a> {
            pub fn write(&self, writer: &mut Writer) {
                let (kind, record): (u8, &dyn Value) = match self {
                    $(Self::$variant(record) => ($kind, record),)*
                };
                writer.put(kind);
                record.write(writer);
            }

            /// Makes this the next entry, in place, since a record is large for a small stack.
            #[inline(never)]
            fn read(&mut self, reader: &mut Reader<'a>) -> Decoded {
                *self = match reader.get::<u16>()? {
                    $($kind => Self::$variant(Default::default()),)*
                    _ => return Err(Error::SaveTooNew),
                };
                let record: &mut dyn Value = match self {
                    $(Self::$variant(record) => record,)*
                };
                record.read(reader)
            }
        }
    };
}

kinds! {
    0 Cache(SavedCache<'a>),
    1 World(SavedWorld),
    2 Body(SavedBody),
    3 Shape(SavedShape<'a>),
    4 Piece(SavedPiece<'a>),
    5 Joint(SavedJoint),
    6 Island(SavedIsland<'a>),
    7 Vacancies(SavedVacancies<'a>),
    8 Touch(SavedTouch),
    9 Event(SavedEvent),
    10 Mover(SavedMover),
    11 Projectile(SavedProjectile),
    12 Data(SavedData<'a>),
}

/// A cursor over the entries of a save, up to and including the one that starts its cache.
pub(super) struct Entries<'a> {
    pub reader: Reader<'a>,
    entry: Entry<'a>,
}

impl<'a> Entries<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { reader: Reader::new(bytes), entry: Entry::Data(SavedData::default()) }
    }

    pub fn next(&mut self) -> Decoded<Option<&Entry<'a>>> {
        if self.reader.rest().is_empty() || matches!(self.entry, Entry::Cache(_)) {
            return Ok(None);
        }
        self.entry.read(&mut self.reader).map(|()| Some(&self.entry))
    }
}

// Each of these is written as its place in its list.
pub(super) const MIXES: [Mix; 5] = [Mix::GeometricMean, Mix::Max, Mix::Min, Mix::Average, Mix::Product];
pub(super) const BODY_KINDS: [BodyKind; 3] = [BodyKind::Static, BodyKind::Kinematic, BodyKind::Dynamic];
pub(super) const JOINT_KINDS: [JointKind; 10] = {
    use JointKind::*;
    [Revolute, Weld, Prismatic, Wheel, Rod, Rope, Spring, Target, Gear, Pulley]
};
pub(super) const TOUCH_KINDS: [TouchKind; 4] =
    [TouchKind::Silent, TouchKind::Reported, TouchKind::Passing, TouchKind::Sensing];
pub(super) const EVENT_KINDS: [EventKind; 7] = {
    use EventKind::*;
    [Began, Ended, Hit, Entered, Left, Broke, Destroyed]
};
pub(super) const TABLES: [Table; 3] = [Table::Bodies, Table::Shapes, Table::Joints];

/// What handles name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Table {
    Bodies,
    Shapes,
    Joints,
}

pub(super) fn number_of<T: PartialEq>(list: &[T], value: T) -> u8 {
    list.iter().position(|listed| *listed == value).map_or(u8::MAX, |place| place as u8)
}

pub(super) fn numbered<T: Copy>(list: &[T], number: u8) -> Decoded<T> {
    list.get(usize::from(number)).copied().ok_or(Error::SaveTooNew)
}

/// The engine's flag for each bit of a record's `options`, from the lowest.
pub(super) struct Options(&'static [u16]);

pub(super) const BODY_OPTIONS: Options = {
    use BodyFlags as F;
    Options(&[
        F::BULLET.0,
        F::FIXED_ROTATION.0,
        F::NEVER_SLEEPS.0,
        F::DISABLED.0,
        F::CUSTOM_MASS.0,
        F::MOVER.0,
        F::LANDED.0,
    ])
};
pub(super) const SHAPE_OPTIONS: Options = {
    use ShapeFlags as F;
    Options(&[F::SENSOR.0, F::SENSES_SENSORS.0, F::EVENTS.0, F::HOOKED.0, F::OFF.0, F::SEGMENT.0, F::SEAMED.0])
};
pub(super) const JOINT_OPTIONS: Options = Options(&[JointFlags::COLLIDES.0, JointFlags::DRIVES.0]);

impl Options {
    pub fn of(&self, flags: u16) -> u16 {
        self.0.iter().rev().fold(0, |options, flag| options << 1 | u16::from(flags & flag != 0))
    }

    pub fn flags(&self, mut options: u16) -> Decoded<u16> {
        let mut flags = 0;
        for flag in self.0 {
            flags |= if options & 1 != 0 { *flag } else { 0 };
            options >>= 1;
        }
        if options == 0 { Ok(flags) } else { Err(Error::SaveTooNew) }
    }
}
