//! The commands that compile and run each language, with the judges' flags.

use std::ffi::OsString;

use gridway_learn::{Language, Result, say};

use crate::process::{Invocation, STACK_MEGABYTES, stack_bytes};

/// What a compiler makes.
pub const EXECUTABLE: &str = if cfg!(windows) { "main.exe" } else { "main" };
const JAR: &str = "Main.jar";
/// Baekjoon's, which leaves the machine room for all else.
const JAVA_HEAP_MEGABYTES: u64 = 1920;

/// The commands that compile `files`, or check their syntax. The next is tried only if one fails.
pub fn compilers(language: Language, files: &[String]) -> Result<Vec<Invocation>> {
    let command = |tools: &[&str], before: &str, after: &str| -> Result<Invocation> {
        let words =
            before.split_whitespace().chain(files.iter().map(String::as_str)).chain(after.split_whitespace());
        Ok(Invocation::new(find(language, tools)?, words))
    };
    // Unix sets a program's stack when it starts, and Windows when it is linked.
    let stack = if cfg!(windows) { format!("-Wl,--stack,{}", STACK_MEGABYTES << 20) } else { String::new() };
    let native = |tools: &[&str], standard: &str| {
        command(
            tools,
            &format!("-std={standard} -O2 -w -DONLINE_JUDGE -idirafter . -o {EXECUTABLE} {stack}"),
            "-lm",
        )
    };
    let cpp = |standard| native(&["g++", "clang++", "c++"], standard);
    match language {
        Language::C => vec![native(&["gcc", "clang", "cc"], "gnu11")],
        // The judges offer both, and each refuses some programs that the other takes.
        Language::Cpp => vec![cpp("gnu++17"), cpp("gnu++2a")],
        Language::Rust => {
            let stack = match (cfg!(target_env = "msvc"), stack.is_empty()) {
                (true, _) => format!("-Clink-arg=/STACK:{}", STACK_MEGABYTES << 20),
                (false, false) => format!("-Clink-arg={stack}"),
                (false, true) => stack,
            };
            vec![command(
                &["rustc"],
                &format!("--edition 2021 -O -A warnings --cfg ONLINE_JUDGE -o {EXECUTABLE} {stack}"),
                "",
            )]
        }
        Language::Java => {
            vec![command(&["javac"], "-J-XX:TieredStopAtLevel=1 -encoding UTF-8 -nowarn -d .", "")]
        }
        Language::Kotlin => vec![command(&["kotlinc"], &format!("-nowarn -include-runtime -d {JAR}"), "")],
        Language::Python => vec![command(PYTHONS, "-W ignore -m py_compile", "")],
        Language::JavaScript => vec![command(NODES, "--check", "")],
    }
    .into_iter()
    .collect()
}

/// Windows has a `python3` that only opens its shop.
const PYTHONS: &[&str] = if cfg!(windows) { &["py", "python"] } else { &["python3", "python"] };
const NODES: &[&str] = &["node", "nodejs"];

/// The interpreter of a language, with its flags. The name of a script or of a class may follow.
pub fn interpreter(language: Language, megabytes: Option<u64>) -> Result<Option<Invocation>> {
    let (tools, flags) = match language {
        Language::C | Language::Cpp | Language::Rust => return Ok(None),
        Language::Python => (PYTHONS, "-W ignore".to_owned()),
        // Node.js stops short of the stack's true end only if it is told less.
        Language::JavaScript => {
            (NODES, stack_bytes().map(|bytes| format!("--stack-size={}", bytes / 1280)).unwrap_or_default())
        }
        Language::Java | Language::Kotlin => {
            // A heap that starts small is cleared before it grows, so that the peak is what the program needs.
            let heap = megabytes.unwrap_or(JAVA_HEAP_MEGABYTES);
            let classes = if language == Language::Java { "-cp .".to_owned() } else { format!("-jar {JAR}") };
            let memory =
                format!("-Xms32m -Xmx{heap}m -Xss{STACK_MEGABYTES}m -XX:+UseSerialGC -XX:-UsePerfData");
            (&["java"][..], format!("{memory} -Dfile.encoding=UTF-8 -DONLINE_JUDGE=1 {classes}"))
        }
    };
    Ok(Some(Invocation::new(find(language, tools)?, flags.split_whitespace())))
}

/// The flag with which a compiler says its version.
pub fn version_flag(language: Language) -> &'static str {
    if matches!(language, Language::Java | Language::Kotlin) { "-version" } else { "--version" }
}

/// What to install for a language.
pub fn package(language: Language) -> &'static str {
    let package = match language {
        Language::C | Language::Cpp if cfg!(target_os = "macos") => {
            "the command line tools (`xcode-select --install`)"
        }
        Language::C | Language::Cpp if cfg!(windows) => "MinGW-w64",
        Language::C | Language::Cpp => "GCC (`sudo apt install g++`)",
        Language::Python => "Python 3",
        Language::Java => "a JDK (`sudo apt install default-jdk`)",
        Language::Kotlin => "the Kotlin compiler and a JDK (`sudo apt install kotlin`)",
        Language::JavaScript => "Node.js (`sudo apt install nodejs`)",
        Language::Rust => "Rust (rustup)",
    };
    if cfg!(target_os = "linux") { package } else { package.split(" (`sudo").next().unwrap_or(package) }
}

fn find(language: Language, tools: &[&str]) -> Result<OsString> {
    let found = tools.iter().find_map(|tool| std::path::absolute(which::which(tool).ok()?).ok());
    Ok(found.ok_or_else(|| say!(NO_TOOL, language, tool = tools[0], package = package(language)))?.into())
}
