//! Loads bots, and settles which game they play. Nothing here builds one from source.

mod builtin;
mod rejection;

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

pub use builtin::{
    BEACONS_STARTER_WASM, builtin_wasm, builtins, builtins_named, load_builtin, starter_wasm,
};
pub(crate) use builtin::{RANDOM, is_example, opponent};
pub use rejection::{Rejection, list_games};
use tank_admission::limits::MAX_FILE_BYTES;
use tank_arena::{Arena, Bot, Options};
use tank_games::{Game, Rules};

use crate::error::{Context, Result, bail, ensure};
use crate::files;

/// One byte past the size limit, which is enough for a file to be refused.
pub(crate) const MAX_READ_BYTES: u64 = MAX_FILE_BYTES as u64 + 1;

/// The one way in which a file becomes a bot. Without a `game`, any will do.
pub(crate) fn load_for(
    arena: &Arena,
    name: &str,
    wasm: Vec<u8>,
    game: Option<Game>,
) -> Result<Bot, Rejection> {
    let bot = arena.load(name, wasm)?;
    match game.filter(|&game| !bot.plays(game)) {
        Some(wanted) => Err(Rejection::OtherGame { plays: bot.games().to_vec(), wanted }),
        None => Ok(bot),
    }
}

/// `submissions` is where other people's files lie, if anywhere. Whoever can put a file there
/// could put native code in a cache there, so such a cache is not used.
pub(crate) fn arena(rules: &Rules, options: &Options, submissions: Option<&Path>) -> Result<Arena> {
    rules.validate()?;
    let mut options = options.clone();
    options.cache.take_if(|cache| submissions.is_some_and(|dir| files::lies_within(cache, dir)));
    Ok(Arena::new(rules.clone(), options)?)
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Source {
    Builtin(&'static str),
    File(PathBuf),
}

impl Source {
    pub fn name(&self) -> String {
        match self {
            Source::Builtin(name) => (*name).to_owned(),
            Source::File(path) => {
                path.file_stem().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
            }
        }
    }

    /// `game` chooses among built-in bots of one name.
    pub(crate) fn read(&self, game: Option<Game>) -> Result<Vec<u8>> {
        match self {
            Source::File(path) => read_file(path),
            Source::Builtin(name) => {
                let wanted = game.unwrap_or_default().name();
                let builtin = builtins_named(name).min_by_key(|builtin| builtin.game != wanted);
                let builtin = builtin.with_context(|| format!("there is no built-in bot {name:?}"));
                Ok(builtin?.wasm.to_vec())
            }
        }
    }

    /// An error is a file that cannot be read.
    pub(crate) fn load(&self, arena: &Arena, game: Option<Game>) -> Result<Result<Bot, Rejection>> {
        Ok(load_for(arena, &self.name(), self.read(game)?, game))
    }
}

impl std::fmt::Display for Source {
    /// As it would be typed.
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Source::Builtin(name) => f.write_str(name),
            Source::File(path) => path.display().fmt(f),
        }
    }
}

pub fn read_file(path: &Path) -> Result<Vec<u8>> {
    let shown = path.display();
    ensure!(
        !path.is_dir(),
        "{shown} is a folder; give a .wasm file, or go into a bot project and give `.`"
    );
    match std::fs::File::open(path).and_then(|file| files::read_at_most(file, MAX_READ_BYTES)) {
        Err(error) if error.kind() == ErrorKind::NotFound => {
            bail!(
                "there is no file {shown}; check the path, or build the bot first with `harness build`"
            )
        }
        read => read.with_context(|| format!("cannot read {shown}")),
    }
}

/// The only game that is in every list; failing that, tanks.
pub(crate) fn common_game(lists: impl IntoIterator<Item = impl AsRef<[Game]>>) -> Game {
    let mut games = Game::ALL.to_vec();
    for list in lists {
        games.retain(|game| list.as_ref().contains(game));
    }
    if let [only] = games[..] { only } else { Game::default() }
}

/// Loads the bots of one request, which must all play the game.
pub fn load_all(
    arena: &Arena,
    sources: &[Source],
    chosen: Option<Game>,
) -> Result<(Game, Vec<Bot>)> {
    let load = |source: &Source, game| {
        let bot = load_for(arena, &source.name(), source.read(game)?, None);
        bot.with_context(|| format!("{source} cannot play"))
    };
    // A name that several games share says nothing about the game, so it is loaded last.
    let load_telling = |source: &Source| match source {
        Source::Builtin(name) if builtins_named(name).count() > 1 => Ok(None),
        _ => load(source, chosen).map(Some),
    };
    let telling: Vec<Option<Bot>> = sources.iter().map(load_telling).collect::<Result<_>>()?;
    let game = chosen.unwrap_or_else(|| common_game(telling.iter().flatten().map(Bot::games)));

    let mut bots = Vec::new();
    for (source, bot) in sources.iter().zip(telling) {
        let bot = bot.map_or_else(|| load(source, Some(game)), Ok)?;
        let plays = list_games(bot.games());
        ensure!(
            bot.plays(game),
            invalid: "{source} plays {plays}, not {game}; give bots of one game, and choose it with " [Game]
        );
        bots.push(bot);
    }
    Ok((game, bots))
}
