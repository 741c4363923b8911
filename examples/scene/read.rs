//! Turns the text of a scene into a scene, or says which field is wrong.

extern crate alloc;

use alloc::format;
use alloc::string::{String, ToString};
use core::fmt::{self, Display};

use super::file::Place;
use super::format::{Act, BodyKind, Scene};
use super::limits;

pub const NOT_UTF_8: &str = "this is not UTF-8 text; save the file as UTF-8";

/// Why a scene cannot be played.
#[derive(Clone, Debug, PartialEq)]
pub struct Refusal {
    /// A path such as `bodies[2].shapes[0].radius`; empty for the scene as a whole.
    pub field: String,
    pub reason: String,
    /// The line of the file, if the parser found the fault.
    pub line: Option<usize>,
}

impl Refusal {
    pub fn new(field: impl Into<String>, reason: impl Display) -> Self {
        Self { field: field.into(), reason: reason.to_string(), line: None }
    }
}

impl Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.field.is_empty() { f.write_str(&self.reason) } else { write!(f, "{}: {}", self.field, self.reason) }
    }
}

impl core::error::Error for Refusal {}

/// Reads one scene. Blank text gives `None`.
pub fn parse(text: &[u8]) -> Result<Option<Scene>, Refusal> {
    let text = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text).trim_ascii_end();
    (!text.is_empty()).then(|| parse_at(text, Place::START)).transpose()
}

/// Reads one scene, which begins at this place in its file.
pub fn parse_at(text: &[u8], place: Place) -> Result<Scene, Refusal> {
    let text = str::from_utf8(text).ok().filter(|text| !text.contains('\0'));
    let mut json = serde_json::Deserializer::from_str(text.ok_or_else(|| Refusal::new("", NOT_UTF_8))?);
    let scene = serde_path_to_error::deserialize(&mut json)
        .map_err(|error| explain(error.path().to_string().trim_end_matches(['.', '?']), error.inner(), place))?;
    json.end().map_err(|error| explain("", &error, place))?;
    check(&scene)?;
    Ok(scene)
}

/// The parser saw only the scene, so its own line and column would mislead.
fn explain(field: &str, error: &serde_json::Error, place: Place) -> Refusal {
    if error.is_eof() {
        return Refusal::new(field, "the file ends before the scene does");
    }
    let (line, column, message) = (error.line(), error.column(), error.to_string());
    let reason = message.trim_end_matches(&format!(" at line {line} column {column}"));
    let column = if line == 1 { place.indent + column } else { column };
    let refusal = Refusal::new(field, format!("{reason} (column {column})"));
    Refusal { line: Some(place.line + line.saturating_sub(1)), ..refusal }
}

/// The limits, and the rules that span fields. Sizes and ranges are left to the engine.
pub fn check(scene: &Scene) -> Result<(), Refusal> {
    let Scene { steps, record_every, .. } = *scene;
    if record_every == 0 || !steps.is_multiple_of(record_every) {
        return Err(Refusal::new("record_every", format!("must be at least 1 and divide `steps` ({steps})")));
    }
    limits::check(scene)?;
    let exists = |body: usize, step: u32, list: &str, index: usize, key: &str| {
        let reason = match scene.bodies.get(body) {
            Some(found) if found.from_step <= step => return Ok(()),
            Some(found) => format!("body {body} is not added until step {}", found.from_step),
            None => format!("there is no body {body}; the scene has {}, counted from 0", scene.bodies.len()),
        };
        Err(Refusal::new(format!("{list}[{index}].{key}"), reason))
    };
    for (index, joint) in scene.joints.iter().enumerate() {
        joint.a.map_or(Ok(()), |a| exists(a, 0, "joints", index, "a"))?;
        joint.b.map_or(Ok(()), |b| exists(b, 0, "joints", index, "b"))?;
    }
    for (index, change) in scene.changes.iter().enumerate() {
        exists(change.body, change.step, "changes", index, "body")?;
    }
    for (index, command) in scene.commands.iter().enumerate() {
        exists(command.body, command.step, "commands", index, "body")?;
        if scene.bodies[command.body].mover.is_some() && command.spin != 0.0 {
            return Err(Refusal::new(format!("commands[{index}].spin"), "a mover does not turn"));
        }
    }
    for (index, action) in scene.actions.iter().enumerate() {
        if let Act::Grab { body, .. } = action.act {
            exists(body, action.step, "actions", index, "do.grab.body")?;
        }
    }
    if let Some(index) = scene.bodies.iter().position(|body| body.from_step > 0 && body.kind == BodyKind::Static) {
        return Err(Refusal::new(format!("bodies[{index}].from_step"), "a static body is there from the start"));
    }
    for (index, body) in scene.bodies.iter().enumerate().filter(|(_, body)| body.mover.is_some()) {
        if body.kind != BodyKind::Kinematic || body.shapes.len() != 1 || body.angle != 0.0 || body.spin != 0.0 {
            let reason = "a mover is a kinematic body with one shape, and no angle or spin";
            return Err(Refusal::new(format!("bodies[{index}].mover"), reason));
        }
    }
    Ok(())
}
