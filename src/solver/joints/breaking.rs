//! Breaks joints that are loaded beyond their strength, before they pass that load on.

use super::direct::{Piece, Vec3};
use super::group::GroupSolver;
use super::iterate::Phase;
use super::work::resultant;
use crate::joints::{JointFlags, slot};
use crate::math::{invert, max};

impl GroupSolver<'_, '_> {
    /// Breaks the joint that is furthest beyond its strength, since that may relieve the others. Says whether there was
    /// one. With no `phase`, the rows hold the impulses of a bounce.
    ///
    /// A joint's strength is the greatest mean force and torque over a step. It passes that much as it breaks.
    pub(super) fn break_overloaded(&mut self, phase: Option<Phase>) -> bool {
        if self.breakable == 0 {
            return false;
        }
        self.count_visits(1);
        let (dt, mut worst, mut weakest, mut kept) = (self.space.config.dt, 1.0, None, 0.0);
        for (work, link) in self.work.iter_mut().zip(self.system.links.iter_mut()) {
            let Some((joint, progress)) = self.space.joints.get(work.joint).zip(self.progress.get(slot(work.joint)))
            else {
                break;
            };
            if joint.flags.has(JointFlags::BREAKABLE) && !joint.flags.has(JointFlags::BROKEN) {
                let load = |impulse: Vec3| {
                    let share =
                        |impulse: f32, strength: f32| if impulse > 0.0 { impulse / (strength * dt) } else { 0.0 };
                    max(
                        share(impulse.linear().length(), joint.strength[0]),
                        share(impulse.angular().abs(), joint.strength[1]),
                    )
                };
                // In the final solve, the joint's impulse already counts the rows' preloads.
                let (earlier, present) =
                    (progress.impulse - resultant(link, link.preload), resultant(link, link.impulse));
                if load(earlier + present) > worst {
                    (worst, weakest) = (load(earlier + present), Some((work, link)));
                    kept = max(1.0 - load(earlier), 0.0) * invert(load(present));
                }
            }
        }
        let Some((work, link)) = weakest else { return false };
        if let Some(joint) = self.space.joints.get_mut(work.joint) {
            joint.flags.set(JointFlags::BROKEN, true);
        }
        for row in work.governed(self.system.governed) {
            (row.piece, row.fixed) = (Piece::LOOSE, true);
        }
        (link.locked, work.acting, work.governed_len) = (0, 0, 0);
        link.lock(self.system.compliance);
        // A path's impulse is applied twice.
        let kept = link.impulse * if phase == Some(Phase::Path) { 0.5 * kept } else { kept };
        let change = kept - core::mem::replace(&mut link.impulse, kept);
        link.push(change, self.system.nodes, self.space.bodies.dynamics().velocities);
        self.system.stale = true;
        true
    }
}
