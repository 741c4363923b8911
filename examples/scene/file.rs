//! Cuts a file into its scenes: JSON objects, one after another or in arrays, on any number of lines each.
//!
//! It holds one scene at a time, so a file may be of any length.

extern crate alloc;

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::format::Scene;
use super::limits::MAX_BYTES;
use super::read::{self, NOT_UTF_8, Refusal};

const BYTE_ORDER_MARK: [u8; 3] = [0xef, 0xbb, 0xbf];

/// Where a scene begins.
#[derive(Clone, Copy, Debug)]
pub struct Place {
    /// Counted from 1.
    pub line: usize,
    /// The bytes before it on that line.
    pub indent: usize,
    /// Its number in the file, from 1, if it is in an array, where the line may not tell it from the others.
    number: Option<usize>,
}

impl Place {
    pub const START: Self = Self { line: 1, indent: 0, number: None };

    /// The message for a refusal of the scene that begins here.
    pub fn describe(self, file: &str, refusal: &Refusal) -> String {
        let line = refusal.line.unwrap_or(self.line);
        match self.number {
            Some(number) => format!("{file}, line {line}, scene {number}: {refusal}"),
            None => format!("{file}, line {line}: {refusal}"),
        }
    }
}

/// Follows how deep a JSON text is nested, a byte at a time.
#[derive(Default)]
pub struct Nesting {
    pub depth: usize,
    pub in_string: bool,
    escaped: bool,
}

impl Nesting {
    pub fn pass(&mut self, byte: u8) {
        match (self.in_string, byte) {
            _ if self.escaped => self.escaped = false,
            (true, b'\\') => self.escaped = true,
            (_, b'"') => self.in_string = !self.in_string,
            (false, b'{' | b'[') => self.depth += 1,
            (false, b'}' | b']') => self.depth = self.depth.saturating_sub(1),
            _ => {}
        }
    }
}

/// The scenes of a file. An error is a whole message, with the file's name, and the caller reads no further.
pub struct Scenes<'a, B> {
    name: &'a str,
    bytes: B,
    /// That of the next byte.
    place: Place,
    in_array: bool,
    is_blank: bool,
    count: usize,
}

impl<'a, B: Iterator<Item = u8>> Scenes<'a, B> {
    pub fn new(name: &'a str, bytes: B) -> Self {
        Self { name, bytes, place: Place::START, in_array: false, is_blank: true, count: 0 }
    }

    fn next_byte(&mut self) -> Option<u8> {
        let (byte, Place { line, indent, .. }) = (self.bytes.next()?, &mut self.place);
        (*line, *indent) = if byte == b'\n' { (*line + 1, 0) } else { (*line, *indent + 1) };
        Some(byte)
    }

    /// Reads up to and including the next scene's opening brace.
    fn find_scene(&mut self) -> Result<Option<Place>, String> {
        loop {
            let (place, name) = (self.place, self.name);
            let refuse = |reason| Err(place.describe(name, &Refusal::new("", reason)));
            match self.next_byte() {
                Some(b' ' | b'\t' | b'\r' | b'\n') => continue,
                Some(0xef) if [Some(0xef), self.next_byte(), self.next_byte()] == BYTE_ORDER_MARK.map(Some) => {
                    self.place = place;
                    continue;
                }
                Some(b'{') => {
                    (self.count, self.is_blank) = (self.count + 1, false);
                    return Ok(Some(Place { number: self.in_array.then_some(self.count), ..place }));
                }
                Some(b'[') if !self.in_array => self.in_array = true,
                Some(b']') if self.in_array => self.in_array = false,
                Some(b',') if self.in_array => {}
                Some(0 | 0xfe | 0xff) => return refuse(NOT_UTF_8),
                Some(_) => return refuse("expected a scene, which is a JSON object, or an array of scenes"),
                None if self.in_array => return refuse("the file ends before the array of scenes does"),
                None if self.is_blank => return Err(format!("{name}: the file is empty")),
                None if self.count == 0 => return Err(format!("{name}: the array of scenes is empty")),
                None => return Ok(None),
            }
            self.is_blank = false;
        }
    }

    /// Reads on to the scene's closing brace. If there is none, the parser will say what is wrong.
    fn read_scene(&mut self, place: Place) -> Result<Scene, Refusal> {
        let (mut text, mut nesting) = (Vec::from(*b"{"), Nesting { depth: 1, ..Nesting::default() });
        while nesting.depth > 0
            && let Some(byte) = self.next_byte()
        {
            if text.len() == MAX_BYTES {
                return Err(Refusal::new("", format!("the scene is longer than {} MiB", MAX_BYTES >> 20)));
            }
            nesting.pass(byte);
            text.push(byte);
        }
        read::parse_at(&text, place)
    }
}

impl<B: Iterator<Item = u8>> Iterator for Scenes<'_, B> {
    type Item = Result<(Scene, Place), String>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(self.find_scene().transpose()?.and_then(|place| match self.read_scene(place) {
            Ok(scene) => Ok((scene, place)),
            Err(refusal) => Err(place.describe(self.name, &refusal)),
        }))
    }
}
