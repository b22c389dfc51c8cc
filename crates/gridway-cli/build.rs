//! Links the command so that it starts sooner on Linux, and in less memory. A small job is little more than its start.

use std::env::var;
use std::path::Path;
use std::process::Command;

/// Puts the functions of the most common jobs side by side, which saves 2 MB of mapped pages.
const LINK_ORDER: &str = "link-order.ld";

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rerun-if-changed={LINK_ORDER}");
    let target = var("TARGET").unwrap_or_default();
    let is_static = var("CARGO_CFG_TARGET_FEATURE").is_ok_and(|features| features.contains("crt-static"));
    // Another linker may not know these options, and a static program has no loader whose time could be saved.
    if !target.ends_with("-linux-gnu")
        || var("HOST") != Ok(target)
        || var("RUSTC_LINKER").is_ok()
        || is_static
    {
        return;
    }
    // At a fixed address, the loader need not patch ten thousand pointers on forty pages. The heap, the stack and the C
    // library still lie at random.
    link_with("-no-pie");

    // With the unwinder linked in, there is one library less to load.
    let found = Command::new("cc").arg("-print-file-name=libgcc_eh.a").output();
    let unwinder =
        found.map(|output| String::from_utf8_lossy(&output.stdout).trim().to_owned()).unwrap_or_default();
    if Path::new(&unwinder).is_absolute() {
        ["-Wl,--whole-archive", &unwinder, "-Wl,--no-whole-archive"].into_iter().for_each(link_with);
    }

    let order = format!("-T{}/{LINK_ORDER}", var("CARGO_MANIFEST_DIR").unwrap_or_default());
    // gold and mold cannot read the script.
    if var("PROFILE").is_ok_and(|profile| profile == "release") && linker_takes(&order) == Some(true) {
        link_with(&order);
    }
}

fn link_with(argument: &str) {
    println!("cargo::rustc-link-arg-bins={argument}");
}

/// Whether an empty program links with an argument, under the flags of this build.
fn linker_takes(argument: &str) -> Option<bool> {
    let folder = var("OUT_DIR").ok()?;
    std::fs::write(Path::new(&folder).join("empty.rs"), "fn main() {}").ok()?;
    let mut rustc = Command::new(var("RUSTC").ok()?);
    rustc.args(var("CARGO_ENCODED_RUSTFLAGS").ok()?.split_terminator('\x1f'));
    rustc.arg(format!("-Clink-arg={argument}")).arg(Path::new(&folder).join("empty.rs"));
    Some(rustc.args(["--out-dir", &folder]).output().ok()?.status.success())
}
