//! Finds `move(LEFT)` and its like in a script. `LEFT` and `EAST` are one number, so no match shows it.

use std::collections::HashSet;

use tank_arena::Bot;
use tank_games::{Language, Location};

use crate::bots::{BotFile, script};
use crate::languages::{self, Token};

const SIDES: &[&str] = &["LEFT", "RIGHT", "left", "right"];
const COMPASS: &[&str] = &["NORTH", "EAST", "SOUTH", "WEST", "north", "east", "south", "west"];
const TO_DRIVE: &str =
    "Left and right are for turning the gun. To drive, give north, east, south or west.";
const TO_TURN: &str =
    "North, east, south and west are for driving. To turn the gun, give left or right.";
/// Each action, the names that are wrong for it, and the fix.
const ACTIONS: [(&str, &[&str], &str); 4] = [
    ("move", SIDES, TO_DRIVE),
    ("drive", SIDES, TO_DRIVE),
    ("rotateTurret", COMPASS, TO_TURN),
    ("rotate_turret", COMPASS, TO_TURN),
];
/// What the SDKs' names may be written after.
const OWNERS: [&str; 5] = ["tank", "Tank", "this", "Rotation", "Direction"];

pub struct MixUp {
    /// It has no subject, as in "calls move(LEFT)...".
    pub text: String,
    pub location: Location,
}

impl MixUp {
    pub fn of_bot(bot: &Bot) -> Option<Self> {
        first(bot.id().runtime.as_ref()?.language, bot.files())
    }

    pub fn of_file(file: BotFile) -> Option<Self> {
        let script = script::read(file.format.language()?, file.bytes).ok()?;
        let modules = script.modules.iter().map(|(path, text)| (&**path, &**text));
        first(script.language, [(script.main_file(), &*script.text)].into_iter().chain(modules))
    }
}

fn first<'a>(
    language: Language,
    files: impl IntoIterator<Item = (&'a str, &'a str)>,
) -> Option<MixUp> {
    let reader = languages::reader(language);
    let files =
        Vec::from_iter(files.into_iter().map(|(path, text)| (path, reader.statements(text))));
    let all = || files.iter().flat_map(|(_, statements)| statements);
    // A script may have a `LEFT` or a `move` of its own, with any meaning.
    let own = HashSet::<&str>::from_iter(all().flat_map(|statement| own_names(statement)));
    files.iter().find_map(|(path, statements)| {
        let (line, text) = statements.iter().find_map(|statement| in_statement(statement, &own))?;
        Some(MixUp { text, location: Location { file: (*path).into(), line: line as u32 + 1 } })
    })
}

/// Those that a statement may be giving a meaning to.
fn own_names<'a>(statement: &[Token<'a>]) -> Vec<&'a str> {
    let is_action = |name: &str| ACTIONS.iter().any(|(action, ..)| *action == name);
    let is_definition = statement.iter().any(|(word, _)| matches!(*word, "def" | "void"));
    let only_uses = matches!(statement[0].0, "import" | "from")
        || statement.iter().any(|(word, _)| is_action(word));
    let is_bare = |&at: &usize| at == 0 || statement[at - 1].0 != ".";
    let places = (0..statement.len()).filter(is_bare).filter(|_| is_definition || !only_uses);
    places.map(|at| statement[at].0).collect()
}

fn in_statement(statement: &[Token<'_>], own: &HashSet<&str>) -> Option<(usize, String)> {
    let is_of_sdk = |at: usize| match statement[..at] {
        [.., (owner, _), (".", _)] => OWNERS.contains(&owner),
        _ => !own.contains(statement[at].0),
    };
    statement.iter().enumerate().find_map(|(at, &(word, line))| {
        let (_, wrong, fix) = ACTIONS.iter().find(|(action, ..)| *action == word)?;
        let [("(", _), inside @ ..] = &statement[at + 1..] else { return None };
        let length = inside.iter().position(|(word, _)| *word != "." && !OWNERS.contains(word))?;
        let [(name, _), (")", _), ..] = inside[length..] else { return None };
        (wrong.contains(&name) && is_of_sdk(at) && is_of_sdk(at + 2 + length))
            .then(|| (line, format!("calls {word}({name}) in line {}. {fix}", line + 1)))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_sdks_own_names_count() {
        use Language::{Java, Python};
        for (language, text, line) in [
            (Python, "import tank\ntank.move(tank.LEFT)", Some(2)),
            (Python, "from tank import move, RIGHT\n\nif 1: move(RIGHT)", Some(3)),
            (Python, "tank.rotateTurret(tank.Direction.NORTH)", Some(1)),
            (Python, "LEFT = 3\ntank.move(tank.LEFT)", Some(2)),
            (Java, "void maneuver() {\nrotateTurret(left);\nmove(left);\n}", Some(3)),
            (Python, "tank.move(tank.WEST); tank.rotateTurret(tank.LEFT)", None),
            (Python, "LEFT, RIGHT = tank.WEST, tank.EAST\ntank.move(LEFT)", None),
            (Python, "def move(side): pass\nmove(tank.LEFT)", None),
            (Python, "cursor.move(tank.LEFT); tank.move(keys.LEFT)", None),
            (Python, "# tank.move(tank.LEFT)\nprint('move(LEFT)'); tank.move(", None),
            (Java, "int left = west;\nmove(left);", None),
            (Java, "void go(int left) { move(left); }", None),
        ] {
            let found = first(language, [("main", text)]).map(|found| found.location.line);
            assert_eq!(found, line, "{text}");
        }
    }
}
