//! What the module exports: buffers in its memory, and a call that answers the request in them.
//!
//! Safe Rust can neither name an export nor keep state without a lock.
#![allow(unsafe_code)]

use alloc::vec::Vec;
use core::cell::{RefCell, RefMut};

use crate::requests;
use crate::session::Session;

#[global_allocator]
static ALLOCATOR: dlmalloc::GlobalDlmalloc = dlmalloc::GlobalDlmalloc;

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    core::arch::wasm32::unreachable()
}

struct State {
    session: Option<Session>,
    /// JSON, and the bytes that go with it: first those of a request, and then those of its reply.
    buffers: [Vec<u8>; 2],
}

struct Global(RefCell<State>);

// SAFETY: the module has one thread.
unsafe impl Sync for Global {}

fn state() -> RefMut<'static, State> {
    static STATE: Global = Global(RefCell::new(State { session: None, buffers: [Vec::new(), Vec::new()] }));
    STATE.0.borrow_mut()
}

#[unsafe(no_mangle)]
extern "C" fn resize(buffer: usize, length: usize) {
    state().buffers[buffer].resize(length, 0);
}

#[unsafe(no_mangle)]
extern "C" fn address(buffer: usize) -> *mut u8 {
    state().buffers[buffer].as_mut_ptr()
}

#[unsafe(no_mangle)]
extern "C" fn length(buffer: usize) -> usize {
    state().buffers[buffer].len()
}

#[unsafe(no_mangle)]
extern "C" fn call() {
    let State { session, buffers } = &mut *state();
    *buffers = requests::answer(session, &buffers[0], &buffers[1]);
}
