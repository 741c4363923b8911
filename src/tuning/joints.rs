//! The joints, and the solver for the groups that have them.

/// The frequency in hertz and the damping ratio of a spring whose game gives none: firm, and with little overshoot.
pub(crate) const DEFAULT_SPRINGINESS: [f32; 2] = [4.0, 0.7];
/// The greatest frequency in hertz and the greatest damping ratio. Either is rigid at any step long before that.
pub(crate) const MAX_SPRINGINESS: f32 = 1e4;
/// The greatest ratio of a gear or a pulley, and the reciprocal of the least. Beyond it, one side is lost in rounding.
pub(crate) const MAX_JOINT_RATIO: f32 = 1e4;
/// How far from its wheel a pulley's load stops, as a share of the smaller load's size, or of a very short rope's side.
pub(crate) const PULLEY_STOP: f32 = 0.25;
/// The angle of a spring's swing in one step, in radians, up to which its damping is fitted: an eighth of a cycle.
pub(crate) const SPRING_FIT_LIMIT: f32 = 0.8;

/// How much a rigid row gives way, as a share of the speed that its impulse would give the whole group. With less,
/// redundant joints and taut chains have forces so great that rounding shows. With more, joints creep under load.
pub(crate) const JOINT_COMPLIANCE: f32 = 1e-5;
/// The least compliance, as a share of the row's own inverse mass: the precision of `f32`. With less, the rounding in an
/// impulse through a very light link could exceed the error that it corrects, and grow from pass to pass.
pub(crate) const MIN_COMPLIANCE: f32 = f32::EPSILON;
/// The response below which contacts count as unable to hold together, as a multiple of the joints' compliance.
pub(crate) const CONTACT_COMPLIANCE: f32 = 100.0;
/// The most that joints may multiply a body's mass in a bounce. Beyond it, the body cannot move that way at all.
pub(crate) const JOINTED_BOUNCE_GAIN: f32 = 1e4;

/// The most contacts and joints of a group that can afford to have its factors changed in every pass. With more
/// contacts than this, it is a crowd.
pub(crate) const SMALL_GROUP: u16 = 48;
/// The same for the group of an impact.
pub(crate) const SMALL_IMPACT: u16 = 128;
/// The passes in which a small group's factors may change. After those, they change at each power of two.
pub(crate) const EAGER_PASSES: u16 = 3;
/// The passes for each phase of a jointed solve, and those for a large group that is moving, where errors do not show.
pub(crate) const MAX_JOINTED_PASSES: u16 = 8;
pub(crate) const MOVING_JOINTED_PASSES: u16 = 4;
/// The passes that a phase has even when the step's budget of work is gone.
pub(crate) const LEAST_JOINTED_PASSES: u16 = 3;
/// The cap on the passes of a group that is no crowd, while they are still [rough](super::ROUGH_ERROR).
pub(crate) const MAX_ROUGH_PASSES: u16 = 16;
/// The least such cap for the paths of a crowd, in which some contact is always unsettled.
pub(crate) const CROWD_ROUGH_PASSES: u16 = 8;
/// A jointed group is allowed the absolute error of this many more contacts than it has. A direct solve rounds more
/// than a pass does.
pub(crate) const JOINTED_ERROR_CONTACTS: f32 = 100.0;
/// The error, as a multiple of the greatest speed, at which a solve has diverged and is given up.
pub(crate) const DIVERGED_SPEED: f32 = 100.0;
/// How many times in a row rows are released and the rest solved again, before all that have a range are released.
pub(crate) const MAX_RELEASES: u8 = 4;
/// Among contacts, a motor or friction is left out of the factors if it can change a speed by less than this share of
/// the group's in half a step. A tumbling ragdoll's joints stick and slip in every pass, and it does not show.
pub(crate) const WEAK_DRIVE: f32 = 0.1;
/// The ratio of masses beyond which a group's contacts need conjugate gradients from the start.
pub(crate) const HEAVY_RATIO: f32 = 4.0;
/// The passes after which a small group's contacts get conjugate gradients whatever the masses: a lever is at work.
pub(crate) const STUBBORN_PASSES: u16 = 3;
/// The visits that conjugate gradients may make in one phase of a solve, and the steps that they may take even so:
/// for contacts, and for closed loops. A net with fewer takes so long to settle that it costs more in all.
pub(crate) const CONJUGATE_VISITS: u32 = 3072;
pub(crate) const MIN_CONJUGATE_STEPS: u32 = 6;
pub(crate) const MIN_LOOP_STEPS: u32 = 48;
/// The error that conjugate gradients leave, as a share of the solve's tolerance, so that the next pass confirms it.
pub(crate) const CONJUGATE_TOLERANCE: f32 = 0.5;
/// On top of that, the error that they leave in closed loops, as a share of the speed that the step's forces add. With
/// less, a net at rest chases the rounding of its positions.
pub(crate) const LOOP_ERROR: f32 = 4e-3;
/// Loops whose error starts within this multiple of that are steady, and keep this share of their loads for the next
/// step. The rest of the impulse only undid an error that had built up, and applied again it would make another.
pub(crate) const STEADY_ERROR: f32 = 4.0;
pub(crate) const STEADY_LOADS: f32 = 0.85;
/// A joint has taken a blow if its mean force along a path is this many times that in the second half.
pub(crate) const BLOW: f32 = 8.0;
/// The least time, in seconds, over which a joint's load is averaged and added inertia fades. A blow in a far shorter step would pass for an
/// enormous force, and the next step may be a long one.
pub(crate) const LOAD_TIME: f32 = 0.004;
/// The error that a group with contacts accepts in its paths, as a share of its speed. It only shifts the bodies, and
/// by far less than the slop, so it can be greater than that in the final velocities.
pub(crate) const PATH_ERROR: f32 = 6e-3;
/// What each step of conjugate gradients adds to the error that a group with contacts accepts, as a share of its speed.
pub(crate) const EASING: f32 = 2e-3;
/// The share of its limit at which friction counts as slipping. It allows for the rounding in a step onto the limit.
pub(crate) const SLIPPING_SHARE: f32 = 0.99999;

