//! The game's say at the moment of impact.

use backstop::{Impact, Response};

use crate::*;

/// Takes steps, and returns what the hook was asked.
fn play(world: &mut AnyWorld, steps: u32, answer: impl Fn(&Impact) -> Response) -> Vec<Impact> {
    let mut asked = Vec::new();
    for _ in 0..steps {
        let hook = |impact: &Impact| {
            asked.push(*impact);
            answer(impact)
        };
        world.step_with(DT, hook).unwrap();
    }
    asked
}

fn obstacles(asked: &[Impact]) -> Vec<u32> {
    asked.iter().map(|impact| impact.obstacle.tag).collect()
}

#[test]
fn the_hook_is_told_the_impact_and_each_answer_is_obeyed_for_the_rest_of_the_step() -> Checked {
    let slide = Vec2::new(0.0, 120.0);
    for (answer, leaves) in [
        (Response::Bounce, Vec2::new(-600.0, 0.0)),
        (Response::Break, Vec2::new(-600.0, 0.0)),
        (Response::Pass, Vec2::new(600.0, 0.0)),
        (Response::Stop, Vec2::ZERO),
        (Response::Leave(Vec2::new(-60.0, 30.0)), Vec2::new(-60.0, 30.0)),
        (Response::Leave(slide + Vec2::X * 500.0), slide),
        (Response::Leave(Vec2::new(f32::NAN, 0.0)), Vec2::ZERO),
    ] {
        let mut world = space();
        let wall = world.add(Body::fixed().at([5.2, 0.0]), rect(0.2, 9.0))?;
        let ball = world.add(Body::dynamic().velocity([600.0, 0.0]), elastic(0.1).hooked())?;
        let [impact] = play(&mut world, 1, |_| answer)[..] else { panic!("{answer:?}") };
        assert_eq!((impact.mover.body, impact.obstacle.body, impact.normal), (ball, wall, -Vec2::X));
        assert_eq!((impact.speed, impact.velocity.x), (600.0, 600.0));
        assert_near!(impact.time, 0.5 * DT, 5e-6);
        assert_near!(impact.point.x, 5.1, 0.003);
        assert_near!((velocity(&world, ball) - leaves).length(), 0.0, 0.01);
        assert_near!((place(&world, ball) - Vec2::X * 5.0 - leaves * (0.5 * DT)).length(), 0.0, 0.005);
        assert_eq!(world.shape(shape_of(&world, wall))?.is_enabled(), answer != Response::Break);
    }
    Ok(())
}

#[test]
fn leaving_is_at_the_given_velocity_whatever_the_friction() -> Checked {
    let mut world = space();
    world.add(Body::fixed().at([1.0, 0.0]), rect(0.2, 9.0).friction(5.0))?;
    let ball = world.add(Body::dynamic().velocity([90.0, 0.0]), circle(0.1).hooked())?;
    play(&mut world, 1, |_| Response::Leave(Vec2::new(50.0, 20.0)));
    assert_near!((velocity(&world, ball) - Vec2::new(0.0, 20.0)).length(), 0.0, 0.01);
    Ok(())
}

#[test]
fn a_breakout_ball_never_hits_a_dead_brick() -> Checked {
    for (speed, steps) in [(3000.0, 1), (10.0, 300)] {
        let mut world = space();
        world.add(Body::fixed().at([-1.0, 0.0]), rect(0.2, 1.0))?;
        world.add(Body::fixed().at([3.0, 0.0]), rect(0.2, 1.0))?;
        for tag in 1..=4 {
            world.add(Body::fixed().at([0.8 + 0.2 * tag as f32, 0.0]).tag(tag), rect(0.2, 1.0))?;
        }
        world.add(Body::dynamic().velocity([speed, 0.0]), elastic(0.1).hooked())?;
        let asked =
            play(&mut world, steps, |impact| if impact.obstacle.tag > 0 { Response::Break } else { Response::Bounce });
        assert_eq!(obstacles(&asked)[..11], [1, 0, 2, 0, 3, 0, 4, 0, 0, 0, 0]);
    }
    Ok(())
}

