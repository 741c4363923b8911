//! Lets the linker drop the *calls* to optional code, as well as the code.
//!
//! Optional code hangs from a pointer in the world, which the compiler cannot know to be null. So each feature also has
//! a flag for the whole program, which only that feature's code sets. If none of that is linked, link-time optimisation
//! finds that the flag is never set, and removes every branch that asks for it. The flags never change a result.

#[cfg(not(no_atomics))]
use core::sync::atomic::AtomicBool;
use core::sync::atomic::Ordering;

#[cfg(no_atomics)]
use portable_atomic::AtomicBool;

pub(crate) struct Linked(AtomicBool);

/// Joints.
pub(crate) static JOINTS: Linked = Linked::new();
/// Events, sensors, the hook and recorded contacts.
pub(crate) static EVENTS: Linked = Linked::new();
/// One-way shapes, conveyors, rolling resistance and the seams of outlines.
pub(crate) static SURFACES: Linked = Linked::new();
/// Chains and outlines, which are shapes of several pieces.
pub(crate) static PIECES: Linked = Linked::new();
/// Tile maps and long chains.
pub(crate) static TERRAIN: Linked = Linked::new();
/// Character movers.
pub(crate) static MOVERS: Linked = Linked::new();
/// A budget of work.
pub(crate) static BUDGET: Linked = Linked::new();
/// A clock that times the stages.
pub(crate) static CLOCK: Linked = Linked::new();
/// Strategies that are switched off at run time, and rules for mixing materials other than the defaults.
pub(crate) static CHOICES: Linked = Linked::new();
/// Bounces that are put off until the next step, as they are only without `sweep`.
pub(crate) static OWED: Linked = Linked::new();

/// Sets the flag of everything that a saved world can hold.
pub(crate) fn set_for_saves() {
    [&JOINTS, &EVENTS, &SURFACES, &PIECES, &TERRAIN, &MOVERS, &BUDGET, &CHOICES, &OWED]
        .into_iter()
        .for_each(Linked::set);
}

impl Linked {
    /// A desktop has flash to spare, and is faster without the flags. A debug build keeps them, to test them.
    const KEPT: bool = cfg!(any(target_os = "none", debug_assertions));

    pub const fn new() -> Self {
        Self(AtomicBool::new(false))
    }

    /// Whatever hands a world to another thread orders this before that thread's reads.
    pub fn set(&self) {
        if Self::KEPT {
            self.0.store(true, Ordering::Relaxed);
        }
    }

    /// False only if no world has ever used the feature.
    #[inline(always)]
    pub fn get(&self) -> bool {
        !Self::KEPT || self.0.load(Ordering::Relaxed)
    }

    /// A pointer to the feature's code, if the feature may be in use.
    #[inline(always)]
    pub fn keep<T>(&self, code: Option<T>) -> Option<T> {
        if self.get() { code } else { None }
    }
}
