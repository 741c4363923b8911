//! Calls that add, change or remove one thing.

use backstop::geometry::Mass;
use backstop::{AnyWorld, Body, BodyId, BodyKind, Cell, Error, JointId, Shape, TerrainCopy};

use super::{Call, Made, call};
use crate::caller::Caller;
use crate::{levels, saves};

pub const CALLS: &[Call] = &[
    // Bodies.
    call("add", 24, |w, c| add_any(w, c).map(drop)),
    call("add_body", 2, |w, c| w.add_body(c.new_body()).map(|body| c.game.bodies.push(body))),
    call("remove_body", 6, |w, c| w.remove_body(c.body)),
    call("set_enabled", 4, |w, c| w.set_enabled(c.body, c.chance(0.6))),
    call("set_kind", 4, |w, c| {
        w.set_kind(c.body, c.pick(&[BodyKind::Static, BodyKind::Kinematic, BodyKind::Dynamic, BodyKind::Dynamic]))
    }),
    call("set_bullet", 2, |w, c| w.set_bullet(c.body, c.chance(0.6))),
    call("set_mass", 2, |w, c| {
        let (mass, area) = (c.up_to(9.0 * c.mass()), c.style.unit * c.style.unit);
        let mass = Mass { mass, center: c.vector(0.3), inertia: mass * c.up_to(area) };
        w.set_mass(c.body, c.chance(0.7).then_some(mass))
    }),
    call("set_tag", 1, |w, c| w.set_tag(c.body, c.below(99))),
    call("set_fixed_rotation", 2, |w, c| w.set_fixed_rotation(c.body, c.chance(0.5))),
    call("set_never_sleeps", 1, |w, c| w.set_never_sleeps(c.body, c.chance(0.3))),
    call("put_to_sleep", 5, |w, c| w.put_to_sleep(c.body)),
    // Motion.
    call("set_pose", 1, |w, c| w.set_pose(c.body, c.pose())),
    call("set_velocity", 6, |w, c| w.set_velocity(c.body, c.velocity() * c.pick(&[0.0, 1.0, 1.0, 10.0]))),
    call("set_spin", 3, |w, c| w.set_spin(c.body, c.spin() * c.pick(&[0.0, 1.0, 5.0]))),
    call("teleport", 4, |w, c| {
        let to = if c.chance(0.5) { c.near(w, c.other) } else { c.place() };
        w.teleport(c.body, to, c.angle())
    }),
    call("move_to", 3, |w, c| w.move_to(c.body, c.near(w, c.body), c.angle(), c.dt() * c.pick(&[1.0, 10.0]))),
    call("apply_force", 2, |w, c| w.apply_force(c.body, c.push(200.0))),
    call("apply_force_at", 2, |w, c| w.apply_force_at(c.body, c.push(200.0), c.near(w, c.body))),
    call("apply_torque", 2, |w, c| w.apply_torque(c.body, c.push(50.0).x * c.style.unit)),
    call("apply_impulse", 2, |w, c| w.apply_impulse(c.body, c.push(c.style.speed))),
    call("apply_impulse_at", 2, |w, c| w.apply_impulse_at(c.body, c.push(c.style.speed), c.near(w, c.body))),
    call("apply_angular_impulse", 2, |w, c| w.apply_angular_impulse(c.body, c.push(1.0).x * c.style.unit)),
    call("apply_grip", 2, |w, c| {
        let impulse = w.apply_grip(c.body, c.near(w, c.body), c.direction(), c.strength() * c.style.dt)?;
        c.log.state("grip", &[], &[impulse]);
        Ok(())
    }),
    call("wake", 2, |w, c| w.wake(c.body)),
    call("set_gravity_scale", 1, |w, c| w.set_gravity_scale(c.body, c.signed(2.0))),
    call("set_damping", 2, |w, c| w.set_damping(c.body, c.up_to(9.0), c.up_to(9.0))),
    call("set_ground_friction", 1, |w, c| w.set_ground_friction(c.body, c.length(0.0, 20.0))),
    call("set_speed_cap", 1, |w, c| w.set_speed_cap(c.body, c.length(0.0, 30.0))),
    // Shapes.
    call("add_shape", 6, |w, c| {
        let points = c.points(6, 1.2);
        w.add_shape(c.body, c.new_shape(&points)?).map(|shape| c.game.shapes.push(shape))
    }),
    call("replace_shape", 4, |w, c| {
        let points = c.points(6, 1.2);
        w.replace_shape(c.shape, c.new_shape(&points)?)
    }),
    call("remove_shape", 3, |w, c| w.remove_shape(c.shape)),
    call("set_shape_enabled", 4, |w, c| w.set_shape_enabled(c.shape, c.chance(0.6))),
    call("set_filter", 2, |w, c| {
        c.log.value("accepted before", w.shape(c.shape)?.filter().accepts(backstop::Filter::new()));
        w.set_filter(c.shape, c.filter())
    }),
    call("set_material", 2, |w, c| w.set_material(c.shape, c.up_to(1.5), c.up_to(1.0))),
    call("set_density", 1, |w, c| w.set_density(c.shape, c.up_to(9.0))),
    // Terrain.
    call("add_terrain_copy", 3, |w, c| {
        let (cells, points): (Vec<_>, _) = ((0..24).map(|_| c.pick(levels::VALUES)).collect(), c.points(30, 3.0));
        let terrain = match c.below(4) {
            0 => TerrainCopy::chain(&points),
            1 => TerrainCopy::chain_loop(&points).one_way(c.direction()),
            _ => TerrainCopy::tiles(&cells, c.pick(&[3, 5, 6, 8]), levels::LEGEND).rows_down(),
        };
        let terrain = terrain.cell_size(c.length(0.2, 0.8), c.length(0.2, 0.8));
        let shape = w.add_terrain_copy(c.other, c.maybe(c.style.special, terrain, |terrain, _| terrain.hooked()))?;
        c.game.terrains.push(shape);
        c.game.shapes.push(shape);
        Ok(())
    }),
    call("add_terrain", 1, |w, c| add_terrain(w, c, Some(c.other))),
    call("set_tile", 6, |w, c| {
        let near = w.cell_at(c.terrain, c.near(w, c.body))?;
        w.set_tile(c.terrain, near.unwrap_or_else(|| cell(c)), c.pick(levels::VALUES))
    }),
    call("set_tile anywhere", 2, |w, c| w.set_tile(c.terrain, cell(c), c.pick(b"X.\0"))),
    // Joints.
    call("add_joint", 8, |w, c| join(w, c, c.other, c.body).map(drop)),
    call("remove_joint", 2, |w, c| w.remove_joint(c.joint)),
    call("set_motor", 3, |w, c| w.set_motor(c.joint, c.spin(), c.strength())),
    call("set_limits", 2, |w, c| w.set_limits(c.joint, c.chance(0.7).then_some([c.signed(1.0), c.up_to(1.5)]))),
    call("set_length", 2, |w, c| w.set_length(c.joint, c.length(0.0, 3.0))),
    call("set_winch", 1, |w, c| w.set_winch(c.joint, c.chance(0.7).then_some([c.length(-2.0, 2.0), c.strength()]))),
    call("set_springiness", 1, |w, c| w.set_springiness(c.joint, c.up_to(12.0), c.up_to(1.5))),
    call("set_stiffness", 1, |w, c| w.set_stiffness(c.joint, c.strength(), c.up_to(10.0))),
    call("set_joint_friction", 1, |w, c| w.set_joint_friction(c.joint, c.strength())),
    call("set_joint_damping", 1, |w, c| w.set_joint_damping(c.joint, c.up_to(10.0))),
    call("set_strength", 1, |w, c| w.set_strength(c.joint, c.chance(0.7).then_some([c.strength(), c.strength()]))),
    call("set_ratio", 1, |w, c| w.set_ratio(c.joint, c.signed(4.0))),
    call("set_max_force", 1, |w, c| w.set_max_force(c.joint, c.strength())),
    call("set_collide_connected", 1, |w, c| w.set_collide_connected(c.joint, c.chance(0.5))),
    call("set_target", 3, |w, c| w.set_target(c.joint, c.place())),
    // The world.
    call("load without the cache", 1, |w, c| {
        saves::reload_without_cache(w);
        c.log.tally.count("loads without the cache", true);
        Ok(())
    }),
    call("shift_origin", 1, |w, c| {
        let origin = c.vector(0.5);
        w.shift_origin(origin)?;
        c.game.movers.iter_mut().for_each(|mover| mover.shift_origin(origin).expect("a mover cannot follow"));
        c.attempt(|c| c.game.projectiles.shift_origin(origin));
        Ok(())
    }),
    call("set_settings", 4, |w, c| {
        let settings = c.settings();
        w.set_settings(settings).map(|()| assert_eq!(w.settings(), settings))
    }),
];

