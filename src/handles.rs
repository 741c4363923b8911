//! The names that a game keeps for bodies, shapes and joints.

macro_rules! handle {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        ///
        /// It goes stale when that is removed, and stays so until its slot has been used 65,536 more times.
        /// The default names nothing.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
        #[cfg_attr(feature = "defmt", derive(defmt::Format))]
        #[repr(align(4))]
        pub struct $name {
            pub(crate) index: u16,
            pub(crate) generation: u16,
        }

        impl $name {
            /// The handle as an integer, for a script or a saved game.
            pub const fn to_bits(self) -> u32 {
                (self.generation as u32) << 16 | self.index as u32
            }

            /// The handle that gave this integer. Any other integer makes a handle that is stale or names something else.
            pub const fn from_bits(bits: u32) -> Self {
                Self { index: bits as u16, generation: (bits >> 16) as u16 }
            }
        }
    };
}

handle! {
    /// Names a body in a world.
    BodyId
}
handle! {
    /// Names a shape in a world.
    ShapeId
}
handle! {
    /// Names a joint in a world.
    JointId
}
