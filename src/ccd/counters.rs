use crate::geometry::counter::Counter;

/// The work that sweeps have done, for tuning.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Counters {
    /// Distances between two polygons. Each takes one iteration, which tries every face and corner. A circle needs none.
    pub gjk: Counter,
    /// Times of impact, and the rounds of their outer loop: at most 20 each.
    pub time_of_impact: Counter,
    /// The root finder within the times of impact: at most 50 iterations each.
    pub root_finder: Counter,
    /// Conservative advancement: at most 64 iterations each.
    pub advancement: Counter,
    /// Casts in closed form.
    pub closed_forms: u32,
}
