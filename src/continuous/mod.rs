//! Continuous collision: it clears the paths that the solver has proposed, and then moves the bodies along them.
//!
//! Only [`strategies`] knows which strategies are on.

mod back_off;
mod bounds;
mod finish;
mod hold;
mod impact;
mod joints;
mod plan;
mod queue;
mod strategies;
mod sweep;

pub(crate) use bounds::prepare;
use joints::JointCode;
use queue::Queue;
pub(crate) use strategies::Rules;

use crate::contacts::Contacts;
use crate::storage::{Memory, Single};
use crate::tuning::IMPACT_CONTACTS;

pub(crate) struct Continuous<'a> {
    queue: Queue<'a>,
    /// The contacts of the impact that is being solved.
    contacts: Contacts<'a>,
    shared: Single<'a, Shared>,
}

#[derive(Clone, Copy)]
struct Shared {
    /// Installed by the first joint.
    joint_code: Option<&'static JointCode>,
    /// The most contacts that an impact has had.
    most_contacts: u16,
}

impl<'a> Continuous<'a> {
    #[inline(always)]
    pub const fn carve(lasting: &mut Memory<'a>, scratch: &mut Memory<'a>, bodies: usize) -> Self {
        Self {
            shared: lasting.single(),
            contacts: Contacts::carve(scratch, IMPACT_CONTACTS),
            queue: Queue::carve(scratch, bodies),
        }
    }

    pub fn clear(&mut self) {
        self.shared.most_contacts = 0;
    }

    pub fn most_contacts(&self) -> u16 {
        self.shared.most_contacts
    }

    pub fn install_joints(&mut self) {
        self.shared.joint_code = Some(&joints::CODE);
    }
}
