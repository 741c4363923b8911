//! A hook that panics leaves the world in mid-step. If the game catches the panic, `clear` and `restore` must each give
//! a world that runs on in the same bits as one that never saw it.
#![cfg(all(feature = "sweep", panic = "unwind"))]

use std::panic::{self, AssertUnwindSafe};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use backstop::{AnyWorld, Body, Error, EventKind, Impact, Joint, Response, Settings, Shape, Snapshot, Vec2, World};

const DT: f32 = 1.0 / 60.0;
const STEPS: usize = 24;
/// The step before which the snapshot is taken. By then there are contacts, and impulses to warm start from.
const SAVED_STEP: usize = 3;

const LINK: u32 = 100;
const SENSOR: u32 = 200;

type Small = World<24, 32, 64, 8, 128>;

/// A room with crates that land, a chain that hangs, a sensor, and bullets that cross all three.
fn build(world: &mut AnyWorld) -> Result<(), Error> {
    world.set_settings(Settings::new().gravity([0.0, -10.0]))?;
    let corners = [[-3.0, 0.0], [3.0, 0.0], [3.0, 4.0], [-3.0, 4.0]].map(Vec2::from);
    let room = world.add(Body::fixed(), Shape::chain_loop(&corners)?)?;
    world.add(Body::fixed().at([-1.0, 2.0]).tag(SENSOR), Shape::rect(0.5, 4.0)?.sensor())?;
    for level in 0..4 {
        let body = Body::dynamic().at([2.0, 0.25 + 0.52 * level as f32]).tag(1 + level);
        world.add(body, Shape::rect(0.5, 0.5)?.hooked().events())?;
    }
    let mut above = room;
    for index in 0..4 {
        let top = 3.5 - 0.5 * index as f32;
        let shape = Shape::capsule([0.0, -0.2], [0.0, 0.2], 0.08)?.hooked().events();
        let link = world.add(Body::dynamic().at([0.5, top - 0.25]).tag(LINK), shape)?;
        world.add_joint(Joint::revolute(above, link, [0.5, top]))?;
        above = link;
    }
    for (index, velocity) in [[90.0, 2.0], [40.0, 9.0], [25.0, -4.0]].into_iter().enumerate() {
        let body = Body::bullet().at([-2.5, 2.2 - 0.7 * index as f32]).velocity(velocity).tag(10 + index as u32);
        world.add(body, Shape::circle(0.05)?.restitution(0.8).hooked().events())?;
    }
    Ok(())
}

/// What a game sees of a run. Bodies go by their tags, since `clear` changes the handles.
#[derive(Debug, Default, PartialEq)]
struct Run {
    states: Vec<(u32, [u32; 7])>,
    events: Vec<(EventKind, [u32; 4])>,
    /// Each step's contacts, sweeps, impacts and solver visits.
    work: Vec<[u32; 4]>,
}

fn play(world: &mut AnyWorld, steps: usize, mut on_impact: impl FnMut(&Impact)) -> Run {
    let mut run = Run::default();
    for _ in 0..steps {
        let hook = |impact: &Impact| {
            on_impact(impact);
            Response::Bounce
        };
        let report = world.step_with(DT, hook).unwrap();
        assert!(report.overflow.is_empty(), "{report:?}");
        run.work.push([report.contacts, report.sweeps, report.impacts, report.solver_visits]);
        run.states.extend(world.bodies().map(|body| {
            let (at, turn, velocity) = (body.position(), body.rotation(), body.velocity());
            (body.tag(), [at.x, at.y, turn.cos(), turn.sin(), velocity.x, velocity.y, body.spin()].map(f32::to_bits))
        }));
        let events = world.events();
        run.events.extend(events.map(|e| (e.kind, [e.a.tag, e.b.tag, e.time.to_bits(), e.impulse.to_bits()])));
    }
    run
}

