//! Finds how many boxes, balls or cars a device can step in a given time.

use backstop::{AnyWorld, Body, Error, Joint, Settings, Shape, Vec2, World};

use crate::Clock;

/// Room for `N` moving bodies of any of the crowds, and the ground.
#[macro_export]
macro_rules! crowd_world {
    ($n:expr) => {
        $crate::fit::Room<{ $n + 1 }, { $n + 4 }, { 2 * $n }, { 2 * $n / 3 }>
    };
}

pub type Room<const B: usize, const S: usize, const C: usize, const J: usize> = World<B, S, C, J, 0, 0, 0, 4, 2>;

/// Adds this many things to an empty world.
type Crowd = fn(&mut AnyWorld, u16) -> Result<(), Error>;

/// A second of play, in which nothing sleeps.
const STEPS: u32 = 60;
const GRAVITY: [f32; 2] = [0.0, -10.0];

/// For boxes, balls and cars in turn: the mean ticks of a step with one, the most whose mean step takes no more than
/// `budget` ticks, and the worst step with that many. It ends early if the world is too small.
pub fn counts(world: &mut AnyWorld, clock: Clock, budget: u32) -> impl Iterator<Item = u64> {
    let crowds: [Crowd; 3] = [boxes, balls, cars];
    crowds.into_iter().map_while(move |crowd| search(world, clock, budget, crowd).ok()).flatten().map(u64::from)
}

/// The cost is nearly in proportion to the count, so each trial says where to try next.
fn search(world: &mut AnyWorld, clock: Clock, budget: u32, crowd: Crowd) -> Result<[u32; 3], Error> {
    let (mut fits, mut too_many, mut count, mut one, mut worst) = (0, u16::MAX, 1, 0, 0);
    loop {
        let (mean, longest) = time(world, clock, crowd, count)?;
        one = if count == 1 { mean } else { one };
        if mean <= budget {
            (fits, worst) = (count, longest);
        } else {
            too_many = count;
        }
        if fits + 1 == too_many {
            return Ok([one, fits.into(), worst]);
        }
        let guess = u64::from(count) * u64::from(budget) / u64::from(mean.max(1));
        count = guess.max((fits + 1).into()).min((too_many - 1).into()) as u16;
    }
}

/// The mean step and the worst, in ticks.
fn time(world: &mut AnyWorld, clock: Clock, crowd: Crowd, count: u16) -> Result<(u32, u32), Error> {
    world.clear();
    crowd(world, count)?;
    let (mut total, mut worst) = (0, 0);
    for _ in 0..STEPS {
        let start = clock();
        let report = world.step(1.0 / 60.0)?;
        let ticks = clock().wrapping_sub(start) & 0xff_ffff;
        if let Some(capacity) = report.overflow.iter().next() {
            return Err(Error::Full(capacity));
        }
        (total, worst) = (total + ticks, ticks.max(worst));
    }
    Ok((total / STEPS, worst))
}

/// Gravity, and a floor whose top runs from x = -100 to 100.
fn ground(world: &mut AnyWorld) -> Result<(), Error> {
    world.set_settings(Settings::new().gravity(GRAVITY).sleep(false))?;
    world.add(Body::fixed().at([0.0, -0.5]), Shape::rect(200.0, 1.0)?).map(drop)
}

/// Half-metre boxes that drop 10 cm onto each other, in stacks of four.
fn boxes(world: &mut AnyWorld, count: u16) -> Result<(), Error> {
    ground(world)?;
    (0..count).try_for_each(|k| {
        let at = [f32::from(k / 4) - 99.0, 0.35 + 0.6 * f32::from(k % 4)];
        world.add(Body::dynamic().at(at), Shape::rect(0.5, 0.5)?).map(drop)
    })
}

/// Bullets of 20 cm that bounce about at 10 m/s, in a square room with about a square metre for each.
fn balls(world: &mut AnyWorld, count: u16) -> Result<(), Error> {
    world.set_settings(Settings::new().gravity(Vec2::ZERO).sleep(false))?;
    let side = count.isqrt() + 1;
    let (room, far) = (world.add_body(Body::fixed())?, f32::from(side));
    for [a, b] in
        [[[0.0, 0.0], [far, 0.0]], [[far, 0.0], [far, far]], [[far, far], [0.0, far]], [[0.0, far], [0.0, 0.0]]]
    {
        world.add_shape(room, Shape::segment(a, b)?)?;
    }
    (0..count).try_for_each(|k| {
        let at = [f32::from(k % side) + 0.5, f32::from(k / side) + 0.5];
        let velocity = backstop::Rot::from_angle(0.5 + 2.4 * f32::from(k)).apply(Vec2::new(10.0, 0.0));
        world
            .add(Body::bullet().at(at).velocity(velocity), Shape::circle(0.1)?.restitution(1.0).friction(0.0))
            .map(drop)
    })
}

/// Each is a chassis on two sprung and driven wheels, and pulls away along the floor.
fn cars(world: &mut AnyWorld, count: u16) -> Result<(), Error> {
    ground(world)?;
    (0..count).try_for_each(|k| {
        let x = 2.5 * f32::from(k) - 98.0;
        let chassis = world.add(Body::dynamic().at([x, 0.6]), Shape::rect(1.5, 0.3)?)?;
        [[x - 0.5, 0.25], [x + 0.5, 0.25]].into_iter().try_for_each(|hub| {
            let wheel = world.add(Body::dynamic().at(hub), Shape::circle(0.25)?)?;
            let joint = Joint::wheel(chassis, wheel, hub, [0.0, 1.0]).springiness(5.0, 0.7).motor(-20.0, 0.3);
            world.add_joint(joint).map(drop)
        })
    })
}
