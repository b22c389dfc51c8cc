//! The languages, and a message in all of them.

use std::fmt::Display;

/// A language.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Locale {
    /// `en`
    #[default]
    English,
    /// `ko`
    Korean,
}

/// One message in every language. `{name}` stands for a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Text(pub(super) [&'static str; 2]);

impl Text {
    pub fn get(self, locale: Locale) -> &'static str {
        self.0[locale as usize]
    }
}

impl Locale {
    /// Every language.
    pub const ALL: [Self; 2] = [Self::English, Self::Korean];

    /// The name on the command line, and in HTML.
    pub fn code(self) -> &'static str {
        ["en", "ko"][self as usize]
    }

    /// Fills in a message. Braces within a value are left alone.
    pub(crate) fn say(self, text: Text, values: &[(&str, &dyn Display)]) -> String {
        let mut pieces = text.get(self).split(['{', '}']);
        let mut said = pieces.next().unwrap_or_default().to_owned();
        while let (Some(name), Some(after)) = (pieces.next(), pieces.next()) {
            let value = values.iter().find(|(known, _)| *known == name);
            debug_assert!(value.is_some(), "no value for {name} in {text:?}");
            said.extend(value.map(|(_, value)| value.to_string()));
            said += after;
        }
        said
    }
}
