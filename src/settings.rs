//! How a world behaves, and the tolerances that follow from that.

mod read;

use crate::budget::Budget;
use crate::ccd::Strategies;
use crate::ccd::depenetration::Depenetration;
use crate::error::{Error, Quantity};
use crate::math::{Vec2, max, min, sqrt};
use crate::storage::zeroed;
use crate::tuning::{
    CORRECTION, IMPACT_BUDGET, MARGIN, MAX_OVERLAP, MAX_SIZE, MAX_SPEED, MAX_SUBSTEPS, MAX_UNIT, MIN_UNIT, RANGE,
    REACH, SKIN_SHARE, SKIN_SLOPS, SLOP, SLOP_SHARE, TOUCH,
};

/// How the friction or the restitution of two shapes makes that of their contact.
///
/// ```
/// use backstop::{Mix, Settings, World};
///
/// // Nothing bounces on sand, however lively it is itself.
/// let mut world = World::<8, 8, 16>::new();
/// world.set_settings(Settings::new().restitution_mix(Mix::Min))?;
/// # Ok::<(), backstop::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
#[repr(u8)]
pub enum Mix {
    /// The square root of the product: the default for friction.
    GeometricMean = 0,
    /// The greater: the default for restitution.
    Max,
    /// The lesser.
    Min,
    /// Half the sum.
    Average,
    /// The product.
    Product,
}

impl Mix {
    pub(crate) fn apply(self, a: f32, b: f32) -> f32 {
        match self {
            Self::Product => a * b,
            _ if a.to_bits() == b.to_bits() => a,
            Self::GeometricMean => sqrt(a * b),
            Self::Max => max(a, b),
            Self::Min => min(a, b),
            Self::Average => 0.5 * (a + b),
        }
    }
}

/// How a world behaves. [`AnyWorld::set_settings`](crate::AnyWorld::set_settings) checks the values.
///
/// ```
/// use backstop::{Settings, World};
///
/// // A game in pixels, 32 to the metre, with y pointing down.
/// let mut world = World::<8, 8, 16>::new();
/// world.set_settings(Settings::new().unit(32.0).gravity([0.0, 320.0]))?;
/// # Ok::<(), backstop::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[doc(alias = "b2WorldDef")]
pub struct Settings {
    pub(crate) gravity: Vec2,
    pub(crate) unit: f32,
    slop: f32,
    correction: f32,
    max_overlap: f32,
    /// Until these are set, their defaults follow the unit.
    own_slop: bool,
    own_max_overlap: bool,
    pub(crate) strategies: Strategies,
    pub(crate) max_substeps: u8,
    pub(crate) impact_budget: u8,
    pub(crate) sleep: bool,
    pub(crate) sweep_ordinary_pairs: bool,
    pub(crate) friction_mix: Mix,
    pub(crate) restitution_mix: Mix,
}

impl Settings {
    /// The defaults: metres, no gravity, sleep allowed, and every strategy that is compiled in.
    #[inline]
    pub const fn new() -> Self {
        Self {
            unit: 1.0,
            correction: CORRECTION,
            strategies: Strategies::ALL,
            max_substeps: MAX_SUBSTEPS,
            impact_budget: IMPACT_BUDGET,
            sleep: true,
            sweep_ordinary_pairs: true,
            restitution_mix: Mix::Max,
            ..zeroed()
        }
    }

    /// The acceleration of gravity, in units a second squared.
    #[must_use]
    #[inline]
    pub fn gravity(self, gravity: impl Into<Vec2>) -> Self {
        Self { gravity: gravity.into(), ..self }
    }

    /// How many of the game's units of length make a metre, from 0.001 to 10,000. It scales every default and limit.
    /// Set it before adding shapes.
    #[must_use]
    #[doc(alias = "b2SetLengthUnitsPerMeter")]
    #[inline]
    pub const fn unit(self, units_per_metre: f32) -> Self {
        Self { unit: units_per_metre, ..self }
    }

    /// Which of the strategies that are compiled in to use.
    #[must_use]
    #[inline]
    pub const fn strategies(self, strategies: Strategies) -> Self {
        Self { strategies, ..self }
    }

    /// Whether resting bodies may sleep.
    #[must_use]
    #[inline]
    pub const fn sleep(self, sleep: bool) -> Self {
        Self { sleep, ..self }
    }

    /// Whether `sweep` keeps two ordinary dynamic bodies from passing through each other, as it does by default.
    /// Without that, a step of many fast bodies is cheaper, and only a [bullet](crate::Body::bullet) is sure to hit.
    #[must_use]
    #[inline]
    pub const fn sweep_ordinary_pairs(self, sweep_ordinary_pairs: bool) -> Self {
        Self { sweep_ordinary_pairs, ..self }
    }

