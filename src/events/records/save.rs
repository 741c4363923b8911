//! The recorded contacts, in the cache of a saved world.

use super::{Contact, Records, Ring};
use crate::codec::{Decoded, Reader, Value, Writer, cached, ensure};
use crate::events::{ContactPoint, Party};
use crate::storage::{NONE, zeroed};

cached! {
    Contact { a, b, normal, time, speed, points, friction, dt, two_points, asleep }
    ContactPoint { point, gap, impulse }
    Party { body, shape, piece, tag }
}

impl Records<'_> {
    pub fn write_cache(&self, writer: &mut Writer) {
        writer.put(self.last_dt());
        let mut cursor = self.cursor(Ring::All);
        while let Some((index, contact)) = cursor.next(self) {
            contact.write(writer);
            writer.put(self.get(index).is_some_and(|record| record.fresh));
        }
    }

    pub fn read_cache(&mut self, reader: &mut Reader, count: u32) -> Decoded {
        self.set_last_dt(reader.get()?);
        let mut older_is_fresh = false;
        for _ in 0..count {
            let mut contact: Contact = zeroed();
            contact.read(reader)?;
            let (index, fresh) = (self.insert(&contact), reader.get()?);
            ensure(index != NONE && (fresh || (contact.asleep && !older_is_fresh)))?;
            self.get_mut(index).into_iter().for_each(|record| record.fresh = fresh);
            older_is_fresh = fresh;
        }
        Ok(())
    }
}
