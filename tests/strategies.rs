//! Each strategy alone, beside none; all four together; and one-way platforms with any of them.

use backstop::{AnyWorld, Body, BodyId, Error, Settings, Shape, Strategies, Vec2, World};

const DT: f32 = 1.0 / 60.0;

type Checked = Result<(), Error>;

fn world(strategies: Strategies, gravity: f32) -> World<8, 8, 16, 1> {
    let mut world = World::new();
    world.set_settings(Settings::new().strategies(strategies).gravity([0.0, -gravity])).unwrap();
    world
}

/// Where a body is after some steps.
fn after(world: &mut AnyWorld, steps: u32, body: BodyId) -> Result<Vec2, Error> {
    for _ in 0..steps {
        world.step(DT)?;
    }
    Ok(world.body(body)?.position())
}

#[cfg(feature = "substep")]
mod substep {
    use super::*;

    /// Of 20 cars at 70 m/s, which meet a 0.3 m rail at different moments of a step, how many get through.
    fn cars_through(strategies: Strategies) -> Result<u32, Error> {
        (0..20).try_fold(0, |through, k| {
            let mut world = world(strategies, 0.0);
            world.add(Body::fixed().at([3.0, 0.0]), Shape::rect(0.3, 10.0)?)?;
            let car =
                world.add(Body::dynamic().at([0.06 * k as f32, 0.0]).velocity([70.0, 0.0]), Shape::rect(0.5, 1.0)?)?;
            Ok(through + u32::from(after(&mut world, 10, car)?.x > 3.0))
        })
    }

    #[test]
    fn alone_it_keeps_a_car_behind_a_rail() -> Checked {
        assert!(cars_through(Strategies::NONE)? >= 6);
        assert_eq!(cars_through(Strategies::SUBSTEP)?, 0);
        Ok(())
    }

    #[test]
    fn a_car_needs_four_parts_and_a_round_hits_the_cap() -> Checked {
        for (speed, thickness, extra, capped) in [(70.0, 0.3, 3, 0), (800.0, 0.2, 7, 1)] {
            let mut world = world(Strategies::SUBSTEP, 0.0);
            world.add(Body::fixed().at([0.9, 0.0]), Shape::rect(thickness, 10.0)?)?;
            world.add(Body::dynamic().velocity([speed, 0.0]), Shape::circle(0.004)?)?;
            let report = world.step(DT)?;
            assert_eq!((report.substeps, report.substeps_capped), (extra, capped));
        }
        Ok(())
    }
}

#[cfg(feature = "sweep")]
mod sweep {
    use super::*;

    fn round(strategies: Strategies) -> Result<f32, Error> {
        let mut world = world(strategies, 0.0);
        world.add(Body::fixed().at([10.0, 0.0]), Shape::rect(0.2, 4.0)?)?;
        let round = world.add(Body::dynamic().velocity([800.0, 0.0]), Shape::circle(0.004)?.restitution(1.0))?;
        Ok(after(&mut world, 1, round)?.x)
    }

    #[test]
    fn alone_it_bounces_a_round_off_a_wall_and_loses_no_time() -> Checked {
        assert!((round(Strategies::NONE)? - 800.0 * DT).abs() < 1e-3);
        assert!((round(Strategies::SWEEP)? - (2.0 * 9.896 - 800.0 * DT)).abs() < 2e-3);
        Ok(())
    }

    #[test]
    fn two_bullets_meeting_mid_step_swap_velocities() -> Checked {
        let mut world = world(Strategies::SWEEP, 0.0);
        let shot = Shape::circle(0.01)?.restitution(1.0);
        let left = world.add(Body::bullet().at([-2.0, 0.0]).velocity([500.0, 0.0]), shot)?;
        let right = world.add(Body::bullet().at([2.0, 0.0]).velocity([-300.0, 0.0]), shot)?;
        world.step(DT)?;
        assert!((world.body(left)?.velocity().x + 300.0).abs() < 0.01);
        assert!((world.body(right)?.velocity().x - 500.0).abs() < 0.01);
        assert!((world.body(left)?.position().x - (1.98 - 300.0 * DT)).abs() < 2e-3);
        Ok(())
    }
}

#[cfg(feature = "speculative")]
mod speculative {
    use super::*;

