//! `defmt::Format` for the world and the views into it, with the fields that `Debug` shows.

use defmt::{Format, Formatter, write};

use super::{AnyWorld, BodyRef, ShapeRef, World, for_any_capacity};

for_any_capacity! {
    impl Format, World {
        fn format(&self, f: Formatter) {
            AnyWorld::format(self, f);
        }
    }
}

impl Format for AnyWorld {
    fn format(&self, f: Formatter) {
        write!(f, "World {{ usage: {}, .. }}", self.usage());
    }
}

impl Format for BodyRef<'_> {
    fn format(&self, f: Formatter) {
        write!(f, "BodyRef {{ id: {}, pose: {}, velocity: {}, .. }}", self.id(), self.pose(), self.velocity());
    }
}

impl Format for ShapeRef<'_> {
    fn format(&self, f: Formatter) {
        write!(f, "ShapeRef {{ id: {}, body: {}, hull: {}, .. }}", self.id(), self.body(), self.hull());
    }
}
