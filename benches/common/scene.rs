//! A scene as plain data, in metres and seconds with y up.

pub type Point = [f32; 2];

pub const DT: f32 = 1.0 / 60.0;
pub const GRAVITY: Point = [0.0, -10.0];
pub const STEPS: usize = 300;

/// No body of a scene may sleep.
#[derive(Clone, Default)]
pub struct Scene {
    pub name: String,
    pub bodies: Vec<Body>,
    /// Kinematic bodies that turn at [`beat`](super::workloads::beat).
    pub flippers: Vec<usize>,
    /// The body at the top of a pyramid, which should end where it starts, and how far from there is still standing.
    pub summit: Option<(usize, f32)>,
}

impl Scene {
    /// Adds a body, and returns its index.
    pub fn add(&mut self, body: Body) -> usize {
        self.bodies.push(body);
        self.bodies.len() - 1
    }

    pub fn dynamic_bodies(&self) -> usize {
        self.bodies.iter().filter(|body| matches!(body.kind, Kind::Dynamic | Kind::Bullet)).count()
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Static,
    Kinematic,
    Dynamic,
    Bullet,
}

#[derive(Clone)]
pub struct Body {
    pub kind: Kind,
    pub position: Point,
    pub angle: f32,
    pub velocity: Point,
    pub spin: f32,
    /// Bodies that have this set ignore each other.
    pub aloof: bool,
    pub shapes: Vec<Shape>,
    pub room: Option<Room>,
}

impl Body {
    pub fn new(kind: Kind, position: Point, shapes: impl IntoIterator<Item = Shape>) -> Self {
        let shapes = shapes.into_iter().collect();
        Self { kind, position, angle: 0.0, velocity: [0.0; 2], spin: 0.0, aloof: false, shapes, room: None }
    }
}

/// A box about the origin of the body `frame`, which another body must never leave.
#[derive(Clone, Copy)]
pub struct Room {
    pub frame: usize,
    pub half_size: Point,
}

/// A pair's friction is the geometric mean of its shapes', and its restitution is the greater.
#[derive(Clone)]
pub struct Shape {
    pub outline: Outline,
    pub density: f32,
    pub friction: f32,
    pub restitution: f32,
}

/// In the body's frame. A box is kept apart from other polygons because some engines have faster code for it.
#[derive(Clone)]
pub enum Outline {
    Circle { center: Point, radius: f32 },
    Capsule { a: Point, b: Point, radius: f32 },
    Box { center: Point, half_size: Point },
    Polygon(Vec<Point>),
}

impl Shape {
    pub fn new(outline: Outline) -> Self {
        Self { outline, density: 1.0, friction: 0.6, restitution: 0.0 }
    }

    pub fn circle(center: Point, radius: f32) -> Self {
        Self::new(Outline::Circle { center, radius })
    }

    pub fn capsule(a: Point, b: Point, radius: f32) -> Self {
        Self::new(Outline::Capsule { a, b, radius })
    }

    pub fn rect(center: Point, half_size: Point) -> Self {
        Self::new(Outline::Box { center, half_size })
    }
}
