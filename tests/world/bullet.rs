//! The bullet test of Box2D's testbed: a heavy shot strikes a light plank above a post.

use backstop::Pose;

use crate::*;

/// Whether a point went from one side of a bar's long axis, x in its frame, to the other between its ends.
fn crosses(from: Vec2, to: Vec2, half_length: f32) -> bool {
    from.y * to.y < 0.0 && (from.x + (to.x - from.x) * from.y / (from.y - to.y)).abs() < half_length
}

/// How deep two boxes overlap, each a pose and half its size, along the shallowest of their axes.
fn overlap(boxes: [(Pose, Vec2); 2]) -> f32 {
    let axes = |pose: Pose| [Vec2::X, Vec2::Y].map(|axis| pose.rotation.apply(axis));
    let depth = |axis: Vec2| {
        let extents =
            boxes.map(|(pose, half)| (pose.rotation.undo(axis), half)).map(|(d, h)| d.x.abs() * h.x + d.y.abs() * h.y);
        extents[0] + extents[1] - axis.dot(boxes[0].0.position - boxes[1].0.position).abs()
    };
    boxes.iter().flat_map(|&(pose, _)| axes(pose)).map(depth).fold(f32::MAX, f32::min)
}

#[test]
fn a_heavy_bullet_crosses_neither_a_plank_nor_a_post_nor_the_floor_in_1000_launches() -> Checked {
    let mut rng = fastrand::Rng::with_seed(2);
    let (post, floor) = ((Pose::new([0.5, 1.0], 0.0), Vec2::new(0.2, 1.0)), (Pose::IDENTITY, Vec2::new(10.0, 0.0)));
    let halves = [Vec2::new(0.25, 0.25), Vec2::new(2.0, 0.1)];
    for launch in 0..1000 {
        let mut world = World::<4, 4, 8>::new();
        world.set_settings(earthly())?;
        world.add(Body::fixed(), Shape::segment([-10.0, 0.0], [10.0, 0.0])?)?;
        world.add(Body::fixed().at([0.5, 1.0]), rect(0.4, 2.0))?;
        let plank = world.add(Body::dynamic().at([0.0, 4.0]), rect(4.0, 0.2))?;
        let bullet = Body::bullet().at([signed(&mut rng), 10.0]).velocity([0.0, -50.0]);
        let bullet = world.add(bullet, rect(0.5, 0.5).density(100.0))?;
        let mut struck = false;
        for step in 0..90 {
            let poses = |world: &AnyWorld| [bullet, plank].map(|body| world.body(body).unwrap().pose());
            let before = poses(&world);
            world.step(DT)?;
            let now = poses(&world);
            // Falling alone would not give it this speed so soon.
            struck |= step < 10 && velocity(&world, plank).length() > 5.0;
            let [from, to] = [before, now].map(|[bullet, plank]| plank.to_local(bullet.position));
            assert!(!crosses(from, to, 2.0), "launch {launch}, step {step}: through the plank");
            let [from, to] = [before, now].map(|[_, plank]| plank.to_local(post.0.position));
            assert!(!crosses(from, to, 2.0), "launch {launch}, step {step}: the plank cut the post");
            for (before, now) in before.into_iter().zip(now) {
                assert!(
                    !crosses(before.position, now.position, 10.0),
                    "launch {launch}, step {step}: through the floor"
                );
                let [from, to] = [before, now].map(|pose| post.0.to_local(pose.position).perp());
                assert!(!crosses(from, to, 1.0), "launch {launch}, step {step}: through the post");
            }
            let [shot, board] = [0, 1].map(|k| (now[k], halves[k]));
            for pair in [[shot, board], [shot, post], [shot, floor], [board, post], [board, floor]] {
                assert!(overlap(pair) < 0.02, "launch {launch}, step {step}: {} deep", overlap(pair));
            }
        }
        assert!(struck, "launch {launch} missed");
    }
    Ok(())
}
