//! Fixed steps from frames of any length.

use backstop::{Accumulator, Body, Error, Quantity, Shape, World};

const DT: f32 = 1.0 / 60.0;

#[test]
fn a_drawn_body_is_exactly_one_step_behind_the_clock_at_any_frame_rate() -> Result<(), Error> {
    let (mut world, mut clock, mut random) =
        (World::<1, 1, 1>::new(), Accumulator::new(DT)?, fastrand::Rng::with_seed(1));
    let body = world.add(Body::dynamic().velocity([2.0, 0.0]).spin(0.5), Shape::rect(1.0, 1.0)?)?;
    let mut now = 0.0;
    for _ in 0..200 {
        let frame = 0.04 * random.f32();
        now += frame;
        clock.advance(frame)?.try_for_each(|dt| world.step(dt).map(drop))?;
        let (pose, shown) = (world.body(body)?.pose_at(clock.fraction()), (now - DT).max(0.0));
        assert!((pose.position.x - 2.0 * shown).abs() < 1e-4 && (pose.rotation.angle() - 0.5 * shown).abs() < 1e-4);
    }
    Ok(())
}

#[test]
fn a_force_gives_the_same_speed_at_any_frame_rate() -> Result<(), Error> {
    for rate in [20, 30, 50, 60, 144, 240] {
        let (mut world, mut clock) = (World::<1, 1, 1>::new(), Accumulator::new(DT)?);
        let body = world.add(Body::dynamic(), Shape::rect(2.0, 1.0)?)?;
        for _ in 0..rate {
            for dt in clock.advance(1.0 / rate as f32)? {
                world.apply_force(body, [6.0, 0.0])?;
                world.step(dt)?;
            }
        }
        assert!((world.body(body)?.velocity().x - 3.0).abs() < 1e-4, "{rate} Hz");
    }
    Ok(())
}

#[test]
fn frames_that_are_a_whole_number_of_steps_do_not_stutter() -> Result<(), Error> {
    for (rate, steps) in [(60.0, 1), (30.0, 2), (20.0, 3), (15.0, 4)] {
        let mut clock = Accumulator::new(DT)?;
        (0..1000).try_for_each(|_| clock.advance(1.0 / rate).map(|due| assert_eq!(due.len(), steps)))?;
    }
    Ok(())
}

#[cfg(feature = "sweep")]
#[test]
fn the_events_of_both_steps_of_a_long_frame_arrive_in_order() -> Result<(), Error> {
    use backstop::EventKind;

    let (mut world, mut clock) = (World::<3, 3, 2, 0, 8>::new(), Accumulator::new(DT)?);
    for tag in [1, 2] {
        world.add(Body::fixed().at([tag as f32, 0.0]).tag(tag), Shape::circle(0.1)?.sensor())?;
    }
    world.add(Body::dynamic().velocity([60.0, 0.0]), Shape::circle(0.1)?)?;
    clock.advance(2.0 * DT)?.try_for_each(|dt| world.step(dt).map(drop))?;
    let events: Vec<_> = world.events().map(|event| (event.kind, event.a.tag)).collect();
    assert_eq!(events, [(EventKind::Entered, 1), (EventKind::Left, 1), (EventKind::Entered, 2)]);
    Ok(())
}

#[test]
fn a_stall_is_capped_and_leaves_no_debt() -> Result<(), Error> {
    let mut clock = Accumulator::new(0.125)?.max_steps(3);
    assert_eq!((clock.advance(1.0625)?.len(), clock.dropped(), clock.fraction()), (3, 5, 0.5));
    assert_eq!((clock.advance(0.125)?.len(), clock.dropped(), clock.fraction()), (1, 0, 0.5));
    assert_eq!((clock.advance(f32::MAX)?.len(), clock.advance(0.0)?.len()), (3, 0));
    Ok(())
}

#[test]
fn bad_times_are_refused_and_change_nothing() -> Result<(), Error> {
    assert_eq!(Accumulator::new(0.0), Err(Error::TooSmall(Quantity::Time)));
    assert_eq!(Accumulator::new(16.0), Err(Error::TooLarge(Quantity::Time)));
    let mut clock = Accumulator::new(DT)?;
    assert_eq!(clock.advance(-0.01).err(), Some(Error::TooSmall(Quantity::Time)));
    assert_eq!(clock.advance(f32::NAN).err(), Some(Error::NotFinite(Quantity::Time)));
    assert_eq!(clock, Accumulator::new(DT)?);
    Ok(())
}
