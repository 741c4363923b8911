use core::fmt;

use crate::math::Vec2;

/// Why a call was refused. A refused call changes nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
// With word alignment, a `Result` that holds an `Error` is copied in whole words, so firmware does not link the
// bytewise `memcpy`.
#[repr(align(4))]
pub enum Error {
    /// This quantity is NaN or infinite.
    NotFinite(Quantity),
    /// This quantity is negative, zero or below its limit.
    TooSmall(Quantity),
    /// This quantity is above its limit.
    TooLarge(Quantity),
    /// The polygon has a dent, or its edges cross.
    Concave,
    /// The polygon's corners lie on a line, or the chain's on a point.
    Flat,
    /// The polygon has more than 8 corners.
    TooManyCorners,
    /// The handle names something that has been removed, or never was.
    StaleHandle,
    /// The call does not apply to this kind of body.
    WrongBodyKind,
    /// The call does not apply to this kind of shape.
    WrongShapeKind,
    /// The call does not apply to this kind of joint.
    WrongJointKind,
    /// A joint needs two different bodies.
    SameBody,
    /// A tile map's cells do not make from 1 to 65,535 whole rows.
    RaggedMap,
    /// A tile map's legend has more than 255 entries.
    LongLegend,
    /// The cell is outside the tile map.
    OutsideMap,
    /// A chain's index was not built from its points.
    WrongIndex,
    /// The world has no room; this is the capacity to raise.
    Full(Capacity),
    /// The outline crosses or touches itself, on the edge that starts at this point.
    CrossesItself(u16),
    /// The outline has more than 1,024 points.
    TooManyPoints,
    /// The buffer that the game gave has no room for all the results.
    BufferTooSmall,
    /// The world is not [recording](crate::AnyWorld::record_contacts) its contacts.
    NotRecording,
    /// The snapshot does not have the world's capacities.
    WrongCapacities,
    /// The bytes do not start as a saved world does.
    NotASave,
    /// The bytes end before the saved world does.
    SaveCutShort,
    /// The saved world's checksum is wrong, or it holds what no world could.
    SaveDamaged,
    /// The saved world is from a later version of this crate, and holds something that this one does not know.
    SaveTooNew,
    /// The saved world names a [level](crate::Saved::levels) that was not given.
    MissingLevel,
}

/// The input that an [`Error`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Quantity {
    /// A point, or a distance from the origin.
    Position,
    /// An angle.
    Angle,
    /// A linear velocity or a speed.
    Velocity,
    /// An angular velocity.
    Spin,
    /// A length, a radius or a thickness.
    Size,
    /// A direction, which may not be zero.
    Direction,
    /// A density.
    Density,
    /// A mass or a moment of inertia.
    Mass,
    /// A coefficient of friction or of rolling resistance.
    Friction,
    /// A coefficient of restitution.
    Restitution,
    /// A force, a torque or an impulse.
    Force,
    /// A damping rate or ratio.
    Damping,
    /// A spring's frequency.
    Frequency,
    /// A joint's limit.
    Limit,
    /// Gravity, or a body's scale for it.
    Gravity,
    /// The length of a step, or another span of time.
    Time,
    /// The unit of length.
    Unit,
    /// The slop.
    Slop,
    /// The share of overlap that a step corrects, or the most that it counts.
    Correction,
    /// The cap on sub-steps.
    Substeps,
    /// A spring's stiffness.
    Stiffness,
    /// The ratio of a gear or a pulley.
    Ratio,
}

