//! What can be told of a command from its words: its language, and why it cannot be the user's solution.

use std::ffi::{OsStr, OsString};
use std::io::{ErrorKind, Read};
use std::path::Path;

use gridway_learn::messages::Value;
use gridway_learn::{Language, Phrase, say};

use crate::process::StartFailure;

const COMPILERS: [&str; 10] =
    ["cc", "c++", "gcc", "g++", "clang", "clang++", "cl", "javac", "kotlinc", "rustc"];

/// The name of a program without its folder, its extension or its version, as `python` for `/bin/python3.12`.
fn plain_name(program: &OsStr) -> String {
    let name = Path::new(program).file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    name.trim_end_matches(".exe")
        .trim_end_matches(|symbol: char| symbol.is_ascii_digit() || ".-".contains(symbol))
        .to_owned()
}

/// The language that a command's first word interprets.
pub fn language_of(program: &OsStr) -> Option<Language> {
    match plain_name(program).as_str() {
        "python" | "pypy" | "py" => Some(Language::Python),
        "java" => Some(Language::Java),
        "kotlin" => Some(Language::Kotlin),
        "node" | "nodejs" => Some(Language::JavaScript),
        _ => None,
    }
}

/// Why a command would fail on every input, whatever the solution is like.
pub fn fault(program: &OsStr, arguments: &[OsString]) -> Option<Phrase> {
    let is_source = |word: &&OsString| Language::of_file(&word.to_string_lossy()).is_some();
    if COMPILERS.contains(&plain_name(program).as_str()) && arguments.iter().any(|word| is_source(&word)) {
        return Some(say!(IS_COMPILER));
    }
    if is_source_code(Path::new(program)) {
        return Some(say!(IS_SOURCE));
    }
    // Code may follow these flags in place of a file.
    let mut before_code = arguments
        .iter()
        .take_while(|word| !["-c", "-e", "-m", "-p"].map(OsStr::new).contains(&word.as_os_str()));
    let script = before_code.find(|word| !word.as_encoded_bytes().starts_with(b"-")).filter(is_source);
    let is_its_script = |file: &&OsString| Language::of_file(&file.to_string_lossy()) == language_of(program);
    let missing = script.filter(is_its_script).filter(|file| !Path::new(file).exists());
    missing.map(|file| say!(LACKS_SCRIPT, file = file.display()))
}

/// Unix hands a text file with no `#!` line to a shell, which would make it look like a crash.
fn is_source_code(path: &Path) -> bool {
    let mut start = Vec::new();
    let could_run = cfg!(unix) && path.components().count() > 1;
    (could_run || Language::of_file(&path.to_string_lossy()).is_some())
        && path.is_file()
        && std::fs::File::open(path).and_then(|file| file.take(256).read_to_end(&mut start)).is_ok()
        && !start.starts_with(b"#!")
        && !start.contains(&0)
}

pub fn why_not_started(program: &OsStr, failure: &StartFailure) -> Phrase {
    let name = program.to_string_lossy();
    let is_file = Path::new(program).is_file();
    match failure.kind() {
        ErrorKind::NotFound if name.contains(' ') && !is_file => say!(IS_QUOTED),
        ErrorKind::NotFound if !name.contains('/') && is_file => say!(NOT_ON_PATH, name),
        ErrorKind::NotFound if is_file => say!(LACKS_INTERPRETER),
        ErrorKind::NotFound => say!(NO_SUCH_PROGRAM),
        ErrorKind::PermissionDenied => say!(NOT_EXECUTABLE),
        _ => failure.phrase(),
    }
}
