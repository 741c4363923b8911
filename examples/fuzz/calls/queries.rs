//! Calls that only ask: of a world, or of two shapes with no world.

use backstop::ccd::depenetration::Depenetration;
use backstop::ccd::sweep::{self, Target};
use backstop::ccd::{Counters, Sweep, one_way, speculative, substep};
use backstop::geometry::{distance, manifold};
use backstop::{AnyWorld, Hit, Pose};

use super::edits::cell;
use super::{Call, Made, call};
use crate::caller::{ARENA, Caller};
#[cfg(feature = "embedded-graphics")]
use crate::picture::draw;

pub const CALLS: &[Call] = &[
    call("cast_ray", 6, cast_ray),
    call("cast_shape", 4, |w, c| {
        let found = w.cast_shape(c.convex()?.hull(), c.pose(), c.vector(2.0 * ARENA), c.query_filter())?;
        found.iter().for_each(|found| hit(c, found));
        Ok(())
    }),
    call("at_point", 3, |w, c| {
        let parties: Vec<_> = w.at_point(c.near(w, c.other), c.query_filter())?.collect();
        c.log.parties("at", &parties, &[]);
        Ok(())
    }),
    call("overlapping", 3, |w, c| {
        let (shape, at) = (c.convex()?, Pose::new(c.near(w, c.other), c.angle()));
        let parties: Vec<_> = w.overlapping(shape.hull(), at, c.query_filter())?.collect();
        c.log.parties("over", &parties, &[]);
        Ok(())
    }),
    call("touching", 4, |w, c| {
        for touch in w.touching(c.body, c.query_filter())? {
            let numbers = [touch.gap, touch.point.x, touch.point.y, touch.normal.x, touch.normal.y];
            c.log.parties("touch", &[touch.own, touch.other], &numbers);
        }
        Ok(())
    }),
    call("tile", 2, |w, c| w.tile(c.terrain, cell(c)).map(|value| c.log.value("tile", value))),
    call("cell_at", 1, |w, c| w.cell_at(c.terrain, c.place()).map(|cell| c.log.value("cell", cell))),
    call("handles", 1, |w, c| {
        c.log.value("errors", [w.body(c.body).err(), w.shape(c.shape).err(), w.joint(c.joint).err()]);
        Ok(())
    }),
    call("draw", 3, draw),
    call("geometry", 2, |_, c| geometry(c)),
    call("sweeps", 2, |_, c| sweeps(c)),
    call("strategy formulas", 1, |_, c| formulas(c)),
];

/// Keeps the call's place in the table, so that a seed makes the same calls with the feature and without.
#[cfg(not(feature = "embedded-graphics"))]
fn draw(_: &mut AnyWorld, _: &mut Caller) -> Made {
    Ok(())
}

fn hit(c: &mut Caller, hit: &Hit) {
    c.log.parties("hit", &[hit.party], &[hit.fraction, hit.point.x, hit.point.y, hit.normal.x, hit.normal.y]);
    c.log.tally.count("query hits", true);
    assert!((0.0..=1.0).contains(&hit.fraction), "{hit:?} is off the path");
}

fn cast_ray(w: &mut AnyWorld, c: &mut Caller) -> Made {
    let (from, motion, filter) = (c.place(), c.vector(2.0 * ARENA), c.query_filter());
    let first = w.cast_ray(from, motion, filter)?;
    let all: Vec<_> = w.cast_ray_all(from, motion, filter)?.collect();
    all.iter().for_each(|each| hit(c, each));
    assert!(all.is_sorted_by_key(|hit| hit.fraction), "hits out of order: {all:?}");
    assert_eq!(first.as_ref(), all.first(), "cast_ray is not the first of cast_ray_all");
    Ok(())
}

// The functions below do not check their input, so their answers need not be finite.

fn geometry(c: &mut Caller) -> Made {
    let (a, b) = (c.convex()?, c.convex()?);
    let [pose_a, pose_b] = [(); 2].map(|()| Pose::new(c.vector(0.7), c.angle()));
    let contact = manifold(a.hull(), pose_a, b.hull(), pose_b, c.length(0.0, 0.5));
    c.log.value("manifold", (contact.normal(), contact.points()));
    c.log.value("distance", distance(a.hull(), pose_a, b.hull(), pose_b));
    c.log.value("mass and bounds", (a.hull().mass(2.0), a.hull().bounds(pose_a)));
    Ok(())
}

fn sweeps(c: &mut Caller) -> Made {
    let (a, b) = (c.convex()?, c.convex()?);
    let (a, b, from, at) = (a.hull(), b.hull(), c.place(), Pose::new(c.vector(0.5), c.angle()));
    let (start, motion) = (Pose::new(from, c.angle()), from * -2.0);
    let sweep_a = Sweep::new(from, c.angle(), -from, c.angle()).local_center(c.vector(0.1));
    let sweep_b = c.maybe(0.5, Sweep::still(at), |_, c| Sweep::new(c.vector(1.0), c.angle(), c.vector(1.0), c.angle()));
    let (gap, fraction, parts) = (c.length(0.002, 0.02), c.up_to(1.0), c.below(20) as u8);
    let (target, mut counters) = (Target { gap, tolerance: 0.25 * gap }, Counters::default());
    let plane = c.up();

    let log = &mut *c.log;
    log.value("sample", (sweep_a.sample(fraction).to_world(from), sweep_a.advanced(fraction).angles()));
    log.value("time_of_impact", sweep::time_of_impact(a, &sweep_a, b, &sweep_b, target, &mut counters));
    log.value("advance", sweep::advance(a, &sweep_a, b, &sweep_b, target, &mut counters));
    log.value("counters", counters);
    log.value("cast_ray", sweep::cast_ray(from, motion, b, at));
    log.value("cast_round", sweep::cast_round(a, start, motion, b, at));
    log.value("cast_at_plane", sweep::cast_at_plane(a, start, motion, -plane, plane));
    log.value("first_overlap", substep::first_overlap(a, &sweep_a, b, &sweep_b, parts, gap));
    Ok(())
}

fn formulas(c: &mut Caller) -> Made {
    let (gap, speed, after, dt) = (c.signed(0.2), c.up_to(300.0), c.signed(30.0), c.dt());
    let log = &mut *c.log;
    log.value("parts", substep::parts(speed, dt, gap, 16));
    log.value("allowed_approach", speculative::allowed_approach(gap, dt));
    log.value("owed_approach", speculative::owed_approach(gap, speed, after, dt));
    log.value("push", (Depenetration::DEFAULT.push(gap), Depenetration::DEFAULT.shares(gap, speed, 1.0)));
    log.value("crossing", one_way::crossing(gap, after * dt, 0.005));
    Ok(())
}
