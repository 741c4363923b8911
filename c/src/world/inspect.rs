//! What can be asked of a world as a whole.

use core::ffi::c_char;
use core::fmt::{self, Write};

use engine::Error;

use super::{bsCapacities, bsWorld};
use crate::handles::{bsBodyId, bsJointId, bsShapeId, list};
use crate::raw::{Const, Marked, Mut};
use crate::result::{Fault, attempt, bsResult, message};

/// A hash of everything in the world, for telling whether two machines have drifted apart. The same calls give the same
/// hash on every target, from C or from Rust. It may change between versions.
#[unsafe(no_mangle)]
pub extern "C" fn bsWorld_GetHash(world: Const<bsWorld>, hash: Mut<u64>) -> bsResult {
    world.answer(hash, |world| Ok(world.hash()))
}

/// The most of each capacity that the world has needed at once; or for `movers`, how many there are now. Play the
/// busiest level in a roomy world, and size the real one from this.
#[unsafe(no_mangle)]
pub extern "C" fn bsWorld_GetUsage(world: Const<bsWorld>, usage: Mut<bsCapacities>) -> bsResult {
    world.answer(usage, |world| Ok(bsCapacities::of(&world.usage(), world.movers.len())))
}

/// Lists every body, and sets `count` to how many there are. If that is over `capacity`, the array is filled and the
/// result is BS_ERROR_BUFFER_TOO_SMALL. With a null array and a capacity of 0, it only counts.
#[unsafe(no_mangle)]
pub extern "C" fn bsWorld_GetBodies(
    world: Const<bsWorld>,
    bodies: Mut<bsBodyId>,
    capacity: usize,
    count: Mut<usize>,
) -> bsResult {
    world.read(|world| list(world.bodies().map(|body| body.id()), bodies, capacity, count))
}

/// Lists every shape, as bsWorld_GetBodies does bodies.
#[unsafe(no_mangle)]
pub extern "C" fn bsWorld_GetShapes(
    world: Const<bsWorld>,
    shapes: Mut<bsShapeId>,
    capacity: usize,
    count: Mut<usize>,
) -> bsResult {
    world.read(|world| list(world.shapes().map(|shape| shape.id()), shapes, capacity, count))
}

/// Lists every joint, as bsWorld_GetBodies does bodies.
#[unsafe(no_mangle)]
pub extern "C" fn bsWorld_GetJoints(
    world: Const<bsWorld>,
    joints: Mut<bsJointId>,
    capacity: usize,
    count: Mut<usize>,
) -> bsResult {
    world.read(|world| list(world.joints(), joints, capacity, count))
}

/// Describes the last error of a call on this world. Unlike bsResultMessage, it names the number that was wrong: "the
/// friction is NaN or infinite". The text ends with a zero, and is cut to fit `size` bytes. A hook may call this.
#[unsafe(no_mangle)]
pub extern "C" fn bsWorld_GetLastError(world: Const<bsWorld>, text: Mut<c_char>, size: usize) -> bsResult {
    attempt(|| {
        let fault = Marked::open(world)?.last_error.get();
        let buffer = text.cast().bytes(size)?;
        buffer.fill(0);
        let mut text = Text(buffer.split_last_mut().ok_or(Error::BufferTooSmall)?.1.iter_mut());
        match fault {
            // The engine's other messages say no more than ours, and some name its Rust API.
            Fault::Engine(
                error @ (Error::NotFinite(_) | Error::TooSmall(_) | Error::TooLarge(_) | Error::CrossesItself(_)),
            ) => text.describe(error),
            Fault::Engine(error) if fault.code() == bsResult::BS_ERROR_OTHER => text.describe(error),
            _ => text.push(message(fault.code() as u32).to_bytes()),
        }
        Ok(())
    })
}

/// What is left of a buffer. It drops what does not fit.
struct Text<'a>(core::slice::IterMut<'a, u8>);

impl Text<'_> {
    fn push(&mut self, bytes: &[u8]) {
        bytes.iter().zip(&mut self.0).for_each(|(from, to)| *to = *from);
    }

    fn describe(&mut self, error: Error) {
        // Writing to this cannot fail.
        let _ = write!(self, "{error}");
    }
}

impl Write for Text<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.push(text.as_bytes());
        Ok(())
    }
}
