//! Finding shapes by where they are, and keeping the trees and the sleepers up to date.

use super::storage::{Core, View};
use super::terrain::TerrainCode;
use super::{BodyId, ShapeId};
use crate::broad_phase::tree::{NodeId, Tree, next_overlap};
use crate::broad_phase::{Key, Part, Trees};
use crate::dynamics::body::BodyFlags;
use crate::dynamics::shape::{Piece, PieceBuffer, ShapeFlags};
use crate::error::Error;
use crate::math::Bounds;
use crate::table::NONE;

/// A cursor over the pieces whose boxes overlap a box. It borrows nothing, but the trees must keep their shape.
pub(crate) struct Search {
    bounds: Bounds,
    group: u16,
    /// Whether to pass over a terrain's pieces that others enclose.
    exposed_only: bool,
    trees: Trees,
    cursor: NodeId,
    /// Where to go on from, inside a terrain.
    resume: Part,
}

impl Search {
    /// Shapes of a non-zero `group` are left out.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn new(bounds: Bounds, trees: Trees, group: u16) -> Self {
        Self { bounds, group, exposed_only: false, trees, cursor: NodeId::NONE, resume: Part::whole(NONE) }
    }

    /// For a shape that starts outside every terrain, and so can only meet their surfaces.
    #[inline(always)]
    pub fn exposed_only(self, exposed_only: bool) -> Self {
        Self { exposed_only, ..self }
    }

    #[inline]
    fn next_piece(&mut self, code: &TerrainCode, view: &View) -> Option<Part> {
        let from = core::mem::replace(&mut self.resume, Part::whole(NONE));
        let index = if self.exposed_only { code.next_exposed } else { code.next }(view, from, &self.bounds)?;
        self.resume = Part { index: index.wrapping_add(1), ..from };
        Some(Part { index, ..from })
    }

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn next(&mut self, core: &Core) -> Option<Part> {
        self.advance_with(|| core.view(), |code| (code.view)(core))
    }

    #[inline(always)]
    pub fn advance<'a>(&mut self, view: impl Fn() -> View<'a>) -> Option<Part> {
        self.advance_with(&view, |_| view())
    }

    /// `view` is inlined, for the few fields that the trees need. `whole` serves a terrain.
    #[inline(always)]
    fn advance_with<'a>(
        &mut self,
        view: impl Fn() -> View<'a>,
        whole: impl Fn(&TerrainCode) -> View<'a>,
    ) -> Option<Part> {
        loop {
            if self.resume.shape != NONE
                && let Some(code) = view().code.terrain
                && let Some(part) = self.next_piece(code, &whole(code))
            {
                return Some(part);
            }
            if let Some(shape) = next_overlap(view().nodes, &mut self.cursor, &self.bounds, self.group) {
                if !view().shapes[shape].flags.has(ShapeFlags::TERRAIN) {
                    return Some(Part::whole(shape));
                }
                self.resume = Part::whole(shape);
            } else if self.trees == Trees::EMPTY {
                return None;
            } else {
                self.cursor = view().state.roots[self.trees.first()];
                self.trees.0 &= self.trees.0 - 1;
            }
        }
    }
}

impl<'a> View<'a> {
    /// The geometry and surface of a part; `None` for a cell that has been emptied.
    #[inline(always)]
    pub(crate) fn piece<'b>(view: impl Fn() -> Self, part: Part, buffer: &'b mut PieceBuffer) -> Option<Piece<'b>>
    where
        'a: 'b,
    {
        let View { shapes, corners, .. } = view();
        let shape = &shapes[part.shape];
        if shape.flags.has(ShapeFlags::TERRAIN) {
            return (view().code.terrain?.piece)(&view(), part, buffer);
        }
        Some(shape.piece(corners))
    }

    #[inline(always)]
    pub(crate) fn body_index(&self, id: BodyId) -> Result<u16, Error> {
        let body = self.bodies.checked(id.index);
        (body.flags.has(BodyFlags::LIVE) && body.generation == id.generation)
            .then_some(id.index)
            .ok_or(Error::StaleHandle)
    }

    #[inline(always)]
    pub(crate) fn shape_index(&self, id: ShapeId) -> Result<u16, Error> {
        let shape = self.shapes.checked(id.index);
        let named = shape.flags.has(ShapeFlags::LIVE) && !shape.flags.has(ShapeFlags::LINK);
        (named && shape.generation == id.generation).then_some(id.index).ok_or(Error::StaleHandle)
    }

    #[inline(always)]
    pub(crate) fn body_id(&self, index: u16) -> BodyId {
        BodyId { index, generation: self.bodies[index].generation }
    }

    /// The handle of the shape that a part belongs to, and which piece of it the part is.
    pub(crate) fn shape_id(&self, part: Part) -> (ShapeId, u32) {
        // A chain's segments lie in the body's list from last to first, and only the first has a handle.
        let Part { mut shape, mut index } = part;
        while self.shapes[shape].flags.has(ShapeFlags::LINK) {
            (shape, index) = (self.shapes[shape].next, index + 1);
        }
        (ShapeId { index: shape, generation: self.shapes[shape].generation }, index)
    }
}

