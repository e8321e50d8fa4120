//! A replay as words, JSON or a page. Rust works out every frame and figure; `web/` only draws.

mod games;
pub(crate) mod html;
mod json;
pub(crate) mod packed;
mod text;
mod viewer_data;

pub use json::{match_json, replay_json};
use tank_games::Replay;
pub use text::{fault_lines, result, seat_name, story, summary};
pub(crate) use viewer_data::{Audience, ViewerData};

use crate::error::Result;

/// One self-contained HTML page that shows the match.
pub fn viewer(replay: &Replay) -> Result<String> {
    let data = ViewerData::of(replay, Audience::Owner);
    Ok(html::VIEWER.render(&data.title, &html::data_block("replay", &data)?))
}
