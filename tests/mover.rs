//! The character mover, as a box and as a capsule, against mechanics.

use backstop::{Body, BodyId, BodyKind, Error, Filter, Gait, Mover, Quantity, Settings, Shape, Vec2, World};

const DT: f32 = 1.0 / 60.0;
const G: f32 = 20.0;
const UPRIGHT: [f32; 2] = [0.0, 1.0];

/// A world with a floor at y = 0, and a hero 0.6 m by 1.6 m whose origin is at its foot.
struct Stage {
    world: Box<World<48, 96, 96, 0, 16>>,
    hero: Mover,
    shape: Shape<'static>,
}

fn each_hero(test: impl Fn(&mut Stage) -> Result<(), Error>) {
    let shapes = [Shape::rect(0.6, 1.6).unwrap().placed([0.0, 0.8], 0.0), Shape::capsule([0.0, 0.3], [0.0, 1.3], 0.3)];
    for (shape, name) in shapes.map(Result::unwrap).into_iter().zip(["box", "capsule"]) {
        println!("{name}");
        let mut world = Box::new(World::new());
        world.set_settings(Settings::new().gravity([0.0, -G])).unwrap();
        world.add(Body::fixed().at([0.0, -0.5]), Shape::rect(200.0, 1.0).unwrap()).unwrap();
        let hero = Mover::new(&mut world, [0.0, 0.0], shape, Gait::new(UPRIGHT)).unwrap();
        let mut stage = Stage { world, hero, shape };
        stage.run(0.0, 1);
        test(&mut stage).unwrap();
    }
}

impl Stage {
    fn run(&mut self, speed: f32, steps: u32) -> Vec2 {
        for _ in 0..steps {
            self.hero.walk(speed);
            self.hero.advance(&mut self.world, DT).unwrap();
            self.world.step(DT).unwrap();
            assert!((self.place(self.hero.body()) - self.hero.position()).length() < 1e-4);
        }
        self.hero.position()
    }

    fn run_grounded(&mut self, speed: f32, steps: u32) -> Vec2 {
        for _ in 0..steps {
            self.run(speed, 1);
            assert!(self.hero.on_ground() && !self.hero.is_crushed(), "{:?}", self.hero);
        }
        self.hero.position()
    }

    fn put(&mut self, position: [f32; 2]) {
        self.hero.teleport(&mut self.world, position).unwrap();
    }

    fn gait(&mut self, gait: Gait) {
        self.hero.set_gait(&self.world, gait).unwrap();
    }

    fn block(&mut self, body: Body, [left, bottom]: [f32; 2], [width, height]: [f32; 2]) -> BodyId {
        let body = body.at([left + 0.5 * width, bottom + 0.5 * height]);
        self.world.add(body, Shape::rect(width, height).unwrap()).unwrap()
    }

    /// A ramp that rises from x = 2 for 4 m, to a plateau. Returns its height.
    fn ramp(&mut self, degrees: f32) -> f32 {
        let height = 4.0 * degrees.to_radians().tan();
        self.world.add(Body::fixed(), Shape::polygon(&[[2.0, 0.0], [6.0, 0.0], [6.0, height]]).unwrap()).unwrap();
        self.block(Body::fixed(), [6.0, 0.0], [40.0, height]);
        height
    }

    fn place(&self, body: BodyId) -> Vec2 {
        self.world.body(body).unwrap().position()
    }
}

#[track_caller]
fn assert_near(found: Vec2, expected: [f32; 2], tolerance: f32) {
    assert!((found - expected.into()).length() <= tolerance, "{found:?} is not {expected:?}");
}

#[test]
fn a_jump_follows_the_parabola() {
    each_hero(|stage| {
        stage.hero.jump(10.0);
        assert_near(stage.run(3.0, 30), [1.5, 10.0 * 10.0 / (2.0 * G)], 1e-3);
        assert!(!stage.hero.on_ground());
        assert_near(stage.run(3.0, 31), [3.05, 0.0], 1e-3);
        assert!(stage.hero.on_ground() && stage.hero.velocity().y == 0.0);
        Ok(())
    });
}

