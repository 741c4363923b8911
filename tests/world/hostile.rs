//! Random calls with hostile values, on a tiny world.

use std::collections::HashSet;

use backstop::geometry::Mass;
use backstop::{BodyKind, Filter, Joint, JointId, Response, Strategies};
use fastrand::Rng;

use crate::*;

type Tiny = World<5, 8, 4, 3, 8, 0, 0, 3, 2>;

const HOSTILE: [f32; 22] = [
    f32::NAN,
    f32::INFINITY,
    f32::MAX,
    f32::MIN_POSITIVE,
    1e-45,
    0.0,
    1e-20,
    1e-12,
    1e-6,
    0.001,
    0.002,
    0.25,
    1.0,
    10.0,
    100.0,
    200.0,
    1000.0,
    2048.0,
    1e4,
    1e7,
    1e14,
    1e18,
];

/// All that a game can see of the bodies and their shapes.
pub fn describe(world: &AnyWorld) -> Vec<u32> {
    let mut words = Vec::new();
    for body in world.bodies() {
        let (at, velocity, turn) = (body.position(), body.velocity(), body.rotation());
        let numbers =
            [at.x, at.y, turn.cos(), turn.sin(), velocity.x, velocity.y, body.spin(), body.mass(), body.inertia()];
        assert!(
            numbers.iter().all(|x| x.is_finite()) && (turn.apply(Vec2::X).length() - 1.0).abs() < 1e-3,
            "{numbers:?}"
        );
        words.extend(numbers.map(f32::to_bits));
        words.extend([body.id().to_bits(), body.kind() as u32, body.is_awake().into(), body.is_enabled().into()]);
        for shape in body.shapes().map(|shape| world.shape(shape).unwrap()) {
            words.extend([shape.id().to_bits(), shape.is_enabled().into(), shape.friction().to_bits()]);
            words.extend(shape.hull().iter().flat_map(|hull| hull.corners()).map(|corner| corner.x.to_bits()));
        }
    }
    words
}

/// Draws the arguments of one call. A copy makes the same call again.
#[derive(Clone)]
struct Caller {
    rng: Rng,
    /// One number in this many is hostile.
    rarity: u8,
    joints: Vec<JointId>,
}

impl Caller {
    fn number(&mut self, usual: f32) -> f32 {
        if self.rng.u8(..self.rarity) > 0 {
            return usual * self.rng.f32();
        }
        HOSTILE[self.rng.usize(..HOSTILE.len())] * if self.rng.u8(..4) == 0 { -1.0 } else { 1.0 }
    }

    fn signed(&mut self, usual: f32) -> f32 {
        self.number(usual) * if self.rng.bool() { -1.0 } else { 1.0 }
    }

    fn vector(&mut self, usual: f32) -> Vec2 {
        Vec2::new(self.signed(usual), self.signed(usual))
    }

    /// Usually one of these, and otherwise whatever lies in a nearby slot.
    fn handle<T: Copy>(&mut self, known: &[T], from_bits: fn(u32) -> T) -> T {
        let any = from_bits(self.rng.u32(..10) | self.rng.u32(..3) << 16);
        self.rng.choice(known).copied().filter(|_| self.rng.u8(..12) > 0).unwrap_or(any)
    }

    fn body(&mut self) -> Body {
        let body =
            [Body::fixed(), Body::kinematic(), Body::dynamic(), Body::dynamic(), Body::bullet()][self.rng.usize(..5)];
        let body = body.at(self.vector(1.0)).angle(self.signed(3.0));
        match self.rng.u8(..6) {
            0 => body.fixed_rotation().gravity_scale(self.signed(2.0)),
            1 => body.damping(self.number(1.0), self.number(1.0)).speed_cap(self.number(9.0)),
            2 => body,
            _ => body.velocity(self.vector(30.0)).spin(self.signed(30.0)),
        }
    }

