//! Why a use case could not be carried out. A bot's fault or refusal is a result, and never this.

use std::fmt;

use crate::message::{Message, message};

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrorKind {
    /// The user's mistake: the request, or a file that it names, cannot be used.
    Invalid,
    /// The request is sound, but clashes with what is stored, or with another process.
    Conflict,
    /// The machine or the harness failed. This never becomes a score or a rank.
    Host,
    /// The caller asked for it to stop.
    Cancelled,
}

/// Its message names the cause and the fix.
#[derive(Clone, Debug)]
pub struct Error {
    pub kind: ErrorKind,
    pub message: Message,
}

impl Error {
    pub(crate) fn invalid(message: impl Into<Message>) -> Self {
        Error { kind: ErrorKind::Invalid, message: message.into() }
    }

    pub(crate) fn conflict(message: impl Into<Message>) -> Self {
        Error { kind: ErrorKind::Conflict, message: message.into() }
    }

    pub(crate) fn host(message: impl Into<Message>) -> Self {
        Error { kind: ErrorKind::Host, message: message.into() }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.message.fmt(f)
    }
}

impl std::error::Error for Error {}

macro_rules! kind_of {
    ($kind:ident: $($error:ty),+) => {$(
        impl From<$error> for Error {
            fn from(error: $error) -> Self {
                Error::$kind(format!("{error:#}"))
            }
        }
    )+};
}
kind_of!(invalid: serde_json::Error, zip::result::ZipError);
kind_of!(invalid: tank_games::RulesError, tank_games::atlas::DictionaryError);
kind_of!(host: std::io::Error, anyhow::Error, getrandom::Error, jiff::Error);
kind_of!(host: csv::Error, toml::ser::Error);

/// Returns an error: `bail!("…")` the user's mistake, and `bail!(conflict: …)` or `bail!(host: …)`
/// another kind. Those two and `invalid:` take the parts of a [`message!`].
macro_rules! bail {
    ($kind:ident: $($part:tt)+) => {
        return Err($crate::error::Error::$kind($crate::message::message!($($part)+)))
    };
    ($($format:tt)+) => { return Err($crate::error::Error::invalid(format!($($format)+))) };
}

/// [`bail!`] unless the condition holds.
macro_rules! ensure {
    ($condition:expr, $($error:tt)+) => {
        if $condition {
        } else {
            $crate::error::bail!($($error)+)
        }
    };
}
pub(crate) use bail;
pub(crate) use ensure;

/// Says what was being done. An error keeps its kind, and a missing value is the user's mistake.
pub(crate) trait Context<T>: Sized {
    fn with_context<M: Into<Message>>(self, context: impl FnOnce() -> M) -> Result<T>;

    fn context(self, context: &str) -> Result<T> {
        self.with_context(|| context)
    }
}

impl<T, E: Into<Error>> Context<T> for Result<T, E> {
    fn with_context<M: Into<Message>>(self, context: impl FnOnce() -> M) -> Result<T> {
        self.map_err(|error| {
            let Error { kind, message: cause } = error.into();
            Error { kind, message: message!([..context().into()] ": " [..cause]) }
        })
    }
}

impl<T> Context<T> for Option<T> {
    fn with_context<M: Into<Message>>(self, context: impl FnOnce() -> M) -> Result<T> {
        self.ok_or_else(|| Error::invalid(context()))
    }
}
