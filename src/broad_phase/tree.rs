//! Binary trees of boxes that share one pool of nodes.
//!
//! Each node links to what follows its subtree, so a search needs no stack and no limit on depth.
//! Trees stay in shape through the rotations of Kopta and others, "Fast, Effective BVH Updates for Animated Scenes".

mod save;

use core::ops::{Index, IndexMut};

use crate::math::{Bounds, Vec2, lanes, min};
use crate::storage::{Column, Memory, NONE, Single, zeroed};
use crate::tuning::TREE_TIE_BREAK;

/// How many trees there are.
pub(super) const TREES: usize = 4;

/// Even numbers are leaves, twice their shape's index. Odd numbers are branches.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct NodeId(u16);

impl NodeId {
    pub const NONE: Self = Self(NONE);

    pub const fn leaf(shape: u16) -> Self {
        Self(shape << 1)
    }

    const fn is_leaf(self) -> bool {
        self.0 & 1 == 0
    }
}

/// A leaf or a branch. A desktop searches faster if each is 32 bytes: it is found by a shift, and lies in one cache line.
#[derive(Clone, Copy)]
#[cfg_attr(target_pointer_width = "64", repr(align(32)))]
struct Node {
    bounds: Bounds,
    /// The first child. The second is the first's `skip`.
    child: NodeId,
    /// Where a search goes on once it has done with this subtree.
    skip: NodeId,
    parent: NodeId,
    /// The collision group of all the shapes below, or 0 if they differ.
    group: u16,
}

struct Nodes<'a>(Column<'a, Node>);

impl Index<NodeId> for Nodes<'_> {
    type Output = Node;

    fn index(&self, id: NodeId) -> &Node {
        &self.0[id.0]
    }
}

impl IndexMut<NodeId> for Nodes<'_> {
    fn index_mut(&mut self, id: NodeId) -> &mut Node {
        &mut self.0[id.0]
    }
}

pub(super) struct Forest<'a> {
    nodes: Nodes<'a>,
    shared: Single<'a, Shared>,
}

#[derive(Clone, Copy)]
struct Shared {
    roots: [NodeId; TREES],
    /// The root of a tree of the free branches, in which each has one child.
    free: NodeId,
    /// How many branches have ever been used.
    high: u16,
}

impl<'a> Forest<'a> {
    #[inline(always)]
    pub const fn carve(lasting: &mut Memory<'a>, shapes: usize) -> Self {
        let nodes = Nodes(lasting.column(2 * shapes + 1));
        Self { nodes, shared: lasting.single() }
    }

    pub fn clear(&mut self) {
        *self.shared = zeroed();
    }

    pub fn root(&self, tree: usize) -> NodeId {
        self.shared.roots[tree % TREES]
    }

    pub fn bounds(&self, node: NodeId) -> &Bounds {
        &self.nodes[node].bounds
    }

