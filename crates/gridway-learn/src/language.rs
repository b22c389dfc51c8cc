//! The programming languages that a solution may be written in.

use std::fmt;

/// A programming language.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Language {
    C,
    Cpp,
    Python,
    Java,
    Kotlin,
    JavaScript,
    Rust,
}

impl Language {
    /// Every language.
    pub const ALL: [Self; 7] =
        [Self::C, Self::Cpp, Self::Python, Self::Java, Self::Kotlin, Self::JavaScript, Self::Rust];

    /// How the names of its source files end, the usual way first.
    pub fn extensions(self) -> &'static [&'static str] {
        match self {
            Self::C => &["c"],
            Self::Cpp => &["cpp", "cc", "cxx", "c++"],
            Self::Python => &["py"],
            Self::Java => &["java"],
            Self::Kotlin => &["kt"],
            Self::JavaScript => &["js", "cjs", "mjs"],
            Self::Rust => &["rs"],
        }
    }

    /// The language of a file, by its name.
    pub fn of_file(name: &str) -> Option<Self> {
        let extension = name.rsplit_once('.')?.1.to_ascii_lowercase();
        Self::ALL.into_iter().find(|language| language.extensions().contains(&extension.as_str()))
    }

    /// A source with spaces in place of its comments and of the text of its strings, to be searched for names.
    pub fn code_only(self, source: &str) -> String {
        let spans: &[(&str, &str)] = match self {
            Self::Python => &[("#", "\n"), ("'''", "'''"), ("\"\"\"", "\"\"\""), ("\"", "\""), ("'", "'")],
            _ => &[("//", "\n"), ("/*", "*/"), ("\"\"\"", "\"\"\""), ("\"", "\""), ("'", "'")],
        };
        let mut code = String::new();
        let mut rest = source;
        while let Some(symbol) = rest.chars().next() {
            let span = spans.iter().find_map(|&(open, close)| Some((rest.strip_prefix(open)?, close)));
            code.push(span.map_or(symbol, |(_, close)| if close == "\n" { '\n' } else { ' ' }));
            rest = span.map_or(&rest[symbol.len_utf8()..], |(inside, close)| after(inside, close));
        }
        code
    }
}

/// What follows the first `close` that has no backslash before it. A lone quote ends with its line.
fn after<'a>(mut text: &'a str, close: &str) -> &'a str {
    while !text.starts_with(close) {
        let mut symbols = text.chars();
        match symbols.next() {
            Some('\\') if close.starts_with(['"', '\'']) => _ = symbols.next(),
            Some('\n') if close.len() == 1 => return text,
            Some(_) => {}
            None => return text,
        }
        text = symbols.as_str();
    }
    &text[close.len()..]
}

impl fmt::Display for Language {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::C => "C",
            Self::Cpp => "C++",
            Self::Python => "Python",
            Self::Java => "Java",
            Self::Kotlin => "Kotlin",
            Self::JavaScript => "JavaScript",
            Self::Rust => "Rust",
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comments_and_strings_are_not_code() {
        let words = |language: Language, source| {
            language.code_only(source).split_whitespace().collect::<Vec<_>>().join(" ")
        };
        assert_eq!(words(Language::Java, "a // b\nc /* d\n'e */ f \"g\\\" // h\" '\"' i /* j"), "a c f i");
        assert_eq!(words(Language::Python, "a # b\nc // d '''e\n'f''' \"#\" 가"), "a c // d 가");
        assert_eq!(words(Language::Cpp, "1'000 + a\nmain"), "1 main");
    }
}
