//! Lines and arcs. They are clipped before they are rasterised, so their cost is bounded by the size of the screen.

use embedded_graphics::Pixel;
use embedded_graphics::prelude::{DrawTarget, Point, PointsIter};
use embedded_graphics::primitives::Line;

use super::camera::{Camera, middle, pixel};
use crate::geometry::Hull;
use crate::math::{Bounds, Pose, Vec2, clamp, min};
use crate::tuning::{DRAW_EDGE_MARGIN, DRAW_MAX_HALVINGS, DRAW_MAX_OFFSET, DRAW_MAX_SAGITTA};

pub(super) struct Pen<'a, D> {
    target: &'a mut D,
    camera: Camera,
    middle: Point,
    /// The region that rounds to pixels of the screen, in pixels from its middle.
    window: Bounds,
}

impl<'a, D: DrawTarget> Pen<'a, D> {
    /// `None` if the target has no pixels.
    pub fn new(target: &'a mut D, camera: Camera) -> Option<Self> {
        let screen = target.bounding_box();
        let (width, height) = (screen.size.width, screen.size.height);
        let extent = |pixels: u32| min(pixels as f32 + DRAW_EDGE_MARGIN, DRAW_MAX_OFFSET);
        let window = Bounds {
            min: -Vec2::new(extent(width >> 1), extent(height >> 1)),
            max: Vec2::new(extent(width.checked_sub(1)? >> 1), extent(height.checked_sub(1)? >> 1)),
        };
        Some(Self { target, camera, middle: middle(screen), window })
    }

    /// The size of a pixel in the world.
    pub fn pixel(&self) -> f32 {
        1.0 / self.camera.scale.x
    }

    /// A box round the part of the world that is in view.
    pub fn visible(&self) -> Bounds {
        let reach = self.window.min * self.pixel();
        Bounds::new(self.camera.center + reach, self.camera.center - reach)
    }

    /// A line between two points of the world.
    pub fn line(&mut self, a: Vec2, b: Vec2, color: D::Color) -> Result<(), D::Error> {
        let Some(ends) = clip([a, b].map(|end| self.camera.project(end)), &self.window) else { return Ok(()) };
        let ([a, b], middle) = (ends.map(|end| pixel(end, Point::zero())), self.middle);
        let place = |p: Point| Point::new(middle.x.saturating_add(p.x), middle.y.saturating_add(p.y));
        self.target.draw_iter(Line::new(a, b).points().map(|point| Pixel(place(point), color)))
    }

    /// Draws a shape: each edge moved out by the radius, and an arc round each corner.
    pub fn outline(&mut self, hull: Hull, pose: &Pose, color: D::Color) -> Result<(), D::Error> {
        if hull.is_circle() {
            let center = pose.to_world(hull.point(0));
            self.arc(center, hull.radius, [Vec2::X, -Vec2::X], DRAW_MAX_HALVINGS, color)?;
            return self.arc(center, hull.radius, [-Vec2::X, Vec2::X], DRAW_MAX_HALVINGS, color);
        }
        let bare_line = hull.corners.len() == 2 && hull.radius == 0.0;
        for (index, corner) in hull.corners.iter().enumerate().skip(bare_line.into()) {
            let next = hull.corner(hull.after(index));
            let normals = [corner.normal, next.normal].map(|normal| pose.rotation.apply(normal));
            let (from, to, out) = (pose.to_world(corner.point), pose.to_world(next.point), normals[0] * hull.radius);
            self.line(from + out, to + out, color)?;
            if hull.radius > 0.0 {
                self.arc(to, hull.radius, normals, DRAW_MAX_HALVINGS, color)?;
            }
        }
        Ok(())
    }

    /// Draws an arc of at most half a positive turn between two unit directions, by halving it into chords. Parts that
    /// are out of view are skipped.
    fn arc(
        &mut self,
        center: Vec2,
        radius: f32,
        [a, b]: [Vec2; 2],
        halvings: u8,
        color: D::Color,
    ) -> Result<(), D::Error> {
        let (from, to) = (center + a * radius, center + b * radius);
        // The sagitta r (1 - cos θ/2) is at most r sin² θ/2.
        let sagitta = 0.25 * (a - b).length_squared() * radius * self.camera.scale.x;
        if !Bounds::new(self.camera.project(from), self.camera.project(to)).grown(sagitta).overlaps(&self.window) {
            return Ok(());
        }
        match (a + b + (a - b).perp()).direction() {
            Some(halfway) if sagitta > DRAW_MAX_SAGITTA && halvings > 0 => {
                self.arc(center, radius, [a, halfway], halvings - 1, color)?;
                self.arc(center, radius, [halfway, b], halvings - 1, color)
            }
            _ => self.line(from, to, color),
        }
    }
}

/// The part of a line inside a box, cut off against one side at a time (Cohen and Sutherland).
fn clip([mut a, mut b]: [Vec2; 2], window: &Bounds) -> Option<[Vec2; 2]> {
    let Bounds { min: low, max: high } = *window;
    for (out, limit) in [(Vec2::X, high.x), (-Vec2::X, -low.x), (Vec2::Y, high.y), (-Vec2::Y, -low.y)] {
        let (past_a, past_b) = (a.dot(out) - limit, b.dot(out) - limit);
        let (outer, inner, past, short) =
            if past_a > 0.0 { (&mut a, b, past_a, past_b) } else { (&mut b, a, past_b, past_a) };
        if short > 0.0 {
            return None;
        } else if past > 0.0 {
            // Only the coordinate along the side is interpolated. The other is set exactly, since interpolating from a
            // distant end could round it off the screen.
            let along = (inner + (*outer - inner) * (short / (short - past))).dot(out.perp());
            *outer = out * limit + out.perp() * along;
        }
    }
    Some([a, b].map(|end| Vec2::new(clamp(end.x, low.x, high.x), clamp(end.y, low.y, high.y))))
}
