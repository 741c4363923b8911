//! Bytes that cannot be loaded. The fuzz also damages saves under a checksum that is right.

use backstop::{Capacity, Projectiles};

use super::*;

fn small_save() -> Vec<u8> {
    let mut world = World::<1, 1, 1>::new();
    world.add(Body::dynamic(), Shape::circle(1.0).unwrap()).unwrap();
    bytes_of(Save::of(&world).without_cache())
}

fn refusal(bytes: &[u8]) -> Option<Error> {
    Saved::read(bytes).err()
}

#[test]
fn every_cut_and_every_flipped_bit_is_named() {
    let bytes = small_save();
    for len in 0..bytes.len() {
        assert_eq!(refusal(&bytes[..len]), Some(Error::SaveCutShort));
        for bit in 0..8 {
            let mut damaged = bytes.clone();
            damaged[len] ^= 1 << bit;
            assert_eq!(refusal(&damaged), Some(if len < 4 { Error::NotASave } else { Error::SaveDamaged }));
        }
    }
    assert_eq!(refusal(&[0xff; 64]), Some(Error::NotASave));
    assert_eq!(Saved::read(&[&bytes[..], &[0xff; 64]].concat()).map(|saved| saved.size()), Ok(bytes.len()));
}

#[test]
fn a_later_version_record_or_field_is_too_new() {
    let bytes = small_save();
    assert_eq!(refusal(&edited(&bytes, 1, |_| {})), None);
    assert_eq!(refusal(&edited(&bytes, 2, |_| {})), Some(Error::SaveTooNew));
    // An empty record of kind 99; and the game's data with a field 9.
    for record in [&[0x18, 99, 0xa0][..], &[12, 0xa1, 9, 0]] {
        assert_eq!(refusal(&edited(&bytes, 1, |contents| contents.extend(record))), Some(Error::SaveTooNew));
    }
}

#[test]
fn records_that_no_world_could_write_are_damage() {
    let bytes = small_save();
    let body_in_slot = |slot| vec![2, 0xa2, 1, slot, 5, 0x82, 1, 0];
    assert_eq!(refusal(&edited(&bytes, 1, |contents| contents.extend(body_in_slot(2)))), None);
    let (island_of_nothing, touch_of_nothing) = (vec![6, 0xa1, 1, 0x81, 2], vec![8, 0xa1, 2, 0x82, 1, 2]);
    for record in [body_in_slot(0), body_in_slot(1), body_in_slot(3), island_of_nothing, touch_of_nothing] {
        assert_eq!(
            refusal(&edited(&bytes, 1, |contents| contents.extend(&record))),
            Some(Error::SaveDamaged),
            "{record:?}"
        );
    }
}

#[test]
fn a_cache_that_does_not_fit_is_dropped() -> Checked {
    let (mut world, mut other) = (Roomy::new(), Roomy::new());
    let game = Game::played(&mut world)?;
    let bytes = edited(&game.save(&world), 1, |contents| contents.truncate(contents.len() - 50));
    assert!(!other.load(&Saved::read(&bytes)?, &levels())?.exact);
    assert!(bytes_of(Save::of(&other).without_cache()) == bytes_of(Save::of(&world).without_cache()));
    Ok(())
}

#[test]
fn a_world_that_is_too_small_is_told_what_to_raise_and_does_not_change() -> Checked {
    let mut world = Roomy::new();
    let bytes = Game::played(&mut world)?.save(&world);
    let saved = Saved::read(&bytes)?;
    let check = |world: &mut AnyWorld, error| {
        world.add(Body::dynamic(), Shape::circle(1.0).unwrap()).unwrap();
        let hash = world.hash();
        assert_eq!((world.load(&saved, &[]), world.hash()), (Err(error), hash));
    };
    check(&mut World::<9, 64, 64, 16, 64, 4, 8, 4, 3, 64, 999>::new(), Error::Full(Capacity::Bodies));
    check(&mut World::<32, 9, 64, 16, 64, 4, 8, 4, 3, 64, 999>::new(), Error::Full(Capacity::Shapes));
    check(&mut World::<32, 64, 1, 16, 64, 4, 8, 4, 3, 64, 999>::new(), Error::Full(Capacity::Contacts));
    check(&mut World::<32, 64, 64, 9, 64, 4, 8, 4, 3, 64, 999>::new(), Error::Full(Capacity::Joints));
    check(&mut World::<32, 64, 64, 16, 1, 4, 8, 4, 3, 64, 999>::new(), Error::Full(Capacity::Events));
    check(&mut World::<32, 64, 64, 16, 64, 3, 8, 4, 3, 64, 999>::new(), Error::Full(Capacity::Terrains));
    check(&mut World::<32, 64, 64, 16, 64, 4, 0, 4, 3, 64, 999>::new(), Error::Full(Capacity::Edits));
    check(&mut World::<32, 30, 64, 16, 64, 4, 8, 1, 3, 64, 999>::new(), Error::Full(Capacity::Corners));
    check(&mut World::<32, 64, 64, 16, 64, 4, 8, 4, 3, 1, 999>::new(), Error::Full(Capacity::Records));
    check(&mut World::<32, 64, 64, 16, 64, 4, 8, 4, 3, 64, 99>::new(), Error::Full(Capacity::TerrainBytes));
    check(&mut Roomy::new(), Error::MissingLevel);
    World::<32, 64, 1, 16, 64, 4, 8, 4, 1, 1, 999>::new().load(&saved.without_cache(), &levels())?;
    assert_eq!(Projectiles::<0>::new().load(&saved), Err(Error::Full(Capacity::Projectiles)));

    let mut buffer = vec![7; bytes.len() / 2];
    assert_eq!(Save::of(&world).to_slice(&mut buffer), Err(Error::BufferTooSmall));
    assert!(buffer.iter().all(|&byte| byte == 7));
    Ok(())
}

/// More bodies than one pass of the checks looks at.
#[test]
fn a_slot_that_is_given_twice_is_found_in_a_large_save() -> Checked {
    let mut memory = Box::<World<5000, 1, 1>>::new_uninit();
    let world = World::init(&mut memory);
    (0..4500).try_for_each(|_| world.add_body(Body::fixed()).map(drop))?;
    let bytes = bytes_of(Save::of(world).without_cache());
    for (slots, error) in [([4501_u16, 4502], None), ([4400, 4502], Some(Error::SaveDamaged))] {
        let bodies = slots.map(|slot| [2, 0xa2, 1, 0x19, (slot >> 8) as u8, slot as u8, 5, 0x82, 1, 0]);
        assert_eq!(refusal(&edited(&bytes, 1, |contents| contents.extend(bodies.as_flattened()))), error);
    }
    Ok(())
}
