//! The character mover.
//!
//! Many lengths here are in *skins*. A mover's skin is how far it may sink into a surface before that stops it.

use core::f32::consts::FRAC_PI_2;

use super::SLOP;

/// The skin, in metres. It is less than the slop, so that the solver does not push away a crate that a mover touches.
pub(crate) const MOVER_SKIN: f32 = 0.8 * SLOP;
/// The cap on the skin, as a share of the mover's inner radius, so that a tiny mover does not visibly sink in.
pub(crate) const MOVER_SKIN_SHARE: f32 = 0.1;
/// The default step height and snap distance, in metres: a little more than a stair.
pub(crate) const MOVER_STEP_HEIGHT: f32 = 0.25;
/// The default for the steepest walkable slope, in radians. It is 50 degrees, so that a diagonal tile is ground.
pub(crate) const MOVER_SLOPE: f32 = 0.872_664_6;
/// The steepest slope that may be made walkable, in radians. Walking divides by its cosine.
pub(crate) const MOVER_SLOPE_LIMIT: f32 = FRAC_PI_2 - 0.07;
/// Added to the steepest slope, in radians, so that a slope of exactly that angle is ground whatever the rounding.
pub(crate) const MOVER_SLOPE_ROUNDING: f32 = 0.002;
/// The accepted speed, as a multiple of the greatest. A speed that the last move clamped may have rounded up.
pub(crate) const MOVER_SPEED_ROUNDING: f32 = 1.000_01;

/// The most surfaces that a mover's own motion slides along in a step. After that it stops short. Each costs a cast.
pub(crate) const MOVER_MAX_SLIDES: u32 = 5;
/// The most surfaces that a mover slides along while it is carried or pushed: enough for both sides of a corner.
pub(crate) const MOVER_MAX_PUSHED_SLIDES: u32 = 3;
/// The most overlaps that one move resolves: one for each side of a box.
pub(crate) const MOVER_MAX_RECOVERIES: u32 = 4;
/// The most dynamic bodies that one move pushes. Each takes room on the stack.
pub(crate) const MOVER_MAX_PUSHES: usize = 3;
/// The cap on Newton's method in a cast of a rounded shape. It needs this many only at a graze, and never oversteps.
pub(crate) const MOVER_MAX_CAST_ITERATIONS: u32 = 10;

/// The shortest motion that is cast, in skins. The cast divides by its length.
pub(crate) const MOVER_MIN_CAST: f32 = 1e-4;
/// How far a cast looks beyond its motion, in skins, so that a wall also stops a motion shorter than the skin.
pub(crate) const MOVER_LOOK_AHEAD: f32 = 3.0;
/// How much a cast's search box is shrunk, in skins, so that a level walk does not test the floor at all.
pub(crate) const MOVER_CAST_INSET: f32 = 0.5;
/// The precision of a cast, in skins. A blocked motion shorter than this is dropped, or rounding would make a standing
/// mover tremble and keep its neighbours awake.
pub(crate) const MOVER_CAST_TOLERANCE: f32 = 0.05;
/// A motion that goes no further than this into a surface counts as parallel to it, in skins. It absorbs rounding.
pub(crate) const MOVER_GRAZE: f32 = 0.01;
/// A floor on the distance by which a cast closes a gap, in any unit, which avoids a division by zero.
pub(crate) const MOVER_MIN_CLOSING: f32 = 1e-12;
/// How far a foot may be below a one-way surface and still stand on it, in skins. It must exceed the one skin at which
/// a cast stops.
pub(crate) const MOVER_ONE_WAY_DEPTH: f32 = 2.0;
/// How far dropping through a platform lowers a mover, in skins: well past `MOVER_ONE_WAY_DEPTH`.
pub(crate) const MOVER_DROP_DEPTH: f32 = 8.0;

