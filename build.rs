//! Tells the crate two facts about the target for which stable Rust has no `cfg`.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(no_atomics, riscv_fpu)");

    let target = std::env::var("TARGET").expect("Cargo names the target");
    if matches!(target.as_str(), "thumbv4t-none-eabi" | "armv4t-none-eabi") {
        println!("cargo::rustc-cfg=no_atomics");
    }
    // A RISC-V target's name lists its extensions. `f` is single precision, and `g` includes it.
    let architecture = target.split('-').next().unwrap_or_default();
    if architecture.strip_prefix("riscv").is_some_and(|extensions| extensions.contains(['f', 'g'])) {
        println!("cargo::rustc-cfg=riscv_fpu");
    }
}
