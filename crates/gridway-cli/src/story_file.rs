//! Writes a story as a page, an animation or text, by the file's extension.

use std::path::Path;

use gridway::Input;
use gridway::internal::Document;
use gridway_learn::explain::Story;
use gridway_learn::{Error, Locale, Result, messages};

use crate::report;

pub struct StoryFile(Document);

impl StoryFile {
    /// Fails now if the file could not be written later, or is the input.
    pub fn check(path: &Path, input: Option<&Input>) -> Result<Self> {
        Document::check(path, &["html", "gif", "txt"], input).map(Self).map_err(cannot_write)
    }

    pub fn write(&self, story: &Story, locale: Locale) -> Result<()> {
        let bytes = match self.0.extension() {
            "html" => story.html(locale).into_bytes(),
            "gif" => story.gif(locale)?,
            _ => story.text(locale).into_bytes(),
        };
        self.0.write(&bytes).map_err(cannot_write)
    }
}

fn cannot_write(error: gridway::Error) -> Error {
    if report::is_closed_pipe(&error) { error.into() } else { Error::about(messages::CANNOT_WRITE, &error) }
}
