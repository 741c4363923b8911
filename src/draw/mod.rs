//! Draws a world's outlines on any `embedded-graphics` target.
//!
//! ```
//! use backstop::draw::{Camera, Drawing, Layer, Palette};
//! use backstop::{Body, Shape, World};
//! use embedded_graphics::{mock_display::MockDisplay, pixelcolor::Rgb565, prelude::*};
//!
//! let mut world = World::<4, 4, 8>::new();
//! world.add(Body::dynamic(), Shape::rect(2.0, 1.0)?)?;
//!
//! let mut display = MockDisplay::<Rgb565>::new(); // 64 by 64
//! display.set_allow_overdraw(true);
//! let camera = Camera::new([0.0, 0.0], 10.0)?; // 10 pixels to the metre
//! let palette = Palette::rgb().with(Layer::Paths, None);
//! let Ok(()) = Drawing::new(&world, camera, palette).draw(&mut display);
//! assert_eq!(display.affected_area().size, Size::new(21, 11));
//! # Ok::<(), backstop::Error>(())
//! ```

mod camera;
mod palette;
mod pen;

pub use camera::Camera;
use embedded_graphics::Drawable;
use embedded_graphics::prelude::{DrawTarget, PixelColor};
pub use palette::{Layer, Palette};
use pen::Pen;

use crate::AnyWorld;
use crate::bodies::BodyFlags;
use crate::broad_phase::Trees;
use crate::math::{Pose, Vec2};
use crate::shapes::{PieceBuffer, ShapeFlags};
use crate::space::{Search, Space};
use crate::storage::{NONE, indices};
use crate::tuning::{DRAW_CROSS_SIZE, DRAW_NORMAL_LENGTH};
use crate::world::Parts;

/// A world as a camera sees it. It is [`Drawable`], in lines one pixel wide, and does not clear the target.
///
/// It visits only the shapes and tiles that are in view, and writes no pixel outside the target.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Drawing<'a, C> {
    world: &'a AnyWorld,
    camera: Camera,
    palette: Palette<C>,
    fraction: f32,
}

impl<'a, C: PixelColor> Drawing<'a, C> {
    /// The world as it stands.
    pub fn new(world: &'a AnyWorld, camera: Camera, palette: Palette<C>) -> Self {
        Self { world, camera, palette, fraction: 1.0 }
    }

    /// The world a [fraction](crate::BodyRef::pose_at) of the way through its last step, from 0 to 1.
    pub fn at(self, fraction: f32) -> Self {
        Self { fraction, ..self }
    }

    fn pose(&self, space: &Space, body: u16) -> Pose {
        self.world.body(space.bodies.id(body)).map_or(Pose::IDENTITY, |body| body.pose_at(self.fraction))
    }

    fn center(&self, space: &Space, body: u16) -> Vec2 {
        self.pose(space, body).to_world(space.bodies.frame(body).local_center)
    }

    fn shapes<D: DrawTarget<Color = C>>(&self, space: &Space, pen: &mut Pen<D>, trees: Trees) -> Result<(), D::Error> {
        let (mut search, mut buffer) = (Search::new(pen.visible(), trees, 0), PieceBuffer::new());
        while let Some(part) = search.next(space) {
            let Some(piece) = space.piece(part, &mut buffer) else { continue };
            let shape = space.shapes.role(part.shape);
            let body = space.bodies.flags(shape.body);
            let layer = match () {
                () if shape.flags.has(ShapeFlags::SENSOR) => Layer::Sensors,
                () if piece.up.is_some() => Layer::OneWay,
                () if body.is_static() => Layer::Static,
                () if !body.is_dynamic() => Layer::Kinematic,
                () if body.is_awake() => Layer::Awake,
                () => Layer::Asleep,
            };
            let Some(color) = self.palette.color(layer) else { continue };
            let pose = self.pose(space, shape.body);
            pen.outline(piece.hull, &pose, color)?;
            // A spoke shows a wheel turning.
            if piece.hull.is_circle() && !body.is_static() && !body.has(BodyFlags::FIXED_ROTATION) {
                let hub = piece.hull.point(0);
                pen.line(pose.to_world(hub), pose.to_world(hub + Vec2::X * piece.hull.radius), color)?;
            }
        }
        Ok(())
    }

