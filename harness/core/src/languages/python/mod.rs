//! Python.

mod coding;
mod imports;
mod outline;
mod reference;
mod tokens;

use std::collections::BTreeSet;

use tank_games::{Game, Rules};

use super::{Folder, MAX_FILES, Reader, Reference, Role, Token, Words, with_plain_line_ends};

const MAP_CALLS: [&str; 4] = ["tank.beacon(", "tank.beacons(", "tank.wall(", "tank.walls("];

pub(super) struct Python;

impl Reader for Python {
    fn decode(&self, file: &[u8]) -> Result<String, String> {
        Ok(with_plain_line_ends(&coding::decode(file)?))
    }

    fn comment_mark(&self) -> &'static str {
        "#"
    }

    fn games(&self, text: &str) -> Vec<Game> {
        outline::games_in(text)
    }

    fn line_for(&self, game: Game) -> String {
        format!("import {game}")
    }

    fn words(&self, game: Game) -> Words {
        Words {
            plays_nothing: "imports no game",
            library: format!("module `{game}`"),
            prefix: format!("{game}."),
            entry_point: game.entry_point(),
            fuel_left: "fuel_left",
            summary: "It is Python 3.13, with modules such as `math`, `random`, `collections` and `dataclasses`. \
                Variables at the top of your file last for the whole match. `print` writes to the match's log",
        }
    }

    fn role(&self, file_name: &str, text: &str) -> Role {
        let name = file_name.to_lowercase();
        match outline::role_of(text) {
            Role::Program if name.starts_with("test_") || name.ends_with("_test.py") => {
                Role::Helper
            }
            role => role,
        }
    }

    fn modules(&self, main: &str, folder: &dyn Folder) -> Vec<String> {
        let (mut waiting, mut seen, mut found) =
            (imports::paths("", main), BTreeSet::new(), Vec::new());
        while let Some(path) = waiting.pop().filter(|_| found.len() < MAX_FILES) {
            let Some(file) = seen.insert(path.clone()).then(|| folder.read(&path)).flatten() else {
                continue;
            };
            waiting.extend(imports::paths(
                &path,
                &self.decode(&file).unwrap_or_else(|_| crate::text::decode(&file)),
            ));
            found.push(path);
        }
        found
    }

    fn needs_map(&self, text: &str) -> bool {
        MAP_CALLS.iter().any(|call| text.contains(call))
    }

    fn tokens<'a>(&self, text: &'a str) -> Vec<Token<'a>> {
        tokens::normalised(text)
    }

    fn statements<'a>(&self, text: &'a str) -> Vec<Vec<Token<'a>>> {
        tokens::statements(text)
    }

    fn starter(&self, game: Game, is_for_beacons: bool) -> &'static str {
        match game {
            Game::Tank if is_for_beacons => include_str!("starters/beacons.py"),
            Game::Tank => include_str!("starters/tank.py"),
            Game::Snark => include_str!("starters/snark.py"),
            Game::Atlas => include_str!("starters/atlas.py"),
        }
    }

    /// The tutorial's is a copy, since a package embeds only its own files. A test holds it to the page.
    fn example_files(&self) -> Vec<(&'static str, &'static str)> {
        let tutorial = ("tutorial.py", include_str!("examples/tutorial.py"));
        tank_sdk::PYTHON_EXAMPLES.iter().copied().chain([tutorial]).collect()
    }

    fn tutorial(&self, game: Game, is_for_beacons: bool) -> &'static str {
        match game {
            Game::Tank if is_for_beacons => include_str!("lessons/tutorial-beacons.md"),
            Game::Tank => include_str!("lessons/tutorial.md"),
            Game::Snark => include_str!("lessons/tutorial-snark.md"),
            Game::Atlas => include_str!("lessons/tutorial-atlas.md"),
        }
    }

    fn reference(&self, game: Game, rules: &Rules) -> Vec<Reference> {
        reference::of(game, rules)
    }
}
