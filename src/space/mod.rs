//! The bodies, their shapes and their joints, together with the broad phase that finds them by where they are.
//!
//! Those layers each keep their own arrays. What involves several of them is here: searching, deciding which shapes
//! may collide, and waking.

mod burial;
mod search;
mod strip;
mod terrain;
mod waking;

pub(crate) use burial::Burial;
pub(crate) use search::Search;
pub(crate) use strip::Strip;
use terrain::TerrainCode;

use crate::bodies::{Bodies, BodyFlags};
use crate::broad_phase::{BroadPhase, Key, Pair, Pairs, ProxyFlags, Trees};
use crate::ccd::SweptPair;
use crate::geometry::Manifold;
use crate::joints::Joints;
use crate::math::{Bounds, Pose, Vec2, min};
use crate::settings::Config;
use crate::shapes::{Part, Piece, PieceBuffer, ShapeFlags, Shapes};
use crate::storage::{Capacities, Memory, NONE, Single, linked};
use crate::terrain::Terrains;
use crate::tuning::DEEPEST;

/// Corrects a pair's manifold in a world that has one-way pieces or outlines. The other arguments are those of
/// `narrow_phase::manifold`.
type SurfaceCode = fn(&Space, Manifold, Key, &Piece, &Pose, [f32; 2], bool) -> Manifold;

/// Optional code, each installed by the first shape that needs it.
#[derive(Clone, Copy)]
struct Code {
    terrain: Option<&'static TerrainCode>,
    surfaces: Option<SurfaceCode>,
}

// In this order, the columns that are used most are in reach of a Cortex-M's short loads.
#[repr(C)]
pub(crate) struct Space<'a> {
    pub config: Single<'a, Config>,
    pub bodies: Bodies<'a>,
    pub shapes: Shapes<'a>,
    pub broad: BroadPhase<'a>,
    pub pairs: Pairs<'a>,
    pub joints: Joints<'a>,
    pub terrains: Terrains<'a>,
    code: Single<'a, Code>,
}

impl<'a> Space<'a> {
    #[inline(always)]
    pub const fn carve(lasting: &mut Memory<'a>, scratch: &mut Memory<'a>, room: &Capacities) -> Self {
        Self {
            config: lasting.single(),
            code: lasting.single(),
            terrains: Terrains::carve(lasting, room.terrains, room.edits),
            pairs: Pairs::carve(lasting, room.pairs),
            joints: Joints::carve(lasting, room),
            bodies: Bodies::carve(lasting, scratch, room.bodies),
            shapes: Shapes::carve(lasting, room.shapes, room.corners),
            broad: BroadPhase::carve(lasting, room.bodies, room.shapes),
        }
    }

    /// Removes everything, and forgets the settings.
    pub fn clear(&mut self) {
        (*self.config, *self.code) = crate::storage::zeroed();
        self.bodies.clear();
        self.shapes.clear();
        self.broad.clear();
        self.pairs.clear();
        self.joints.clear();
        self.terrains.clear();
    }

    pub fn set_surface_code(&mut self, code: SurfaceCode) {
        linked::SURFACES.set();
        self.code.surfaces = Some(code);
    }

    pub fn surface_code(&self) -> Option<SurfaceCode> {
        linked::SURFACES.keep(self.code.surfaces)
    }

    /// The flags of the body that a shape is on.
    #[cfg_attr(target_os = "none", inline(never))]
    pub fn body_flags(&self, shape: u16) -> BodyFlags {
        *self.bodies.flags(self.shapes.body(shape))
    }

    /// About how far a body reaches from its centre.
    pub fn size(&self, body: u16) -> f32 {
        self.bodies.max_extent(body) + self.shapes.outline(self.bodies.first_shape(body)).radius
    }