#[test]
fn thin_walls_and_ceilings_stop_it_at_any_speed() {
    each_hero(|stage| {
        let wall = stage.world.add(Body::fixed(), Shape::segment([0.4, 0.0], [0.4, 9.0])?)?;
        stage.world.add(Body::fixed(), Shape::segment([-9.0, 3.0], [9.0, 3.0])?)?;
        for speed in [0.05, 4.0, 7000.0] {
            stage.put([0.0, 0.0]);
            assert_near(stage.run(speed, 150), [0.1, 0.0], 1e-3);
            assert!(stage.hero.wall().is_some_and(|hit| hit.party.body == wall && hit.normal.x < -0.99));
            assert!(stage.hero.on_ground() && !stage.hero.on_ceiling() && stage.hero.velocity().x == 0.0);
        }
        stage.hero.jump(7000.0);
        assert_near(stage.run(7000.0, 1), [0.1, 1.4], 1e-3);
        assert!(stage.hero.on_ceiling() && stage.hero.on_wall() && stage.hero.velocity() == Vec2::ZERO);
        Ok(())
    });
}

#[test]
fn it_keeps_its_pace_and_the_ground_over_a_slope_both_ways() {
    for (degrees, speed) in [(10.0, 2.0), (30.0, 6.0), (45.0, 3.0), (50.0, 30.0)] {
        each_hero(|stage| {
            let (height, steps) = (stage.ramp(degrees), (10.0 / speed / DT).round() as u32);
            stage.gait(Gait::new(UPRIGHT).snap_distance(0.0).step_height(0.0));
            assert_near(stage.run_grounded(speed, steps), [10.0, height], 0.01);
            assert_near(stage.run_grounded(-speed, steps), [0.0, 0.0], 0.01);
            let resting = stage.run_grounded(speed, steps * 2 / 5);
            assert_eq!(stage.run_grounded(0.0, 60), resting);
            assert!(!stage.world.body(stage.hero.body())?.is_awake());
            Ok(())
        });
    }
}

#[test]
fn a_steep_slope_is_a_wall_that_it_slides_down() {
    each_hero(|stage| {
        stage.ramp(60.0);
        assert!(stage.run_grounded(8.0, 60).y < 0.01 && stage.hero.on_wall());
        for _ in 0..200 {
            if stage.hero.on_ground() {
                stage.hero.jump(6.0);
            }
            assert!(stage.run(8.0, 1).y < 0.9 + 0.01);
        }
        // Once on it, it gathers speed at g sin 60, of which sin 60 is downwards.
        stage.put([5.0, 5.8]);
        while !stage.hero.on_wall() {
            stage.run(0.0, 1);
        }
        let heights = [(); 3].map(|()| stage.run(0.0, 6).y);
        assert!(((heights[0] - 2.0 * heights[1] + heights[2]) / 0.01 + 0.75 * G).abs() < 0.1);
        Ok(())
    });
}

#[test]
fn it_can_jump_out_of_a_wedge_of_steep_slopes() {
    each_hero(|stage| {
        let notch = [Vec2::new(8.0, 5.0), Vec2::new(10.0, 1.0), Vec2::new(12.0, 5.0)];
        stage.world.add(Body::fixed(), Shape::chain(&notch)?)?;
        stage.put([10.5, 5.0]);
        stage.run(0.0, 90);
        let start = stage.run_grounded(0.0, 30);
        stage.hero.jump(10.0);
        assert_near(stage.run(0.0, 30), [10.0, start.y + 2.5], 0.01);
        Ok(())
    });
}

