//! Error codes and their messages.

use core::ffi::{CStr, c_char};

use engine::{Capacity, Error};

use crate::raw::Const;
use crate::values::Choice;

/// What a call returns. A call that is refused changes nothing, and writes no answer unless it says so.
/// bsResultMessage gives each code's meaning. Later versions may add codes.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u32)]
pub enum bsResult {
    BS_OK = 0,
    BS_ERROR_NULL = 1,
    BS_ERROR_MISALIGNED = 2,
    BS_ERROR_SHORT_MEMORY = 3,
    BS_ERROR_BUFFER_TOO_SMALL = 4,
    BS_ERROR_BAD_ENUM = 5,
    BS_ERROR_BAD_BOOL = 6,
    BS_ERROR_BAD_DEFINITION = 7,
    BS_ERROR_BAD_CAPACITY = 8,
    BS_ERROR_NOT_A_WORLD = 9,
    BS_ERROR_NOT_A_TILE_MAP = 10,
    BS_ERROR_LOCKED = 11,
    BS_ERROR_BAD_RESPONSE = 12,
    BS_ERROR_EVENTS_OFF = 13,
    BS_ERROR_NOT_RECORDING = 14,
    BS_ERROR_OTHER = 15,
    BS_ERROR_NOT_FINITE = 20,
    BS_ERROR_TOO_SMALL = 21,
    BS_ERROR_TOO_LARGE = 22,
    BS_ERROR_STALE_HANDLE = 30,
    BS_ERROR_WRONG_BODY_TYPE = 31,
    BS_ERROR_WRONG_SHAPE_TYPE = 32,
    BS_ERROR_WRONG_JOINT_TYPE = 33,
    BS_ERROR_SAME_BODY = 34,
    BS_ERROR_NOT_A_MOVER = 35,
    BS_ERROR_CONCAVE = 40,
    BS_ERROR_FLAT = 41,
    BS_ERROR_TOO_MANY_CORNERS = 42,
    BS_ERROR_CROSSES_ITSELF = 43,
    BS_ERROR_TOO_MANY_POINTS = 44,
    BS_ERROR_RAGGED_MAP = 45,
    BS_ERROR_LONG_LEGEND = 46,
    BS_ERROR_OUTSIDE_MAP = 47,
    BS_ERROR_NOT_A_SNAPSHOT = 50,
    BS_ERROR_WRONG_CAPACITIES = 51,
    BS_ERROR_NOT_A_SAVE = 52,
    BS_ERROR_SAVE_CUT_SHORT = 53,
    BS_ERROR_SAVE_DAMAGED = 54,
    BS_ERROR_SAVE_TOO_NEW = 55,
    BS_ERROR_MISSING_MAP = 56,
    BS_ERROR_TOO_MANY_MAPS = 57,
    BS_ERROR_FULL_BODIES = 100,
    BS_ERROR_FULL_SHAPES = 101,
    BS_ERROR_FULL_CONTACTS = 102,
    BS_ERROR_FULL_JOINTS = 103,
    BS_ERROR_FULL_EVENTS = 104,
    BS_ERROR_FULL_TERRAINS = 105,
    BS_ERROR_FULL_EDITS = 106,
    BS_ERROR_FULL_CORNERS = 107,
    BS_ERROR_FULL_PAIRS = 108,
    BS_ERROR_FULL_RECORDS = 109,
    BS_ERROR_FULL_TERRAIN_BYTES = 110,
    BS_ERROR_FULL_MOVERS = 111,
}
use bsResult::*;

