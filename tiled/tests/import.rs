//! The ways in which a map may be saved, and what is said of one that cannot be used.

use std::fs;
use std::path::{Path, PathBuf};

use backstop_tiled::Import;

const MAPS: &str = "trial/maps";

fn source(path: impl AsRef<Path>) -> Result<String, String> {
    Import::new(path).pictures().source().map_err(|error| error.to_string())
}

fn sample(name: &str) -> Result<String, String> {
    source(Path::new(MAPS).join(name))
}

/// A copy of the samples in which every text has been through `change`.
fn changed(name: &str, change: impl Fn(String) -> String) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    fs::create_dir_all(&folder).unwrap();
    for file in fs::read_dir(MAPS).unwrap().map(|entry| entry.unwrap()) {
        if file.path().extension().unwrap() != "png" {
            fs::write(folder.join(file.file_name()), change(fs::read_to_string(file.path()).unwrap())).unwrap();
        }
    }
    folder
}

#[test]
fn every_layer_format_gives_the_same_source() {
    let csv = sample("gallery.tmx").unwrap();
    for form in ["base64", "zlib", "gzip", "embedded"] {
        assert_eq!(sample(&format!("gallery-{form}.tmx")).unwrap(), csv, "{form}");
    }
    if cfg!(feature = "zstd") {
        assert_eq!(sample("gallery-zstd.tmx").unwrap(), csv);
    } else {
        assert!(sample("gallery-zstd.tmx").unwrap_err().contains("turn on the feature `zstd`"));
    }
}

#[test]
fn windows_line_ends_and_a_byte_order_mark_change_nothing() {
    let folder = changed("windows ünï", |text| format!("\u{feff}{}", text.replace('\n', "\r\n")));
    for map in ["course.tmx", "gallery-zlib.tmx", "infinite.tmx"] {
        assert_eq!(source(folder.join(map)).unwrap(), sample(map).unwrap(), "{map}");
    }
}

#[test]
fn tiled_1_9_calls_a_type_a_class() {
    let folder =
        changed("class", |text| text.replace("type=\"rock", "class=\"rock").replace("type=\"sp", "class=\"sp"));
    assert_eq!(source(folder.join("course.tmx")).unwrap(), sample("course.tmx").unwrap());
}