#[test]
fn it_takes_stairs_up_to_its_step_height_and_no_higher() {
    for speed in [0.2, 2.0, 9.0] {
        each_hero(|stage| {
            for stair in 0..4 {
                stage.block(Body::fixed(), [1.0 + 0.4 * stair as f32, 0.25 * stair as f32], [9.0, 0.25]);
            }
            stage.block(Body::fixed(), [4.0, 1.0], [1.0, 0.27]);
            let steps = (5.0 / speed / DT) as u32;
            let top = stage.run_grounded(speed, steps);
            assert_near(top, [3.7, 1.0], 0.01);
            assert!(stage.hero.on_wall());
            assert!(stage.run_grounded(-speed, steps).y.abs() < 1e-3);
            Ok(())
        });
    }
}

#[test]
fn it_falls_off_a_ledge_that_is_too_high_to_snap_down() {
    each_hero(|stage| {
        stage.block(Body::fixed(), [-2.0, 0.0], [3.0, 1.0]);
        stage.put([0.0, 1.0]);
        let airborne = (0..60).filter(|_| (stage.run(4.0, 1), !stage.hero.on_ground()).1).count();
        // Falling 1 m takes 19 steps. A capsule rolls the first 0.25 m round the edge.
        assert!((16..=19).contains(&airborne), "{airborne}");
        Ok(())
    });
}

#[test]
fn it_fits_a_passage_of_just_its_own_size() {
    each_hero(|stage| {
        for x in 1..9 {
            stage.block(Body::fixed(), [x as f32, 1.6], [1.0, 1.0]);
        }
        assert_near(stage.run_grounded(5.0, 120), [10.0, 0.0], 1e-3);
        Ok(())
    });
}

#[test]
fn it_jumps_up_through_a_one_way_platform_and_drops_back() {
    each_hero(|stage| {
        for height in [1.0, 2.0] {
            stage.world.add(Body::fixed().at([0.0, height - 0.05]), Shape::rect(4.0, 0.1)?.one_way(UPRIGHT))?;
        }
        stage.hero.jump(10.0);
        assert_near(stage.run(0.0, 60), [0.0, 2.0], 1e-3);
        for height in [1.0, 0.0, 0.0] {
            stage.hero.drop_through();
            assert_near(stage.run(0.0, 30), [0.0, height], 1e-3);
        }
        assert_near(stage.run(6.0, 30) + stage.run(-6.0, 30), [3.0, 0.0], 1e-3);
        Ok(())
    });
}

#[test]
fn it_rides_platforms_and_keeps_their_speed_in_a_jump() {
    for velocity in [[3.0, 0.0], [0.0, 12.0], [-20.0, -15.0]] {
        each_hero(|stage| {
            let lift = stage.block(Body::kinematic(), [-1.0, 49.9], [2.0, 0.1]);
            stage.put([0.0, 50.0]);
            stage.run(0.0, 1);
            stage.world.set_velocity(lift, velocity)?;
            assert_near(stage.run_grounded(0.5, 60) - stage.place(lift), [0.5, 0.05], 2e-3);
            stage.hero.jump(10.0);
            assert_near(stage.run(0.0, 30) - stage.place(lift), [0.5, 2.55], 2e-3);
            assert_near(stage.run(0.0, 40) - stage.place(lift), [0.5, 0.05], 0.03);
            assert!(stage.hero.on_ground());
            Ok(())
        });
    }
}

#[test]
fn a_rider_whose_body_is_made_dynamic_feels_no_force_from_its_ride() {
    each_hero(|stage| {
        let lift = stage.block(Body::kinematic().velocity([12.0, 0.0]), [-1.0, 49.9], [2.0, 0.1]);
        stage.put([0.0, 50.0]);
        stage.run(0.0, 3);
        stage.world.remove_body(lift)?;
        let body = stage.hero.body();
        stage.world.set_kind(body, BodyKind::Dynamic)?;
        let before = stage.world.body(body)?.velocity();
        stage.world.step(DT)?;
        assert!(before.x > 11.0 && stage.world.body(body)?.velocity().x == before.x);
        Ok(())
    });
}

