//! What a Python file imports and defines, as far as its text shows.

use std::collections::HashSet;

use tank_games::Game;

use crate::languages::Role;

const INVISIBLE: [char; 10] = [
    '\u{ad}', '\u{200b}', '\u{200c}', '\u{200d}', '\u{200e}', '\u{200f}', '\u{202a}', '\u{202c}',
    '\u{2060}', '\u{feff}',
];

pub(super) fn role_of(text: &str) -> Role {
    let code = without_strings_and_comments(text);
    let defined = code.lines().filter_map(|line| match line.trim().split_once(' ')? {
        ("def" | "class", name) => Some(first_name(name)),
        _ => None,
    });
    let defined = HashSet::<&str>::from_iter(defined);
    let top = || code.lines().filter(|line| line.starts_with(is_in_identifier));
    let is_entry_point = |name: &str| Game::ALL.iter().any(|game| game.entry_point() == name);
    let imports = top().filter(|line| first_name(line) == "from");
    let imported = imports
        .filter_map(|line| line.split_once(" import "))
        .flat_map(|(_, names)| names.split(|c| !is_in_identifier(c)));
    if defined.iter().copied().chain(top().map(first_name)).chain(imported).any(is_entry_point)
        || top().any(|line| first_name(line) == "while")
    {
        return Role::Bot;
    }
    let only_defines = |line: &str| match first_name(line) {
        "import" | "from" | "def" | "class" => true,
        "for" | "if" | "with" | "try" | "match" => false,
        _ => line.split_once('=').is_some_and(|(name, value)| {
            let mut words = value.split(|c| !is_in_identifier(c));
            !name.contains('(') && !words.any(|word| defined.contains(word))
        }),
    };
    if top().all(only_defines) { Role::Helper } else { Role::Program }
}

/// Those that it imports. Of several, only those whose entry point it defines, if there are any.
pub(super) fn games_in(text: &str) -> Vec<Game> {
    let code = without_strings_and_comments(text);
    let (mut imported, mut defined) = (Vec::new(), Vec::new());
    for statement in code.split(['\n', ';', ':']).map(str::trim) {
        match statement.split_once(char::is_whitespace) {
            Some(("import", modules)) => imported.extend(modules.split(',').map(first_name)),
            Some(("from", module)) => imported.push(first_name(module)),
            Some(("def", function)) => defined.push(first_name(function)),
            _ => {}
        }
    }
    let mut games = Game::ALL.to_vec();
    games.retain(|game| imported.contains(&game.name()));
    if games.iter().any(|game| defined.contains(&game.entry_point())) {
        games.retain(|game| defined.contains(&game.entry_point()));
    }
    games
}

fn first_name(code: &str) -> &str {
    code.trim_start().split(|c| !is_in_identifier(c)).next().unwrap_or_default()
}

fn is_in_identifier(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

/// Lines that end in a backslash are joined too.
fn without_strings_and_comments(mut text: &str) -> String {
    let mut code = String::new();
    while let Some(at) = text.find(['#', '"', '\'', '\\']) {
        let (before, rest) = text.split_at(at);
        code.extend([before, " "]);
        text = match rest.as_bytes() {
            [b'#', ..] => &rest[rest.find('\n').unwrap_or(rest.len())..],
            [b'\\', ..] => rest.strip_prefix("\\\n").unwrap_or(&rest[1..]),
            [a, b, c, ..] if a == b && b == c => after_string(&rest[3..], &rest[..3]),
            _ => after_string(&rest[1..], &rest[..1]),
        };
    }
    // Such a character comes from pasting. Python itself refuses it, with its line and its number.
    (code + text).replace(INVISIBLE, "").replace('\u{a0}', " ")
}

/// A short string that is never closed ends with its line, so that the rest is still read.
pub(super) fn after_string<'a>(inside: &'a str, quote: &str) -> &'a str {
    let mut characters = inside.char_indices();
    while let Some((at, character)) = characters.next() {
        match character {
            '\\' => _ = characters.next(),
            '\n' if quote.len() == 1 => return &inside[at..],
            _ if inside[at..].starts_with(quote) => return &inside[at + quote.len()..],
            _ => {}
        }
    }
    ""
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_game_is_known_by_an_import_and_by_nothing_else() {
        for text in [
            "import tank",
            "import math, tank as t",
            "import math; from tank import *",
            "try: import tank\nexcept ImportError: pass",
            "def f():\n\timport\ttank",
            "import math, \\\n  tank",
            "from tank._geometry import Point",
            "'''\nimport snark\n'''\n# import atlas\nimport tank",
            "x = '\\''; import tank",
            "print('never closed\nimport tank",
            "import tank, snark\ndef maneuver(): pass",
        ] {
            assert_eq!(games_in(text), [Game::Tank], "{text}");
        }
        for text in [
            "import tanks",
            "from . import tank",
            "from my import tank",
            "s = 'import tank'",
            "import my.tank",
            "tank = 1",
        ] {
            assert_eq!(games_in(text), [], "{text}");
        }
        assert_eq!(games_in("import atlas, snark"), [Game::Snark, Game::Atlas]);
    }

    #[test]
    fn a_script_that_only_defines_things_is_a_helper() {
        for (text, role) in [
            ("def maneuver(): pass", Role::Bot),
            ("maneuver = make()", Role::Bot),
            ("from brain import aim, maneuver", Role::Bot),
            ("while True:\n  tank.fire()", Role::Bot),
            ("tank.move(steps=1)", Role::Program),
            ("def main(): pass\nresult = main()", Role::Program),
            (
                "'Shared.'\nHOME = tank.Point(\n  1, 2\n)\n@cache\ndef go():\n  tank.move(1)",
                Role::Helper,
            ),
        ] {
            assert_eq!(role_of(&format!("import tank\n{text}")), role, "{text}");
        }
    }
}
