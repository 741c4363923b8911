//! Loading a map with the `tiled` crate, whose errors name no file and no line.

use std::cell::RefCell;
use std::io::{self, Cursor, Read};
use std::path::{Path, PathBuf};
use std::prelude::rust_2024::*;
use std::rc::Rc;
use std::{format, vec};

use tiled::{Error, Loader, Map};

use super::ImportError;

/// A map names a template, which names a tileset, which names a template. Far more than that is a circle.
const MAX_DEPTH: usize = 8;

/// What the parser has read so far.
#[derive(Default)]
struct Progress {
    files: Vec<PathBuf>,
    /// How many of them are open.
    depth: usize,
    /// The index of the file that was read last, and the line.
    place: Option<(usize, usize)>,
}

/// Hands the parser one line at a time, so that the last line is the one at which it stopped.
struct Lines {
    rest: vec::IntoIter<String>,
    line: Cursor<String>,
    place: (usize, usize),
    progress: Rc<RefCell<Progress>>,
}

impl Lines {
    fn open(path: &Path, shared: &Rc<RefCell<Progress>>) -> io::Result<Self> {
        let mut progress = shared.borrow_mut();
        if progress.depth == MAX_DEPTH {
            return Err(io::Error::other("the files refer to each other in a circle"));
        } else if path.to_string_lossy().contains(char::is_control) {
            // Cargo would take what follows a line break for an instruction.
            return Err(io::Error::other("its name has a control character"));
        }
        let lines: Vec<String> = std::fs::read_to_string(path)?.lines().map(|line| format!("{line}\n")).collect();
        let place = (progress.files.len(), 0);
        progress.files.push(path.into());
        (progress.depth, progress.place) = (progress.depth + 1, Some((place.0, 1)));
        Ok(Self { rest: lines.into_iter(), line: Cursor::default(), place, progress: shared.clone() })
    }
}

impl Read for Lines {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.line.position() == self.line.get_ref().len() as u64
            && let Some(line) = self.rest.next()
        {
            (self.line, self.place.1) = (Cursor::new(line), self.place.1 + 1);
        }
        self.progress.borrow_mut().place = Some((self.place.0, self.place.1.max(1)));
        self.line.read(buffer)
    }
}

impl Drop for Lines {
    fn drop(&mut self) {
        self.progress.borrow_mut().depth -= 1;
    }
}

/// The map, and every file that it was read from.
pub(super) fn load(path: &Path) -> Result<(Map, Vec<PathBuf>), ImportError> {
    let progress = Rc::default();
    let map = Loader::with_reader(|path: &Path| Lines::open(path, &progress)).load_tmx_map(path);
    let Progress { files, place, .. } = progress.take();
    match (map, place) {
        (Ok(map), _) => Ok((map, files)),
        (Err(error), None) => Err(ImportError(vec![explain(&error, path)])),
        (Err(error), Some((file, line))) => {
            Err(ImportError(vec![format!("{}:{line}: {}", files[file].display(), explain(&error, &files[file]))]))
        }
    }
}

/// Says what to do in Tiled about the errors that its own files can cause.
fn explain(error: &Error, file: &Path) -> String {
    match error {
        Error::ResourceLoadingError { path, err } => format!("cannot read {path:?}: {err}"),
        _ if file.extension().is_some_and(|end| ["json", "tmj", "tsj", "tj"].iter().any(|json| end == *json)) => {
            "Tiled's JSON cannot be read; save it as .tmx, .tsx or .tx".into()
        }
        Error::InvalidEncodingFormat { encoding: None, .. } => {
            "the tile layer format is XML; choose CSV or Base64 in the map's properties".into()
        }
        Error::InvalidEncodingFormat { compression: Some(compression), .. } if compression == "zstd" => {
            "a layer is compressed with Zstandard; turn on the feature `zstd` of backstop-tiled".into()
        }
        Error::UnknownPropertyType { type_name } if type_name == "color" => {
            "a colour property is not set; choose a colour, or remove it".into()
        }
        // An embedded tileset that cannot be parsed is taken for a reference, which then lacks its source.
        Error::MalformedAttributes(words) if words.ends_with(": tilecount") || words.ends_with(": source") => {
            format!("{words}; if an old version of Tiled wrote this tileset, save it again in a new one")
        }
        Error::CsvDecodingError(_) | Error::Base64DecodingError(_) | Error::DecompressingError(_) => {
            format!("the tiles of the layer that ends here are damaged: {error}")
        }
        error => error.to_string(),
    }
}
