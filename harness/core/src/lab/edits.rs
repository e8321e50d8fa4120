//! Edits to a stored contest file that would not do what they seem to.

use std::path::Path;

use crate::contest::Contest;
use crate::error::{Error, Result};

/// The lines of the file that hold against a `preset` in it. A stored file spells out its rules, so
/// a preset that is added later would change only some of them.
pub fn lines_against_preset(contest: &Contest, path: &Path) -> Result<Vec<String>> {
    let bytes = fs_err::read(path).map_err(|error| Error::invalid(error.to_string()))?;
    let text = String::from_utf8_lossy(&bytes);
    let keys: serde_json::Value =
        toml::from_str(text.trim_start_matches('\u{feff}')).unwrap_or_default();
    let preset = contest.tank_keys.preset;
    if keys["rules"]["tank"]["preset"].is_null() && preset == Default::default() {
        return Ok(Vec::new());
    }
    let mut lines = contest.clone().set_preset(preset);
    // A server sets this one under every preset.
    lines.retain(|line| !line.starts_with("stuck_ticks"));
    Ok(lines)
}
