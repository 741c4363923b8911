//! Backstop for C and C++. `./header` makes `include/backstop.h` from these files, doc comments included.
//!
//! What is exported keeps its C name here. Only `raw` touches a pointer; the rest is safe code.
#![no_std]
#![allow(non_camel_case_types, non_snake_case)]
// `#[unsafe(no_mangle)]` counts as unsafe code. `./check` holds everything outside `raw` to no other use of it.
#![allow(unsafe_code)]

mod body;
mod events;
mod geometry;
mod handles;
mod joint;
mod math;
mod mover;
mod query;
mod raw;
mod result;
mod save;
mod shape;
mod terrain;
mod values;
mod world;

/// Every library without `std` must have one. `./check` shows that an optimised build for a chip never calls it.
#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    raw::abort()
}
