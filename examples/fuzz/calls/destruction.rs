//! Outlines, explosions and recorded contacts.

use backstop::geometry::Convex;
use backstop::{Explosion, Gather, Rot, Shape, Vec2};

use super::edits::add;
use super::{Call, call};
use crate::caller::Caller;

pub const CALLS: &[Call] = &[
    call("add an outline", 6, |w, c| {
        let (points, mut pieces) = (if c.chance(0.8) { star(c) } else { c.points(9, 1.0) }, [Convex::POINT; 6]);
        let (body, shape) = (c.new_body(), c.surface(Shape::outline(&points, &mut pieces)?));
        add(w, c, body, shape).map(drop)
    }),
    call("explode", 3, |w, c| w.explode(explosion(c))),
    call("blasts", 2, |w, c| {
        for blast in w.blasts(explosion(c))?.take(32).gather::<32>()? {
            let (impulse, point) = (blast.impulse, blast.point);
            c.log.parties(
                "blast",
                &[blast.party],
                &[blast.distance, blast.width, impulse.x, impulse.y, point.x, point.y],
            );
        }
        Ok(())
    }),
    call("record_contacts", 5, |w, c| w.record_contacts(c.chance(0.9))),
    call("contacts", 5, |w, c| {
        for contact in w.contacts()?.chain(w.contacts_of(c.body)?) {
            let (impulse, point) = (contact.impulse(), contact.points()[0].point);
            let numbers = [contact.time, contact.speed, impulse.x, impulse.y, point.x, point.y];
            c.log.parties("contact", &[contact.a, contact.b], &numbers);
            c.log.tally.count("contacts read", true);
        }
        c.log.state("crushing load", &[], &[w.crushing_load(c.body)?]);
        Ok(())
    }),
];

/// Points at even angles round the origin, which never cross.
fn star(c: &mut Caller) -> Vec<Vec2> {
    let count = 3 + c.below(7);
    let direction = |place: u32| Rot::from_angle(std::f32::consts::TAU * place as f32 / count as f32).apply(Vec2::X);
    (0..count).map(|place| direction(place) * c.length(0.15, 0.9)).collect()
}

fn explosion(c: &mut Caller) -> Explosion {
    let explosion = Explosion::new(c.place(), c.length(0.0, 4.0), c.signed(c.style.speed * c.mass()));
    let explosion = c.maybe(0.5, explosion, |explosion, c| explosion.falloff(c.length(0.0, 3.0)));
    let explosion = c.maybe(0.3, explosion, |explosion, c| explosion.filter(c.query_filter()).cover(c.query_filter()));
    c.maybe(0.1, explosion, |explosion, _| explosion.without_cover())
}