/// Plays until the hook's call of that number, which panics.
fn panic_at(world: &mut AnyWorld, call: usize) {
    struct Deliberate;
    let mut calls = 0..;
    // Unlike `panic!`, `resume_unwind` prints nothing.
    let hook = |_: &Impact| {
        if calls.next() == Some(call) {
            panic::resume_unwind(Box::new(Deliberate));
        }
    };
    let caught = panic::catch_unwind(AssertUnwindSafe(|| play(world, STEPS, hook)));
    assert!(caught.is_err_and(|payload| payload.is::<Deliberate>()), "the hook's call {call} was not reached");
}

/// An undisturbed run, and how often it calls the hook. It checks that the calls come from each part of a step.
fn expected(world: &mut AnyWorld) -> (Run, usize) {
    let mut impacts = Vec::new();
    let run = play(world, STEPS, |impact| impacts.push(*impact));
    let jointed = |impact: &&Impact| impact.mover.tag == LINK || impact.obstacle.tag == LINK;
    assert!(impacts.iter().any(|impact| impact.time == 0.0), "no call from the contact stage");
    assert!(impacts.iter().any(|impact| impact.time > 0.0), "no call in mid-step");
    assert!(impacts.iter().filter(jointed).any(|impact| impact.time > 0.0), "no link is struck in mid-step");
    assert!(run.events.iter().any(|(kind, _)| *kind == EventKind::Entered), "nothing enters the sensor");
    (run, impacts.len())
}

/// Runs a test on a thread of its own, so that an endless loop fails it.
fn without_hanging(test: fn() -> Result<(), Error>) {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || sender.send(test()));
    match receiver.recv_timeout(Duration::from_secs(60)) {
        Ok(result) => result.unwrap(),
        Err(RecvTimeoutError::Timeout) => panic!("the test hung"),
        Err(RecvTimeoutError::Disconnected) => panic!("the test panicked"),
    }
}

#[test]
fn clear_after_a_panic_at_any_call_of_the_hook_gives_a_world_as_good_as_new() {
    without_hanging(|| {
        let mut fresh = Small::new();
        build(&mut fresh)?;
        let (expected, calls) = expected(&mut fresh);
        for call in 0..calls {
            let mut world = Small::new();
            build(&mut world)?;
            panic_at(&mut world, call);
            world.clear();
            assert!(world.bodies().count() == 0 && world.next_event().is_none());
            build(&mut world)?;
            assert!(play(&mut world, STEPS, |_| ()) == expected, "after a panic at call {call}");
        }
        Ok(())
    });
}

#[test]
fn restore_after_a_panic_at_any_call_of_the_hook_gives_the_world_that_was_saved() {
    without_hanging(|| {
        let (mut world, mut snapshot) = (Small::new(), Snapshot::new());
        build(&mut world)?;
        play(&mut world, SAVED_STEP, |_| ());
        world.save(&mut snapshot);
        let saved_hash = world.hash();
        let (expected, calls) = expected(&mut world);
        let final_hash = world.hash();
        // One world takes every panic, so whatever one leaves behind has further chances to show.
        for call in 0..calls {
            world.restore(&snapshot);
            panic_at(&mut world, call);
            world.restore(&snapshot);
            assert_eq!(world.hash(), saved_hash, "after a panic at call {call}");
            assert!(play(&mut world, STEPS, |_| ()) == expected, "after a panic at call {call}");
            assert_eq!(world.hash(), final_hash, "after a panic at call {call}");
        }
        Ok(())
    });
}

#[test]
fn a_world_recovers_from_one_panic_after_another() {
    without_hanging(|| {
        let (mut world, mut empty) = (Small::new(), Snapshot::new());
        world.save(&mut empty);
        build(&mut world)?;
        let (expected, calls) = expected(&mut world);
        for call in 0..calls {
            world.clear();
            build(&mut world)?;
            panic_at(&mut world, call);
            world.restore(&empty);
            assert_eq!(world.step(DT)?.awake, 0);
            build(&mut world)?;
            panic_at(&mut world, calls - 1 - call);
            world.clear();
            build(&mut world)?;
            assert!(play(&mut world, STEPS, |_| ()) == expected, "after a panic at call {call}");
        }
        Ok(())
    });
}
