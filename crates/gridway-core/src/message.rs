//! Texts that name settings, which each front end spells in its own terms.

use std::fmt;

/// The front end for which a message is worded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    /// `Encoding::Ldd`
    Rust,
    /// `--encoding ldd`
    CommandLine,
    /// `encoding="ldd"`
    Python,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Part {
    Text(String),
    Setting {
        name: String,
        value: String,
    },
    /// The words of each [`Dialect`].
    Each([String; 3]),
}

/// The text of an error, a warning or a note. It can name a setting without knowing how users spell it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Message(Vec<Part>);

impl Message {
    /// Starts a message.
    pub fn new(text: impl Into<String>) -> Self {
        Self::default().text(text)
    }

    /// Appends plain text.
    #[must_use]
    pub fn text(mut self, text: impl Into<String>) -> Self {
        self.0.push(Part::Text(text.into()));
        self
    }

    /// Appends another message.
    #[must_use]
    pub fn then(mut self, other: Self) -> Self {
        self.0.extend(other.0);
        self
    }

    /// Appends a setting, named as in Python (`max_walls`). Its value is a name, a number, or numbers with
    /// commas between. An empty value names the setting alone.
    #[must_use]
    pub fn setting(mut self, name: &str, value: impl ToString) -> Self {
        self.0.push(Part::Setting { name: name.to_owned(), value: value.to_string() });
        self
    }

    /// Appends a setting whose value is a symbol of a text grid.
    #[must_use]
    pub fn symbol(self, name: &str, symbol: char) -> Self {
        let text = symbol.to_string();
        let rust = format!(".{name}_symbols({text:?})");
        self.each(&rust, &as_flag(name, &shell_word(&text)), &format!("{name}={text:?}"))
    }

    /// Appends words that differ from one front end to the next.
    #[must_use]
    pub fn each(mut self, rust: &str, command_line: &str, python: &str) -> Self {
        self.0.push(Part::Each([rust, command_line, python].map(str::to_owned)));
        self
    }

    /// Whether it holds a [`setting`](Self::setting) of this name.
    pub fn names_setting(&self, wanted: &str) -> bool {
        self.0.iter().any(|part| matches!(part, Part::Setting { name, .. } if name == wanted))
    }

    /// The message as users of one front end read it.
    pub fn render(&self, dialect: Dialect) -> String {
        let spelled = self.0.iter().map(|part| match part {
            Part::Text(text) => text.clone(),
            Part::Setting { name, value } => match dialect {
                Dialect::Rust => in_rust(name, value),
                Dialect::CommandLine => as_flag(name, value),
                Dialect::Python => in_python(name, value),
            },
            Part::Each(words) => words[dialect as usize].clone(),
        });
        spelled.collect()
    }
}

impl From<String> for Message {
    fn from(text: String) -> Self {
        Self::new(text)
    }
}

impl From<&str> for Message {
    fn from(text: &str) -> Self {
        Self::new(text)
    }
}

fn as_flag(name: &str, value: &str) -> String {
    let joint = match value.chars().next() {
        None => "",
        Some('-') => "=",
        Some(_) => " ",
    };
    format!("--{}{joint}{value}", name.replace('_', "-"))
}

fn is_name(value: &str) -> bool {
    value.starts_with(|first: char| first.is_ascii_lowercase()) && !value.starts_with("inf")
}

fn in_python(name: &str, value: &str) -> String {
    let numbers = value.replace("inf", "np.inf").replace("NaN", "np.nan");
    match () {
        () if is_name(value) => format!("{name}=\"{value}\""),
        () if value.contains(',') => format!("{name}=[{numbers}]"),
        () => format!("{name}={numbers}"),
    }
}

fn in_rust(name: &str, value: &str) -> String {
    if is_name(value) {
        let of = match name {
            "encoding" => "Encoding",
            "first_row" => "FirstRow",
            _ => "Terrain",
        };
        return format!("{of}::{}{}", value[..1].to_ascii_uppercase(), &value[1..]);
    }
    // The numbers of a list need one type, and a bare integer is an `i32`.
    let are_small =
        name == "max_cells" || value.split(',').all(|it| it.is_empty() || it.parse::<i32>().is_ok());
    let spell = |number: &str| match number {
        _ if are_small => number.to_owned(),
        "NaN" => "f64::NAN".to_owned(),
        "inf" | "-inf" => number.replace("inf", "f64::INFINITY"),
        _ => number.to_owned() + if number.contains(['.', 'e']) { "" } else { ".0" },
    };
    let numbers = value.split(',').map(spell).collect::<Vec<_>>().join(", ");
    match name {
        "wall" | "open" | "solid" if !value.is_empty() => format!(".{name}([{numbers}])"),
        _ if value.contains(',') => format!(".{name}_values([{numbers}])"),
        _ => format!(".{name}({numbers})"),
    }
}

/// A text as one word of a shell's command.
pub fn shell_word(text: &str) -> String {
    let is_plain = |symbol: char| symbol.is_alphanumeric() || "+-./:@_".contains(symbol);
    if text.chars().all(is_plain) { text.to_owned() } else { format!("'{}'", text.replace('\'', r"'\''")) }
}

/// `1 wall`, `2 walls`.
pub fn counted(count: impl fmt::Display, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn spelled(message: Message) -> [String; 3] {
        [Dialect::Rust, Dialect::CommandLine, Dialect::Python].map(|dialect| message.render(dialect))
    }

    #[test]
    fn settings_are_spelled_for_each_front_end() {
        let spell = |name, value: &str| spelled(Message::default().setting(name, value));
        assert_eq!(spell("encoding", "ldd"), ["Encoding::Ldd", "--encoding ldd", "encoding=\"ldd\""]);
        assert_eq!(
            spell("first_row", "south"),
            ["FirstRow::South", "--first-row south", "first_row=\"south\""]
        );
        assert_eq!(spell("open", "-1"), [".open([-1])", "--open=-1", "open=-1"]);
        assert_eq!(spell("max_cells", "9"), [".max_cells(9)", "--max-cells 9", "max_cells=9"]);
        assert_eq!(spell("nodata", "-1,9"), [".nodata_values([-1, 9])", "--nodata=-1,9", "nodata=[-1,9]"]);
        assert_eq!(spell("solid", "inf"), [".solid([f64::INFINITY])", "--solid inf", "solid=np.inf"]);
        assert_eq!(spell("open", "0,NaN"), [".open([0.0, f64::NAN])", "--open 0,NaN", "open=[0,np.nan]"]);
    }

    #[test]
    fn text_that_looks_like_a_setting_is_none() {
        let message = Message::new("--encoding ldd").setting("nodata", 9);
        assert_eq!([message.names_setting("encoding"), message.names_setting("nodata")], [false, true]);
    }

    #[test]
    fn a_symbol_stays_text_in_a_shell() {
        let spell = |symbol| spelled(Message::default().symbol("wall", symbol));
        assert_eq!(spell('X'), [".wall_symbols(\"X\")", "--wall X", "wall=\"X\""]);
        assert_eq!(
            [&spell('|')[1], &spell('-')[1], &spell('\'')[1]],
            ["--wall '|'", "--wall=-", r"--wall ''\'''"]
        );
    }
}
