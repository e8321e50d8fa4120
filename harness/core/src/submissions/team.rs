//! A team's name, which is also a file's name on every system.

use unicode_normalization::char::is_combining_mark;

use crate::bots::{self, Format};
use crate::error::{Result, bail};
use crate::text::{composed, folded, single_spaced};

const MAX_CHARS: usize = 64;
/// With its suffixes, a name must fit the 255 bytes of a file name.
const MAX_BYTES: usize = 200;
const PUNCTUATION: &str = " -_.+@'&(),";

#[derive(Clone, Debug)]
pub struct TeamName(String);

impl TeamName {
    pub fn new(name: &str) -> Result<Self> {
        let team = TeamName(composed(name));
        match team.objection() {
            Some(reason) => bail!("{name:?} cannot be a team's name: {reason}"),
            None => Ok(team),
        }
    }

    /// `written` if it can be a team's name, and otherwise as much of it as can.
    pub fn nearest(written: &str) -> Self {
        let is_kept = |c: char| TeamName::new(&format!("a{c}a")).is_ok() && c != '.';
        let kept =
            String::from_iter(composed(written).chars().map(|c| if is_kept(c) { c } else { ' ' }));
        let kept = single_spaced(&kept[..kept.floor_char_boundary(MAX_CHARS - 8)]);
        let prefixed = if kept.is_empty() { String::new() } else { format!("team {kept}") };
        let allowed = [written, &kept, &prefixed].into_iter().find_map(|name| Self::new(name).ok());
        let hashed = format!("team {:.8}", tank_arena::sha256_hex(written.as_bytes()));
        allowed.unwrap_or(TeamName(hashed))
    }

    fn objection(&self) -> Option<String> {
        let (name, key) = (self.name(), self.key());
        let is_allowed =
            |c: char| c.is_alphanumeric() || is_combining_mark(c) || PUNCTUATION.contains(c);
        // Folding can turn an allowed character into a slash, and the key names files too.
        let stays_allowed = |c: char| folded(&c.to_string()).chars().all(is_allowed);
        let forbidden = name.chars().find(|&c| !is_allowed(c) || !stays_allowed(c));
        Some(if let Some(c) = forbidden {
            format!("it has {c:?}; use letters, digits, spaces and hyphens")
        } else if !name.starts_with(|c: char| c.is_alphanumeric() || c == '_') {
            "start it with a letter or a digit".into()
        } else if name.ends_with([' ', '.']) {
            "take the space or dot off its end".into()
        } else if name.chars().count() > MAX_CHARS || name.len().max(key.len()) > MAX_BYTES {
            format!("it is too long; use {MAX_CHARS} characters at most")
        } else if key.ends_with(".wasm") {
            "leave out the .wasm, which is added for you".into()
        } else if bots::builtins_named(&key).any(|bot| !bot.is_for_beacons()) {
            // The names of later examples stay free, since a team may have had one first.
            "a built-in bot has that name; choose another".into()
        } else if is_windows_device(&key) {
            "Windows allows no file of that name; choose another".into()
        } else {
            return None;
        })
    }

    pub fn name(&self) -> &str {
        &self.0
    }

    pub fn file_name(&self, format: Format) -> String {
        format!("{}.{}", self.0, format.extension())
    }

    /// The same for names that differ only in case.
    pub fn key(&self) -> String {
        folded(&self.0)
    }
}

fn is_windows_device(key: &str) -> bool {
    let stem = key.split('.').next().unwrap_or_default().trim_end();
    let number = stem.strip_prefix("com").or(stem.strip_prefix("lpt"));
    ["con", "prn", "aux", "nul"].contains(&stem)
        || matches!(number.map(str::as_bytes), Some([b'0'..=b'9']))
}

#[cfg(test)]
mod tests {
    use std::path::{Component, Path};

    use unicode_normalization::UnicodeNormalization;

    use super::*;

    #[test]
    fn ordinary_names_are_kept_as_typed() {
        for name in
            ["team-a", "TeamName 7", "s001@example.edu", "Zoë & Co", "团队", "हिन्दी", "console"]
        {
            assert_eq!(TeamName::new(name).unwrap().name(), name);
        }
        assert_eq!(TeamName::new("Zoe\u{308}").unwrap().name(), "Zoë");
        assert_eq!(folded("STRASSE ΟΔΟΣ"), folded("Straße οδος"));
    }

    #[test]
    fn names_that_are_no_plain_file_are_refused() {
        let long = "a".repeat(MAX_CHARS + 1);
        let paths =
            ["", ".", "..", "../a", "a/b", "/a", "a\\b", "C:a", ".hidden", "-a", "a.", "a "];
        let others = ["a\n", "a\u{202e}", "NUL", "com1.x", "a.WASM", "Hunter", &long];
        for name in paths.into_iter().chain(others) {
            assert!(TeamName::new(name).is_err(), "{name:?}");
        }
    }

    #[test]
    fn no_character_makes_a_key_into_a_path() {
        let changed = ('\0'..'\u{20000}').filter(|&c| !std::iter::once(c).nfkc().eq([c]));
        for team in changed.filter_map(|c| TeamName::new(&format!("a{c}a")).ok()) {
            let key = team.key();
            let parts: Vec<Component> = Path::new(&key).components().collect();
            assert!(matches!(parts[..], [Component::Normal(_)]), "{team:?}");
        }
    }
}
