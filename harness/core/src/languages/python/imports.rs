//! The files that a Python file's imports could mean.

use tank_games::Game;

use super::tokens::statements;

pub(super) fn paths(own_path: &str, text: &str) -> Vec<String> {
    let mut modules: Vec<Vec<&str>> = Vec::new();
    for statement in statements(text) {
        let words = Vec::from_iter(statement.iter().map(|(word, _)| *word));
        let Some(at) = words.iter().position(|word| *word == "import") else { continue };
        let from = words[..at].iter().rposition(|word| *word == "from");
        let from = from.map_or(&[][..], |from| &words[from + 1..at]);
        let dots = from.iter().take_while(|word| **word == ".").count();
        let mut package = Vec::from_iter(own_path.split('/').filter(|_| dots > 0));
        package.truncate(package.len().saturating_sub(dots));
        package.extend(names(from));
        let imported = words[at + 1..].split(|word| *word == ",");
        modules.extend(imported.map(|name| package.iter().copied().chain(names(name)).collect()));
    }
    // A project has a copy of the game's module, for editors and tests.
    modules.retain(|parts| Game::ALL.iter().all(|game| parts.first() != Some(&game.name())));
    let stems =
        modules.iter().flat_map(|parts| (1..=parts.len()).map(|end| parts[..end].join("/")));
    stems.flat_map(|stem| [format!("{stem}/__init__.py"), format!("{stem}.py")]).collect()
}

/// The parts of `a.b as c`.
fn names<'a>(words: &[&'a str]) -> impl Iterator<Item = &'a str> {
    let is_name = |word: &&str| word.chars().all(|c| c.is_alphanumeric() || c == '_');
    words.iter().copied().take_while(|word| *word != "as").filter(is_name)
}
