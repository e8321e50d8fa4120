//! Java.

mod imports;
mod reference;
mod tokens;

use tank_games::{Game, Rules};
use tokens::pieces;

use super::{Folder, Reader, Reference, Role, Token, Words, with_plain_line_ends};

/// Each with whether it takes arguments.
const MAP_CALLS: [(&str, bool); 4] =
    [("beacon", true), ("beacons", false), ("wall", true), ("walls", false)];

pub(super) struct Java;

/// The class that its bots extend, and the method that they have.
fn base_of(game: Game) -> (&'static str, &'static str) {
    match game {
        Game::Tank => ("Tank", "maneuver"),
        Game::Snark => ("SnarkHunter", "hunt"),
        Game::Atlas => ("AtlasPlayer", "takeTurn"),
    }
}

/// For each class that extends one, whether it is abstract, and the last word of that one's name.
fn subclasses<'a>(words: &[&'a str]) -> Vec<(bool, &'a str)> {
    let parent = |at: usize| {
        let mut depth = 0;
        let mut head =
            words[at..].iter().take(tokens::MAX_HEAD).take_while(|word| **word != "{").filter(
                |word| {
                    depth += i32::from(**word == "<") - i32::from(**word == ">");
                    depth == 0 && **word != ">"
                },
            );
        head.find(|word| **word == "extends")?;
        let modifiers = words[..at].iter().rev().take(4).take_while(|word| tokens::is_name(word));
        Some((
            { modifiers }.any(|word| *word == "abstract"),
            *head.take_while(|word| **word != "implements").last()?,
        ))
    };
    let starts =
        (0..words.len()).filter(|&at| words[at] == "class" && words[..at].last() != Some(&"."));
    starts.filter_map(parent).collect()
}

fn words_of(text: &str) -> Vec<&str> {
    pieces(text).map(|token| token.0).collect()
}

impl Reader for Java {
    fn decode(&self, file: &[u8]) -> Result<String, String> {
        Ok(with_plain_line_ends(&crate::text::decode(file)))
    }

    fn comment_mark(&self) -> &'static str {
        "//"
    }

    /// With the wrong capitals, it is the compiler that tells the student.
    fn games(&self, text: &str) -> Vec<Game> {
        let all = subclasses(&words_of(text));
        Game::ALL
            .into_iter()
            .filter(|&game| all.iter().any(|own| own.1.eq_ignore_ascii_case(base_of(game).0)))
            .collect()
    }

    fn line_for(&self, game: Game) -> String {
        format!("class Bot extends {}", base_of(game).0)
    }

    fn words(&self, game: Game) -> Words {
        let (base, entry_point) = base_of(game);
        Words {
            plays_nothing: "has no class that plays a game",
            library: format!("class `{base}`"),
            prefix: String::new(),
            entry_point,
            fuel_left: "fuelLeft",
            summary: "It is Java 17, with `Math`, `Random`, the collections and streams, but no threads, files or windows. \
                The fields of your class last for the whole match. `System.out` writes to the match's log",
        }
    }

    fn role(&self, file_name: &str, text: &str) -> Role {
        let words = words_of(text);
        let is_entry_point = |pair: &[&str]| {
            pair[0] == "void" && Game::ALL.iter().any(|&game| base_of(game).1 == pair[1])
        };
        match subclasses(&words).iter().any(|(is_abstract, _)| !is_abstract) {
            _ if file_name.ends_with("Test.java") || words.contains(&"junit") => Role::Helper,
            true if words.windows(2).any(is_entry_point) => Role::Bot,
            true => Role::Program,
            false => Role::Helper,
        }
    }

    fn modules(&self, main: &str, folder: &dyn Folder) -> Vec<String> {
        imports::modules(main, folder)
    }

    /// A method of the bot's own may have such a name, but then it follows a type.
    fn needs_map(&self, text: &str) -> bool {
        let words = words_of(text);
        let follows_type = |word: &str| {
            !matches!(word, "return" | "else") && (tokens::is_name(word) || word == "]")
        };
        MAP_CALLS.iter().any(|&(name, has_arguments)| {
            let uses = Vec::from_iter(words.windows(4).filter(|own| own[1] == name));
            let is_call = |own: &&[&str]| own[2] == "(" && (own[3] != ")") == has_arguments;
            uses.iter().any(is_call)
                && !uses.iter().any(|own| follows_type(own[0]) && own[2] != "=")
        })
    }

    fn tokens<'a>(&self, text: &'a str) -> Vec<Token<'a>> {
        tokens::normalised(text)
    }

    fn statements<'a>(&self, text: &'a str) -> Vec<Vec<Token<'a>>> {
        tokens::statements(text)
    }

    fn starter(&self, game: Game, is_for_beacons: bool) -> &'static str {
        match game {
            Game::Tank if is_for_beacons => include_str!("starters/beacons/Bot.java"),
            Game::Tank => include_str!("starters/tank/Bot.java"),
            Game::Snark => include_str!("starters/snark/Bot.java"),
            Game::Atlas => include_str!("starters/atlas/Bot.java"),
        }
    }

    fn example_files(&self) -> Vec<(&'static str, &'static str)> {
        let tutorial = ("Tutorial.java", include_str!("examples/Bot.java"));
        tank_sdk::JAVA_EXAMPLES.iter().copied().chain([tutorial]).collect()
    }

    fn tutorial(&self, game: Game, is_for_beacons: bool) -> &'static str {
        if game == Game::Tank && !is_for_beacons {
            include_str!("lessons/tutorial-java.md")
        } else {
            ""
        }
    }

    fn reference(&self, game: Game, rules: &Rules) -> Vec<Reference> {
        reference::of(game, rules)
    }
}
