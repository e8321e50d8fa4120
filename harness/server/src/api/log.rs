//! The log of changes.

use serde::Serialize;

use crate::error::Result;
use crate::http::{Call, Reply};
use crate::store::LogLine;

const LINES_AT_ONCE: usize = 200;

#[derive(Serialize)]
pub(crate) struct Lines {
    /// Newest first.
    log: Vec<LogLine>,
    /// If there may be older ones: what to give as `before`.
    more_before: Option<i64>,
}

pub(crate) fn lines(call: &Call) -> Result<Lines> {
    let (words, before) =
        (call.text("q").unwrap_or_default().trim(), call.number("before").unwrap_or(i64::MAX));
    let log = call.app.store.read(|db| db.log_lines(None, words, before, LINES_AT_ONCE))?;
    Ok(Lines { more_before: log.get(LINES_AT_ONCE - 1).map(|line| line.id), log })
}

pub(crate) fn list(call: &Call) -> Result<Reply> {
    Reply::json(lines(call)?)
}
