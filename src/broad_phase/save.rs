//! The trees' part in the cache of a saved world.

use super::{BroadPhase, Proxy, ProxyFlags, TREES, Trees};
use crate::codec::{Decoded, Reader, Writer, ensure};
use crate::math::{Bounds, Vec2};
use crate::storage::NONE;

/// It follows a tree's last node, and is no shape's index.
const END: u16 = u16::MAX;

impl BroadPhase<'_> {
    pub fn write_cache(&self, writer: &mut Writer) {
        writer.put(self.shared.lottery);
        for tree in 0..TREES {
            self.forest.each_in_post_order(tree, &mut |shape| {
                writer.put(shape);
                if shape != NONE {
                    writer.put([self.leaf(shape).min, self.leaf(shape).max]);
                    writer.put(self.proxies[shape].flags.0);
                }
            });
            writer.put(END);
        }
    }

    /// Fills trees that are empty. `home` gives the tree that any number belongs in as a shape, and its group.
    pub fn read_cache(&mut self, reader: &mut Reader, home: &dyn Fn(u16) -> (Trees, u16)) -> Decoded {
        self.shared.lottery = reader.get()?;
        for tree in 0..TREES {
            loop {
                match reader.get()? {
                    END => break,
                    NONE => self.forest.push_branch(tree)?,
                    shape => {
                        let ((own, group), [min, max]) = (home(shape), reader.get::<[Vec2; 2]>()?);
                        ensure(own == Trees(1 << tree) && self.tree(shape) == Trees::EMPTY)?;
                        ensure(min.x <= max.x && min.y <= max.y)?;
                        self.proxies[shape] = Proxy { tree: own, flags: ProxyFlags(reader.get()?) };
                        self.forest.push_leaf(tree, shape, Bounds { min, max }, group);
                    }
                }
            }
            ensure(self.forest.is_whole(tree))?;
        }
        Ok(())
    }
}
