//! Long levels, and the rest of what can be set and read back.

use backstop::*;

use crate::any;
use crate::world::see;

pub fn long_levels() {
    functions!(TerrainCopy: tiles(_, _, _) chain(_) chain_loop(_));
    methods!(TerrainCopy: cell_size(_, _) rows_down() y_down() blank(_) friction(_) restitution(_) one_way(v) filter(_)
        events() hooked() tag(_) bytes());
    methods!(&mut AnyWorld: add_terrain_copy(_, _) shift_origin(v));
    methods!(&mut Mover: shift_origin(v));
    methods!(&mut Projectiles<4>: shift_origin(v));
}

pub fn setting() {
    methods!(&mut AnyWorld: set_pose(_, _) set_fixed_rotation(_, _) set_density(_, _) put_to_sleep(_)
        set_never_sleeps(_, _));
    methods!(&mut Snapshot<8, 8, 8>: save_from(_) restore_to(_));
    methods!(Body: rotation(_));
    functions!(Rot: from_direction(v));
    methods!(Vec2: lerp(_, _));
}

pub fn reading() {
    any::<&AnyWorld>().shapes().for_each(see);
    any::<&AnyWorld>().joints().for_each(see);
    any::<BodyRef>().joints().for_each(see);
    any::<ShapeRef>().pieces().for_each(see);
    methods!(BodyRef: local_center() has_custom_mass() has_fixed_rotation() never_sleeps() gravity_scale() damping()
        ground_friction() speed_cap() force() torque());
    methods!(ShapeRef: density() one_way() conveyor() rolling_resistance() senses_sensors() has_events() is_hooked()
        is_terrain());
    methods!(JointState: kind() axis() over() coupled());
    methods!(Settings: get_gravity() get_unit() get_strategies() get_sleep() get_impact_budget() get_max_substeps()
        get_slop() get_correction() get_max_overlap() get_friction_mix() get_restitution_mix()
        get_sweep_ordinary_pairs());
    methods!(Filter: get_category() get_mask() get_group());
    methods!(Gait: get_up() get_max_slope() get_step_height() get_snap_distance() get_gravity_scale()
        get_max_fall_speed() get_push_force() get_blocked_by());
    methods!(Projectile: get_gravity_scale() get_mask());
    methods!(BodyList: len());
}
