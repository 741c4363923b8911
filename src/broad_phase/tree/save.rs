//! A tree as a list in post-order. Its shape decides the order of every search, and so must be kept to keep the bits.

use super::{Forest, Node, NodeId};
use crate::codec::{Decoded, ensure};
use crate::math::Bounds;
use crate::storage::{NONE, zeroed};

impl Forest<'_> {
    /// Visits each leaf with its shape, and each branch with `NONE`, after both of its children.
    pub fn each_in_post_order(&self, tree: usize, visit: &mut dyn FnMut(u16)) {
        let mut at = self.root(tree);
        while at != NodeId::NONE {
            while !at.is_leaf() {
                at = self.nodes[at].child;
            }
            visit(at.0 >> 1);
            while self.nodes[at].parent != NodeId::NONE && self.nodes[self.nodes[at].parent].child != at {
                at = self.nodes[at].parent;
                visit(NONE);
            }
            at = self.nodes[at].skip;
        }
    }

    /// While a tree is built from that list, its root is the top of a stack of subtrees, which their parents link.
    pub fn push_leaf(&mut self, tree: usize, shape: u16, bounds: Bounds, group: u16) {
        let leaf = NodeId::leaf(shape);
        self.nodes[leaf] = Node { bounds, group, parent: self.root(tree), ..zeroed() };
        self.shared.roots[tree % super::TREES] = leaf;
    }

    /// Joins the top two subtrees of the stack.
    pub fn push_branch(&mut self, tree: usize) -> Decoded {
        let second = self.root(tree);
        let first = self.nodes[second].parent;
        ensure(second != NodeId::NONE && first != NodeId::NONE)?;
        let branch = self.take_branch();
        self.nodes[branch] = Node { parent: self.nodes[first].parent, ..zeroed() };
        self.link(branch, first, second);
        self.shared.roots[tree % super::TREES] = branch;
        Ok(())
    }

    /// Whether the stack holds at most one subtree, which is then the whole tree.
    pub fn is_whole(&self, tree: usize) -> bool {
        self.root(tree) == NodeId::NONE || self.nodes[self.root(tree)].parent == NodeId::NONE
    }
}
