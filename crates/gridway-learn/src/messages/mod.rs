//! Everything that the learner's commands say, in English and then Korean. The Korean is model-written.
//!
//! A Korean particle depends on the sound before it, so none that varies follows a value directly.

/// Makes a constant of each message, and for the tests a list of them all.
macro_rules! table {
    ($list:ident: $($name:ident: $english:literal, $korean:literal;)*) => {
        $(#[doc = concat!("`` ", $english, " ``")] pub const $name: super::Text = super::Text([$english, $korean]);)*
        #[cfg(test)]
        pub(crate) const $list: &[super::Text] = &[$($name),*];
    };
}

mod errors;
mod hints;
mod lessons;
mod problems;
mod reports;
mod site;
mod text;

pub use errors::*;
pub use hints::*;
pub use lessons::*;
pub use problems::*;
pub use reports::*;
pub use site::*;
pub use text::{Locale, Phrase, Text, Value};

/// Breaks a text at spaces into lines that `fits` accepts. A cell such as `(1, 2)` stays whole, and
/// so does a command in backticks.
pub(crate) fn wrap(text: &str, fits: impl Fn(&str) -> bool) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    let mut depth = 0;
    let mut quoted = false;
    let is_break = |symbol| {
        depth += i32::from(symbol == '(') - i32::from(symbol == ')');
        quoted ^= symbol == '`';
        symbol == ' ' && depth <= 0 && !quoted
    };
    for word in text.split(is_break) {
        match lines.last_mut() {
            Some(line) if fits(&format!("{line} {word}")) => *line += &format!(" {word}"),
            _ => lines.push(word.to_owned()),
        }
    }
    lines.iter().map(|line| line.trim().to_owned()).collect()
}

/// How many columns of a terminal a line takes. A Hangul syllable takes two.
pub(crate) fn columns(line: &str) -> usize {
    line.chars().map(|symbol| if ('가'..='힣').contains(&symbol) { 2 } else { 1 }).sum()
}

/// Wraps to a terminal of 80 columns.
pub(crate) fn wrap_for_terminal(text: &str) -> String {
    wrap(text, |line| columns(line) < 80).join("\n")
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn both_languages_take_the_same_values() {
        for text in [ERROR_TEXTS, HINT_TEXTS, LESSON_TEXTS, PROBLEM_TEXTS, REPORT_TEXTS, SITE_TEXTS].concat()
        {
            let names =
                |locale| text.get(locale).split(['{', '}']).skip(1).step_by(2).collect::<BTreeSet<_>>();
            assert_eq!(names(Locale::English), names(Locale::Korean), "{text:?}");
            assert!(text.get(Locale::English).is_ascii() && !text.get(Locale::Korean).is_ascii(), "{text:?}");
        }
    }

    #[test]
    fn a_value_is_never_read_as_a_message() {
        let said = crate::say!(SAVED, input = "{output}", output = "b");
        assert_eq!(said.get(Locale::English), "Saved as {output} and b");
    }

    #[test]
    fn wrapping_keeps_a_cell_whole() {
        assert_eq!(wrap("go to (1, 2) now", |line| line.len() <= 9), ["go to", "(1, 2)", "now"]);
        assert_eq!(wrap("run `a b c`  now", |line| line.len() <= 8), ["run", "`a b c`", "now"]);
    }
}
