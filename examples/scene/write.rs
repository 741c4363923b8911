//! Writes a scene for people to read and edit.

extern crate alloc;

use alloc::string::String;

use super::file::Nesting;
use super::format::Scene;

/// The scene as JSON, with a line for each key, and for each body, joint, command, change and action.
pub fn to_text(scene: &Scene) -> String {
    let compact = serde_json::to_string(scene).expect("a scene's keys are strings");
    let (mut text, mut nesting) = (String::new(), Nesting::default());
    let mut characters = compact.chars().peekable();
    while let Some(character) = characters.next() {
        text.push(character);
        nesting.pass(u8::try_from(character).unwrap_or(u8::MAX));
        text += match (nesting.depth, character, characters.peek()) {
            _ if nesting.in_string => "",
            (1, '{' | ',', _) => "\n  ",
            (1, _, Some('}')) => "\n",
            (2, '[' | ',', Some('{')) => "\n    ",
            (2, '}', Some(']')) => "\n  ",
            (_, ':' | ',', _) => " ",
            _ => "",
        };
    }
    text
}