    /// The geometry and surface of a part; `None` for a cell that has been emptied.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn piece<'b>(&'b self, part: Part, buffer: &'b mut PieceBuffer) -> Option<Piece<'b>> {
        match self.terrain_code(part.shape) {
            Some(code) => (code.piece)(self, part, buffer),
            None => Some(self.shapes.piece(part.shape)),
        }
    }

    /// Whether a shape's handle stands for one convex piece, and not for a chain or a terrain.
    pub fn is_convex(&self, shape: u16) -> bool {
        let first = self.bodies.first_shape(self.shapes.body(shape));
        self.shapes.last_link(shape, first) == shape && !self.shapes.flags(shape).has(ShapeFlags::TERRAIN)
    }

    /// Whether a part is still there: it is not a cell that has been emptied.
    pub fn has_piece(&self, part: Part) -> bool {
        self.piece(part, &mut PieceBuffer::new()).is_some()
    }

    /// The skin between a pair's first piece and its second shape.
    #[cfg_attr(target_os = "none", inline(never))]
    pub fn skin(&self, key: Key, first: &Piece) -> f32 {
        let (dynamic, second) = (self.body_flags(key.a).is_dynamic(), self.shapes.outline(key.b));
        self.config.tolerances.pair_skin(first.inner_radius, dynamic, second.inner_radius)
    }

    /// Whether a pair is of two ordinary dynamic bodies.
    pub fn is_ordinary(&self, key: Key) -> bool {
        self.broad.tree(key.a) | self.broad.tree(key.b) == Trees::ORDINARY
    }

    /// The inner radius of the thinner of two whole shapes.
    #[cfg_attr(target_os = "none", inline(never))]
    pub fn least_inner_radius(&self, key: Key) -> f32 {
        min(self.shapes.outline(key.a).inner_radius, self.shapes.outline(key.b).inner_radius)
    }

    /// How much further a pair may sink from a signed distance, before it is as deep as a path may take it.
    ///
    /// That is most of its `skin`. For two ordinary bodies it is most of the thinner one's inner radius, so that a pile
    /// which its weight presses together is left to the solver.
    #[cfg_attr(target_os = "none", inline(never))]
    pub fn depth_left(&self, key: Key, gap: f32, skin: f32) -> f32 {
        gap + DEEPEST * if self.is_ordinary(key) { self.least_inner_radius(key) } else { skin }
    }

    /// A pair's first piece and second shape as they move between two times. Positions are measured from `origin`.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn swept_pair<'b>(&'b self, key: Key, first: &Piece<'b>, from: f32, to: f32, origin: Vec2) -> SweptPair<'b> {
        let sweep_a = self.bodies.sweep(self.shapes.body(key.a), from, to, origin);
        let sweep_b = self.bodies.sweep(self.shapes.body(key.b), from, to, origin);
        SweptPair::new(first.hull, &sweep_a, self.shapes.hull(key.b), &sweep_b)
    }

    /// The pair that a solid shape makes with a part, if they may collide.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn key(&self, shape: u16, other: Part) -> Option<Key> {
        let (own, theirs) = (self.shapes.role(shape), self.shapes.role(other.shape));
        let (own_body, their_body) = (*self.bodies.flags(own.body), *self.bodies.flags(theirs.body));
        if own.body == theirs.body
            || !own.filter.accepts(theirs.filter)
            || (own.flags | theirs.flags).has(ShapeFlags::OFF)
        {
            return None;
        }
        let jointed = own_body.is_jointed() && their_body.has(BodyFlags::JOINTED);
        if jointed && self.joints.forbids(own.body, theirs.body) {
            return None;
        }
        // A shape that cannot be pushed comes first. Of two dynamic ones, a one-way shape does.
        let other_first = match (own_body.is_dynamic(), their_body.is_dynamic()) {
            (false, false) => return None,
            (true, true) => (!theirs.flags.is_one_way(), other.shape) < (!own.flags.is_one_way(), shape),
            (own, _) => own,
        };
        Some(if other_first {
            Key { a: other.shape, b: shape, index: other.index }
        } else {
            Key { a: shape, b: other.shape, index: 0 }
        })
    }

    /// The box round a shape where it stands. Two of them overlap whenever their shapes are within reach.
    pub fn tight_bounds(&self, shape: u16) -> Bounds {
        match self.terrain_code(shape) {
            Some(code) => (code.bounds)(self, shape),
            None => self.shapes.hull(shape).bounds(self.bodies.pose(self.shapes.body(shape))),
        }
        .grown(0.5 * self.config.tolerances.reach)
    }

    /// Puts a shape in its tree, if it has one.
    pub fn attach(&mut self, shape: u16) {
        let (role, flags) = (*self.shapes.role(shape), self.body_flags(shape));
        let tree = home(role.flags, flags);
        if tree == Trees::EMPTY || self.broad.tree(shape) != Trees::EMPTY {
            return;
        }
        let bounds = self.tight_bounds(shape);
        self.broad.reset(shape);
        if flags.is_static() {
            self.disturb(bounds);
        } else {
            self.broad.set_flags(shape, ProxyFlags::UNPAIRED | ProxyFlags::FAST, true);
        }
        self.broad.insert(shape, tree, bounds, role.filter.group);
        self.broad.set_bounds_margin(role.body, 0.0);
        self.wake(role.body);
    }

    /// Takes a shape out of its tree, wakes what it may have held up, and ends its pairs.
    pub fn detach(&mut self, shape: u16) {
        let tree = self.broad.remove(shape);
        if tree == Trees::EMPTY {
            return;
        }
        self.wake(self.shapes.body(shape));
        if tree != Trees::SENSORS {
            self.disturb_around(shape);
            self.broad.void_pairs(shape);
        }
    }

    /// The listed pairs that still stand. Between steps, the list may hold void ones too.
    pub fn live_pairs(&self) -> impl Iterator<Item = &Pair> {
        self.pairs.as_slice().iter().filter(|pair| !self.broad.is_void(pair.key))
    }

    /// Visits each awake body, those that wake meanwhile included.
    #[inline(always)]
    pub fn each_awake(&mut self, mut visit: impl FnMut(&mut Self, u16)) {
        let mut place = 0;
        while place < self.bodies.awake_count() {
            place += 1;
            visit(self, self.bodies.awake(place));
        }
    }

    /// Visits each of a body's shapes. The visitor may remove the one that it is given.
    pub fn each_shape(&mut self, body: u16, mut visit: impl FnMut(&mut Self, u16)) {
        let mut shape = self.bodies.first_shape(body);
        while shape != NONE {
            let next = self.shapes.role(shape).next;
            visit(self, shape);
            shape = next;
        }
    }

    /// Visits each of a body's shapes that is in a tree.
    #[inline(always)]
    pub fn each_attached(&mut self, body: u16, mut visit: impl FnMut(&mut Self, u16)) {
        let mut shape = self.bodies.first_shape(body);
        while shape != NONE {
            if self.broad.tree(shape) != Trees::EMPTY {
                visit(self, shape);
            }
            shape = self.shapes.role(shape).next;
        }
    }

    /// Those of a body's shapes that are in a tree and are not sensors.
    pub fn solid_shapes(&self, body: u16) -> impl Iterator<Item = u16> {
        core::iter::successors(Some(self.bodies.first_shape(body)), |&shape| Some(self.shapes.role(shape).next))
            .take_while(|&shape| shape != NONE)
            .filter(|&shape| self.broad.tree(shape).has(Trees::SOLID))
    }

    /// Visits the slots that a shape's handle stands for: one, or for a chain, one for each segment.
    pub fn each_link(&mut self, head: u16, visit: &mut dyn FnMut(&mut Self, u16)) {
        let mut link = self.shapes.last_link(head, self.bodies.first_shape(self.shapes.body(head)));
        while link != NONE {
            let next = if link == head { NONE } else { self.shapes.role(link).next };
            visit(self, link);
            link = next;
        }
    }
}

/// The radii, together, of the circles that hold two whole shapes however their bodies turn about their centres.
#[cfg_attr(target_os = "none", inline(never))]
#[cfg_attr(not(target_os = "none"), inline(always))]
pub(crate) fn outer_radii(bodies: &Bodies, shapes: &Shapes, key: Key) -> f32 {
    let radius = |shape| bodies.max_extent(shapes.body(shape)) + shapes.outline(shape).radius;
    radius(key.a) + radius(key.b)
}

/// The tree that a shape belongs in, by its flags and its body's. It is none if either is switched off.
#[inline(always)]
pub(crate) fn home(shape: ShapeFlags, body: BodyFlags) -> Trees {
    if shape.has(ShapeFlags::OFF) || body.has(BodyFlags::DISABLED) {
        Trees::EMPTY
    } else if linked::EVENTS.get() && shape.has(ShapeFlags::SENSOR) {
        Trees::SENSORS
    } else if body.is_static() {
        Trees::STATIC
    } else if body.is_swept() {
        Trees::SWEPT
    } else {
        Trees::ORDINARY
    }
}