/// Each row is a map, a change to the samples, and what the message must say.
#[rustfmt::skip]
const FAULTS: &[(&str, [&str; 2], &str)] = &[
    ("gallery", ["orthogonal", "isometric"], "gallery.tmx: the map is isometric"),
    ("gallery", ["\"small.tsx", "\"gone.tsx"], "gallery.tmx:4: cannot read"),
    ("gallery", ["\"small.tsx", "\"a&#10;cargo::warning=b"], "its name has a control character"),
    ("gallery", ["tilecount=\"1\"", "tilecount=\"one\""], "small.tsx:2: "),
    ("gallery-embedded", [" tilecount=\"1\"", ""], "save it again in a new one"),
    ("gallery", [" encoding=\"csv\"", ""], "choose CSV or Base64"),
    ("gallery", ["\n401,", "\n4o1,"], "gallery.tmx:15: the tiles of the layer that ends here are damaged"),
    ("gallery", ["\n401,", "\n"], "layer \"flips\", from column 0, row 0 to column 11, row 7: the file has fewer"),
    ("gallery", ["0,303,0", "0,999,0"], "layer \"outer/inner/moved\", column 1, row 5, tile 598 of \"small\": the tileset has no"),
    ("gallery", ["\"0.75", "\"0,75"], "column 0, row 1, tile 302 of \"shapes\": `slope_right` is Text(\"0,75\")"),
    ("gallery", ["\"0.75", "\"12"], "its slope is 0.25 to 12; each height is from 0 to 1"),
    ("gallery", ["slopeRight", "other"], "needs both"),
    ("gallery", ["8,3 2,12", "8,3 2,12 4,4"], "column 0, row 4, tile 0 of \"small\": its shape is concave"),
    ("gallery", ["8,3 2,12", "8,3 8,5 2,12 0,9"], "a polygon of up to 4 corners"),
    ("gallery", ["8,3 2,12", "8,3 2,22"], "leaves its cell of 16 by 16 pixels"),
    ("gallery", ["rotation=\"90\"/>", "/><object/>"], "it has 2 collision shapes"),
    ("gallery", ["name=\"outer\"", "name=\"outer\" parallaxx=\"2\""], "column 8, row 0, tile 0 of \"shapes\": it is solid, but its layer has parallax"),
    ("gallery", ["offsetx=\"5\"", "offsetx=\"5000\""], "too far from the origin for a `unit` of 1"),
    ("infinite", ["x=\"-32\" y=\"0\"", "x=\"-320000\" y=\"0\""], "from column -319987, row -2 to column -12, row 2: a layer has"),
    ("course", [",306,306,", ",306,1073742130,"], "layer \"ground\", column 3, row 1, tile 305 of \"shapes\": it is one-way"),
    ("course", ["\"float\" value=\"0\"", "\"float\" value=\"-1\""], "column 4, row 3, tile 306 of \"shapes\": the friction"),
    ("course", ["#80ff0010", ""], "a colour property is not set"),
    ("course", ["0,0 40,0\"", "0,0 0,0\""], "layer \"walls\", object 2 \"ledge\" at (0, 20): it is solid, but has no size"),
    ("course", ["\"restitution\"", "\"conveyor\""], "object 4 \"wedge\" at (100, 10): only a tile can be a conveyor"),
    ("course", ["name=\"worth\" type=\"int\" value=\"100", "name=\"Solid\" value=\"True"], "object 7 at (64, 32): a point, a text or a tile object cannot"),
    ("course", ["<object name=\"post\"", "<object template=\"post.tx\""], "in a circle"),
];

#[test]
fn a_fault_is_named_with_its_place() {
    for (index, (map, [old, new], expected)) in FAULTS.iter().enumerate() {
        let folder = changed(&format!("fault{index}"), |text| text.replace(old, new));
        let message = source(folder.join(format!("{map}.tmx"))).map(drop).expect_err(expected);
        assert!(message.contains(expected), "{message:?} lacks {expected:?}");
    }
}

#[test]
fn json_and_bad_options_are_refused() {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join("map.tmj");
    fs::write(&path, "{ \"type\": \"map\" }").unwrap();
    assert!(source(path).unwrap_err().contains("save it as .tmx"));
    let import = || Import::new(Path::new(MAPS).join("gallery.tmx"));
    assert!(import().pixels_per_unit(0.0).source().unwrap_err().to_string().contains("`pixels_per_unit` is 0"));
    assert!(import().unit(f32::NAN).source().unwrap_err().to_string().contains("`unit` is NaN"));
}

#[test]
fn a_layer_takes_any_number_of_pictures_but_255_kinds() {
    let import = |classes: u32| {
        let tiles: String = (0..400).map(|id| format!("<tile id='{id}' type='c{}'/>", id % classes)).collect();
        let cells = (1..=400).map(|number| number.to_string()).collect::<Vec<_>>().join(",");
        let map = format!(
            "<map version='1.8' orientation='orthogonal' width='20' height='20' tilewidth='8' tileheight='8'>\
             <tileset firstgid='1' name='many' tilewidth='8' tileheight='8' tilecount='400' columns='20'>{tiles}</tileset>\
             <layer name='all' width='20' height='20'><data encoding='csv'>{cells}</data></layer></map>"
        );
        let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join("many.tmx");
        fs::write(&path, map).unwrap();
        source(path)
    };
    assert_eq!(import(255).unwrap().matches("Picture {").count(), 400);
    let message = import(300).unwrap_err();
    assert!(
        message.contains("column 15, row 12, tile 255 of \"many\": a layer can have 255")
            && message.lines().count() == 1
    );
}
