//! Conversions to and from `glam`, so that its vectors go wherever an `impl Into<Vec2>` does.

use crate::math::Vec2;

impl From<glam::Vec2> for Vec2 {
    fn from(vector: glam::Vec2) -> Self {
        Self::new(vector.x, vector.y)
    }
}

impl From<Vec2> for glam::Vec2 {
    fn from(Vec2 { x, y }: Vec2) -> Self {
        Self::new(x, y)
    }
}

#[cfg(test)]
mod tests {
    use crate::{Body, Error, Shape, World};

    #[test]
    fn glam_vectors_go_straight_in_and_come_back_out() -> Result<(), Error> {
        let (mut world, at) = (World::<1, 1, 1>::new(), glam::vec2(1.0, 2.0));
        let body = world.add(Body::dynamic().at(at), Shape::circle(1.0)?)?;
        assert_eq!(glam::Vec2::from(world.body(body)?.position()), at);
        Ok(())
    }
}
