use embedded_graphics::prelude::Point;
use embedded_graphics::primitives::Rectangle;

use crate::error::{Error, Quantity};
use crate::math::{Vec2, clamp, nearest};
use crate::tuning::{DRAW_MAX_OFFSET, DRAW_MAX_SCALE, DRAW_MIN_SCALE, MAX_LENGTH};

/// Which part of the world a screen shows.
///
/// ```
/// use backstop::draw::Camera;
/// use embedded_graphics::{prelude::*, primitives::Rectangle};
///
/// let screen = Rectangle::new(Point::zero(), Size::new(320, 240));
/// let camera = Camera::new([5.0, 0.0], 20.0)?;
/// assert_eq!(camera.to_screen([6.0, 1.0], screen), Point::new(180, 100));
/// assert_eq!(camera.y_down().to_screen([6.0, 1.0], screen), Point::new(180, 140));
/// # Ok::<(), backstop::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[must_use]
pub struct Camera {
    pub(super) center: Vec2,
    /// Pixels for a unit along each axis, with its sign.
    pub(super) scale: Vec2,
}

impl Camera {
    /// A camera that puts `center` in the middle of the screen, with y pointing up.
    ///
    /// # Errors
    /// If a value is not finite, `center` is beyond 1e8, or the scale is not from 1e-6 to 1e6.
    pub fn new(center: impl Into<Vec2>, pixels_per_unit: f32) -> Result<Self, Error> {
        let center = center.into();
        Quantity::Position.vector(center, MAX_LENGTH)?;
        Quantity::Size.within(pixels_per_unit, DRAW_MIN_SCALE, DRAW_MAX_SCALE)?;
        Ok(Self { center, scale: Vec2::new(pixels_per_unit, -pixels_per_unit) })
    }

    /// The world's y axis points down the screen.
    pub const fn y_down(self) -> Self {
        Self { scale: Vec2::new(self.scale.x, self.scale.x), ..self }
    }

    /// The pixel at which a point of the world appears, for placing a sprite. `screen` is the target's bounding box.
    /// Each coordinate is kept within 16,384 pixels of its middle.
    pub fn to_screen(&self, point: impl Into<Vec2>, screen: Rectangle) -> Point {
        pixel(self.project(point.into()), middle(screen))
    }

    /// The point of the world that a pixel shows, for a touch or a click.
    pub fn to_world(&self, pixel: Point, screen: Rectangle) -> Vec2 {
        let middle = middle(screen);
        let (x, y) = (pixel.x.saturating_sub(middle.x) as f32, pixel.y.saturating_sub(middle.y) as f32);
        self.center + Vec2::new(x / self.scale.x, y / self.scale.y)
    }

    /// Where a point appears, in pixels from the middle.
    pub(super) fn project(&self, point: Vec2) -> Vec2 {
        Vec2::new((point.x - self.center.x) * self.scale.x, (point.y - self.center.y) * self.scale.y)
    }
}

pub(super) fn middle(Rectangle { top_left, size }: Rectangle) -> Point {
    Point::new(
        top_left.x.saturating_add_unsigned(size.width >> 1),
        top_left.y.saturating_add_unsigned(size.height >> 1),
    )
}

/// The nearest pixel to an offset from the middle.
pub(super) fn pixel(offset: Vec2, middle: Point) -> Point {
    // The value is shifted to be positive and then back, so that a tie goes the same way on both sides of the middle.
    let round =
        |x: f32| nearest(clamp(x, -DRAW_MAX_OFFSET, DRAW_MAX_OFFSET) + DRAW_MAX_OFFSET) - nearest(DRAW_MAX_OFFSET);
    Point::new(middle.x.saturating_add(round(offset.x)), middle.y.saturating_add(round(offset.y)))
}
