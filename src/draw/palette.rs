use embedded_graphics::prelude::{PixelColor, RgbColor};

/// A kind of thing that is drawn in a colour of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Layer {
    /// The shapes of static bodies, tile maps and chains included.
    Static,
    /// The shapes of kinematic bodies.
    Kinematic,
    /// The shapes of dynamic bodies that are awake.
    Awake,
    /// The shapes of dynamic bodies that are asleep.
    Asleep,
    /// One-way shapes and tiles, on any body.
    OneWay,
    /// Sensors, on any body.
    Sensors,
    /// A line from where each body's centre began the last step to where it ended. It cuts across any bounce.
    Paths,
    /// A cross at each anchor, with lines between the anchors and to the centres of the bodies that move.
    Joints,
    /// A short line along the normal at each point of the contacts that the last step began with.
    Contacts,
}

/// The colour of each [`Layer`], if it is to be drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[must_use]
pub struct Palette<C>([Option<C>; Layer::Contacts as usize + 1]);

impl<C: PixelColor> Palette<C> {
    /// Everything in one colour.
    pub const fn plain(color: C) -> Self {
        Self([Some(color); _])
    }

    /// Nothing, until [`with`](Self::with) adds it.
    pub const fn empty() -> Self {
        Self([None; _])
    }

    /// Gives a layer a colour, or with `None` hides it.
    pub const fn with(mut self, layer: Layer, color: Option<C>) -> Self {
        self.0[layer as usize] = color;
        self
    }

    pub(super) const fn color(&self, layer: Layer) -> Option<C> {
        self.0[layer as usize]
    }
}

impl<C: RgbColor> Palette<C> {
    /// Colours for a dark screen: static green, kinematic and one-way cyan, awake white, asleep blue, sensors and
    /// joints yellow, paths magenta and contacts red.
    pub const fn rgb() -> Self {
        Self::plain(C::WHITE)
            .with(Layer::Static, Some(C::GREEN))
            .with(Layer::Kinematic, Some(C::CYAN))
            .with(Layer::OneWay, Some(C::CYAN))
            .with(Layer::Asleep, Some(C::BLUE))
            .with(Layer::Sensors, Some(C::YELLOW))
            .with(Layer::Joints, Some(C::YELLOW))
            .with(Layer::Paths, Some(C::MAGENTA))
            .with(Layer::Contacts, Some(C::RED))
    }
}
