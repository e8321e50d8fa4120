//! The command line's own words for the parts of a request, and commands that are printed.

use std::path::Path;

use tank_core::matches::MatchSetup;
use tank_core::message::{Message, Setting};
use tank_core::text::shell_word;

fn flag_of(setting: Setting) -> &'static str {
    match setting {
        Setting::BotFolders => "bots",
        Setting::Column => "column",
        Setting::Comments => "comments",
        Setting::ContestFile => "contest",
        Setting::ExtraColumn => "extra-column",
        Setting::Finals => "finals",
        Setting::FinalsMatches => "finals-matches",
        Setting::Game => "game",
        Setting::HidingPlace => "at",
        Setting::MatchNumber => "match",
        Setting::Matches => "matches",
        Setting::MatchesEach => "matches-each",
        Setting::NoQualify => "no-qualify",
        Setting::Output => "out",
        Setting::OverridesFile => "overrides",
        Setting::Preset => "preset",
        Setting::Qualify => "qualify",
        Setting::Seed => "seed",
        Setting::Shard => "shard",
        Setting::SubmissionFolder => "to",
        Setting::TeamName => "name",
        Setting::TeamsFile => "teams",
        Setting::WasmOnly => "wasm-only",
        Setting::WatchedMatch => "watch",
    }
}

/// The message, with a flag for each setting that it points at.
pub(crate) fn with_flags(message: &Message) -> String {
    message.render(|setting, value| match value {
        Some(value) => shell_flag(flag_of(setting), value),
        None => format!("--{}", flag_of(setting)),
    })
}

/// `--name value`, or `--name=value` where the value could be taken for a flag.
pub(crate) fn shell_flag(name: &str, value: &str) -> String {
    format!("--{name}{}{}", if value.starts_with('-') { '=' } else { ' ' }, shell_word(value))
}

/// A path as a word that no command takes for a flag.
pub(crate) fn path_word(path: &Path) -> String {
    let path = path.to_string_lossy();
    shell_word(&if path.starts_with('-') { format!("./{path}") } else { path.into() })
}

/// The command that shows a match of a series. The bots are given as words, and so are the rules.
pub(crate) fn match_command(
    setup: &MatchSetup,
    bot: &str,
    opponent: Option<&str>,
    rules: &str,
) -> String {
    let mut bots = Vec::from_iter(opponent);
    bots.insert(setup.seat, bot);
    let seed = shell_flag("seed", setup.seed.as_str());
    let at = setup.solo_start.map(|cell| format!(" --at {},{}", cell.x, cell.y));
    format!("harness match {} {seed}{}{rules} --watch", bots.join(" "), at.unwrap_or_default())
}

/// Gives a flag that was left out its kept value. Returns that value if it did.
pub(crate) fn fill<T: Clone>(given: &mut Option<T>, kept: &Option<T>) -> Option<T> {
    if given.is_some() {
        return None;
    }
    given.clone_from(kept);
    kept.clone()
}
