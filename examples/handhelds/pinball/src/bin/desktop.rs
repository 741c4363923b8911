//! Reads a device's log from standard input, presses the same buttons, and fails unless every hash is the same.

use std::error::Error;
use std::io;

use pinball::{Pinball, STEPS_A_SECOND, Table};

fn main() -> Result<(), Box<dyn Error>> {
    let mut world = Box::<Table>::default();
    let mut game = Pinball::new(&mut world)?;
    let (mut seconds, mut pressed) = (0, [0; 2]);
    for line in io::stdin().lines() {
        let line = line?;
        let ["step", _, "score", _, "buttons", history, ..] = line.split_whitespace().collect::<Vec<_>>()[..] else {
            continue;
        };
        let history = u64::from_str_radix(history, 16)?;
        for age in (0..STEPS_A_SECOND).rev() {
            let buttons = [1, 0].map(|bit| history >> (2 * age + bit) & 1 == 1);
            game.step(buttons)?;
            pressed = [0, 1].map(|side| pressed[side] + u32::from(buttons[side]));
        }
        let expected = game.checkpoint().ok_or("a second was played")?.to_string();
        if !line.starts_with(&expected) {
            return Err(format!("the device has `{line}`, but the desktop has `{expected}`").into());
        }
        seconds += 1;
    }
    if seconds == 0 {
        return Err("the log has no checkpoint".into());
    }
    let (score, [left, right]) = (game.score(), pressed);
    println!("the desktop agrees for {seconds} s: score {score}, left down for {left} steps and right for {right}");
    Ok(())
}
