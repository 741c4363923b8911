//! Conversions to and from `mint`, through which the vectors of glam, nalgebra and others pass.

use mint::{IntoMint, Point2, Vector2};

use crate::math::Vec2;

macro_rules! convert {
    ($($mint:ident)*) => {$(
        impl From<$mint<f32>> for Vec2 {
            fn from($mint { x, y }: $mint<f32>) -> Self {
                Self { x, y }
            }
        }

        impl From<Vec2> for $mint<f32> {
            fn from(Vec2 { x, y }: Vec2) -> Self {
                Self { x, y }
            }
        }
    )*};
}
convert!(Vector2 Point2);

impl IntoMint for Vec2 {
    type MintType = Vector2<f32>;
}

impl Vec2 {
    /// Another library's vector or point, if its `mint` feature is on. `mint`'s own types need no such call.
    ///
    /// ```
    /// use backstop::{Body, Vec2};
    /// # use mint::Vector2 as TheirVector;
    ///
    /// let theirs = TheirVector::from([1.0_f32, 2.0]); // such as a `glam::Vec2`
    /// let body = Body::dynamic().at(Vec2::from_mint(theirs)).velocity(mint::Vector2 { x: 3.0, y: 0.0 });
    /// assert_eq!(Vec2::new(1.0, 2.0).to_mint::<TheirVector<f32>>(), theirs);
    /// ```
    pub fn from_mint<T: IntoMint<MintType: Into<Self>>>(vector: T) -> Self {
        Into::<T::MintType>::into(vector).into()
    }

    /// This as another library's vector or point.
    pub fn to_mint<T: IntoMint<MintType: From<Self> + Into<T>>>(self) -> T {
        T::MintType::from(self).into()
    }
}
