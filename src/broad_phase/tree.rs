//! Binary trees of boxes that share one pool of nodes.
//!
//! Each node links to what follows its subtree, so a search needs no stack and no limit on depth.
//! Trees stay in shape through the rotations of Kopta and others, "Fast, Effective BVH Updates for Animated Scenes".

use core::ops::{Index, IndexMut};

use crate::math::{Bounds, Vec2, lanes, min};
use crate::table::{NONE, Slots, Table};

/// Even numbers are leaves, twice their shape's index. Odd numbers are branches.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct NodeId(u16);

impl NodeId {
    pub const NONE: Self = Self(NONE);

    #[inline(always)]
    pub const fn leaf(shape: u16) -> Self {
        Self(shape << 1)
    }

    #[inline(always)]
    const fn is_leaf(self) -> bool {
        self.0 & 1 == 0
    }
}

/// A search is a chain of loads. On a desktop it is faster if a node is found by a shift, and lies in one cache line.
#[derive(Clone, Copy)]
#[cfg_attr(target_pointer_width = "64", repr(align(32)))]
pub(crate) struct Node {
    pub bounds: Bounds,
    /// The first child. The second is the first's `skip`.
    child: NodeId,
    skip: NodeId,
    parent: NodeId,
    /// The collision group of all the shapes below, or 0 if they differ.
    group: u16,
}

impl Node {
    pub const ZERO: Self = Self {
        bounds: Bounds::point(Vec2::ZERO),
        child: NodeId::NONE,
        skip: NodeId::NONE,
        parent: NodeId::NONE,
        group: 0,
    };
}

pub(crate) type Nodes = Table<[Node; 2]>;

impl Index<NodeId> for Nodes {
    type Output = Node;

    #[inline(always)]
    fn index(&self, id: NodeId) -> &Node {
        self.half(id.0)
    }
}

impl IndexMut<NodeId> for Nodes {
    #[inline(always)]
    fn index_mut(&mut self, id: NodeId) -> &mut Node {
        self.half_mut(id.0)
    }
}

/// The next shape from `cursor` on whose box overlaps `bounds`, leaving out those of a non-zero `group`.
#[inline(always)]
pub(crate) fn next_overlap(nodes: &Nodes, cursor: &mut NodeId, bounds: &Bounds, group: u16) -> Option<u16> {
    let excluded = if group == 0 { u32::MAX } else { group.into() };
    let mut at = *cursor;
    while at != NodeId::NONE {
        let node = &nodes[at];
        if (u32::from(node.group) == excluded) | !lanes::overlap(&node.bounds, bounds) {
            at = node.skip;
        } else if at.is_leaf() {
            *cursor = node.skip;
            return Some(at.0 >> 1);
        } else {
            at = node.child;
        }
    }
    *cursor = NodeId::NONE;
    None
}

/// One tree, borrowed for a change.
pub(crate) struct Tree<'a> {
    pub nodes: &'a mut Nodes,
    pub root: &'a mut NodeId,
    pub branches: &'a mut Slots,
}