/// The most that a joint is planned to turn along one straight path, in radians. Its error there is 2% of its arm.
pub(crate) const MAX_PATH_TURN: f32 = 0.4;
/// The turn that a radian of vibration counts as, for a load across its pulley's rope. A path then spans about one.
pub(crate) const VIBRATION_TURN: f32 = MAX_PATH_TURN;
/// The turn along a solved path at which the path is made shorter after all, in radians.
pub(crate) const OVERTURN: f32 = 0.6;
/// The turn along a shortened path below which it is made longer after all, in radians.
pub(crate) const UNDERTURN: f32 = 0.15;
/// Those three turns are cut to this share for a chain that nothing slows, up to this many paths in a step. In ten
/// seconds, a whip of ten links then loses a few hundredths of its energy, and not half.
pub(crate) const FINE_TURN: f32 = 0.35;
pub(crate) const FINE_PATHS: f32 = 14.0;
/// The turn after which `substep` solves a jointed body again, in radians. It is for one that is hinged at its centre,
/// such as a paddle wheel, whose joint alone would not shorten its path.
pub(crate) const JOINTED_STALE_TURN: f32 = OVERTURN;
/// A path that is shorter than the step over this number costs an impact of the budget. So a rod may swing a whole turn
/// in a step for nothing, and an assembly that whirls far faster loses time and not its joints.
pub(crate) const FREE_PATHS: f32 = 16.0;
/// An assembly that whirls its whole budget away within this share of a step is slowed, or it would stand still for good.
pub(crate) const WHIRL_PROGRESS: f32 = 0.25;
/// The share of its motion about its centre of mass that it keeps. The next step then gets four times as far.
pub(crate) const WHIRL_KEPT: f32 = 0.25;
/// The shortest time that a solve plans for, as a share of the step. It keeps an impact at the very end finite.
pub(crate) const MIN_PATH: f32 = 1e-4;
/// The share of a body's size below which an arm is too short for its turning to matter.
pub(crate) const SHORT_ARM: f32 = 0.01;
/// How far a row's direction may be from that in the middle of the solved path, in radians: without contacts and with
/// them. A step loses four times its square of the energy.
pub(crate) const DIRECTION_ERROR: [f32; 2] = [0.002, 0.02];
/// The turn along a path, in radians, below which a pin keeps its direction and its factors for the final velocities.
/// Those are then off by half this share of any sudden change in them.
pub(crate) const KEPT_TURN: f32 = 0.03;
/// That turn shrinks in proportion once a joint gives way by more than this many tolerances in a step. Its chain is then
/// nearly straight, and a small turn changes it greatly.
pub(crate) const KEPT_CREEP: f32 = 1e-4;
/// The turn below which a pin always keeps them, and nothing makes up for it. A step then loses less than its square of the energy, except in a
/// chain that is pulled straight, whose trembling it damps.
pub(crate) const STILL_TURN: f32 = 5e-4;
/// The most times that the paths' rows are set up again in one solve.
pub(crate) const MAX_REVISIONS: u8 = 4;
/// The share of the kinetic energy by which a path's two ends may disagree, for its motion to count as smooth.
pub(crate) const SMOOTH_ENERGY: f32 = 1e-3;
/// The share of the kinetic energy that a group with contacts may gain on one path, before its velocities are solved by
/// the safer rule.
pub(crate) const WEDGED_GAIN: f32 = 0.01;

