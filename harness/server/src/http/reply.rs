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

pub(crate) struct Reply {
    status: StatusCode,
    headers: Vec<(HeaderName, String)>,
    body: Bytes,
}

impl Reply {
    pub(crate) fn new(content_type: &str, body: impl Into<Bytes>) -> Self {
        Reply {
            status: StatusCode::OK,
            headers: vec![(header::CONTENT_TYPE, content_type.into())],
            body: body.into(),
        }
    }

    pub(crate) fn json(value: impl Serialize) -> Result<Self> {
        Ok(Reply::new(JSON, serde_json::to_vec(&value)?))
    }

    pub(crate) fn done() -> Result<Self> {
        Ok(Reply::new(JSON, "{}"))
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

    pub(crate) fn status(self, status: StatusCode) -> Self {
        Reply { status, ..self }
    }

    pub(crate) fn with(mut self, name: HeaderName, value: impl Into<String>) -> Self {
        self.headers.push((name, value.into()));
        self
    }

    /// With the error's status, and the headers that go with that.
    pub(crate) fn failing(mut self, error: &Error) -> Self {
        self.headers
            .extend(error.retry_after.map(|seconds| (header::RETRY_AFTER, seconds.to_string())));
        self.headers.extend(
            (error.status == StatusCode::UNAUTHORIZED)
                .then(|| (header::WWW_AUTHENTICATE, "Bearer".into())),
        );
        self.status(error.status)
    }

    pub(super) fn into_response(self, policy: &str) -> Response {
        let usual = [
            (header::CONTENT_SECURITY_POLICY, policy),
            (header::CACHE_CONTROL, "no-store"),
            (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
            (header::REFERRER_POLICY, "same-origin"),
        ];
        let mut response = (self.status, self.body).into_response();
        for (name, value) in
            usual.map(|(name, value)| (name, value.to_owned())).into_iter().chain(self.headers)
        {
            if let Ok(value) = HeaderValue::try_from(value) {
                response.headers_mut().insert(name, value);
            }
        }
        response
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
