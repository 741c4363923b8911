//! The defaults of settings, and the thresholds for sleep and for fixed steps.

/// The default overlap that is left uncorrected, in metres. With less, resting contacts are corrected for longer; with
/// more, bodies visibly rest inside each other.
pub(crate) const SLOP: f32 = 0.005;
/// The default share of the overlap beyond the slop that one step corrects. Near 1, bodies jump apart.
pub(crate) const CORRECTION: f32 = 0.2;
/// The default for the most overlap that one step counts, in metres. It caps how fast a buried body rises.
pub(crate) const MAX_OVERLAP: f32 = 0.2;
/// The default cap on the parts that `substep` cuts a step into. Each part costs a distance query.
pub(crate) const MAX_SUBSTEPS: u8 = 8;
/// The default number of impacts that a body may have in a step. An elastic ball needs 36 to leave a 5 degree corner.
pub(crate) const IMPACT_BUDGET: u8 = 64;
/// Further impacts for a body that is out of budget and caught between two walls, before it counts as squeezed.
pub(crate) const IMPACT_RESERVE: u8 = 64;

/// The speed below which a body counts as at rest, in metres a second. With more, slow bodies visibly freeze.
pub(crate) const SLEEP_SPEED: f32 = 0.03;
/// The speed at which time at rest counts by half, in metres a second. A body that accelerates at `a` gathers at most
/// `pi * CREEP_SPEED / a` seconds of rest, which is short of `SLEEP_TIME` from 0.02 m/s^2 up.
pub(crate) const CREEP_SPEED: f32 = 0.003;
/// How long a body must be at rest before it may sleep, in seconds. With less, a pendulum could sleep at the top of its
/// swing.
pub(crate) const SLEEP_TIME: f32 = 0.5;

/// The default cap on the steps in one frame. It stops a slow frame from making the next one slower still.
pub(crate) const ACCUMULATOR_MAX_STEPS: u8 = 4;
/// A step is taken early if the accumulated time is short of it by at most this share of a step. Otherwise rounding
/// would make frames of exactly one step alternate between none and two.
pub(crate) const ACCUMULATOR_ROUNDING: f32 = 1e-3;
/// The most steps that the accumulator counts as due. `f32` still resolves 1/128 of a step there.
pub(crate) const ACCUMULATOR_MAX_BACKLOG: f32 = 65_536.0;
