//! Reads a `.py` file far enough to know its game. Only Python, in the sandbox, judges the rest.

use std::collections::HashSet;

use encoding_rs::Encoding;
use tank_arena::Script;
use tank_games::Game;

use super::Rejection;
use crate::text;

pub const MAX_SCRIPT_BYTES: usize = 128 << 10;

pub(super) fn read(file: Vec<u8>) -> Result<Script, Rejection> {
    let refuse = |reason: String| Err(Rejection::Refused(reason));
    if file.len() > MAX_SCRIPT_BYTES {
        let limit = MAX_SCRIPT_BYTES >> 10;
        return refuse(format!(
            "it is past the limit of {limit} KiB for a script; make it shorter"
        ));
    }
    if file.starts_with(b"\0asm") {
        return refuse("it is a WebAssembly module; rename it to end in .wasm".into());
    }
    let text = text_of(&file)?;
    if text.contains('\0') {
        return refuse("it is not plain text; save it from your editor as UTF-8".into());
    }
    let games = games_in(&text);
    if games.is_empty() {
        return refuse(
            "it imports no game; start it with `import tank`, `import snark` or `import atlas`"
                .into(),
        );
    }
    Ok(Script { file, text, games })
}

pub(crate) fn text_of(file: &[u8]) -> Result<String, Rejection> {
    Ok(with_plain_line_ends(&decode(file)?))
}

/// None for a file that is no bot. A script that would be refused still has its game.
pub(crate) fn games_of(file: &[u8]) -> Vec<Game> {
    games_in(&skimmed(file))
}

/// What a script is for, as far as its text shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// It defines an entry point, or loops at its top level.
    Bot,
    /// It does something at its top level: it is a bot without an entry point, or a test.
    Program,
    /// It only defines things, for another file to import.
    Helper,
}

pub(crate) fn role_of(file: &[u8]) -> Role {
    let code = without_strings_and_comments(&skimmed(file));
    let defined = code.lines().filter_map(|line| match line.trim().split_once(' ')? {
        ("def" | "class", name) => Some(first_name(name)),
        _ => None,
    });
    let defined = HashSet::<&str>::from_iter(defined);
    let top = || code.lines().filter(|line| line.starts_with(is_in_identifier));
    let is_entry_point = |name: &str| Game::ALL.iter().any(|game| game.entry_point() == name);
    if defined.iter().copied().chain(top().map(first_name)).any(is_entry_point)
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

fn skimmed(file: &[u8]) -> String {
    with_plain_line_ends(&text::decode(&file[..file.len().min(MAX_SCRIPT_BYTES)]))
}

fn with_plain_line_ends(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// As in Python, a coding line counts for more than the look of the bytes.
fn decode(file: &[u8]) -> Result<String, Rejection> {
    let Some(name) = coding_line(file).filter(|_| !file.is_ascii()) else {
        return Ok(text::decode(file));
    };
    match encoding_named(&name).map(|encoding| encoding.decode(file)) {
        Some((text, _, false)) => Ok(text.into_owned()),
        _ => Err(Rejection::Refused(format!(
            "it cannot be read as {name}, which its coding line names; remove that line, and save it as UTF-8"
        ))),
    }
}

fn coding_line(file: &[u8]) -> Option<String> {
    const MAX_NAME_CHARS: usize = 40;
    let start = with_plain_line_ends(&String::from_utf8_lossy(file));
    let comments = start.lines().take(2).map(str::trim);
    let mut comments = comments.take_while(|line| line.is_empty() || line.starts_with('#'));
    let (_, rest) =
        comments.find_map(|it| it.split_once("coding:").or(it.split_once("coding=")))?;
    let is_in_name = |c: &char| c.is_ascii_alphanumeric() || "-_.".contains(*c);
    Some(rest.trim_start().chars().take_while(is_in_name).take(MAX_NAME_CHARS).collect())
}

/// Python spells some names in other ways than the web does.
fn encoding_named(name: &str) -> Option<&'static Encoding> {
    let name = name.to_lowercase().replace('_', "-");
    let label = match name.as_str() {
        "utf-8-sig" | "utf-8-unix" | "utf-8-dos" => "utf-8",
        "cp932" => "shift_jis",
        "cp936" => "gbk",
        "cp949" => "euc-kr",
        "cp950" => "big5",
        "mac-roman" => "macintosh",
        other => other,
    };
    [label, &label.replace('-', "")].into_iter().find_map(|it| Encoding::for_label(it.as_bytes()))
}

/// Those that it imports. Of several, only those whose entry point it defines, if there are any.
fn games_in(text: &str) -> Vec<Game> {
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
    code + text
}

/// A short string that is never closed ends with its line, so that the rest is still read.
pub(crate) fn after_string<'a>(inside: &'a str, quote: &str) -> &'a str {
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
            ("while True:\n  tank.fire()", Role::Bot),
            ("tank.move(steps=1)", Role::Program),
            ("def main(): pass\nresult = main()", Role::Program),
            (
                "'Shared.'\nHOME = tank.Point(\n  1, 2\n)\n@cache\ndef go():\n  tank.move(1)",
                Role::Helper,
            ),
        ] {
            assert_eq!(role_of(format!("import tank\n{text}").as_bytes()), role, "{text}");
        }
    }

    #[test]
    fn a_coding_line_is_obeyed_or_named() {
        let text = |file: &[u8]| read(file.to_vec()).map(|script| script.text);
        let polish = text(b"#!/usr/bin/python\r\n# -*- coding: cp1250 -*-\r\nimport tank # \xb3");
        assert!(polish.unwrap().ends_with("-*-\nimport tank # ł"));
        assert!(text(b"# coding=latin_1\nimport tank # \xe9").unwrap().ends_with('é'));
        let mislabelled = text(b"# coding: utf-8\nimport tank # \xe9").unwrap_err();
        assert!(mislabelled.to_string().contains("cannot be read as utf-8"));
    }
}
