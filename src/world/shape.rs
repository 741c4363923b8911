//! How a game describes a shape. A builder that needs optional code brings it along, so that only then is it linked.

use crate::contacts::rolling::{self, RollingCode};
use crate::error::{Error, Quantity};
use crate::events::{EVENT_CODE, EventCode};
use crate::geometry::{Convex, Corner, Hull};
use crate::math::Vec2;
use crate::narrow_phase::install_one_way;
use crate::shapes::{Filter, Properties, ShapeFlags};
use crate::space::Space;
use crate::storage::linked;
use crate::tuning::MAX_LENGTH;

#[derive(Clone, Copy, Debug)]
pub(super) enum Outline<'a> {
    Convex(Convex),
    /// The points, and the code that joins them up.
    Chain(&'a [Vec2], NextSegment),
    /// The pieces of a concave outline.
    Pieces(&'a [Convex]),
    /// The pieces are a terrain's, and are not stored.
    Terrain,
}

/// The type of [`next_segment`].
type NextSegment = fn(&[Vec2], &mut usize) -> Option<[Corner; 2]>;

/// The corners of the first segment from the point `from` on, which it advances. Repeated points are skipped.
fn next_segment<const LOOP: bool>(points: &[Vec2], from: &mut usize) -> Option<[Corner; 2]> {
    loop {
        let start = points.get(*from)?;
        *from += 1;
        if let Ok(segment) = Convex::segment(*start, *points.get(*from).or(points.first().filter(|_| LOOP))?) {
            return segment.hull().corners.first_chunk().copied();
        }
    }
}

/// A cursor over the convex pieces that a shape is stored as.
pub(super) struct Pieces<'s> {
    outline: &'s Outline<'s>,
    next: usize,
    segment: Option<[Corner; 2]>,
}

impl Pieces<'_> {
    #[cfg_attr(target_os = "none", inline(never))]
    pub fn next(&mut self) -> Option<Hull<'_>> {
        let pieces = match self.outline {
            Outline::Convex(convex) => core::slice::from_ref(convex),
            _ if !linked::PIECES.get() => return None,
            Outline::Pieces(pieces) => pieces,
            Outline::Chain(points, next_segment) => {
                self.segment = next_segment(points, &mut self.next);
                return Some(Hull { corners: self.segment.as_ref()?, radius: 0.0 });
            }
            Outline::Terrain => return None,
        };
        let piece = pieces.get(self.next)?;
        self.next += 1;
        Some(piece.hull())
    }
}

/// A shape to be added to a body, in that body's frame.
///
/// The constructors refuse what [`Convex`]'s do. The world checks the rest when the shape is added: it must be at
/// least 2 mm thick, and on a body that moves, at most 200 m across.
///
/// ```
/// use backstop::Shape;
///
/// let belt = Shape::rect(4.0, 0.2)?.friction(1.0).conveyor(1.5);
/// let ledge = Shape::segment([0.0, 2.0], [3.0, 2.0])?.one_way([0.0, 1.0]);
/// let ball = Shape::circle(0.1)?.restitution(0.8).rolling_resistance(0.02);
/// let pebble = Shape::enclosing(&[[0.0, 0.0], [0.1, 0.1], [0.3, 0.0], [0.1, 0.3]])?.rounded(0.05)?;
/// # Ok::<(), backstop::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
#[doc(alias("b2ShapeDef", "fixture", "collider"))]
pub struct Shape<'a> {
    pub(super) outline: Outline<'a>,
    pub(crate) properties: Properties,
    pub(super) rolling_code: Option<RollingCode>,
    /// Notes that the surface effects are [`linked`].
    pub(super) link_effects: Option<fn()>,
    pub(super) event_code: Option<&'static EventCode>,
    /// Installs the code for a one-way shape, or for an outline, which includes that.
    pub(super) installer: Option<fn(&mut Space, ShapeFlags)>,
}

impl From<Convex> for Shape<'_> {
    fn from(convex: Convex) -> Self {
        Self::new(Outline::Convex(convex))
    }
}

impl<'a> Shape<'a> {
    pub(super) const fn new(outline: Outline<'a>) -> Self {
        Self {
            outline,
            properties: Properties::DEFAULT,
            rolling_code: None,
            link_effects: None,
            event_code: None,
            installer: None,
        }
    }

    /// A circle about the body's origin.
    ///
    /// # Errors
    /// Those of [`Convex::circle`].
    pub fn circle(radius: f32) -> Result<Self, Error> {
        Convex::circle(radius).map(Self::from)
    }

