//! The shapes, as a struct of arrays, and the pool of their corners.
//!
//! Every shape is a convex polygon of 1 to 8 corners with a radius, so a circle takes one corner and a capsule two.

mod corners;
mod definition;
mod filter;
pub(crate) mod one_way;
mod save;
mod state;

use corners::CornerUse;
pub(crate) use definition::{Properties, check_material};
pub use filter::Filter;
use one_way::OneWayCode;
use state::{Identity, Span};
pub(crate) use state::{Material, Outline, Part, Piece, PieceBuffer, Role, ShapeFlags, SurfaceEffects};

use crate::error::Error;
use crate::geometry::{Corner, Hull};
use crate::handles::ShapeId;
use crate::math::max;
use crate::storage::{Column, Fill, List, Memory, NONE, Pool, Single, accessors, indices, linked, zeroed};

pub(crate) struct Shapes<'a> {
    shared: Single<'a, Shared>,
    outlines: Column<'a, Outline>,
    materials: Column<'a, Material>,
    identities: Column<'a, Identity>,
    corners: List<'a, Corner>,
    roles: Column<'a, Role>,
    pool: Pool<'a>,
}

#[derive(Clone, Copy)]
struct Shared {
    corners: CornerUse,
    /// Installed by the first one-way shape or tile.
    one_way_code: Option<&'static OneWayCode>,
    count: u16,
    /// Contacts are being recorded, so the step shows the observer every one.
    all_watched: bool,
    /// The hook has broken a shape, which stays in its tree until the step ends.
    has_broken: bool,
}

impl<'a> Shapes<'a> {
    #[inline(always)]
    pub const fn carve(lasting: &mut Memory<'a>, capacity: usize, corners: usize) -> Self {
        Self {
            shared: lasting.single(),
            outlines: lasting.column(capacity),
            materials: lasting.column(capacity),
            identities: lasting.column(capacity),
            corners: lasting.list(corners),
            roles: lasting.column(capacity),
            pool: Pool::carve(lasting, capacity),
        }
    }

    accessors! {
    identities;
            role, fn role_mut: roles -> Role;
            outline, fn outline_mut: outlines -> Outline;
            material, fn material_mut: materials -> Material;
    }

    pub fn body(&self, shape: u16) -> u16 {
        self.role(shape).body
    }

    pub fn flags(&self, shape: u16) -> ShapeFlags {
        self.role(shape).flags
    }

    /// The slot of a shape that is a terrain.
    pub fn terrain(&self, shape: u16) -> u16 {
        self.identities[shape].terrain
    }

    pub fn tag(&self, shape: u16) -> u32 {
        self.identities[shape].tag
    }

