//! What might touch: a box round each shape, trees of those boxes, and the list of pairs whose boxes overlap.

mod pairs;
mod save;
mod tree;

pub(crate) use pairs::{Key, Pair, PairSet, Pairs};
pub(crate) use tree::NodeId;
use tree::{Forest, TREES};

use crate::math::{Bounds, Vec2};
use crate::storage::{Column, Memory, Single, flags, linked, zeroed};

flags! {
    /// Shapes are kept in four trees, so that a search visits only the kinds that it cares about.
    Trees: u8 {
        STATIC = 0,
        /// Kinematic bodies and bullets: what every dynamic body is swept against.
        SWEPT = 1,
        /// Other dynamic bodies.
        ORDINARY = 2,
        SENSORS = 3,
    }
}

impl Trees {
    /// All but the sensors.
    pub const SOLID: Self = Self(7);
    /// All but the static shapes.
    pub const MOVING: Self = Self(14);
    pub const ALL: Self = Self(15);

    /// The index of the first tree in the set.
    const fn first(self) -> usize {
        // A table with two bits for each of the 16 sets, because a Cortex-M0 cannot count zeros.
        (0x1213_1210_u32 >> (2 * (self.0 & 15))) as usize & (TREES - 1)
    }
}

flags! {
    ProxyFlags: u8 {
        /// The shape's box has changed since its pairs were listed.
        UNPAIRED = 0,
        /// The shape's box holds one step's path and no more.
        FAST = 1,
        /// The shape's last sweep started near nothing, so it needs no pairs with what it is swept against.
        CLEAR = 2,
        /// Any pair that is listed with this slot is left from before the shape was moved, changed or removed.
        VOID = 3,
    }
}

/// A shape's entry in the broad phase.
#[derive(Clone, Copy)]
pub(crate) struct Proxy {
    /// The tree that it is in, if any.
    pub tree: Trees,
    pub flags: ProxyFlags,
}

pub(crate) struct BroadPhase<'a> {
    forest: Forest<'a>,
    /// For each body, how far it can go before a shape could leave its box.
    bounds_margins: Column<'a, f32>,
    shared: Single<'a, Shared>,
    proxies: Column<'a, Proxy>,
}

#[derive(Clone, Copy)]
struct Shared {
    /// The state of the sequence that picks which moved leaves are inserted afresh.
    lottery: u16,
    /// Whether some listed pair may be [void](ProxyFlags::VOID).
    has_void_pairs: bool,
}

impl<'a> BroadPhase<'a> {
    #[inline(always)]
    pub const fn carve(lasting: &mut Memory<'a>, bodies: usize, shapes: usize) -> Self {
        Self {
            forest: Forest::carve(lasting, shapes),
            bounds_margins: lasting.column(bodies),
            shared: lasting.single(),
            proxies: lasting.column(shapes),
        }
    }

    pub fn proxy(&self, shape: u16) -> &Proxy {
        &self.proxies[shape]
    }

    pub fn clear(&mut self) {
        self.forest.clear();
        *self.shared = zeroed();
    }

    /// The tree that a shape is in, if any.
    pub fn tree(&self, shape: u16) -> Trees {
        self.proxies[shape].tree
    }

    pub fn is_sensor(&self, shape: u16) -> bool {
        linked::EVENTS.get() && self.tree(shape) == Trees::SENSORS
    }

    pub fn has(&self, shape: u16, flags: ProxyFlags) -> bool {
        self.proxies[shape].flags.has(flags)
    }

    pub fn set_flags(&mut self, shape: u16, flags: ProxyFlags, on: bool) {
        self.proxies[shape].flags.set(flags, on);
    }

    /// Forgets what was known of the last shape in a slot.
    pub fn reset(&mut self, shape: u16) {
        self.proxies[shape] = Proxy { tree: Trees::EMPTY, flags: ProxyFlags::VOID };
    }

    /// Ends a shape's pairs. To find them would take a walk along the whole list, so they stay there until the next step.
    pub fn void_pairs(&mut self, shape: u16) {
        self.set_flags(shape, ProxyFlags::VOID, true);
        self.shared.has_void_pairs = true;
    }

    pub fn is_void(&self, key: Key) -> bool {
        (self.proxies[key.a].flags | self.proxies[key.b].flags).has(ProxyFlags::VOID)
    }

