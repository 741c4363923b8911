//! What a step tells the game about its own work.

use core::fmt;

use crate::ccd::Counters;
use crate::error::Capacity;
use crate::handles::BodyId;
use crate::storage::linked;
use crate::tuning::{BODY_WORK, CONTACT_WORK, CROWD_WORK, CRUSHED_CROWD_WEIGHT, ITERATION_WORK, PAIR_WORK, ROUND_WORK};

/// What a step did, and whatever ran out.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Report {
    /// The capacities that were too small.
    pub overflow: Overflow,
    /// Bodies that ran out of impacts or of work, and lost the rest of the step.
    pub held: BodyList,
    /// Bodies caught between things that cannot yield. A kinematic one may have gone into them; no static one has.
    pub squeezed: BodyList,
    /// Bodies whose speed or spin was past its limit, and was reduced.
    pub clamped: BodyList,
    /// Bodies that left the world's range, and were disabled.
    pub escaped: BodyList,
    /// Bodies that were awake.
    pub awake: u32,
    /// Contacts that the step began with.
    pub contacts: u32,
    /// `substep`: the extra parts of the step in which collisions were looked for.
    pub substeps: u32,
    /// `substep`: how often the cap gave fewer parts than were needed.
    pub substeps_capped: u32,
    /// `sweep`: the pairs that were swept.
    pub sweeps: u32,
    /// The impacts that were solved in the middle of the step, whichever strategy found them.
    pub impacts: u32,
    /// `speculative`: the contacts that held bodies back across a gap.
    pub speculated: u32,
    /// `depenetration`: the contacts that were pushed apart.
    pub depenetrated: u32,
    /// The solver's visits to a contact or a joint.
    pub solver_visits: u32,
    /// The work of the sweeps.
    pub counters: Counters,
    /// How long each stage took, if the world has a [clock](crate::AnyWorld::set_clock).
    pub ticks: Ticks,
    /// The [budget of work](crate::AnyWorld::set_work_budget) ran out, so accuracy or time was lost.
    pub out_of_work: bool,
    /// The seconds that the whole world lost, kinematic bodies too, because holding bodies was not enough.
    pub time_lost: f32,
    /// The pairs that were listed.
    pub(crate) pairs: u32,
    /// The work that no other field counts.
    pub(crate) other_work: u32,
    /// The work at which the step is stopped, or 0 until the sweeps have begun with a budget.
    pub(crate) work_limit: u32,
    pub(crate) stopped: bool,
    /// The work that has gone into impacts in crowds, each times its weight.
    pub(crate) crowd_work: u32,
    /// Some group's contacts could not all hold.
    pub(crate) crushed: bool,
    /// A kinematic body has been in an impact.
    pub(crate) pushed: bool,
}

impl Report {
    /// All that the step did, in a unit that is the same on every target: about one visit of the solver to a contact.
    pub fn work(&self) -> u32 {
        let Counters { gjk, time_of_impact, root_finder, advancement, closed_forms } = self.counters;
        let terms = [
            (self.awake, BODY_WORK),
            (self.pairs, PAIR_WORK),
            (self.contacts, CONTACT_WORK),
            (time_of_impact.iterations.saturating_add(advancement.iterations), ROUND_WORK),
            (closed_forms, ROUND_WORK),
            (gjk.iterations.saturating_add(root_finder.iterations), ITERATION_WORK),
            (self.solver_visits, 1),
        ];
        terms.iter().fold(self.other_work, |sum, &(count, weight)| sum.saturating_add(count.saturating_mul(weight)))
    }

    pub(crate) fn is_out_of_work(&self) -> bool {
        linked::BUDGET.get() && self.out_of_work
    }

    /// Whether the step has no more work to give to crowds.
    #[cfg_attr(target_os = "none", inline(never))]
    pub(crate) fn gives_up_on_crowds(&self) -> bool {
        self.is_out_of_work() || self.crowd_work > CRUSHED_CROWD_WEIGHT * (CROWD_WORK[0] + CROWD_WORK[1] * self.awake)
    }

    pub(crate) fn is_stopped(&self) -> bool {
        linked::BUDGET.get() && self.stopped
    }

    pub(crate) fn add_work(&mut self, work: u32) {
        self.other_work = self.other_work.wrapping_add(work);
    }
}

/// The time that each stage of a step took, in the units of the game's clock.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Ticks {
    /// Finding pairs and their contacts.
    pub collide: u32,
    /// Solving them.
    pub solve: u32,
    /// Sweeping, solving impacts and moving the bodies.
    pub sweep: u32,
}

/// A set of capacities to raise.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Overflow(u16);

impl Overflow {
    /// Whether everything fitted.
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether this capacity was too small.
    pub const fn contains(self, capacity: Capacity) -> bool {
        self.0 >> capacity as u16 & 1 != 0
    }

    /// The capacities that were too small.
    pub fn iter(self) -> impl Iterator<Item = Capacity> {
        [Capacity::Contacts, Capacity::Pairs, Capacity::Events, Capacity::Edits, Capacity::Records]
            .into_iter()
            .filter(move |&c| self.contains(c))
    }

    pub(crate) const fn insert(&mut self, capacity: Capacity) {
        self.0 |= 1 << capacity as u16;
    }
}

impl fmt::Debug for Overflow {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}

#[cfg(feature = "defmt")]
impl defmt::Format for Overflow {
    fn format(&self, f: defmt::Formatter) {
        defmt::write!(f, "{{");
        for capacity in self.iter() {
            defmt::write!(f, " {}", capacity);
        }
        defmt::write!(f, " }}");
    }
}

/// How many bodies something happened to, and the first four of them.
///
/// To find the rest, ask each [`BodyRef`](crate::BodyRef).
#[derive(Clone, Copy, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct BodyList {
    count: u16,
    first: [BodyId; 4],
}

impl BodyList {
    /// How many there were.
    pub const fn count(&self) -> usize {
        self.count as usize
    }

    /// How many there were, as [`count`](Self::count) says. It may be more than [`iter`](Self::iter) gives.
    pub const fn len(&self) -> usize {
        self.count()
    }

    /// Whether there were none.
    pub const fn is_empty(&self) -> bool {
        self.count == 0
    }

    /// The first four.
    pub fn iter(&self) -> impl Iterator<Item = BodyId> + use<> {
        self.first.into_iter().take(self.count())
    }

    #[cfg_attr(target_os = "none", inline(never))]
    pub(crate) fn push(&mut self, body: BodyId) {
        if let Some(slot) = self.first.get_mut(usize::from(self.count)) {
            *slot = body;
        }
        self.count = self.count.saturating_add(1);
    }
}

impl fmt::Debug for BodyList {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ", self.count)?;
        f.debug_list().entries(self.iter()).finish()
    }
}