    #[cfg_attr(target_os = "none", inline(never))]
    pub fn hull(&self, shape: u16) -> Hull<'_> {
        self.outline(shape).hull(&self.corners)
    }

    pub fn effects(&self, shape: u16) -> SurfaceEffects {
        if !self.flags(shape).has_effects() {
            return SurfaceEffects::NONE;
        }
        self.corners.get(self.outline(shape).corners.end()).map_or(SurfaceEffects::NONE, SurfaceEffects::unpack)
    }

    /// The piece that a shape other than a terrain is.
    #[inline(always)]
    pub fn piece(&self, shape: u16) -> Piece<'_> {
        let (SurfaceEffects { up, speed, .. }, material) = (self.effects(shape), self.material(shape));
        Piece {
            hull: self.hull(shape),
            inner_radius: self.outline(shape).inner_radius,
            friction: material.friction,
            restitution: material.restitution,
            speed,
            up: self.flags(shape).is_one_way().then_some(up),
        }
    }

    pub fn has_one_way(&self) -> bool {
        linked::SURFACES.keep(self.shared.one_way_code).is_some()
    }

    /// The one-way code, if a piece is one-way.
    pub fn one_way(&self, piece: &Piece) -> Option<&'static OneWayCode> {
        linked::SURFACES.keep(self.shared.one_way_code).filter(|_| piece.up.is_some())
    }

    pub fn install_one_way(&mut self) {
        self.shared.one_way_code = Some(&one_way::ONE_WAY);
    }

    pub fn all_watched(&self) -> bool {
        self.shared.all_watched
    }

    pub fn watch_all(&mut self, watch: bool) {
        self.shared.all_watched = watch;
        for shape in indices(self.high()) {
            self.set_flags(shape, ShapeFlags::RECORDED, watch && self.flags(shape).has(ShapeFlags::LIVE));
        }
    }

    /// Whether the hook has broken something in this step.
    pub fn has_broken(&self) -> bool {
        self.shared.has_broken
    }

    pub fn set_broken(&mut self, has_broken: bool) {
        self.shared.has_broken = has_broken;
    }

    /// How many slots are in use.
    pub fn count(&self) -> u16 {
        self.shared.count
    }

    pub fn capacity(&self) -> u16 {
        self.pool.capacity()
    }

    /// The highest index that has been used.
    pub fn high(&self) -> u16 {
        self.pool.high()
    }

    pub fn corner_pool(&self) -> &List<'a, Corner> {
        &self.corners
    }

    pub fn corners_used(&self) -> Fill {
        self.shared.corners.fill
    }

    /// How many corners of the pool a shape takes.
    pub fn footprint(&self, shape: u16) -> usize {
        self.outline(shape).corners.len() + usize::from(self.flags(shape).has(ShapeFlags::EFFECTS))
    }

    /// The handle of the shape that a part belongs to, and which piece of that shape the part is.
    pub fn id(&self, part: Part) -> (ShapeId, u32) {
        // A chain's segments lie in the body's list from last to first, and only the first has a handle.
        let Part { mut shape, mut index } = part;
        while self.flags(shape).has(ShapeFlags::LINK) {
            (shape, index) = (self.role(shape).next, index + 1);
        }
        (self.handle(shape), index)
    }

    /// The handle of a shape that is not a later segment of a chain.
    pub fn handle(&self, shape: u16) -> ShapeId {
        ShapeId { index: shape, generation: self.identities[shape].generation }
    }

    /// The index that a game's handle names.
    pub fn find(&self, id: ShapeId) -> Result<u16, Error> {
        let shape = if id.index <= self.high() { id.index } else { NONE };
        let named = self.flags(shape).has(ShapeFlags::LIVE) && !self.flags(shape).has(ShapeFlags::LINK);
        (named && self.identities[shape].generation == id.generation).then_some(shape).ok_or(Error::StaleHandle)
    }

    /// Takes a slot, which the caller has checked for, and puts it before `next` in a body's list. It has no outline.
    pub fn add(&mut self, body: u16, next: u16) -> u16 {
        let shape = self.pool.take();
        self.shared.count += 1;
        (self.roles[shape].body, self.roles[shape].next) = (body, next);
        shape
    }

    /// Gives a slot that holds no corners its outline and properties. The caller has checked that the corners fit.
    pub fn define(&mut self, shape: u16, properties: &Properties, hull: Hull) {
        let (len, effects) = (hull.corners.len(), properties.flags.has_effects());
        let start = self.take_corners(len + usize::from(effects));
        *self.outline_mut(shape) = Outline {
            corners: Span::new(start, len),
            radius: hull.radius,
            inner_radius: max(hull.inner_radius(), 0.0),
        };
        *self.material_mut(shape) = properties.material;
        self.identities[shape].tag = properties.tag;
        let (recorded, role) = (self.shared.all_watched, self.role_mut(shape));
        (role.flags, role.filter) = (properties.flags, properties.filter);
        role.flags.set(ShapeFlags::SEGMENT, is_segment(hull));
        role.flags.set(ShapeFlags::RECORDED, recorded);
        for (place, corner) in (start..).zip(hull.corners) {
            self.put_corner(place, corner);
        }
        if effects {
            self.put_corner(start + len, &properties.effects.pack());
        }
    }

    /// Frees a shape's slot and corners. `first` is its body's first shape, and the new first is returned.
    pub fn remove(&mut self, shape: u16, first: u16) -> u16 {
        self.free_corners(shape);
        let next = self.role(shape).next;
        self.vacate(shape);
        self.shared.count = self.shared.count.saturating_sub(1);
        self.pool.release(shape);
        if first == shape {
            return next;
        }
        let before = self.before(shape, first);
        if before != NONE {
            self.role_mut(before).next = next;
        }
        first
    }

    /// The shape that comes before another in the list that starts at `first`, or `NONE`.
    fn before(&self, shape: u16, mut first: u16) -> u16 {
        while first != NONE && self.role(first).next != shape {
            first = self.role(first).next;
        }
        first
    }

    /// The last segment of the chain that `head` names, in the list that starts at `first`; for any other shape, itself.
    pub fn last_link(&self, head: u16, mut first: u16) -> u16 {
        let mut shape = first;
        while shape != head && shape != NONE {
            let role = self.role(shape);
            shape = role.next;
            if !role.flags.has(ShapeFlags::LINK) {
                first = shape;
            }
        }
        first
    }

    fn vacate(&mut self, shape: u16) {
        let identity = &mut self.identities[shape];
        identity.generation = identity.generation.wrapping_add(1);
        (self.roles[shape], self.outlines[shape]) = zeroed();
    }

    /// Removes every shape. The generations go on, so that every handle is stale.
    pub fn clear(&mut self) {
        for shape in indices(self.high()) {
            if self.flags(shape).has(ShapeFlags::LIVE) {
                self.vacate(shape);
            }
        }
        self.pool.clear();
        *self.shared = zeroed();
    }

    pub fn set_flags(&mut self, shape: u16, flags: ShapeFlags, on: bool) {
        self.role_mut(shape).flags.set(flags, on);
    }

    /// The shape must be out of the broad phase, whose trees know its group.
    pub fn set_filter(&mut self, shape: u16, filter: Filter) {
        self.role_mut(shape).filter = filter;
    }

    pub fn set_material(&mut self, shape: u16, friction: f32, restitution: f32) {
        let material = self.material_mut(shape);
        (material.friction, material.restitution) = (friction, restitution);
    }

    pub fn set_density(&mut self, shape: u16, density: f32) {
        self.material_mut(shape).density = density;
    }

    pub fn set_terrain(&mut self, shape: u16, slot: u16) {
        self.identities[shape].terrain = slot;
    }

    /// Makes a segment a capsule of this radius, which may be 0.
    pub fn set_segment_radius(&mut self, shape: u16, radius: f32) {
        let outline = self.outline_mut(shape);
        (outline.radius, outline.inner_radius) = (radius, radius);
    }
}

pub(crate) fn is_segment(hull: Hull) -> bool {
    hull.corners.len() == 2 && hull.radius == 0.0
}