const MESSAGES: &[(bsResult, &CStr)] = &[
    (BS_OK, c"no error"),
    (BS_ERROR_NULL, c"a pointer is null"),
    (BS_ERROR_MISALIGNED, c"a pointer is misaligned: memory must be aligned as a pointer is"),
    (BS_ERROR_SHORT_MEMORY, c"the memory is shorter than the size that it needs"),
    (BS_ERROR_BUFFER_TOO_SMALL, c"the buffer has no room for all the results"),
    (BS_ERROR_BAD_ENUM, c"a value is not one of those of its enum"),
    (BS_ERROR_BAD_BOOL, c"a bool is neither true nor false"),
    (BS_ERROR_BAD_DEFINITION, c"a definition was not started by its bsDefault or bsMake function"),
    (BS_ERROR_BAD_CAPACITY, c"a capacity is outside its limits"),
    (BS_ERROR_NOT_A_WORLD, c"the pointer is not to a world, or the world has been moved or destroyed"),
    (BS_ERROR_NOT_A_TILE_MAP, c"the pointer is not to a tile map, or the map has been moved"),
    (BS_ERROR_LOCKED, c"a hook may not call into its world, and a callback may only read it"),
    (BS_ERROR_BAD_RESPONSE, c"the step was taken, but the hook gave an invalid response, which counted as a bounce"),
    (BS_ERROR_EVENTS_OFF, c"sensors, events and the hook need a call to bsWorld_EnableEvents"),
    (BS_ERROR_NOT_RECORDING, c"the world is not recording contacts: call bsWorld_RecordContacts"),
    (BS_ERROR_OTHER, c"the engine refused the call: see bsWorld_GetLastError"),
    (BS_ERROR_NOT_FINITE, c"a number is NaN or infinite"),
    (BS_ERROR_TOO_SMALL, c"a number is negative, zero or below its limit"),
    (BS_ERROR_TOO_LARGE, c"a number or a count is above its limit"),
    (BS_ERROR_STALE_HANDLE, c"the handle names something that has been destroyed, or never was"),
    (BS_ERROR_WRONG_BODY_TYPE, c"the call does not apply to this type of body"),
    (BS_ERROR_WRONG_SHAPE_TYPE, c"the call does not apply to this type of shape"),
    (BS_ERROR_WRONG_JOINT_TYPE, c"the call or an option does not apply to this type of joint"),
    (BS_ERROR_SAME_BODY, c"a joint needs two different bodies"),
    (BS_ERROR_NOT_A_MOVER, c"the body is not a mover"),
    (BS_ERROR_CONCAVE, c"the polygon is not convex"),
    (BS_ERROR_FLAT, c"the corners enclose nothing"),
    (BS_ERROR_TOO_MANY_CORNERS, c"a polygon has more than 8 corners, or a tile more than 4"),
    (BS_ERROR_CROSSES_ITSELF, c"the outline crosses or touches itself"),
    (BS_ERROR_TOO_MANY_POINTS, c"the outline has more than 1,024 points"),
    (BS_ERROR_RAGGED_MAP, c"the map does not have from 1 to 65,535 rows and columns"),
    (BS_ERROR_LONG_LEGEND, c"the map has more than 255 kinds of tile"),
    (BS_ERROR_OUTSIDE_MAP, c"the cell or the point is outside the map"),
    (BS_ERROR_NOT_A_SNAPSHOT, c"the memory is not a snapshot from this run of the program"),
    (BS_ERROR_WRONG_CAPACITIES, c"the snapshot does not have the world's capacities"),
    (BS_ERROR_NOT_A_SAVE, c"the bytes are not a saved world"),
    (BS_ERROR_SAVE_CUT_SHORT, c"the saved world is cut short"),
    (BS_ERROR_SAVE_DAMAGED, c"the saved world is damaged"),
    (BS_ERROR_SAVE_TOO_NEW, c"the saved world needs a later version of Backstop"),
    (BS_ERROR_MISSING_MAP, c"the saved world names a tile map that was not given"),
    (BS_ERROR_TOO_MANY_MAPS, c"the saved world names more than 16 different tile maps"),
    (BS_ERROR_FULL_BODIES, c"the world is full: raise capacities.bodies"),
    (BS_ERROR_FULL_SHAPES, c"the world is full: raise capacities.shapes"),
    (BS_ERROR_FULL_CONTACTS, c"the world is full: raise capacities.contacts"),
    (BS_ERROR_FULL_JOINTS, c"the world is full: raise capacities.joints"),
    (BS_ERROR_FULL_EVENTS, c"the world is full: raise capacities.events"),
    (BS_ERROR_FULL_TERRAINS, c"the world is full: raise capacities.terrains"),
    (BS_ERROR_FULL_EDITS, c"the world is full: raise capacities.edits"),
    (BS_ERROR_FULL_CORNERS, c"the world is full: raise capacities.corners"),
    (BS_ERROR_FULL_PAIRS, c"the world is full: raise capacities.pairs"),
    (BS_ERROR_FULL_RECORDS, c"the world is full: raise capacities.records"),
    (BS_ERROR_FULL_TERRAIN_BYTES, c"the world is full: raise capacities.terrainBytes"),
    (BS_ERROR_FULL_MOVERS, c"the world is full: raise capacities.movers"),
];

