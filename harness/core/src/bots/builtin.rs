//! The bots that are inside the program.

use std::sync::LazyLock;

use tank_arena::{Arena, Bot};
use tank_bots::{BUILTINS, Builtin};
use tank_games::{Game, Language, Rules};

use crate::error::{Result, bail};
use crate::languages;

/// The opponent of a bot that plays alone, and of grading.
pub(crate) const RANDOM: &str = "random";

pub fn builtins(game: Game) -> impl Iterator<Item = &'static Builtin> {
    BUILTINS.iter().filter(move |builtin| builtin.game == game.name())
}

pub(crate) fn has_beacons(game: Game, rules: &Rules) -> bool {
    game.info().is_real_time && rules.tank.beacons > 0
}

/// The built-in bots that suit these rules.
pub(crate) fn examples(
    game: Game,
    rules: &Rules,
) -> impl Iterator<Item = &'static Builtin> + use<> {
    let has_beacons = has_beacons(game, rules);
    builtins(game).filter(move |bot| bot.name == RANDOM || bot.is_for_beacons() == has_beacons)
}

/// One for each game that has a bot of this name.
pub fn builtins_named(name: &str) -> impl Iterator<Item = &'static Builtin> {
    BUILTINS.iter().filter(move |builtin| builtin.name == name)
}

pub fn builtin_wasm(game: Game, name: &str) -> Result<&'static [u8]> {
    let Some(builtin) = builtins(game).find(|builtin| builtin.name == name) else {
        let names: Vec<&str> = builtins(game).map(|builtin| builtin.name).collect();
        bail!("there is no built-in {game} bot {name:?}; choose from {}", names.join(", "));
    };
    Ok(builtin.wasm)
}

pub fn load_builtin(arena: &Arena, game: Game, name: &str) -> Result<Bot> {
    Ok(super::load_for(arena, name, super::BotFile::wasm(builtin_wasm(game, name)?), Some(game))?)
}

/// A built-in bot for the second seat, if the game has one.
pub(crate) fn opponent(arena: &Arena, game: Game, name: &str) -> Result<Option<Bot>> {
    (!game.is_solo()).then(|| load_builtin(arena, game, name)).transpose()
}

/// A build of the unchanged starter, which plays the same in every language.
pub fn starter_wasm(game: Game) -> &'static [u8] {
    match game {
        Game::Tank => include_bytes!("starters/tank.wasm"),
        Game::Snark => include_bytes!("starters/snark.wasm"),
        Game::Atlas => include_bytes!("starters/atlas.wasm"),
    }
}

/// The same for `harness new --preset beacons`.
pub const BEACONS_STARTER_WASM: &[u8] = include_bytes!("starters/beacons.wasm");

/// Whether this is a starter in any language, unchanged.
pub(crate) fn is_starter(game: Game, file: &[u8]) -> bool {
    let script = |language, beacons| languages::reader(language).starter(game, beacons).as_bytes();
    let is_script = |&language| [script(language, false), script(language, true)].contains(&file);
    [starter_wasm(game), BEACONS_STARTER_WASM].contains(&file)
        || Language::ALL.iter().any(is_script)
}

/// A language's version of an example bot, or of the `tutorial`'s, with the files that it imports.
pub fn example_script(language: Language, name: &str) -> Option<String> {
    let files = Examples(languages::reader(language).example_files());
    let is_main =
        |path: &str| path.eq_ignore_ascii_case(&format!("{name}.{}", language.info().extension));
    let (_, main) = files.0.iter().find(|(path, _)| is_main(path))?;
    String::from_utf8(super::script::with_imports(language, main.as_bytes().into(), &files)).ok()
}

struct Examples(Vec<(&'static str, &'static str)>);

impl languages::Folder for Examples {
    fn read(&self, path: &str) -> Option<Vec<u8>> {
        Some(self.0.iter().find(|own| own.0 == path)?.1.into())
    }

    fn list(&self, folder: &str) -> Vec<String> {
        self.0.iter().filter(|_| folder.is_empty()).map(|own| own.0.into()).collect()
    }
}

/// Whether this is a built-in bot of any release, or an example in another language, unchanged.
pub(crate) fn is_example(file: &[u8]) -> bool {
    static SCRIPTS: LazyLock<Vec<String>> = LazyLock::new(|| {
        let of =
            |language| BUILTINS.iter().filter_map(move |bot| example_script(language, bot.name));
        Language::ALL.into_iter().flat_map(of).collect()
    });
    tank_bots::all_versions().chain(SCRIPTS.iter().map(String::as_bytes)).any(|known| known == file)
}
