/// How often an iterative routine ran, and for how long.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Counter {
    /// The calls of the routine.
    pub calls: u32,
    /// The iterations over all calls.
    pub iterations: u32,
    /// The most iterations in one call.
    pub most: u32,
}

impl Counter {
    #[cfg_attr(target_os = "none", inline(never))]
    pub(crate) fn record(&mut self, iterations: u32) {
        self.calls = self.calls.wrapping_add(1);
        self.iterations = self.iterations.wrapping_add(iterations);
        self.most = self.most.max(iterations);
    }
}
