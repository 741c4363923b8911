//! The module that `wasm.mjs` runs.
#![no_std]
#![no_main]

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    safe fn print(number: u64);
}

#[unsafe(no_mangle)]
extern "C" fn play(scene: u32) {
    for field in harness::play(scene, false) {
        print(field);
    }
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    core::arch::wasm32::unreachable()
}
