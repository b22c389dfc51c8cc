//! One error type for every layer.

use std::fmt;

use crate::{Dialect, Message};

/// The result of anything that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What kind of thing went wrong. Later releases may add kinds.
///
/// ```
/// use gridway::{ErrorKind, Grid};
///
/// let error = Grid::from_vec(2, 2, vec![1, 2, 3]).unwrap_err();
/// assert_eq!(error.kind(), ErrorKind::Argument);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The data is not a valid grid, or the file is damaged.
    Input,
    /// An argument is wrong, such as a cell outside the grid.
    Argument,
    /// The data is valid, but of a kind that gridway does not handle.
    Unsupported,
    /// The job passes a limit: on cells, on steps, or on the type of a count.
    Limit,
    /// There is not enough memory.
    Memory,
    /// The operating system failed to read or write. [`source`](std::error::Error::source) says why.
    Io,
    /// The listener of a `watch` asked the call to stop.
    Cancelled,
}

/// Why a call failed. The message names the place, the cause and the fix.
///
/// ```
/// let error = gridway::Grid::from_vec(2, 2, vec![1, 2, 3]).unwrap_err();
/// assert_eq!(error.to_string(), "2 rows of 2 columns need 4 values, but 3 were given");
/// ```
#[derive(Debug)]
pub struct Error(Box<Inner>);

#[derive(Debug)]
struct Inner {
    kind: ErrorKind,
    file: Option<String>,
    message: Message,
    source: Option<std::io::Error>,
}

impl Error {
    /// What kind of thing went wrong.
    ///
    /// ```
    /// let error = gridway::Grid::<u8>::from_vec(0, 0, vec![]).unwrap_err();
    /// assert_eq!(error.kind(), gridway::ErrorKind::Input);
    /// ```
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }
}

// For gridway's own crates: hidden, and so not promised.
#[doc(hidden)]
impl Error {
    pub fn new(kind: ErrorKind, message: impl Into<Message>) -> Self {
        Self(Box::new(Inner { kind, file: None, message: message.into(), source: None }))
    }

    pub fn input(message: impl Into<Message>) -> Self {
        Self::new(ErrorKind::Input, message)
    }

    pub fn argument(message: impl Into<Message>) -> Self {
        Self::new(ErrorKind::Argument, message)
    }

    /// For a name that is none of the `known` ones of its kind.
    pub fn unknown_name(kind: &str, name: &str, known: &[&str]) -> Self {
        Self::argument(format!("there is no {kind} named {name:?}; choose one of {}", known.join(", ")))
    }

    pub fn io(message: impl Into<Message>, source: std::io::Error) -> Self {
        let mut error = Self::new(ErrorKind::Io, message);
        error.0.source = Some(source);
        error
    }

    /// Names the file in front of the message, unless an inner layer has named one.
    #[must_use]
    pub fn in_file(mut self, name: impl fmt::Display) -> Self {
        self.0.file.get_or_insert_with(|| name.to_string());
        self
    }

    pub fn message(&self) -> &Message {
        &self.0.message
    }

    pub fn into_message(self) -> Message {
        self.0.message
    }

    pub fn io_source(&self) -> Option<&std::io::Error> {
        self.0.source.as_ref()
    }

    pub fn render(&self, dialect: Dialect) -> String {
        let message = self.0.message.render(dialect);
        self.0.file.as_ref().map_or_else(|| message.clone(), |file| format!("{file}: {message}"))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.render(Dialect::Rust))
    }
}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        self.0.source.as_ref().map(|source| source as _)
    }
}