#[test]
fn a_shot_pierces_each_target_once_and_stops_at_the_wall() -> Checked {
    for speed in [900.0, 31.0, 2.0, 0.4] {
        for kind in [Body::fixed(), Body::dynamic()] {
            let mut world = space();
            let targets =
                [1, 2, 3].map(|tag| world.add(kind.at([0.4 * tag as f32, 0.0]).tag(tag), rect(0.3, 1.0)).unwrap());
            world.add(Body::fixed().at([2.0, 0.0]).tag(4), rect(0.2, 1.0))?;
            let shot = world.add(Body::bullet().velocity([speed, 0.0]), circle(0.02).hooked())?;
            let asked =
                play(&mut world, 300, |impact| if impact.obstacle.tag < 4 { Response::Pass } else { Response::Stop });
            assert_eq!(obstacles(&asked), [1, 2, 3, 4], "at {speed}");
            assert_near!(place(&world, shot).x, 1.88, 0.007);
            assert_eq!(targets.map(|target| velocity(&world, target)), [Vec2::ZERO; 3]);
        }
    }
    Ok(())
}

#[test]
fn a_shot_ignores_its_shooter_on_the_way_out_and_hits_on_the_way_back() -> Checked {
    for (start, speed) in [(0.0, 300.0), (-0.3, 300.0), (0.3, 300.0), (0.0, 3.0), (0.3, 3.0)] {
        let mut world = space();
        let shooter = world.add(Body::dynamic().tag(1), circle(0.5))?;
        world.add(Body::fixed().at([2.0, 0.0]).tag(2), rect(0.2, 1.0))?;
        world.add(Body::bullet().at([start, 0.0]).velocity([speed, 0.0]), elastic(0.02).hooked())?;
        let asked = play(&mut world, 90, |impact| match impact.obstacle.tag {
            1 if impact.velocity.x > 0.0 => Response::Pass,
            1 => Response::Stop,
            _ => Response::Bounce,
        });
        assert!(obstacles(&asked).ends_with(&[2, 1]) && asked.len() <= 3, "{start}, {speed}: {:?}", obstacles(&asked));
        assert_near!(place(&world, shooter).length(), 0.0, 1e-4);
    }
    Ok(())
}

#[test]
fn a_body_that_rests_is_asked_about_once() -> Checked {
    for height in [0.5, 0.501, 0.52, 3.0] {
        let (mut world, _) = ground();
        let block = world.add(Body::dynamic().at([0.0, height]).never_sleeps(), rect(1.0, 1.0).hooked())?;
        assert_eq!(play(&mut world, 120, |_| Response::Bounce).len(), 1, "from {height}");
        assert_near!(place(&world, block).y, 0.5, 0.006);
    }
    Ok(())
}

#[test]
fn breaking_a_brick_drops_what_slept_on_it() -> Checked {
    let (mut world, _) = ground();
    world.add(Body::fixed().at([0.0, 3.0]), rect(1.0, 1.0))?;
    let vase = world.add(Body::dynamic().at([0.0, 3.6]), rect(0.2, 0.2).events())?;
    run(&mut world, 60);
    world.add(Body::dynamic().at([-2.0, 3.0]).velocity([200.0, 0.0]), elastic(0.1).hooked())?;
    play(&mut world, 1, |_| Response::Break);
    assert_eq!(kinds(&mut world), [EventKind::Began, EventKind::Ended]);
    run(&mut world, 90);
    assert_near!(place(&world, vase).y, 0.1, 0.006);
    Ok(())
}

#[test]
fn no_answer_sends_a_body_through_a_wall_that_is_still_solid() -> Checked {
    let mut rng = fastrand::Rng::with_seed(4);
    let mut world = sky();
    room(&mut world, Body::fixed(), 1.0);
    let ball = world.add(Body::dynamic(), rect(0.05, 0.1).hooked())?;
    for _ in 0..300 {
        world.step_with(DT, |_| {
            Response::Leave(Vec2::new(signed(&mut rng), signed(&mut rng)) * 1e5f32.powf(rng.f32()))
        })?;
        assert!(reach(place(&world, ball)) < 1.0);
    }
    Ok(())
}

#[test]
fn to_pass_through_shapes_takes_none_of_the_budget_of_impacts() -> Checked {
    let mut world = space();
    world.set_settings(Settings::new().gravity([0.0, 0.0]).impact_budget(2))?;
    for coin in 1..=8 {
        world.add(Body::fixed().at([coin as f32, 0.0]), circle(0.1))?;
    }
    let ball = world.add(Body::dynamic().velocity([10.0 / DT, 0.0]), circle(0.1).hooked())?;
    assert_eq!(play(&mut world, 1, |_| Response::Pass).len(), 8);
    assert_near!(place(&world, ball).x, 10.0, 1e-3);
    Ok(())
}
