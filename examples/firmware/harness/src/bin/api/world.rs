//! The world, and what goes into it and comes out.

use core::hint::black_box;

use backstop::*;

use crate::any;

type Full = World<8, 8, 8, 2, 8, 2, 2, 4, 3, 8, 512>;

pub fn see<T>(value: T) {
    black_box(value);
}

fn see_all(items: Result<impl Iterator, Error>) {
    keep!(items.map(|items| items.for_each(see)));
}

pub fn definitions() {
    functions!(Settings: new());
    methods!(Settings: gravity(v) unit(_) strategies(_) sleep(_) impact_budget(_) max_substeps(_) slop(_) correction(_)
        max_overlap(_) friction_mix(_) restitution_mix(_) sweep_ordinary_pairs(_));
    functions!(Body: new(_) fixed() kinematic() dynamic() bullet());
    methods!(Body: at(v) angle(_) velocity(v) spin(_) fixed_rotation() never_sleeps() gravity_scale(_) damping(_, _)
        ground_friction(_) speed_cap(_) tag(_));
    functions!(Shape: circle(_) circle_at(v, _) capsule(v, v, _) segment(v, v) rect(_, _) chain(_) chain_loop(_));
    keep!(Shape::polygon(any::<&[Vec2]>()), Shape::enclosing(any::<&[Vec2]>()), Shape::from(any::<geometry::Convex>()));
    methods!(Shape: placed(v, _) rounded(_) density(_) friction(_) restitution(_) filter(_) one_way(v) conveyor(_)
        rolling_resistance(_) sensor() sensor_of_sensors() events() hooked() tag(_));
    functions!(Filter: new());
    methods!(Filter: category(_) mask(_) group(_) accepts(_));
    functions!(Joint: revolute(_, _, v) weld(_, _, v) prismatic(_, _, v, v) wheel(_, _, v, v) rod(_, _, v, v)
        rope(_, _, v, v) spring(_, _, v, v) target(_, v, _) gear(_, _, _)
        pulley(_, _, v, v, [Vec2; 2], _));
    methods!(Joint: limits(_, _) motor(_, _) springiness(_, _) length(_) collide_connected() winch(_, _) stiffness(_, _)
        suspension(_, _, _) friction(_) damping(_) strength(_, _));
    functions!(Terrain: tiles(_) chain(_));
    methods!(Terrain: friction(_) restitution(_) one_way(v) filter(_) events() hooked() tag(_));
    functions!(QueryFilter: new() from(Filter));
    methods!(QueryFilter: mask(_) category(_) group(_) ignoring(_) sensors(_) solids(_) one_way(_));
}

pub fn storage() {
    // As a trait object, so that the code behind the optional capacities is linked.
    see::<&mut AnyWorld>(harness::static_world!(Full));
    see(harness::static_world!(Snapshot<8, 8, 8, 2, 8, 2, 2, 4, 3, 8, 512>));
    functions!(Full: new() init(_));
    methods!(&mut Full: save(_) restore(_));
    methods!(&mut AnyWorld: step(_) settings() set_settings(_) set_clock(_) clear() usage() hash());
    methods!(&mut AnyWorld: set_work_budget(_) work_budget());
    methods!(&Report: work());
    keep!(any::<&mut AnyWorld>().step_with(any(), |impact| {
        see(impact);
        any()
    }));
}

