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
    /// The file to compile or run.
    pub entry: &'static str,
    /// The name and the text of each file.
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
        if !has_name(source, method) {
            return Err(say!(NO_METHOD, method, problem = problem.name).into());
        }
        let imports = JAVA_IMPORTS.iter().filter(|_| language == Language::Java);
        Ok(Some(Self {
            entry: files[0].0,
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
    let has = |name| has_name(&code, name);
    match language {
        Language::Python => has("Solution") && !has("stdin") && !has("input(") && !has("open(0"),
        Language::Java => !has("System.in"),
        Language::JavaScript => !has("stdin") && !has("readFileSync"),
        // A `main` for trying the solution at home is often hidden from the judge.
        Language::Cpp if has("Solution") => !has_name(&unconditional(&code), "main"),
        Language::C | Language::Cpp | Language::Kotlin | Language::Rust => !has("main"),
    }
}

/// Whether some code has these characters, and not just as a part of a longer name.
fn has_name(code: &str, name: &str) -> bool {
    let is_letter = |symbol: char| symbol.is_alphanumeric() || symbol == '_';
    code.match_indices(name).any(|(start, _)| {
        let goes_on = name.ends_with(is_letter) && code[start + name.len()..].starts_with(is_letter);
        !code[..start].ends_with(is_letter) && !goes_on
    })
}

/// The lines of C++ that lie within no `#if`.
fn unconditional(code: &str) -> String {
    let mut depth = 0;
    let is_outside = |line: &&str| {
        let line = line.trim_start();
        depth += i32::from(line.starts_with("#if")) - i32::from(line.starts_with("#endif"));
        depth == 0
    };
    code.split_inclusive('\n').filter(is_outside).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_solution_is_bare_unless_it_reads_the_input_itself() {
        let cases = [
            (Language::Python, "class Solution:\n  def check_input(self): pass # input()", true),
            (Language::Python, "class Solution: pass\ngrid = eval(input())", false),
            (Language::Cpp, "class Solution { int domain; };", true),
            (Language::Cpp, "class Solution {};\n#ifndef ONLINE_JUDGE // home\nint main() {}\n#endif", true),
            (Language::Cpp, "class Solution {};\nint main() {\n#ifdef LOCAL\n#endif\n}", false),
            (Language::Java, "class Solution { /* System.in */ }", true),
            (Language::JavaScript, "require('fs').readFileSync(0)", false),
        ];
        for (language, source, expected) in cases {
            assert_eq!(is_bare(language, source), expected, "{source}");
        }
    }
}
