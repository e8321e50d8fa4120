//! What a handler answers.

use axum::body::Bytes;
use axum::http::{HeaderName, HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde::Serialize;
use tank_games::Location;

use crate::error::{Error, Result};

const JSON: &str = "application/json";
/// A match's page and the contest site bring a stricter policy of their own.
const SELF_CONTAINED: &str = "default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'; frame-ancestors 'none'";

pub(crate) struct Reply(Response);

impl Reply {
    pub(crate) fn new(content_type: &str, body: impl Into<Bytes>) -> Self {
        Reply(body.into().into_response()).with(header::CONTENT_TYPE, content_type)
    }

    pub(crate) fn json(value: impl Serialize) -> Result<Self> {
        Ok(Reply::new(JSON, serde_json::to_vec(&value)?))
    }

    pub(crate) fn done() -> Result<Self> {
        Ok(Reply::new(JSON, "{}"))
    }

    /// It says in a sentence what was done.
    pub(crate) fn message(text: impl Into<String>) -> Result<Self> {
        Reply::json(serde_json::json!({ "message": text.into() }))
    }

    pub(crate) fn html(page: impl Into<Bytes>) -> Self {
        Reply::new("text/html; charset=utf-8", page)
    }

    pub(crate) fn self_contained(page: impl Into<Bytes>) -> Self {
        Reply::html(page).with(header::CONTENT_SECURITY_POLICY, SELF_CONTAINED)
    }

    /// `name` is the server's own text.
    pub(crate) fn download(name: &str, bytes: Vec<u8>) -> Self {
        Reply::new("application/octet-stream", bytes)
            .with(header::CONTENT_DISPOSITION, format!("attachment; filename=\"{name}\""))
    }

    pub(crate) fn see_other(path: &str) -> Self {
        Reply::html("").status(StatusCode::SEE_OTHER).with(header::LOCATION, path)
    }

    pub(crate) fn status(mut self, status: StatusCode) -> Self {
        *self.0.status_mut() = status;
        self
    }

    pub(crate) fn with(mut self, name: HeaderName, value: impl Into<String>) -> Self {
        if let Ok(value) = HeaderValue::try_from(value.into()) {
            self.0.headers_mut().insert(name, value);
        }
        self
    }

    /// With the error's status, and the headers that go with that.
    pub(crate) fn failing(mut self, error: &Error) -> Self {
        if let Some(seconds) = error.retry_after {
            self = self.with(header::RETRY_AFTER, seconds.to_string());
        }
        if error.status == StatusCode::UNAUTHORIZED {
            self = self.with(header::WWW_AUTHENTICATE, "Bearer");
        }
        self.status(error.status)
    }

    /// Adds the usual headers, where the handler has not set its own.
    pub(super) fn into_response(mut self, policy: &str) -> Response {
        for (name, value) in [
            (header::CONTENT_SECURITY_POLICY, policy),
            (header::CACHE_CONTROL, "no-store"),
            (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
            (header::REFERRER_POLICY, "same-origin"),
        ] {
            if !self.0.headers().contains_key(&name) {
                self = self.with(name, value);
            }
        }
        self.0
    }
}

impl From<&Error> for Reply {
    fn from(error: &Error) -> Self {
        #[derive(Serialize)]
        struct Failure<'a> {
            error: &'a str,
            #[serde(flatten)]
            location: &'a Option<Location>,
        }
        let json =
            serde_json::to_vec(&Failure { error: &error.message, location: &error.location });
        Reply::new(JSON, json.expect("it has only text and a number")).failing(error)
    }
}