impl Tree<'_> {
    pub fn insert(&mut self, shape: u16, bounds: Bounds, group: u16) {
        let leaf = NodeId::leaf(shape);
        self.nodes[leaf] = Node { bounds, group, ..Node::ZERO };
        if *self.root == NodeId::NONE {
            *self.root = leaf;
            return;
        }
        let sibling = self.best_sibling(&bounds);
        // There is a branch for every leaf, so this cannot fail.
        let slot = self.branches.take(self.nodes.capacity(), |slot| self.nodes[slot][1].parent.0);
        let branch = NodeId(slot.unwrap_or(NONE) << 1 | 1);
        let Node { parent, skip, .. } = self.nodes[sibling];
        self.nodes[branch].skip = skip;
        let other = self.other_child(parent, sibling);
        self.link(branch, leaf, sibling);
        self.adopt(parent, other, branch);
        let mut at = parent;
        while at != NodeId::NONE {
            self.rotate(at);
            self.fit(at);
            at = self.nodes[at].parent;
        }
    }

    pub fn remove(&mut self, shape: u16) {
        let leaf = NodeId::leaf(shape);
        let branch = self.nodes[leaf].parent;
        if branch == NodeId::NONE {
            *self.root = NodeId::NONE;
            return;
        }
        let (sibling, parent) = (self.other_child(branch, leaf), self.nodes[branch].parent);
        self.adopt(parent, self.other_child(parent, branch), sibling);
        self.nodes[branch].parent = NodeId(self.branches.release(branch.0 >> 1));
        if parent != NodeId::NONE {
            self.refit_above(parent);
        }
    }

    /// Gives a leaf a new box where it stands in the tree, which is cheaper than putting it in afresh.
    pub fn refit(&mut self, shape: u16, bounds: Bounds) {
        self.nodes[NodeId::leaf(shape)].bounds = bounds;
        self.refit_above(NodeId::leaf(shape));
    }

    fn refit_above(&mut self, mut at: NodeId) {
        loop {
            at = self.nodes[at].parent;
            if at == NodeId::NONE || !self.fit(at) {
                return;
            }
        }
    }

    /// Goes down while that may add less to the tree's total half_perimeter than stopping would.
    fn best_sibling(&self, bounds: &Bounds) -> NodeId {
        let mut at = *self.root;
        while !at.is_leaf() {
            let (first, second) = self.children(at);
            let (cost_first, cost_second) = (self.cost_below(first, bounds), self.cost_below(second, bounds));
            if self.nodes[at].bounds.half_perimeter() < min(cost_first, cost_second) {
                break;
            }
            at = if cost_first < cost_second { first } else { second };
        }
        at
    }

    /// The least half_perimeter that putting a box under a node could add.
    #[cfg_attr(target_os = "none", inline(never))]
    fn cost_below(&self, node: NodeId, bounds: &Bounds) -> f32 {
        let own = &self.nodes[node].bounds;
        let joined = own.union(bounds).half_perimeter();
        // The distance between the centres breaks ties between nodes that already hold the box.
        let off_center = 0.01 * (own.min + own.max - bounds.min - bounds.max).manhattan();
        off_center + if node.is_leaf() { joined } else { joined - own.half_perimeter() + bounds.half_perimeter() }
    }

    /// Swaps a child with a grandchild, if that shrinks the branch between them.
    fn rotate(&mut self, at: NodeId) {
        let (first, second) = self.children(at);
        let mut best = (0.0, [NodeId::NONE; 4]);
        for (child, branch) in [(first, second), (second, first)] {
            if !branch.is_leaf() {
                let (one, other) = self.children(branch);
                for (raised, kept) in [(one, other), (other, one)] {
                    let joined = self.nodes[child].bounds.union(&self.nodes[kept].bounds);
                    let gain = self.nodes[branch].bounds.half_perimeter() - joined.half_perimeter();
                    if gain > best.0 {
                        best = (gain, [child, branch, raised, kept]);
                    }
                }
            }
        }
        if best.0 > 0.0 {
            let [child, branch, raised, kept] = best.1;
            self.link(branch, child, kept);
            self.link(at, raised, branch);
        }
    }

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn children(&self, branch: NodeId) -> (NodeId, NodeId) {
        let first = self.nodes[branch].child;
        (first, self.nodes[first].skip)
    }

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    fn other_child(&self, branch: NodeId, child: NodeId) -> NodeId {
        let (first, second) = self.children(branch);
        if first == child { second } else { first }
    }

    /// Gives `parent` these children, or if there is no parent, makes `child` the root.
    fn adopt(&mut self, parent: NodeId, other: NodeId, child: NodeId) {
        if parent == NodeId::NONE {
            *self.root = child;
            self.nodes[child].parent = NodeId::NONE;
            self.thread(child, NodeId::NONE);
        } else {
            self.link(parent, child, other);
        }
    }

    fn link(&mut self, branch: NodeId, first: NodeId, second: NodeId) {
        self.nodes[branch].child = first;
        self.nodes[first].parent = branch;
        self.nodes[second].parent = branch;
        self.thread(first, second);
        self.thread(second, self.nodes[branch].skip);
        self.fit(branch);
    }

    /// Says what follows a subtree, which also follows each node down its last edge.
    fn thread(&mut self, mut at: NodeId, skip: NodeId) {
        loop {
            self.nodes[at].skip = skip;
            if at.is_leaf() {
                return;
            }
            at = self.children(at).1;
        }
    }

    /// Fits a branch to its children, and says whether that changed it.
    #[cfg_attr(target_os = "none", inline(never))]
    fn fit(&mut self, branch: NodeId) -> bool {
        let (first, second) = self.children(branch);
        let (first, second) = (&self.nodes[first], &self.nodes[second]);
        let (bounds, group) =
            (lanes::union(&first.bounds, &second.bounds), if first.group == second.group { first.group } else { 0 });
        let node = &mut self.nodes[branch];
        let changed = !lanes::same(&bounds, &node.bounds) | (group != node.group);
        (node.bounds, node.group) = (bounds, group);
        changed
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::table::{Array, indices};

    #[test]
    fn a_search_finds_what_a_scan_finds_through_any_changes() {
        const SHAPES: u16 = 60;
        let mut rng = fastrand::Rng::with_seed(1);
        let (mut nodes, mut root, mut branches) = (Array::<_, 60>::filled([Node::ZERO; 2]), NodeId::NONE, Slots::EMPTY);
        let mut tree = Tree { nodes: &mut nodes, root: &mut root, branches: &mut branches };
        let mut boxes = [None; SHAPES as usize + 1];
        for _ in 0..20_000 {
            let mut any_box = || Bounds::point(Vec2::new(rng.f32(), rng.f32()) * 20.0).grown(3.0 * rng.f32());
            let (bounds, query, shape) = (any_box(), any_box(), rng.u16(1..=SHAPES));
            let slot = &mut boxes[usize::from(shape)];
            match slot.replace(bounds) {
                None => tree.insert(shape, bounds, shape % 3),
                Some(_) if rng.bool() => tree.refit(shape, bounds),
                Some(_) => {
                    tree.remove(shape);
                    *slot = None;
                }
            }
            let (mut cursor, group) = (*tree.root, rng.u16(0..3));
            let found = core::iter::from_fn(|| next_overlap(tree.nodes, &mut cursor, &query, group));
            let expected = indices(SHAPES).filter(|&shape| {
                (group == 0 || shape % 3 != group) && boxes[usize::from(shape)].is_some_and(|b| b.overlaps(&query))
            });
            assert_eq!(found.map(|shape| 1u64 << shape).sum::<u64>(), expected.map(|shape| 1 << shape).sum());
        }
    }
}
