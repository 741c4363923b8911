//! Plays the scenes on standard input, each after its length in bytes. Its one flag is `--careful`.

use std::cell::RefCell;
use std::io::{self, Read, Write};
use std::time::Instant;

use rapier_peer::{Board, play};

thread_local! {
    /// Written out after each scene, so that no write disturbs the caches between steps.
    static OUTPUT: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

struct Desktop;

impl Board for Desktop {
    fn emit(tag: u8, value: u32) {
        OUTPUT.with_borrow_mut(|output| output.extend([tag].into_iter().chain(value.to_le_bytes())));
    }

    fn measure(step: impl FnOnce()) {
        let start = Instant::now();
        step();
        Self::emit(b't', start.elapsed().as_nanos() as u32);
    }
}

fn main() -> io::Result<()> {
    let careful = std::env::args().any(|argument| argument == "--careful");
    let mut input = Vec::new();
    io::stdin().read_to_end(&mut input)?;
    let words: Vec<u32> = input.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)).collect();
    let mut rest = &words[..];
    while let Some((&length, after)) = rest.split_first() {
        let scene;
        (scene, rest) = after.split_at(length as usize / 4);
        // A panic in Rapier leaves the trace short, which the judge counts against that scene alone.
        let _ = std::panic::catch_unwind(|| drop(play::<Desktop>(scene, careful)));
        Desktop::emit(b'z', 0);
        io::stdout().write_all(&OUTPUT.take())?;
    }
    io::stdout().flush()
}
