//! How impacts in the middle of a step are found, solved and given up on.

/// The most bodies that one impact is solved with. The rest of a pile feels it in the next step.
pub(crate) const IMPACT_BODIES: usize = 16;
/// The most contacts that one impact is solved with. Every world has scratch for them.
pub(crate) const IMPACT_CONTACTS: usize = 16;
/// An impact costs one more of the budget for each this many solver passes, so that a squeeze is given up soon.
pub(crate) const PASSES_PER_IMPACT: u16 = 32;
/// Ordinary bodies that close by less than this many metres a step leave the rest of their pile to the next step.
pub(crate) const GENTLE_IMPACT: f32 = 0.25;
/// A pair that closes by more than this share of the speculative distance in a step is left to the sweep. Stopping a
/// slower one at the surface loses too little of the step to see.
pub(crate) const SWEPT_APPROACH: f32 = 0.5;

/// How deep a sweep aims, in tolerances, so that every result within the tolerance is a real overlap.
pub(crate) const SWEEP_AIM: f32 = 1.5;
/// The tolerance of a sweep between two circles, as a share of their radii together. The depth at which they meet turns
/// the normal, and this keeps that within a degree in a cut of up to 88 degrees.
pub(crate) const GLANCING_TOLERANCE: f32 = 0.0002;
/// The widest gap that counts as touching for a small shape, as a share of its inner radius, for the same reason.
pub(crate) const GLANCING_TOUCH: f32 = 0.002;
/// The share of the depth that is left which a touching pair may use before it is solved again.
pub(crate) const SINK_SHARE: f32 = 0.5;
/// The tolerance of that sweep, as a share of the same depth. The aim and twice this stay short of the whole.
pub(crate) const SINK_TOLERANCE: f32 = 1.0 / 6.0;
/// With less depth left than this share of the skin, a pair is solved at once: a sweep could not resolve it.
pub(crate) const MIN_SINK: f32 = 0.01;
/// A first touch that closes by less than this share of the precision is a slide onto the next tile, and no blow.
pub(crate) const MIN_BLOW: f32 = 0.25;
/// How many times the turn that makes a joint stale a contact can stand. It is made afresh in every step.
pub(crate) const CONTACT_STALE_TURNS: f32 = 4.0;
/// A sub-step is taken only if this many are left in the step, so that rounding adds no sliver at the end.
pub(crate) const MIN_PARTS_LEFT: f32 = 1.5;

/// A body is backed off once it has less depth left than this share of the skin, which is room for one more sweep.
pub(crate) const BACK_OFF_DEPTH_LEFT: f32 = 0.48;
/// The depth that backing off must leave a body in another surface, as a share of the skin.
pub(crate) const BACK_OFF_SPARE: f32 = 0.4;
/// The most surfaces that backing off considers. A body near more stays where it is.
pub(crate) const BACK_OFF_SURFACES: usize = 8;
/// The least sine between two surfaces at which sliding along one gets a body out of the other.
pub(crate) const BACK_OFF_MIN_SLOPE: f32 = 0.02;
/// The longest such slide, in speculative distances. It keeps the direction well defined in a narrow wedge.
pub(crate) const BACK_OFF_MAX_SLIDE: f32 = 50.0;

/// An impact is in a crowd if it has this many contacts. A lone body in a corner or a wedge has fewer.
pub(crate) const CROWD_CONTACTS: u16 = 6;
/// The work that a step gives to impacts in crowds that are crushed or stuck: for any step, and for each awake body.
/// Such impacts hardly get anywhere, and once this is spent, each holds its whole crowd.
pub(crate) const CROWD_WORK: [u32; 2] = [1024, 24];
/// How many times that work counts, beside the work in a crowd that a kinematic body only pushes.
pub(crate) const CRUSHED_CROWD_WEIGHT: u32 = 6;

/// A body is jammed once it has been held in this many steps in a row, and has hardly moved in any.
pub(crate) const JAM_STEPS: u8 = 3;
/// It has hardly moved if that is less than this share of its size.
pub(crate) const JAM_SHARE: f32 = 0.05;
/// The least impact budget at which bodies can jam. With a smaller one, being held says too little.
pub(crate) const JAM_BUDGET: u8 = 32;

/// How deep two ordinary bodies may meet with no impact, in metres. The promise is 2 cm, and the rest is for rounding.
pub(crate) const LEEWAY: f32 = 0.018;
/// The same as a share of the thinner one's inner radius, so that a thin pair has depth left for a sweep to work in.
pub(crate) const LEEWAY_SHARE: f32 = 0.4;
/// The most restitution at which a pair has that leeway. A livelier one must bounce where it meets, to keep its energy.
pub(crate) const LEEWAY_RESTITUTION: f32 = 0.4;
/// A pair that turns by less than this many radians in a step has no leeway. A tumbling pile turns by far more.
pub(crate) const TIDY_TURN: f32 = 0.002;
/// The most depth that a touching pair counts as left, in skins. It sinks by `SINK_SHARE` of that in a blow, and so
/// stays within 2 cm if it was resting at the slop.
pub(crate) const MOST_DEPTH_LEFT: f32 = 1.4;
