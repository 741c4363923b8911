/// How often an iterative routine ran, and for how long.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Counter {
    /// How often it was called.
    pub calls: u32,
    /// Its iterations over all calls.
    pub iterations: u32,
    /// The most iterations in one call.
    pub most: u32,
}

impl Counter {
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub(crate) fn record(&mut self, iterations: u32) {
        self.calls = self.calls.wrapping_add(1);
        self.iterations = self.iterations.wrapping_add(iterations);
        self.most = self.most.max(iterations);
    }
}

/// The work that sweeps have done, for tuning.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Counters {
    /// GJK distances: at most 20 iterations each. A circle needs none.
    pub gjk: Counter,
    /// Times of impact, and the rounds of their outer loop: at most 20 each.
    pub time_of_impact: Counter,
    /// Their root finder: at most 50 iterations each.
    pub root_finder: Counter,
    /// Conservative advancement: at most 64 iterations each.
    pub advancement: Counter,
    /// Casts in closed form.
    pub closed_forms: u32,
}
