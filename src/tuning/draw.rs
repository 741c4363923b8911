//! Debug drawing.

/// The furthest from the middle of a screen that a point is placed, in pixels. Sums and products of two such
/// coordinates fit in `i32`.
pub(crate) const DRAW_MAX_OFFSET: f32 = 16_384.0;
/// The least scale of a camera, in pixels a unit. It keeps the part of the world in view well within `f32`.
pub(crate) const DRAW_MIN_SCALE: f32 = 1e-6;
/// The greatest scale of a camera, in pixels a unit. It keeps projected coordinates well within `f32`.
pub(crate) const DRAW_MAX_SCALE: f32 = 1e6;
/// How far beyond the centres of the outermost pixels lines are clipped, in pixels. Just under a half still rounds to
/// the screen.
pub(crate) const DRAW_EDGE_MARGIN: f32 = 0.49;
/// The furthest that a chord may be from its arc, in pixels: too little to show after rounding.
pub(crate) const DRAW_MAX_SAGITTA: f32 = 0.2;
/// The most times that an arc is halved. It bounds the recursion, and suffices for a radius of millions of pixels.
pub(crate) const DRAW_MAX_HALVINGS: u8 = 12;
/// The length of a contact's normal, in pixels: enough to show its direction on a small screen.
pub(crate) const DRAW_NORMAL_LENGTH: f32 = 4.0;
/// The length of each arm of the cross on a joint's anchor, in pixels: small enough not to hide the bodies.
pub(crate) const DRAW_CROSS_SIZE: f32 = 2.0;
