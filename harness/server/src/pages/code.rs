//! A version's source, alone or beside another.

use std::time::{Duration, Instant};

use similar::{Algorithm, DiffTag};
use tank_core::bots;
use tank_core::copies::{Line, ScriptRow};

use crate::app::App;
use crate::error::Result;
use crate::store::Version;

/// The whole file can be downloaded.
pub(super) const MAX_LINES: usize = 3_000;
/// After this long, the rest of two texts is set side by side as it comes.
const MAX_ALIGNING: Duration = Duration::from_millis(200);

/// `None` for a compiled bot.
pub(super) fn source(app: &App, version: &Version) -> Result<Option<String>> {
    version
        .language
        .map(|language| Ok(bots::script_text(language, &app.folder.read(&version.file)?)?))
        .transpose()
}

/// With equal lines in one row.
pub(super) fn differences(texts: [&str; 2]) -> Vec<ScriptRow> {
    let sides @ [old, new] = &texts.map(|text| Vec::from_iter(text.lines().take(MAX_LINES)));
    let mut rows = Vec::new();
    for change in similar::capture_diff_slices_deadline(
        Algorithm::Patience,
        old,
        new,
        Some(Instant::now() + MAX_ALIGNING),
    ) {
        let (tag, old, new) = change.as_tag_tuple();
        let line = |side: usize, at: Option<usize>| {
            at.map(|at| Line { number: at + 1, text: sides[side][at].into() })
        };
        rows.extend((0..old.len().max(new.len())).map(|step| ScriptRow {
            lines: [line(0, old.clone().nth(step)), line(1, new.clone().nth(step))],
            same: tag == DiffTag::Equal,
        }));
    }
    rows
}
