//! Continuous collision: it clears the paths that the solver has proposed, and then moves the bodies along them.
//!
//! Only [`strategies`] knows which strategies are on.

mod back_off;
mod bounds;
mod crowd;
mod finish;
mod hold;
mod impact;
mod island;
mod joints;
mod ordinary;
mod plan;
mod queue;
mod stop;
mod strategies;
mod sweep;

pub(crate) use bounds::prepare;
use joints::JointCode;
use queue::Queue;
pub(crate) use strategies::Rules;

use crate::broad_phase::Key;
use crate::contacts::Contacts;
use crate::storage::{Capacities, Column, Memory, Single};
use crate::tuning::IMPACT_CONTACTS;

pub(crate) struct Continuous<'a> {
    queue: Queue<'a>,
    /// The contacts of the impact that is being solved.
    contacts: Contacts<'a>,
    /// The pair of each of those.
    keys: Column<'a, Key>,
    /// The bodies whose paths that impact changes, in the order in which they were found.
    members: Column<'a, u16>,
    shared: Single<'a, Shared>,
}

#[derive(Clone, Copy)]
struct Shared {
    /// Installed by the first joint.
    joint_code: Option<&'static JointCode>,
    /// Installed by a budget of work.
    stop_code: Option<stop::StopCode>,
    /// The most contacts that an impact has had.
    most_contacts: u16,
}

impl<'a> Continuous<'a> {
    #[inline(always)]
    pub const fn carve(lasting: &mut Memory<'a>, scratch: &mut Memory<'a>, room: &Capacities) -> Self {
        Self {
            shared: lasting.single(),
            contacts: Contacts::carve(scratch, IMPACT_CONTACTS + room.joints),
            keys: scratch.column(IMPACT_CONTACTS + room.joints),
            members: scratch.column(room.bodies),
            queue: Queue::carve(scratch, room.bodies),
        }
    }

    pub fn clear(&mut self) {
        self.shared.most_contacts = 0;
    }

    pub fn most_contacts(&self) -> u16 {
        self.shared.most_contacts
    }

    pub fn install_budget(&mut self) {
        self.shared.stop_code = Some(stop::end_step);
    }

    pub fn install_joints(&mut self) {
        self.shared.joint_code = Some(&joints::CODE);
    }
}
