use core::ops::BitOr;

/// A set of the four strategies. Combine them with `|`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Strategies(u8);

impl Strategies {
    /// Plain discrete collision.
    pub const NONE: Self = Self(0);
    /// See [`substep`](super::substep).
    pub const SUBSTEP: Self = Self(1);
    /// See [`sweep`](super::sweep).
    pub const SWEEP: Self = Self(2);
    /// See [`speculative`](super::speculative).
    pub const SPECULATIVE: Self = Self(4);
    /// See [`depenetration`](super::depenetration).
    pub const DEPENETRATION: Self = Self(8);
    /// All four.
    pub const ALL: Self = Self(15);
    /// Those whose Cargo features are on. A world uses no others, whatever its settings say.
    pub const COMPILED: Self = Self(
        cfg!(feature = "substep") as u8
            | (cfg!(feature = "sweep") as u8) << 1
            | (cfg!(feature = "speculative") as u8) << 2
            | (cfg!(feature = "depenetration") as u8) << 3,
    );

    /// Whether every strategy of `other` is in this set.
    pub const fn contains(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    /// This set, less the strategies of `other`.
    #[must_use]
    pub const fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    /// One bit for each strategy, in the order in which they are declared.
    pub(crate) const fn bits(self) -> u8 {
        self.0
    }

    pub(crate) const fn from_bits(bits: u8) -> Option<Self> {
        if bits <= Self::ALL.0 { Some(Self(bits)) } else { None }
    }

    /// One bit for each strategy of this set that is compiled in.
    pub(crate) const fn compiled_bits(self) -> u8 {
        self.0 & Self::COMPILED.0
    }

    /// Whether a strategy is both compiled and in this set. For one that is not compiled this is a constant `false`, so
    /// the code behind it is dropped.
    pub(crate) const fn uses(self, strategy: Self) -> bool {
        Self::COMPILED.contains(strategy) && self.contains(strategy)
    }
}

impl BitOr for Strategies {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}
