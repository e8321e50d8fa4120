//! Which tank rules a command plays by when no flag says.

use std::path::Path;

use tank_core::bots::{self, BotFile, Format, Source};
use tank_core::files::is_same_file;
use tank_core::languages;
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
        let script = project.language.script().map(|_| project.bot_path());
        let is_script = |word| script.as_ref().is_some_and(|it| is_same_file(it, Path::new(word)));
        words.clone().any(|word| word == "." || is_script(word))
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
    let file = Some(Path::new(word)).filter(|path| path.is_file());
    let Some(BotFile { format, bytes }) =
        file.and_then(|path| Source::File(path.into()).read(None).ok())
    else {
        return false;
    };
    if let Format::Script(language) = format {
        return languages::reader(language).needs_map(&String::from_utf8_lossy(&bytes));
    }
    tank_admission::imports_of(&bytes).is_some_and(|all| all.iter().any(|it| it.needs_map()))
}