    fn shape<'a>(&mut self, points: &'a [Vec2]) -> Result<Shape<'a>, Error> {
        let shape = match self.rng.u8(..9) {
            0 | 1 => Shape::circle(self.number(1.0))?,
            2 => Shape::capsule(self.vector(1.0), self.vector(1.0), self.number(0.5))?,
            3 => Shape::segment(self.vector(2.0), self.vector(2.0))?,
            4 => Shape::polygon(points)?,
            5 => Shape::enclosing(points)?.rounded(self.number(0.2))?,
            6 => Shape::chain(points)?,
            _ => Shape::rect(self.number(2.0), self.number(2.0))?.placed(self.vector(0.5), self.signed(3.0))?,
        };
        let shape = shape.density(self.number(5.0)).friction(self.number(1.0)).restitution(self.number(1.0));
        Ok(match self.rng.u8(..12) {
            0 => shape.one_way(self.vector(1.0)),
            1 => shape.conveyor(self.signed(5.0)),
            2 => shape.rolling_resistance(self.number(0.3)),
            3 => shape.sensor(),
            4 => shape.sensor_of_sensors(),
            5 | 6 => shape.events(),
            7 => shape.hooked().events(),
            _ => shape,
        })
    }

    fn joint(&mut self, a: BodyId, b: BodyId) -> Joint {
        let (p, q) = (self.vector(1.0), self.vector(1.0));
        let joint = match self.rng.u8(..8) {
            0 => Joint::revolute(a, b, p),
            1 => Joint::weld(a, b, p),
            2 => Joint::prismatic(a, b, p, q),
            3 => Joint::wheel(a, b, p, q).springiness(self.number(9.0), self.number(1.0)),
            4 => Joint::rod(a, b, p, q),
            5 => Joint::rope(a, b, p, q),
            6 => Joint::spring(a, b, p, q).springiness(self.number(9.0), self.number(1.0)),
            _ => Joint::target(a, p, self.number(100.0)),
        };
        if self.rng.bool() { joint.collide_connected() } else { joint }
    }

    fn settings(&mut self) -> Settings {
        let settings = Settings::new().gravity(self.vector(20.0)).impact_budget([0, 1, 8, 64][self.rng.usize(..4)]);
        match self.rng.u8(..8) {
            0 => settings.unit(self.number(50.0)),
            1 => settings.slop(self.number(0.01)).correction(self.number(1.0)).max_overlap(self.number(1.0)),
            2 => settings.strategies(Strategies::ALL.without(Strategies::SWEEP)).max_substeps(self.rng.u8(..)),
            3 => settings.strategies(Strategies::SUBSTEP),
            _ => settings,
        }
    }

    fn answer(&mut self) -> Response {
        [Response::Bounce, Response::Pass, Response::Stop, Response::Break, Response::Leave(self.vector(50.0))]
            [self.rng.usize(..5)]
    }

    fn call(&mut self, world: &mut AnyWorld) -> Checked {
        let bodies: Vec<_> = world.bodies().map(|body| body.id()).collect();
        let shapes: Vec<_> = world.bodies().flat_map(|body| body.shapes()).collect();
        let [body, other] = [(); 2].map(|()| self.handle(&bodies, BodyId::from_bits));
        let (shape, joint) =
            (self.handle(&shapes, ShapeId::from_bits), self.handle(&self.joints.clone(), JointId::from_bits));
        let points: Vec<_> = (0..self.rng.u8(..5)).map(|_| self.vector(1.5)).collect();
        let flag = self.rng.u8(..3) > 0;
        match self.rng.u8(..64) {
            0..=9 => world.add(self.body(), self.shape(&points)?).map(drop),
            10 => world.add_body(self.body()).map(drop),
            11 | 12 => world.add_shape(body, self.shape(&points)?).map(drop),
            13 | 14 => world.replace_shape(shape, self.shape(&points)?),
            15 | 16 => world.remove_body(body),
            17 => world.remove_shape(shape),
            18 => world.set_enabled(body, flag),
            19 => world.set_shape_enabled(shape, flag),
            20 => world.set_kind(body, [BodyKind::Static, BodyKind::Kinematic, BodyKind::Dynamic][self.rng.usize(..3)]),
            21 => world.set_bullet(body, flag),
            22 => {
                let mass = Mass { mass: self.number(9.0), center: self.vector(1.0), inertia: self.number(9.0) };
                world.set_mass(body, flag.then_some(mass))
            }
            23 => world.set_velocity(body, self.vector(300.0)),
            24 => world.set_spin(body, self.signed(300.0)),
            25 | 26 => world.teleport(body, self.vector(1.0), self.signed(3.0)),
            27 => world.move_to(body, self.vector(1.0), self.signed(3.0), self.number(0.1)),
            28 => world.apply_force_at(body, self.vector(100.0), self.vector(1.0)),
            29 => world.apply_impulse_at(body, self.vector(10.0), self.vector(1.0)),
            30 => world.apply_torque(body, self.signed(100.0)),
            31 => world.set_gravity_scale(body, self.signed(2.0)),
            32 => world.set_ground_friction(body, self.number(9.0)),
            33 => world.set_filter(shape, Filter::new().group(self.rng.u16(..2)).mask(flag.into())),
            34 => world.set_material(shape, self.number(1.0), self.number(1.0)),
            35..=38 => world.add_joint(self.joint(body, other)).map(|joint| self.joints.push(joint)),
            39 => world.remove_joint(joint),
            40 => world.set_motor(joint, self.signed(30.0), self.number(100.0)),
            41 => world.set_limits(joint, flag.then_some([-self.number(1.0), self.number(1.0)])),
            42 => world.set_length(joint, self.number(2.0)),
            43 => world.set_target(joint, self.vector(3.0)),
            44 => world.set_settings(self.settings()),
            45..=49 => world.step(self.number(0.25)).map(drop),
            _ => world.step_with(DT, |_| self.answer()).map(drop),
        }
    }
}

