//! What `solve`, `generate`, `stress` and `explain` share: the language that they speak, and their lists and inputs.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, IsTerminal, Read};

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::error::{ContextKind, ErrorKind};
use gridway::Input;
use gridway::internal::decode_text;
use gridway_learn::messages::{self, Text, Value};
use gridway_learn::{Error, Locale, PROBLEMS, Phrase, Result, say};

use crate::report::{self, Outcome};

/// Far more than any judge gives. It keeps an endless stream from filling the memory.
const MOST_MEGABYTES: u64 = 256;

#[derive(Args)]
pub struct LocaleArgs {
    /// The language: English or Korean (한국어) [default: the system's at a terminal, else en]
    #[arg(long, value_name = "LANGUAGE", value_parser = locale())]
    pub locale: Option<Locale>,
}

fn locale() -> impl TypedValueParser<Value = Locale> {
    PossibleValuesParser::new(Locale::ALL.map(Locale::code))
        .map(|code| Locale::from_tag(&code).unwrap_or_default())
}

impl LocaleArgs {
    /// Runs a command in the user's language, which its error gets too. A program that reads JSON is no user.
    pub fn speak(
        &self,
        as_json: bool,
        command: impl FnOnce(Speaker) -> Result<Outcome>,
    ) -> gridway::Result<Outcome> {
        let speaker = Speaker::new(self.locale, as_json);
        match command(speaker) {
            Ok(outcome) => Ok(outcome),
            Err(Error::Engine(error)) if report::is_closed_pipe(&error) => Err(error),
            Err(error) => {
                speaker.say(report::ERROR, messages::LABEL_ERROR, &error.render(speaker.locale));
                Ok(Outcome::Failed)
            }
        }
    }
}

/// Says things in one language.
#[derive(Clone, Copy)]
pub struct Speaker {
    pub locale: Locale,
}

impl Speaker {
    fn new(given: Option<Locale>, as_json: bool) -> Self {
        let is_for_a_person = !as_json && io::stdout().is_terminal();
        let of_system =
            || sys_locale::get_locale().filter(|_| is_for_a_person).and_then(|tag| Locale::from_tag(&tag));
        Self { locale: given.or_else(of_system).unwrap_or_default() }
    }

    fn say(self, label: report::Label, word: Text, text: &str) {
        report::say(label.worded(word.get(self.locale)), text);
    }

    pub fn warn(self, warning: &Phrase) {
        self.say(report::WARNING, messages::LABEL_WARNING, warning.get(self.locale));
    }

    pub fn note(self, note: &Phrase) {
        self.say(report::NOTE, messages::LABEL_NOTE, note.get(self.locale));
    }

    /// Prints names with their descriptions, for a command that was given no name.
    pub fn list<'a>(self, entries: impl IntoIterator<Item = (&'a str, Text)>) -> Result<Outcome> {
        let entries: Vec<_> = entries.into_iter().collect();
        let width = entries.iter().map(|(name, _)| name.len()).max().unwrap_or(0);
        let lines =
            entries.iter().map(|(name, about)| format!("{name:width$}  {}\n", about.get(self.locale)));
        report::print(lines.collect::<String>())?;
        Ok(Outcome::Answered)
    }

    pub fn list_problems(self) -> Result<Outcome> {
        self.list(PROBLEMS.map(|problem| (problem.name, problem.summary)))
    }

    /// Says so if gridway is about to wait for the keyboard.
    pub fn ask_for(self, input: &Input) {
        if input.typing_note().is_some() {
            self.note(&say!(
                TYPE_THE_INPUT,
                keys = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" }
            ));
        }
    }

    /// The text of a judge's input.
    pub fn read(self, input: &Input) -> Result<String> {
        self.ask_for(input);
        read_text(input, messages::INPUT_IS_BINARY)
    }
}

/// What an error calls an input.
pub fn name_of(input: &Input) -> Phrase {
    input.file().map_or(say!(STANDARD_INPUT), |path| path.display().phrase())
}

/// The text of a file, or the error `if_binary`.
pub fn read_text(input: &Input, if_binary: Text) -> Result<String> {
    let mut bytes = Vec::new();
    let most = MOST_MEGABYTES << 20;
    let read = match input.file() {
        Some(path) => File::open(path).and_then(|file| file.take(most + 1).read_to_end(&mut bytes)),
        None => io::stdin().take(most + 1).read_to_end(&mut bytes),
    };
    let text = match read {
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => Err(say!(NO_SUCH_FILE)),
        Err(cause) => Err(say!(CANNOT_READ, cause)),
        Ok(count) if count as u64 > most => Err(say!(INPUT_TOO_LONG, megabytes = MOST_MEGABYTES)),
        Ok(_) => decode_text(&bytes).map_err(|_| if_binary.fill(&[])),
    };
    text.map_err(|cause| Error::from(cause).in_file(name_of(input)))
}

/// Tells a Korean reader what is wrong with the arguments of a learner's command, and says whether it did.
/// The parser has only English, and has failed before the flags that choose the language were read.
pub fn tell_in_korean(usage: &clap::Error, args: &[OsString]) -> bool {
    let words: Vec<_> =
        args.iter().map(|word| word.to_string_lossy()).take_while(|word| word != "--").collect();
    let words: Vec<&str> = words.iter().flat_map(|word| word.split('=')).collect();
    let given =
        words.iter().skip_while(|&&word| word != "--locale").nth(1).and_then(|code| Locale::from_tag(code));
    let speaker = Speaker::new(given, words.contains(&"--json"));
    let is_learners =
        ["solve", "generate", "stress", "explain"].iter().any(|command| words.contains(command));

    let part = |kind| usage.get(kind).map(ToString::to_string).unwrap_or_default();
    let argument = part(ContextKind::InvalidArg);
    let said = match usage.kind() {
        _ if speaker.locale != Locale::Korean || !is_learners => return false,
        ErrorKind::UnknownArgument if words.contains(&"stress") && !argument.starts_with("--") => {
            say!(DASHES_FIRST)
        }
        ErrorKind::UnknownArgument => say!(UNKNOWN_ARGUMENT, argument),
        ErrorKind::InvalidValue | ErrorKind::ValueValidation => {
            say!(INVALID_VALUE, argument, value = part(ContextKind::InvalidValue))
        }
        _ => return false,
    };
    speaker.say(report::ERROR, messages::LABEL_ERROR, said.get(speaker.locale));
    true
}
