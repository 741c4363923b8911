//! Calls the whole public API, formatting and drawing aside, with values that the optimiser cannot know.
//!
//! It is linked and inspected, never run. `measure --prove` holds it to the documentation's list of functions.
#![no_std]
#![no_main]

use core::hint::black_box;

/// Any value at all, as far as the optimiser can tell.
fn any<T>() -> T {
    loop {
        if let Some(value) = black_box(None) {
            return value;
        }
    }
}

/// Keeps the result of each call.
macro_rules! keep {
    ($($call:expr),* $(,)?) => { $(let _ = core::hint::black_box($call);)* };
}

/// Calls methods, each on any value of the type and with any arguments; `v` stands for a vector.
macro_rules! methods {
    ($type:ty: $($method:ident($($argument:tt),*))*) => {
        $(keep!($crate::any::<$type>().$method($(argument!($argument)),*));)*
    };
}

/// The same for the functions of a type or a module.
macro_rules! functions {
    ($owner:ident: $($function:ident($($argument:tt),*))*) => { $(keep!($owner::$function($(argument!($argument)),*));)* };
}

macro_rules! argument {
    (_) => {
        $crate::any()
    };
    (v) => {
        $crate::any::<backstop::Vec2>()
    };
    ($type:ty) => {
        $crate::any::<$type>()
    };
}

mod destruction;
mod details;
mod parts;
mod saving;
mod world;

#[harness::chip::entry]
fn main() -> ! {
    harness::chip::run(|_| {
        destruction::outlines();
        destruction::explosions();
        destruction::contacts();
        details::long_levels();
        details::setting();
        details::reading();
        parts::maths();
        parts::geometry();
        parts::strategies();
        saving::all();
        world::definitions();
        world::storage();
        world::changes();
        world::reading();
        world::helpers();
        if harness::chosen(option_env!("PART"), "panic") {
            keep!(any::<&[u8]>()[any::<usize>()]);
        }
        None
    })
}
