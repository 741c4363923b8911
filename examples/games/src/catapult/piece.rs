//! What the game knows of each body. It is kept in the body's tag, so it is saved with the world.

use backstop::{AnyWorld, Body, BodyId, BodyKind, BodyRef, Error, Filter, Shape};

// Categories. The cliffs are in the first.
const PLANKS: u16 = 2;
pub const STONES: u16 = 4;
const OTHERS: u16 = 8;
pub const PIECES: u16 = PLANKS | STONES | OTHERS;

/// The wear at which a piece is destroyed.
pub const WORN_OUT: u16 = 1000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Material {
    Wood,
    Roof,
    Stone,
    Goblin,
    Keg,
    Plank,
    Boulder,
    Bomb,
}

impl Material {
    const ALL: [Self; 8] =
        [Self::Wood, Self::Roof, Self::Stone, Self::Goblin, Self::Keg, Self::Plank, Self::Boulder, Self::Bomb];

    fn density(self) -> f32 {
        match self {
            Self::Wood | Self::Roof | Self::Goblin | Self::Keg => 0.7,
            Self::Plank => 1.2,
            Self::Stone => 1.0,
            Self::Boulder | Self::Bomb => 4.0,
        }
    }

    /// Rubble falls past the narrow bridge. A whole heap on it would be solved with its joints, which is too slow for a chip.
    fn filter(self) -> Filter {
        match self {
            Self::Plank => Filter::new().category(PLANKS),
            Self::Stone => Filter::new().category(STONES).mask(!PLANKS),
            Self::Wood | Self::Roof => Filter::new().category(OTHERS).mask(!PLANKS),
            Self::Goblin | Self::Keg | Self::Boulder | Self::Bomb => Filter::new().category(OTHERS),
        }
    }

    /// The impulse that destroys it, in one blow or in many.
    pub fn toughness(self) -> f32 {
        match self {
            Self::Bomb => 1.0,
            Self::Goblin => 9e3,
            Self::Keg => 9e3,
            Self::Wood | Self::Roof => 45e3,
            Self::Stone => 130e3,
            Self::Plank | Self::Boulder => f32::INFINITY,
        }
    }

    /// The score for destroying it.
    pub fn points(self) -> u32 {
        match self {
            Self::Goblin => 500,
            Self::Stone | Self::Keg => 100,
            Self::Wood | Self::Roof => 50,
            Self::Plank | Self::Boulder | Self::Bomb => 0,
        }
    }

    pub fn is_shot(self) -> bool {
        matches!(self, Self::Boulder | Self::Bomb)
    }

    pub fn explodes(self) -> bool {
        matches!(self, Self::Keg | Self::Bomb)
    }
}

/// A dynamic body's part in the game.
#[derive(Clone, Copy, Debug)]
pub struct Piece {
    pub material: Material,
    /// Which of the map's objects it is, or which of the bridge's planks.
    pub index: u8,
    /// From 0 to [`WORN_OUT`].
    pub wear: u16,
}

impl Piece {
    pub fn new(material: Material, index: u8) -> Self {
        Self { material, index, wear: 0 }
    }

    pub fn of(body: BodyRef) -> Option<Self> {
        let [material, index, wear @ ..] = body.tag().to_le_bytes();
        let material = *Material::ALL.get(usize::from(material)).filter(|_| body.kind() == BodyKind::Dynamic)?;
        Some(Self { material, index, wear: u16::from_le_bytes(wear) })
    }

    /// Every piece in a world.
    pub fn all(world: &AnyWorld) -> impl Iterator<Item = (BodyRef<'_>, Self)> {
        world.bodies().filter_map(|body| Some((body, Self::of(body)?)))
    }

    pub fn add(self, world: &mut AnyWorld, body: Body, shape: Shape) -> Result<BodyId, Error> {
        world.add(body.tag(self.tag()), shape.density(self.material.density()).filter(self.material.filter()))
    }

    /// Adds to the wear of the piece that this body is, if it is one.
    pub fn wear_down(world: &mut AnyWorld, body: BodyId, wear: impl FnOnce(Material) -> f32) -> Result<(), Error> {
        let Some(piece) = Self::of(world.body(body)?) else { return Ok(()) };
        let wear = piece.wear.saturating_add((wear(piece.material) * f32::from(WORN_OUT)) as u16).min(WORN_OUT);
        world.set_tag(body, Self { wear, ..piece }.tag())
    }

    fn tag(self) -> u32 {
        self.material as u32 | u32::from(self.index) << 8 | u32::from(self.wear) << 16
    }
}
