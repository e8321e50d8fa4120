//! A replay as words, JSON or a page. Rust works out every frame and figure; `web/` only draws.

mod debugger;
mod gallery;
mod games;
pub(crate) mod html;
mod json;
pub(crate) mod packed;
mod privacy;
mod text;
mod viewer_data;

pub use debugger::{PackedTrace, SourceFile, debugger};
pub use gallery::{MatchGroup, gallery};
pub use html::{SHARED_FILES, viewer_script_hash};
pub use json::{ReplayDocument, match_json, replay_json};
pub(crate) use privacy::seen_from;
use tank_games::Replay;
pub use text::{
    fault_lines, fuel_use, idle_call, result, seat_name, story, summary, variable_lines,
};
pub(crate) use viewer_data::{Audience, ViewerData};

use crate::error::Result;

const VIEWER_DATA_ID: &str = "replay";
/// What the pages of harness 0.1.0 have instead.
const FIRST_DATA_ID: &str = "film";

/// One self-contained HTML page that shows the match.
pub fn viewer(replay: &Replay) -> Result<String> {
    let data = ViewerData::of(replay, Audience::Owner);
    Ok(html::VIEWER.render(&data.title, &html::data_block(VIEWER_DATA_ID, &data)?))
}

/// Whether a file that starts like this is a page of [`viewer`]'s or [`gallery`]'s, of any release.
pub fn is_viewer(start: &str) -> bool {
    let has_block = |id| start.contains(&html::data_block_start(id));
    start.starts_with("<!doctype html>")
        && [VIEWER_DATA_ID, FIRST_DATA_ID, gallery::DATA_ID].into_iter().any(has_block)
}
