//! The solver's SIMD type, `Lane`: 8 floats with AVX2, 4 with other SIMD, and a plain `f32` elsewhere.
//!
//! Only operations that round alike on every back end are offered.

pub(crate) use backend::*;

use super::{Bounds, Vec2, flush};
use crate::storage::Column;

/// A linear and an angular velocity, padded on SIMD targets so that one instruction loads it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Twist(pub [f32; if WIDTH == 1 { 3 } else { 4 }]);

impl Twist {
    pub const ZERO: Self = Self([0.0; _]);

    pub const fn new(linear: Vec2, angular: f32) -> Self {
        let mut twist = Self::ZERO;
        (twist.0[0], twist.0[1], twist.0[2]) = (linear.x, linear.y, angular);
        twist
    }

    pub const fn linear(&self) -> Vec2 {
        Vec2::new(self.0[0], self.0[1])
    }

    pub const fn angular(&self) -> f32 {
        self.0[2]
    }

    #[cfg_attr(target_os = "none", inline(never))]
    pub fn add(&mut self, linear: Vec2, angular: f32) {
        *self = Self::new(self.linear() + linear, self.angular() + angular);
    }

    /// Extrapolates by `momentum` times the change since `previous`, and stores the unextrapolated value in `previous`.
    /// This is the momentum step that speeds up the solver's convergence.
    pub fn apply_momentum(&mut self, previous: &mut Self, momentum: f32) {
        backend::apply_momentum(self, previous, momentum);
    }

    /// [Flushes](flush) each speed, which also turns -0 into 0. The scalar solver skips rows that the SIMD solver
    /// multiplies by zero, and the sign of a zero is the only difference that this can make, so removing it gives every
    /// width the same bits.
    #[cfg_attr(target_os = "none", inline(never))]
    pub fn canonical(self) -> Self {
        Self(backend::flush_twist(self.0))
    }
}

impl PartialEq for Twist {
    #[cfg_attr(target_os = "none", inline(never))]
    fn eq(&self, other: &Self) -> bool {
        self.linear() == other.linear() && self.angular() == other.angular()
    }
}

/// [Flushes](flush) each number.
#[inline(always)]
pub(crate) const fn flush_each([x, y, z]: [f32; 3]) -> [f32; 3] {
    [flush(x), flush(y), flush(z)]
}

/// The greatest of the lanes.
pub(crate) fn greatest(lanes: Lane) -> f32 {
    (1..WIDTH).fold(get(&lanes, 0), |most, lane| super::max(most, get(&lanes, lane)))
}

#[cfg(all(
    feature = "simd",
    any(target_feature = "sse2", all(target_arch = "aarch64", target_feature = "neon"), target_feature = "simd128")
))]
mod backend {
    use wide::f32x4;

    use super::{Bounds, Column, Twist, Vec2};
    use crate::tuning::{MIN_INVERTIBLE, NEGLIGIBLE};

    #[cfg(target_feature = "avx2")]
    pub(crate) type Lane = wide::f32x8;
    #[cfg(not(target_feature = "avx2"))]
    pub(crate) type Lane = f32x4;
    pub(crate) const WIDTH: usize = size_of::<Lane>() / 4;

    pub(crate) const fn splat(x: f32) -> Lane {
        Lane::from_array([x; WIDTH])
    }

    /// `a` where `a $beats b`, and `b` elsewhere, which includes a tie between 0 and -0. That is the definition of x86's
    /// instruction. NEON's and WebAssembly's break ties in other ways, so those compare and select.
    macro_rules! choose {
        ($a:ident, $b:ident, $beats:ident, $instruction:ident) => {
            if cfg!(target_feature = "sse2") {
                $a.$instruction($b)
            } else {
                let wins = $a.$beats($b);
                (wins & $a) | (!wins & $b)
            }
        };
    }

    /// The greater, or `b` on a tie.
    pub(crate) fn max(a: Lane, b: Lane) -> Lane {
        choose!(a, b, simd_gt, fast_max)
    }

    /// The lesser, or `b` on a tie.
    pub(crate) fn min(a: Lane, b: Lane) -> Lane {
        choose!(a, b, simd_lt, fast_min)
    }

    /// [`max`] of four numbers, whatever the width of a lane.
    pub(crate) fn max4(a: f32x4, b: f32x4) -> f32x4 {
        choose!(a, b, simd_gt, fast_max)
    }

    /// [`min`] of four numbers, whatever the width of a lane.
    pub(crate) fn min4(a: f32x4, b: f32x4) -> f32x4 {
        choose!(a, b, simd_lt, fast_min)
    }

    /// A box with its `max` corner negated, so that one SIMD minimum or comparison serves all four coordinates.
    fn max_negated(bounds: &Bounds) -> f32x4 {
        f32x4::from_array([bounds.min.x, bounds.min.y, bounds.max.x, bounds.max.y]) ^ MAX_SIGNS
    }

    const MAX_SIGNS: f32x4 = f32x4::from_array([0.0, 0.0, -0.0, -0.0]);

    pub(crate) fn overlap(a: &Bounds, b: &Bounds) -> bool {
        max_negated(a).simd_le(f32x4::from_array([b.max.x, b.max.y, -b.min.x, -b.min.y])).all()
    }

    #[inline(always)]
    pub(crate) fn union(a: &Bounds, b: &Bounds) -> Bounds {
        let [x, y, far_x, far_y] = (min4(max_negated(a), max_negated(b)) ^ MAX_SIGNS).to_array();
        Bounds { min: Vec2::new(x, y), max: Vec2::new(far_x, far_y) }
    }

    pub(crate) fn same(a: &Bounds, b: &Bounds) -> bool {
        max_negated(a).simd_eq(max_negated(b)).all()
    }