    /// Whether pairs have been made void since the last call.
    pub fn take_has_void_pairs(&mut self) -> bool {
        core::mem::take(&mut self.shared.has_void_pairs)
    }

    /// Has a shape look for its pairs again, in every tree.
    #[cfg_attr(target_os = "none", inline(never))]
    pub fn unpair(&mut self, shape: u16) {
        let flags = &mut self.proxies[shape].flags;
        flags.set(ProxyFlags::UNPAIRED, true);
        flags.set(ProxyFlags::CLEAR, false);
    }

    pub fn bounds_margin(&self, body: u16) -> f32 {
        self.bounds_margins[body]
    }

    pub fn set_bounds_margin(&mut self, body: u16, margin: f32) {
        self.bounds_margins[body] = margin;
    }

    /// A shape's box in its tree.
    #[cfg_attr(target_os = "none", inline(never))]
    pub fn leaf(&self, shape: u16) -> &Bounds {
        self.forest.bounds(NodeId::leaf(shape))
    }

    pub fn is_empty(&self, tree: Trees) -> bool {
        self.forest.root(tree.first()) == NodeId::NONE
    }

    /// The box round every shape.
    pub fn bounds(&self) -> Option<Bounds> {
        let roots = (0..TREES).map(|tree| self.forest.root(tree)).filter(|&root| root != NodeId::NONE);
        roots.map(|root| *self.forest.bounds(root)).reduce(|a, b| a.union(&b))
    }

    pub fn insert(&mut self, shape: u16, tree: Trees, bounds: Bounds, group: u16) {
        self.proxies[shape].tree = tree;
        self.forest.insert(tree.first(), shape, bounds, group);
    }

    /// Takes a shape out of its tree, and says which that was. Its [`leaf`](Self::leaf) can still be read.
    pub fn remove(&mut self, shape: u16) -> Trees {
        let tree = core::mem::replace(&mut self.proxies[shape].tree, Trees::EMPTY);
        if tree != Trees::EMPTY {
            self.forest.remove(tree.first(), shape);
        }
        tree
    }

    /// Gives a shape in a tree a new box.
    pub fn set_leaf(&mut self, shape: u16, bounds: Bounds) {
        self.set_flags(shape, ProxyFlags::UNPAIRED, true);
        // Refitting alone slowly spoils a tree, so one leaf in sixteen is inserted afresh. A linear congruential
        // sequence picks them, since a plain count could pass over the same shape for ever.
        self.shared.lottery = self.shared.lottery.wrapping_mul(25_173).wrapping_add(13_849);
        if self.shared.lottery >> 12 == 0 {
            self.forest.reinsert(self.tree(shape).first(), shape, bounds);
        } else {
            self.forest.refit(shape, bounds);
        }
    }

    /// Makes a shape's box hold `bounds` as well, until the next step trims it.
    pub fn enlarge(&mut self, shape: u16, body: u16, bounds: &Bounds) {
        let leaf = self.leaf(shape);
        if !leaf.contains(bounds) {
            let both = leaf.union(bounds);
            self.set_flags(shape, ProxyFlags::FAST, true);
            self.bounds_margins[body] = 0.0;
            self.set_leaf(shape, both);
        }
    }

    pub fn shift_origin(&mut self, origin: Vec2) {
        self.forest.shift_origin(origin);
    }

    /// The next shape of a query. The trees must not gain or lose a leaf between calls.
    pub fn next_overlap(&self, query: &mut TreeQuery) -> Option<u16> {
        loop {
            if let Some(shape) = self.forest.next_overlap(&mut query.cursor, &query.bounds, query.group) {
                return Some(shape);
            } else if query.trees == Trees::EMPTY {
                return None;
            }
            query.cursor = self.forest.root(query.trees.first());
            query.trees.0 &= query.trees.0 - 1;
        }
    }
}

/// A cursor over the shapes whose boxes overlap a box.
pub(crate) struct TreeQuery {
    pub bounds: Bounds,
    group: u16,
    /// The trees that are still to be searched.
    trees: Trees,
    cursor: NodeId,
}

impl TreeQuery {
    /// Shapes of a non-zero `group` are left out.
    pub fn new(bounds: Bounds, trees: Trees, group: u16) -> Self {
        Self { bounds, group, trees, cursor: NodeId::NONE }
    }
}
