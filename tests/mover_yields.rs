//! A mover yields to whatever is driven against it, and presses nothing through a floor.
#![cfg(all(feature = "sweep", feature = "speculative", feature = "depenetration"))]

use backstop::{Body, BodyId, Error, Filter, Gait, Joint, Mover, Report, Settings, Shape, Vec2, World};

type Result<T = ()> = std::result::Result<T, Error>;

/// A hero 0.6 m by 1.6 m, whose origin is at its foot.
struct Stage {
    world: Box<World<24, 24, 64, 1>>,
    hero: Mover,
    dt: f32,
}

impl Stage {
    fn new(hertz: f32, foot: [f32; 2]) -> Result<Self> {
        let mut world = Box::new(World::new());
        world.set_settings(Settings::new().gravity([0.0, -10.0]))?;
        let hero =
            Mover::new(&mut world, foot, Shape::rect(0.6, 1.6)?.placed([0.0, 0.8], 0.0)?, Gait::new([0.0, 1.0]))?;
        Ok(Self { world, hero, dt: 1.0 / hertz })
    }

    fn block(&mut self, body: Body, at: [f32; 2], [width, height]: [f32; 2]) -> Result<BodyId> {
        self.world.add(body.at(at), Shape::rect(width, height)?)
    }

    fn step(&mut self) -> Result<Report> {
        self.hero.advance(&mut self.world, self.dt)?;
        self.world.step(self.dt)
    }

    /// A step in which nothing may be squeezed.
    fn calm_step(&mut self) -> Result<Report> {
        let report = self.step()?;
        assert!(report.squeezed.is_empty() && !self.hero.is_crushed(), "{report:?}");
        Ok(report)
    }

    fn steps(&self, seconds: f32) -> u32 {
        (seconds / self.dt).round() as u32
    }

    fn place(&self, body: BodyId) -> Vec2 {
        self.world.body(body).unwrap().position()
    }
}

#[test]
fn crates_under_it_stay_on_a_lift_that_starts_and_stops() -> Result {
    for (hertz, speed) in [(60.0, 2.0), (60.0, 3.0), (60.0, 8.0), (30.0, 3.0), (30.0, 8.0), (20.0, 15.0)] {
        for count in [1, 3] {
            let height = 0.5 * count as f32;
            let mut stage = Stage::new(hertz, [0.0, height + 0.1])?;
            let lift = stage.block(Body::kinematic(), [0.0, -0.1], [4.0, 0.2])?;
            let add = |k: usize| stage.block(Body::dynamic(), [0.0, 0.25 + 0.5 * k as f32], [1.0, 0.5]);
            let crates: Vec<_> = (0..count).map(add).collect::<Result<_>>()?;
            // The long stop lets everything land that the lift has thrown.
            for (rate, seconds) in [(0.0, 1.0), (1.0, 0.5), (0.0, 5.0), (-1.0, 0.5), (1.0, 2.0), (0.0, 5.0)] {
                stage.world.set_velocity(lift, [0.0, rate * speed])?;
                for _ in 0..stage.steps(seconds) {
                    let report = stage.calm_step()?;
                    let (low, high) = (stage.place(crates[0]).y, stage.place(crates[count - 1]).y);
                    let (sunk, trodden) = (stage.place(lift).y + 0.35 - low, high + 0.25 - stage.hero.position().y);
                    assert!(sunk < 0.01 && trodden < 0.01, "{hertz} {speed} {count}: {sunk} {trodden} {report:?}");
                }
            }
            let standing = stage.hero.position() - stage.place(lift);
            assert!(stage.hero.on_ground() && (standing.y - 0.1 - height).abs() < 0.03, "{hertz} {speed} {standing:?}");
        }
    }
    Ok(())
}

#[test]
fn a_ceiling_over_it_makes_a_real_squeeze_which_is_reported() -> Result {
    let mut stage = Stage::new(60.0, [0.0, 0.5])?;
    let lift = stage.block(Body::kinematic().velocity([0.0, 3.0]), [0.0, -0.1], [4.0, 0.2])?;
    let load = stage.block(Body::dynamic(), [0.0, 0.25], [1.0, 0.5])?;
    stage.block(Body::fixed(), [0.0, 3.6], [9.0, 1.0])?;
    // There is room for the lift to rise by 1 m, which takes 20 steps.
    for _ in 0..19 {
        stage.calm_step()?;
    }
    let mut reported = false;
    while stage.place(lift).y < 1.1 {
        reported |= stage.step()?.squeezed.iter().any(|body| body == load) && stage.hero.is_crushed();
        assert!(stage.hero.position().y < 1.505);
    }
    assert!(reported);
    Ok(())
}