    /// Transposes: `row(lane)` gives four numbers for each lane, and result `k` holds the `k`th number of every lane.
    #[inline(always)]
    pub(crate) fn columns(row: impl Fn(usize) -> [f32; 4]) -> [Lane; 4] {
        let mut out = [splat(0.0); 4];
        for k in 0..WIDTH / 4 {
            let four = f32x4::transpose([
                row(4 * k).into(),
                row(4 * k + 1).into(),
                row(4 * k + 2).into(),
                row(4 * k + 3).into(),
            ]);
            for (lanes, column) in out.iter_mut().zip(four) {
                if let Some(part) = lanes.as_mut_array().as_chunks_mut::<4>().0.get_mut(k) {
                    *part = column.to_array();
                }
            }
        }
        out
    }

    /// `value` where `a > b`, and 0 elsewhere.
    pub(crate) fn where_greater(a: Lane, b: Lane, value: Lane) -> Lane {
        a.simd_gt(b) & value
    }

    /// `1 / x` where `a > b`, and 0 elsewhere. Every lane is divided, so `x` is kept from being 0.
    pub(crate) fn invert_where_greater(a: Lane, b: Lane, x: Lane) -> Lane {
        where_greater(a, b, splat(1.0) / max(x, splat(MIN_INVERTIBLE)))
    }

    pub(super) fn flush_twist(twist: [f32; 4]) -> [f32; 4] {
        let twist = f32x4::from(twist);
        (!twist.abs().simd_lt(f32x4::splat(NEGLIGIBLE)) & twist).to_array()
    }

    pub(crate) fn get(lanes: &Lane, lane: usize) -> f32 {
        lanes.as_array()[lane % WIDTH]
    }

    pub(crate) fn set(lanes: &mut Lane, lane: usize, x: f32) {
        lanes.as_mut_array()[lane % WIDTH] = x;
    }

    pub(super) fn apply_momentum(twist: &mut Twist, previous: &mut Twist, momentum: f32) {
        let (now, last) = (f32x4::from(twist.0), f32x4::from(previous.0));
        (twist.0, previous.0) = ((now + (now - last) * momentum).to_array(), now.to_array());
    }

    pub(crate) fn gather(twists: &Column<Twist>, bodies: &[u16; WIDTH]) -> [Lane; 3] {
        let [x, y, w, _] = columns(|lane| twists[bodies[lane % WIDTH]].0);
        [x, y, w]
    }

    pub(crate) fn scatter(twists: &mut Column<Twist>, bodies: &[u16; WIDTH], [x, y, w]: [Lane; 3]) {
        for (k, four) in bodies.as_chunks::<4>().0.iter().enumerate() {
            let part = |lanes: Lane| lanes.as_array().as_chunks::<4>().0.get(k).map_or(f32x4::ZERO, |&p| p.into());
            for (&body, twist) in four.iter().zip(f32x4::transpose([part(x), part(y), part(w), f32x4::ZERO])) {
                twists[body].0 = twist.to_array();
            }
        }
    }
}

#[cfg(not(all(
    feature = "simd",
    any(target_feature = "sse2", all(target_arch = "aarch64", target_feature = "neon"), target_feature = "simd128")
)))]
mod backend {
    pub(super) use super::flush_each as flush_twist;
    use super::{Bounds, Column, Twist};
    pub(crate) use crate::math::{max, min};

    pub(crate) type Lane = f32;
    pub(crate) const WIDTH: usize = 1;

    pub(crate) fn overlap(a: &Bounds, b: &Bounds) -> bool {
        a.overlaps(b)
    }

    pub(crate) fn union(a: &Bounds, b: &Bounds) -> Bounds {
        a.union(b)
    }

    pub(crate) fn same(a: &Bounds, b: &Bounds) -> bool {
        a == b
    }

    pub(crate) fn columns(row: impl Fn(usize) -> [f32; 4]) -> [Lane; 4] {
        row(0)
    }

    pub(crate) const fn splat(x: f32) -> Lane {
        x
    }

    pub(crate) fn where_greater(a: Lane, b: Lane, value: Lane) -> Lane {
        if a > b { value } else { 0.0 }
    }

    pub(crate) fn invert_where_greater(a: Lane, b: Lane, x: Lane) -> Lane {
        if a > b { crate::math::divide(1.0, x) } else { 0.0 }
    }

    pub(crate) fn get(lanes: &Lane, _: usize) -> f32 {
        *lanes
    }

    pub(crate) fn set(lanes: &mut Lane, _: usize, x: f32) {
        *lanes = x;
    }

    pub(super) fn apply_momentum(twist: &mut Twist, previous: &mut Twist, momentum: f32) {
        let ([x, y, w], [last_x, last_y, last_w]) = (twist.0, previous.0);
        *twist = Twist([x + (x - last_x) * momentum, y + (y - last_y) * momentum, w + (w - last_w) * momentum]);
        *previous = Twist([x, y, w]);
    }

    pub(crate) fn gather(twists: &Column<Twist>, &[body]: &[u16; WIDTH]) -> [Lane; 3] {
        twists[body].0
    }

    pub(crate) fn scatter(twists: &mut Column<Twist>, &[body]: &[u16; WIDTH], twist: [Lane; 3]) {
        twists[body].0 = twist;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tie_between_zeros_goes_to_the_second() {
        for [a, b] in core::hint::black_box([[0.0_f32, -0.0], [-0.0, 0.0]]) {
            let Bounds { min: low, max: high } = union(&Bounds::point([a; 2].into()), &Bounds::point([b; 2].into()));
            let chosen = [get(&max(splat(a), splat(b)), 0), get(&min(splat(a), splat(b)), 0), low.x, high.y];
            assert_eq!(chosen.map(f32::to_bits), [b.to_bits(); 4]);
        }
    }
}
