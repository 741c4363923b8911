//! Plays scenes on any target, and keeps a record of each for `../measure`.
#![no_std]

#[cfg(chip)]
pub mod chip;
pub mod fit;
#[cfg(feature = "formats")]
mod formats;
mod handheld;
pub mod packed;
pub mod platformer;
mod record;
pub mod resume;

use backstop::World;
pub use record::{Clock, Record};

// Bodies, shapes, contacts, joints, events, terrains, edits, corners a shape and pairs a contact: what
// `measure --usage` prints, with a few percent more contacts.
pub type Pyramid55 = World<56, 56, 145, 0, 0, 0, 0, 4, 1>;
pub type Tumbler48 = World<49, 52, 106, 0, 0, 0, 0, 4, 3>;
pub type Shooter36 = World<46, 85, 16, 0, 0, 0, 0, 3, 2>;
pub type Pinball8 = World<11, 49, 4, 0, 0, 0, 0, 2, 4>;
pub type Ragdolls33 = World<34, 37, 72, 30, 0, 0, 0, 3, 5>;
pub type Crossing27 = World<28, 29, 8, 27, 0, 0, 0, 4, 3>;
pub type Platformer = World<15, 15, 12, 7, 8, 1, 1, 3, 2>;

/// Room for any of the scenes.
pub type Roomy = World<128, 256, 512, 32, 64, 4, 32, 4, 8, 128>;

/// A world in a `static`, as firmware has it. Each use of the macro must run only once.
#[macro_export]
macro_rules! static_world {
    ($world:ty) => {{
        static mut WORLD: $world = <$world>::new();
        let world = &raw mut WORLD;
        // SAFETY: nothing else names the static, and this runs once.
        unsafe { &mut *world }
    }};
}

/// The width of the solver's SIMD lanes in this build, by which `measure` knows that its flags took effect.
const LANES: u64 = if !cfg!(feature = "simd") {
    1
} else if cfg!(target_feature = "avx2") {
    8
} else if cfg!(any(target_feature = "sse2", target_feature = "neon", target_feature = "simd128")) {
    4
} else {
    1
};

/// Plays the scene at this place in `measure`'s list, in a world of its own size or in a roomy one. Call it once.
///
/// Gives the record's fields, the lanes, and the hash of the whole world at the end.
pub fn play(scene: u32, roomy: bool) -> impl Iterator<Item = u64> {
    let mut record = Record::new(|| 0);
    macro_rules! play {
        ($world:ty, $play:expr) => {{
            record.ram = size_of::<$world>();
            let world: &mut backstop::AnyWorld = if roomy { static_world!(Roomy) } else { static_world!($world) };
            $play(world, &mut record);
            world.hash()
        }};
    }
    let state = match scene {
        0 => play!(Pyramid55, packed::pyramid_55),
        1 => play!(Tumbler48, packed::tumbler_48),
        2 => play!(Shooter36, packed::shooter_36),
        3 => play!(Pinball8, packed::pinball_8),
        4 => play!(Platformer, platformer::play),
        5 => play!(Ragdolls33, packed::ragdolls_33),
        6 => play!(Crossing27, packed::crossing_27),
        _ => 0,
    };
    record.fields().into_iter().chain([LANES, state])
}

/// A number on a line of its own, in hexadecimal.
pub fn line(number: u64) -> [u8; 17] {
    let mut line = [b'\n'; 17];
    for (place, digit) in line.iter_mut().take(16).enumerate() {
        *digit = b"0123456789abcdef"[(number >> (60 - 4 * place)) as usize & 15];
    }
    line
}

/// Whether `measure` chose this variant of a firmware, through the variable `PART`.
pub const fn chosen(part: Option<&str>, name: &str) -> bool {
    matches!(part, Some(part) if part.eq_ignore_ascii_case(name))
}
