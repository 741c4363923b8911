//! The game's say at an impact.

use core::ffi::c_void;

use engine::{Error, Impact, Quantity, Response};

use crate::handles::bsParty;
use crate::math::{bsTransform, bsVec2};
use crate::raw::Mut;
use crate::result::bsResult::{BS_ERROR_BAD_RESPONSE, BS_ERROR_NULL};
use crate::result::{Outcome, bsResult};
use crate::values::{Choice, finite, list_values};
use crate::world::{bsReport, bsWorld};

/// The moment at which a shape with `enableHook` meets another.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct bsImpact {
    /// The dynamic side. Of two, it is the hooked one, and of two hooked ones the faster.
    pub striker: bsParty,
    pub obstacle: bsParty,
    /// In seconds from the start of the step.
    pub time: f32,
    pub point: bsVec2,
    /// The obstacle's outward unit normal.
    pub normal: bsVec2,
    /// The striker's velocity.
    pub velocity: bsVec2,
    /// The speed of approach along the normal.
    pub speed: f32,
    /// The impulse that a bounce would take, if nothing else held either body.
    pub impulse: f32,
    pub obstacle_transform: bsTransform,
    pub obstacle_linear_velocity: bsVec2,
    pub obstacle_angular_velocity: f32,
    pub reserved: [u32; 4],
}

/// What is to happen at an impact.
#[derive(Clone, Copy)]
#[repr(u32)]
pub enum bsResponseType {
    /// Collide as the materials say.
    BS_RESPONSE_BOUNCE = 0,
    /// Ignore each other until they are found apart.
    BS_RESPONSE_PASS = 1,
    /// The striker stops dead.
    BS_RESPONSE_STOP = 2,
    /// The striker leaves at the response's `velocity`, less any part of it that goes into the obstacle.
    BS_RESPONSE_LEAVE = 3,
    /// The striker bounces, and the obstacle is gone: a shape is switched off, and a tile is emptied.
    BS_RESPONSE_BREAK = 4,
    /// The obstacle is gone, and the striker goes on, less an impulse of at most the response's `strength`.
    BS_RESPONSE_BREAK_THROUGH = 5,
}
use bsResponseType::*;
list_values! {
    bsResponseType: BS_RESPONSE_BOUNCE, BS_RESPONSE_PASS, BS_RESPONSE_STOP, BS_RESPONSE_LEAVE, BS_RESPONSE_BREAK,
    BS_RESPONSE_BREAK_THROUGH,
}

/// The hook's answer. It comes filled in as a bounce.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct bsResponse {
    pub r#type: Choice<bsResponseType>,
    pub velocity: bsVec2,
    pub strength: f32,
    pub reserved: [u32; 4],
}

/// Decides an impact. The world is in mid-step, so a call on it gets BS_ERROR_LOCKED. It must return: no `longjmp`, and
/// no exception.
pub type bsHook = Option<extern "C" fn(impact: &bsImpact, response: &mut bsResponse, context: Mut<c_void>)>;

/// A bsWorld_Step in which `hook` decides what happens whenever a shape with `enableHook` meets another. A response that
/// is not valid counts as a bounce: the step is taken, the report is written, and the result is BS_ERROR_BAD_RESPONSE.
#[unsafe(no_mangle)]
pub extern "C" fn bsWorld_StepWithHook(
    world: Mut<bsWorld>,
    dt: f32,
    hook: bsHook,
    context: Mut<c_void>,
    report: Mut<bsReport>,
) -> bsResult {
    world.change(|world| {
        let (hook, report, mut outcome) = (hook.ok_or(BS_ERROR_NULL)?, report.optional()?, Ok(()));
        let ask = |impact: &Impact| {
            let mut response = bsResponse {
                r#type: BS_RESPONSE_BOUNCE.into(),
                velocity: bsVec2::ZERO,
                strength: 0.0,
                reserved: [0; 4],
            };
            hook(&impact.into(), &mut response, context);
            response.for_engine().unwrap_or_else(|_| {
                outcome = Err(BS_ERROR_BAD_RESPONSE.into());
                Response::Bounce
            })
        };
        report.set((&world.step_with(dt, ask)?).into());
        outcome
    })
}

impl bsResponse {
    fn for_engine(&self) -> Outcome<Response> {
        Ok(match self.r#type.get()? {
            BS_RESPONSE_BOUNCE => Response::Bounce,
            BS_RESPONSE_PASS => Response::Pass,
            BS_RESPONSE_STOP => Response::Stop,
            BS_RESPONSE_LEAVE => Response::Leave(self.velocity.finite(Quantity::Velocity)?),
            BS_RESPONSE_BREAK => Response::Break,
            BS_RESPONSE_BREAK_THROUGH if self.strength < 0.0 => return Err(Error::TooSmall(Quantity::Force).into()),
            BS_RESPONSE_BREAK_THROUGH => Response::BreakThrough(finite(self.strength, Quantity::Force)?),
        })
    }
}

impl From<&Impact> for bsImpact {
    fn from(impact: &Impact) -> Self {
        Self {
            striker: impact.mover.into(),
            obstacle: impact.obstacle.into(),
            time: impact.time,
            point: impact.point.into(),
            normal: impact.normal.into(),
            velocity: impact.velocity.into(),
            speed: impact.speed,
            impulse: impact.impulse,
            obstacle_transform: impact.obstacle_pose.into(),
            obstacle_linear_velocity: impact.obstacle_velocity.into(),
            obstacle_angular_velocity: impact.obstacle_spin,
            reserved: [0; 4],
        }
    }
}
