//! Finds the new pairs of a shape whose box has changed.

use super::Stage;
use crate::broad_phase::{Key, PairSet, ProxyFlags, Trees};
use crate::contacts::ContactRules;
use crate::error::Capacity;
use crate::space::{Search, Space};
use crate::tuning::PAIR_WORK;

impl Stage<'_, '_, '_, '_, '_> {
    /// `listed` is the table of the pairs that exist, which is built when it is first needed.
    pub(super) fn find_pairs<R: ContactRules>(&mut self, space: &mut Space, shape: u16, listed: &mut Option<PairSet>) {
        let (fast, body) = (space.broad.has(shape, ProxyFlags::FAST), space.body_flags(shape));
        // A fast shape is paired only with what is near it now, so its list is never complete.
        space.broad.set_flags(shape, ProxyFlags::UNPAIRED, fast);
        let mut trees = if body.is_dynamic() { Trees::SOLID } else { Trees::SWEPT | Trees::ORDINARY };
        if fast && space.broad.has(shape, ProxyFlags::CLEAR) {
            trees = if body.is_swept() { Trees::EMPTY } else { Trees::ORDINARY };
        }
        if trees == Trees::EMPTY || space.broad.is_sensor(shape) {
            return;
        }
        let bounds = if fast { space.tight_bounds(shape) } else { *space.broad.leaf(shape) };
        let mut search = Search::new(bounds, trees, space.shapes.role(shape).filter.group);
        while let Some(other) = search.next(space) {
            self.observer.report.add_work(PAIR_WORK);
            // A fast shape finds its own pairs, and its box is far larger than it is.
            if !fast && space.broad.has(other.shape, ProxyFlags::FAST) {
                continue;
            }
            let set = *listed.get_or_insert_with(|| space.pairs.index(2 * usize::from(space.bodies.awake_count())));
            if other.shape == shape || space.pairs.contains(set, Key { a: other.shape, b: shape, index: other.index }) {
                continue;
            }
            let Some(key) = space.key(shape, other) else { continue };
            let swept = !space.is_ordinary(key);
            if let Some(index) = space.pairs.push(set, key, swept) {
                // The step began by dropping the void pairs, so these shapes have no more.
                space.broad.set_flags(key.a, ProxyFlags::VOID, false);
                space.broad.set_flags(key.b, ProxyFlags::VOID, false);
                self.update_pair::<R>(space, index);
            } else {
                // Until the pair is listed, whichever of the two can move searches the trees along its path.
                self.observer.report.overflow.insert(Capacity::Pairs);
                space.broad.unpair(key.b);
                if !space.body_flags(key.a).is_static() {
                    space.broad.unpair(key.a);
                }
            }
        }
    }
}