/// One world gets every call, and its twin only those that were accepted, so they part if a refusal leaves a trace.
/// Returns how many calls were refused.
fn play(seed: u64) -> u32 {
    let (mut world, mut twin, mut refused) = (Tiny::new(), Tiny::new(), 0);
    let mut caller = Caller { rng: Rng::with_seed(seed), rarity: [2, 6, 40][seed as usize % 3], joints: Vec::new() };
    let mut open = HashSet::new();
    for _ in 0..150 {
        let mut copy = caller.clone();
        match caller.call(&mut world) {
            Ok(()) => copy.call(&mut twin).unwrap(),
            Err(_) => refused += 1,
        }
        assert_eq!(
            (describe(&world), world.usage(), world.settings()),
            (describe(&twin), twin.usage(), twin.settings())
        );
        caller.joints.retain(|&joint| world.joint(joint).is_ok());
        for &joint in &caller.joints {
            let state = world.joint(joint).unwrap();
            assert!(
                state.force().is_finite() && state.torque().is_finite() && twin.joint(joint) == Ok(state),
                "{state:?}"
            );
        }
        while let Some(event) = world.next_event() {
            assert!(
                twin.next_event() == Some(event) && event.impulse.is_finite() && event.point.is_finite(),
                "{event:?}"
            );
            let pair = [event.a, event.b].map(|party| (party.shape, party.piece));
            match event.kind {
                EventKind::Began | EventKind::Entered => assert!(open.insert(pair), "{event:?}"),
                EventKind::Ended | EventKind::Left => assert!(open.remove(&pair), "{event:?}"),
                _ => {}
            }
        }
    }
    refused
}

#[test]
fn no_sequence_of_calls_panics_hangs_or_leaves_a_number_that_is_not_finite() {
    // The last three pinch a body against a bumper.
    let outcomes: Vec<_> = (0..1500)
        .chain([12_992, 14_323, 37_652])
        .map(|seed| std::panic::catch_unwind(|| play(seed)).map_err(|_| seed))
        .collect();
    let failed: Vec<u64> = outcomes.iter().filter_map(|outcome| outcome.err()).collect();
    assert!(failed.is_empty(), "seeds {failed:?}");
    let refused: u32 = outcomes.into_iter().flatten().sum();
    assert!((45_000..180_000).contains(&refused), "{refused}");
}
