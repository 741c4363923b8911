//! Breaks joints that are loaded beyond their strength, before they pass that load on.

use super::direct::{Piece, Vec3};
use super::group::GroupSolver;
use super::iterate::Phase;
use super::laws::roles;
use super::rows::rows_of;
use crate::joints::{JointFlags, slot};
use crate::math::{invert, max};
use crate::storage::NONE;

impl GroupSolver<'_, '_> {
    /// Breaks the joint that is furthest beyond its strength, since that may relieve the others. Says whether there was
    /// one. With no `phase`, the rows hold the impulses of a bounce.
    ///
    /// A joint's strength is the greatest mean force and torque over a step. It passes that much as it breaks.
    pub(super) fn break_overloaded(&mut self, phase: Option<Phase>) -> bool {
        if self.breakable == 0 {
            return false;
        }
        let (dt, mut worst, mut weakest, mut index) = (self.space.config.dt, 1.0, NONE, self.problem.group.joints);
        let mut kept = 0.0;
        while let Some((joint, work)) = self.space.joints.get(index).zip(self.work.get(slot(index))) {
            if joint.flags.has(JointFlags::BREAKABLE) && !joint.flags.has(JointFlags::BROKEN) {
                let rows = rows_of(self.system.rows, joint, work);
                let load = |impulse: Vec3| {
                    let share =
                        |impulse: f32, strength: f32| if impulse > 0.0 { impulse / (strength * dt) } else { 0.0 };
                    max(
                        share(impulse.linear.length(), joint.strength[0]),
                        share(impulse.angular.abs(), joint.strength[1]),
                    )
                };
                // In the final solve, the joint's impulse already counts the rows' preloads.
                let earlier = work.impulse - work.resultant(joint, rows, |row| row.preload);
                let present = work.resultant(joint, rows, |row| row.impulse);
                if load(earlier + present) > worst {
                    (worst, weakest) = (load(earlier + present), index);
                    kept = max(1.0 - load(earlier), 0.0) * invert(load(present));
                }
            }
            index = joint.next;
        }
        let Some((joint, work)) = self.space.joints.get_mut(weakest).zip(self.work.get(slot(weakest))) else {
            return false;
        };
        joint.flags.set(JointFlags::BROKEN, true);
        // A path's impulse is applied twice.
        let kept = if phase == Some(Phase::Path) { 0.5 * kept } else { kept };
        for index in (work.first_row as usize..).take(roles(joint).len()) {
            let Some(row) = self.system.rows.get_mut(index) else { break };
            (row.piece, row.fixed) = (Piece::FREE, true);
            let impulse = row.impulse * kept;
            self.system.set_impulse(index, impulse, self.space.bodies.dynamics().velocities);
        }
        self.system.stale = true;
        true
    }
}
