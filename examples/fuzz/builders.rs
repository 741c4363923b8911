//! Draws the definitions that calls take: bodies, shapes, joints, filters and settings.

use backstop::geometry::Convex;
use backstop::{
    AnyWorld, Body, BodyId, Error, Filter, Gait, Joint, Mix, Pose, QueryFilter, Response, Settings, Shape, Strategies,
    Terrain, Vec2,
};

use crate::caller::{Caller, Style};
use crate::levels;

impl Caller<'_> {
    pub fn new_body(&mut self) -> Body {
        let moving = match self.below(10) {
            0 => return Body::fixed().at(self.place()).angle(self.angle()).tag(self.below(9)),
            1 => Body::kinematic(),
            2..=4 => Body::bullet(),
            _ => Body::dynamic(),
        };
        let body = moving.at(self.place()).angle(self.angle()).tag(self.below(9));
        let body = self.maybe(0.7, body, |body, c| body.velocity(c.velocity()));
        let body = self.maybe(0.4, body, |body, c| body.spin(c.spin()));
        let body = self.maybe(0.1, body, |body, _| body.fixed_rotation());
        let body = self.maybe(0.03, body, |body, _| body.never_sleeps());
        let body = self.maybe(0.1, body, |body, c| body.gravity_scale(c.signed(2.0)));
        let body = self.maybe(0.2, body, |body, c| body.damping(c.up_to(4.0), c.up_to(4.0)));
        let body = self.maybe(0.1, body, |body, c| body.ground_friction(c.length(0.0, 9.0)));
        self.maybe(0.1, body, |body, c| body.speed_cap(c.length(1.0, 40.0)))
    }

    pub fn points(&mut self, most: u32, metres: f32) -> Vec<Vec2> {
        (0..1 + self.below(most)).map(|_| self.vector(metres)).collect()
    }

    pub fn pose(&mut self) -> Pose {
        Pose::new(self.place(), self.angle())
    }

    pub fn convex(&mut self) -> Result<Convex, Error> {
        let size = self.pick(&[0.05, 0.4, 0.6, 0.6, 1.5]);
        let convex = match self.below(12) {
            0..=2 => Convex::circle(self.length(0.2 * size, size)),
            3 | 4 => Convex::capsule(self.vector(size), self.vector(size), self.length(0.1 * size, 0.5 * size)),
            5 => Convex::segment(self.vector(2.0 * size), self.vector(2.0 * size)),
            6 => Convex::polygon(&[self.vector(size), self.vector(size), self.vector(size)]),
            7 => Convex::enclosing(&self.points(12, size)),
            _ => Convex::rect(self.length(0.1 * size, 2.0 * size), self.length(0.1 * size, 2.0 * size)),
        }?;
        let convex = if self.chance(0.1) { convex.rounded(self.length(0.0, 0.2))? } else { convex };
        if self.chance(0.15) { convex.placed(self.vector(0.6), self.angle()) } else { Ok(convex) }
    }

    /// Any shape. Those that are made of points use these.
    pub fn new_shape<'p>(&mut self, points: &'p [Vec2]) -> Result<Shape<'p>, Error> {
        let shape = match self.below(30) {
            0 => Shape::chain(points)?,
            1 => Shape::chain_loop(points)?,
            2 => Shape::polygon(points)?,
            3 => Shape::enclosing(points)?.rounded(self.length(0.0, 0.2))?,
            4 => Shape::circle_at(self.vector(0.5), self.length(0.05, 0.5))?,
            5 => Shape::segment(self.vector(2.0), self.vector(2.0))?.placed(self.vector(0.5), self.angle())?,
            _ => self.convex()?.into(),
        };
        let shape = self.maybe(self.style.special, shape, |shape, c| match c.below(3) {
            0 => shape.sensor_of_sensors(),
            _ => shape.sensor(),
        });
        Ok(self.surface(shape))
    }

    /// Gives a shape a material and some of the optional behaviours.
    pub fn surface<'p>(&mut self, shape: Shape<'p>) -> Shape<'p> {
        let special = self.style.special;
        let shape = self.maybe(0.3, shape, |shape, c| shape.density(c.pick(&[0.05, 1.0, 40.0]) * c.between(0.5, 2.0)));
        let shape = self.maybe(0.5, shape, |shape, c| shape.friction(c.pick(&[0.0, 1.0, 1.0]) * c.up_to(1.2)));
        let shape = self.maybe(0.3, shape, |shape, c| shape.restitution(c.up_to(1.3).min(1.0)));
        let shape = self.maybe(0.5 * special, shape, |shape, c| shape.one_way(c.direction()));
        let shape = self.maybe(0.5 * special, shape, |shape, c| shape.conveyor(c.length(-3.0, 3.0)));
        let shape = self.maybe(special, shape, |shape, c| shape.rolling_resistance(c.up_to(0.3)));
        let shape = self.maybe(0.5 * special, shape, |shape, c| shape.filter(c.filter()));
        let shape = self.maybe(2.0 * special, shape, |shape, _| shape.events());
        let shape = self.maybe(2.0 * special, shape, |shape, _| shape.hooked());
        self.maybe(0.3, shape, |shape, c| shape.tag(c.below(99)))
    }

    /// Terrain, and the place for its body that puts it in the arena.
    pub fn new_terrain(&mut self) -> (Terrain, Vec2) {
        let special = self.style.special;
        let (terrain, origin) = levels::pick(self);
        let terrain = self.maybe(0.4, terrain, |terrain, c| terrain.friction(c.up_to(1.0)).tag(c.below(99)));
        let terrain = self.maybe(0.2, terrain, |terrain, c| terrain.restitution(c.up_to(1.0)));
        let terrain = self.maybe(0.3 * special, terrain, |terrain, c| terrain.one_way(c.direction()));
        let terrain = self.maybe(0.3 * special, terrain, |terrain, c| terrain.filter(c.filter()));
        let terrain = self.maybe(2.0 * special, terrain, |terrain, _| terrain.events());
        (self.maybe(2.0 * special, terrain, |terrain, _| terrain.hooked()), origin)
    }

    pub fn up(&self) -> Vec2 {
        if self.style.gravity > 0.0 { -Vec2::Y } else { Vec2::Y }
    }

    pub fn direction(&mut self) -> Vec2 {
        if self.chance(0.5) { self.up() } else { self.vector(1.0) }
    }

    pub fn categories(&mut self) -> u16 {
        self.pick(&[0, 1, 1, 2, 3, 0x8001, u16::MAX])
    }

    pub fn filter(&mut self) -> Filter {
        Filter::new().category(self.categories()).mask(self.categories()).group(self.below(3) as u16)
    }

    pub fn query_filter(&mut self) -> QueryFilter {
        let filter = self.maybe(0.1, QueryFilter::new(), |_, c| c.filter().into());
        let filter = self.maybe(0.1, filter, |filter, c| filter.mask(c.categories()));
        let filter = self.maybe(0.1, filter, |filter, c| filter.category(c.categories()).group(c.below(3) as u16));
        let filter = self.maybe(0.2, filter, |filter, c| filter.ignoring(c.other));
        self.maybe(0.4, filter, |filter, c| filter.sensors(c.chance(0.7)).solids(c.chance(0.8)).one_way(c.chance(0.5)))
    }

    pub fn new_joint(&mut self, world: &AnyWorld, a: BodyId, b: BodyId) -> Joint {
        let (on_a, on_b) = (self.near(world, a), self.near(world, b));
        // Which of limits, motor, springiness and length each kind takes.
        let (joint, takes) = match self.below(12) {
            0..=2 => (Joint::revolute(a, b, on_b), [true, true, false, false]),
            3 => (Joint::weld(a, b, on_b), [false; 4]),
            4 => (Joint::prismatic(a, b, on_b, self.direction()), [true, true, false, false]),
            5 => (Joint::wheel(a, b, on_b, self.direction()), [true, true, true, false]),
            6 => (Joint::rod(a, b, on_a, on_b), [false, false, false, true]),
            7 => (Joint::rope(a, b, on_a, on_b), [false, false, false, true]),
            8 => (Joint::spring(a, b, on_a, on_b), [false, false, true, true]),
            9 => (
                Joint::gear(self.game.joints.last().copied().unwrap_or_default(), self.joint, self.signed(4.0)),
                [false; 4],
            ),
            10 => (
                Joint::pulley(a, b, on_a, on_b, [self.place(), self.place()], self.up_to(4.0)),
                [false, false, false, true],
            ),
            _ => (Joint::target(b, on_b, self.strength()), [false, false, true, false]),
        };
        let [limits, motor, spring, length] = takes.map(|taken| if taken { 0.4 } else { 0.01 });
        let joint = self.maybe(limits, joint, |joint, c| joint.limits(c.between(-1.0, 0.1), c.up_to(1.0)));
        let joint = self.maybe(motor, joint, |joint, c| joint.motor(c.spin(), c.strength()));
        let joint = self.maybe(spring, joint, |joint, c| joint.springiness(c.up_to(12.0), c.up_to(1.5)));
        let joint = self.maybe(length, joint, |joint, c| joint.length(c.length(0.0, 3.0)));
        let joint =
            self.maybe(0.3 * spring, joint, |joint, c| joint.suspension(c.up_to(50.0), c.up_to(12.0), c.up_to(1.5)));
        let joint = self.maybe(0.3 * length, joint, |joint, c| joint.winch(c.length(-2.0, 2.0), c.strength()));
        let joint = self.maybe(0.2, joint, |joint, c| joint.friction(c.strength()));
        let joint = self.maybe(0.2, joint, |joint, c| joint.damping(c.up_to(10.0)));
        let joint = self.maybe(0.2, joint, |joint, c| joint.strength(c.strength(), c.strength()));
        self.maybe(0.25, joint, |joint, _| joint.collide_connected())
    }

    pub fn gait(&mut self) -> Gait {
        let gait = if self.style.gravity == 0.0 { Gait::top_down() } else { Gait::new(self.up()) };
        let gait = self.maybe(0.05, gait, |gait, c| gait.up(c.direction()));
        let gait = self.maybe(0.3, gait, |gait, c| gait.max_slope(c.up_to(1.4)));
        let gait = self.maybe(0.3, gait, |gait, c| gait.step_height(c.length(0.0, 0.6)));
        let gait = self.maybe(0.3, gait, |gait, c| gait.snap_distance(c.length(0.0, 0.6)));
        let gait =
            self.maybe(0.2, gait, |gait, c| gait.gravity_scale(c.up_to(3.0)).max_fall_speed(c.length(1.0, 30.0)));
        let gait = self.maybe(0.4, gait, |gait, c| gait.push_force(c.strength()));
        self.maybe(0.1, gait, |gait, c| gait.blocked_by(c.categories()))
    }

    pub fn settings(&mut self) -> Settings {
        const MIXES: [Mix; 5] = [Mix::GeometricMean, Mix::Max, Mix::Min, Mix::Average, Mix::Product];
        let Style { unit, gravity, .. } = self.style;
        let settings = Settings::new().unit(self.usually(unit)).gravity([0.0, gravity * unit]);
        let settings = self.maybe(0.1, settings, |settings, c| settings.gravity(c.vector(20.0)));
        let settings = self.maybe(0.02, settings, |settings, c| settings.unit(unit * c.between(0.25, 4.0)));
        let settings = self.maybe(0.4, settings, |settings, c| settings.strategies(c.strategies()));
        let settings = self.maybe(0.1, settings, |settings, _| settings.sleep(false));
        let settings = self.maybe(0.3, settings, |settings, c| settings.impact_budget(c.pick(&[0, 1, 2, 4, 64])));
        let settings = self.maybe(0.2, settings, |settings, c| settings.max_substeps(c.pick(&[0, 1, 2, 5, 16, 40])));
        let settings = self.maybe(0.1, settings, |settings, c| settings.slop(c.length(0.001, 0.02)));
        let settings = self.maybe(0.1, settings, |settings, c| settings.correction(c.up_to(1.0)));
        let settings = self.maybe(0.1, settings, |settings, c| settings.max_overlap(c.length(0.01, 0.5)));
        self.maybe(0.3, settings, |settings, c| settings.friction_mix(c.pick(&MIXES)).restitution_mix(c.pick(&MIXES)))
    }

    fn strategies(&mut self) -> Strategies {
        [Strategies::SUBSTEP, Strategies::SWEEP, Strategies::SPECULATIVE, Strategies::DEPENETRATION]
            .into_iter()
            .filter(|_| self.chance(0.5))
            .fold(Strategies::ALL, Strategies::without)
    }

    pub fn response(&mut self) -> Response {
        match self.below(12) {
            0 | 1 => Response::Pass,
            2 | 3 => Response::Stop,
            4 | 5 => Response::Leave(self.velocity()),
            6 => Response::Break,
            7 => Response::BreakThrough(self.up_to(self.style.speed * self.style.unit * self.mass())),
            _ => Response::Bounce,
        }
    }
}
