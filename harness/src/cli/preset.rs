//! Which tank rules a command plays by when no flag says.

use std::path::Path;

use tank_core::bots;
use tank_core::text::printable;
use tank_games::tank::Preset;

use super::output;
use crate::project::Project;

/// The preset of the project, if `.` is among the bots. No other bot changes the rules, since a
/// file must not choose how it is judged; one that looks for a map gets a note.
pub(crate) fn for_bots(words: &[impl AsRef<str>]) -> Option<Preset> {
    let mut words = words.iter().map(AsRef::as_ref);
    // Building the project reports a faulty one.
    let project = words
        .clone()
        .find(|&word| word == ".")
        .and_then(|here| Project::find(Path::new(here)).ok());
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
    let imports = file.and_then(|path| tank_admission::imports_of(&bots::read_file(path).ok()?));
    imports.is_some_and(|imports| imports.iter().any(|import| import.needs_map()))
}