/// One of the capacities of a [`World`](crate::World).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Capacity {
    /// `BODIES`.
    Bodies,
    /// `SHAPES`.
    Shapes,
    /// `CONTACTS`.
    Contacts,
    /// `JOINTS`.
    Joints,
    /// `EVENTS`.
    Events,
    /// `TERRAINS`.
    Terrains,
    /// `EDITS`.
    Edits,
    /// `CORNERS`, which is for each shape.
    Corners,
    /// `PAIRS`, which is for each contact.
    Pairs,
    /// The `N` of a pool of [`Projectiles`](crate::Projectiles).
    Projectiles,
    /// `RECORDS`.
    Records,
    /// `TERRAIN_BYTES`.
    TerrainBytes,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotFinite(what) => write!(f, "{what} is NaN or infinite"),
            Self::TooSmall(what) => write!(f, "{what} is negative, zero or below its limit"),
            Self::TooLarge(what) => write!(f, "{what} is above its limit"),
            Self::Concave => f.write_str("the polygon is not convex"),
            Self::Flat => f.write_str("the corners enclose nothing"),
            Self::TooManyCorners => f.write_str("the polygon has more than 8 corners"),
            Self::CrossesItself(edge) => write!(f, "the outline crosses itself on the edge from point {edge}"),
            Self::TooManyPoints => f.write_str("the outline has more than 1,024 points"),
            Self::BufferTooSmall => f.write_str("the buffer has no room for all the results"),
            Self::NotRecording => f.write_str("the world is not recording contacts: call record_contacts"),
            Self::WrongCapacities => f.write_str("the snapshot does not have the world's capacities"),
            Self::NotASave => f.write_str("the bytes are not a saved world"),
            Self::SaveCutShort => f.write_str("the saved world is cut short"),
            Self::SaveDamaged => f.write_str("the saved world is damaged"),
            Self::SaveTooNew => f.write_str("the saved world needs a later version of Backstop"),
            Self::MissingLevel => f.write_str("the saved world names a tile map or a chain that was not given"),
            Self::StaleHandle => f.write_str("the handle names something that has been removed"),
            Self::WrongBodyKind => f.write_str("the call does not apply to this kind of body"),
            Self::WrongShapeKind => f.write_str("the call does not apply to this kind of shape"),
            Self::WrongJointKind => f.write_str("the call does not apply to this kind of joint"),
            Self::SameBody => f.write_str("a joint needs two different bodies"),
            Self::RaggedMap => f.write_str("the map's cells do not make from 1 to 65,535 whole rows"),
            Self::LongLegend => f.write_str("the map's legend has more than 255 entries"),
            Self::OutsideMap => f.write_str("the cell is outside the map"),
            Self::WrongIndex => f.write_str("the chain's index was not built from its points"),
            Self::Full(Capacity::Projectiles) => f.write_str("the pool of projectiles is full: raise its N"),
            Self::Full(capacity) => write!(f, "the world is full: raise {capacity}"),
        }
    }
}

impl core::error::Error for Error {}

impl fmt::Display for Quantity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Position => "the position",
            Self::Angle => "the angle",
            Self::Velocity => "the velocity",
            Self::Spin => "the spin",
            Self::Size => "the size",
            Self::Direction => "the direction",
            Self::Density => "the density",
            Self::Mass => "the mass",
            Self::Friction => "the friction",
            Self::Restitution => "the restitution",
            Self::Force => "the force",
            Self::Damping => "the damping",
            Self::Frequency => "the frequency",
            Self::Limit => "the joint's range",
            Self::Gravity => "gravity",
            Self::Time => "the span of time",
            Self::Unit => "the unit of length",
            Self::Slop => "the slop",
            Self::Correction => "the correction",
            Self::Substeps => "the cap on sub-steps",
            Self::Stiffness => "the stiffness",
            Self::Ratio => "the ratio",
        })
    }
}

impl fmt::Display for Capacity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Bodies => "BODIES",
            Self::Shapes => "SHAPES",
            Self::Contacts => "CONTACTS",
            Self::Joints => "JOINTS",
            Self::Events => "EVENTS",
            Self::Terrains => "TERRAINS",
            Self::Edits => "EDITS",
            Self::Corners => "CORNERS",
            Self::Pairs => "PAIRS",
            Self::Projectiles => "N",
            Self::Records => "RECORDS",
            Self::TerrainBytes => "TERRAIN_BYTES",
        })
    }
}

impl Quantity {
    /// Accepts a value from `low` to `high`.
    #[inline(never)]
    pub(crate) fn within(self, value: f32, low: f32, high: f32) -> Result<(), Error> {
        if !value.is_finite() {
            Err(Error::NotFinite(self))
        } else if value < low {
            Err(Error::TooSmall(self))
        } else if value > high {
            Err(Error::TooLarge(self))
        } else {
            Ok(())
        }
    }

    /// Accepts a value of either sign, up to `limit`.
    #[cfg_attr(target_os = "none", inline(never))]
    pub(crate) fn signed(self, value: f32, limit: f32) -> Result<(), Error> {
        self.within(value.abs(), 0.0, limit)
    }

    /// Accepts a vector whose coordinates are each up to `limit`.
    pub(crate) fn vector(self, value: Vec2, limit: f32) -> Result<(), Error> {
        self.signed(value.x, limit)?;
        self.signed(value.y, limit)
    }
}
