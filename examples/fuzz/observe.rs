//! Records what a game can see of a world, and checks that it is finite and consistent.

use backstop::{AnyWorld, BodyRef, Mover, Projectile, ShapeRef, Vec2};

use crate::caller::Game;
use crate::log::Log;

pub fn everything(world: &AnyWorld, game: &Game, log: &mut Log) {
    motion(world, game, log);
    for body in world.bodies() {
        properties(body, log);
        for shape in body.shapes().map(|shape| world.shape(shape).expect("a body lists a stale shape")) {
            assert_eq!(shape.body(), body.id(), "a body lists another's shape");
            self::shape(shape, log);
        }
    }
    let usage = world.usage();
    assert!(world.bodies().count() <= usage.bodies, "{usage:?} leaves out bodies");
}

/// What a step changes.
pub fn motion(world: &AnyWorld, game: &Game, log: &mut Log) {
    for body in world.bodies() {
        let (at, turn, velocity) = (body.position(), body.rotation(), body.velocity());
        let flags = [body.is_awake(), body.is_enabled(), body.was_held(), body.was_squeezed()].map(u32::from);
        log.state(
            "body",
            &[body.id().to_bits(), flags[0], flags[1], flags[2], flags[3]],
            &[at.x, at.y, turn.cos(), turn.sin(), velocity.x, velocity.y, body.spin()],
        );
        assert!((turn.apply(Vec2::X).length() - 1.0).abs() < 1e-3, "{body:?} has a rotation that scales");
    }
    for (id, joint) in game.joints.iter().filter_map(|&id| Some((id, world.joint(id).ok()?))) {
        let ([a, b], [on_a, on_b], force) = (joint.bodies(), joint.anchors(), joint.force());
        log.state(
            "joint",
            &[id.to_bits(), a.to_bits(), b.to_bits()],
            &[on_a.x, on_a.y, on_b.x, on_b.y, joint.angle(), joint.extension(), force.x, force.y, joint.torque()],
        );
        assert!(world.body(b).is_ok(), "{id:?} has outlived its body");
    }
    game.movers.iter().for_each(|each| mover(each, log));
    game.projectiles.iter().for_each(|each| projectile(each, log));
}

fn properties(body: BodyRef, log: &mut Log) {
    let (center, between, at_origin) = (body.center(), body.pose_at(0.25), body.velocity_at(Vec2::ZERO));
    let probe = between.to_world(Vec2::X);
    log.state(
        "properties",
        &[body.id().to_bits(), body.kind() as u32, body.is_bullet().into(), body.tag()],
        &[body.mass(), body.inertia(), body.angle(), center.x, center.y, probe.x, probe.y, at_origin.x, at_origin.y],
    );
}

fn shape(shape: ShapeRef, log: &mut Log) {
    let words = [shape.id().to_bits(), shape.is_enabled().into(), shape.is_sensor().into(), shape.tag()];
    log.state("shape", &words, &[shape.friction(), shape.restitution()]);
    if let Some(hull) = shape.hull() {
        let numbers: Vec<f32> = hull.corners().flat_map(|corner| [corner.x, corner.y]).chain([hull.radius()]).collect();
        log.state("hull", &[], &numbers);
    }
}

fn mover(mover: &Mover, log: &mut Log) {
    let flags = [mover.on_ground(), mover.on_wall(), mover.on_ceiling(), mover.is_crushed()].map(u32::from);
    log.state("mover", &flags, &[mover.position().x, mover.position().y]);
    // A mover keeps whatever velocity it is given, and refuses a bad one only when it advances.
    log.value("mover velocity", mover.velocity());
    for surface in [mover.ground(), mover.wall(), mover.ceiling()].into_iter().flatten() {
        let words = [surface.party.shape.to_bits(), surface.party.piece, surface.party.tag, surface.one_way.into()];
        log.state("surface", &words, &[surface.normal.x, surface.normal.y]);
    }
}

pub fn projectile(projectile: &Projectile, log: &mut Log) {
    let (at, velocity) = (projectile.position(), projectile.velocity());
    // A projectile may live for ever, so its time goes by its bits.
    let words = [projectile.shooter().to_bits(), projectile.tag().into(), projectile.time_left().to_bits()];
    log.state("projectile", &words, &[at.x, at.y, velocity.x, velocity.y]);
}
