//! Capacities by name, and the declaration that `Usage` prints.

use backstop::{AnyWorld, Body, Error, Joint, Settings, Shape, Snapshot, SnapshotOf, World, world_type};

#[test]
fn each_name_sets_its_own_capacity() {
    const TWO: usize = 2;
    type Named = world_type! {
        pairs: 9, corners: 8, edits: 7, terrains: 6, events: 5, joints: 4, contacts: TWO + 1, shapes: TWO, bodies: 1,
    };
    let world: World<1, 2, 3, 4, 5, 6, 7, 8, 9> = Named::new();
    let mut snapshot: Snapshot<1, 2, 3, 4, 5, 6, 7, 8, 9> = SnapshotOf::<Named>::new();
    world.save(&mut snapshot);
    let plain: World<1, 2, 3> = <world_type! { bodies: 1, shapes: 2, contacts: 3 }>::new();
    assert_eq!(plain.hash(), world.hash());
}

/// Three boxes in a row on the ground, two of them on a rope, and a sensor that nothing reaches.
fn play(world: &mut AnyWorld) -> Result<u64, Error> {
    world.set_settings(Settings::new().gravity([0.0, -10.0]))?;
    world.add(Body::fixed(), Shape::rect(40.0, 1.0)?)?;
    world.add(Body::fixed().at([0.0, 50.0]), Shape::circle(1.0)?.sensor())?;
    let mut add = |x| world.add(Body::dynamic().at([x, 1.0]), Shape::rect(1.0, 1.0)?);
    let (a, b, _) = (add(-5.0)?, add(0.0)?, add(5.0)?);
    world.add_joint(Joint::rope(a, b, [-5.0, 1.0], [0.0, 1.0]))?;
    for _ in 0..10 {
        assert!(world.step(1.0 / 60.0)?.overflow.is_empty());
    }
    Ok(world.hash())
}

#[test]
fn the_printed_declaration_plays_the_same_game() -> Result<(), Error> {
    let mut roomy = World::<64, 64, 64, 8, 8>::new();
    let hash = play(&mut roomy)?;
    type Fitted = world_type! { bodies: 5, shapes: 5, contacts: 3, joints: 1, events: 1, pairs: 1 };
    let declaration = "world_type! { bodies: 5, shapes: 5, contacts: 3, joints: 1, events: 1, pairs: 1 }";
    assert_eq!(roomy.usage().to_string(), declaration);
    assert_eq!(play(&mut Fitted::new())?, hash);
    Ok(())
}

#[test]
fn an_empty_world_prints_a_declaration_that_compiles() {
    let empty = <world_type! { bodies: 1, shapes: 1, contacts: 1, corners: 1, pairs: 1 }>::new();
    assert_eq!(empty.usage().to_string(), "world_type! { bodies: 1, shapes: 1, contacts: 1, corners: 1, pairs: 1 }");
}