#[test]
fn it_rides_a_turning_platform_and_a_conveyor() {
    each_hero(|stage| {
        let plank = stage.world.add(Body::kinematic().at([0.0, 5.0]), Shape::segment([-4.0, 0.0], [4.0, 0.0])?)?;
        stage.put([3.0, 5.0]);
        stage.run(0.0, 1);
        stage.world.set_spin(plank, 0.4)?;
        // The point that it stands on is up to half its width from its origin.
        assert_near(stage.run_grounded(0.0, 60), [3.0 * 0.4f32.cos(), 5.0 + 3.0 * 0.4f32.sin()], 0.14);
        stage.world.set_spin(plank, -0.4)?;
        assert_near(stage.run_grounded(0.0, 60), [3.0, 5.0], 0.02);

        stage.world.add(Body::fixed().at([30.0, 1.0]), Shape::rect(10.0, 1.0)?.conveyor(2.0))?;
        stage.put([30.0, 1.5]);
        stage.run(0.0, 1);
        assert_near(stage.run_grounded(1.0, 60), [33.0, 1.5], 1e-3);
        Ok(())
    });
}

#[test]
fn a_platform_pushes_it_however_fast_and_crushes_it_only_on_a_wall() {
    for speed in [1.0, 20.0, 400.0] {
        each_hero(|stage| {
            stage.world.add(Body::fixed(), Shape::segment([8.0, 0.0], [8.0, 9.0])?)?;
            let pusher = Body::kinematic().at([-2.0, 0.0]).velocity([speed, 0.0]);
            let pusher = stage.world.add(pusher, Shape::segment([0.0, 0.0], [0.0, 3.0])?)?;
            let mut crushed = false;
            while stage.place(pusher).x < 9.0 {
                let (at, face) = (stage.run(0.0, 1), stage.place(pusher).x);
                crushed |= stage.hero.is_crushed();
                assert!(at.x < 7.705 && at.y < 0.01);
                if face < 7.4 {
                    assert!(!crushed && (at.x - (face + 0.3).max(0.0)).abs() < 0.005, "{at:?} {face}");
                }
            }
            assert!(crushed);
            Ok(())
        });
    }
}

#[test]
fn a_lift_crushes_it_on_a_ceiling_and_a_turning_arm_sweeps_it_along() {
    each_hero(|stage| {
        stage.world.add(Body::fixed(), Shape::segment([-2.0, 4.0], [2.0, 4.0])?)?;
        let lift = stage.world.add(Body::kinematic().velocity([0.0, 2.0]), Shape::rect(2.0, 0.2)?)?;
        stage.put([0.0, 0.1]);
        assert_near(stage.run_grounded(0.0, 68), [0.0, 0.1 + 68.0 / 30.0], 2e-3);
        assert!(stage.run(0.0, 4).y < 2.405 && stage.hero.is_crushed());
        stage.world.remove_body(lift)?;

        stage.gait(Gait::top_down().gravity_scale(0.0));
        stage.put([3.0, 50.0]);
        let arm = Body::kinematic().at([0.0, 50.0]).angle(-1.0).spin(20.0);
        let arm = stage.world.add(arm, Shape::segment([0.0, 0.0], [30.0, 0.0])?)?;
        for _ in 0..15 {
            let middle = stage.run(0.0, 1) + Vec2::new(0.0, 0.8);
            assert!(stage.world.body(arm)?.pose().to_local(middle).y > 0.29 && !stage.hero.is_crushed());
        }
        Ok(())
    });
}

#[test]
#[cfg(all(feature = "sweep", feature = "depenetration"))] // Else the crates sink into the wall or each other.
fn it_pushes_a_crate_up_to_a_wall_and_no_further() {
    each_hero(|stage| {
        stage.world.add(Body::fixed(), Shape::segment([6.0, 0.0], [6.0, 9.0])?)?;
        let crates = [1.0, 4.0].map(|x| stage.block(Body::dynamic(), [x, 0.0], [0.8, 0.8]));
        let x = stage.run_grounded(2.0, 60).x;
        // It reaches the crate after 0.7 m. Each step, friction then takes 0.6 g dt off the speed of the push.
        assert!(
            (x - 0.7 - 0.65 * (2.0 - 0.6 * G * DT)).abs() < 2.0 * DT
                && (stage.place(crates[0]).x - x - 0.7).abs() < 0.05
        );
        for _ in 0..240 {
            stage.run_grounded(5.0, 1);
            assert!(stage.place(crates[1]).x < 5.61 && !stage.world.body(crates[0])?.was_squeezed());
        }
        assert_near(stage.hero.position(), [4.1, 0.0], 0.03);
        Ok(())
    });
}

