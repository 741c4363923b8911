//! Calls that advance time, and the events that come of them.

use backstop::{Accumulator, AnyWorld, BodyKind, Event, EventKind, Report};

use super::{Call, Made, actors, call};
use crate::caller::Caller;
use crate::observe;

pub const CALLS: &[Call] = &[
    call("step", 25, |w, c| {
        let (dt, hooked) = (c.dt(), c.chance(0.7));
        step(w, c, dt, hooked)
    }),
    call("frames", 25, |w, c| {
        let count = 1 + c.below(5);
        frames(w, c, count)
    }),
    // Long enough for bodies to fall asleep.
    call("many frames", 4, |w, c| frames(w, c, 50)),
    call("accumulated frames", 2, |w, c| {
        let mut clock = Accumulator::new(c.dt())?.max_steps(c.below(6) as u8);
        clock.advance(c.up_to(0.1))?.for_each(|dt| frame(w, c, dt, true));
        c.log.state("accumulator", &[clock.dropped()], &[clock.fraction()]);
        Ok(())
    }),
    call("next_event", 3, |w, c| {
        w.next_event().into_iter().for_each(|taken| event(c, taken));
        Ok(())
    }),
    call("events", 10, |w, c| {
        w.events().for_each(|taken| event(c, taken));
        Ok(())
    }),
    // The clock stands still, since how often a step reads it is not promised.
    call("set_clock", 1, |w, c| {
        w.set_clock(c.chance(0.5).then_some(|| 7));
        Ok(())
    }),
];

fn frames(w: &mut AnyWorld, c: &mut Caller, count: u32) -> Made {
    let (hooked, take_events) = (c.chance(0.7), c.chance(0.8));
    for _ in 0..count {
        frame(w, c, c.style.dt, hooked);
        if take_events {
            w.events().for_each(|taken| event(c, taken));
        }
    }
    Ok(())
}

/// What a game does each tick: movers, then the step, then projectiles.
fn frame(w: &mut AnyWorld, c: &mut Caller, dt: f32, hooked: bool) {
    actors::advance_movers(w, c, dt);
    step(w, c, dt, hooked).expect("a good step was refused");
    actors::fly_projectiles(w, c, dt).expect("a good step of projectiles was refused");
    observe::motion(w, c.game, c.log);
}

fn step(w: &mut AnyWorld, c: &mut Caller, dt: f32, hooked: bool) -> Made {
    let fixed = |w: &AnyWorld| -> Vec<_> {
        w.bodies().filter(|body| body.kind() == BodyKind::Static).map(|body| body.pose()).collect()
    };
    let before = fixed(w);
    let result = match hooked {
        false => w.step(dt),
        true => w.step_with(dt, |impact| {
            let (point, normal, velocity) = (impact.point, impact.normal, impact.velocity);
            let numbers = [impact.time, impact.speed, point.x, point.y, normal.x, normal.y, velocity.x, velocity.y];
            c.log.parties("hook", &[impact.mover, impact.obstacle], &numbers);
            let (at, velocity) = (impact.obstacle_pose.position, impact.obstacle_velocity);
            c.log.state("obstacle", &[], &[at.x, at.y, velocity.x, velocity.y, impact.obstacle_spin, impact.impulse]);
            c.log.tally.count("hook calls", true);
            c.response()
        }),
    };
    report(c, &result?);
    assert_eq!(fixed(w), before, "a step moved a static body");
    let asleep = w.bodies().any(|body| body.kind() == BodyKind::Dynamic && body.is_enabled() && !body.is_awake());
    c.log.tally.count("steps with a body asleep", asleep);
    Ok(())
}

fn report(c: &mut Caller, report: &Report) {
    let Report { overflow, held, squeezed, clamped, escaped, counters, ticks, .. } = *report;
    c.log.value("overflow", overflow);
    for (label, list) in [("held", held), ("squeezed", squeezed), ("clamped", clamped), ("escaped", escaped)] {
        c.log.value(label, (list.count(), list.iter().map(|body| body.to_bits()).collect::<Vec<_>>()));
    }
    c.log.state("awake, contacts, solver visits", &[report.awake, report.contacts, report.solver_visits], &[]);
    c.log.state("substeps, capped", &[report.substeps, report.substeps_capped], &[]);
    c.log.state("sweeps, impacts, closed forms", &[report.sweeps, report.impacts, counters.closed_forms], &[]);
    c.log.state("speculated, depenetrated", &[report.speculated, report.depenetrated], &[]);
    for (label, counter) in [
        ("gjk", counters.gjk),
        ("time of impact", counters.time_of_impact),
        ("root finder", counters.root_finder),
        ("advancement", counters.advancement),
    ] {
        c.log.state(label, &[counter.calls, counter.iterations, counter.most], &[]);
    }
    assert_eq!(ticks, Default::default(), "time passed on a clock that stands still");

    let tally = &mut c.log.tally;
    tally.count("steps", true);
    tally.count("steps that overflowed", !overflow.is_empty());
    tally.count("steps that held a body", !held.is_empty());
    tally.count("steps that squeezed a body", !squeezed.is_empty());
    tally.count("contacts", report.contacts);
    tally.count("impacts", report.impacts);
}

fn event(c: &mut Caller, event: Event) {
    let Event { kind, time, a, b, point, normal, speed, impulse, .. } = event;
    c.log.value("event", kind);
    c.log.parties("between", &[a, b], &[time, point.x, point.y, normal.x, normal.y, speed, impulse]);
    c.log.tally.count("events", true);
    assert!(event.involving(a.body).is_some() && event.involving(b.body).is_some());
    let pair = [a, b].map(|party| (party.shape, party.piece));
    match kind {
        EventKind::Began | EventKind::Entered => assert!(c.game.touching.insert(pair), "began twice: {event:?}"),
        EventKind::Ended | EventKind::Left => assert!(c.game.touching.remove(&pair), "never began: {event:?}"),
        _ => {}
    }
}