#[test]
fn a_crate_that_a_platform_drives_pushes_it_along() -> Result {
    for speed in [0.5, 4.0, 30.0] {
        let mut stage = Stage::new(60.0, [0.0, 0.0])?;
        stage.block(Body::fixed(), [0.0, -0.5], [100.0, 1.0])?;
        let pusher = stage.block(Body::kinematic().velocity([speed, 0.0]), [-1.6, 0.5], [0.2, 1.0])?;
        let load = stage.block(Body::dynamic(), [-0.9, 0.4], [1.0, 0.8])?;
        for _ in 0..60 {
            stage.calm_step()?;
            let x = stage.place(load).x;
            assert!(x - stage.place(pusher).x > 0.59 && stage.hero.position().x - x > 0.785, "{speed}");
        }
    }
    Ok(())
}

#[test]
fn a_lift_that_passes_by_does_not_move_it() -> Result {
    let mut stage = Stage::new(60.0, [0.0, 0.5])?;
    stage.block(Body::fixed(), [-0.5, -0.1], [2.0, 0.2])?;
    stage.block(Body::dynamic(), [0.0, 0.25], [1.0, 0.5])?;
    stage.block(Body::kinematic().velocity([0.0, 8.0]), [1.52, -3.0], [2.0, 0.2])?;
    for _ in 0..60 {
        stage.calm_step()?;
        assert!((stage.hero.position() - Vec2::new(0.0, 0.5)).length() < 0.01);
    }
    Ok(())
}

#[test]
fn it_does_not_hold_back_a_lift_that_a_motor_drives() -> Result {
    let mut stage = Stage::new(30.0, [0.0, 0.1])?;
    let ground = stage.world.add_body(Body::fixed())?;
    let lift = stage.block(Body::dynamic(), [0.0, 0.0], [2.0, 0.2])?;
    stage.world.add_joint(Joint::prismatic(ground, lift, [0.0, 0.0], [0.0, 1.0]).motor(3.0, 1000.0))?;
    for _ in 0..30 {
        stage.calm_step()?;
    }
    // Alone, the lift would have risen by 3 m.
    let height = stage.place(lift).y;
    assert!(height > 2.5 && (stage.hero.position().y - height - 0.1).abs() < 0.01, "{height}");
    Ok(())
}

#[test]
fn what_it_lands_on_goes_into_it_and_not_into_a_moving_floor() -> Result {
    let mut stage = Stage::new(60.0, [0.0, 3.0])?;
    stage.hero.set_gait(&stage.world, Gait::new([0.0, 1.0]).blocked_by(1))?;
    let floor = stage.block(Body::kinematic().velocity([0.0, 0.5]), [0.0, -0.1], [9.0, 0.2])?;
    let debris = Shape::rect(0.4, 0.2)?.filter(Filter::new().category(2));
    let debris = stage.world.add(Body::dynamic().at([0.0, 0.1]), debris)?;
    for _ in 0..90 {
        assert!(stage.step()?.squeezed.is_empty());
        // Their two skins are 2 cm.
        assert!(stage.place(debris).y - stage.place(floor).y > 0.18);
    }
    Ok(())
}

#[test]
fn it_walks_off_a_crate_and_leaves_it_where_it_was() -> Result {
    for speed in [2.0, 6.0, 20.0] {
        let mut stage = Stage::new(60.0, [0.0, 0.21])?;
        stage.block(Body::fixed(), [0.0, -0.5], [100.0, 1.0])?;
        let load = stage.block(Body::dynamic(), [0.0, 0.1], [1.0, 0.2])?;
        for step in 0..60 {
            stage.hero.walk(if step < 10 { 0.0 } else { speed });
            assert!(stage.calm_step()?.held.is_empty() && (step < 10 || stage.hero.on_ground()));
        }
        assert!((stage.place(load) - Vec2::new(0.0, 0.1)).length() < 0.005 && stage.hero.position().y.abs() < 1e-3);
    }
    Ok(())
}
