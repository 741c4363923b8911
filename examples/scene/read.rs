//! Turns a line of text into a scene, or says which field is wrong.

use std::fmt::{self, Display};

use super::format::{BodyKind, Scene};

pub const MAX_STEPS: u32 = 1_000_000;
/// The most body states in one trace, which is held in memory until its scene ends.
pub const MAX_STATES: u64 = 20_000_000;

/// Why a scene cannot be played.
#[derive(Clone, Debug, PartialEq)]
pub struct Refusal {
    /// A path such as `bodies[2].shapes[0].radius`; empty for the scene as a whole.
    pub field: String,
    pub reason: String,
}

impl Refusal {
    pub fn new(field: impl Into<String>, reason: impl Display) -> Self {
        Self { field: field.into(), reason: reason.to_string() }
    }
}

impl Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.field.is_empty() { f.write_str(&self.reason) } else { write!(f, "{}: {}", self.field, self.reason) }
    }
}

impl std::error::Error for Refusal {}

/// Reads one line of a scene file. A blank line gives `None`.
pub fn parse(line: &[u8]) -> Result<Option<Scene>, Refusal> {
    let text = str::from_utf8(line).ok().filter(|text| !text.contains('\0'));
    let text = text.ok_or_else(|| Refusal::new("", "this is not UTF-8 text; save the file as UTF-8"))?;
    let text = text.trim_start_matches('\u{feff}').trim_end();
    if text.is_empty() {
        return Ok(None);
    }
    if !text.trim_start().starts_with('{') {
        return Err(Refusal::new("", "expected a scene: one JSON object on each line"));
    }
    let mut json = serde_json::Deserializer::from_str(text);
    let scene = serde_path_to_error::deserialize(&mut json).map_err(|error| {
        let path = error.path().to_string();
        Refusal::new(path.trim_end_matches(['.', '?']), explain(error.inner()))
    })?;
    json.end().map_err(|error| Refusal::new("", explain(&error)))?;
    check(&scene)?;
    Ok(Some(scene))
}

/// The parser saw one line only, so its own line number would mislead.
fn explain(error: &serde_json::Error) -> String {
    if error.is_eof() {
        return "the line ends before the scene does; a scene must be on one line".into();
    }
    let column = error.column();
    error.to_string().replace(&format!(" at line 1 column {column}"), &format!(" (column {column})"))
}

/// The rules that span fields. Sizes and ranges are left to the engine.
fn check(scene: &Scene) -> Result<(), Refusal> {
    let Scene { steps, record_every, .. } = *scene;
    if steps > MAX_STEPS {
        return Err(Refusal::new("steps", format!("{steps} is over the limit of {MAX_STEPS}")));
    }
    if record_every == 0 || !steps.is_multiple_of(record_every) {
        return Err(Refusal::new("record_every", format!("must be at least 1 and divide `steps` ({steps})")));
    }
    let states = u64::from(steps / record_every) * scene.moving().count() as u64;
    if states > MAX_STATES {
        let reason = format!("the trace would hold {states} body states, over the limit of {MAX_STATES}");
        return Err(Refusal::new("record_every", reason));
    }
    let count = scene.bodies.len();
    let exists = |body: usize, list: &str, index: usize, key: &str| {
        let reason = || format!("there is no body {body}; the scene has {count}, counted from 0");
        if body < count { Ok(()) } else { Err(Refusal::new(format!("{list}[{index}].{key}"), reason())) }
    };
    for (index, joint) in scene.joints.iter().enumerate() {
        joint.a.map_or(Ok(()), |a| exists(a, "joints", index, "a"))?;
        joint.b.map_or(Ok(()), |b| exists(b, "joints", index, "b"))?;
    }
    for (index, change) in scene.changes.iter().enumerate() {
        exists(change.body, "changes", index, "body")?;
    }
    for (index, command) in scene.commands.iter().enumerate() {
        exists(command.body, "commands", index, "body")?;
        if scene.bodies[command.body].mover.is_some() && command.spin != 0.0 {
            return Err(Refusal::new(format!("commands[{index}].spin"), "a mover does not turn"));
        }
    }
    for (index, body) in scene.bodies.iter().enumerate().filter(|(_, body)| body.mover.is_some()) {
        if body.kind != BodyKind::Kinematic || body.shapes.len() != 1 || body.angle != 0.0 || body.spin != 0.0 {
            let reason = "a mover is a kinematic body with one shape, and no angle or spin";
            return Err(Refusal::new(format!("bodies[{index}].mover"), reason));
        }
    }
    Ok(())
}