pub fn message(code: u32) -> &'static CStr {
    let entry = MESSAGES.iter().find(|(result, _)| *result as u32 == code);
    entry.map_or(c"the number is not a result of this version of Backstop", |(_, message)| message)
}

/// What a result means, in English. The text is never null, and lasts for ever.
#[unsafe(no_mangle)]
pub extern "C" fn bsResultMessage(result: Choice<bsResult>) -> Const<c_char> {
    Const::text(message(result.bits()))
}

/// Why a call was refused. The engine's errors say more than their codes do.
#[derive(Clone, Copy)]
pub enum Fault {
    Code(bsResult),
    Engine(Error),
}

pub type Outcome<T = ()> = Result<T, Fault>;

impl From<bsResult> for Fault {
    fn from(code: bsResult) -> Self {
        Self::Code(code)
    }
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        Self::Engine(error)
    }
}

impl Fault {
    #[inline(never)]
    pub fn code(self) -> bsResult {
        match self {
            Self::Code(code) => code,
            Self::Engine(error) => match error {
                Error::BufferTooSmall => BS_ERROR_BUFFER_TOO_SMALL,
                Error::NotRecording => BS_ERROR_NOT_RECORDING,
                Error::NotFinite(_) => BS_ERROR_NOT_FINITE,
                Error::TooSmall(_) => BS_ERROR_TOO_SMALL,
                Error::TooLarge(_) => BS_ERROR_TOO_LARGE,
                Error::StaleHandle => BS_ERROR_STALE_HANDLE,
                Error::WrongBodyKind => BS_ERROR_WRONG_BODY_TYPE,
                Error::WrongShapeKind => BS_ERROR_WRONG_SHAPE_TYPE,
                Error::WrongJointKind => BS_ERROR_WRONG_JOINT_TYPE,
                Error::SameBody => BS_ERROR_SAME_BODY,
                Error::Concave => BS_ERROR_CONCAVE,
                Error::Flat => BS_ERROR_FLAT,
                Error::TooManyCorners => BS_ERROR_TOO_MANY_CORNERS,
                Error::CrossesItself(_) => BS_ERROR_CROSSES_ITSELF,
                Error::TooManyPoints => BS_ERROR_TOO_MANY_POINTS,
                Error::RaggedMap => BS_ERROR_RAGGED_MAP,
                Error::LongLegend => BS_ERROR_LONG_LEGEND,
                Error::OutsideMap => BS_ERROR_OUTSIDE_MAP,
                Error::WrongCapacities => BS_ERROR_WRONG_CAPACITIES,
                Error::NotASave => BS_ERROR_NOT_A_SAVE,
                Error::SaveCutShort => BS_ERROR_SAVE_CUT_SHORT,
                Error::SaveDamaged => BS_ERROR_SAVE_DAMAGED,
                Error::SaveTooNew => BS_ERROR_SAVE_TOO_NEW,
                Error::MissingLevel => BS_ERROR_MISSING_MAP,
                Error::Full(Capacity::Bodies) => BS_ERROR_FULL_BODIES,
                Error::Full(Capacity::Shapes) => BS_ERROR_FULL_SHAPES,
                Error::Full(Capacity::Contacts) => BS_ERROR_FULL_CONTACTS,
                Error::Full(Capacity::Joints) => BS_ERROR_FULL_JOINTS,
                Error::Full(Capacity::Events) => BS_ERROR_FULL_EVENTS,
                Error::Full(Capacity::Terrains) => BS_ERROR_FULL_TERRAINS,
                Error::Full(Capacity::Edits) => BS_ERROR_FULL_EDITS,
                Error::Full(Capacity::Corners) => BS_ERROR_FULL_CORNERS,
                Error::Full(Capacity::Pairs) => BS_ERROR_FULL_PAIRS,
                Error::Full(Capacity::Records) => BS_ERROR_FULL_RECORDS,
                Error::Full(Capacity::TerrainBytes) => BS_ERROR_FULL_TERRAIN_BYTES,
                _ => BS_ERROR_OTHER,
            },
        }
    }
}

/// Runs the body of a call that takes no world.
pub fn attempt(call: impl FnOnce() -> Outcome) -> bsResult {
    call().map_or_else(Fault::code, |()| BS_OK)
}
