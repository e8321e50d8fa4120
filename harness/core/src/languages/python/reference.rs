//! A game's Python module in brief, read from the SDK's own docstrings.

use tank_games::Game;

use crate::languages::Reference;

const QUOTES: &str = "\"\"\"";

pub(super) fn of(game: Game) -> Vec<Reference> {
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
    };
    let mut items: Vec<Reference> = Vec::new();
    for item in files.into_iter().flat_map(|(_, text)| items_in(text)).filter(is_exported) {
        // The module's own function takes the place of the ABI's of that name.
        match items.iter_mut().find(|known| known.name == item.name) {
            Some(earlier) => *earlier = item,
            None => items.push(item),
        }
    }
    items
}

fn items_in(source: &str) -> Vec<Reference> {
    let (mut items, mut class, mut lines) = (Vec::new(), "", source.lines().peekable());
    while let Some(line) = lines.next() {
        let Some((keyword @ ("def" | "class"), rest)) = line.trim_start().split_once(' ') else {
            continue;
        };
        let mut heading = rest.to_owned();
        while !heading.ends_with(':')
            && !heading.ends_with("...")
            && let Some(more) = lines.next()
        {
            heading += more.trim();
        }
        let name = rest.split(['(', ':']).next().unwrap_or_default();
        let is_method = line.starts_with(' ');
        if !is_method {
            class = if keyword == "class" { name } else { "" };
        }
        let Some(first) = lines.next_if(|line| line.trim_start().starts_with(QUOTES)) else {
            continue;
        };
        let mut text = first.trim()[QUOTES.len()..].to_owned();
        while !text.ends_with(QUOTES)
            && let Some(more) = lines.next().filter(|line| !line.is_empty())
        {
            text = format!("{text} {}", more.trim());
        }
        if !name.starts_with('_') {
            items.push(Reference {
                name: if is_method { format!("{class}.{name}") } else { name.into() },
                parameters: if keyword == "def" { parameters(&heading) } else { String::new() },
                text: text.trim_end_matches(QUOTES).into(),
                is_method,
            });
        }
    }
    items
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
        let find = |game, name| of(game).into_iter().find(|item| item.name == name);
        let fire = find(Game::Tank, "fire").unwrap();
        assert!(fire.parameters == "()" && fire.text.ends_with("always worth trying."));
        assert_eq!(find(Game::Tank, "Point.distance_to").unwrap().parameters, "(other)");
        assert_eq!(find(Game::Snark, "shoot").unwrap().parameters, "(x, y)");
        assert!(find(Game::Atlas, "recite").is_some() && find(Game::Tank, "field").is_none());
    }
}
