use super::{Rot, Vec2};

/// The transform of a body or a shape: a rotation about its origin, then a translation.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[doc(alias = "b2Transform")]
pub struct Pose {
    /// The position of the origin.
    pub position: Vec2,
    /// The rotation about the origin.
    pub rotation: Rot,
}

impl Pose {
    /// At the origin, unturned.
    pub const IDENTITY: Self = Self { position: Vec2::ZERO, rotation: Rot::IDENTITY };

    /// The pose at `position`, turned by `angle` radians.
    pub fn new(position: impl Into<Vec2>, angle: f32) -> Self {
        Self { position: position.into(), rotation: Rot::from_angle(angle) }
    }

    /// The unturned pose at `position`.
    pub(crate) const fn at(position: Vec2) -> Self {
        Self { position, rotation: Rot::IDENTITY }
    }

    /// Takes a point from this frame to the world.
    #[cfg_attr(target_os = "none", inline(never))]
    pub fn to_world(&self, point: Vec2) -> Vec2 {
        self.rotation.apply(point) + self.position
    }

    /// Takes a point from the world to this frame.
    #[cfg_attr(target_os = "none", inline(never))]
    pub fn to_local(&self, point: Vec2) -> Vec2 {
        self.rotation.undo(point - self.position)
    }

    /// `other` as it is seen from this frame.
    #[cfg_attr(target_os = "none", inline(never))]
    pub(crate) fn relative(&self, other: &Self) -> Self {
        Self { position: self.to_local(other.position), rotation: self.rotation.inverse() * other.rotation }
    }

    #[cfg_attr(target_os = "none", inline(never))]
    pub(crate) fn inverse(&self) -> Self {
        Self { position: -self.rotation.undo(self.position), rotation: self.rotation.inverse() }
    }

    /// The pose with this rotation that puts the point `local` at `world`.
    #[cfg_attr(target_os = "none", inline(never))]
    pub(crate) fn about(local: Vec2, world: Vec2, rotation: Rot) -> Self {
        Self { position: world - rotation.apply(local), rotation }
    }
}
