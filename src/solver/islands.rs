//! Sorts the awake bodies into islands: sets that touch or are jointed, and so are solved and sleep together.
//!
//! Islands are found afresh in every step, by union-find.

use crate::bodies::Bodies;
use crate::contacts::{Contacts, Link};
use crate::space::Space;
use crate::storage::{Column, Memory, NONE, Single, linked, zeroed};
use crate::tuning::BATCH;

/// What is solved together: one island, a few small ones, or the bodies of an impact. It has the heads of three lists.
#[derive(Clone, Copy, Default)]
#[repr(align(4))]
pub(crate) struct Group {
    pub bodies: u16,
    pub contacts: u16,
    pub joints: u16,
    /// How many contacts and joints there are.
    pub size: u16,
}

impl Group {
    pub fn has_joints(&self) -> bool {
        linked::JOINTS.get() && self.joints != NONE
    }
}

/// A body's place in the islands. But for the colours, it is all zeros between steps.
#[derive(Clone, Copy)]
struct Node {
    /// For a leader, its group. For any root, the size counts its island's contacts and joints.
    group: Group,
    /// The next body towards the root of the island; `NONE` at the root.
    parent: u16,
    /// The body whose node holds this one's group.
    leader: u16,
    /// While its group is being solved, one bit for each colour that its contacts have taken.
    colors: u16,
    /// For a root, whether some body of the island may not sleep.
    restless: bool,
}

pub(crate) struct Islands<'a> {
    nodes: Column<'a, Node>,
    /// For each body, the next in its group.
    next: Column<'a, u16>,
    /// The head of the list of contacts that have not been given to a group yet.
    unsorted: Single<'a, u16>,
}

impl<'a> Islands<'a> {
    #[inline(always)]
    pub(super) const fn carve(scratch: &mut Memory<'a>, bodies: usize) -> Self {
        Self { nodes: scratch.column(bodies), next: scratch.column(bodies), unsorted: scratch.single() }
    }

    /// The root of a body's island. It halves the path on the way, so that the next search is shorter.
    #[cfg_attr(target_os = "none", inline(never))]
    fn root(&mut self, mut body: u16) -> u16 {
        loop {
            let parent = self.nodes[body].parent;
            if parent == NONE {
                return body;
            }
            let grandparent = self.nodes[parent].parent;
            if grandparent == NONE {
                return parent;
            }
            self.nodes[body].parent = grandparent;
            body = grandparent;
        }
    }

    /// Counts a contact or a joint between `a` and the dynamic body `b`, and joins their islands.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(super) fn join(&mut self, bodies: &mut Bodies, a: u16, b: u16) {
        let (mut root, mut added, flags) = (self.root(b), 1, *bodies.flags(a));
        if flags.is_dynamic() {
            let mut other = self.root(a);
            if other != root {
                if self.nodes[other].group.size > self.nodes[root].group.size {
                    core::mem::swap(&mut root, &mut other);
                }
                self.nodes[other].parent = root;
                added = self.nodes[other].group.size.saturating_add(1);
            }
        } else if flags.is_awake() {
            // Nothing sleeps before the kinematic body that it touches does.
            bodies.limit_rest(b, bodies.sleep(a).rest_time);
        }
        let size = &mut self.nodes[root].group.size;
        *size = size.saturating_add(added);
    }

    /// Lists a contact for the solver.
    #[inline(always)]
    pub fn add_contact(&mut self, bodies: &mut Bodies, contacts: &mut Contacts, contact: u16) {
        let &Link { a, b, .. } = contacts.link(contact);
        contacts.push_front(contact, &mut self.unsorted);
        self.join(bodies, a, b);
    }

    /// Keeps a body's island from being batched with others.
    pub(super) fn keep_apart(&mut self, body: u16) {
        let root = self.root(body);
        self.nodes[root].leader = root;
    }

    /// Gives each island a group, and lists its bodies and contacts there. Small islands share a group.
    pub(super) fn form_groups(&mut self, space: &mut Space, contacts: &mut Contacts) {
        let sleep = space.config.settings.sleep;
        if sleep {
            space.each_awake(|space, body| {
                if !space.bodies.may_sleep(body) {
                    let root = self.root(body);
                    self.nodes[root].restless = true;
                }
            });
        }
        // The leader of the batch that still has room.
        let mut open = NONE;
        space.each_awake(|_, body| {
            let root = self.root(body);
            let node = &mut self.nodes[root];
            if node.leader == NONE {
                let (size, batched) = (node.group.size, (node.restless || !sleep) && node.group.size > 0);
                if batched && open != NONE && self.nodes[open].group.size.saturating_add(size) <= BATCH {
                    self.nodes[open].group.size += size;
                    self.nodes[root].leader = open;
                } else {
                    self.nodes[root].leader = root;
                    open = if batched && size < BATCH { root } else { open };
                }
            }
            let leader = self.nodes[root].leader;
            self.nodes[body].leader = leader;
            self.nodes[leader].restless |= !sleep;
            self.next[body] = core::mem::replace(&mut self.nodes[leader].group.bodies, body);
        });
        let mut contact = core::mem::take(&mut *self.unsorted);
        while contact != NONE {
            let leader = self.nodes[contacts.link(contact).b].leader;
            contact = contacts.push_front(contact, &mut self.nodes[leader].group.contacts);
        }
    }

    /// The group that a body has been given, if it is awake.
    pub(super) fn group_of(&mut self, body: u16) -> Option<&mut Group> {
        let leader = self.nodes[body].leader;
        (leader != NONE).then(|| &mut self.nodes[leader].group)
    }

    /// Clears a body's node. If it leads a group, returns that, and whether the group stays awake.
    pub(super) fn take_group(&mut self, body: u16) -> Option<(Group, bool)> {
        let node = core::mem::replace(&mut self.nodes[body], zeroed());
        (node.leader == body).then_some((node.group, node.restless))
    }

    /// Adds a body to an impact's group.
    pub fn add_member(&mut self, group: &mut Group, body: u16) {
        self.next[body] = core::mem::replace(&mut group.bodies, body);
    }

    pub(super) fn members(&self, group: Group) -> impl Iterator<Item = u16> {
        members(&self.next, group)
    }

    /// Forgets which colours the contacts of a group's bodies have taken.
    pub(super) fn clear_colors(&mut self, group: Group) {
        for body in members(&self.next, group) {
            self.nodes[body].colors = 0;
        }
    }

    pub(super) fn colors(&mut self, body: u16) -> &mut u16 {
        &mut self.nodes[body].colors
    }

    /// Stops a group's bodies, and links them in a ring, so that any of them can wake the rest.
    pub(super) fn fall_asleep(&self, bodies: &mut Bodies, group: Group) {
        for body in self.members(group) {
            let next = self.next[body];
            bodies.fall_asleep(body, if next == NONE { group.bodies } else { next });
        }
    }
}

fn members(next: &Column<u16>, group: Group) -> impl Iterator<Item = u16> {
    let mut body = group.bodies;
    core::iter::from_fn(move || {
        let member = Some(body).filter(|&body| body != NONE)?;
        body = next[member];
        Some(member)
    })
}