    /// The next shape from `cursor` on whose box overlaps `bounds`, leaving out those of a non-zero `group`.
    pub fn next_overlap(&self, cursor: &mut NodeId, bounds: &Bounds, group: u16) -> Option<u16> {
        let mut at = *cursor;
        while at != NodeId::NONE {
            let node = &self.nodes[at];
            if (group != 0 && node.group == group) || !lanes::overlap(&node.bounds, bounds) {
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

    pub fn insert(&mut self, tree: usize, shape: u16, bounds: Bounds, group: u16) {
        let leaf = NodeId::leaf(shape);
        self.nodes[leaf] = Node { bounds, group, ..zeroed() };
        if self.root(tree) == NodeId::NONE {
            self.shared.roots[tree % TREES] = leaf;
            return;
        }
        let sibling = self.best_sibling(tree, &bounds);
        let branch = self.take_branch();
        let Node { parent, skip, .. } = self.nodes[sibling];
        self.nodes[branch].skip = skip;
        let other = self.other_child(parent, sibling);
        self.link(branch, leaf, sibling);
        self.adopt(tree, parent, other, branch);
        let mut at = parent;
        while at != NodeId::NONE {
            self.rotate(at);
            self.fit(at);
            at = self.nodes[at].parent;
        }
    }

    pub fn remove(&mut self, tree: usize, shape: u16) {
        let leaf = NodeId::leaf(shape);
        let branch = self.nodes[leaf].parent;
        if branch == NodeId::NONE {
            self.shared.roots[tree % TREES] = NodeId::NONE;
            return;
        }
        let (sibling, parent) = (self.other_child(branch, leaf), self.nodes[branch].parent);
        self.adopt(tree, parent, self.other_child(parent, branch), sibling);
        self.nodes[branch].child = core::mem::replace(&mut self.shared.free, branch);
        if parent != NodeId::NONE {
            self.refit_above(parent);
        }
    }

    /// Gives a leaf a new box, and the place in the tree that suits it.
    pub fn reinsert(&mut self, tree: usize, shape: u16, bounds: Bounds) {
        self.remove(tree, shape);
        self.insert(tree, shape, bounds, self.nodes[NodeId::leaf(shape)].group);
    }

    /// Gives a leaf a new box where it stands in the tree, which is cheaper than putting it in afresh.
    pub fn refit(&mut self, shape: u16, bounds: Bounds) {
        self.nodes[NodeId::leaf(shape)].bounds = bounds;
        self.refit_above(NodeId::leaf(shape));
    }

    /// Subtracts a point from every box. Rounding keeps numbers in their order, so each branch still fits its children.
    pub fn shift_origin(&mut self, origin: Vec2) {
        for mut at in self.shared.roots {
            while at != NodeId::NONE {
                let node = &mut self.nodes[at];
                node.bounds = Bounds { min: node.bounds.min - origin, max: node.bounds.max - origin };
                at = if at.is_leaf() { node.skip } else { node.child };
            }
        }
    }

    /// There is a branch for every leaf, so this cannot fail.
    fn take_branch(&mut self) -> NodeId {
        let free = self.shared.free;
        if free == NodeId::NONE {
            self.shared.high += 1;
            return NodeId(self.shared.high << 1 | 1);
        }
        self.shared.free = self.nodes[free].child;
        free
    }

    fn refit_above(&mut self, mut at: NodeId) {
        loop {
            at = self.nodes[at].parent;
            if at == NodeId::NONE || !self.fit(at) {
                return;
            }
        }
    }

    /// The node to pair a new box with. It descends while that may add less perimeter to the tree than stopping would.
    fn best_sibling(&self, tree: usize, bounds: &Bounds) -> NodeId {
        let mut at = self.root(tree);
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

    /// The least half perimeter that putting a box under a node could add.
    fn cost_below(&self, node: NodeId, bounds: &Bounds) -> f32 {
        let own = &self.nodes[node].bounds;
        let joined = own.union(bounds).half_perimeter();
        // The distance between the centres breaks ties between nodes that already hold the box.
        let off_center = TREE_TIE_BREAK * (own.min + own.max - bounds.min - bounds.max).manhattan();
        off_center + if node.is_leaf() { joined } else { joined - own.half_perimeter() + bounds.half_perimeter() }
    }

    /// Swaps a child with a grandchild, if that shrinks the branch between them.
    fn rotate(&mut self, at: NodeId) {
        let (first, second) = self.children(at);
        let mut best = (0.0, [NodeId::NONE; 4]);
        for &(child, branch) in &[(first, second), (second, first)] {
            if !branch.is_leaf() {
                let (one, other) = self.children(branch);
                for &(raised, kept) in &[(one, other), (other, one)] {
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
    fn children(&self, branch: NodeId) -> (NodeId, NodeId) {
        let first = self.nodes[branch].child;
        (first, self.nodes[first].skip)
    }

    #[cfg_attr(target_os = "none", inline(never))]
    fn other_child(&self, branch: NodeId, child: NodeId) -> NodeId {
        let (first, second) = self.children(branch);
        if first == child { second } else { first }
    }

    /// Gives `parent` these children, or if there is no parent, makes `child` the root.
    fn adopt(&mut self, tree: usize, parent: NodeId, other: NodeId, child: NodeId) {
        if parent == NodeId::NONE {
            self.shared.roots[tree % TREES] = child;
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

    /// Sets a subtree's `skip`, and that of its last child, its last grandchild and so on, which end where it does.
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
    use crate::storage::indices;

    #[test]
    fn a_search_finds_what_a_scan_finds_through_any_changes() {
        const SHAPES: u16 = 60;
        let mut rng = fastrand::Rng::with_seed(1);
        let mut tree = Forest::carve(&mut Memory::for_test(), SHAPES.into());
        let mut boxes = [None; SHAPES as usize + 1];
        for _ in 0..20_000 {
            let mut any_box = || Bounds::point(Vec2::new(rng.f32(), rng.f32()) * 20.0).grown(3.0 * rng.f32());
            let (bounds, query, shape) = (any_box(), any_box(), rng.u16(1..=SHAPES));
            let slot = &mut boxes[usize::from(shape)];
            match slot.replace(bounds) {
                None => tree.insert(0, shape, bounds, shape % 3),
                Some(_) if rng.bool() => tree.refit(shape, bounds),
                Some(_) => {
                    tree.remove(0, shape);
                    *slot = None;
                }
            }
            let (mut cursor, group) = (tree.root(0), rng.u16(0..3));
            let found = core::iter::from_fn(|| tree.next_overlap(&mut cursor, &query, group));
            let expected = indices(SHAPES).filter(|&shape| {
                (group == 0 || shape % 3 != group) && boxes[usize::from(shape)].is_some_and(|b| b.overlaps(&query))
            });
            assert_eq!(found.map(|shape| 1u64 << shape).sum::<u64>(), expected.map(|shape| 1 << shape).sum());
        }
    }
}