    /// The impacts that a body may have in a step before it is held; 64 by default.
    #[must_use]
    #[inline]
    pub const fn impact_budget(self, impact_budget: u8) -> Self {
        Self { impact_budget, ..self }
    }

    /// The most parts that `substep` cuts a step into: at least 1, and 8 by default.
    #[must_use]
    #[inline]
    pub const fn max_substeps(self, max_substeps: u8) -> Self {
        Self { max_substeps, ..self }
    }

    /// The overlap that is left alone, in units; 5 mm by default. Small shapes get less.
    #[must_use]
    #[inline]
    pub const fn slop(self, slop: f32) -> Self {
        Self { slop, own_slop: true, ..self }
    }

    /// The share of the overlap beyond the slop that a step corrects, from 0 to 1; 0.2 by default.
    #[must_use]
    #[inline]
    pub const fn correction(self, correction: f32) -> Self {
        Self { correction, ..self }
    }

    /// The most overlap that a step counts, in units; 0.2 m by default.
    #[must_use]
    #[inline]
    pub const fn max_overlap(self, max_overlap: f32) -> Self {
        Self { max_overlap, own_max_overlap: true, ..self }
    }

    /// How two shapes' friction is mixed.
    #[must_use]
    #[inline]
    pub const fn friction_mix(self, friction_mix: Mix) -> Self {
        Self { friction_mix, ..self }
    }

    /// How two shapes' restitution is mixed.
    #[must_use]
    #[inline]
    pub const fn restitution_mix(self, restitution_mix: Mix) -> Self {
        Self { restitution_mix, ..self }
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        Quantity::Unit.within(self.unit, MIN_UNIT, MAX_UNIT)?;
        Quantity::Gravity.vector(self.gravity, MAX_SPEED * self.unit)?;
        Quantity::Slop.within(self.slop, 0.0, self.unit)?;
        Quantity::Correction.within(self.correction, 0.0, 1.0)?;
        Quantity::Correction.within(self.max_overlap, 0.0, MAX_SIZE * self.unit)?;
        Quantity::Substeps.within(self.max_substeps.into(), 1.0, 255.0)
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self::new()
    }
}

/// What every stage of a step reads: the settings, and the length of the step.
#[derive(Clone, Copy)]
pub(crate) struct Config {
    pub settings: Settings,
    pub tolerances: Tolerances,
    /// The length in seconds of the step in progress, or else of the last.
    pub dt: f32,
    pub budget: Budget,
    /// A new world is all zeros, and gets the default settings when it is first changed.
    configured: bool,
}

impl Config {
    pub fn configure(&mut self, settings: &Settings) {
        (self.configured, self.settings, self.tolerances) = (true, *settings, Tolerances::of(settings));
    }

    pub fn ensure_configured(&mut self) {
        if !self.configured {
            self.configure(&const { Settings::new() });
        }
    }

    /// The settings, even of a world that has never been changed.
    pub fn settings_in_force(&self) -> Settings {
        if self.configured { self.settings } else { Settings::new() }
    }
}

/// The lengths and speeds of [`crate::tuning`], in the game's units.
#[derive(Clone, Copy)]
pub(crate) struct Tolerances {
    pub depenetration: Depenetration,
    /// The thickest skin that a shape has. A shape less its skin is its core, and cores never meet.
    pub skin: f32,
    pub reach: f32,
    pub touch: f32,
    pub margin: f32,
    pub range: f32,
    pub max_speed: f32,
}

impl Tolerances {
    pub const fn of(settings: &Settings) -> Self {
        let unit = settings.unit;
        let slop = if settings.own_slop { settings.slop } else { SLOP * unit };
        let max_overlap = if settings.own_max_overlap { settings.max_overlap } else { MAX_OVERLAP * unit };
        Self {
            depenetration: Depenetration { slop, correction: settings.correction, max_overlap },
            skin: SKIN_SLOPS * max(slop, SLOP * unit),
            reach: REACH * unit,
            touch: TOUCH * unit,
            margin: MARGIN * unit,
            range: RANGE * unit,
            max_speed: MAX_SPEED * unit,
        }
    }

    /// The overlap short of which two cores cannot meet, from the inner radii of two shapes; the second is dynamic.
    ///
    /// It is at most twice the skin of a dynamic shape, so that a small one cannot sink out of sight in a large one's.
    #[cfg_attr(target_os = "none", inline(never))]
    pub fn pair_skin(&self, inner_a: f32, dynamic_a: bool, inner_b: f32) -> f32 {
        let (a, b) = (min(SKIN_SHARE * inner_a, self.skin), min(SKIN_SHARE * inner_b, self.skin));
        let lesser = min(a, b);
        lesser + if dynamic_a { lesser } else { b }
    }

    /// The slop of a pair with this skin.
    pub fn pair_slop(&self, skin: f32) -> f32 {
        min(self.depenetration.slop, SLOP_SHARE * skin)
    }
}
