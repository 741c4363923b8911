//! Sorts the links into a spanning forest and the rest, and puts the forest in order, leaves first.

use super::{Node, System};
use crate::storage::{Column, NONE, indices};

/// A node's place in the forest.
#[derive(Clone, Copy)]
pub(super) struct Branch {
    /// The exclusive or of its links in the forest, which names the link when one is left.
    links: u16,
    degree: u16,
    /// While the forest is chosen, towards the root of its set. Then, the next leaf that waits to be eliminated.
    next: u16,
}

/// The root of a node's set.
fn root(nodes: &mut Column<Node>, mut node: u16) -> u16 {
    loop {
        let parent = nodes[node].branch.next;
        if parent == node {
            return node;
        }
        nodes[node].branch.next = nodes[parent].branch.next;
        node = nodes[node].branch.next;
    }
}

impl System<'_, '_> {
    /// Chooses the forest, unless the last choice still suits the active rows. Says whether it did.
    pub fn choose_forest(&mut self) -> bool {
        if self.links.iter().all(|link| link.chosen == link.rank()) {
            return false;
        }
        for index in 0..=self.node_count {
            self.nodes[index].branch = Branch { links: 0, degree: 0, next: index };
        }
        (self.tree_len, self.loop_len) = (0, 0);
        // Springs come last, since a loop that a spring closes converges soonest.
        if self.choose_links(2) {
            self.choose_links(1);
        }
        self.order_leaves();
        true
    }

    /// Sorts the links of one rank into those to the ground, those of the forest and those that close loops. Says
    /// whether any link is soft.
    fn choose_links(&mut self, rank: u8) -> bool {
        let mut soft = false;
        for (link, index) in self.links.iter_mut().zip(0..=u16::MAX) {
            link.chosen = link.rank();
            soft |= link.chosen == 1;
            if link.chosen != rank {
                continue;
            }
            let ([a, b], mut place) = (link.nodes, self.tree_len);
            link.closes_loop = false;
            if link.coupled() == 0 && (a == NONE || b == NONE) {
                self.tree_len += 1;
            } else {
                let roots = [root(self.nodes, a), root(self.nodes, b)];
                if link.coupled() == 0 && roots[0] != roots[1] {
                    self.nodes[roots[1]].branch.next = roots[0];
                    for node in [a, b] {
                        let branch = &mut self.nodes[node].branch;
                        (branch.links, branch.degree) = (branch.links ^ index, branch.degree + 1);
                    }
                    continue;
                }
                (link.closes_loop, self.loop_len) = (true, self.loop_len + 1);
                place = self.pivots.len().wrapping_sub(self.loop_len);
            }
            if let Some(pivot) = self.pivots.get_mut(place) {
                (pivot.link, pivot.parent) = (index, a ^ b);
            }
        }
        soft
    }

    /// Takes the leaves in turn, so that neighbouring pivots seldom wait for each other's results.
    fn order_leaves(&mut self) {
        // The queue starts at the ground.
        let (nodes, mut last) = (&mut *self.nodes, NONE);
        for node in indices(self.node_count) {
            nodes[node].branch.next = NONE;
            if nodes[node].branch.degree == 1 {
                nodes[core::mem::replace(&mut last, node)].branch.next = node;
            }
        }
        let mut child = nodes[NONE].branch.next;
        while child != NONE {
            let Branch { links: index, degree, .. } = nodes[child].branch;
            if degree == 1
                && let Some((link, pivot)) = self.links.get(usize::from(index)).zip(self.pivots.get_mut(self.tree_len))
            {
                let parent = link.nodes[0] ^ link.nodes[1] ^ child;
                (pivot.link, pivot.parent) = (index, parent);
                self.tree_len += 1;
                let branch = &mut nodes[parent].branch;
                (branch.links, branch.degree) = (branch.links ^ index, branch.degree.wrapping_sub(1));
                if branch.degree == 1 {
                    nodes[core::mem::replace(&mut last, parent)].branch.next = parent;
                }
            }
            child = nodes[child].branch.next;
        }
    }
}
