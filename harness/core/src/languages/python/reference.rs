//! A game's Python module in brief, read from the SDK's own docstrings.

use std::iter::Peekable;
use std::str::Lines;

use tank_games::{Game, Rules, TankRules};

use crate::languages::Reference;

const QUOTES: &str = "\"\"\"";
const MAX_VALUE_BYTES: usize = 24;

/// Whether these rules give a name, which starts with its module, anything to tell.
fn is_of_use(name: &str, rules: &TankRules) -> bool {
    match name.strip_prefix("tank.").unwrap_or_default() {
        "wall" | "walls" | "Walls" => rules.walls > 0,
        "beacon" | "beacons" | "beacon_ticks" | "BEACON_REACH" => rules.beacons > 0,
        "cell" | "Cell" | "CELLS" | "CELL_PIXELS" | "COLUMNS" | "ROWS" => {
            rules.walls + rules.beacons > 0
        }
        "score" | "enemy_score" => rules.beacons > 0 || rules.hit_score > 0,
        "reloading" | "enemy_reloading" => rules.reload_ticks > 0,
        _ => true,
    }
}

pub(super) fn of(game: Game, rules: &Rules) -> Vec<Reference> {
    let folder = format!("{game}/");
    let mut files = Vec::from_iter(
        tank_sdk::PYTHON_FILES
            .iter()
            .filter_map(|(path, text)| Some((path.strip_prefix(&folder)?, *text))),
    );
    let exports =
        files.iter().find(|(name, _)| *name == "__init__.py").map_or("", |(_, text)| text);
    files.retain(|(name, _)| !["_abi.py", "_practice.py"].contains(name));
    files.sort_by_key(|(name, _)| (*name != "_abi.pyi", *name != "__init__.py"));
    let is_exported = |item: &Reference| {
        let first = item.name.split('.').next().unwrap_or_default();
        exports.contains(&format!("\"{first}\""))
            && is_of_use(&format!("{game}.{first}"), &rules.tank)
    };
    let mut items: Vec<Reference> = Vec::new();
    for item in files.into_iter().flat_map(|(_, text)| items_in(text)).filter(is_exported) {
        // The module's own function takes the place of the ABI's of that name.
        match items.iter_mut().find(|known| known.name == item.name) {
            Some(earlier) => *earlier = item,
            None => items.push(item),
        }
    }
    for at in 0..items.len() {
        let meant = items[at]
            .parameters
            .strip_prefix(" = ")
            .filter(|value| value.starts_with(char::is_lowercase) && !value.contains('('));
        if let Some(meant) = meant.map(str::to_owned) {
            let original = items.iter().find(|other| other.name == meant);
            let (parameters, text) = original.map_or(("()".into(), String::new()), |own| {
                (own.parameters.clone(), own.text.clone())
            });
            (items[at].parameters, items[at].text) =
                (parameters, format!("The same as {meant}. {text}").trim().into());
        }
    }
    items
}

fn items_in(source: &str) -> Vec<Reference> {
    let (mut items, mut lines) = (Vec::new(), source.lines().peekable());
    let (mut class, mut decorator) = ("", "");
    while let Some(line) = lines.next() {
        let (code, is_inner) = (line.trim_start(), line.starts_with(' '));
        if code.starts_with(QUOTES) && code.matches(QUOTES).count() == 1 {
            lines.find(|line| line.contains(QUOTES));
            continue;
        } else if code.starts_with('@') {
            decorator = code;
            continue;
        }
        let decorator = std::mem::take(&mut decorator);
        let (keyword, rest) = code
            .split_once(' ')
            .filter(|(word, _)| ["def", "class"].contains(word))
            .unwrap_or(("", code));
        let (name, after) = rest.split_at(
            rest.find(|letter: char| !letter.is_alphanumeric() && letter != '_')
                .unwrap_or(rest.len()),
        );
        if !is_inner && !code.is_empty() {
            class = if keyword == "class" { name } else { "" };
        }
        let is_in_function = is_inner && (class.is_empty() || line.starts_with("     "));
        let (parameters, is_method) = match keyword {
            _ if is_in_function || name.is_empty() || name.starts_with('_') => continue,
            "def" => {
                let mut heading = rest.to_owned();
                while !heading.ends_with(':')
                    && !heading.ends_with("...")
                    && let Some(more) = lines.next()
                {
                    heading += more.trim();
                }
                let list =
                    if decorator == "@property" { String::new() } else { parameters(&heading) };
                (list, is_inner && decorator != "@staticmethod")
            }
            "class" => (String::new(), false),
            _ if after.starts_with(" = ") => (
                Some(after)
                    .filter(|value| value.len() <= MAX_VALUE_BYTES)
                    .unwrap_or_default()
                    .into(),
                false,
            ),
            _ if after.starts_with(": ") && is_inner => (String::new(), true),
            _ => continue,
        };
        let text = first_paragraph(&mut lines);
        // A function without one is only the ABI's, and the module has its own.
        if keyword != "def" || !text.is_empty() {
            let name = if is_inner { format!("{class}.{name}") } else { name.into() };
            items.push(Reference { name, parameters, text, is_method });
        }
    }
    items
}

