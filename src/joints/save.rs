//! The joints' part in a saved world.

use super::{JointFlags, JointRecord, Joints, Stiffening};
use crate::codec::{Decoded, Reader, Value, Writer, cached, ensure};
use crate::storage::{NONE, Pool, Slots, indices};

// A field that only the solver needs goes before the `;`. One that a game sets belongs in the lasting part.
cached! {
    JointRecord {
        loads, stiffening, swing_mass, siblings;
        anchors, axis, reference, limits, length, motor_speed, max_force, spring, friction, damping, strength, ratio,
        coupling, force, torque, a, b, next, generation, flags, kind
    }
    Stiffening { needed_inertia, added_inertia }
}

impl<'a> Slots<'a> for Joints<'a> {
    fn pool(&self) -> &Pool<'a> {
        &self.pool
    }

    fn pool_mut(&mut self) -> &mut Pool<'a> {
        &mut self.pool
    }

    fn generation(&self, index: u16) -> u16 {
        self.id(index).generation
    }

    fn set_generation(&mut self, index: u16, generation: u16) {
        self.get_mut(index).into_iter().for_each(|joint| joint.generation = generation);
    }
}

impl Joints<'_> {
    /// `bodies` is the highest index that a body has had.
    pub fn write_cache(&self, writer: &mut Writer, bodies: u16) {
        for (_, joint) in self.iter() {
            joint.write(writer);
            writer.put(joint.flags.has(JointFlags::SOLVED));
        }
        let firsts = indices(bodies).map(|body| self.first(body));
        firsts.filter(|&first| first != NONE).for_each(|first| writer.put(first));
    }

    pub fn read_cache(&mut self, reader: &mut Reader, bodies: u16) -> Decoded {
        let mut ends = 0_u32;
        for index in indices(self.high()) {
            if let Some(joint) = self.get_mut(index).filter(|joint| joint.flags.has(JointFlags::LIVE)) {
                joint.read(reader)?;
                joint.flags.set(JointFlags::SOLVED, reader.get()?);
                let [a, b] = joint.stiffening.map(|end| end.needed_inertia >= 0.0 && end.added_inertia >= 0.0);
                ensure(a && b && joint.swing_mass >= 0.0)?;
                ends += 1 + u32::from(joint.a != NONE);
            }
        }
        // Each list must hold only its own body's joints. If they all end, and have every joint's ends between them, none
        // has lost a joint or has one twice.
        for body in indices(bodies) {
            let mut index = if self.first(body) == NONE { NONE } else { reader.get()? };
            self.firsts[body] = index;
            while index != NONE {
                let own = |joint: &&JointRecord| index <= self.high() && (joint.a == body || joint.b == body);
                let next = self.get(index).filter(own).map(|joint| joint.next_of(body));
                ensure(next.is_some() && ends > 0)?;
                (index, ends) = (next.unwrap_or(NONE), ends - 1);
            }
        }
        ensure(ends == 0)
    }
}
