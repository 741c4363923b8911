//! What the page may ask. `site/js/protocol.d.ts` gives the same types for the page.

use alloc::string::{String, ToString};
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use crate::knobs::Knobs;
use crate::pane::Input;
use crate::picture::Viewpoint;
use crate::scene::format::Point;
use crate::session::Session;
use crate::traces::Watch;
use crate::{Outcome, case_scene};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Request {
    /// Opens the file that goes with the request.
    OpenFile {
        name: String,
        choice: Option<usize>,
        pair: bool,
    },
    OpenCase(String),
    OpenGame(String),
    Split(bool),
    Tune {
        pane: usize,
        knobs: Knobs,
    },
    Input(Input),
    Restart(()),
    Watch(Watch),
    Approach(f64),
    View {
        time: f64,
        corners: [Point; 2],
        overlay: bool,
    },
    Write(()),
}

/// The reply, which is `{"Ok": value}` or `{"Err": message}`, and the bytes that go with it.
pub fn answer(session: &mut Option<Session>, request: &[u8], file: &[u8]) -> [Vec<u8>; 2] {
    let mut pixels = Vec::new();
    let reply = perform(session, request, file, &mut pixels).or_else(|error| json(&Err::<(), _>(error.to_string())));
    [reply.unwrap_or_default(), pixels]
}

fn perform(session: &mut Option<Session>, request: &[u8], file: &[u8], pixels: &mut Vec<u8>) -> Outcome<Vec<u8>> {
    match (serde_json::from_slice(request)?, &mut *session) {
        (Request::OpenFile { name, choice, pair }, _) => {
            ok(session.insert(Session::of_file(&name, file, choice, pair)?).summary())
        }
        (Request::OpenCase(name), _) => ok(session.insert(Session::of_scene(case_scene::named(&name)?)?).summary()),
        (Request::OpenGame(name), _) => ok(session.insert(Session::of_game(name)?).summary()),
        (_, None) => Err("nothing is open".into()),
        (Request::Split(split), Some(session)) => ok(session.split(split)?),
        (Request::Tune { pane, knobs }, Some(session)) => ok(session.tune(pane, knobs)?),
        (Request::Input(input), Some(session)) => ok(session.input(&input)?),
        (Request::Restart(()), Some(session)) => ok(session.restart()?),
        (Request::Watch(watch), Some(session)) => ok(session.watch(watch)?),
        (Request::Approach(time), Some(session)) => ok(session.approach(time)?),
        (Request::View { time, corners, overlay }, Some(session)) => {
            ok(session.view(time, &Viewpoint { corners, overlay }, pixels))
        }
        (Request::Write(()), Some(session)) => ok(session.write()),
    }
}

fn ok(value: impl Serialize) -> Outcome<Vec<u8>> {
    json(&Ok::<_, ()>(value))
}

fn json(value: &impl Serialize) -> Outcome<Vec<u8>> {
    Ok(serde_json::to_vec(value)?)
}
