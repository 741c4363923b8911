use crate::*;

/// Half the room's width and height.
const HALF: f32 = 3.0;

fn elastic_box(width: f32, height: f32) -> Shape<'static> {
    rect(width, height).restitution(1.0).friction(0.0)
}

/// Kinetic energy, plus potential energy above the room's floor.
fn energy(world: &AnyWorld, boxes: &[BodyId], gravity: f32) -> f32 {
    let of = |&body: &BodyId| {
        let body = world.body(body).unwrap();
        body.mass() * (0.5 * body.velocity().length_squared() + gravity * (body.center().y + HALF))
            + 0.5 * body.inertia() * body.spin() * body.spin()
    };
    boxes.iter().map(of).sum()
}

#[test]
fn elastic_boxes_in_a_closed_room_keep_their_energy() -> Checked {
    let mut rng = fastrand::Rng::with_seed(1);
    for rate in [30_u16, 60, 144] {
        for gravity in [0.0, G] {
            for (count, kind) in [(1_u8, Body::dynamic()), (12, Body::dynamic()), (6, Body::bullet())] {
                let mut world = space();
                world.set_settings(Settings::new().gravity([0.0, -gravity]))?;
                room(&mut world, Body::fixed(), HALF);
                let mut boxes = Vec::new();
                for index in 0..count {
                    let at = [1.3 * f32::from(index % 4) - 2.0, 1.3 * f32::from(index / 4) - 1.3];
                    let [vx, vy, angle, spin, width, height] = [(); 6].map(|()| signed(&mut rng));
                    let body = kind.at(at).angle(3.0 * angle).velocity([6.0 * vx, 6.0 * vy]).spin(3.0 * spin);
                    boxes.push(world.add(body, elastic_box(0.7 + 0.2 * width, 0.7 + 0.2 * height))?);
                }
                let start = energy(&world, &boxes, gravity);
                for step in 0..10 * rate {
                    world.step(1.0 / f32::from(rate))?;
                    let share = energy(&world, &boxes, gravity) / start;
                    assert!(
                        (0.95..=1.01).contains(&share),
                        "{count} boxes have {share} after {step} steps at {rate} Hz"
                    );
                }
            }
        }
    }
    Ok(())
}

/// The first corner's bounce swings the second into the floor, within the same step.
#[test]
fn both_corners_of_a_box_that_lands_almost_flat_bounce() -> Checked {
    for tilt in [0.001, 0.004, 0.008, 0.015, 0.05] {
        let mut world = space();
        room(&mut world, Body::fixed(), HALF);
        let body = Body::dynamic().at([0.0, 0.55 - HALF]).angle(tilt).velocity([0.0, -5.0]);
        let boxes = [world.add(body, elastic_box(1.0, 0.5))?];
        let start = energy(&world, &boxes, 0.0);
        run(&mut world, 10);
        assert!(velocity(&world, boxes[0]).y > 0.0);
        assert_near!(energy(&world, &boxes, 0.0) / start, 1.0, 1e-3);
    }
    Ok(())
}