    /// The deepest that any of 20 pinballs gets into a rising flipper, or beyond it.
    fn deepest(strategies: Strategies) -> Result<f32, Error> {
        let mut deepest = 0.0f32;
        for k in 0..20 {
            let mut world = world(strategies, 10.0);
            let flipper = world.add(Body::kinematic().spin(3.0), Shape::capsule([0.0, 0.0], [2.0, 0.0], 0.05)?)?;
            let start = Body::dynamic().at([1.0, 0.6 + 0.015 * k as f32]).velocity([0.0, -15.0]);
            let ball = world.add(start, Shape::circle(0.05)?.friction(0.0))?;
            for _ in 0..8 {
                let ball = after(&mut world, 1, ball)?;
                deepest = deepest.max(0.1 - world.body(flipper)?.pose().to_local(ball).y);
            }
        }
        Ok(deepest)
    }

    #[test]
    fn alone_it_keeps_a_pinball_on_a_swinging_flipper() -> Checked {
        assert!(deepest(Strategies::NONE)? > 0.2);
        let deepest = deepest(Strategies::SPECULATIVE)?;
        assert!(deepest < 0.01, "{deepest}");
        Ok(())
    }

    #[test]
    fn a_bounce_waits_until_the_gap_has_closed_and_is_not_lost() -> Checked {
        let mut world = world(Strategies::SPECULATIVE, 0.0);
        world.add(Body::fixed(), Shape::segment([-1.0, 0.0], [1.0, 0.0])?)?;
        let ball =
            world.add(Body::dynamic().at([0.0, 0.3]).velocity([0.0, -30.0]), Shape::circle(0.1)?.restitution(0.8))?;
        assert!((after(&mut world, 1, ball)?.y - 0.1).abs() < 0.005);
        world.step(DT)?;
        assert!((world.body(ball)?.velocity().y - 24.0).abs() < 0.01);
        Ok(())
    }
}

#[cfg(feature = "depenetration")]
mod depenetration {
    use super::*;

    /// What is left of a crate's overlap with the floor after some steps.
    fn overlap(settings: Settings, start: f32, steps: u32) -> Result<f32, Error> {
        let mut world = World::<2, 2, 2>::new();
        world.set_settings(settings)?;
        world.add(Body::fixed().at([0.0, -1.0]), Shape::rect(10.0, 2.0)?)?;
        let block = world.add(Body::dynamic().at([0.0, 1.0 - start]), Shape::rect(2.0, 2.0)?)?;
        let height = after(&mut world, steps, block)?.y;
        assert_eq!(world.body(block)?.velocity(), Vec2::ZERO);
        Ok(1.0 - height)
    }

    #[test]
    fn alone_it_lifts_a_buried_crate_by_a_fifth_a_step_without_throwing_it() -> Checked {
        assert!((overlap(Settings::new().strategies(Strategies::NONE), 0.105, 10)? - 0.105).abs() < 1e-6);
        for steps in [1, 2, 10, 25] {
            let left = overlap(Settings::new().strategies(Strategies::DEPENETRATION), 0.105, steps)?;
            assert!((left - (0.005 + 0.1 * 0.8f32.powi(steps as i32))).abs() < 1e-3, "{left} after {steps}");
        }
        Ok(())
    }

    #[test]
    fn it_obeys_its_three_settings() -> Checked {
        let alone = Settings::new().strategies(Strategies::DEPENETRATION);
        for (settings, start, left) in [
            (alone, 0.8, 0.76),
            (alone.max_overlap(0.5), 0.8, 0.7),
            (alone.correction(1.0), 0.1, 0.005),
            (alone.correction(1.0).slop(0.0), 0.1, 0.0),
            (alone.correction(1.0).slop(0.03), 0.1, 0.03),
            (alone.correction(0.0), 0.1, 0.1),
        ] {
            let found = overlap(settings, start, 1)?;
            assert!((found - left).abs() < 1e-3, "{found}, not {left}, with {settings:?}");
        }
        Ok(())
    }

    #[test]
    fn the_lighter_body_moves_further() -> Checked {
        let mut world = world(Strategies::DEPENETRATION, 0.0);
        let heavy = world.add(Body::dynamic(), Shape::circle(0.5)?.density(3.0))?;
        let light = world.add(Body::dynamic().at([0.895, 0.0]), Shape::circle(0.5)?)?;
        assert!((after(&mut world, 1, heavy)?.x + 0.005).abs() < 1e-5);
        assert!((world.body(light)?.position().x - 0.91).abs() < 1e-5);
        Ok(())
    }
}

