//! The layers of `docs/architecture.md`, checked against the source.

use std::fs;
use std::path::{Path, PathBuf};

/// Each module may use only those before it.
const ORDER: &str = "storage tuning math error handles codec geometry ccd report budget settings bodies shapes terrain joints \
    broad_phase space contacts events solver narrow_phase continuous world query mover projectiles save draw accumulator \
    approx glam mint lib";

/// Every source file with its top-level module and its code, less comments and unit tests.
fn sources() -> Vec<(PathBuf, String, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let (mut found, mut pending) = (Vec::new(), vec![root.clone()]);
    while let Some(path) = pending.pop() {
        if path.is_dir() {
            pending.extend(fs::read_dir(&path).unwrap().map(|entry| entry.unwrap().path()));
            continue;
        }
        let text = fs::read_to_string(&path).unwrap();
        let lines =
            text.lines().take_while(|&line| line != "mod tests {").filter(|line| !line.trim().starts_with("//"));
        let path = path.strip_prefix(&root).unwrap().to_owned();
        let module = Path::new(path.iter().next().unwrap()).file_stem().unwrap().to_str().unwrap().to_owned();
        found.push((path, module, lines.collect::<Vec<_>>().join("\n")));
    }
    found
}

fn rank(module: &str) -> Option<usize> {
    ORDER.split_whitespace().position(|name| name == module)
}

#[test]
fn no_layer_uses_a_later_one() {
    for (path, module, code) in sources() {
        let own = rank(&module).unwrap_or_else(|| panic!("{module} has no place among the layers"));
        // A macro's `$crate` paths are used where a game expands it.
        for used in code.replace("$crate::", "").split("crate::").skip(1) {
            let used = used.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap();
            // A name that is no layer is one of the crate's exports, which only the layers on top may use.
            let allowed = rank(used).map_or(Some(own) > rank("world"), |used| used <= own);
            assert!(allowed, "{} uses crate::{used}", path.display());
        }
    }
}

#[test]
fn only_one_file_asks_which_strategies_are_on() {
    let asks = |code: &str| {
        ["strategies.uses(", "strategies.contains(", "Strategies::COMPILED"].iter().any(|call| code.contains(call))
    };
    let files: Vec<_> = sources().into_iter().filter(|(_, _, code)| asks(code)).map(|(path, ..)| path).collect();
    assert_eq!(files, [Path::new("continuous").join("strategies.rs")]);
}