pub fn changes() {
    methods!(&mut AnyWorld: add(_, _) add_body(_) remove_body(_) set_enabled(_, _) set_kind(_, _) set_bullet(_, _)
        set_mass(_, _) set_tag(_, _));
    methods!(&mut AnyWorld: set_velocity(_, v) set_spin(_, _) teleport(_, v, _) move_to(_, v, _, _) apply_force(_, v)
        apply_force_at(_, v, v) apply_torque(_, _) apply_impulse(_, v) apply_impulse_at(_, v, v)
        apply_angular_impulse(_, _) wake(_) set_gravity_scale(_, _) set_damping(_, _, _) set_ground_friction(_, _)
        set_speed_cap(_, _) apply_grip(_, v, v, _));
    methods!(&mut AnyWorld: add_shape(_, _) remove_shape(_) set_shape_enabled(_, _) replace_shape(_, _) set_filter(_, _)
        set_material(_, _, _) add_terrain(_, _) set_tile(_, Cell, _));
    methods!(&mut AnyWorld: add_joint(_) remove_joint(_) set_motor(_, _, _) set_limits(_, _) set_length(_, _)
        set_target(_, v) set_winch(_, _) set_springiness(_, _, _) set_stiffness(_, _, _) set_joint_friction(_, _)
        set_joint_damping(_, _) set_strength(_, _) set_ratio(_, _) set_max_force(_, _) set_collide_connected(_, _));
}

pub fn reading() {
    methods!(&mut AnyWorld: body(_) shape(_) joint(_) tile(_, Cell) cell_at(_, v) next_event() cast_ray(v, v, _)
        cast_shape(_, _, v, _));
    let world = any::<&mut AnyWorld>();
    world.bodies().for_each(see);
    world.events().for_each(see);
    see_all(world.cast_ray_all(any::<Vec2>(), any::<Vec2>(), any()));
    see_all(world.at_point(any::<Vec2>(), any()));
    see_all(world.overlapping(any(), any(), any()));
    see_all(world.touching(any(), any()));

    methods!(BodyRef: id() kind() pose() pose_at(_) position() rotation() angle() center() velocity() velocity_at(v)
        spin() mass() inertia() tag() is_awake() is_enabled() is_bullet() was_held() was_squeezed());
    any::<BodyRef>().shapes().for_each(see);
    methods!(ShapeRef: id() body() hull() friction() restitution() filter() tag() is_sensor() is_enabled());
    methods!(JointState: bodies() anchors() angle() extension() force() torque() limits() motor() winch() length()
        springiness() stiffness() friction() damping() strength() ratio() max_force() collides_connected());
    methods!(Event: involving(_));
    methods!(Overflow: is_empty() contains(_));
    any::<Overflow>().iter().for_each(see);
    methods!(BodyList: count() is_empty());
    any::<BodyList>().iter().for_each(see);
    keep!(BodyId::from_bits(any()), ShapeId::from_bits(any()), JointId::from_bits(any()));
    keep!(any::<BodyId>().to_bits(), any::<ShapeId>().to_bits(), any::<JointId>().to_bits());
}

pub fn helpers() {
    functions!(Gait: new(v) top_down());
    methods!(Gait: up(v) max_slope(_) step_height(_) snap_distance(_) gravity_scale(_) max_fall_speed(_) push_force(_)
        blocked_by(_));
    functions!(Mover: new(_, v, _, _));
    methods!(&mut Mover: walk(_) jump(_) set_velocity(v) drop_through() advance(_, _) teleport(_, v) gait()
        set_gait(_, _) body() shape() position() velocity() ground() wall() ceiling() on_ground() on_wall() on_ceiling()
        is_crushed() weigh_down(_, _));

    functions!(Projectile: new(v, v));
    methods!(Projectile: lifetime(_) gravity_scale(_) fired_by(_) mask(_) tagged(_) position() velocity() time_left()
        shooter() tag());
    methods!(&mut Projectiles<4>: fire(_) len() is_empty() clear());
    let shots = any::<&mut Projectiles<4>>();
    keep!(Projectiles::<4>::new(), shots.step(any(), any(), any(), any::<fn(&mut AnyWorld, &Strike) -> Fate>()));
    shots.retain(any::<fn(&Projectile) -> bool>());
    shots.iter().for_each(see);

    functions!(Accumulator: new(_));
    methods!(Accumulator: max_steps(_) fraction() dropped());
    see_all(any::<&mut Accumulator>().advance(any()));
}
