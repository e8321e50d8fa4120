//! Which tank rules a command plays by when no flag says.

use std::path::Path;

use tank_core::bots::{self, Source};
use tank_core::files::is_same_file;
use tank_core::text::printable;
use tank_games::tank::Preset;

use super::output;
use crate::project::Project;

/// The preset of the project that one stands in, if `.` or its script is among the bots. No other
/// bot changes the rules, since a file must not choose how it is judged; one that looks for a map
/// gets a note.
pub(crate) fn for_bots(words: &[impl AsRef<str>]) -> Option<Preset> {
    let mut words = words.iter().map(AsRef::as_ref);
    let is_named = |project: &Project| {
        let has_script = project.language.script().is_some();
        let is_bot = |word| is_same_file(&project.bot_path(), Path::new(word));
        words.clone().any(|word| word == "." || (has_script && is_bot(word)))
    };
    // Building the project reports a faulty one.
    let project = Project::find(Path::new(".")).ok().filter(is_named);
    let preset = project.and_then(|project| project.preset);
    if preset.is_none()
        && let Some(word) = words.find(|word| is_for_beacons(word))
    {
        output::note(format!(
            "{} is made for walls and beacons, which the classic rules lack. To play with them, add --preset beacons.",
            printable(word)
        ));
    }
    preset
}

fn is_for_beacons(word: &str) -> bool {
    if let Some(builtin) = bots::builtins_named(word).next() {
        return builtin.is_for_beacons();
    }
    // A pipe can be read only once.
    if !Path::new(word).is_file() {
        return false;
    }
    Source::File(word.into()).read(None).is_ok_and(|file| bots::needs_map(&file))
}