pub fn cell(c: &mut Caller) -> Cell {
    Cell::new(c.below(u32::from(levels::COLUMNS) + 1) as u16, c.below(u32::from(levels::ROWS) + 1) as u16)
}

pub fn add(w: &mut AnyWorld, c: &mut Caller, body: Body, shape: Shape) -> Result<BodyId, Error> {
    let body = w.add(body, shape)?;
    c.game.bodies.push(body);
    c.game.shapes.extend(w.body(body).expect("a new handle is stale").shapes());
    Ok(body)
}

pub fn add_any(w: &mut AnyWorld, c: &mut Caller) -> Result<BodyId, Error> {
    let points = c.points(6, 1.2);
    let (body, shape) = (c.new_body(), c.new_shape(&points)?);
    add(w, c, body, shape)
}

/// Adds terrain to a body, or to a new one that puts it in the arena.
pub fn add_terrain(w: &mut AnyWorld, c: &mut Caller, body: Option<BodyId>) -> Made {
    let (terrain, origin) = c.new_terrain();
    let body = match body {
        Some(body) => body,
        None => w.add_body(Body::fixed().at(origin).angle(c.pick(&[0.0, 0.0, 0.0, 0.1])))?,
    };
    let shape = w.add_terrain(body, terrain)?;
    c.game.terrains.push(shape);
    c.game.shapes.push(shape);
    Ok(())
}

pub fn join(w: &mut AnyWorld, c: &mut Caller, a: BodyId, b: BodyId) -> Result<JointId, Error> {
    w.add_joint(c.new_joint(w, a, b)).inspect(|&joint| c.game.joints.push(joint))
}