/// The least overlap that a mover is moved out of, in skins. Anything less is the error of a cast.
pub(crate) const MOVER_MIN_OVERLAP: f32 = 0.25;
/// How much the search box for overlaps is shrunk, in skins. It is less than `MOVER_MIN_OVERLAP`, so it skips only what
/// merely touches.
pub(crate) const MOVER_OVERLAP_INSET: f32 = 0.2;
/// The overlap with a dynamic body that is left to the solver, in skins. Such a body rests a whole slop deep.
pub(crate) const MOVER_DYNAMIC_OVERLAP: f32 = 3.0;
/// The overlap that counts as crushing if it cannot be resolved, in skins. One skin is ordinary contact.
pub(crate) const MOVER_CRUSH_DEPTH: f32 = 2.0;
/// A mover gives up on an overlap when more than this share of the way out is blocked, since another try would gain as
/// little.
pub(crate) const MOVER_STUCK_SHARE: f32 = 0.9;
/// The least cosine between a push and a surface at which the push slides along it. Below that the mover is wedged, and
/// sliding would shoot it out at over three times the pusher's speed.
pub(crate) const MOVER_MIN_ESCAPE: f32 = 0.3;
/// How much further a platform must sink into a mover to count as pushing it, in skins, so that grazing does not.
pub(crate) const MOVER_PUSH_DEPTH: f32 = 0.75;
/// The precision of that depth, in skins. The two together stay within one skin.
pub(crate) const MOVER_PUSH_TOLERANCE: f32 = 0.2;

/// The most shoved bodies that one move makes way for. Each takes room on the stack.
pub(crate) const MOVER_MAX_SHOVES: usize = 4;
/// The most dynamic bodies that a mover looks through for a platform behind one that is near it.
pub(crate) const MOVER_MAX_SHOVE_LINKS: usize = 12;
/// The least cosine between a contact's normal and the way to the mover at which the contact passes a shove on. Past
/// 60 degrees, a body is more likely to slip aside.
pub(crate) const MOVER_SHOVE_MIN_COS: f32 = 0.5;
/// The gap at which dynamic ground is pressing on a mover's sole, in skins. A move leaves a whole one.
pub(crate) const MOVER_PRESSED_GAP: f32 = 0.25;
/// How many times its present rise such ground is given room for. With more it reaches its speed sooner, but the mover
/// overshoots further in the step when it does.
pub(crate) const MOVER_YIELD_GAIN: f32 = 2.0;

/// Added to the snap distance, in skins, so that a mover finds level ground even when that distance is 0.
pub(crate) const MOVER_SNAP_MARGIN: f32 = 2.0;
/// The least that a mover goes forward to try a step, in skins. With under one skin over the edge, it would come down
/// beside the step.
pub(crate) const MOVER_STEP_ADVANCE: f32 = 2.5;
/// The forward progress that a step must give, and the excess over the step height that is allowed, in skins. It
/// exceeds the one skin by which a mover can sink into the riser or the tread.
pub(crate) const MOVER_STEP_MARGIN: f32 = 1.5;
/// The least cosine between a normal and up at which a round foot may be on an edge. It excludes vertical walls.
pub(crate) const MOVER_EDGE_MIN_COS: f32 = 0.01;
/// The radius of the circle that probes for the tread beyond an edge, in skins. It must exceed the skin that it sinks
/// in.
pub(crate) const MOVER_PROBE_RADIUS: f32 = 2.0;
/// How far beyond the edge the probe comes down, in skins: more than its radius, so that it misses the edge itself.
pub(crate) const MOVER_PROBE_INSET: f32 = 3.0;
/// How far above the edge the probe starts, in skins, so that it starts clear of a tread that slopes upwards.
pub(crate) const MOVER_PROBE_HEIGHT: f32 = 10.0;
/// How far the probe goes down, in skins. It ends below the edge, to find a tread that slopes downwards.
pub(crate) const MOVER_PROBE_LENGTH: f32 = 14.0;
/// A pushed body is overhead if the cosine between its normal and down exceeds this. It excludes a crate's vertical
/// side.
pub(crate) const MOVER_OVERHEAD_COS: f32 = 0.1;
