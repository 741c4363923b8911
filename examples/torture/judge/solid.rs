//! A body's shapes and mass, as the judge works them out.

use super::THICKEST_SKIN;
use crate::plane::{Convex, Pose, Vector};
use crate::scene::format::Answer;
use crate::scene::format::{Body, BodyKind};

/// Two ordinary bodies meet no more than this many metres deep.
const MEETING_DEPTH: f64 = 0.02;
/// A load may press them past their skins by this share of the thinner one's inner radius.
const LOADED_SHARE: f64 = 0.8;

pub struct Solid {
    pub kind: BodyKind,
    pub is_mover: bool,
    /// Its solid side, if it is one-way. The generator makes all of a body's shapes so, or none.
    pub one_way: Option<Vector>,
    /// Whether the hook lets everything through it.
    pub is_passable: bool,
    pub pieces: Vec<Convex>,
    pub sensors: Vec<Convex>,
    /// The greatest of its shapes'.
    pub restitution: f64,
    pub mass: f64,
    pub inertia: f64,
    /// The point that it turns about, in its own frame.
    pub pivot: Vector,
    /// The distance from the pivot to its furthest part.
    pub extent: f64,
}

impl Solid {
    pub fn new(body: &Body) -> Self {
        let (mut pieces, mut sensors, mut mass, mut first, mut second) = (vec![], vec![], 0.0, Vector::ZERO, 0.0);
        for shape in &body.shapes {
            let density = f64::from(shape.density);
            for piece in Convex::pieces(&shape.geometry) {
                if shape.sensor {
                    sensors.push(piece);
                    continue;
                }
                let moments = piece.moments();
                mass += density * moments.0;
                first = first + moments.1 * density;
                second += density * moments.2;
                pieces.push(piece);
            }
        }
        let pivot = if body.kind == BodyKind::Dynamic { first * (1.0 / mass) } else { Vector::ZERO };
        Self {
            kind: body.kind,
            is_mover: body.mover.is_some(),
            one_way: body.shapes.first().and_then(|shape| shape.one_way).map(Vector::from),
            is_passable: body.hook == Some(Answer::Pass),
            restitution: body.shapes.iter().map(|shape| f64::from(shape.restitution)).fold(0.0, f64::max),
            extent: pieces.iter().chain(&sensors).map(|piece| piece.extent(pivot)).fold(0.0, f64::max),
            inertia: second - mass * pivot.dot(pivot),
            pieces,
            sensors,
            mass,
            pivot,
        }
    }

    /// Whether it is solid to a mover from every side, and cannot be pushed.
    pub fn stops_movers(&self) -> bool {
        !self.is_dynamic() && self.one_way.is_none()
    }

    pub fn is_dynamic(&self) -> bool {
        self.kind == BodyKind::Dynamic
    }
}

pub fn skin(piece: &Convex) -> f64 {
    (piece.inner / 2.0).min(THICKEST_SKIN)
}

/// How two bodies stand, at the two pieces whose cores are nearest to meeting.
#[derive(Clone, Copy)]
pub struct Nearest {
    /// Negative in overlap. Above 0 it is only a lower bound.
    pub gap: f64,
    /// The overlap that the two pieces are allowed: the sum of their skins, unless a [`Rule`] gives more.
    pub skins: f64,
}

/// How deep two pieces may overlap.
#[derive(Clone, Copy, PartialEq)]
pub enum Rule {
    /// Their cores never meet.
    Strict,
    /// Two ordinary bodies that meet with nothing else to press them together.
    Meeting,
    /// Two ordinary bodies under a load.
    Loaded,
}

impl Rule {
    fn depth(self, a: &Convex, b: &Convex) -> f64 {
        let skins = skin(a) + skin(b);
        let loaded = skins + LOADED_SHARE * a.inner.min(b.inner);
        match self {
            Self::Strict => skins,
            Self::Meeting => loaded.min(MEETING_DEPTH),
            Self::Loaded => loaded,
        }
    }
}

impl Nearest {
    /// `pose` is that of the first pieces in the frame of the second.
    pub fn of<'a>(rule: Rule, first: &[Convex], pose: Pose, second: impl Iterator<Item = &'a Convex>) -> Self {
        let mut nearest = Self { gap: f64::INFINITY, skins: 0.0 };
        for other in second {
            for piece in first {
                let (gap, skins) = (other.gap(piece, pose, 0.0), rule.depth(piece, other));
                if gap + skins < nearest.gap + nearest.skins {
                    nearest = Self { gap, skins };
                }
            }
        }
        nearest
    }
}