impl Core<'_> {
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub(crate) fn piece<'b>(&'b self, part: Part, buffer: &'b mut PieceBuffer) -> Option<Piece<'b>> {
        let shape = &self.shapes[part.shape];
        match self.code.terrain.filter(|_| shape.flags.has(ShapeFlags::TERRAIN)) {
            Some(code) => (code.piece)(&(code.view)(self), part, buffer),
            None => Some(shape.piece(self.corners)),
        }
    }

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(crate) fn leaf(&self, shape: u16) -> &Bounds {
        &self.nodes[NodeId::leaf(shape)].bounds
    }

    /// The pair that a solid shape makes with a part, if they may collide.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(crate) fn key(&self, shape: u16, other: Part) -> Option<Key> {
        let (own, theirs) = (&self.shapes[shape], &self.shapes[other.shape]);
        let (own_body, their_body) = (&self.bodies[own.body], &self.bodies[theirs.body]);
        if own.body == theirs.body
            || !own.filter.accepts(theirs.filter)
            || (own.flags | theirs.flags).has(ShapeFlags::OFF)
        {
            return None;
        }
        let jointed = own_body.flags.has(BodyFlags::JOINTED) && their_body.flags.has(BodyFlags::JOINTED);
        if jointed && self.code.joints.is_some_and(|code| (code.forbids)(self, own.body, theirs.body)) {
            return None;
        }
        // What cannot yield comes first, then what is one-way.
        let other_first = match (own_body.is_dynamic(), their_body.is_dynamic()) {
            (false, false) => return None,
            (true, true) => {
                (!theirs.flags.has(ShapeFlags::ONE_WAY), other.shape) < (!own.flags.has(ShapeFlags::ONE_WAY), shape)
            }
            (own, _) => own,
        };
        Some(if other_first {
            Key { a: other.shape, b: shape, index: other.index }
        } else {
            Key { a: shape, b: other.shape, index: 0 }
        })
    }

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn tree(&mut self, tree: Trees) -> Tree<'_> {
        Tree { nodes: self.nodes, root: &mut self.state.roots[tree.first()], branches: &mut self.state.branches }
    }

    /// The box round a shape where it stands. Two of them overlap whenever their shapes are within reach.
    #[cfg_attr(target_os = "none", inline(never))]
    pub(crate) fn tight_bounds(&self, shape: u16) -> Bounds {
        let record = &self.shapes[shape];
        match self.code.terrain.filter(|_| record.flags.has(ShapeFlags::TERRAIN)) {
            Some(code) => (code.bounds)(&(code.view)(self), shape),
            None => record.hull(self.corners).bounds(self.bodies[record.body].pose()),
        }
        .grown(0.5 * self.state.scale.reach)
    }

    /// Gives a shape in a tree a new box.
    pub(crate) fn set_leaf(&mut self, shape: u16, bounds: Bounds) {
        let record = &mut self.shapes[shape];
        record.flags.set(ShapeFlags::UNPAIRED, true);
        let (tree, group) = (record.tree, record.filter.group);
        // A leaf that only ever stretches its branch spoils the tree, so one in sixteen is put in afresh. A
        // congruential sequence picks them, since a plain count could pass over the same shape for ever.
        self.state.refits = self.state.refits.wrapping_mul(25_173).wrapping_add(13_849);
        let afresh = self.state.refits >> 12 == 0;
        let mut tree = self.tree(tree);
        if afresh {
            tree.remove(shape);
            tree.insert(shape, bounds, group);
        } else {
            tree.refit(shape, bounds);
        }
    }

    /// Puts a shape in its tree, unless it or its body is switched off.
    pub(crate) fn attach(&mut self, shape: u16) {
        let record = &self.shapes[shape];
        let (index, group, body) = (record.body, record.filter.group, &self.bodies[record.body]);
        if record.flags.has(ShapeFlags::OFF) || body.flags.has(BodyFlags::DISABLED) || record.tree != Trees::EMPTY {
            return;
        }
        let tree = if record.flags.has(ShapeFlags::SENSOR) {
            Trees::SENSORS
        } else if body.is_static() {
            Trees::STATIC
        } else if body.is_guarded() {
            Trees::SWEPT
        } else {
            Trees::ORDINARY
        };
        let (bounds, moves) = (self.tight_bounds(shape), !body.is_static());
        if !moves {
            self.disturb(bounds);
        }
        self.tree(tree).insert(shape, bounds, group);
        let record = &mut self.shapes[shape];
        record.tree = tree;
        record.flags.set(ShapeFlags::CLEAR, false);
        record.flags.set(ShapeFlags::UNPAIRED | ShapeFlags::FAST, moves);
        self.bodies[index].slack = 0.0;
        self.wake(index);
    }

    /// Takes a shape out of its tree, wakes what it may have held up, and drops its pairs.
    pub(crate) fn detach(&mut self, shape: u16) {
        let tree = core::mem::replace(&mut self.shapes[shape].tree, Trees::EMPTY);
        if tree == Trees::EMPTY {
            return;
        }
        self.tree(tree).remove(shape);
        self.wake(self.shapes[shape].body);
        if tree != Trees::SENSORS {
            self.disturb(*self.leaf(shape));
            self.drop_pairs(&|key| key.a == shape || key.b == shape);
        }
    }

    /// Drops the pairs that `doomed` picks, with their contacts.
    pub(crate) fn drop_pairs(&mut self, doomed: &dyn Fn(Key) -> bool) {
        let mut index = 0;
        while let Some(pair) = self.pairs.get(index).filter(|_| index < self.state.pairs.len) {
            if doomed(pair.key) {
                self.drop_pair(index);
            } else {
                index += 1;
            }
        }
    }

    /// Drops one pair. The last takes its place.
    pub(crate) fn drop_pair(&mut self, index: usize) {
        self.state.pairs.len = self.state.pairs.len.saturating_sub(1);
        if let Some(&last) = self.pairs.get(self.state.pairs.len)
            && let Some(slot) = self.pairs.get_mut(index)
        {
            let contact = slot.contact;
            slot.take_place_of(&last);
            self.free_contact(contact);
        }
    }

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub(crate) fn free_contact(&mut self, contact: u16) {
        if contact != NONE {
            self.contacts[contact].next = self.state.contacts.release(contact);
        }
    }

    /// Wakes the bodies in a box, and has them look again at what is round them.
    pub(crate) fn disturb(&mut self, bounds: Bounds) {
        let mut search = Search::new(bounds, Trees::MOVING, 0);
        while let Some(Part { shape, .. }) = search.next(self) {
            self.unpair(shape);
            self.wake(self.shapes[shape].body);
        }
    }

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub(crate) fn unpair(&mut self, shape: u16) {
        let flags = &mut self.shapes[shape].flags;
        flags.set(ShapeFlags::UNPAIRED, true);
        flags.set(ShapeFlags::CLEAR, false);
    }

    /// Wakes a body and its island, and has its contacts built again: the game has changed how it moves.
    pub(crate) fn jolt(&mut self, body: u16) {
        self.wake(body);
        let record = &mut self.bodies[body];
        if record.is_awake() {
            record.rest = 0.0;
            record.flags.set(BodyFlags::JUMPED, true);
        }
    }

    /// Wakes a body, and the island that it fell asleep with.
    pub(crate) fn wake(&mut self, mut body: u16) {
        loop {
            let record = &mut self.bodies[body];
            if record.is_static() || record.flags.has(BodyFlags::AWAKE | BodyFlags::DISABLED) {
                return;
            }
            record.flags.set(BodyFlags::AWAKE, true);
            record.rest = 0.0;
            let (mut shape, next) = (record.first_shape, record.next);
            self.state.awake += 1;
            self.awake[self.state.awake] = body;
            // Its pairs were dropped when it fell asleep.
            while shape != NONE {
                self.unpair(shape);
                shape = self.shapes[shape].next;
            }
            body = next;
        }
    }

    /// Takes bodies that are no longer flagged awake off the list, which keeps its order.
    #[cfg_attr(target_os = "none", inline(never))]
    pub(crate) fn prune_awake(&mut self) {
        let mut kept = 0;
        for slot in crate::table::indices(self.state.awake) {
            let body = self.awake[slot];
            if self.bodies[body].is_awake() {
                kept += 1;
                self.awake[kept] = body;
            }
        }
        self.state.awake = kept;
    }

    /// Calls `visit` with each of a body's shapes. It may remove the one that it is given.
    #[inline(always)]
    pub(crate) fn each_shape(&mut self, body: u16, mut visit: impl FnMut(&mut Self, u16)) {
        let mut shape = self.bodies[body].first_shape;
        while shape != NONE {
            let next = self.shapes[shape].next;
            visit(self, shape);
            shape = next;
        }
    }
}
