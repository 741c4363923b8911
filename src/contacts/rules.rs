//! The boundary between the strategies of continuous collision and the stages that make and solve contacts.

use super::Contact;
use crate::broad_phase::Key;
use crate::settings::Config;
use crate::space::Space;

/// What the narrow phase and the solver ask of the strategies. They never learn which strategies are on.
pub(crate) trait ContactRules {
    /// The greatest gap across which two bodies get a contact.
    fn reach(space: &Space, a: u16, b: u16) -> f32;

    /// Whether that is never more than the speculative distance, whatever the bodies' speed.
    fn reach_is_short(config: &Config) -> bool;

    /// Whether a new contact is dropped, because its pair will be handled at its time of impact.
    fn defers(space: &Space, key: Key, contact: &Contact) -> bool;

    /// Whether a motion can be interrupted at any moment of a step, and solved again from there.
    fn interrupts(config: &Config) -> bool;

    /// The approach speed that a bounce in the next step is owed from, if a gap closes within `span` seconds. The
    /// pair approaches at the first of `speeds` now, and would at the second after that time.
    fn owed_bounce(config: &Config, gap: f32, speeds: [f32; 2], span: f32) -> Option<f32>;

    /// Whether overlap is corrected.
    fn corrects_overlap(config: &Config) -> bool;

    /// How far one step moves a point apart that has this overlap and slop.
    fn push_out(config: &Config, overlap: f32, slop: f32) -> f32;
}
