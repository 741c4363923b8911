use crate::broad_phase::Trees;
use crate::flags::flags;
use crate::geometry::{Corner, Hull};
use crate::math::Vec2;
use crate::table::NONE;

/// Which shapes collide. Two do if each one's category meets the other's mask, and they share no group.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Filter {
    pub(crate) category: u16,
    pub(crate) mask: u16,
    pub(crate) group: u16,
}

impl Filter {
    /// In category 1 and no group, and colliding with every category.
    pub const fn new() -> Self {
        Self { category: 1, mask: u16::MAX, group: 0 }
    }

    /// The categories that the shape is in, one to a bit.
    #[must_use]
    pub const fn category(self, category: u16) -> Self {
        Self { category, ..self }
    }

    /// The categories that the shape collides with.
    #[must_use]
    pub const fn mask(self, mask: u16) -> Self {
        Self { mask, ..self }
    }

    /// Shapes that share a group other than 0 never collide.
    #[must_use]
    pub const fn group(self, group: u16) -> Self {
        Self { group, ..self }
    }

    /// Whether shapes with these two filters collide.
    #[inline(always)]
    pub const fn accepts(self, other: Self) -> bool {
        self.category & other.mask != 0
            && other.category & self.mask != 0
            && (self.group == 0 || self.group != other.group)
    }
}

impl Default for Filter {
    fn default() -> Self {
        Self::new()
    }
}

flags! {
    ShapeFlags: u16 {
        LIVE = 0,
        SENSOR = 1,
        SENSES_SENSORS = 2,
        ONE_WAY = 3,
        /// It has a [`Finish`], kept in one more corner.
        FINISHED = 4,
        EVENTS = 5,
        HOOKED = 6,
        /// The game has switched it off.
        OFF = 7,
        /// A segment of a chain other than the first, which has no handle of its own.
        LINK = 8,
        TERRAIN = 9,
        SEGMENT = 10,
        /// Its box has changed since its pairs were listed.
        UNPAIRED = 11,
        /// Its box holds one step's path and no more.
        FAST = 12,
        /// Its last sweep started near nothing, so what it is swept against needs no pairs.
        CLEAR = 13,
        ROLLS = 14,
    }
}

#[derive(Clone, Copy)]
pub(crate) struct ShapeRecord {
    /// Where its corners are in the pool; or for a terrain, its slot.
    pub offset: u32,
    pub radius: f32,
    /// The radius of a circle that fits inside it.
    pub inner: f32,
    pub friction: f32,
    pub restitution: f32,
    pub density: f32,
    pub tag: u32,
    pub filter: Filter,
    pub flags: ShapeFlags,
    pub body: u16,
    /// The body's next shape, or the next on the free list.
    pub next: u16,
    pub generation: u16,
    pub count: u8,
    /// The tree that it is in, if any.
    pub tree: Trees,
}

impl ShapeRecord {
    pub const ZERO: Self = Self {
        offset: 0,
        radius: 0.0,
        inner: 0.0,
        friction: 0.0,
        restitution: 0.0,
        density: 0.0,
        tag: 0,
        filter: Filter { category: 0, mask: 0, group: 0 },
        flags: ShapeFlags::EMPTY,
        body: NONE,
        next: NONE,
        generation: 0,
        count: 0,
        tree: Trees::EMPTY,
    };

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn hull<'a>(&self, pool: &'a [Corner]) -> Hull<'a> {
        let start = self.offset as usize;
        Hull { corners: pool.get(start..start.wrapping_add(self.count.into())).unwrap_or(&[]), radius: self.radius }
    }

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn finish(&self, pool: &[Corner]) -> Finish {
        let stored =
            self.flags.has(ShapeFlags::FINISHED).then(|| pool.get(self.offset as usize + usize::from(self.count)));
        stored.flatten().map_or(Finish::NONE, |c| Finish { up: c.point, speed: c.normal.x, rolling: c.normal.y })
    }

    #[inline(always)]
    pub fn piece<'a>(&self, pool: &'a [Corner]) -> Piece<'a> {
        let Finish { up, speed, .. } = self.finish(pool);
        let up = self.flags.has(ShapeFlags::ONE_WAY).then_some(up);
        Piece {
            hull: self.hull(pool),
            inner: self.inner,
            friction: self.friction,
            restitution: self.restitution,
            speed,
            up,
        }
    }

    /// How many corners of the pool it takes.
    pub fn footprint(&self) -> usize {
        usize::from(self.count) + usize::from(self.flags.has(ShapeFlags::FINISHED))
    }
}

/// What few shapes have, and so only those pay for.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub(crate) struct Finish {
    /// The unit direction of a one-way shape's solid side, or zero.
    pub up: Vec2,
    /// A conveyor's speed.
    pub speed: f32,
    pub rolling: f32,
}

impl Finish {
    pub const NONE: Self = Self { up: Vec2::ZERO, speed: 0.0, rolling: 0.0 };

    pub const fn packed(self) -> Corner {
        Corner { point: self.up, normal: Vec2::new(self.speed, self.rolling) }
    }
}

/// A convex piece as collision sees it, in its body's frame, whether it is a shape or part of a terrain.
#[derive(Clone, Copy)]
pub(crate) struct Piece<'a> {
    pub hull: Hull<'a>,
    pub inner: f32,
    pub friction: f32,
    pub restitution: f32,
    /// A conveyor's speed.
    pub speed: f32,
    /// The solid side, if it is one-way.
    pub up: Option<Vec2>,
}

/// Room for the corners of a terrain's piece, which are made when they are needed.
pub(crate) type PieceBuffer = heapless::Vec<Corner, 4, u8>;
