use crate::broad_phase::Trees;
use crate::handles::BodyId;
use crate::shapes::{Filter, Part, ShapeFlags};
use crate::space::Space;

/// Which shapes a query finds. By default, every solid one, and no sensor.
///
/// ```
/// use backstop::{BodyId, Filter, QueryFilter};
///
/// # let player = BodyId::default();
/// const ENEMIES: u16 = 1 << 2;
/// let hit_boxes = QueryFilter::new().mask(ENEMIES).sensors(true).solids(false).ignoring(player);
/// let as_a_shape = QueryFilter::from(Filter::new().category(ENEMIES).group(7));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[must_use]
#[doc(alias = "b2QueryFilter")]
pub struct QueryFilter {
    pub(crate) filter: Filter,
    pub(crate) ignored: BodyId,
    /// Whether the shape's own mask is tested too, as it is once the query has a category.
    mutual: bool,
    solids: bool,
    sensors: bool,
    one_way: bool,
}

impl QueryFilter {
    /// Every solid shape, whatever its own mask.
    pub const fn new() -> Self {
        let ignored = BodyId::from_bits(0);
        Self { filter: Filter::new(), ignored, mutual: false, solids: true, sensors: false, one_way: true }
    }

    /// Finds only shapes in one of these categories.
    pub const fn mask(self, mask: u16) -> Self {
        Self { filter: self.filter.mask(mask), ..self }
    }

    /// Finds only shapes whose mask meets these categories.
    pub const fn category(self, category: u16) -> Self {
        Self { filter: self.filter.category(category), mutual: true, ..self }
    }

    /// Leaves out the shapes of this group, unless it is 0.
    pub const fn group(self, group: u16) -> Self {
        Self { filter: self.filter.group(group), ..self }
    }

    /// Leaves out one body, such as the one that looks or shoots. A stale handle leaves out nothing.
    pub const fn ignoring(self, body: BodyId) -> Self {
        Self { ignored: body, ..self }
    }

    /// Whether to find sensors.
    pub const fn sensors(self, sensors: bool) -> Self {
        Self { sensors, ..self }
    }

    /// Whether to find shapes that are not sensors.
    pub const fn solids(self, solids: bool) -> Self {
        Self { solids, ..self }
    }

    /// Whether to find one-way shapes and tiles.
    pub const fn one_way(self, one_way: bool) -> Self {
        Self { one_way, ..self }
    }

    pub(crate) fn trees(&self) -> Trees {
        let pick = |wanted, trees| if wanted { trees } else { Trees::EMPTY };
        pick(self.solids, Trees::SOLID) | pick(self.sensors, Trees::SENSORS)
    }

    /// Whether a part found in [`trees`](Self::trees) passes every test that needs only its shape, and not its piece.
    pub(crate) fn admits(&self, space: &Space, part: Part) -> bool {
        let shape = space.shapes.role(part.shape);
        shape.filter.category & self.filter.mask != 0
            && (!self.mutual || shape.filter.mask & self.filter.category != 0)
            && !shape.flags.has(ShapeFlags::OFF)
            && (shape.body != self.ignored.index || space.bodies.id(shape.body) != self.ignored)
    }

    pub(crate) const fn finds_one_way(&self) -> bool {
        self.one_way
    }
}

impl Default for QueryFilter {
    fn default() -> Self {
        Self::new()
    }
}

/// Finds what a shape with this filter would collide with.
impl From<Filter> for QueryFilter {
    fn from(filter: Filter) -> Self {
        Self { filter, mutual: true, ..Self::new() }
    }
}
