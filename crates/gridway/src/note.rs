//! What the user should hear of, though nothing has failed.

use std::fmt;

use gridway_core::{Dialect, Message};

/// Something that the user should hear of, such as a title line that was skipped. `Display` gives its text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    message: Message,
    is_warning: bool,
}

impl Note {
    pub(crate) fn new(message: Message) -> Self {
        Self { message, is_warning: false }
    }

    pub(crate) fn warning(message: Message) -> Self {
        Self { message, is_warning: true }
    }

    /// Whether the answer may be wrong because of it, as when the encoding is in doubt.
    pub fn is_warning(&self) -> bool {
        self.is_warning
    }

    /// The text, with settings spelled as another front end has them.
    #[doc(hidden)]
    pub fn render(&self, dialect: Dialect) -> String {
        self.message.render(dialect)
    }
}

impl fmt::Display for Note {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.render(Dialect::Rust))
    }
}

pub(crate) fn texts(notes: &[Note]) -> Vec<String> {
    notes.iter().map(Note::to_string).collect()
}