    /// A circle about `center`.
    ///
    /// # Errors
    /// Those of [`Convex::capsule`].
    pub fn circle_at(center: impl Into<Vec2>, radius: f32) -> Result<Self, Error> {
        let center = center.into();
        Self::capsule(center, center, radius)
    }

    /// Everything within `radius` of the line from `a` to `b`.
    ///
    /// # Errors
    /// Those of [`Convex::capsule`].
    pub fn capsule(a: impl Into<Vec2>, b: impl Into<Vec2>, radius: f32) -> Result<Self, Error> {
        Convex::capsule(a, b, radius).map(Self::from)
    }

    /// A line with no thickness, solid from both sides. On a dynamic body it counts as 2 mm thick.
    ///
    /// # Errors
    /// Those of [`Convex::segment`].
    pub fn segment(a: impl Into<Vec2>, b: impl Into<Vec2>) -> Result<Self, Error> {
        Convex::segment(a, b).map(Self::from)
    }

    /// A rectangle about the body's origin, from its full width and height.
    ///
    /// # Errors
    /// Those of [`Convex::rect`].
    #[doc(alias = "b2MakeBox")]
    pub fn rect(width: f32, height: f32) -> Result<Self, Error> {
        Convex::rect(width, height).map(Self::from)
    }

    /// A convex polygon of up to 8 corners, wound either way. Any other is an [`outline`](Self::outline).
    ///
    /// # Errors
    /// Those of [`Convex::polygon`].
    #[doc(alias = "b2MakePolygon")]
    pub fn polygon<P: Into<Vec2> + Copy>(points: &[P]) -> Result<Self, Error> {
        Convex::polygon(points).map(Self::from)
    }

    /// The convex hull of loose points, if it has at most 8 corners.
    ///
    /// # Errors
    /// Those of [`Convex::enclosing`].
    #[doc(alias = "b2ComputeHull")]
    pub fn enclosing<P: Into<Vec2> + Copy>(points: &[P]) -> Result<Self, Error> {
        Convex::enclosing(points).map(Self::from)
    }

    /// Segments joined end to end, solid from both sides, with no bumps at the joins. Repeated points are skipped.
    ///
    /// The world copies it, and each segment takes one of `SHAPES`.
    ///
    /// # Errors
    /// If a point is not finite, or there are not two that differ.
    #[doc(alias = "b2CreateChain")]
    pub fn chain(points: &'a [Vec2]) -> Result<Self, Error> {
        Self::linked(points, next_segment::<false>)
    }

    /// A [chain](Self::chain) whose last point is joined to its first.
    ///
    /// **It is hollow.** Things can be inside it, and on a dynamic body it weighs what a wire 2 mm thick would: 16 g
    /// for 8 m round, at the default density. For a solid shape, use [`outline`](Self::outline).
    ///
    /// # Errors
    /// Those of [`chain`](Self::chain).
    pub fn chain_loop(points: &'a [Vec2]) -> Result<Self, Error> {
        Self::linked(points, next_segment::<true>)
    }

    fn linked(points: &'a [Vec2], next_segment: NextSegment) -> Result<Self, Error> {
        linked::PIECES.set();
        points.iter().try_for_each(|&point| Quantity::Position.vector(point, MAX_LENGTH))?;
        next_segment(points, &mut 0).map(|_| Self::new(Outline::Chain(points, next_segment))).ok_or(Error::Flat)
    }

    /// The shape turned by `angle` radians about the body's origin, then moved by `offset`.
    ///
    /// # Errors
    /// If it is a chain or an outline of several pieces, or a value is not finite.
    pub fn placed(self, offset: impl Into<Vec2>, angle: f32) -> Result<Self, Error> {
        Ok(Self { outline: Outline::Convex(self.convex()?.placed(offset, angle)?), ..self })
    }

    /// The shape grown by `radius` on every side, which rounds its corners.
    ///
    /// # Errors
    /// If it is a chain or an outline of several pieces, or the radius is negative or not finite.
    pub fn rounded(self, radius: f32) -> Result<Self, Error> {
        Ok(Self { outline: Outline::Convex(self.convex()?.rounded(radius)?), ..self })
    }

    /// Mass for a unit of area: 0 or more, and 1 by default.
    pub const fn density(mut self, density: f32) -> Self {
        self.properties.material.density = density;
        self
    }

    /// The coefficient of friction: from 0 to 1,000, and 0.6 by default.
    pub const fn friction(mut self, friction: f32) -> Self {
        self.properties.material.friction = friction;
        self
    }

