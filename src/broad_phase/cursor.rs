//! A walk over the leaves of a tree whose boxes overlap a box.
//!
//! The plain walk follows the nodes' links, and needs no stack. With SIMD, the time goes on mispredicted branches, so
//! both children of a node are tested at once, with no branch. The leaves come in the same order either way.

use core::hint::select_unpredictable as select;

use super::tree::{NodeId, Nodes};
use crate::math::Bounds;
use crate::math::lanes::{self, WIDTH};

/// The most nodes that may wait to be entered. A walk that needs more goes on in the plain way.
const WAITING: usize = 16;

pub(crate) struct Cursor {
    at: NodeId,
    /// With a stack, `at` is a branch or is known to overlap.
    stack: [Option<Stack>; (WIDTH > 1) as usize],
}

/// Second children that overlap, above a `NONE`.
#[derive(Clone, Copy)]
struct Stack {
    nodes: [NodeId; WAITING],
    top: usize,
}

impl Cursor {
    pub const END: Self = Self { at: NodeId::NONE, stack: [None; _] };

    /// Goes to the root of a tree.
    #[inline(always)]
    pub fn start(&mut self, root: NodeId) {
        self.at = root;
        if let Some(stack) = self.stack.first_mut() {
            *stack = (!root.is_leaf()).then_some(Stack { nodes: [NodeId::NONE; _], top: 0 });
        }
    }

    /// The next shape whose box overlaps `bounds`, leaving out those of a non-zero `group`.
    #[inline(always)]
    pub fn next(&mut self, nodes: &Nodes, bounds: &Bounds, group: u16) -> Option<u16> {
        let excluded = if group == 0 { u32::MAX } else { group.into() };
        let mut at = self.at;
        if let Some(Some(stack)) = self.stack.first_mut() {
            let mut top = stack.top;
            while let Some(fork) = nodes[at].fork.first().filter(|_| !at.is_leaf() && top < WAITING - 1) {
                let [first, second] = lanes::overlap_each(&fork.bounds, bounds);
                let first = first & (u32::from(fork.groups[0]) != excluded);
                let second = second & (u32::from(fork.groups[1]) != excluded);
                let waiting = stack.nodes[top % WAITING];
                stack.nodes[(top + 1) % WAITING] = fork.second;
                at = select(first, nodes[at].child, select(second, fork.second, waiting));
                top = (top + usize::from(first) + usize::from(second)).wrapping_sub(1);
            }
            if at != NodeId::NONE && at.is_leaf() {
                (self.at, stack.top) = (stack.nodes[top % WAITING], top.wrapping_sub(1));
                return Some(at.shape());
            }
            self.stack = [None; _];
        }
        while at != NodeId::NONE {
            let node = &nodes[at];
            if (u32::from(node.group) == excluded) | !lanes::overlap(&node.bounds, bounds) {
                at = node.skip;
            } else if at.is_leaf() {
                self.at = node.skip;
                return Some(at.shape());
            } else {
                at = node.child;
            }
        }
        self.at = NodeId::NONE;
        None
    }
}
