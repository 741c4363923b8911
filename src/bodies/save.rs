//! The bodies' part in a saved world.

use super::{Bodies, BodyFlags, Frame, MassData, Movement, Request, Sleep};
use crate::codec::{Decoded, Reader, Value, Writer, cached, ensure};
use crate::math::Vec2;
use crate::storage::{Pool, Slots, indices};
use crate::tuning::MAX_QUERY_LENGTH;

cached! {
    Movement { displacement, turn, max_extent }
    Sleep { rest_time, jammed_steps; ring }
}

/// The flags that tell only of the last step.
const PASSING: BodyFlags = BodyFlags(BodyFlags::DISTURBED.0 | BodyFlags::HELD.0 | BodyFlags::SQUEEZED.0);

impl<'a> Slots<'a> for Bodies<'a> {
    fn pool(&self) -> &Pool<'a> {
        &self.pool
    }

    fn pool_mut(&mut self) -> &mut Pool<'a> {
        &mut self.pool
    }

    fn generation(&self, index: u16) -> u16 {
        self.identity(index).generation
    }

    fn set_generation(&mut self, index: u16, generation: u16) {
        self.identity_mut(index).generation = generation;
    }
}

impl Bodies<'_> {
    pub fn live(&self) -> impl Iterator<Item = u16> {
        indices(self.high()).filter(|&body| self.flags(body).has(BodyFlags::LIVE))
    }

    /// The [carry](Self::carry) of a body that has one.
    pub fn carried(&self, body: u16) -> Option<Vec2> {
        matches!(self.forces(body).request, Request::Carry(_)).then(|| self.carry(body))
    }

    /// Gives a body that has just been added exactly this frame and this mass.
    pub fn restore(&mut self, body: u16, frame: Frame, mass: MassData) {
        (*self.frame_mut(body), *self.mass_mut(body)) = (frame, mass);
    }

    pub fn write_cache(&self, writer: &mut Writer) {
        for body in self.live() {
            writer.put(*self.movement(body));
            writer.put(*self.sleep(body));
            writer.put(self.flags(body).0 & PASSING.0);
        }
        indices(self.awake_count()).for_each(|place| writer.put(self.awake[place]));
    }

    pub fn read_cache(&mut self, reader: &mut Reader) -> Decoded {
        for body in indices(self.high()) {
            let (flags, max_extent) = (*self.flags(body), self.max_extent(body));
            if !flags.has(BodyFlags::LIVE) {
                continue;
            }
            let movement = self.movement_mut(body);
            movement.read(reader)?;
            // A static body keeps the extent that it had when it last moved.
            ensure(movement.max_extent == max_extent || (flags.is_static() && movement.max_extent >= 0.0))?;
            ensure(movement.distance() + movement.max_extent <= MAX_QUERY_LENGTH)?;
            self.sleep_mut(body).read(reader)?;
            self.set_flags(body, BodyFlags(reader.get::<u16>()? & PASSING.0), true);
        }
        // The awake bodies are listed again. Taking each one's flag off shows that none comes twice.
        for place in indices(self.awake_count()) {
            let body: u16 = reader.get()?;
            ensure(body <= self.high() && self.flags(body).is_awake())?;
            self.set_flags(body, BodyFlags::AWAKE, false);
            self.list(body, place);
        }
        indices(self.awake_count()).for_each(|place| self.set_flags(self.awake[place], BodyFlags::AWAKE, true));
        Ok(())
    }
}