    fn paths<D: DrawTarget<Color = C>>(&self, space: &Space, pen: &mut Pen<D>, color: C) -> Result<(), D::Error> {
        let (bodies, min_length) = (&space.bodies, pen.pixel());
        indices(bodies.awake_count())
            .map(|place| bodies.awake(place))
            .map(|body| (bodies.center(body), bodies.movement(body).displacement))
            .filter(|(_, displacement)| displacement.manhattan() >= min_length)
            .try_for_each(|(center, displacement)| pen.line(center - displacement, center, color))
    }

    fn joints<D: DrawTarget<Color = C>>(&self, space: &Space, pen: &mut Pen<D>, color: C) -> Result<(), D::Error> {
        for (_, joint) in space.joints.iter() {
            let ends = [(joint.a, joint.anchors[0]), (joint.b, joint.anchors[1])];
            if ends.iter().any(|&(body, _)| space.bodies.flags(body).has(BodyFlags::DISABLED)) {
                continue;
            }
            let ends = ends.map(|(body, anchor)| (body, self.pose(space, body).to_world(anchor)));
            pen.line(ends[0].1, ends[1].1, color)?;
            for (body, anchor) in ends {
                for arm in [Vec2::X, Vec2::Y].map(|axis| axis * (DRAW_CROSS_SIZE * pen.pixel())) {
                    pen.line(anchor - arm, anchor + arm, color)?;
                }
                // A static body gets no line to its centre, which is often far from the joint.
                if !space.bodies.flags(body).is_static() {
                    pen.line(self.center(space, body), anchor, color)?;
                }
            }
        }
        Ok(())
    }

    fn contacts<D: DrawTarget<Color = C>>(
        &self,
        Parts { space, cache, .. }: &Parts,
        pen: &mut Pen<D>,
        color: C,
    ) -> Result<(), D::Error> {
        for pair in space.live_pairs().filter(|pair| pair.contact != NONE) {
            let (contact, body) = (cache.contacts.jacobian(pair.contact), cache.contacts.link(pair.contact).b);
            let (center, normal) = (self.center(space, body), contact.normal);
            for arm in contact.arm_b {
                let point = center + normal * contact.lever_b - normal.perp() * arm;
                pen.line(point, point + normal * (DRAW_NORMAL_LENGTH * pen.pixel()), color)?;
            }
        }
        Ok(())
    }
}

impl<C: PixelColor> Drawable for Drawing<'_, C> {
    type Color = C;
    type Output = ();

    fn draw<D: DrawTarget<Color = C>>(&self, target: &mut D) -> Result<(), D::Error> {
        let (view, Some(mut pen)) = (self.world.view(), Pen::new(target, self.camera)) else { return Ok(()) };
        for trees in [Trees::STATIC, Trees::MOVING] {
            self.shapes(&view.space, &mut pen, trees)?;
        }
        if let Some(color) = self.palette.color(Layer::Paths) {
            self.paths(&view.space, &mut pen, color)?;
        }
        if let Some(color) = self.palette.color(Layer::Joints) {
            self.joints(&view.space, &mut pen, color)?;
        }
        self.palette.color(Layer::Contacts).map_or(Ok(()), |color| self.contacts(&view, &mut pen, color))
    }
}

#[cfg(feature = "defmt")]
impl<C> defmt::Format for Drawing<'_, C> {
    fn format(&self, f: defmt::Formatter) {
        defmt::write!(f, "Drawing {{ camera: {}, fraction: {} }}", self.camera, self.fraction);
    }
}
