//! Graph colouring. No two contacts of a colour share a dynamic body, so they can be solved at once in SIMD lanes.
//!
//! Contacts are solved in the order of their colours, which does not depend on the lane width.

use super::{Group, Islands};
use crate::bodies::Bodies;
use crate::contacts::{ContactFlags, Contacts, Link};
use crate::storage::NONE;

const COLORS: usize = 16;
/// Contacts with a static or kinematic body take the colours from this one on. Being solved last, they are the ones
/// that hold when the passes run out.
const FIRST_IMMOVABLE: usize = 12;
/// The last colour of each kind takes whatever is left over, so its contacts may share bodies.
const LEFT_OVER: u16 = 1 << (FIRST_IMMOVABLE - 1) | 1 << (COLORS - 1);

/// A group's contacts in one list for each colour, and what was noticed about them.
#[derive(Default)]
pub(super) struct Coloring {
    pub heads: [u16; COLORS],
    /// How many have no impulses to start from.
    pub new: u16,
    /// Some contact has restitution.
    pub bouncy: bool,
    /// Some contact overlaps by more than its slop.
    pub deep: bool,
}

impl Coloring {
    /// Splits the group's list of contacts.
    #[cfg_attr(not(target_os = "none"), inline(never))]
    pub fn of(group: Group, islands: &mut Islands, bodies: &Bodies, contacts: &mut Contacts) -> Self {
        islands.clear_colors(group);
        let (mut coloring, mut contact) = (Self::default(), group.contacts);
        while contact != NONE {
            let &Link { a, b, flags, .. } = contacts.link(contact);
            let movable = bodies.flags(a).is_dynamic();
            let barred = *islands.colors(b) & !LEFT_OVER
                | if movable { *islands.colors(a) & !LEFT_OVER } else { (1 << FIRST_IMMOVABLE) - 1 };
            let color = barred.trailing_ones() as usize % COLORS;
            *islands.colors(b) |= 1 << color;
            if movable {
                *islands.colors(a) |= 1 << color;
            }
            coloring.new += u16::from(flags.has(ContactFlags::NEW));
            coloring.bouncy |= contacts.material(contact).restitution > 0.0;
            coloring.deep |= contacts.gaps(contact).least() < -contacts.gaps(contact).slop;
            contact = contacts.push_front(contact, &mut coloring.heads[color]);
        }
        coloring
    }

    /// Whether a colour's contacts can be solved at once.
    pub const fn is_independent(color: usize) -> bool {
        LEFT_OVER >> color & 1 == 0
    }
}