/// The inertia that a body is given, as a multiple of its stiffness times the square of its path's length. At 0.25 it
/// would be on the edge of stability. More slows the true motion of the links.
pub(crate) const STIFFENING: f32 = 0.5;
/// The most inertia that is added, as a multiple of the body's own. With more, its true spin would be lost in rounding.
pub(crate) const MAX_ADDED_INERTIA: f32 = 1e5;
/// The factor by which the stiffness may exceed what was allowed for, before the rows are set up again.
pub(crate) const OVERSTIFF: f32 = 1.6;
/// The share of its bodies' reduced mass that counts towards what a taut rod needs. A body may be shared by several.
pub(crate) const SWING_MASS_CREDIT: f32 = 0.25;

/// The error at which a joint counts as closed: in metres, and at most this share of its smaller body's size.
pub(crate) const JOINT_TOLERANCE: f32 = 1e-4;
pub(crate) const JOINT_TOLERANCE_SHARE: f32 = 2e-3;
/// The error, in tolerances, that starts a correction. Less cannot be seen, and most steps then need none.
pub(crate) const CORRECTION_THRESHOLD: f32 = 4.0;
/// How far a joint may give way in a step, in tolerances, before it is corrected in every one. Only a chain that is
/// nearly straight has such a tension, and there a small error is a large sag.
pub(crate) const STRAINED_CREEP: f32 = 0.003;
/// How fast an open joint closes: at this many metres a second, but by at most this share of its smaller body's size in
/// a step, so that a small link is not spun round. The group's own speed is added, beside which the closing does not show.
pub(crate) const CLOSING_SPEED: f32 = 3.0;
pub(crate) const CLOSING_SHARE: f32 = 0.25;
/// On top of that, the share of the error that closes in each second, so that a far teleport does not take minutes.
pub(crate) const CLOSING_RATE: f32 = 12.0;
/// The inertia that a correction gives a body, as a multiple of what its tension calls for. The tension then rises.
pub(crate) const CORRECTION_STIFFENING: f32 = 1.5;
/// The factor within which that inertia counts as found. It is tight, so that one step finds the same as the next.
pub(crate) const SETTLED_STIFFNESS: f32 = 1.02;
/// Joints that pull against each other give way more as their error passes this many tolerances, up to this many times
/// as much. That bounds their impulses, whose rounding would shake the bodies.
pub(crate) const TAUT_ERROR: f32 = 10.0;
pub(crate) const MAX_SOFTENING: f32 = 1e3;
/// The most rounds of Newton's method in a correction, and the most passes in each.
pub(crate) const CORRECTION_ROUNDS: u8 = 6;
pub(crate) const CORRECTION_PASS_CAP: u16 = 3;
/// The most passes in a round that only has the last round's small error to remove.
pub(crate) const CORRECTION_PASS_CAP_LATER: u16 = 1;
/// The error, in tolerances, that a round may leave in joints that had less, for the sake of opening overlaps. It is
/// also where the rounds stop in a large net, whose conjugate gradients are cut short.
pub(crate) const CORRECTION_LEEWAY: f32 = 20.0;
/// A round that leaves the error as it was, within this factor, has found the best fit of joints that cannot all hold.
pub(crate) const BEST_FIT: f32 = 1.01;

/// What work on one joint counts as, in visits to a contact: loading and storing it, placing its rows, factoring them,
/// and one sweep. Each visit is about 150 instructions on a Cortex-M4F.
pub(crate) const SETUP_VISITS: u32 = 12;
pub(crate) const PLACE_VISITS: u32 = 4;
pub(crate) const FACTOR_VISITS: u32 = 3;
pub(crate) const SWEEP_VISITS: u32 = 2;
/// What a contact counts as in a step of conjugate gradients.
pub(crate) const CONJUGATE_CONTACT_VISITS: u32 = 4;
