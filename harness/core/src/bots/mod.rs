//! Loads bots, and settles which game they play. Nothing here builds one from source.

mod builtin;
mod format;
mod rejection;
pub(crate) mod script;

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

pub use builtin::{
    BEACONS_STARTER_WASM, builtin_wasm, builtins, builtins_named, example_script, load_builtin,
    starter_wasm,
};
pub(crate) use builtin::{RANDOM, examples, has_beacons, is_example, is_starter, opponent};
pub use format::{BotFile, Format};
pub use rejection::{Rejection, list_games};
pub use script::{MAX_SCRIPT_BYTES, main_file_in_errors, mark as file_mark, script_text};
use tank_admission::limits::MAX_FILE_BYTES;
use tank_arena::{Arena, Bot};
use tank_games::{Game, Rules, Taken};

use crate::error::{Context, Result, bail, ensure};
use crate::{files, languages};

/// One byte past the size limit, which is enough for a file to be refused.
pub(crate) const MAX_READ_BYTES: u64 = MAX_FILE_BYTES as u64 + 1;

/// The one way in which a file becomes a bot. Without a `game`, any will do.
pub(crate) fn load_for(
    arena: &Arena,
    name: &str,
    BotFile { format, bytes }: BotFile,
    game: Option<Game>,
) -> Result<Bot, Rejection> {
    let check_game = |plays: &[Game]| match game.filter(|game| !plays.contains(game)) {
        Some(wanted) => Err(Rejection::OtherGame { plays: plays.to_vec(), wanted }),
        None => Ok(()),
    };
    match format {
        Format::Wasm => {
            if let Some(language) = script::language_of_text(&bytes) {
                let end = language.info().extension;
                return Err(Rejection::Unopened(format!(
                    "it is a {language} script; rename it to end in .{end}"
                )));
            }
            let bot = arena.load(name, bytes)?;
            check_game(bot.games()).map(|()| bot)
        }
        Format::Script(language) => {
            let script = script::read(language, bytes)?;
            check_game(&script.games)?;
            Ok(arena.load_script(name, script)?)
        }
    }
}

/// For what a team hands in. The contest's own opponents may be in any language.
pub(crate) fn check_language(rules: &Rules, file: &BotFile) -> Result<(), Rejection> {
    let own = Taken(file.format.language());
    if file.format.is_taken_under(rules) || is_example(&file.bytes) {
        return Ok(());
    }
    let title = |&Taken(own): &Taken| own.map_or("WebAssembly", |own| own.info().title);
    let taken = Vec::from_iter(rules.languages.iter().map(title)).join(" or ");
    Err(Rejection::refused(format!(
        "it is in {}, and this contest takes only {taken}; write it in that",
        title(&own)
    )))
}

/// The games that a file says it plays. Nothing is compiled for this.
pub(crate) fn games_of(BotFile { format, bytes }: &BotFile, rules: &Rules) -> Vec<Game> {
    match format {
        Format::Wasm => {
            tank_admission::admit(bytes, rules.memory_mib).map_or(Vec::new(), |module| module.games)
        }
        Format::Script(language) => script::games_of(*language, bytes),
    }
}

/// Whether it asks about walls or beacons.
pub fn needs_map(BotFile { format, bytes }: &BotFile) -> bool {
    match format.language() {
        Some(language) => languages::reader(language).needs_map(&String::from_utf8_lossy(bytes)),
        None => {
            tank_admission::imports_of(bytes).into_iter().flatten().any(|import| import.needs_map())
        }
    }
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

    /// A file of any other name is taken for a module.
    pub fn format(&self) -> Format {
        match self {
            Source::Builtin(_) => Format::Wasm,
            Source::File(path) => Format::of_path(path).unwrap_or(Format::Wasm),
        }
    }

    /// `game` chooses among built-in bots of one name.
    pub fn read(&self, game: Option<Game>) -> Result<BotFile> {
        match self {
            Source::File(path) => {
                let (format, mut bytes) = (self.format(), read_file(path)?);
                if let Format::Script(language) = format {
                    bytes = script::with_imports(language, bytes, &Beside(path));
                }
                Ok(BotFile { format, bytes })
            }
            Source::Builtin(name) => {
                let wanted = game.unwrap_or_default().name();
                let builtin = builtins_named(name).min_by_key(|builtin| builtin.game != wanted);
                let builtin = builtin.with_context(|| format!("there is no built-in bot {name:?}"));
                Ok(BotFile::wasm(builtin?.wasm))
            }
        }
    }

    /// As a team's bot. An error is a file that cannot be read.
    pub(crate) fn load(&self, arena: &Arena, game: Option<Game>) -> Result<Result<Bot, Rejection>> {
        let file = self.read(game)?;
        Ok(check_language(arena.rules(), &file)
            .and_then(|()| load_for(arena, &self.name(), file, game)))
    }
}

/// The files around a main file.
struct Beside<'a>(&'a Path);

impl languages::Folder for Beside<'_> {
    fn read(&self, path: &str) -> Option<Vec<u8>> {
        let file = self.0.with_file_name("").join(path);
        let is_other = files::is_file_in_this_case(&file) && !files::is_same_file(&file, self.0);
        let most = script::MAX_SCRIPT_BYTES as u64 + 1;
        is_other.then(|| {
            std::fs::File::open(file).and_then(|own| files::read_at_most(own, most)).ok()
        })?
    }

    fn list(&self, folder: &str) -> Vec<String> {
        let all = Path::new(".")
            .join(self.0)
            .with_file_name("")
            .join(folder)
            .read_dir()
            .into_iter()
            .flatten();
        all.filter_map(|own| own.ok()?.file_name().into_string().ok()).collect()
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
        "{shown} is a folder; give a {} file, or go into a bot project and give `.`",
        Format::endings()
    );
    match std::fs::File::open(path).and_then(|file| files::read_at_most(file, MAX_READ_BYTES)) {
        Err(error)
            if error.kind() == ErrorKind::NotFound
                && let Some(meant) = similar_file(path) =>
        {
            bail!("there is no file {shown}; did you mean {}?", meant.display())
        }
        Err(error)
            if error.kind() == ErrorKind::NotFound
                && Format::of_path(path).and_then(Format::language).is_some() =>
        {
            bail!("there is no file {shown}; check the path, and that your editor has saved it")
        }
        Err(error) if error.kind() == ErrorKind::NotFound => {
            bail!(
                "there is no file {shown}; check the path, or build the bot first with `harness build`"
            )
        }
        read => read.with_context(|| format!("cannot read {shown}")),
    }
}

/// One beside it with a slip in the name, or with a further ending that an editor added.
fn similar_file(path: &Path) -> Option<PathBuf> {
    const MOST_FILES: usize = 1_000;
    let (name, folder) =
        (path.file_name()?.to_str()?, Path::new(".").join(path).with_file_name(""));
    let listed = folder.read_dir().ok()?.take(MOST_FILES).flatten();
    let names = Vec::from_iter(listed.filter_map(|file| file.file_name().into_string().ok()));
    let longer = format!("{name}.txt");
    // Another bot's file is no help when this one has yet to be built.
    let is_script = |own: &&String| Format::of_path(own).and_then(Format::language).is_some();
    let scripts =
        names.iter().filter(is_script).filter(|_| Format::of_path(path) != Some(Format::Wasm));
    let meant = names.contains(&longer).then_some(&*longer);
    let meant = meant.or_else(|| crate::text::closest(name, scripts.map(String::as_str)))?;
    Some(path.with_file_name(meant)).filter(|meant| meant.is_file())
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
