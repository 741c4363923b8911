//! Sets of bits, for records where a `bool` apiece would cost too much RAM.

macro_rules! flags {
    ($(#[$meta:meta])* $name:ident: $bits:ty { $($(#[$doc:meta])* $flag:ident = $bit:expr,)* }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[cfg_attr(feature = "defmt", derive(defmt::Format))]
        pub(crate) struct $name(pub $bits);

        #[allow(dead_code, reason = "not every set is both read and changed")]
        impl $name {
            pub const EMPTY: Self = Self(0);
            $($(#[$doc])* pub const $flag: Self = Self(1 << $bit);)*

            /// Whether any of these is set.
            pub const fn has(self, any: Self) -> bool {
                self.0 & any.0 != 0
            }

            pub const fn set(&mut self, flags: Self, on: bool) {
                self.0 = if on { self.0 | flags.0 } else { self.0 & !flags.0 };
            }
        }

        impl core::ops::BitOr for $name {
            type Output = Self;
            fn bitor(self, other: Self) -> Self {
                Self(self.0 | other.0)
            }
        }
    };
}
pub(crate) use flags;
