//! The replay viewer and the contest site. Rust works out every frame and figure; `web/` only draws.

mod film;
mod html;
mod packed;
mod site;

use anyhow::Result;
use tank_games::Replay;

use film::{Audience, Film};
pub use site::{KEY_FILE, real_name, write_site};

/// One self-contained HTML page that shows the match.
pub fn viewer(replay: &Replay) -> Result<String> {
    let film = Film::of(replay, Audience::Owner);
    Ok(html::VIEWER.render(&film.title, &html::data_block("film", &film)?))
}