#[test]
fn a_crate_moves_only_if_the_push_beats_its_friction() {
    // The crate's mass is 1, and friction holds it with 0.6 g = 12.
    for (force, distance) in [(0.0, 0.0), (11.0, 0.0), (14.0, 1.0)] {
        each_hero(|stage| {
            let load = stage.block(Body::dynamic(), [0.3, 0.0], [2.0, 0.5]);
            stage.gait(Gait::new(UPRIGHT).push_force(force));
            stage.run_grounded(4.0, 60);
            assert_near(stage.place(load), [1.3 + distance, 0.25], 0.03);
            Ok(())
        });
    }
}

#[test]
fn it_stands_on_a_crate_that_rides_a_lift() {
    each_hero(|stage| {
        let lift = stage.block(Body::kinematic(), [9.0, 1.0], [2.0, 0.2]);
        let load = stage.block(Body::dynamic(), [9.5, 1.2], [1.0, 1.0]);
        stage.put([10.0, 2.5]);
        stage.run(0.0, 30);
        for step in 0..240 {
            stage.world.set_velocity(lift, Vec2::new(1.0, 2.0) * (step as f32 * DT * 1.5).sin())?;
            assert_near(stage.run_grounded(0.0, 1) - stage.place(lift), [0.0, 1.1], 0.06);
            assert_near(stage.place(load) - stage.place(lift), [0.0, 0.6], 0.02);
        }
        Ok(())
    });
}

#[test]
fn movers_block_each_other_on_still_and_moving_ground() {
    for (speed, ride) in [(2.0, 0.0), (300.0, 0.0), (2.0, 6.0), (2.0, -6.0)] {
        each_hero(|stage| {
            let deck = stage.block(Body::kinematic().velocity([ride, 0.0]), [-10.0, 1.0], [20.0, 1.0]);
            stage.put([-1.0, 2.0]);
            let mut rival = Mover::new(&mut stage.world, [1.0, 2.0], stage.shape, Gait::new(UPRIGHT))?;
            let mut places = Vec::new();
            for _ in 0..90 {
                rival.walk(-speed);
                rival.advance(&mut stage.world, DT)?;
                places.push(stage.run(speed, 1).x - stage.place(deck).x);
                assert!(rival.position().x - stage.hero.position().x > 0.595);
            }
            assert!(rival.position().x - stage.hero.position().x < 0.605 && (places[89] - places[45]).abs() < 0.005);
            assert_eq!(stage.hero.wall().map(|wall| wall.party.body), Some(rival.body()));
            Ok(())
        });
    }
}

#[test]
#[cfg(feature = "sweep")]
fn its_body_sets_off_sensors_stops_bullets_and_is_found() {
    use backstop::{EventKind, QueryFilter};

    each_hero(|stage| {
        stage.world.add(Body::fixed().at([5.0, 1.0]), Shape::circle(0.05)?.sensor())?;
        stage.run(600.0, 1);
        let body = stage.hero.body();
        let events: Vec<_> = stage.world.events().map(|event| (event.kind, event.b.body)).collect();
        assert_eq!(events, [(EventKind::Entered, body), (EventKind::Left, body)]);

        let round = stage.world.add(Body::bullet().at([20.0, 1.0]).velocity([-800.0, 0.0]), Shape::circle(0.01)?)?;
        assert_near(stage.run(0.0, 2), [10.0, 0.0], 1e-3);
        assert!((stage.place(round).x - 10.31).abs() < 0.01);
        assert_eq!(stage.world.cast_ray([0.0, 1.0], [30.0, 0.0], QueryFilter::new())?.unwrap().party.body, body);
        Ok(())
    });
}