#[cfg(all(feature = "substep", feature = "sweep", feature = "speculative", feature = "depenetration"))]
#[test]
fn the_report_shows_each_strategy_at_work_and_none_that_is_off() -> Checked {
    let work = |strategies| {
        let mut world = world(strategies, 10.0);
        let floor = world.add(Body::fixed().at([0.0, -1.0]), Shape::rect(40.0, 2.0)?)?;
        world.add(Body::bullet().at([-10.0, 5.0]).velocity([0.0, -800.0]), Shape::circle(0.01)?)?;
        world.add(Body::dynamic().at([-5.0, 0.4]), Shape::rect(1.0, 1.0)?)?;
        world.add(Body::dynamic().at([0.0, 0.501]), Shape::rect(1.0, 1.0)?)?;
        let blade = world.add(Body::dynamic().at([5.0, 5.0]).spin(50.0), Shape::rect(2.0, 0.1)?)?;
        world.add_joint(backstop::Joint::revolute(floor, blade, [5.0, 5.0]))?;
        let report = world.step(DT)?;
        Ok([report.substeps, report.sweeps, report.speculated, report.depenetrated].map(|count| count > 0))
    };
    assert_eq!(work(Strategies::ALL)?, [true; 4]);
    for (index, strategy) in EACH.into_iter().enumerate() {
        assert!(!work(Strategies::ALL.without(strategy))?[index], "{strategy:?}");
    }
    Ok(())
}

const EACH: [Strategies; 4] =
    [Strategies::SUBSTEP, Strategies::SWEEP, Strategies::SPECULATIVE, Strategies::DEPENETRATION];

/// Launches a character 0.4 m tall near a one-way platform, 2 m by 0.1 m with its top at the origin. Its foot's height
/// after some steps must pass the check, for each outline and every subset of the strategies.
fn on_every_subset(foot: [f32; 2], velocity: [f32; 2], steps: u32, check: impl Fn(f32) -> bool) -> Checked {
    let platforms = [Shape::rect(2.0, 0.1)?.placed([0.0, -0.05], 0.0)?, Shape::segment([-1.0, 0.0], [1.0, 0.0])?];
    let characters = [Shape::rect(0.2, 0.4)?, Shape::capsule([0.0, -0.1], [0.0, 0.1], 0.1)?, Shape::circle(0.2)?];
    for bits in 0..16 {
        let strategies = (0..4).filter(|k| bits >> k & 1 == 1).fold(Strategies::NONE, |set, k| set | EACH[k]);
        for (kind, (platform, character)) in platforms.iter().flat_map(|&p| characters.map(|c| (p, c))).enumerate() {
            let mut world = world(strategies, 10.0);
            world.add(Body::fixed(), platform.one_way([0.0, 1.0]).friction(1.0))?;
            let start = Body::dynamic().at([foot[0], foot[1] + 0.2]).velocity(velocity).fixed_rotation();
            let body = world.add(start, character.friction(1.0))?;
            let height = after(&mut world, steps, body)?.y - 0.2;
            assert!(check(height), "{strategies:?}, pairing {kind}, from {foot:?}: the foot is at {height}");
        }
    }
    Ok(())
}

fn stands(height: f32) -> bool {
    height.abs() < 0.011
}

#[test]
fn a_one_way_platform_catches_a_fall_at_25_metres_a_second() -> Checked {
    (0..8).try_for_each(|k| on_every_subset([0.0, 1.0 + 0.053 * k as f32], [0.0, -25.0], 60, stands))
}

#[test]
fn a_jump_goes_up_through_a_one_way_platform_and_lands_on_it() -> Checked {
    on_every_subset([0.0, -1.0], [0.0, 6.0], 36, |height| (height - 0.8).abs() < 0.06)?;
    on_every_subset([0.0, -1.0], [0.0, 6.0], 120, stands)
}

#[test]
fn a_jump_whose_foot_does_not_clear_a_one_way_platform_falls_back() -> Checked {
    // It rises 0.97 m.
    on_every_subset([0.0, -1.0], [0.0, 4.4], 60, |height| height < -1.4)
}

#[test]
fn a_foot_within_the_slop_of_a_one_way_platform_stays_on_it() -> Checked {
    on_every_subset([0.0, -0.002], [0.0, 0.0], 120, stands)
}

#[test]
fn a_one_way_platform_counts_its_width_at_the_moment_of_crossing() -> Checked {
    // Over it at the start of the step and past its end at the crossing; then the other way round.
    on_every_subset([0.5, 1.0], [90.0, -90.0], 1, |height| height < -0.4)?;
    on_every_subset([-1.5, 1.0], [90.0, -90.0], 1, |height| height > -0.011)
}
