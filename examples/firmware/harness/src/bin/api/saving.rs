//! Saving a world as bytes, and loading it.

use backstop::{AnyWorld, Projectiles, Save, Saved, Terrain};

use crate::any;
use crate::world::see;

struct Port;

impl embedded_io::ErrorType for Port {
    type Error = embedded_io::ErrorKind;
}

impl embedded_io::Write for Port {
    fn write(&mut self, bytes: &[u8]) -> Result<usize, Self::Error> {
        see(bytes);
        any()
    }

    fn flush(&mut self) -> Result<(), Self::Error> {
        Ok(())
    }
}

pub fn all() {
    functions!(Save: of(_));
    methods!(Save: movers(_) data(_) without_cache() size() to_slice(_));
    keep!(any::<Save>().projectiles(any::<&Projectiles<4>>()), any::<Save>().write(&mut Port));
    functions!(Saved: read(_));
    methods!(Saved: size() usage() without_cache() data());
    any::<Saved>().levels().for_each(see);
    any::<Saved>().movers().for_each(see);
    methods!(&mut AnyWorld: load(_, _));
    methods!(&mut Projectiles<4>: load(_));
    methods!(Terrain: name() replacing(_));
}