    /// The share of the approach speed that a bounce gives back: 0 by default, and up to 10 for a bumper.
    pub const fn restitution(mut self, restitution: f32) -> Self {
        self.properties.material.restitution = restitution;
        self
    }

    /// What it collides with, or senses.
    pub const fn filter(mut self, filter: Filter) -> Self {
        self.properties.filter = filter;
        self
    }

    /// It is solid only to shapes that come from the side that `up` points to, in the body's frame.
    ///
    /// This, [`conveyor`](Self::conveyor) and [`rolling_resistance`](Self::rolling_resistance) share one more corner
    /// of the pool.
    pub fn one_way(mut self, up: impl Into<Vec2>) -> Self {
        let up = up.into();
        self.properties.effects.up = up.direction().unwrap_or(up * 0.0);
        self.installer = self.installer.or(Some(|space, _| install_one_way(space)));
        self.with(ShapeFlags::ONE_WAY).with_effects()
    }

    /// Its surface runs round it at this speed, in units a second. Positive is against the positive turn: with y up,
    /// the top runs to the right.
    #[doc(alias = "tangentSpeed")]
    pub const fn conveyor(mut self, speed: f32) -> Self {
        self.properties.effects.speed = speed;
        self.with_effects()
    }

    /// For a round shape, the torque against rolling as a share of the load times the radius, from 0 to 1,000.
    pub const fn rolling_resistance(mut self, coefficient: f32) -> Self {
        self.properties.effects.rolling = coefficient;
        self.rolling_code = Some(rolling::resist);
        self.with(ShapeFlags::ROLLS).with_effects()
    }

    /// It pushes nothing and has no mass, but reports the shapes that enter and leave it, however fast.
    /// One of the two must be on a body that is not static. The world needs `EVENTS`.
    #[doc(alias = "isSensor")]
    pub const fn sensor(self) -> Self {
        self.watched(ShapeFlags::SENSOR)
    }

    /// A [sensor](Self::sensor) that senses other sensors too, as a hit box does.
    pub const fn sensor_of_sensors(self) -> Self {
        self.sensor().with(ShapeFlags::SENSES_SENSORS)
    }

    /// Its contacts and hits make [events](crate::Event). The world needs `EVENTS`.
    #[doc(alias("enableContactEvents", "enableHitEvents"))]
    pub const fn events(self) -> Self {
        self.watched(ShapeFlags::EVENTS)
    }

    /// The hook of [`step_with`](crate::AnyWorld::step_with) has a say when it meets something. The world needs `EVENTS`.
    pub const fn hooked(self) -> Self {
        self.watched(ShapeFlags::HOOKED)
    }

    /// A number of the game's own, which events and queries hand back. With 0, they give the body's.
    pub const fn tag(mut self, tag: u32) -> Self {
        self.properties.tag = tag;
        self
    }

    const fn with_effects(self) -> Self {
        Self { link_effects: Some(|| linked::SURFACES.set()), ..self.with(ShapeFlags::EFFECTS) }
    }

    const fn watched(self, flag: ShapeFlags) -> Self {
        Self { event_code: Some(&EVENT_CODE), ..self.with(flag) }
    }

    pub(super) const fn with(mut self, flag: ShapeFlags) -> Self {
        self.properties.flags.set(flag, true);
        self
    }

    pub(crate) fn convex(&self) -> Result<&Convex, Error> {
        if let Outline::Convex(convex) = &self.outline { Ok(convex) } else { Err(Error::WrongShapeKind) }
    }

    pub(super) fn pieces(&self) -> Pieces<'_> {
        Pieces { outline: &self.outline, next: 0, segment: None }
    }
}

#[cfg(feature = "defmt")]
impl defmt::Format for Outline<'_> {
    fn format(&self, f: defmt::Formatter) {
        match self {
            Self::Convex(convex) => defmt::write!(f, "Convex({})", convex),
            Self::Chain(points, _) => defmt::write!(f, "Chain({})", points),
            Self::Pieces(pieces) => defmt::write!(f, "Pieces({})", pieces),
            Self::Terrain => defmt::write!(f, "Terrain"),
        }
    }
}

#[cfg(feature = "defmt")]
impl defmt::Format for Shape<'_> {
    fn format(&self, f: defmt::Formatter) {
        defmt::write!(
            f,
            "Shape {{ {}, density: {}, friction: {}, restitution: {} }}",
            self.outline,
            self.properties.material.density,
            self.properties.material.friction,
            self.properties.material.restitution
        );
    }
}
