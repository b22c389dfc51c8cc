//! Links the command so that it starts a fifth sooner on Linux. A small job is little more than its start.

use std::env::var;
use std::path::Path;
use std::process::Command;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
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
    println!("cargo::rustc-link-arg-bins=-no-pie");

    // With the unwinder linked in, there is one library less to load.
    let found = Command::new("cc").arg("-print-file-name=libgcc_eh.a").output();
    let unwinder =
        found.map(|output| String::from_utf8_lossy(&output.stdout).trim().to_owned()).unwrap_or_default();
    if Path::new(&unwinder).is_absolute() {
        for argument in ["-Wl,--whole-archive", &unwinder, "-Wl,--no-whole-archive"] {
            println!("cargo::rustc-link-arg-bins={argument}");
        }
    }
}
