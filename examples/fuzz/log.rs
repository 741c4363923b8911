//! The record of what a seed observed: always a hash, and on request the text too.

use std::collections::BTreeMap;
use std::fmt::{self, Debug, Display, Write as _};
use std::io::{self, Write as _};
use std::process;

use backstop::Party;

/// How often things happened, which shows whether the seeds reach the interesting parts of the engine.
#[derive(Default)]
pub struct Tally(BTreeMap<&'static str, u64>);

impl Tally {
    pub fn count(&mut self, what: &'static str, times: impl Into<u64>) {
        *self.0.entry(what).or_default() += times.into();
    }

    pub fn add(&mut self, other: &Self) {
        other.0.iter().for_each(|(what, &times)| self.count(what, times));
    }
}

impl Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().try_for_each(|(what, times)| writeln!(f, "{times:>9} {what}"))
    }
}

/// A running hash in which each word is mixed reversibly, so that a change to any one word shows.
#[derive(Clone, Copy, Default)]
pub struct Digest(pub u64);

impl Digest {
    pub fn mix(&mut self, word: u64) {
        self.0 = (self.0.rotate_left(23) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15).wrapping_add(1);
    }
}

impl fmt::Write for Digest {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        text.bytes().for_each(|byte| self.mix(byte.into()));
        Ok(())
    }
}

pub struct Log {
    trace: bool,
    finished: Digest,
    section: Digest,
    pub tally: Tally,
}

impl Log {
    pub fn new(trace: bool) -> Self {
        Self { trace, finished: Digest::default(), section: Digest::default(), tally: Tally::default() }
    }

    /// Adds a line to the trace, but not to the hash.
    pub fn remark(&self, line: fmt::Arguments) {
        if self.trace && writeln!(io::stdout(), "{line}").is_err() {
            // The reader has gone, as `head` does.
            process::exit(0);
        }
    }

    /// Records a value by its `Debug` text. Types that print private fields must go by their accessors instead, or
    /// renaming a field would change the digest.
    pub fn value(&mut self, label: &str, value: impl Debug) {
        write!(self.section, "{value:?}").expect("hashing cannot fail");
        self.remark(format_args!("  {label} {value:?}"));
    }

    /// Records integers and numbers by their bits, which is much quicker. The numbers must be finite.
    pub fn state(&mut self, label: &str, words: &[u32], numbers: &[f32]) {
        words.iter().for_each(|&word| self.section.mix(word.into()));
        numbers.iter().for_each(|number| self.section.mix(number.to_bits().into()));
        self.remark(format_args!("  {label} {words:?} {numbers:?}"));
        assert!(numbers.iter().all(|number| number.is_finite()), "not finite: {label} {words:?} {numbers:?}");
    }

    /// Records who met, and numbers that must be finite.
    pub fn parties(&mut self, label: &str, parties: &[Party], numbers: &[f32]) {
        let words = |party: &Party| [party.body.to_bits(), party.shape.to_bits(), party.piece, party.tag];
        self.state(label, &parties.iter().flat_map(words).collect::<Vec<_>>(), numbers);
    }

    /// Returns the hash of what was recorded since the last section ended.
    pub fn end_section(&mut self) -> u64 {
        let Digest(section) = std::mem::take(&mut self.section);
        self.finished.mix(section);
        section
    }

    /// The hash of every finished section.
    pub fn digest(&self) -> u64 {
        self.finished.0
    }
}
