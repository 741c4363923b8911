//! Calls to movers and projectiles, which live beside the world.

use backstop::{AnyWorld, Error, Fate, Mover, Projectile, Shape};

use super::{Call, Made, call};
use crate::caller::Caller;
use crate::observe;

const MAX_MOVERS: usize = 3;

pub const CALLS: &[Call] = &[
    call("Mover::new", 2, add_mover),
    call("walk", 6, |_, c| with_mover(c, |mover, c| always(|| mover.walk(c.length(-8.0, 8.0))))),
    call("jump", 3, |_, c| with_mover(c, |mover, c| always(|| mover.jump(c.length(0.0, 12.0))))),
    call("Mover::set_velocity", 2, |_, c| with_mover(c, |mover, c| always(|| mover.set_velocity(c.velocity())))),
    call("drop_through", 2, |_, c| with_mover(c, |mover, _| always(|| mover.drop_through()))),
    call("advance", 1, |w, c| with_mover(c, |mover, c| mover.advance(w, c.dt()))),
    call("Mover::teleport", 2, |w, c| {
        let to = c.near(w, c.other) + c.up() * c.style.unit;
        with_mover(c, |mover, _| mover.teleport(w, to))
    }),
    call("set_gait", 1, |w, c| with_mover(c, |mover, c| mover.set_gait(w, c.gait()))),
    call("weigh_down", 2, |w, c| with_mover(c, |mover, c| mover.weigh_down(w, c.up_to(9.0 * c.mass())))),
    call("fire", 8, fire),
    call("Projectiles::step", 1, |w, c| {
        let dt = c.dt();
        fly_projectiles(w, c, dt)
    }),
    call("retain", 1, |_, c| always(|| c.game.projectiles.retain(|projectile| projectile.tag() % 2 == 0))),
    call("Projectiles::clear", 1, |_, c| always(|| c.game.projectiles.clear())),
];

/// Makes a call that cannot be refused.
fn always(call: impl FnOnce()) -> Made {
    call();
    Ok(())
}

fn with_mover(c: &mut Caller, call: impl FnOnce(&mut Mover, &mut Caller) -> Made) -> Made {
    if c.game.movers.is_empty() {
        return Err(Error::StaleHandle);
    }
    let index = c.below(c.game.movers.len() as u32) as usize;
    let mut mover = c.game.movers[index];
    let result = call(&mut mover, c);
    c.game.movers[index] = mover;
    result
}

pub fn add_mover(w: &mut AnyWorld, c: &mut Caller) -> Made {
    let (half, points) = (c.length(0.15, 0.4), c.points(6, 0.5));
    let shape = match c.below(5) {
        0 => c.new_shape(&points)?,
        1 | 2 => c.surface(Shape::rect(2.0 * half, 3.0 * half)?),
        _ => c.surface(Shape::capsule([0.0, -half], [0.0, half], half)?),
    };
    let mut mover = Mover::new(w, c.place(), shape, c.gait())?;
    mover.walk(c.length(-5.0, 5.0));
    c.game.bodies.push(mover.body());
    c.game.shapes.push(mover.shape());
    if c.game.movers.len() == MAX_MOVERS {
        c.game.movers.remove(0);
    }
    c.game.movers.push(mover);
    Ok(())
}

pub fn advance_movers(w: &mut AnyWorld, c: &mut Caller, dt: f32) {
    for index in 0..c.game.movers.len() {
        let mut mover = c.game.movers[index];
        if c.chance(0.1) {
            mover.walk(c.length(-6.0, 6.0));
        }
        c.attempt(|_| mover.advance(w, dt));
        c.log.tally.count("moves on the ground", mover.on_ground());
        c.game.movers[index] = mover;
    }
}

fn fire(w: &mut AnyWorld, c: &mut Caller) -> Made {
    let from = c.place();
    let projectile = Projectile::new(from, (c.near(w, c.body) - from) * c.pick(&[2.0, 30.0, 300.0]));
    let projectile = c.maybe(0.6, projectile, |projectile, c| projectile.lifetime(c.up_to(1.0)));
    let projectile = c.maybe(0.4, projectile, |projectile, c| projectile.gravity_scale(c.signed(2.0)));
    let projectile = c.maybe(0.3, projectile, |projectile, c| projectile.fired_by(c.other));
    let projectile = c.maybe(0.1, projectile, |projectile, c| projectile.mask(c.categories()));
    let tag = c.below(9) as u16;
    c.game.projectiles.fire(projectile.tagged(tag))
}

pub fn fly_projectiles(w: &mut AnyWorld, c: &mut Caller, dt: f32) -> Made {
    let mut projectiles = c.game.projectiles;
    let result = projectiles.step(w, dt, c.query_filter(), |w, strike| {
        let (target, point, normal) = (strike.target, strike.point, strike.normal);
        c.log.parties("strike", &[target], &[strike.time, point.x, point.y, normal.x, normal.y]);
        c.log.tally.count("projectile strikes", true);
        observe::projectile(&strike.projectile, c.log);
        c.attempt(|c| match c.below(30) {
            0 => w.remove_body(target.body),
            1 => w.set_shape_enabled(target.shape, false),
            2..=4 => w.set_tile(target.shape, backstop::Cell::from_piece(target.piece), 0),
            5..=12 => w.apply_impulse_at(target.body, c.push(3.0), point),
            _ => Ok(()),
        });
        let bounce = Fate::Bounce(c.up_to(1.0));
        c.pick(&[Fate::Stop, Fate::Pierce, bounce, bounce])
    });
    c.game.projectiles = projectiles;
    result
}
