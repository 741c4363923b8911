//! The unit of work, and what a step may do once its budget is gone.
//!
//! The unit is one visit of the solver to a contact. The other weights are that stage's instructions on a Cortex-M4F,
//! over those of a visit.

/// Moving an awake body through a step.
pub(crate) const BODY_WORK: u32 = 7;
/// Keeping a listed pair up to date, and deciding whether it needs a sweep. A piece that a search finds costs the same.
pub(crate) const PAIR_WORK: u32 = 1;
/// Laying a contact out for the solver.
pub(crate) const CONTACT_WORK: u32 = 4;
/// Building a manifold.
pub(crate) const MANIFOLD_WORK: u32 = 7;
/// Setting a pair's sweep up, which often shows that it needs none.
pub(crate) const LOOK_WORK: u32 = 3;
/// Finding the separating axis that a sweep starts from.
pub(crate) const SWEEP_WORK: u32 = 9;
/// A round of the search for a time of impact, or of conservative advancement; or a cast in closed form.
pub(crate) const ROUND_WORK: u32 = 5;
/// An iteration of the root finder, or what a distance between polygons costs beyond one to a circle.
pub(crate) const ITERATION_WORK: u32 = 2;
/// Taking a body into an impact, and searching the trees round it and along its new path.
pub(crate) const MEMBER_WORK: u32 = 20;

/// The passes that a group gets with no work left. With fewer, a stack sinks faster than it is pushed apart.
pub(crate) const LEAST_PASSES: u32 = 4;
/// The share of the budget that the solver's passes get while steps keep running out. The impacts have the rest.
pub(crate) const SOLVER_SHARE: u32 = 2;
/// The work beyond the budget in which bodies are held one by one: for any step, for each awake body, and for each
/// listed pair. That is enough for each body to have one impact, and for a lone ball to slip out of a wedge.
pub(crate) const RESERVE_WORK: [u32; 3] = [1024, 128, 16];
/// A step that is stopped before this share of it has passed makes the next one half as long.
pub(crate) const LEAST_PROGRESS: f32 = 0.125;
/// The most times that a step is halved so.
pub(crate) const MOST_HALVINGS: u8 = 6;
