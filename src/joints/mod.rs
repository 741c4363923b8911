//! The joints: how a game describes one, what is stored of it, and each body's list of them.

mod definition;
pub(crate) mod linked;
mod record;
mod save;
mod setting;

pub use definition::Joint;
pub use record::JointKind;
pub(crate) use record::{Coupling, JointFlags, JointRecord, Stiffening};
pub(crate) use setting::Setting;

use crate::error::{Capacity, Error};
use crate::handles::JointId;
use crate::storage::{Capacities, Column, List, Memory, NONE, Pool, Single, indices, zeroed};

pub(crate) struct Joints<'a> {
    shared: Single<'a, Shared>,
    records: List<'a, JointRecord>,
    /// For each body, the first of its joints.
    firsts: Column<'a, u16>,
    pool: Pool<'a>,
}

#[derive(Clone, Copy)]
struct Shared {
    /// Installed by the first joint.
    forbids: Option<fn(&Joints, u16, u16) -> bool>,
    /// Some joint has broken in this step.
    has_broken: bool,
}

/// Where a joint is in a list that has no spare element.
pub(crate) fn slot(index: u16) -> usize {
    usize::from(index).wrapping_sub(1)
}

impl<'a> Joints<'a> {
    #[inline(always)]
    pub const fn carve(lasting: &mut Memory<'a>, room: &Capacities) -> Self {
        Self {
            shared: lasting.single(),
            records: lasting.list(room.joints),
            firsts: lasting.column(room.bodies),
            pool: Pool::carve(lasting, room.joints),
        }
    }

    pub fn capacity(&self) -> u16 {
        self.pool.capacity()
    }

    /// The highest index that has been used.
    pub fn high(&self) -> u16 {
        self.pool.high()
    }

    pub fn get(&self, index: u16) -> Option<&JointRecord> {
        self.records.get(slot(index))
    }

    pub fn get_mut(&mut self, index: u16) -> Option<&mut JointRecord> {
        self.records.get_mut(slot(index))
    }

    /// Every joint, with its index.
    pub fn iter(&self) -> impl Iterator<Item = (u16, &JointRecord)> {
        indices(self.high()).zip(self.records.iter()).filter(|(_, joint)| joint.flags.has(JointFlags::LIVE))
    }

    /// The first of a body's joints, or `NONE`.
    pub fn first(&self, body: u16) -> u16 {
        self.firsts[body]
    }

    /// A body's joints, with their indices.
    pub fn of(&self, body: u16) -> impl Iterator<Item = (u16, &JointRecord)> {
        let mut next = self.first(body);
        core::iter::from_fn(move || {
            let joint = self.get(next)?;
            Some((core::mem::replace(&mut next, joint.next_of(body)), joint))
        })
    }

    /// The joint that a game's handle names.
    pub fn find(&self, id: JointId) -> Result<&JointRecord, Error> {
        let named = |joint: &&JointRecord| joint.flags.has(JointFlags::LIVE) && joint.generation == id.generation;
        self.get(id.index).filter(named).ok_or(Error::StaleHandle)
    }

    pub fn id(&self, index: u16) -> JointId {
        JointId { index, generation: self.get(index).map_or(0, |joint| joint.generation) }
    }

    pub fn add(&mut self, joint: &JointRecord) -> Result<JointId, Error> {
        let index = self.pool.take();
        let record = self.records.get_mut(slot(index)).ok_or(Error::Full(Capacity::Joints))?;
        let siblings = [joint.a, joint.b].map(|body| core::mem::replace(&mut self.firsts[body], index));
        *record = JointRecord { generation: record.generation, siblings, ..*joint };
        // A target's first body is `NONE`, which keeps no list.
        self.firsts[NONE] = NONE;
        // The shorter list ends the search, so the ground's many joints cost nothing.
        self.shared.forbids = Some(|joints, a, b| {
            let forbids =
                |joint: &JointRecord, body, other| joint.other(body) == other && !joint.flags.has(JointFlags::COLLIDES);
            joints.of(a).zip(joints.of(b)).any(|((_, of_a), (_, of_b))| forbids(of_a, a, b) || forbids(of_b, b, a))
        });
        Ok(self.id(index))
    }

    /// Removes a joint, and returns its bodies.
    pub fn remove(&mut self, index: u16) -> [u16; 2] {
        let Some(record) = self.get_mut(index).filter(|joint| joint.flags.has(JointFlags::LIVE)) else {
            return [NONE; 2];
        };
        let (bodies, siblings) = ([record.a, record.b], record.siblings);
        for (body, next) in bodies.into_iter().zip(siblings).filter(|&(body, _)| body != NONE) {
            let before =
                self.of(body).find(|(_, joint)| joint.next_of(body) == index).map_or(NONE, |(before, _)| before);
            match self.get_mut(before) {
                Some(joint) => joint.siblings[usize::from(body == joint.b)] = next,
                None => self.firsts[body] = next,
            }
        }
        self.free(index);
        bodies
    }

    fn free(&mut self, index: u16) {
        if let Some(record) = self.get_mut(index).filter(|joint| joint.flags.has(JointFlags::LIVE)) {
            *record = JointRecord { generation: record.generation.wrapping_add(1), ..zeroed() };
            self.pool.release(index);
        }
    }

    /// Removes every joint. The generations go on, so that every handle is stale.
    pub fn clear(&mut self) {
        for index in indices(self.high()) {
            let [a, b] = self.get(index).map_or([NONE; 2], |joint| [joint.a, joint.b]);
            (self.firsts[a], self.firsts[b]) = (NONE, NONE);
            self.free(index);
        }
        self.pool.clear();
    }

    /// Whether a joint keeps two bodies from colliding.
    pub fn forbids(&self, a: u16, b: u16) -> bool {
        self.shared.forbids.is_some_and(|forbids| forbids(self, a, b))
    }

    /// Notes whether some joint has broken, and returns the last note.
    pub fn replace_broken(&mut self, has_broken: bool) -> bool {
        core::mem::replace(&mut self.shared.has_broken, has_broken)
    }
}
