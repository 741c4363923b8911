//! Gives the linker its script.

fn main() {
    println!("cargo::rustc-link-search={}", env!("CARGO_MANIFEST_DIR"));
    println!("cargo::rustc-link-arg=-Tgba.x");
    println!("cargo::rerun-if-changed=gba.x");
}
