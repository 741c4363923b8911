//! Three numbers that are worked on together: in one SIMD register where there is one, and with the same bits where not.

use core::ops::{Add, AddAssign, Mul, Sub, SubAssign};

use backend::Raw;

use crate::math::Vec2;
use crate::math::lanes::Twist;

/// A body's velocity or impulse, as a linear and an angular part; or one number for each row of a link.
#[derive(Clone, Copy)]
pub(crate) struct Vec3(Raw);

impl Vec3 {
    pub const ZERO: Self = Self::of(0.0, 0.0, 0.0);

    pub const fn of(x: f32, y: f32, z: f32) -> Self {
        Self(backend::of(x, y, z))
    }

    pub const fn new(linear: Vec2, angular: f32) -> Self {
        Self::of(linear.x, linear.y, angular)
    }

    pub fn splat(x: f32) -> Self {
        Self(backend::splat(x))
    }

    /// 1 for each row whose bit is set, and 0 for the others.
    pub fn mask(rows: u8) -> Self {
        const fn bits(rows: u8) -> Vec3 {
            Vec3::of((rows & 1) as f32, (rows >> 1 & 1) as f32, (rows >> 2) as f32)
        }
        static MASKS: [Vec3; 8] = [bits(0), bits(1), bits(2), bits(3), bits(4), bits(5), bits(6), bits(7)];
        MASKS[usize::from(rows & 7)]
    }

    pub fn array(self) -> [f32; 3] {
        let all = backend::elements(&self.0);
        [all[0], all[1], all[2]]
    }

    pub fn linear(self) -> Vec2 {
        Vec2::new(self.array()[0], self.array()[1])
    }

    pub fn angular(self) -> f32 {
        self.array()[2]
    }

    pub fn get(&self, row: usize) -> f32 {
        backend::elements(&self.0)[row.min(2)]
    }

    pub fn set(&mut self, row: usize, value: f32) {
        backend::set(&mut self.0, row, value);
    }

    pub fn dot(self, other: Self) -> f32 {
        let [x, y, z] = (self * other).array();
        x + y + z
    }

    /// Its dot products with three others.
    pub fn dots(self, &[a, b, c]: &[Self; 3]) -> Self {
        let [x, y, z] = backend::transpose([(self * a).0, (self * b).0, (self * c).0]);
        Self(x) + Self(y) + Self(z)
    }

    pub fn max(self, other: Self) -> Self {
        Self(backend::max(self.0, other.0))
    }

    pub fn min(self, other: Self) -> Self {
        Self(backend::min(self.0, other.0))
    }

    pub fn abs(self) -> Self {
        Self(backend::abs(self.0))
    }

    /// A bit for each row that is greater than a number.
    pub fn exceeds(self, least: f32) -> u8 {
        let [x, y, z] = self.array();
        u8::from(x > least) | u8::from(y > least) << 1 | u8::from(z > least) << 2
    }

    pub fn greatest(self) -> f32 {
        let [x, y, z] = self.array();
        crate::math::max(crate::math::max(x, y), z)
    }
}

impl From<Twist> for Vec3 {
    fn from(twist: Twist) -> Self {
        Self(backend::from_elements(twist.0))
    }
}

impl From<Vec3> for Twist {
    fn from(vector: Vec3) -> Self {
        Self(backend::to_elements(vector.0))
    }
}

impl Mul<f32> for Vec3 {
    type Output = Self;
    fn mul(self, factor: f32) -> Self {
        self * Self::splat(factor)
    }
}

impl AddAssign for Vec3 {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Vec3 {
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

/// An operator that acts element by element.
macro_rules! elementwise {
    ($($name:ident $method:ident),*) => {$(
        impl $name for Vec3 {
            type Output = Self;
            fn $method(self, other: Self) -> Self {
                Self(backend::zip(self.0, other.0, $name::$method))
            }
        }
    )*};
}
elementwise!(Add add, Sub sub, Mul mul);

#[cfg(all(
    feature = "simd",
    any(target_feature = "sse2", all(target_arch = "aarch64", target_feature = "neon"), target_feature = "simd128")
))]
mod backend {
    /// The fourth element is padding, and is never read.
    pub(super) type Raw = wide::f32x4;

    pub(super) const fn of(x: f32, y: f32, z: f32) -> Raw {
        Raw::from_array([x, y, z, 0.0])
    }

    pub(super) fn from_elements(elements: [f32; 4]) -> Raw {
        Raw::from_array(elements)
    }

    pub(super) fn to_elements(raw: Raw) -> [f32; 4] {
        raw.to_array()
    }

    pub(super) fn splat(x: f32) -> Raw {
        Raw::splat(x)
    }

    pub(super) fn elements(raw: &Raw) -> &[f32; 4] {
        raw.as_array()
    }

    /// It writes the whole register, since a wide load waits long for a narrow store.
    pub(super) fn set(raw: &mut Raw, index: usize, value: f32) {
        *raw = of(0.0, 1.0, 2.0).simd_eq(splat(f32::from(index as u8))).select(splat(value), *raw);
    }

    pub(super) fn zip(a: Raw, b: Raw, operation: impl Fn(Raw, Raw) -> Raw) -> Raw {
        operation(a, b)
    }

    pub(super) fn transpose([a, b, c]: [Raw; 3]) -> [Raw; 3] {
        let [x, y, z, _] = Raw::transpose([a, b, c, c]);
        [x, y, z]
    }

    pub(super) fn max(a: Raw, b: Raw) -> Raw {
        crate::math::lanes::max4(a, b)
    }

    pub(super) fn min(a: Raw, b: Raw) -> Raw {
        crate::math::lanes::min4(a, b)
    }

    pub(super) fn abs(a: Raw) -> Raw {
        a.abs()
    }
}

#[cfg(not(all(
    feature = "simd",
    any(target_feature = "sse2", all(target_arch = "aarch64", target_feature = "neon"), target_feature = "simd128")
)))]
mod backend {
    pub(super) type Raw = [f32; 3];

    pub(super) const fn of(x: f32, y: f32, z: f32) -> Raw {
        [x, y, z]
    }

    /// A copy of the whole array would be a call of `memmove`.
    pub(super) fn from_elements([x, y, z]: Raw) -> Raw {
        [x, y, z]
    }

    pub(super) use from_elements as to_elements;

    /// When it optimises for size, the compiler makes a loop of `[x; 3]`.
    pub(super) fn splat(x: f32) -> Raw {
        [x, x, x]
    }

    pub(super) fn elements(raw: &Raw) -> &Raw {
        raw
    }

    pub(super) fn set(raw: &mut Raw, index: usize, value: f32) {
        raw[index.min(2)] = value;
    }

    pub(super) fn zip(a: Raw, b: Raw, operation: impl Fn(f32, f32) -> f32) -> Raw {
        [operation(a[0], b[0]), operation(a[1], b[1]), operation(a[2], b[2])]
    }

    pub(super) fn transpose([a, b, c]: [Raw; 3]) -> [Raw; 3] {
        [[a[0], b[0], c[0]], [a[1], b[1], c[1]], [a[2], b[2], c[2]]]
    }

    pub(super) fn max(a: Raw, b: Raw) -> Raw {
        zip(a, b, crate::math::max)
    }

    pub(super) fn min(a: Raw, b: Raw) -> Raw {
        zip(a, b, crate::math::min)
    }

    pub(super) fn abs([x, y, z]: Raw) -> Raw {
        [x.abs(), y.abs(), z.abs()]
    }
}
