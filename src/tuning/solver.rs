//! How hard the solver works, and when it stops.

/// Small islands are solved together up to this many contacts, to fill the SIMD lanes. It is the same at every lane
/// width, because the batches decide the result's bits.
pub(crate) const BATCH: u16 = 24;

/// The pass cap for a large group that is moving. Errors in a moving pile do not show.
pub(crate) const PASSES_MOVING: f32 = 5.0;
/// The pass cap for a large group while most of its contacts are new. That step has their manifolds to build too, so it
/// leaves the rest of the passes to the steps that follow.
pub(crate) const PASSES_COLD: f32 = 10.0;
/// The pass cap for a large group that is coming to rest. With fewer, a tall stack sways and never sleeps.
pub(crate) const PASSES_RESTING: f32 = 28.0;
/// A pass is *rough* if it changes a step's motion by more than this share of a contact's reach. Such errors press a pile
/// together until it brings impacts, which cost more than passes.
pub(crate) const ROUGH_ERROR: f32 = 0.25;
/// While they are rough, a very large group gets a pass for each so many of its contacts, up to so many.
pub(crate) const ROUGH_PASSES: [f32; 2] = [256.0, 32.0];
/// The pass cap for any group that bears no great load.
pub(crate) const MAX_PASSES: f32 = 256.0;
/// A small group may have more passes, up to this many visits to its contacts and joints, or half as many once it has
/// impulses to start from. That costs no more than a large group does.
pub(crate) const SOLVER_VISITS: f32 = 512.0;
/// The speed above which a group counts as moving, in metres a second.
pub(crate) const MOVING_SPEED: f32 = 0.5;
/// The same for each contact of a very large group. Its weight takes several steps to reach the ground, and it sinks
/// meanwhile. If that counted as moving, a pyramid of 5,000 crates would get too few passes ever to stop.
pub(crate) const MOVING_SPEED_PER_CONTACT: f32 = 2.5e-4;

/// The error in speed that the solver accepts for each contact, in metres a second. It is near the rounding noise.
pub(crate) const ABSOLUTE_ERROR: f32 = 2e-7;
/// A group is allowed the absolute error of this many more contacts than it has, so that a lone contact converges.
pub(crate) const ABSOLUTE_ERROR_CONTACTS: f32 = 8.0;
/// The error that the solver accepts as a share of the group's speed. It is too small to see.
pub(crate) const RELATIVE_ERROR: f32 = 2e-3;
/// The `d` of Nesterov's momentum `n / (n + d)` after `n` passes. It doubles at each restart, which ends any cycle.
pub(crate) const MOMENTUM_DAMPING: f32 = 2.0;

/// The passes go on beyond their cap until their square is this multiple of the greatest load. A load is counted in
/// weights of the reduced mass that bears it, and the passes that it needs grow as its square root.
pub(crate) const LOADED_PASSES_SQUARED: f32 = 16.0;
/// The visits to its contacts that a group under load may have in one solve. They are enough for a pyramid of
/// 210 crates to stop a falling block of 1,000, and bound the cost of a large pile of unequal masses.
pub(crate) const LOADED_VISITS: f32 = 65_536.0;
/// The same for a group that a moving kinematic body pushes. It may be on its way to a crush, in which the passes would
/// be wasted. These still give a column of three crates and a block 1,000 passes.
pub(crate) const PUSHED_VISITS: f32 = 4096.0;
/// The pass cap under any load. It bounds the work in a wedge, where the passes never converge. With half as many, a
/// column that a block of 1,000 has fallen on can go on swaying.
pub(crate) const LOADED_MAX_PASSES: f32 = 2048.0;
/// A load is heavy above this many weights, and this many more for each contact of the group. So a column of ten
/// equal crates bears one, and a pyramid of equal crates, which the passes hold still, does not.
pub(crate) const HEAVY_LOAD: [f32; 2] = [12.0, 0.5];

/// A group is crushed if kinematic bodies push on it with this many times its whole momentum. Its load would grow for
/// ever, and earns no more passes. To carry a group takes once its momentum, and the sides of a bucket add to that.
pub(crate) const CRUSHING_LOAD: f32 = 2.0;

/// A group under a heavy load is slender if it has at most this many closed loops of contacts, which are those beyond
/// one a body. It admits a pyramid of 36 spaced crates. A group with more is braced, and needs far fewer passes.
pub(crate) const SLENDER_LOOPS: f32 = 48.0;
/// The error that a slender group accepts, in metres a second. Errors add up along a column, so its contacts share
/// this. With the usual tolerance, the top of a tower sways by millimetres.
pub(crate) const SLENDER_ABSOLUTE_ERROR: f32 = 1e-5;
/// The same, as a share of the group's speed.
pub(crate) const SLENDER_RELATIVE_ERROR: f32 = 1e-3;
/// The error, as a share of the speed that drives a slender group, below which growth does not restart the momentum.
/// With none, rounding restarts it and columns sway; with no restarts at all, friction can make a pile diverge.
pub(crate) const SLENDER_RIPPLE: f32 = 0.03;

/// The gap that a loaded contact point treats as closed, as a share of the slop. Closing it on top of the warm start
/// would feed position back twice, and set a tall stack swaying.
pub(crate) const LOADED_GAP: f32 = 0.2;
/// A target speed that no contact ever reaches, in any unit, so that its row does nothing.
pub(crate) const NO_TARGET: f32 = -1e9;
/// Two contact points are solved as a block only if the second keeps this share of its stiffness once the first is
/// solved. Below it, rounding would decide how the load is split.
pub(crate) const ILL_CONDITIONED: f32 = 1e-4;

/// For the passes that correct positions: the cap for a large group, and the visits that a small one gets. Overlap can
/// wait for later steps.
pub(crate) const CORRECTION_PASSES: (u16, u16) = (2, 32);
/// The passes that correct positions in a heap that was made overlapping, whose bodies must shove many others aside. A
/// heap has a contact that is pushed apart by more than this share of a contact's reach in a step.
pub(crate) const HEAPED_PASSES: u16 = 6;
pub(crate) const HEAPED_PUSH: f32 = 0.25;
/// The error that a position correction accepts, as a share of its fastest push.
pub(crate) const CORRECTION_ERROR: f32 = 0.05;
/// A corrected path that is faster than this multiple of the greatest speed has diverged, and is discarded.
pub(crate) const CORRECTION_MAX_SPEED: f32 = 4.0;

/// The cap on rounds of restitution: for a large group, and for a small one. A blow crosses a cradle at a ball a round.
pub(crate) const BOUNCE_ROUNDS: [u16; 2] = [2, 32];
/// The visits to its contacts that set a group's rounds of restitution between those two.
pub(crate) const BOUNCE_VISITS: u16 = 256;
/// A pair that approaches with less than this many steps of gravity is resting, and does not bounce. It is above 1 so
/// that rounding cannot start a hop.
pub(crate) const RESTING_GRAVITY_STEPS: f32 = 1.5;
/// Nor does a pair bounce that approaches with less than this many steps of the load that it bears.
pub(crate) const RESTING_LOAD_STEPS: f32 = 2.0;
/// How far two bouncy neighbours may disagree on a step's fall, in their contact's slops. It is half of the overlap that
/// ordinary bodies are allowed, and admits 30 steps a second on Earth. Smaller bodies could fall through each other.
pub(crate) const BOUNCY_FALL_SLOPS: f32 = 2.0;
