//! Which tank rules a command plays by when no flag says.

use std::path::Path;

use tank_core::bots::{self, Format};
use tank_core::files::is_same_file;
use tank_core::text::printable;
use tank_games::tank::Preset;

use super::output;
use crate::project::{Language, Project};

const MAP_CALLS: [&str; 4] = ["tank.beacon(", "tank.beacons(", "tank.wall(", "tank.walls("];

/// The preset of the project that one stands in, if `.` or its script is among the bots. No other
/// bot changes the rules, since a file must not choose how it is judged; one that looks for a map
/// gets a note.
pub(crate) fn for_bots(words: &[impl AsRef<str>]) -> Option<Preset> {
    let mut words = words.iter().map(AsRef::as_ref);
    let is_named = |project: &Project| {
        let script = (project.language == Language::Python).then(|| project.bot_path());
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
    let Some(bytes) = file.and_then(|path| bots::read_file(path).ok()) else { return false };
    if Format::of_path(word) == Some(Format::Python) {
        let text = String::from_utf8_lossy(&bytes);
        return MAP_CALLS.iter().any(|call| text.contains(call));
    }
    tank_admission::imports_of(&bytes).is_some_and(|all| all.iter().any(|it| it.needs_map()))
}
