//! Everything that `stress` and `explain` say to a learner, in English and Korean.

mod table;
mod text;

pub use table::*;
pub use text::{Locale, Text};

/// Breaks a text at spaces into lines that `fits` accepts. A cell such as `(1, 2)` stays whole, and
/// so does a command in backticks.
pub fn wrap(text: &str, fits: impl Fn(&str) -> bool) -> Vec<String> {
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

/// Wraps to a terminal of 80 columns, of which a Hangul syllable takes two.
pub fn wrap_for_terminal(text: &str) -> String {
    let width = |symbol| if ('가'..='힣').contains(&symbol) { 2 } else { 1 };
    wrap(text, |line| line.chars().map(width).sum::<usize>() < 80).join("\n")
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn both_languages_take_the_same_values() {
        for text in ALL {
            let names =
                |locale| text.get(locale).split(['{', '}']).skip(1).step_by(2).collect::<BTreeSet<_>>();
            assert_eq!(names(Locale::English), names(Locale::Korean), "{text:?}");
            assert!(text.get(Locale::English).is_ascii() && !text.get(Locale::Korean).is_ascii(), "{text:?}");
        }
    }

    #[test]
    fn a_value_is_never_read_as_a_message() {
        let said = Locale::English.say(SAVED, &[("input", &"{output}"), ("output", &"b")]);
        assert_eq!(said, "Saved as {output} and b");
    }

    #[test]
    fn wrapping_keeps_a_cell_whole() {
        assert_eq!(wrap("go to (1, 2) now", |line| line.len() <= 9), ["go to", "(1, 2)", "now"]);
        assert_eq!(wrap("run `a b c`  now", |line| line.len() <= 8), ["run", "`a b c`", "now"]);
    }
}
