//! The scenes that are played under each setting of the floating-point unit.

use backstop::{
    AnyWorld, Body, Error, Explosion, Fate, Joint, Projectile, Projectiles, QueryFilter, Settings, Shape, Strategies,
    Vec2, World,
};

use crate::control::Control;
use crate::generate::{Kind, generate};
use crate::judge::Arrays;
use crate::scene::maps::Maps;
use crate::scene::options::EngineOptions;
use crate::scene::stage::Stage;
use crate::scene::units::Units;

type Room<const CONTACTS: usize, const PAIRS: usize> = World<32, 64, CONTACTS, 8, 4096, 1, 20, 8, PAIRS>;
type Build = fn(&mut AnyWorld) -> Result<(), Error>;

/// Long enough for a speed that falls by a tenth in each step to pass through the denormals.
const FADING_STEPS: usize = 1_200;

#[derive(Clone, Copy, Debug)]
pub enum Scene {
    /// The torture scene of this index.
    Torture(u64),
    /// The scene of this name in [`FADING`].
    Fading(&'static str),
}

/// The fading scenes, and as many torture scenes as the variable `SCENES` says.
pub fn all() -> impl Iterator<Item = Scene> {
    let count = std::env::var("SCENES").map_or(1_500, |count| count.parse().expect("SCENES is a number"));
    FADING.iter().map(|&(name, _)| Scene::Fading(name)).chain((0..count).map(Scene::Torture))
}

impl Scene {
    /// Builds the scene under `control(0)` and takes step `n` under `control(n)`. Gives the world's hash after each.
    pub fn play(self, control: impl Fn(usize) -> Control) -> Vec<u64> {
        let mut hashes = Vec::new();
        let mut next = |world: &AnyWorld| {
            hashes.push(world.hash());
            control(hashes.len()).set();
        };
        match self {
            Self::Torture(index) => torture(index, control(0), &mut next),
            Self::Fading(name) => fading(name, control(0), &mut next).expect(name),
        }
        Control::DEFAULT.set();
        hashes
    }
}

/// Some scenes are played in other units, with a small budget, or with one strategy alone.
fn torture(index: u64, control: Control, next: &mut dyn FnMut(&AnyWorld)) {
    let case = generate(0, index, Kind::at(index));
    let (mut options, mut units) = (EngineOptions::default(), Units::METRES);
    match index % 23 {
        0 | 1 => units = Units { scale: 32.0, flip_y: true },
        2 => options.budget = Some(1),
        3 => options.work = Some(100),
        4 => options.only = Some(Strategies::SUBSTEP),
        5 => options.only = Some(Strategies::SPECULATIVE),
        6 => options.only = Some(Strategies::DEPENETRATION),
        _ => {}
    }
    options.only = options.only.filter(|&only| Strategies::COMPILED.contains(only));
    let world: &mut AnyWorld = match case.arrays {
        Arrays::Ample => &mut Box::<Room<256, 3>>::default(),
        Arrays::Least => &mut Box::<Room<1, 1>>::default(),
        Arrays::Few => &mut Box::<Room<4, 3>>::default(),
    };
    let mut maps = Maps::default();
    control.set();
    let mut stage = Stage::load(world, &mut maps, &case.scene, &options, units).expect("a torture scene is valid");
    next(stage.world());
    for _ in 0..case.scene.steps {
        stage.step().expect("a torture scene is valid");
        next(stage.world());
    }
}

fn fading(name: &str, control: Control, next: &mut dyn FnMut(&AnyWorld)) -> Result<(), Error> {
    let (_, build) = FADING.iter().find(|scene| scene.0 == name).expect("the scene is listed");
    let mut world = Box::<Room<256, 3>>::default();
    control.set();
    world.set_settings(Settings::new().gravity([0.0, -10.0]).sleep(false))?;
    build(&mut world)?;
    next(&world);
    for _ in 0..FADING_STEPS {
        world.step(1.0 / 60.0)?;
        next(&world);
    }
    Ok(())
}

/// Vectors of no length; and motion that dies away at the origin, where no larger number hides it, and that is never put to sleep.
const FADING: [(&str, Build); 7] = [
    ("calls that come to nothing", |world| {
        let ball = world.add(Body::dynamic().gravity_scale(0.0), Shape::circle(0.5)?)?;
        world.add(Body::dynamic().at([3.0, 0.0]).gravity_scale(0.0).fixed_rotation(), Shape::rect(1.0, 1.0)?)?;
        world.step(1.0 / 60.0)?;
        for from in [[0.0, 0.0], [0.5, 0.5], [2.5, 0.5], [2.0, 0.0]] {
            world.explode(Explosion::new(from, 5.0, 0.0))?;
            world.apply_grip(ball, from, Vec2::X, 0.0)?;
            for motion in [[0.0, 0.0], [100.0, 0.0], [0.0, -100.0]] {
                world.cast_ray_all(from, motion, QueryFilter::new())?.count();
            }
            let mut shots = Projectiles::<1>::new();
            shots.fire(Projectile::new(from, Vec2::ZERO))?;
            shots.step(world, 1.0 / 60.0, QueryFilter::new(), |_, _| Fate::Bounce(0.0))?;
        }
        Ok(())
    }),
    ("damping", |world| {
        let adrift = Body::dynamic().gravity_scale(0.0).velocity([1.0, 1e-12]).spin(1e-9).damping(8.0, 8.0);
        world.add(adrift, Shape::rect(1.0, 1.0)?).map(drop)
    }),
    ("denormal speeds", |world| {
        let creeping = |body: Body| body.velocity([1e-40, -1e-37]).spin(3e-39);
        world.add(creeping(Body::dynamic()).gravity_scale(0.0), Shape::rect(1.0, 1.0)?)?;
        world.add(creeping(Body::kinematic()).at([0.0, 2.0]), Shape::rect(1.0, 1.0)?).map(drop)
    }),
    ("stack", |world| {
        world.add(Body::fixed().at([0.0, -1.0]), Shape::rect(10.0, 1.0)?)?;
        (0..3_u8).try_for_each(|k| world.add(Body::dynamic().at([0.0, k.into()]), Shape::rect(1.0, 1.0)?).map(drop))
    }),
    ("balls", |world| {
        world.add(Body::fixed().at([0.0, -1.0]), Shape::rect(10.0, 1.0)?)?;
        let ball = |x: f32| Body::dynamic().at([x, 0.0]).velocity([-0.1, 0.0]).damping(8.0, 8.0);
        [0.0, 1.0].into_iter().try_for_each(|x| world.add(ball(x), Shape::circle(0.5)?.restitution(0.5)).map(drop))
    }),
    ("pendulum", |world| {
        let mut above = world.add_body(Body::fixed())?;
        for y in [-0.5, -1.5, -2.5] {
            let link = Body::dynamic().at([0.0, y]).velocity([1e-9, 0.0]).damping(6.0, 6.0);
            let link = world.add(link, Shape::rect(0.1, 1.0)?)?;
            world.add_joint(Joint::revolute(above, link, [0.0, y + 0.5]))?;
            above = link;
        }
        Ok(())
    }),
    ("springs", |world| {
        let (ground, afloat) = (world.add_body(Body::fixed())?, Body::dynamic().gravity_scale(0.0));
        let slider = world.add(afloat.velocity([1.0, 0.0]), Shape::rect(1.0, 1.0)?)?;
        world.add_joint(Joint::wheel(ground, slider, Vec2::ZERO, Vec2::X).springiness(3.0, 1.0).damping(2.0))?;
        let flap = world.add(afloat.at([0.0, 3.0]).spin(1.0), Shape::rect(1.0, 1.0)?)?;
        world.add_joint(Joint::revolute(ground, flap, [0.0, 3.0]).damping(2.0)).map(drop)
    }),
];
