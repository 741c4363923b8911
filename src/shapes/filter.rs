//! Which shapes collide with which.

/// Which shapes collide. Two do if each one's category meets the other's mask, and they share no group.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[doc(alias = "b2Filter")]
pub struct Filter {
    pub(crate) category: u16,
    pub(crate) mask: u16,
    pub(crate) group: u16,
}

impl Filter {
    /// In category 1 and no group, and colliding with every category.
    pub const fn new() -> Self {
        Self { category: 1, mask: u16::MAX, group: 0 }
    }

    /// The categories that the shape is in, one to a bit.
    #[must_use]
    pub const fn category(self, category: u16) -> Self {
        Self { category, ..self }
    }

    /// The categories that the shape collides with.
    #[must_use]
    pub const fn mask(self, mask: u16) -> Self {
        Self { mask, ..self }
    }

    /// Shapes that share a group other than 0 never collide.
    #[must_use]
    pub const fn group(self, group: u16) -> Self {
        Self { group, ..self }
    }

    /// What [`category`](Self::category) has set, or the default.
    pub const fn get_category(&self) -> u16 {
        self.category
    }

    /// What [`mask`](Self::mask) has set, or the default.
    pub const fn get_mask(&self) -> u16 {
        self.mask
    }

    /// What [`group`](Self::group) has set, or the default.
    pub const fn get_group(&self) -> u16 {
        self.group
    }

    /// Whether shapes with these two filters collide.
    pub const fn accepts(self, other: Self) -> bool {
        self.category & other.mask != 0
            && other.category & self.mask != 0
            && (self.group == 0 || self.group != other.group)
    }
}

impl Default for Filter {
    fn default() -> Self {
        Self::new()
    }
}
