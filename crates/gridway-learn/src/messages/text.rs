//! The languages, and a message in all of them.

use std::fmt::Display;

/// A human language.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Locale {
    /// `en`
    #[default]
    English,
    /// `ko`
    Korean,
}

impl Locale {
    /// Every language.
    pub const ALL: [Self; 2] = [Self::English, Self::Korean];

    /// The name on the command line, and in HTML.
    pub fn code(self) -> &'static str {
        ["en", "ko"][self as usize]
    }

    /// The language of a tag such as `ko` or `ko-KR`, if gridway speaks it.
    pub fn from_tag(tag: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|locale| tag.split(['-', '_']).next() == Some(locale.code()))
    }
}

/// One message in every language. `{name}` stands for a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Text(pub(super) [&'static str; 2]);

impl Text {
    /// The message in one language.
    pub fn get(self, locale: Locale) -> &'static str {
        self.0[locale as usize]
    }

    /// Fills in the values, as [`say!`](crate::say) does. Braces within a value are left alone.
    pub fn fill(self, values: &[(&str, Phrase)]) -> Phrase {
        Phrase::from_fn(|locale| {
            let mut pieces = self.get(locale).split(['{', '}']);
            let mut said = pieces.next().unwrap_or_default().to_owned();
            while let (Some(name), Some(after)) = (pieces.next(), pieces.next()) {
                let value = values.iter().find(|(known, _)| *known == name);
                debug_assert!(value.is_some(), "no value for {name} in {self:?}");
                said.extend(value.map(|(_, value)| value.get(locale)));
                said += after;
            }
            said
        })
    }
}

/// A [`Text`] with its values filled in. So only whoever shows it need know the reader's language.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Phrase([String; 2]);

impl Phrase {
    /// The phrase that is `say(locale)` in each language.
    pub fn from_fn(say: impl FnMut(Locale) -> String) -> Self {
        Self(Locale::ALL.map(say))
    }

    /// Several phrases, with a separator between them.
    pub fn join(parts: &[impl Value], separator: impl Value) -> Self {
        let parts: Vec<Self> = parts.iter().map(Value::phrase).collect();
        let separator = separator.phrase();
        Self::from_fn(|locale| {
            parts.iter().map(|part| part.get(locale)).collect::<Vec<_>>().join(separator.get(locale))
        })
    }

    /// The phrase in one language.
    pub fn get(&self, locale: Locale) -> &str {
        &self.0[locale as usize]
    }
}

/// What may stand for a `{name}`: a number or a name, or another message.
pub trait Value {
    /// The value in every language.
    fn phrase(&self) -> Phrase;
}

impl<T: Display> Value for T {
    fn phrase(&self) -> Phrase {
        Phrase::from_fn(|_| self.to_string())
    }
}

impl Value for Text {
    fn phrase(&self) -> Phrase {
        self.fill(&[])
    }
}

impl Value for Phrase {
    fn phrase(&self) -> Phrase {
        self.clone()
    }
}

/// Fills in a message, as in `say!(SAVED, input = "a.in", output)`. A name alone is also its value.
#[macro_export]
macro_rules! say {
    ($text:ident $(, $name:ident $(= $value:expr)?)* $(,)?) => {{
        #[allow(unused_imports)]
        use $crate::messages::Value as _;
        $crate::messages::$text.fill(&[$((stringify!($name), $crate::say!(@value $name $($value)?).phrase())),*])
    }};
    (@value $name:ident) => { $name };
    (@value $name:ident $value:expr) => { $value };
}
