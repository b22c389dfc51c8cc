//! LeetCode takes a bare class or function. A **driver** is the program round it, which calls it as that judge does.

use crate::error::Result;
use crate::language::Language;
use crate::problems::Problem;
use crate::say;

/// What a driver prints in front of the answer. As on the judge, all that the solution prints is ignored.
const MARK: &str = "GRIDWAY_MARK";
/// The Java packages that the judge imports.
const JAVA_IMPORTS: [&str; 8] = [
    "java.io",
    "java.math",
    "java.util",
    "java.util.concurrent",
    "java.util.concurrent.atomic",
    "java.util.function",
    "java.util.stream",
    "javafx.util",
];

/// The files that make a program of a bare solution, which they expect in `Main`, with its usual extension.
#[derive(Debug)]
pub struct Driver {
    /// The name and the text of each. The first is the one to compile or run.
    pub files: Vec<(&'static str, String)>,
    /// What goes in front of the solution. It has no line end, so that the lines keep their numbers.
    pub preamble: String,
}

impl Driver {
    /// The driver that a source needs, if its judge takes bare solutions and it does not read the input itself.
    pub fn of(problem: &Problem, language: Language, source: &str) -> Result<Option<Self>> {
        let Some(method) = problem.method().filter(|_| is_bare(language, source)) else { return Ok(None) };
        let files: &[(&str, &str)] = match language {
            Language::Cpp => &[("driver.cpp", include_str!("../assets/drivers/driver.cpp"))],
            Language::Python => &[("driver.py", include_str!("../assets/drivers/driver.py"))],
            Language::JavaScript => &[("driver.cjs", include_str!("../assets/drivers/driver.cjs"))],
            Language::Java => &[
                ("GridwayDriver.java", include_str!("../assets/drivers/Driver.java")),
                ("javafx/util/Pair.java", include_str!("../assets/drivers/Pair.java")),
            ],
            Language::C | Language::Kotlin | Language::Rust => return Err(say!(NO_DRIVER, language).into()),
        };
        let imports = JAVA_IMPORTS.iter().filter(|_| language == Language::Java);
        Ok(Some(Self {
            files: files.iter().map(|&(name, text)| (name, text.replace("GRIDWAY_METHOD", method))).collect(),
            preamble: imports.map(|package| format!("import {package}.*; ")).collect(),
        }))
    }

    /// The answer in all that a driven program printed, or all of that if it never returned one.
    pub fn answer(output: &str) -> &str {
        output.rsplit_once(MARK).map_or(output, |(_, answer)| answer)
    }
}

fn is_bare(language: Language, source: &str) -> bool {
    let code = language.code_only(source);
    let words: Vec<&str> = code.split(|symbol: char| !symbol.is_alphanumeric() && symbol != '_').collect();
    let has = |signs: &[&str]| signs.iter().any(|sign| words.contains(sign));
    match language {
        Language::Python => {
            has(&["Solution"]) && !has(&["stdin"]) && !code.contains("input(") && !code.contains("open(0")
        }
        Language::Java => !code.contains("System.in"),
        Language::JavaScript => !has(&["stdin", "readFileSync"]),
        Language::C | Language::Cpp | Language::Kotlin | Language::Rust => !has(&["main"]),
    }
}
