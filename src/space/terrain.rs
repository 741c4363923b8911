//! Places terrains in the world. A game that adds none links none of this.

use super::{Burial, Space, burial};
use crate::geometry::Hull;
use crate::math::{Bounds, Rot, Vec2, clamp};
use crate::shapes::{Part, Piece, PieceBuffer, ShapeFlags};
use crate::storage::linked;
use crate::terrain::{Broken, Source};

pub(super) struct TerrainCode {
    next: fn(&Space, Part, &Bounds, bool) -> Option<u32>,
    pub piece: for<'b> fn(&Space, Part, &'b mut PieceBuffer) -> Option<Piece<'b>>,
    /// The box round the whole shape, in the world.
    pub bounds: fn(&Space, u16) -> Bounds,
    destroy: fn(&mut Space, Part) -> bool,
    release: fn(&mut Space, u16),
    free_buried: fn(&mut Space),
    way_out: fn(&Burial, Rot) -> Option<Vec2>,
}

static CODE: TerrainCode = TerrainCode {
    next,
    piece,
    bounds: |space, shape| space.to_world(shape, &space.source(shape).bounds),
    destroy,
    release: |space, shape| space.terrains.remove(space.shapes.terrain(shape), shape),
    free_buried: burial::free_all,
    way_out: burial::way_out,
};

impl Space<'_> {
    pub fn install_terrain(&mut self) {
        linked::TERRAIN.set();
        self.code.terrain = Some(&CODE);
    }

    /// The terrain code, if this shape is a terrain.
    pub(super) fn terrain_code(&self, shape: u16) -> Option<&'static TerrainCode> {
        self.code.terrain.filter(|_| self.shapes.flags(shape).is_terrain())
    }

    /// The data of a shape that is a terrain.
    pub fn source(&self, shape: u16) -> &Source {
        self.terrains.source(self.shapes.terrain(shape))
    }

    pub fn is_tile_map(&self, shape: u16) -> bool {
        self.terrain_code(shape).is_some() && self.source(shape).has_cells()
    }

    /// Moves the dynamic bodies that start a step deep inside a tile map to the nearest open places.
    pub fn free_buried(&mut self) {
        if let Some(code) = linked::TERRAIN.keep(self.code.terrain) {
            (code.free_buried)(self);
        }
    }

    /// The shortest move that takes a body out of a tile map that has this rotation, and clear of all else that is static.
    pub fn way_out(&self, burial: &Burial, grid: Rot) -> Option<Vec2> {
        (self.code.terrain?.way_out)(burial, grid)
    }

    /// A terrain's first piece from `from` on that may overlap a box in the world.
    pub fn next_terrain_piece(&self, from: Part, bounds: &Bounds, exposed_only: bool) -> Option<u32> {
        (self.code.terrain?.next)(self, from, bounds, exposed_only)
    }

    /// Breaks a terrain's piece in the middle of a step, and leaves the trees as they are. Says whether there was room.
    pub fn destroy_terrain_piece(&mut self, part: Part) -> bool {
        self.code.terrain.is_none_or(|code| (code.destroy)(self, part))
    }

    /// If a shape that is being removed is a terrain, frees its slot and its edits.
    pub fn release_terrain(&mut self, shape: u16) {
        if let Some(code) = self.terrain_code(shape) {
            (code.release)(self, shape);
        }
    }

    /// Wakes what is within reach of a box in a terrain's frame, and returns the box in the world that it looked in.
    pub fn disturb_terrain(&mut self, shape: u16, bounds: &Bounds) -> Bounds {
        let bounds = self.to_world(shape, bounds).grown(self.config.tolerances.reach);
        self.disturb(bounds);
        bounds
    }

    fn to_world(&self, shape: u16, bounds: &Bounds) -> Bounds {
        let frame = self.bodies.frame(self.shapes.body(shape));
        let Bounds { min, max } = turned(bounds, frame.rotation);
        Bounds { min: min + frame.center, max: max + frame.center }
    }
}

/// The box round a box that has been turned about the origin.
fn turned(bounds: &Bounds, rotation: Rot) -> Bounds {
    if rotation == Rot::IDENTITY {
        return *bounds;
    }
    let (x, y) = (rotation.apply(Vec2::X), rotation.apply(Vec2::Y));
    let (x, y) = (Bounds::new(x * bounds.min.x, x * bounds.max.x), Bounds::new(y * bounds.min.y, y * bounds.max.y));
    Bounds { min: x.min + y.min, max: x.max + y.max }
}

fn next(space: &Space, from: Part, bounds: &Bounds, exposed_only: bool) -> Option<u32> {
    let (role, tolerances) = (space.shapes.role(from.shape), &space.config.tolerances);
    // No piece is this far from its body. An infinite box would become NaN when it is turned.
    let (frame, far) = (space.bodies.frame(role.body), 4.0 * tolerances.range);
    let local = |p: Vec2| Vec2::new(clamp(p.x - frame.center.x, -far, far), clamp(p.y - frame.center.y, -far, far));
    // Every other shape's box in the trees has this margin too.
    let bounds = Bounds { min: local(bounds.min), max: local(bounds.max) }.grown(0.5 * tolerances.reach);
    // A body can get inside a terrain that is one-way, or whose hook lets it pass.
    let exposed_only = exposed_only && !role.flags.has(ShapeFlags::HOOKED | ShapeFlags::ONE_WAY);
    let slot = space.shapes.terrain(from.shape);
    space.terrains.next(slot, from, &turned(&bounds, frame.rotation.inverse()), exposed_only)
}

fn piece<'b>(space: &Space, part: Part, buffer: &'b mut PieceBuffer) -> Option<Piece<'b>> {
    let (material, slot) = (space.shapes.material(part.shape), space.shapes.terrain(part.shape));
    let mut piece = Piece {
        hull: Hull { corners: &[], radius: 0.0 },
        inner_radius: 0.0,
        friction: material.friction,
        restitution: material.restitution,
        speed: 0.0,
        up: space.shapes.flags(part.shape).has(ShapeFlags::ONE_WAY).then_some(space.terrains.source(slot).up),
    };
    space.terrains.read(slot, part, buffer, &mut piece)?;
    Some(Piece { hull: Hull { corners: buffer, radius: 0.0 }, ..piece })
}

fn destroy(space: &mut Space, part: Part) -> bool {
    match space.terrains.destroy(space.shapes.terrain(part.shape), part) {
        Broken::Whole => space.shapes.set_flags(part.shape, ShapeFlags::OFF, true),
        Broken::Cell(bounds) => _ = space.disturb_terrain(part.shape, &bounds),
        Broken::NoRoom => return false,
    }
    true
}
