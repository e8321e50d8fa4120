//! What the harness asks of each language.

use serde::Serialize;
use tank_games::{Game, Rules};

/// Texts have `\n` at the end of each line. None needs to be a correct program.
pub trait Reader: Sync {
    /// An error is the reason for refusing the file.
    fn decode(&self, file: &[u8]) -> Result<String, String>;

    /// What starts a comment that lasts to the end of its line.
    fn comment_mark(&self) -> &'static str;

    /// Empty if it is no bot.
    fn games(&self, text: &str) -> Vec<Game>;

    /// What a script says to play this game.
    fn line_for(&self, game: Game) -> String;

    fn words(&self, game: Game) -> Words;

    fn role(&self, file_name: &str, text: &str) -> Role;

    /// The paths of the other files that a main file needs, directly or through each other.
    fn modules(&self, main: &str, folder: &dyn Folder) -> Vec<String>;

    /// Whether it asks about walls or beacons.
    fn needs_map(&self, text: &str) -> bool;

    /// Less all that a copier changes first: names, numbers, texts, comments and layout.
    fn tokens<'a>(&self, text: &'a str) -> Vec<Token<'a>>;

    /// The tokens of each statement, as they are written. No statement is empty.
    fn statements<'a>(&self, text: &'a str) -> Vec<Vec<Token<'a>>>;

    fn starter(&self, game: Game, is_for_beacons: bool) -> &'static str;

    /// The paths and texts of its versions of the example bots and of the `tutorial`'s, which are named for them.
    fn example_files(&self) -> Vec<(&'static str, &'static str)>;

    /// The manual's page, with the marks that make it the workbench's lessons. Empty if there is none.
    fn tutorial(&self, game: Game, is_for_beacons: bool) -> &'static str;

    /// What its SDK has for a game and is of use under these rules, with the functions of the ABI first.
    fn reference(&self, game: Game, rules: &Rules) -> Vec<Reference>;
}

/// An author's files. Paths start from the main file's folder, and may go up from there.
pub trait Folder {
    /// `None` for the main file itself.
    fn read(&self, path: &str) -> Option<Vec<u8>>;

    /// The names of the files in a folder, whose path is empty or ends with a slash.
    fn list(&self, folder: &str) -> Vec<String>;
}

/// A bot with more is refused when it is loaded, so no more need be found.
pub(crate) const MAX_FILES: usize = 64;

/// How pages and messages speak of a language's bots for one game.
#[derive(Serialize)]
pub struct Words {
    /// What is wrong with a file that plays no game, after its name.
    pub plays_nothing: &'static str,
    /// The module or the class that has the game's functions, and what is written before them.
    pub library: String,
    pub prefix: String,
    pub entry_point: &'static str,
    pub fuel_left: &'static str,
    /// What there is of the language. Code stands between backticks.
    pub summary: &'static str,
}

/// A token, and its line from 0.
pub type Token<'a> = (&'a str, usize);

/// How much a script does by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    /// It has an entry point, or a loop that takes its place.
    Bot,
    /// It does something when it is run.
    Program,
    /// It only defines things, or is named as a test.
    Helper,
}

#[derive(Serialize)]
pub struct Reference {
    /// As it is written after the module's name and a dot; a method has its class first.
    pub name: String,
    /// In brackets, for what is called. For a constant, its value after an equals sign.
    pub parameters: String,
    pub text: String,
    /// Whether it is written after an object, and not after its class.
    pub is_method: bool,
}

pub(crate) fn with_plain_line_ends(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}
