//! Outlines, explosions, recorded contacts, and gathering a query's results.

use backstop::geometry::{OutlineError, decompose};
use backstop::{AnyWorld, Contact, Explosion, Gather, Shape, Vec2};

use crate::any;
use crate::world::see;

pub fn outlines() {
    keep!(decompose(any::<&[Vec2]>(), any()), Shape::outline(any::<&[Vec2]>(), any()), any::<OutlineError>().brief());
}

pub fn explosions() {
    functions!(Explosion: new(v, _, _));
    methods!(Explosion: falloff(_) filter(_) cover(_) without_cover());
    methods!(&mut AnyWorld: explode(_));
    if let Ok(blasts) = any::<&AnyWorld>().blasts(any()).and_then(|blasts| blasts.gather::<4>()) {
        blasts.for_each(see);
    }
    keep!(any::<&[u32]>().iter().gather_distinct::<4>().map(|gathered| gathered.len()));
}

pub fn contacts() {
    methods!(&mut AnyWorld: record_contacts(_) records_contacts() crushing_load(_));
    keep!(any::<&AnyWorld>().contacts().map(|contacts| contacts.for_each(see)));
    keep!(any::<&AnyWorld>().contacts_of(any()).map(|contacts| contacts.for_each(see)));
    methods!(&Contact: points() normal_impulse() friction_impulse() impulse() force() is_asleep());
}
