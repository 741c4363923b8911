//! Saving movers and projectiles, which live beside the world.

use super::format::{SavedMover, SavedParty, SavedProjectile, SavedSurface};
use crate::codec::{Decoded, ensure};
use crate::error::Quantity;
use crate::math::Vec2;
use crate::mover::{Gait, Mover, Surface};
use crate::projectiles::Projectile;
use crate::tuning::{MAX_QUERY_LENGTH, MAX_UNIT};

impl SavedMover {
    pub(super) fn of(mover: &Mover) -> Self {
        let Mover {
            body,
            shape,
            gait,
            position,
            velocity,
            inherited_velocity,
            ground,
            wall,
            ceiling,
            crushed,
            dropping,
        } = *mover;
        let [ground, wall, ceiling] = [ground, wall, ceiling].map(|surface| {
            let Surface { party, normal, one_way, speed } = surface?;
            Some(SavedSurface { party: SavedParty::of(party), normal, one_way, conveyor: speed })
        });
        Self {
            body,
            shape,
            position,
            velocity: [velocity.x.to_bits(), velocity.y.to_bits()],
            inherited_velocity,
            ground,
            wall,
            ceiling,
            crushed,
            dropping,
            up: gait.get_up(),
            max_slope: gait.get_max_slope(),
            step_height: gait.get_step_height(),
            snap_distance: gait.get_snap_distance(),
            gravity_scale: gait.get_gravity_scale(),
            max_fall_speed: gait.get_max_fall_speed(),
            push_force: gait.get_push_force(),
            blocked_by: gait.get_blocked_by(),
        }
    }

    /// The mover, checked. Its handles are checked whenever it uses them.
    #[inline(never)]
    pub(super) fn mover(&self) -> Decoded<Mover> {
        let mut gait = self.up.map_or(Gait::top_down(), Gait::new);
        // Normalising it again could change its bits.
        gait.up = self.up.unwrap_or_default();
        gait = self.step_height.map_or(gait, |height| gait.step_height(height));
        gait = self.snap_distance.map_or(gait, |distance| gait.snap_distance(distance));
        gait = gait.max_slope(self.max_slope).gravity_scale(self.gravity_scale).max_fall_speed(self.max_fall_speed);
        gait = gait.push_force(self.push_force).blocked_by(self.blocked_by);
        gait.check(MAX_UNIT)?;
        ensure(self.up.is_none_or(Vec2::is_unit))?;

        let Self { body, shape, position, inherited_velocity, crushed, dropping, .. } = *self;
        Quantity::Position.vector(position, MAX_QUERY_LENGTH)?;
        Quantity::Velocity.vector(inherited_velocity, MAX_QUERY_LENGTH)?;
        let surfaces = [self.ground, self.wall, self.ceiling];
        ensure(
            surfaces
                .iter()
                .flatten()
                .all(|surface| surface.normal.is_unit() && surface.conveyor.abs() <= MAX_QUERY_LENGTH),
        )?;
        let [ground, wall, ceiling] = surfaces.map(|surface| {
            let SavedSurface { party, normal, one_way, conveyor } = surface?;
            Some(Surface { party: party.party(), normal, one_way, speed: conveyor })
        });
        let velocity = self.velocity.map(f32::from_bits).into();
        Ok(Mover {
            body,
            shape,
            gait,
            position,
            velocity,
            inherited_velocity,
            ground,
            wall,
            ceiling,
            crushed,
            dropping,
        })
    }
}

impl SavedProjectile {
    pub(super) fn of(shot: &Projectile) -> Self {
        Self {
            position: shot.position(),
            velocity: shot.velocity(),
            time_left: shot.time_left(),
            gravity_scale: shot.get_gravity_scale(),
            shooter: shot.shooter(),
            mask: shot.get_mask(),
            tag: shot.tag(),
            piercing: shot.life < 0.0,
        }
    }

    /// The projectile, checked.
    pub(super) fn projectile(&self) -> Decoded<Projectile> {
        let shot = Projectile::new(self.position, self.velocity).gravity_scale(self.gravity_scale);
        let shot = shot.fired_by(self.shooter).mask(self.mask).tagged(self.tag);
        shot.lifetime(self.time_left).check()?;
        Ok(shot.lifetime(if self.piercing { -self.time_left } else { self.time_left }))
    }
}