#[test]
fn it_slides_along_walls_when_seen_from_above_and_walks_on_them_when_told_to() {
    each_hero(|stage| {
        stage.gait(Gait::top_down().gravity_scale(0.0));
        stage.hero.set_velocity([3.0, -4.0]);
        assert_near(stage.run(3.0, 60), [3.0, 0.0], 1e-3);
        assert!(!stage.hero.on_ground());

        stage.block(Body::fixed(), [5.0, 0.0], [1.0, 20.0]);
        stage.world.set_settings(Settings::new().gravity([G, 0.0]))?;
        stage.gait(Gait::new([-1.0, 0.0]));
        assert_near(stage.run(2.0, 60), [4.7, 2.0], 1e-3);
        assert!(stage.hero.on_ground());
        Ok(())
    });
}

#[test]
fn one_made_inside_the_floor_comes_out_on_top() {
    each_hero(|stage| {
        stage.put([0.0, -0.4]);
        assert_near(stage.run_grounded(0.0, 1), [0.0, 0.0], 1e-3);
        Ok(())
    });
}

#[test]
fn bad_input_is_refused_and_changes_nothing() {
    each_hero(|Stage { world, hero, shape }| {
        let mut make = |shape, gait| Mover::new(world, [5.0, 0.0], shape, gait).err();
        assert_eq!(make(*shape, Gait::new([0.0, 0.0])), Some(Error::TooSmall(Quantity::Direction)));
        assert_eq!(make(*shape, Gait::new(UPRIGHT).max_slope(45.0)), Some(Error::TooLarge(Quantity::Angle)));
        assert_eq!(make(shape.sensor(), Gait::new(UPRIGHT)), Some(Error::WrongShapeKind));
        assert_eq!(make(Shape::segment([0.0, 0.0], UPRIGHT)?, Gait::new(UPRIGHT)), Some(Error::WrongShapeKind));
        assert_eq!(world.bodies().count(), 2);

        let before = *hero;
        assert_eq!(hero.advance(world, -1.0), Err(Error::TooSmall(Quantity::Time)));
        hero.walk(f32::NAN);
        assert_eq!(hero.advance(world, DT), Err(Error::NotFinite(Quantity::Velocity)));
        hero.walk(0.0);
        assert_eq!(*hero, before);
        world.remove_body(hero.body())?;
        assert_eq!(hero.advance(world, DT), Err(Error::StaleHandle));
        Ok(())
    });
}

#[test]
fn debris_that_does_not_block_it_is_shoved_aside() {
    each_hero(|stage| {
        let debris = Shape::rect(0.5, 0.8)?.filter(Filter::new().category(2));
        let debris = stage.world.add(Body::dynamic().at([1.0, 0.4]), debris)?;
        stage.gait(Gait::new(UPRIGHT).push_force(0.0).blocked_by(1));
        assert_near(stage.run_grounded(2.0, 60), [2.0, 0.0], 1e-3);
        assert!(stage.place(debris).x > 2.5);
        Ok(())
    });
}

#[test]
fn it_falls_no_faster_than_its_limit() {
    each_hero(|stage| {
        stage.gait(Gait::new(UPRIGHT).gravity_scale(0.5).max_fall_speed(5.0));
        stage.put([0.0, 20.0]);
        // Half a second to reach 5 m/s, and one more at that speed.
        assert_near(stage.run(0.0, 90), [0.0, 20.0 - 1.25 - 5.0], 1e-3);
        Ok(())
    });
}

#[test]
fn one_that_misses_its_turns_goes_on_from_where_it_was() {
    each_hero(|stage| {
        stage.block(Body::fixed(), [2.0, 0.0], [0.1, 3.0]);
        stage.run(6.0, 10);
        for _ in 0..30 {
            stage.world.step(DT)?;
        }
        assert_near(stage.run(6.0, 1), [1.1, 0.0], 1e-3);
        Ok(())
    });
}
