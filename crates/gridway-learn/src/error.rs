//! An error that can be told in the learner's language.

use gridway_core::Dialect;

use crate::messages::{Locale, Phrase, Text, Value};

/// The result of anything here that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a learner's command failed.
#[derive(Debug)]
pub enum Error {
    /// Something that the learner can mend.
    Said(Phrase),
    /// A failure of the engine or of the system, which has words only in English.
    Engine(gridway_core::Error),
}

impl Error {
    /// Tells an error of the library by a message with a `{cause}`, which says in Korean what failed.
    pub fn about(text: Text, error: &gridway_core::Error) -> Self {
        Self::Said(text.fill(&[("cause", error.render(Dialect::CommandLine).phrase())]))
    }

    /// Names the file in front of the message.
    #[must_use]
    pub fn in_file(self, name: impl Value) -> Self {
        match self {
            Self::Said(cause) => Self::Said(Phrase::join(&[name.phrase(), cause], ": ")),
            Self::Engine(error) => Self::Engine(error.in_file(name.phrase().get(Locale::English))),
        }
    }

    /// The message in one language.
    pub fn render(&self, locale: Locale) -> String {
        self.phrase().get(locale).to_owned()
    }
}

impl Value for Error {
    fn phrase(&self) -> Phrase {
        match self {
            Self::Said(phrase) => phrase.clone(),
            Self::Engine(error) => error.render(Dialect::CommandLine).phrase(),
        }
    }
}

impl From<Phrase> for Error {
    fn from(phrase: Phrase) -> Self {
        Self::Said(phrase)
    }
}

impl From<gridway_core::Error> for Error {
    fn from(error: gridway_core::Error) -> Self {
        Self::Engine(error)
    }
}
