//! The flags that let the linker drop the code for kinds of joint that a game never makes. See [`crate::storage::linked`].

use crate::storage::linked::Linked;

/// Gears and pulleys.
pub(crate) static COMPOUND: Linked = Linked::new();
/// Rods, ropes, springs and pulleys.
pub(crate) static LENGTHS: Linked = Linked::new();