/// Of the docstring that comes next, if one does.
fn first_paragraph(lines: &mut Peekable<Lines<'_>>) -> String {
    let Some(first) = lines.next_if(|line| line.trim_start().starts_with(QUOTES)) else {
        return String::new();
    };
    let mut text = first.trim()[QUOTES.len()..].to_owned();
    while !text.ends_with(QUOTES)
        && let Some(more) = lines.next()
    {
        text = format!("{text}\n{}", more.trim());
    }
    text.trim_end_matches(QUOTES).split("\n\n").next().unwrap_or_default().trim().replace('\n', " ")
}

/// Without their types.
fn parameters(heading: &str) -> String {
    let list = heading
        .split_once('(')
        .and_then(|(_, rest)| rest.rsplit_once(')'))
        .map_or("", |(list, _)| list);
    let outside_brackets = String::from_iter(list.split(['[', ']']).step_by(2));
    let names = outside_brackets
        .split(',')
        .filter_map(|parameter| parameter.split([':', '=']).next())
        .map(str::trim);
    format!(
        "({})",
        Vec::from_iter(names.filter(|name| !["", "/", "*", "self", "cls"].contains(name)))
            .join(", ")
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_game_lists_what_it_exports_with_its_first_paragraph() {
        let find =
            |game, name| of(game, &Rules::default()).into_iter().find(|item| item.name == name);
        let fire = find(Game::Tank, "fire").unwrap();
        assert!(fire.parameters == "()" && fire.text.ends_with("always worth trying."));
        assert_eq!(find(Game::Tank, "Point.distance_to").unwrap().parameters, "(other)");
        assert_eq!(find(Game::Snark, "shoot").unwrap().parameters, "(x, y)");
        assert!(find(Game::Atlas, "recite").is_some() && find(Game::Tank, "field").is_none());
    }

    #[test]
    fn properties_constants_and_other_names_are_written_as_they_are_used() {
        let written = |game, name| {
            let item =
                of(game, &Rules::default()).into_iter().find(|item| item.name == name).unwrap();
            (item.parameters, item.is_method)
        };
        for (game, name, parameters, is_method) in [
            (Game::Tank, "Pose.position", "", true),
            (Game::Tank, "Point.x", "", true),
            (Game::Snark, "Hint.dx", "", true),
            (Game::Snark, "Hint.HIT", " = 0", false),
            (Game::Tank, "RANGE", " = 200", false),
            (Game::Tank, "LEFT", " = Rotation.LEFT", false),
            (Game::Tank, "CENTER", "", false),
            (Game::Tank, "drive", "(direction)", false),
        ] {
            assert_eq!(written(game, name), (parameters.into(), is_method), "{name}");
        }
    }

    #[test]
    fn only_the_beacons_rules_list_walls_and_scores() {
        let beacons = Rules { tank: tank_games::tank::Preset::Beacons.rules(), ..Rules::default() };
        for name in ["walls", "Cell.at", "beacons", "score", "reloading"] {
            let has = |rules: &Rules| of(Game::Tank, rules).iter().any(|item| item.name == name);
            assert!(has(&beacons) && !has(&Rules::default()), "{name}");
        }
    }
}
