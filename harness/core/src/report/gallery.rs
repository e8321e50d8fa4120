//! One page in which to click through several matches.

use serde_json::{Value, json};
use tank_games::Replay;

use super::html::{self, data_block};
use super::viewer_data::{Audience, ViewerData};
use crate::error::Result;
use crate::text::printable;

pub(super) const DATA_ID: &str = "gallery";

/// Matches that are listed under one heading, such as the losses to one opponent.
pub struct MatchGroup {
    pub heading: String,
    /// Each with its line in the list.
    pub matches: Vec<(String, Replay)>,
}

/// A self-contained page that lists the matches beside the viewer. It is as large as their own
/// pages' data together. A group with no match is left out.
pub fn gallery(title: &str, groups: &[MatchGroup]) -> Result<String> {
    let listing = |group: &MatchGroup| {
        let labels = Vec::from_iter(group.matches.iter().map(|(label, _)| printable(label)));
        json!({ "heading": printable(&group.heading), "labels": labels })
    };
    let listed: Vec<Value> =
        groups.iter().filter(|group| !group.matches.is_empty()).map(listing).collect();
    let title = printable(title);
    let mut data = data_block(DATA_ID, &json!({ "title": title, "groups": listed }))?;
    for (id, (_, replay)) in groups.iter().flat_map(|group| &group.matches).enumerate() {
        data += &data_block(&format!("replay-{id}"), &ViewerData::of(replay, Audience::Owner))?;
    }
    Ok(html::GALLERY.render(&title, &data))
}
