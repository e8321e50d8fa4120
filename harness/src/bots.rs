//! Turns the `BOT` of a command line into a loaded bot, and settles which game is played.

use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use tank_admission::limits::MAX_FILE_BYTES;
use tank_arena::{Arena, Bot};
use tank_bots::{BUILTINS, Builtin};
use tank_games::Game;

use crate::text;

/// The opponent of a bot that plays alone, and of grading.
pub const RANDOM: &str = "random";

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Source {
    Builtin(&'static str),
    File(PathBuf),
}

impl Source {
    /// A bare word is a built-in name and never a file. `.` builds the project that one stands in.
    pub fn find(word: &str) -> Result<Self> {
        if word == "." {
            return crate::project::build(Path::new(".")).map(Source::File);
        }
        if word.contains(['.', '/', '\\']) {
            return Ok(Source::File(word.into()));
        }
        match BUILTINS.iter().find(|builtin| builtin.name == word) {
            Some(builtin) => Ok(Source::Builtin(builtin.name)),
            None => bail!("there is no built-in bot {word:?}; {}", hint_for_unknown(word)),
        }
    }

    pub fn name(&self) -> String {
        match self {
            Source::Builtin(name) => (*name).to_owned(),
            Source::File(path) => {
                path.file_stem().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
            }
        }
    }

    /// `game` chooses among built-in bots of one name.
    pub fn read(&self, game: Option<Game>) -> Result<Vec<u8>> {
        match self {
            Source::File(path) => read_file(path),
            Source::Builtin(name) => {
                let named = || BUILTINS.iter().filter(|builtin| builtin.name == *name);
                let wanted = game.unwrap_or(Game::Tank).name();
                let builtin =
                    named().find(|builtin| builtin.game == wanted).or_else(|| named().next());
                Ok(builtin
                    .with_context(|| format!("there is no built-in bot {name:?}"))?
                    .wasm
                    .to_vec())
            }
        }
    }

    fn load(&self, arena: &Arena, game: Option<Game>) -> Result<Bot> {
        arena.load(&self.name(), self.read(game)?).with_context(|| format!("{self} cannot play"))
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

fn hint_for_unknown(word: &str) -> String {
    let with_extension = format!("{word}.wasm");
    if Path::new(&with_extension).is_file() {
        return format!("did you mean the file {}?", text::shell_word(&with_extension));
    }
    if Path::new(word).is_file() {
        return format!(
            "to use the file of that name, write {}",
            text::shell_word(&format!("./{word}"))
        );
    }
    if let Some(name) = text::closest(word, BUILTINS.iter().map(|builtin| builtin.name)) {
        return format!("did you mean {name}?");
    }
    let lists = Game::ALL.map(|game| {
        let names: Vec<&str> = builtins(game).map(|builtin| builtin.name).collect();
        format!("\n  {game}: {}", names.join(", "))
    });
    format!(
        "give a .wasm file, `.` for the bot project that you are in, or one of{}",
        lists.concat()
    )
}

pub fn builtins(game: Game) -> impl Iterator<Item = &'static Builtin> {
    BUILTINS.iter().filter(move |builtin| builtin.game == game.name())
}

pub fn builtin_wasm(game: Game, name: &str) -> Result<&'static [u8]> {
    let Some(builtin) = builtins(game).find(|builtin| builtin.name == name) else {
        let names: Vec<&str> = builtins(game).map(|builtin| builtin.name).collect();
        bail!("there is no built-in {game} bot {name:?}; choose from {}", names.join(", "));
    };
    Ok(builtin.wasm)
}

pub fn load_builtin(arena: &Arena, game: Game, name: &str) -> Result<Bot> {
    Ok(arena.load(name, builtin_wasm(game, name)?.to_vec())?)
}

/// Reads one byte past the size limit at most, which is enough for the file to be refused.
pub fn read_bounded(reader: impl Read) -> std::io::Result<Vec<u8>> {
    let mut wasm = Vec::new();
    reader.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut wasm)?;
    Ok(wasm)
}

pub fn read_file(path: &Path) -> Result<Vec<u8>> {
    let shown = path.display();
    ensure!(
        !path.is_dir(),
        "{shown} is a folder; give a .wasm file, or go into a bot project and give `.`"
    );
    match std::fs::File::open(path).and_then(read_bounded) {
        Err(error) if error.kind() == std::io::ErrorKind::NotFound => {
            bail!(
                "there is no file {shown}; check the path, or build the bot first with `harness build`"
            )
        }
        read => read.with_context(|| format!("cannot read {shown}")),
    }
}

/// `tank`, or `snark and atlas`.
pub fn games_of(bot: &Bot) -> String {
    Vec::from_iter(bot.games().iter().map(|game| game.name())).join(" and ")
}

/// The only game that is in every list; failing that, tanks.
pub fn common_game(lists: impl IntoIterator<Item = impl AsRef<[Game]>>) -> Game {
    let mut games = Game::ALL.to_vec();
    for list in lists {
        games.retain(|game| list.as_ref().contains(game));
    }
    if let [only] = games[..] { only } else { Game::Tank }
}

/// Loads the bots of one command, which must all play the game.
pub fn load_all(
    arena: &Arena,
    sources: &[Source],
    chosen: Option<Game>,
) -> Result<(Game, Vec<Bot>)> {
    // A name that several games share says nothing about the game, so it is loaded last.
    let is_shared = |source: &Source| {
        BUILTINS.iter().filter(|builtin| *source == Source::Builtin(builtin.name)).count() > 1
    };
    let load_telling =
        |source: &Source| (!is_shared(source)).then(|| source.load(arena, chosen)).transpose();
    let telling: Vec<Option<Bot>> = sources.iter().map(load_telling).collect::<Result<_>>()?;
    let game = chosen.unwrap_or_else(|| common_game(telling.iter().flatten().map(Bot::games)));

    let mut bots = Vec::new();
    for (source, bot) in sources.iter().zip(telling) {
        let bot = bot.map_or_else(|| source.load(arena, Some(game)), Ok)?;
        ensure!(
            bot.plays(game),
            "{source} plays {}, not {game}; give bots of one game, and choose it with --game",
            games_of(&bot)
        );
        bots.push(bot);
    }
    Ok((game, bots))
}
