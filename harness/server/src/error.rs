//! Why a request was not carried out: a status, and a message that names the cause and the fix.

use std::{fmt, io};

use axum::http::StatusCode;
use tank_core::bots::Rejection;
use tank_core::error::ErrorKind;
use tank_games::Location;

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

const DISK_FULL: &str = "the server's disk is full, or its quota is used up, so nothing new can be saved. \
    All that was saved before is safe; tell the instructor, and try again when there is room";

#[derive(Clone, Debug)]
pub struct Error {
    pub(crate) status: StatusCode,
    pub(crate) message: String,
    /// In seconds.
    pub(crate) retry_after: Option<u64>,
    /// In a script that is refused.
    pub(crate) location: Option<Location>,
}

/// An [`Error`] with one of `StatusCode`'s constants.
macro_rules! refusal {
    ($status:ident, $($format:tt)+) => {
        $crate::error::Error::new(axum::http::StatusCode::$status, format!($($format)+))
    };
}

macro_rules! invalid {
    ($($format:tt)+) => { $crate::error::refusal!(BAD_REQUEST, $($format)+) };
}
pub(crate) use invalid;
pub(crate) use refusal;

impl Error {
    pub(crate) fn new(status: StatusCode, message: String) -> Self {
        Error { status, message, retry_after: None, location: None }
    }

    pub(crate) fn too_many(cause: &str, seconds: u64) -> Self {
        let error = refusal!(TOO_MANY_REQUESTS, "{cause}; try again in {seconds} s");
        Error { retry_after: Some(seconds), ..error }
    }

    pub(crate) fn is_disk_full(&self) -> bool {
        self.status == StatusCode::INSUFFICIENT_STORAGE
    }

    pub(crate) fn panicked() -> Self {
        Error::of_host("the server failed at this; its log has the cause")
    }

    fn of_host(cause: impl fmt::Display) -> Self {
        refusal!(INTERNAL_SERVER_ERROR, "{cause}")
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

impl From<tank_core::error::Error> for Error {
    fn from(error: tank_core::error::Error) -> Self {
        match error.kind {
            ErrorKind::Invalid => invalid!("{error}"),
            ErrorKind::Conflict => refusal!(CONFLICT, "{error}"),
            ErrorKind::Host | ErrorKind::Cancelled => Error::of_host(error),
        }
    }
}

impl From<Rejection> for Error {
    fn from(rejection: Rejection) -> Self {
        match rejection {
            Rejection::NotGraded(cause) => {
                refusal!(SERVICE_UNAVAILABLE, "the server could not load the bot: {cause}")
            }
            refused => Error {
                location: refused.location().cloned(),
                ..refusal!(UNPROCESSABLE_ENTITY, "{refused}")
            },
        }
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        use io::ErrorKind::{FileTooLarge, QuotaExceeded, StorageFull};
        match error.kind() {
            StorageFull | QuotaExceeded | FileTooLarge => {
                refusal!(INSUFFICIENT_STORAGE, "{DISK_FULL}")
            }
            _ => Error::of_host(error),
        }
    }
}

impl From<rusqlite::Error> for Error {
    fn from(error: rusqlite::Error) -> Self {
        match error.sqlite_error_code() {
            Some(rusqlite::ErrorCode::DiskFull) => refusal!(INSUFFICIENT_STORAGE, "{DISK_FULL}"),
            _ => Error::of_host(format_args!(
                "the database failed, and nothing was changed: {error}"
            )),
        }
    }
}

macro_rules! of_host {
    ($($error:ty),+) => {$(
        impl From<$error> for Error {
            fn from(error: $error) -> Self {
                Error::of_host(format_args!("{error:#}"))
            }
        }
    )+};
}
of_host!(
    serde_json::Error,
    minijinja::Error,
    getrandom::Error,
    jsonwebtoken::errors::Error,
    reqwest::Error,
    rsa::pkcs1::Error,
    rsa::pkcs8::spki::Error,
    anyhow::Error,
    walkdir::Error,
    zip::result::ZipError,
    argon2::password_hash::Error
);
