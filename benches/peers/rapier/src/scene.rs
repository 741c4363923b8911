//! The records that `pack.py` writes. `box2d/scene.h` gives their order.

use bytemuck::AnyBitPattern;

pub type Point = [f32; 2];

pub const CIRCLE: u32 = 0;
pub const CAPSULE: u32 = 1;
pub const POLYGON: u32 = 2;
pub const SEGMENT: u32 = 3;

pub const REVOLUTE: u32 = 0;
pub const WELD: u32 = 1;
pub const PRISMATIC: u32 = 2;
pub const WHEEL: u32 = 3;
pub const ROD: u32 = 4;
pub const ROPE: u32 = 5;

/// The words that are still to be read.
pub struct Cursor<'a>(pub &'a [u32]);

impl<'a> Cursor<'a> {
    pub fn take_many<T: AnyBitPattern>(&mut self, count: u32) -> &'a [T] {
        bytemuck::cast_slice(self.0.split_off(..count as usize * size_of::<T>() / 4).expect("the scene is whole"))
    }

    pub fn take<T: AnyBitPattern>(&mut self) -> &'a T {
        &self.take_many(1)[0]
    }
}

#[derive(Clone, Copy, AnyBitPattern)]
#[repr(C)]
pub struct Optional {
    present: u32,
    value: [f32; 2],
}

impl Optional {
    pub fn get(self) -> Option<[f32; 2]> {
        (self.present != 0).then_some(self.value)
    }
}

#[derive(Clone, Copy, AnyBitPattern)]
#[repr(C)]
pub struct Scene {
    pub steps: u32,
    pub record_every: u32,
    pub sleep: u32,
    _has_sensors: u32,
    pub static_bodies: u32,
    pub moving_bodies: u32,
    pub static_shapes: u32,
    pub moving_shapes: u32,
    pub joints: u32,
    _contacts: u32,
    pub dt: f32,
    pub gravity: Point,
}

#[derive(Clone, Copy, AnyBitPattern)]
#[repr(C)]
pub struct Body {
    /// Static, kinematic or dynamic.
    pub kind: u32,
    pub bullet: u32,
    pub fixed_rotation: u32,
    pub group: u32,
    pub shapes: u32,
    pub position: Point,
    pub angle: f32,
    pub velocity: Point,
    pub spin: f32,
}

#[derive(Clone, Copy, AnyBitPattern)]
#[repr(C)]
pub struct Shape {
    pub kind: u32,
    pub closed: u32,
    pub sensor: u32,
    pub points: u32,
    pub radius: f32,
    pub density: f32,
    pub friction: f32,
    pub restitution: f32,
    pub one_way: Optional,
}

#[derive(Clone, Copy, AnyBitPattern)]
#[repr(C)]
pub struct Joint {
    pub kind: u32,
    pub bodies: [u32; 2],
    pub anchors: [Point; 2],
    pub axis: Point,
    pub length: f32,
    pub hertz: f32,
    pub damping_ratio: f32,
    pub limits: Optional,
    /// The speed, and the greatest force.
    pub motor: Optional,
}

#[derive(Clone, Copy, AnyBitPattern)]
#[repr(C)]
pub struct Command {
    pub body: u32,
    pub velocity: Point,
    pub spin: f32,
}
