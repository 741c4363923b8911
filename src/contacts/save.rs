//! The pairs and their contacts, in the cache of a saved world.

use super::{Contact, ContactCache, ContactFlags, ContactMaterial, Gaps, Impulses, Jacobian, Link};
use crate::broad_phase::{Key, Pair, Trees};
use crate::codec::{Decoded, Reader, Value, Writer, cached, ensure};
use crate::shapes::ShapeFlags;
use crate::space::Space;
use crate::storage::{NONE, zeroed};
use crate::tuning::{MAX_FRICTION, MAX_RESTITUTION};

cached! {
    Contact { jacobian, gaps, impulses, material; link }
    Jacobian { normal, arm_a, arm_b, lever_a, lever_b }
    Gaps { gap, slop, life }
    Impulses { solved, bounce }
    ContactMaterial { friction, restitution, slide, excess_speed }
}

impl ContactCache<'_> {
    pub fn write_cache(&self, writer: &mut Writer, space: &Space) {
        for pair in space.live_pairs() {
            let (contacts, slot) = (&self.contacts, pair.contact);
            pair.write(writer);
            writer.put(slot != NONE);
            if slot != NONE {
                let (jacobian, gaps, link) = (*contacts.jacobian(slot), *contacts.gaps(slot), *contacts.link(slot));
                let (impulses, material) = (*contacts.impulses(slot), *contacts.material(slot));
                writer.put(Contact { jacobian, gaps, impulses, material, link });
                writer.put(link.flags.0);
            }
        }
    }

    /// Reads `count` pairs into a space whose trees are filled.
    pub fn read_cache(&mut self, reader: &mut Reader, space: &mut Space, count: u32) -> Decoded {
        for _ in 0..count {
            let mut pair: Pair = zeroed();
            pair.read(reader)?;
            ensure(is_pair(space, pair.key))?;
            if reader.get()? {
                let mut contact: Contact = zeroed();
                contact.read(reader)?;
                let [a, b] = [pair.key.a, pair.key.b].map(|shape| space.shapes.body(shape));
                contact.link = Link { a, b, next: NONE, flags: ContactFlags(reader.get()?) };
                pair.contact = self.take();
                ensure(pair.contact != NONE && is_sound(&contact))?;
                self.contacts.set(pair.contact, &contact);
            }
            space.pairs.restore(pair)?;
        }
        Ok(())
    }
}

/// Whether the narrow phase could have listed this pair.
fn is_pair(space: &Space, key: Key) -> bool {
    let is_solid = |shape| {
        shape <= space.shapes.high()
            && space.shapes.flags(shape).has(ShapeFlags::LIVE)
            && space.broad.tree(shape).has(Trees::SOLID)
    };
    is_solid(key.a)
        && is_solid(key.b)
        && (key.index == 0 || space.shapes.flags(key.a).has(ShapeFlags::TERRAIN))
        && space.key(key.b, key.part()) == Some(key)
}

/// Mixing two coefficients can multiply them.
fn is_sound(Contact { jacobian, gaps, material, .. }: &Contact) -> bool {
    jacobian.normal.is_unit()
        && gaps.slop >= 0.0
        && (0.0..=MAX_FRICTION * MAX_FRICTION).contains(&material.friction)
        && (0.0..=MAX_RESTITUTION * MAX_RESTITUTION).contains(&material.restitution)
}
