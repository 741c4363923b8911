//! The scripted player, who drives the rivals too.

use backstop::AnyWorld;

use super::track::{heading, place};
use super::{GRIP, Racer};
use crate::Buttons;

impl Racer {
    pub(super) fn play(&self, world: &AnyWorld, index: usize) -> Buttons {
        let car = &self.cars[index];
        let Ok(body) = world.body(car.body) else { return Buttons::default() };
        let (speed, lane) = (body.velocity().length(), [0.0, -4.0, 4.0][index]);

        // It aims at a point up the road, and allows for the turn that it is already making.
        let aim = (1..6)
            .map(|ahead| body.pose().to_local(place(car.station + ahead, 0.0, lane)))
            .find(|aim| aim.length() > 7.0 + 0.2 * speed);
        let turn = aim.map_or(0.0, |aim| aim.angle()) - 0.12 * body.spin();
        if car.stalled >= 30 {
            return Buttons { down: true, left: turn > 0.0, right: turn < 0.0, ..Buttons::default() };
        }

        // A bend of curvature k can be taken at v² = grip / k, and braking sheds 2 a s of v² on the way there.
        let daring = GRIP * [1.0, 0.75, 0.85][index];
        let too_fast = (0..5).any(|ahead| {
            let station = car.station + ahead;
            let length = (place(station + 1, 0.0, lane) - place(station, 0.0, lane)).length();
            let curvature = heading(station).cross(heading(station + 1)).abs() / length;
            (speed * speed - 50.0 * length * ahead.saturating_sub(1) as f32) * curvature > daring
        });
        let brake = too_fast || turn.abs() > 0.7 && speed > 15.0;
        Buttons { left: turn < -0.02, right: turn > 0.02, up: !brake, down: brake, action: false }
    }
}
