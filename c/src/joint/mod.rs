//! Creating and destroying joints.

mod change;
mod definition;
mod make;
mod read;

use definition::{bsJointDef, bsJointType};

use crate::handles::bsJointId;
use crate::raw::{Const, Mut};
use crate::result::bsResult;
use crate::world::bsWorld;

/// Makes a joint, and wakes its bodies. `joint` may be null.
#[unsafe(no_mangle)]
pub extern "C" fn bsCreateJoint(world: Mut<bsWorld>, def: Const<bsJointDef>, joint: Mut<bsJointId>) -> bsResult {
    world.produce(joint, |world| Ok(world.add_joint(def.copy()?.for_engine()?)?.into()))
}

/// Destroys a joint, with any gear that couples it, and wakes its bodies.
#[unsafe(no_mangle)]
pub extern "C" fn bsDestroyJoint(world: Mut<bsWorld>, joint: bsJointId) -> bsResult {
    world.change(|world| Ok(world.remove_joint(joint.into())?))
}
