//! The joints: how a game describes one, what is stored of it, and its constraint rows.

mod definition;
mod record;

pub use definition::Joint;
pub(crate) use record::{JointFlags, JointKind, JointRecord, JointRow, Role};

use crate::bodies::{Bodies, BodyFlags};
use crate::error::{Capacity, Error};
use crate::handles::JointId;
use crate::storage::{List, Memory, NONE, Pool, Single, indices, zeroed};

pub(crate) struct Joints<'a> {
    /// Installed by the first joint.
    forbids: Single<'a, Option<Forbids>>,
    records: List<'a, JointRecord>,
    pool: Pool<'a>,
}

type Forbids = fn(&Joints, u16, u16) -> bool;

/// Where a joint is in a list that has no spare element.
pub(crate) fn slot(index: u16) -> usize {
    usize::from(index).wrapping_sub(1)
}

impl<'a> Joints<'a> {
    #[inline(always)]
    pub const fn carve(lasting: &mut Memory<'a>, capacity: usize) -> Self {
        Self { forbids: lasting.single(), records: lasting.list(capacity), pool: Pool::carve(lasting, capacity) }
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

    /// The joint that a game's handle names.
    pub fn find(&self, id: JointId) -> Result<&JointRecord, Error> {
        let named = |joint: &&JointRecord| joint.flags.has(JointFlags::LIVE) && joint.generation == id.generation;
        self.get(id.index).filter(named).ok_or(Error::StaleHandle)
    }

    pub fn add(&mut self, joint: &JointRecord) -> Result<JointId, Error> {
        let index = self.pool.take();
        let record = self.get_mut(index).ok_or(Error::Full(Capacity::Joints))?;
        let generation = record.generation;
        *record = JointRecord { generation, ..*joint };
        *self.forbids = Some(|joints, a, b| {
            let between = |joint: &JointRecord| (joint.a, joint.b) == (a, b) || (joint.a, joint.b) == (b, a);
            joints.iter().any(|(_, joint)| between(joint) && !joint.flags.has(JointFlags::COLLIDES))
        });
        Ok(JointId { index, generation })
    }

    /// Removes a joint, and returns its bodies.
    pub fn remove(&mut self, index: u16) -> [u16; 2] {
        let Some(record) = self.get_mut(index).filter(|joint| joint.flags.has(JointFlags::LIVE)) else {
            return [NONE; 2];
        };
        let bodies = [record.a, record.b];
        *record = JointRecord { generation: record.generation.wrapping_add(1), ..zeroed() };
        self.pool.release(index);
        bodies
    }

    /// Removes every joint. The generations go on, so that every handle is stale.
    pub fn clear(&mut self) {
        for index in indices(self.high()) {
            self.remove(index);
        }
        self.pool.clear();
    }

    /// Whether a joint keeps two bodies from colliding.
    pub fn forbids(&self, a: u16, b: u16) -> bool {
        self.forbids.is_some_and(|forbids| forbids(self, a, b))
    }
}

impl JointRecord {
    pub fn is_attached_to(&self, body: u16) -> bool {
        self.flags.has(JointFlags::LIVE) && (self.a == body || self.b == body)
    }

    /// The joint's bodies, a dynamic one second; or `None` if it has no work to do.
    pub fn working(&self, bodies: &Bodies) -> Option<(u16, u16)> {
        let (a, b) = (*bodies.flags(self.a), *bodies.flags(self.b));
        if !self.flags.has(JointFlags::LIVE) || (a | b).has(BodyFlags::DISABLED) {
            None
        } else if b.is_dynamic() {
            Some((self.a, self.b))
        } else {
            a.is_dynamic().then_some((self.b, self.a))
        }
    }
}
