//! Finds the line of standard error that names a crash, and says what such crashes mean.

use super::runner::{Ending, Run};
use crate::language::Language;
use crate::messages::{self, Text};

const THREAD_DIED: &str = "Exception in thread";

/// What marks the line, where it does not begin with the name of an error. Of several such lines, the last counts.
const MARKS: [&str; 11] = [
    THREAD_DIED,
    "terminate called",
    "what():",
    "SUMMARY: ",
    "runtime error:",
    "Assertion",
    "panicked at",
    "has overflowed its stack",
    "stack smashing detected",
    "buffer overflow detected",
    "FATAL ERROR:",
];

/// How each language says that the calls went too deep.
const STACK_OVERFLOWS: [(&str, Option<Language>); 6] = [
    ("RecursionError", Some(Language::Python)),
    ("StackOverflowError", Some(Language::Java)),
    ("Maximum call stack", Some(Language::JavaScript)),
    ("too much recursion", Some(Language::JavaScript)),
    ("has overflowed its stack", Some(Language::Rust)),
    ("stack-overflow", None),
];

/// The statuses that Windows gives in place of a signal.
const WINDOWS_STACK_OVERFLOW: i32 = 0xC000_00FD_u32 as i32;
const WINDOWS_BAD_ACCESS: i32 = 0xC000_0005_u32 as i32;

/// Words of an error, and what they mean to a learner. The first row that fits is taken.
const ADVICE: [(&[&str], Text); 7] = [
    (&["base 10: '\\n'", "base 10: '\\r'"], messages::CRASH_LINE_END),
    (&["open 'dev/stdin'", "open './dev/stdin'"], messages::CRASH_DEV_STDIN),
    (&["FileNotFound", "NoSuchFile", "ENOENT"], messages::CRASH_FILE),
    (&["ModuleNotFoundError", "Cannot find module"], messages::CRASH_MODULE),
    (
        &["invalid literal for int", "NumberFormatException", "InputMismatchException", "ParseIntError"],
        messages::CRASH_NUMBER,
    ),
    (&["EOFError", "NoSuchElementException: No line", "Scanner.throwFor"], messages::CRASH_INPUT_ENDED),
    (
        &[
            "index out of",
            "IndexOutOfBounds",
            "_M_range_check",
            "out of bounds",
            "buffer-overflow",
            // The words of Node.js and Chromium, of Firefox, and of Safari.
            "properties of undefined",
            " is undefined",
            "undefined is not an object",
        ],
        messages::CRASH_INDEX,
    ),
];

/// A run that ended in an error.
#[derive(Clone, Copy, Debug)]
pub struct Crash<'a> {
    run: &'a Run,
    /// The line that names the error, and where it starts in standard error.
    naming: Option<(usize, &'a str)>,
}

impl<'a> Crash<'a> {
    pub fn of(run: &'a Run) -> Option<Self> {
        // In Python and Java, a program whose second thread dies still ends with status 0.
        if run.ending.was_stopped() || (run.ending == Ending::Success && !run.errors.contains(THREAD_DIED)) {
            return None;
        }
        let mut start = 0;
        let lines = run.errors.split_inclusive('\n').map(|line| {
            start += line.len();
            (start - line.len(), line.trim_end())
        });
        Some(Self { run, naming: lines.filter(|(_, line)| names_an_error(line)).last() })
    }

    /// The line that names the error.
    pub fn line(&self) -> Option<&'a str> {
        self.naming.map(|(_, line)| line.trim_start())
    }

    /// Standard error before that line, and from it on.
    pub fn split(&self) -> Option<(&'a str, &'a str)> {
        self.naming.map(|(start, _)| self.run.errors.split_at(start))
    }

    /// Whether the program says that its stack is full. A compiled one most often says nothing.
    pub fn is_stack_overflow(&self) -> bool {
        self.run.ending == Ending::Status(WINDOWS_STACK_OVERFLOW)
            || STACK_OVERFLOWS.iter().any(|(words, _)| self.says(words))
    }

    /// The language that gives itself away by its words for that.
    pub fn language(&self) -> Option<Language> {
        STACK_OVERFLOWS.iter().find(|(words, _)| self.says(words))?.1
    }

    pub fn is_out_of_memory(&self) -> bool {
        ["OutOfMemoryError", "MemoryError", "heap out of memory"].iter().any(|words| self.says(words))
    }

    pub fn is_bad_access(&self) -> bool {
        match &self.run.ending {
            Ending::Signal(name) => name == "SIGSEGV" || name == "SIGBUS",
            ending => *ending == Ending::Status(WINDOWS_BAD_ACCESS),
        }
    }

    pub fn advice(&self, language: Option<Language>) -> Option<Text> {
        if self.is_stack_overflow() {
            return Some(messages::CRASH_STACK);
        }
        let known = ADVICE.iter().find(|(signs, _)| signs.iter().any(|words| self.says(words)));
        let is_like_c = matches!(language, None | Some(Language::C | Language::Cpp));
        let is_corrupt = self.is_bad_access() || self.says(" detected ***");
        known
            .map(|(_, advice)| *advice)
            .or((is_like_c && is_corrupt).then_some(messages::CRASH_MEMORY_ACCESS))
    }

    /// Whether the line has these words, or the next, where Rust puts its reason and Java its first frame.
    fn says(&self, words: &str) -> bool {
        self.split().is_some_and(|(_, rest)| rest.lines().take(2).any(|line| line.contains(words)))
    }
}

fn names_an_error(line: &str) -> bool {
    let first_word = line.split([':', ' ']).next().unwrap_or_default();
    let is_name = first_word.chars().all(|symbol| symbol.is_ascii_alphanumeric() || ".$_".contains(symbol));
    (is_name && (first_word.ends_with("Error") || first_word.ends_with("Exception")))
        || MARKS.iter().any(|mark| line.contains(mark))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Locale;
    use crate::stress::Usage;

    #[test]
    fn each_browsers_words_for_a_bad_index_get_the_same_advice() {
        for errors in [
            "TypeError: Cannot read properties of undefined (reading '1')",
            "TypeError: can't access property 1, grid[row] is undefined",
            "TypeError: undefined is not an object (evaluating 'grid[row][1]')",
        ] {
            let run = Run {
                ending: Ending::Status(1),
                output: String::new(),
                errors: errors.into(),
                usage: Usage::default(),
            };
            let advice = Crash::of(&run).unwrap().advice(Some(Language::JavaScript)).unwrap();
            assert_eq!(advice.get(Locale::English), messages::CRASH_INDEX.get(Locale::English), "{errors}");
        }
    }
}
